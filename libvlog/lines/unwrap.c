/* Strips colour, prefixes and envelopes from a line, and finds which JVM wrote it. */
#include "lines/unwrap-private.h"

#include <json.h>
#include <string.h>

#define ESCAPE '\x1b'
#define MAX_LAYERS 4
/* Docker splits a line every 16 KiB, so this many pieces would make one too long to read. */
#define MAX_PIECES_IN_A_ROW 64
/* A JVM makes its first wrappers of native methods well within this many lines. */
#define LONE_NUMBERS_STUDIED 1000
#define MAX_NAME_BYTES 253 /* of a pod */
#define MAX_SYSLOG_PREFIX_BYTES 128
#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.-"

/* ESC [ 1 ; 32 m, or the ESC ( B of `tput sgr0`. Returns the byte after it, or NULL. */
static const char *
find_sequence_end(const char *escape, const char *end)
{
    const char *last = escape + 2;

    while (last < end && escape[1] == '[' && *last >= ' ' && *last < '@')
        last++;
    return last < end && (escape[1] == '[' || escape[1] == '(') && *last >= '@' && *last <= '~'
               ? last + 1
               : NULL;
}

gsize
vlog_strip_colour(char *bytes, gsize length)
{
    const char *end = bytes + length;
    char *out = memchr(bytes, ESCAPE, length);

    if (G_LIKELY(out == NULL))
        return length;
    for (const char *p = out; p < end;) {
        const char *after = find_sequence_end(p, end);

        if (after != NULL)
            p = after;
        else
            *out++ = *p++;

        const char *next = memchr(p, ESCAPE, end - p);
        gsize plain = (next != NULL ? next : end) - p;

        out = (char *)memmove(out, p, plain) + plain;
        p += plain;
    }

    return out - bytes;
}

void
vlog_chunk_strip_colour(VlogChunk *chunk)
{
    gsize length = vlog_chunk_get_index(chunk)->is_plain
                       ? chunk->length
                       : vlog_strip_colour(chunk->data, chunk->length);

    if (length < chunk->length)
        vlog_chunk_set_length(chunk, length);
}

void
vlog_unwrapper_init(VlogUnwrapper *unwrapper)
{
    *unwrapper = (VlogUnwrapper){
        .text = g_string_new(NULL), .name = g_string_new(NULL), .last_time = g_string_new(NULL)};
}

void
vlog_unwrapper_clear(VlogUnwrapper *unwrapper)
{
    g_string_free(unwrapper->text, TRUE);
    g_string_free(unwrapper->name, TRUE);
    g_string_free(unwrapper->last_time, TRUE);
    g_clear_pointer(&unwrapper->tokener, json_tokener_free);
}

/* The outermost name stands: what follows it may be the program's own words. */
static gboolean
take_prefix(VlogUnwrapper *unwrapper, const char *name, gsize name_length, const char *rest)
{
    g_string_append_len(unwrapper->name, name, (gssize)name_length);
    g_string_erase(unwrapper->text, 0, rest - unwrapper->text->str);
    return TRUE;
}

/* [pod/web-7d4b9/app] the line */
static gboolean
unwrap_kubectl(VlogUnwrapper *unwrapper)
{
    if (!g_str_has_prefix(unwrapper->text->str, "[pod/"))
        return FALSE;

    const char *name = unwrapper->text->str + strlen("[pod/"),
               *end = name + strspn(name, NAME_CHARACTERS "/");

    return *end == ']' && take_prefix(unwrapper, name, end - name, end + 1 + (end[1] == ' '));
}

/* web-1  | the line. A logger's level or date can stand before a bar too. */
static gboolean
unwrap_compose(VlogUnwrapper *unwrapper)
{
    static const char *const levels[] = {"trace", "debug",  "info",  "status", "warn",  "warning",
                                         "error", "severe", "fatal", "stdout", "stderr"};
    const char *name = unwrapper->text->str;
    gsize length = strspn(name, NAME_CHARACTERS);
    const char *bar = name + length + strspn(name + length, " ");

    if (*bar != '|' || bar == name + length || (bar[1] != ' ' && bar[1] != '\0') ||
        length > MAX_NAME_BYTES || strspn(name, G_CSET_DIGITS "._-TZ") == length)
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(levels); i++) {
        if (strlen(levels[i]) == length && g_ascii_strncasecmp(name, levels[i], length) == 0)
            return FALSE;
    }
    return take_prefix(unwrapper, name, length, bar + 1 + (bar[1] == ' '));
}

gsize
vlog_measure_stern_prefix(const char *text, guint n_words)
{
    const char *p = text;

    for (guint i = 0; i < n_words; i++) {
        gsize length = strspn(p, G_CSET_a_2_z G_CSET_DIGITS ".-");

        if (strspn(p, G_CSET_DIGITS ".-") == length || length > MAX_NAME_BYTES || p[length] != ' ')
            return 0;
        p += length + 1;
    }
    return p - text;
}

/* [namespace ]pod container the line */
static gboolean
unwrap_stern(VlogUnwrapper *unwrapper)
{
    const char *text = unwrapper->text->str;
    gsize length = vlog_measure_stern_prefix(text, unwrapper->stern_words);

    if (length == 0)
        return FALSE;
    take_prefix(unwrapper, text, length - 1, text + length);
    g_strdelimit(unwrapper->name->str, " ", '/');
    return TRUE;
}

/* Jan 02 03:04:05 host java[1234]: the line */
static gboolean
unwrap_syslog(VlogUnwrapper *unwrapper)
{
    const char *text = unwrapper->text->str;
    const char *close = g_strstr_len(text, MAX_SYSLOG_PREFIX_BYTES, "]: "), *open = close;

    while (open != NULL && open > text && g_ascii_isdigit(open[-1]))
        open--;
    if (open == close || open - text < (gssize)strlen("Jan  2 03:04:05 h j[") || open[-1] != '[' ||
        memchr(text, '[', open - 1 - text) != NULL || !g_ascii_isalnum(*text) ||
        !g_ascii_isalnum(open[-2]) || memchr(text, ':', open - text) == NULL ||
        memchr(text, '(', open - text) != NULL)
        return FALSE;

    const char *program = memrchr(text, ' ', open - text);
    const char *host = program != NULL ? memrchr(text, ' ', program - text) : NULL;

    /* Docker's journald driver gives every container the pid of dockerd. */
    if (host != NULL)
        g_string_append_printf(unwrapper->name, "%.*s%c%.*s%c", (int)(program - host - 1), host + 1,
                               VLOG_ORIGIN_END, (int)(open - program - 2), program + 1,
                               VLOG_ORIGIN_END);
    return take_prefix(unwrapper, open, close - open, close + strlen("]: "));
}

/* Counts the bare numbers among -Xlog's decorators, and finds the first. */
static guint
count_numbers(const char *line, const char **first)
{
    guint count = 0;

    for (gsize length; *line == '[' && line[length = strcspn(line, "]\n")] == ']';
         line += length + 1) {
        if (g_ascii_isdigit(line[1]) && strspn(line + 1, G_CSET_DIGITS " ") == length - 1 &&
            count++ == 0)
            *first = line + 1;
    }
    return count;
}

/* An application's thread makes the wrapper of a native method, and a compiler's thread compiles.
 * So a number that marks both is the pid. Either can make stubs of method handles and
 * continuations. */
static void
study_lone_number(VlogUnwrapper *unwrapper)
{
    const char *text = unwrapper->text->str, *number = NULL;

    if (count_numbers(text, &number) != 1)
        return;
    if (++unwrapper->n_lone_numbers == LONE_NUMBERS_STUDIED)
        unwrapper->lone_number_is_pid = VLOG_SETTLED_NO;
    if (strstr(text, ".MethodHandle::") != NULL || strstr(text, ".Continuation::") != NULL)
        return;
    if (strstr(text, " (native)") != NULL)
        unwrapper->wrapper_number = g_ascii_strtoull(number, NULL, 10);
    else if (g_str_has_suffix(text, ")") && strstr(text, "::") != NULL)
        unwrapper->compiler_number = g_ascii_strtoull(number, NULL, 10);
    if (unwrapper->wrapper_number != 0 && unwrapper->wrapper_number == unwrapper->compiler_number)
        unwrapper->lone_number_is_pid = VLOG_SETTLED_YES;
}

gboolean
vlog_unwrapper_study(VlogUnwrapper *unwrapper)
{
    if (unwrapper->lone_number_is_pid == VLOG_UNSETTLED)
        study_lone_number(unwrapper);
    if (unwrapper->keeps_newlines == VLOG_UNSETTLED && unwrapper->is_partial &&
        unwrapper->is_closed && ++unwrapper->n_without_newline > MAX_PIECES_IN_A_ROW)
        unwrapper->keeps_newlines = VLOG_SETTLED_NO;
    return (unwrapper->lone_number_is_pid != VLOG_UNSETTLED || unwrapper->n_lone_numbers == 0) &&
           (unwrapper->keeps_newlines != VLOG_UNSETTLED || unwrapper->n_without_newline == 0);
}

gboolean
vlog_unwrapper_settle(VlogUnwrapper *unwrapper, gboolean is_final)
{
    if (unwrapper->lone_number_is_pid == VLOG_UNSETTLED && unwrapper->n_lone_numbers > 0)
        unwrapper->lone_number_is_pid = VLOG_SETTLED_NO;
    if (unwrapper->keeps_newlines != VLOG_UNSETTLED || unwrapper->n_without_newline == 0)
        return TRUE;
    if (is_final)
        unwrapper->keeps_newlines =
            unwrapper->n_without_newline > 1 ? VLOG_SETTLED_NO : VLOG_SETTLED_YES;
    return is_final;
}

/* Of two numbers, the second is the thread. The decorators stay in the line. */
void
vlog_unwrapper_find_process(VlogUnwrapper *unwrapper)
{
    const char *first = NULL;

    if (unwrapper->name->len > 0 || count_numbers(unwrapper->text->str, &first) <
                                        (unwrapper->lone_number_is_pid == VLOG_SETTLED_YES ? 1 : 2))
        return;
    g_string_append_len(unwrapper->name, first, (gssize)strspn(first, G_CSET_DIGITS));
    unwrapper->is_process = unwrapper->is_wrapped = TRUE;
}

static gboolean
unwrap_prefix(VlogUnwrapper *unwrapper)
{
    return unwrapper->name->len == 0 && (unwrap_kubectl(unwrapper) || unwrap_compose(unwrapper) ||
                                         unwrap_stern(unwrapper) || unwrap_syslog(unwrapper));
}

void
vlog_unwrap(VlogUnwrapper *unwrapper, const char *line, gsize length)
{
    GString *text =
        g_string_append_len(g_string_truncate(unwrapper->text, 0), line, (gssize)length);

    g_string_truncate(unwrapper->name, 0);
    unwrapper->is_wrapped = unwrapper->is_process = unwrapper->is_partial = FALSE;
    unwrapper->is_closed = FALSE;
    unwrapper->problem = NULL;
    unwrapper->channel = 'o';
    for (int layer = 0; layer < MAX_LAYERS && !unwrapper->is_partial; layer++) {
        g_string_truncate(text, vlog_strip_colour(text->str, text->len));
        if (!unwrap_prefix(unwrapper) && !vlog_unwrap_cri(unwrapper) &&
            !vlog_unwrap_json(unwrapper))
            break;
        unwrapper->is_wrapped = TRUE;
    }
    if (!unwrapper->is_partial)
        vlog_unwrapper_find_process(unwrapper);
}
