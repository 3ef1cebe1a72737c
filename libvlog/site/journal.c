/* A record is the distance back to the method's previous one, the index of its shape, and the
 * numbers that the shape says it has. Each is written seven bits to a byte. */
#include "site/journal-private.h"

#include "core/text-private.h"
#include "render/direct-private.h"

#define MAX_PACKED_BYTES 10

/* All that the pages show of a history comes from these. */
static const VlogField numbers[] = {
    VLOG_FIELD_METHOD_ID,
    VLOG_FIELD_LINE,
    VLOG_FIELD_TIME_US,
    VLOG_FIELD_J9METHOD,
    VLOG_FIELD_THREAD,
    VLOG_FIELD_START_LINE,
    VLOG_FIELD_START_TIME_US,
    VLOG_FIELD_DURATION_US,
    VLOG_FIELD_QUEUE_TIME_US,
    VLOG_FIELD_CODE_BYTES,
    VLOG_FIELD_SCRATCH_USED_BYTES,
    VLOG_FIELD_COMPILE_ID,
    VLOG_FIELD_BCI,
    VLOG_FIELD_BYTECODE_BYTES,
};
static const VlogField texts[] = {VLOG_FIELD_LEVEL,   VLOG_FIELD_REASON,
                                  VLOG_FIELD_FAILURE, VLOG_FIELD_FAILURE_DETAIL,
                                  VLOG_FIELD_ACTION,  VLOG_FIELD_TRAP_METHOD};

typedef struct {
    VlogSiteLog *log;
    gint64 number;
    gint64 end_us;
} Run;

typedef struct {
    VlogEventKind kind;
    guint64 flags;
    guint32 numbers; /* a bit for each that is present */
    guint index;
    const Run *run;
    const char *texts[G_N_ELEMENTS(texts)];
} Shape;

static guint
hash_shape(gconstpointer key)
{
    const Shape *shape = key;
    guint hash = (shape->flags * 31 + shape->numbers) * 31 + shape->kind;

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        hash = hash * 31 + (shape->texts[i] != NULL ? vlog_hash_name(shape->texts[i]) : 0);
    return hash;
}

static gboolean
is_same_shape(gconstpointer first, gconstpointer second)
{
    const Shape *a = first, *b = second;
    gboolean is_same = a->kind == b->kind && a->flags == b->flags && a->numbers == b->numbers;

    for (gsize i = 0; is_same && i < G_N_ELEMENTS(texts); i++)
        is_same = a->texts[i] == b->texts[i] || g_strcmp0(a->texts[i], b->texts[i]) == 0;
    return is_same;
}

void
vlog_journal_init(VlogJournal *journal, GStringChunk *words)
{
    *journal = (VlogJournal){
        .records = g_string_new(" "), /* so that no record is at 0 */
        .shapes = g_ptr_array_new_with_free_func(g_free),
        .run_shapes = g_hash_table_new(hash_shape, is_same_shape),
        .runs = g_ptr_array_new_with_free_func(g_free),
        .words = words,
    };
}

void
vlog_journal_clear(VlogJournal *journal)
{
    g_string_free(journal->records, TRUE);
    g_ptr_array_unref(journal->shapes);
    g_hash_table_unref(journal->run_shapes);
    g_ptr_array_unref(journal->runs);
}

static inline char *
put_number(char *p, guint64 number)
{
    for (; number >= 0x80; number >>= 7)
        *p++ = (char)(number | 0x80);
    *p = (char)number;
    return p + 1;
}

static inline guint64
read_number(const char **p)
{
    guint64 number = 0;

    for (int shift = 0;; shift += 7) {
        guint8 byte = *(*p)++;

        number |= (guint64)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return number;
    }
}

static const Shape *
intern_shape(VlogJournal *journal, const VlogEvent *event)
{
    Shape wanted = {event->kind, event->flags, 0, journal->shapes->len, NULL, {NULL}};

    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        wanted.numbers |= (guint32)vlog_event_has(event, numbers[i]) << i;
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        wanted.texts[i] = vlog_event_text(event, texts[i]);

    Shape *shape = g_hash_table_lookup(journal->run_shapes, &wanted);
    if (shape != NULL)
        return shape;
    if (g_hash_table_size(journal->run_shapes) == 0)
        g_ptr_array_add(
            journal->runs,
            g_memdup2(&(Run){.number = vlog_event_number(event, VLOG_FIELD_RUN)}, sizeof(Run)));
    shape = g_memdup2(&wanted, sizeof wanted);
    shape->run = journal->runs->pdata[journal->runs->len - 1];
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        shape->texts[i] = vlog_keep_text(journal->words, wanted.texts[i]);
    g_ptr_array_add(journal->shapes, shape);
    g_hash_table_add(journal->run_shapes, shape);
    return shape;
}

static void
append_record(VlogJournal *journal, VlogChain *chain, guint shape_index, guint32 present,
              const VlogEvent *event)
{
    GString *records = journal->records;
    char *p = vlog_direct_begin(records, (2 + G_N_ELEMENTS(numbers)) * MAX_PACKED_BYTES);

    p = put_number(put_number(p, records->len - *chain), shape_index);
    for (; present != 0; present &= present - 1)
        p = put_number(p, event->values[numbers[__builtin_ctz(present)]].number);
    *chain = records->len;
    vlog_direct_end(records, p);
}

void
vlog_journal_add(VlogJournal *journal, VlogChain *chain, const VlogEvent *event)
{
    const Shape *shape = intern_shape(journal, event);

    append_record(journal, chain, shape->index, shape->numbers, event);
}

void
vlog_journal_end_run(VlogJournal *journal, VlogSiteLog *log, gint64 end_us)
{
    if (g_hash_table_size(journal->run_shapes) == 0)
        return;

    Run *run = journal->runs->pdata[journal->runs->len - 1];
    run->log = log;
    run->end_us = end_us;
    g_hash_table_remove_all(journal->run_shapes);
}

/* Where each record goes on after its link, the latest first. */
static GPtrArray *
follow_chain(const VlogJournal *journal, VlogChain chain)
{
    GPtrArray *records = g_ptr_array_sized_new(16);

    while (chain != 0) {
        const char *p = journal->records->str + chain;

        chain -= read_number(&p);
        g_ptr_array_add(records, (gpointer)p);
    }
    return records;
}

static const Shape *
read_record(const VlogJournal *journal, const char *p, VlogEvent *event)
{
    const Shape *shape = journal->shapes->pdata[read_number(&p)];

    vlog_event_reset(event);
    event->kind = shape->kind;
    event->flags = shape->flags;
    event->source = shape->run->log->source;
    vlog_event_set_number(event, VLOG_FIELD_RUN, shape->run->number);
    for (guint32 present = shape->numbers; present != 0; present &= present - 1)
        vlog_event_set_number(event, numbers[__builtin_ctz(present)], (gint64)read_number(&p));
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (shape->texts[i] != NULL)
            vlog_event_set_text(event, texts[i], shape->texts[i]);
    }
    return shape;
}

void
vlog_journal_merge_chain(VlogJournal *journal, VlogChain *chain, const VlogJournal *later,
                         VlogChain later_chain)
{
    g_autoptr(GPtrArray) records = follow_chain(later, later_chain);
    VlogEvent event;

    for (guint i = records->len; i-- > 0;) {
        const Shape *shape = read_record(later, records->pdata[i], &event);

        append_record(journal, chain, journal->shapes->len + shape->index, shape->numbers, &event);
    }
}

void
vlog_journal_merge(VlogJournal *journal, VlogJournal *later)
{
    for (guint i = 0; i < later->shapes->len; i++) {
        Shape *shape = g_steal_pointer(&later->shapes->pdata[i]);

        shape->index = journal->shapes->len;
        g_ptr_array_add(journal->shapes, shape);
    }
    for (guint i = 0; i < later->runs->len; i++)
        g_ptr_array_add(journal->runs, g_steal_pointer(&later->runs->pdata[i]));
    vlog_journal_clear(later);
    vlog_journal_init(later, later->words);
}

static void
instance_clear(gpointer instance)
{
    vlog_method_free(((VlogInstance *)instance)->history);
}

GArray *
vlog_journal_replay(const VlogJournal *journal, VlogChain chain)
{
    g_autoptr(GPtrArray) records = follow_chain(journal, chain);
    g_autoptr(GHashTable) by_id = g_hash_table_new(NULL, NULL);
    GArray *instances = g_array_sized_new(FALSE, FALSE, sizeof(VlogInstance), 8);
    const Run *run = NULL;
    VlogEvent event = {0};

    g_array_set_clear_func(instances, instance_clear);
    for (guint i = records->len; i-- > 0;) {
        const Shape *shape = read_record(journal, records->pdata[i], &event);
        gpointer id = GSIZE_TO_POINTER(vlog_event_number(&event, VLOG_FIELD_METHOD_ID));

        if (run != NULL && shape->run != run)
            g_hash_table_remove_all(by_id);
        run = shape->run;

        VlogInstance instance = {g_hash_table_lookup(by_id, id), run->log,
                                 vlog_event_number(&event, VLOG_FIELD_BYTECODE_BYTES)};
        if (instance.history == NULL) {
            instance.history = vlog_method_new(&event, NULL);
            instance.history->run_end_us = run->end_us;
            g_hash_table_insert(by_id, id, instance.history);
            g_array_append_val(instances, instance);
        }
        vlog_method_add(instance.history, &event, NULL);
    }
    return instances;
}
