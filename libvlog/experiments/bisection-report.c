/* The report of vlog-bisect. */
#include "experiments/bisection-private.h"
#include "render/figure-private.h"

VlogTable *
vlog_bisection_list(const VlogBisection *bisection)
{
    static const VlogColumn columns[] = {
        {"outcome", "Outcome", VLOG_TYPE_TEXT},
        {"compiler", "Compiler", VLOG_TYPE_TEXT},
        {"methods", "Methods", VLOG_TYPE_WORDS},
        {"inlinee", "Inlinee", VLOG_TYPE_TEXT},
        {"optimization", "Optimization", VLOG_TYPE_TEXT},
        {"options", "Workaround", VLOG_TYPE_WORDS},
        {"runs", "Runs", VLOG_TYPE_COUNT},
        {"repeats", NULL, VLOG_TYPE_COUNT},
        {"jvm", "JVM", VLOG_TYPE_TEXT},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);
    g_autofree char *methods = vlog_words_join(bisection->methods, "\n");
    g_autofree char *options = vlog_words_join(bisection->workaround, "\n");

    VLOG_ADD_ROW(table, TEXT(bisection->outcome), TEXT(bisection->compiler), TEXT(methods),
                 TEXT(bisection->inlinee), TEXT(bisection->optimization), TEXT(options),
                 NUMBER(bisection->experiment->n_runs), NUMBER(bisection->repeats),
                 TEXT(bisection->version));
    return table;
}

static char *
describe_failure(const VlogBisection *bisection)
{
    const VlogOutcome *failure = &bisection->failure;
    g_autofree char *how = failure->has_matched     ? g_strdup("its output matches")
                           : failure->has_timed_out ? g_strdup("it does not end in time")
                           : failure->has_crashed
                               ? g_strdup("the JVM crashes")
                               : g_strdup_printf("it exits with status %d", failure->status);

    return g_strdup_printf("%s, in %u of %s", how, bisection->n_failed,
                           COUNTED(bisection->n_measured, "run"));
}

static void
write_found(VlogText *text, const VlogBisection *bisection)
{
    g_autofree char *workaround = vlog_quote_options(bisection->workaround);
    g_autofree char *failure = describe_failure(bisection);
    g_autofree char *jvm = g_strjoin(" ", bisection->vm->title, bisection->version, NULL);
    g_autofree char *first = vlog_words_join(bisection->sets, ", or else ");

    vlog_text_heading(text, "Found: the command fails when the JIT compiles %s", first);
    vlog_text_gap(text);
    vlog_text_line(text, "The command passed with this workaround:");
    vlog_text_labelled(text, "  ", workaround);
    vlog_text_gap(text);
    vlog_text_paragraph(
        text, "",
        g_strcmp0(bisection->optimization, "-XX:-OmitStackTraceInFastThrow") == 0
            ? "This is most likely no bug: compiled code may leave out an exception's stack trace "
              "and message. -XX:-OmitStackTraceInFastThrow keeps them."
            : "Before you report it, rule out a fault of the program that only compiled code "
              "brings out, such as a field that threads share without volatile or a lock.");
    vlog_text_heading(text, "For a bug report");
    vlog_text_labelled(text, "  JVM        ", jvm);
    vlog_text_labelled(text, "  Failure    ", failure);
    if (bisection->compiler != NULL)
        vlog_text_labelled(
            text, bisection->vm->first_compiler != NULL ? "  Compiler   " : "  Level      ",
            bisection->compiler);
    for (guint i = 0; i < bisection->sets->len; i++)
        vlog_text_labelled(text, i == 0 ? "  Method     " : "  Or else    ",
                           bisection->sets->pdata[i]);
    if (bisection->is_loop_entry)
        vlog_text_labelled(text, "  Entry      ", "from a running loop (OSR)");
    if (bisection->inlinee != NULL)
        vlog_text_labelled(text, "  Inlining   ", bisection->inlinee);
    if (bisection->optimization != NULL)
        vlog_text_labelled(
            text, bisection->vm->first_compiler != NULL ? "  Hidden by  " : "  Shows from ",
            bisection->optimization);
    if (bisection->is_synchronous)
        vlog_text_labelled(text, "  Searched   ",
                           bisection->vm->first_compiler != NULL
                               ? "with -Xbatch"
                               : "with -Xnoaot and disableAsyncCompilation");
}

void
vlog_bisection_write(VlogText *text, const VlogBisection *bisection)
{
    if (g_str_equal(bisection->outcome, "found"))
        write_found(text, bisection);
    else if (g_str_equal(bisection->outcome, "not-the-jit"))
        vlog_text_heading(text, "Not the JIT: the command also fails with the interpreter alone. "
                                "Run it yourself to see why.");
    else if (g_str_equal(bisection->outcome, "not-reproduced"))
        vlog_text_heading(
            text, "Not reproduced: the command never failed. For a rare failure, raise --repeat.");
    else
        vlog_text_heading(text, "Inconclusive. %s", bisection->why);
    vlog_text_gap(text);
    vlog_text_line(text, "%s in all.", COUNTED(bisection->experiment->n_runs, "run"));
}
