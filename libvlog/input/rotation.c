/* logrotate and Docker count up with age, and the kubelet and logrotate's dateext name the time.
 * HotSpot fills a ring of numbers from 0, so only its lines or its files' times tell the order. */
#include "input/entry-private.h"

#include <stdlib.h>
#include <string.h>

#define NO_TIME G_MININT64
#define DATE_DIGITS 14
/* Copying a log's files gives them times that are closer together than rotating it does. */
#define ROTATION_GAP_US (2 * (gint64)G_USEC_PER_SEC)

/* '#' is a digit. */
static const struct {
    const char *ending;
    VlogPartKind kind;
} endings[] = {
    {".########-######", VLOG_PART_DATED},
    {"-##########", VLOG_PART_DATED},
    {"-########", VLOG_PART_DATED},
    {"-####-##-##", VLOG_PART_DATED},
    {".#", VLOG_PART_NUMBERED},
    {".##", VLOG_PART_NUMBERED},
    {".###", VLOG_PART_NUMBERED},
};

static gboolean
take_ending(const char *name, const char *ending, VlogPartName *part)
{
    gsize length = strlen(ending), digits = 0;
    gint64 number = 0;

    if (part->stem_length <= length)
        return FALSE;
    for (const char *at = name + part->stem_length - length; *ending != '\0'; at++, ending++) {
        if (*ending == '#' ? !g_ascii_isdigit(*at) : *at != *ending)
            return FALSE;
        if (*ending == '#') {
            number = number * 10 + (*at - '0');
            digits++;
        }
    }
    for (; digits > 3 && digits < DATE_DIGITS; digits++)
        number *= 10;
    part->stem_length -= length;
    part->number = number;
    return TRUE;
}

VlogPartName
vlog_part_name_parse(const char *name)
{
    VlogPartName part = {.kind = VLOG_PART_CURRENT, .stem_length = strlen(name)};

    part.is_compressed = take_ending(name, ".gz", &part) || take_ending(name, ".zst", &part) ||
                         take_ending(name, ".xz", &part) || take_ending(name, ".bz2", &part);
    for (gsize i = 0; i < G_N_ELEMENTS(endings) && part.kind == VLOG_PART_CURRENT; i++) {
        if (take_ending(name, endings[i].ending, &part))
            part.kind = endings[i].kind;
    }
    return part;
}

static int
compare_numbers(gint64 a, gint64 b)
{
    return (a > b) - (a < b);
}

int
vlog_part_name_compare(const VlogPartName *a, const VlogPartName *b)
{
    return a->kind != b->kind              ? compare_numbers(a->kind, b->kind)
           : a->kind == VLOG_PART_NUMBERED ? compare_numbers(b->number, a->number)
                                           : compare_numbers(a->number, b->number);
}

/* Without the current file, run.1 and run.2, or jit.log.41 and jit.log.42, are separate logs. */
gboolean
vlog_parts_are_one_log(const GPtrArray *entries)
{
    gboolean has_current = FALSE, has_rotated = FALSE, has_sure_part = FALSE;

    for (guint i = 0; i < entries->len; i++) {
        const char *name = ((const VlogEntry *)entries->pdata[i])->name;
        VlogPartName part = vlog_part_name_parse(name), stem = part;

        has_current |= part.kind == VLOG_PART_CURRENT;
        has_rotated |= part.kind != VLOG_PART_CURRENT;
        has_sure_part |=
            take_ending(name, ".log", &stem) && (part.kind == VLOG_PART_DATED || part.number <= 1);
    }
    return entries->len > 1 && has_rotated && (has_current || has_sure_part);
}

typedef struct {
    VlogEntry *entry;
    VlogPartName name;
    gint64 time; /* by the clock that is being tried */
} Part;

static gint64
get_modified_us(const VlogEntry *entry)
{
    return entry->modified_us;
}

/* [2026-01-31T23:59:59.412+0000][1.291s][debug] ... */
static gint64
get_first_date_us(const VlogEntry *entry)
{
    if (entry->start[0] != '[')
        return NO_TIME;

    g_autofree char *text = g_strndup(entry->start + 1, strcspn(entry->start + 1, "]"));
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(g_strdelimit(text, ",", '.'), NULL);
    return date != NULL
               ? g_date_time_to_unix(date) * G_USEC_PER_SEC + g_date_time_get_microsecond(date)
               : NO_TIME;
}

/* [1.291s], [1,291s], [1291ms] or [1291000000ns]. Only the order matters, so the unit does not. */
static gint64
get_first_count(const VlogEntry *entry)
{
    gsize length = entry->start[0] == '[' ? strspn(entry->start + 1, "0123456789.,") : 0;
    const char *unit = entry->start + 1 + length;
    gint64 count = 0;

    if (length == 0 || length > 19 || unit[*unit == 'm' || *unit == 'n'] != 's')
        return NO_TIME;
    for (const char *at = entry->start + 1; at < unit && count < G_MAXINT64 / 10; at++)
        count = g_ascii_isdigit(*at) ? count * 10 + (*at - '0') : count;
    return count;
}

static int
compare_names(gconstpointer a, gconstpointer b)
{
    const VlogPartName *one = &((const Part *)a)->name, *other = &((const Part *)b)->name;
    int order = vlog_part_name_compare(one, other);

    return order != 0 ? order : one->is_compressed - other->is_compressed;
}

static int
compare_times(gconstpointer a, gconstpointer b)
{
    return compare_numbers(((const Part *)a)->time, ((const Part *)b)->time);
}

/* Sorts the numbered parts by a clock, if that gives an order that rotation can have made: the
 * numbers fall, or go once round a ring, and the current file is the latest. */
static gboolean
sort_by_clock(Part *parts, guint n_parts, const Part *current, gint64 (*clock)(const VlogEntry *),
              gint64 gap)
{
    g_autofree Part *sorted = g_memdup2(parts, n_parts * sizeof *parts);
    gint64 end = current != NULL ? clock(current->entry) : NO_TIME;
    guint falls = 0;

    for (guint i = 0; i < n_parts; i++)
        sorted[i].time = clock(sorted[i].entry);
    qsort(sorted, n_parts, sizeof *sorted, compare_times);
    if (sorted[0].time == NO_TIME || (end != NO_TIME && end < sorted[n_parts - 1].time))
        return FALSE;
    for (guint i = 0; i < n_parts; i++) {
        if (i > 0 && sorted[i].time - sorted[i - 1].time < gap)
            return FALSE;
        falls += sorted[(i + 1) % n_parts].name.number < sorted[i].name.number;
    }
    if (falls != 1 && falls != n_parts - 1)
        return FALSE;
    memcpy(parts, sorted, n_parts * sizeof *parts);
    return TRUE;
}

/* They come with the highest number first. A restart sets the uptime back, so the files' times go
 * before it where they can be trusted. */
static void
sort_numbered(Part *parts, guint n_parts, const Part *current, GString *warning)
{
    gint64 lowest = parts[n_parts - 1].name.number, highest = parts[0].name.number;
    gboolean is_ring = lowest == 0;

    if (highest - lowest + 1 > n_parts || (current != NULL && lowest > 1))
        g_string_append(warning, "; a rotated part is missing, going by their numbers");
    if (n_parts == 1 || sort_by_clock(parts, n_parts, current, get_first_date_us, 1) ||
        (is_ring && sort_by_clock(parts, n_parts, current, get_modified_us, ROTATION_GAP_US)) ||
        sort_by_clock(parts, n_parts, current, get_first_count, 1) || !is_ring)
        return;
    if (sort_by_clock(parts, n_parts, current, get_modified_us, 1)) {
        g_string_append(warning, "; its rotated parts are in the order of their files' times, "
                                 "which is wrong if copying has changed those");
        return;
    }
    for (guint i = 0; i < n_parts; i++)
        parts[i].time = parts[i].name.number;
    qsort(parts, n_parts, sizeof *parts, compare_times);
    g_string_append(warning, "; no time tells the order of its rotated parts, so they are read by "
                             "rising number, which may be wrong");
}

char *
vlog_parts_sort(GPtrArray *entries)
{
    g_autoptr(GArray) array = g_array_new(FALSE, FALSE, sizeof(Part));
    g_autoptr(GString) warning = g_string_new(NULL);
    guint n_parts = 0, n_dated = 0, n_numbered = 0;

    while (entries->len > 0) {
        Part part = {.entry = g_ptr_array_steal_index(entries, entries->len - 1)};

        part.name = vlog_part_name_parse(part.entry->name);
        g_array_append_val(array, part);
    }
    g_array_sort(array, compare_names);

    /* A part that is being compressed is there twice. */
    Part *parts = &g_array_index(array, Part, 0);
    for (guint i = 0; i < array->len; i++) {
        if (n_parts > 0 && vlog_part_name_compare(&parts[n_parts - 1].name, &parts[i].name) == 0) {
            g_string_append_printf(warning, "; %s is left out, as the same part as %s",
                                   parts[i].entry->name, parts[n_parts - 1].entry->name);
            vlog_entry_unref(parts[i].entry);
            continue;
        }
        n_dated += parts[i].name.kind == VLOG_PART_DATED;
        n_numbered += parts[i].name.kind == VLOG_PART_NUMBERED;
        parts[n_parts++] = parts[i];
    }
    if (n_dated > 0 && n_numbered > 0)
        g_string_append(warning, "; its dated parts are taken to be older than its numbered ones");
    if (n_numbered > 0)
        sort_numbered(parts + n_dated, n_numbered,
                      n_dated + n_numbered < n_parts ? &parts[n_parts - 1] : NULL, warning);
    for (guint i = 0; i < n_parts; i++)
        g_ptr_array_add(entries, parts[i].entry);
    return warning->len > 0 ? g_strdup(warning->str + strlen("; ")) : NULL;
}
