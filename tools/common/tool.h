/* What the tools share: options, feeding logs to the library, output and exit codes.
 * Every function here reports its own errors and exits. */
#pragma once

#include <stdio.h>
#include <vlog/vlog.h>

enum {
    EXIT_ANSWER_IS_BAD = 1, /* no match, a finding, a regression */
    EXIT_ERROR = 2,
};

typedef struct {
    const char *name;
    const char *arguments;
    const char *summary;
    const char *examples;
    const char *formats; /* the values of --format, "a|b" with the default first; or NULL */
    guint min_arguments;
    guint max_arguments; /* 0 for any number */
    const GOptionEntry *entries;
    gboolean runs_command; /* and so reads no log; its own options end at the command */
    gboolean has_places;   /* takes --class-path and --source-path */
} ToolInfo;

typedef struct {
    GStrv arguments;
    guint n_arguments;
    char *format;
    VlogOutput output; /* text unless the format names another */
    char *output_path;
    VlogOptions *options;
    char *class_path;
    char *source_path;
    GPtrArray *class_paths; /* all that were used, whose warnings come last */
    guint threads;          /* 0 if not given */
    gboolean strict;
    gboolean has_window;
    gboolean has_failed; /* on one of its logs */
} Tool;

/* clang-format off */
#define TOOL_FLAG(name, place, help) {name, 0, 0, G_OPTION_ARG_NONE, place, help, NULL}
#define TOOL_VALUE(name, place, value, help) {name, 0, 0, G_OPTION_ARG_FILENAME, place, help, value}
#define TOOL_VALUES(name, place, value, help) {name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, place, help, value}
/* clang-format on */

void tool_init(Tool *tool, const ToolInfo *info, char **argv);
/* For the logs that are read from here on. Both may be NULL. */
void tool_use_class_path(Tool *tool, const char *classes, const char *sources);
void tool_clear(Tool *tool);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tool, tool_clear)

static inline gboolean
tool_format_is(const Tool *tool, const char *format)
{
    return g_strcmp0(tool->format, format) == 0;
}

static inline gboolean
tool_is_for_people(const Tool *tool)
{
    return tool_format_is(tool, "text") || tool_format_is(tool, "markdown");
}

/* messages.c */

void tool_say(const char *format, ...) G_GNUC_PRINTF(1, 2);
G_NORETURN void tool_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Exits if `error` is set. */
void tool_check(const GError *error);
/* The exit code of a search, after saying why it found nothing if so. */
int tool_answer(const GError *no_match);

/* A bar on standard error, if that is a terminal and the work has taken a while. */
void tool_show_progress(const char *label, double fraction);
void tool_hide_progress(void);

/* values.c: each takes the option's name for its message. */

/* The position of `value` among "a|b|c"; 0 if it is NULL. */
guint tool_parse_choice(const char *option, const char *value, const char *choices);
gint64 tool_parse_duration(const char *option, const char *value, gint64 default_us);
guint tool_parse_count(const char *option, const char *value, guint default_count);

/* The items of an option that may be repeated, and may hold commas. `values` may be NULL. */
GStrv tool_split_values(GStrv values);
/* The value of --fail-on; above any severity for "never". */
VlogSeverity tool_parse_severity(const char *value);

/* paths.c */

/* Expands patterns that name no file as globs. */
GStrv tool_expand(char *const *patterns, guint n_patterns);
/* Exits if `path`, which may be NULL, is a log under `folder`. An earlier report may lie there. */
void tool_protect_folder(const char *path, const char *folder);

/* feed.c */

/* The arguments after `paths` are analyses, and end at the first NULL. Returns how many logs
 * were read, and exits if none was. If only some fail, tool_clear() exits, after the report. */
guint tool_feed(Tool *tool, char *const *paths, ...) G_GNUC_NULL_TERMINATED;
/* For a tool that reads one log: exits unless `pattern` leads to just one, and nothing failed. */
void tool_feed_one(Tool *tool, char *pattern, gpointer analysis);
/* Exits if a log failed and the output is a file or a folder. */
void tool_keep_earlier_output(const Tool *tool);

/* A VlogProblemFunc. */
void tool_say_problem(const GError *problem, gboolean is_error, gpointer tool);

/* follow.c */
/* How often a whole report is written anew. */
#define TOOL_REWRITE_US (2 * G_TIME_SPAN_SECOND)

typedef struct {
    void (*show)(Tool *tool, VlogAnalysis *snapshot); /* frees it */
    gint64 interval_us;
} ToolFollower;

/* With a follower, an interrupt ends the reading and not the tool. */
void tool_follow(Tool *tool, char *const *paths, gpointer analysis, const ToolFollower *follower);

/* pids.c: running JVMs in place of logs. */
typedef struct {
    GStrv pids;
    gboolean no_attach;
    char *watch;
} ToolPidFlags;

#define TOOL_PID_ENTRIES(flags)                                                                    \
    TOOL_VALUES("pid", &(flags).pids, "PID",                                                       \
                "Look at a running JVM in place of a LOG; may be repeated"),                       \
        TOOL_FLAG("no-attach", &(flags).no_attach, "With --pid, read only its files"),             \
        TOOL_VALUE("watch", &(flags).watch, "TIME",                                                \
                   "With --pid, have it log its compiles for this long")

typedef struct {
    gpointer (*new_analysis)(void);
    /* Takes the analysis after each look, and prints it unless `tool` is NULL. Returns the exit
     * code. */
    int (*show)(Tool *tool, gpointer analysis);
    gboolean is_doctor;
} ToolLooker;

/* Exits unless there are logs or pids, and not both. Returns whether there are pids. */
gboolean tool_has_pids(const Tool *tool, const ToolPidFlags *flags);
/* Looks once, or until all have exited or the tool is interrupted. Returns the exit code. */
int tool_look(Tool *tool, const ToolPidFlags *flags, gboolean follow, const ToolLooker *looker);

/* experiments.c */

/* Of the tool's arguments. Until the end, a signal goes to it and does not end the tool. */
VlogExperiment *tool_begin_experiment(const Tool *tool);
/* Returns the last such signal, or 0. */
int tool_end_experiment(void);

/* output.c */

/* Writes to standard output, or to a file that replaces the -o file in tool_commit_output().
 * Returns FALSE if the pipe is closed, which is no error and changes no exit code. */
gboolean tool_write(const Tool *tool, const char *text, gsize length);

void tool_commit_output(const Tool *tool);

/* Writes all of the output, and frees it. */
void tool_print(const Tool *tool, char *report);

/* Between these, an interrupt waits, so that it strands no half-made files. A second does not. */
void tool_defer_signals(void);
void tool_resume_signals(void);
/* From here on, the first interrupt is only noted. */
void tool_catch_interrupt(void);
/* Whether one has come, or the output's reader has gone. */
gboolean tool_is_interrupted(void);
void tool_note_closed_pipe(void);
/* The file to remove if the tool exits or is interrupted, or NULL. The path is lent. */
void tool_remove_at_end(const char *path);
/* Exits if writing to `path`, which may be NULL, would replace `input`. */
void tool_protect_input(const char *path, const char *input);
