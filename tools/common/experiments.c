/* What vlog-run and vlog-bisect share: a command that must be told of signals. */
#include <signal.h>

#include "tool.h"

static VlogExperiment *volatile running;
static volatile sig_atomic_t last_signal;

static void
pass_on(int number, siginfo_t *about, G_GNUC_UNUSED void *context)
{
    last_signal = number;
    /* No process sent what the terminal did. */
    if (running != NULL)
        vlog_experiment_interrupt(running, number, about->si_pid == 0);
}

static void
say_step(const char *words, G_GNUC_UNUSED gpointer unused)
{
    tool_say("%s", words);
}

static void
handle_signals(const struct sigaction *action)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    struct sigaction old;

    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++) {
        if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(signals[i], action, NULL);
    }
}

VlogExperiment *
tool_begin_experiment(const Tool *tool)
{
    running = vlog_experiment_new((const char *const *)tool->arguments, say_step, NULL);
    handle_signals(
        &(struct sigaction){.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO | SA_RESTART});
    return running;
}

int
tool_end_experiment(void)
{
    handle_signals(&(struct sigaction){.sa_handler = SIG_DFL});
    running = NULL;
    return last_signal;
}
