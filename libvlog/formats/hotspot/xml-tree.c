/* Builds a task's inlining tree from its parse, call and verdict tags. */
#include "formats/hotspot/xml-private.h"

#define ROOT_SITE (-1)
#define NO_SITE (-2)
#define ACC_SYNCHRONIZED 32
/* Each is looked for among all of a task's sites. C2 runs out of nodes long before this. */
#define MAX_ELIMINATIONS 4096

/* What an id stands for in this task: a type's descriptor, or a method. */
typedef struct {
    const char *name;
    const char *descriptor;
    gint64 bytes;
    gboolean is_synchronized;
    guint last_site; /* the latest that inlined it, from 1 */
} Definition;

typedef struct {
    const Definition *callee;
    const char *reason;
    const char *intrinsic;
    gint64 line;
    gint64 bci;
    gint64 count;
    guint earlier_site; /* that inlined the same callee, from 1 */
    int parent;
    int depth;
    gboolean is_inlined;
    gboolean is_parsed;
    gboolean is_too_deep;
} Site;

/* An elimination, or a call's receivers. */
typedef struct {
    VlogEventKind kind;
    const char *name;
    const char *text;
    const Definition *method;
    gint64 line;
    gint64 bci;
    int parent;
    gint64 count;
    const Definition *receivers[2];
    gint64 receiver_counts[2];
    gboolean is_virtual;
} Note;

/* A frame of an elimination's chain. */
typedef struct {
    const Definition *method;
    gint64 bci;
} Link;

/* A method whose bytecodes are being parsed. */
typedef struct {
    int site;
    gint64 bci;
    Definition *callee; /* of its latest call */
    gint64 count;
    int latest_site;
    guint latest_note; /* from 1 */
} Frame;

struct TaskTree {
    GHashTable *definitions;
    GStringChunk *texts;
    GString *scratch;
    GArray *sites;
    GArray *frames;
    GArray *notes;
    Note elimination; /* whose chain is being read, if it has a name */
    GArray *chain;    /* innermost first */
    guint n_eliminations;
    const Definition *root;
    gboolean has_success; /* in any task so far */
};

TaskTree *
vlog_task_tree_new(void)
{
    TaskTree *tree = g_new0(TaskTree, 1);

    tree->definitions = g_hash_table_new(NULL, NULL);
    tree->texts = g_string_chunk_new(16 * VLOG_KIB);
    tree->scratch = g_string_new(NULL);
    tree->sites = g_array_new(FALSE, FALSE, sizeof(Site));
    tree->frames = g_array_new(FALSE, FALSE, sizeof(Frame));
    tree->notes = g_array_new(FALSE, FALSE, sizeof(Note));
    tree->chain = g_array_new(FALSE, FALSE, sizeof(Link));
    return tree;
}

static void
forget_parse(TaskTree *tree)
{
    g_array_set_size(tree->sites, 0);
    g_array_set_size(tree->frames, 0);
    g_array_set_size(tree->notes, 0);
    tree->elimination.name = NULL;
    tree->n_eliminations = 0;
}

void
vlog_task_tree_reset(TaskTree *tree)
{
    GHashTableIter definitions;
    gpointer definition;

    g_hash_table_iter_init(&definitions, tree->definitions);
    while (g_hash_table_iter_next(&definitions, NULL, &definition))
        g_free(definition);
    g_hash_table_remove_all(tree->definitions);
    g_string_chunk_clear(tree->texts);
    forget_parse(tree);
    tree->root = NULL;
}

void
vlog_task_tree_free(TaskTree *tree)
{
    vlog_task_tree_reset(tree);
    g_hash_table_unref(tree->definitions);
    g_string_chunk_free(tree->texts);
    g_string_free(tree->scratch, TRUE);
    g_array_unref(tree->sites);
    g_array_unref(tree->frames);
    g_array_unref(tree->notes);
    g_array_unref(tree->chain);
    g_free(tree);
}

static const char *
copy_text(TaskTree *tree, const char *text)
{
    return text != NULL ? g_string_chunk_insert(tree->texts, text) : NULL;
}

static Definition *
look_up(const TaskTree *tree, gint64 id)
{
    return vlog_known(id) ? g_hash_table_lookup(tree->definitions, GSIZE_TO_POINTER(id)) : NULL;
}

static const char *
descriptor_of(const TaskTree *tree, gint64 id)
{
    const Definition *type = look_up(tree, id);

    return type != NULL && type->descriptor != NULL ? type->descriptor : "?";
}

static void
define_type(TaskTree *tree, const char *name, gboolean is_class, Definition *type)
{
    GString *text = g_string_assign(tree->scratch, name);

    vlog_hotspot_dot_class(text->str, text->len);
    type->name = g_string_chunk_insert(tree->texts, text->str);
    if (!is_class)
        g_string_printf(text, "%c",
                        g_str_equal(name, "long")      ? 'J'
                        : g_str_equal(name, "boolean") ? 'Z'
                                                       : g_ascii_toupper(*name));
    else if (*name != '[')
        g_string_append_c(g_string_prepend_c(text, 'L'), ';');
    type->descriptor = g_string_chunk_insert(tree->texts, g_strdelimit(text->str, ".", '/'));
}

static void
define_method(TaskTree *tree, const Element *element, Definition *method)
{
    const Definition *holder = look_up(tree, number_of(element, ATTRIBUTE_HOLDER));
    const char *arguments = text_of(element, ATTRIBUTE_ARGUMENTS);
    GString *text = g_string_assign(
        tree->scratch, holder != NULL && holder->descriptor != NULL ? holder->name : "?");

    g_string_append(g_string_append(text, "::"), text_of(element, ATTRIBUTE_NAME));
    g_string_append_c(text, '(');
    for (char *end; arguments != NULL && text->len < VLOG_MAX_LINE_BYTES; arguments = end) {
        gint64 id = g_ascii_strtoll(arguments, &end, 10);

        if (end == arguments)
            break;
        g_string_append(text, descriptor_of(tree, id));
    }
    g_string_append(g_string_append_c(text, ')'),
                    descriptor_of(tree, number_of(element, ATTRIBUTE_RETURN)));
    method->name = g_string_chunk_insert_len(tree->texts, text->str, (gssize)text->len);
    method->bytes = number_of(element, ATTRIBUTE_BYTES);
    method->is_synchronized =
        (vlog_known_or(number_of(element, ATTRIBUTE_FLAGS), 0) & ACC_SYNCHRONIZED) != 0;
}

static void
define(TaskTree *tree, const Element *element)
{
    gint64 id = number_of(element, ATTRIBUTE_ID);
    const char *name = text_of(element, ATTRIBUTE_NAME);

    if (!vlog_known(id) || name == NULL || look_up(tree, id) != NULL)
        return;

    Definition *definition = g_new0(Definition, 1);

    definition->bytes = VLOG_UNKNOWN;
    if (element->tag == TAG_METHOD)
        define_method(tree, element, definition);
    else
        define_type(tree, name, element->tag == TAG_KLASS, definition);
    g_hash_table_insert(tree->definitions, GSIZE_TO_POINTER(id), definition);
}

/* C1's call names the method in the bytecode, and its parse the one that was inlined. */
static int
resolve_latest_site(TaskTree *tree, const Definition *callee, const Frame *caller)
{
    Site *site =
        caller->latest_site >= 0 ? &g_array_index(tree->sites, Site, caller->latest_site) : NULL;

    if (site == NULL || !site->is_inlined || site->is_parsed || site->bci != caller->bci)
        return NO_SITE;
    site->callee = callee;
    site->is_parsed = TRUE;
    return caller->latest_site;
}

/* The callees of a site with two receivers are parsed in any order, and a late one outside its
 * caller. */
static int
find_site(TaskTree *tree, Definition *callee, const Frame *caller)
{
    if (caller == NULL && (tree->root == NULL || tree->root == callee)) {
        tree->root = callee;
        return ROOT_SITE;
    }
    for (guint *link = callee != NULL ? &callee->last_site : NULL; link != NULL && *link != 0;) {
        int index = (int)*link - 1;
        Site *site = &g_array_index(tree->sites, Site, index);

        if (caller != NULL && index < caller->site)
            break;
        if (!site->is_parsed && (caller == NULL || site->parent == caller->site)) {
            site->is_parsed = TRUE;
            *link = site->earlier_site;
            return index;
        }
        link = &site->earlier_site;
    }
    return caller != NULL ? resolve_latest_site(tree, callee, caller) : NO_SITE;
}

static gboolean
overrides(const Definition *method, const Definition *other)
{
    return method != NULL && other != NULL &&
           g_strcmp0(strstr(method->name, "::"), strstr(other->name, "::")) == 0;
}

static void
add_site(TaskTree *tree, Frame *caller, const Element *verdict, gint64 line)
{
    const char *reason =
        verdict->tag == TAG_INTRINSIC ? "(intrinsic)" : text_of(verdict, ATTRIBUTE_REASON);
    int depth = caller->site >= 0 ? g_array_index(tree->sites, Site, caller->site).depth : 0;
    gboolean has_place = (caller->site == ROOT_SITE || depth > 0) && depth < VLOG_MAX_DEPTH;
    Site site = {
        .callee = caller->callee,
        .reason = copy_text(tree, reason),
        .intrinsic = verdict->tag == TAG_INTRINSIC
                         ? copy_text(tree, text_of(verdict, ATTRIBUTE_NAME))
                         : NULL,
        .line = line,
        .bci = caller->bci,
        .count = caller->count,
        .parent = caller->site,
        .depth = has_place ? depth + 1 : 0,
        .is_too_deep = depth == VLOG_MAX_DEPTH,
        .is_inlined = verdict->tag != TAG_INLINE_FAIL,
        .is_parsed = verdict->tag == TAG_INTRINSIC,
    };

    caller->latest_site = (int)tree->sites->len;
    if (site.is_inlined && !site.is_parsed && caller->callee != NULL) {
        site.earlier_site = caller->callee->last_site;
        caller->callee->last_site = tree->sites->len + 1;
    }
    g_array_append_val(tree->sites, site);
}

static void
add_receivers(TaskTree *tree, Frame *caller, const Element *call, gint64 line)
{
    Note note = {
        .kind = VLOG_EVENT_RECEIVERS,
        .method = caller->callee,
        .line = line,
        .bci = caller->bci,
        .parent = caller->site,
        .count = caller->count,
        .receivers = {look_up(tree, number_of(call, ATTRIBUTE_RECEIVER)),
                      look_up(tree, number_of(call, ATTRIBUTE_SECOND_RECEIVER))},
        .receiver_counts = {number_of(call, ATTRIBUTE_RECEIVER_COUNT),
                            number_of(call, ATTRIBUTE_SECOND_RECEIVER_COUNT)},
    };

    g_array_append_val(tree->notes, note);
    caller->latest_note = tree->notes->len;
}

static void
begin_elimination(TaskTree *tree, const Element *element, gint64 line)
{
    gboolean is_lock = element->tag == TAG_ELIMINATE_LOCK;
    const char *type = text_of(element, ATTRIBUTE_TYPE);
    const Definition *class = type != NULL ? look_up(tree, g_ascii_strtoll(type, NULL, 10)) : NULL;

    tree->elimination = (Note){
        .kind = VLOG_EVENT_ELIMINATED,
        .name = is_lock ? "lock" : "allocation",
        .text = is_lock         ? copy_text(tree, type)
                : class != NULL ? class->name
                                : NULL,
        .line = line,
        .count = VLOG_UNKNOWN,
    };
    g_array_set_size(tree->chain, 0);
}

/* The site that inlined the chain's innermost method. A site comes after its parent. */
static int
follow_chain(const TaskTree *tree)
{
    const Link *innermost = (const Link *)tree->chain->data;
    const Link *caller = innermost + tree->chain->len - 1;
    int parent = ROOT_SITE;

    for (guint i = 0; i < tree->sites->len && caller > innermost; i++) {
        const Site *site = &g_array_index(tree->sites, Site, i);

        if (site->parent == parent && site->bci == caller->bci && site->is_inlined &&
            site->callee == caller[-1].method) {
            parent = (int)i;
            caller--;
        }
    }
    return caller == innermost ? parent : NO_SITE;
}

/* An unlock has no chain, and is left out. */
static void
end_elimination(TaskTree *tree)
{
    Note *note = &tree->elimination;

    if (note->name != NULL && tree->chain->len > 0 && tree->n_eliminations++ < MAX_ELIMINATIONS) {
        note->method = g_array_index(tree->chain, Link, 0).method;
        note->bci = g_array_index(tree->chain, Link, 0).bci;
        note->parent = follow_chain(tree);
        g_array_append_val(tree->notes, *note);
    }
    note->name = NULL;
}

static void
forget_sites(G_GNUC_UNUSED gpointer id, gpointer definition, G_GNUC_UNUSED gpointer unused)
{
    ((Definition *)definition)->last_site = 0;
}

void
vlog_task_tree_add(TaskTree *tree, const Element *element, gint64 line)
{
    static const Frame outside = {NO_SITE, VLOG_UNKNOWN, NULL, VLOG_UNKNOWN, NO_SITE, 0};
    Definition *method = look_up(tree, number_of(element, ATTRIBUTE_METHOD_ID));
    const char *reason = text_of(element, ATTRIBUTE_REASON);

    /* The first frame takes the decisions that are made after parsing. */
    if (tree->frames->len == 0)
        g_array_append_val(tree->frames, outside);

    Frame *top = &g_array_index(tree->frames, Frame, tree->frames->len - 1);
    Frame entered = outside;

    switch (element->tag) {
    case TAG_PARSE:
        /* Early JDK 7 gives no verdict on a call that it inlines. */
        if (!tree->has_success && method != NULL && top->callee == method && tree->frames->len > 1)
            add_site(tree, top, element, line);
        entered.site = find_site(tree, method, tree->frames->len > 1 ? top : NULL);
        g_array_append_val(tree->frames, entered);
        break;
    case TAG_PARSE_END:
        g_array_set_size(tree->frames, MAX(tree->frames->len - 1, 1));
        break;
    case TAG_BC:
        top->bci = number_of(element, ATTRIBUTE_BCI);
        break;
    case TAG_CALL:
        top->callee = method;
        top->count = number_of(element, ATTRIBUTE_COUNT);
        if (look_up(tree, number_of(element, ATTRIBUTE_RECEIVER)) != NULL)
            add_receivers(tree, top, element, line);
        break;
    case TAG_VIRTUAL_CALL:
        if (top->latest_note == 0 ||
            g_array_index(tree->notes, Note, top->latest_note - 1).bci != top->bci)
            add_receivers(tree, top, element, line);
        g_array_index(tree->notes, Note, top->latest_note - 1).is_virtual = TRUE;
        break;
    case TAG_ELIMINATE_ALLOCATION:
    case TAG_ELIMINATE_LOCK:
        begin_elimination(tree, element, line);
        break;
    case TAG_JVMS:
        if (tree->elimination.name != NULL && tree->chain->len <= VLOG_MAX_DEPTH)
            g_array_append_vals(tree->chain, &(Link){method, number_of(element, ATTRIBUTE_BCI)}, 1);
        break;
    case TAG_ELIMINATE_END:
        end_elimination(tree);
        break;
    case TAG_UNIQUE_METHOD:
        if (overrides(method, top->callee))
            top->callee = method;
        break;
    case TAG_INLINE_SUCCESS:
    case TAG_INLINE_FAIL:
    case TAG_INTRINSIC:
        tree->has_success |= element->tag == TAG_INLINE_SUCCESS;
        add_site(tree, top, element, line);
        break;
    case TAG_FAILURE:
        /* C2 starts again, with the same ids. */
        if (reason != NULL && g_str_has_prefix(reason, "retry ")) {
            g_hash_table_foreach(tree->definitions, forget_sites, NULL);
            forget_parse(tree);
        }
        break;
    default:
        define(tree, element);
    }
}

static void
begin_event(VlogEvent *event, VlogEventKind kind, const Definition *method, const VlogEvent *header)
{
    static const VlogField shared[] = {VLOG_FIELD_RUN, VLOG_FIELD_TIME_US, VLOG_FIELD_COMPILE_ID};
    const char *name = method != NULL ? method->name : "(unknown)";

    vlog_event_reset(event);
    event->kind = kind;
    event->line_text = "";
    vlog_hotspot_set_method(event, name, strlen(name));
    for (gsize k = 0; k < G_N_ELEMENTS(shared); k++)
        vlog_event_set_known(event, shared[k], vlog_event_number(header, shared[k]));
    vlog_event_set_text(event, VLOG_FIELD_ROOT, vlog_event_text(header, VLOG_FIELD_METHOD));
    vlog_event_set_text(event, VLOG_FIELD_LEVEL, vlog_event_text(header, VLOG_FIELD_LEVEL));
    vlog_event_set_number(event, VLOG_FIELD_START_LINE, vlog_event_number(header, VLOG_FIELD_LINE));
}

static void
put_site(const TaskTree *tree, guint index, const VlogEvent *header, VlogBatch *batch)
{
    const Site *site = &g_array_index(tree->sites, Site, index);
    VlogEvent call;

    begin_event(&call, site->is_inlined ? VLOG_EVENT_INLINED : VLOG_EVENT_CALLED, site->callee,
                header);
    vlog_event_set_number(&call, VLOG_FIELD_LINE, site->line);
    vlog_event_set_number(&call, VLOG_FIELD_SITE, index);
    vlog_event_set_known(&call, VLOG_FIELD_BCI, site->bci);
    if (site->count >= 0)
        vlog_event_set_number(&call, VLOG_FIELD_CALLS, site->count);
    if (site->callee != NULL)
        vlog_event_set_known(&call, VLOG_FIELD_BYTECODE_BYTES, site->callee->bytes);
    if (site->callee != NULL && site->callee->is_synchronized)
        vlog_event_mark(&call, VLOG_FLAG_SYNCHRONIZED);
    vlog_event_set_known_text(&call, VLOG_FIELD_REASON, site->reason);
    vlog_event_set_known_text(&call, VLOG_FIELD_NAME, site->intrinsic);
    if (site->is_too_deep)
        note_problem(&call, VLOG_TOO_DEEP);
    if (site->depth > 0) {
        vlog_event_set_number(&call, VLOG_FIELD_DEPTH, site->depth);
        vlog_event_set_number(&call, VLOG_FIELD_PARENT_SITE, site->parent);
    }
    vlog_batch_put_copy(batch, &call);
}

static void
put_note(const Note *note, const VlogEvent *header, VlogBatch *batch)
{
    static const VlogField fields[][2] = {
        {VLOG_FIELD_RECEIVER, VLOG_FIELD_RECEIVER_CALLS},
        {VLOG_FIELD_SECOND_RECEIVER, VLOG_FIELD_SECOND_RECEIVER_CALLS},
    };
    VlogEvent event;

    begin_event(&event, note->kind, note->method, header);
    vlog_event_set_number(&event, VLOG_FIELD_LINE, note->line);
    vlog_event_set_known(&event, VLOG_FIELD_BCI, note->bci);
    if (note->parent != NO_SITE)
        vlog_event_set_number(&event, VLOG_FIELD_PARENT_SITE, note->parent);
    if (note->count >= 0)
        vlog_event_set_number(&event, VLOG_FIELD_CALLS, note->count);
    vlog_event_set_known_text(&event, VLOG_FIELD_NAME, note->name);
    vlog_event_set_known_text(&event, VLOG_FIELD_TEXT, note->text);
    if (note->kind == VLOG_EVENT_RECEIVERS)
        vlog_event_set_text(&event, VLOG_FIELD_STATE, note->is_virtual ? "virtual" : "bound");
    for (gsize i = 0; i < G_N_ELEMENTS(fields) && note->receivers[i] != NULL; i++) {
        vlog_event_set_text(&event, fields[i][0], note->receivers[i]->name);
        vlog_event_set_known(&event, fields[i][1], note->receiver_counts[i]);
    }
    vlog_batch_put_copy(batch, &event);
}

void
vlog_task_tree_put(const TaskTree *tree, VlogEvent *header, guint64 kinds, VlogLineBatch *batch)
{
    /* Graal logs no parsing. */
    if (tree->root == NULL && tree->sites->len == 0)
        vlog_event_mark(header, VLOG_FLAG_CALLS_UNLOGGED);
    vlog_batch_put_copy(&batch->base, header);
    for (guint i = 0; i < tree->sites->len; i++)
        put_site(tree, i, header, &batch->base);
    for (guint i = 0; i < tree->notes->len && (kinds & VLOG_OPTIMIZATION_KINDS); i++)
        put_note(&g_array_index(tree->notes, Note, i), header, &batch->base);
}
