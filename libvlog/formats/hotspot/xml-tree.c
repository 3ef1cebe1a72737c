/* Builds a task's inlining tree from its parse, call and verdict tags. */
#include "formats/hotspot/xml-private.h"

#define ROOT_SITE (-1)
#define NO_SITE (-2)

/* What an id stands for in this task: a type's descriptor, or a method. */
typedef struct {
    const char *name;
    const char *descriptor;
    gint64 bytes;
    guint last_site; /* the latest that inlined it, from 1 */
} Definition;

typedef struct {
    const Definition *callee;
    const char *reason;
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

/* A method whose bytecodes are being parsed. */
typedef struct {
    int site;
    gint64 bci;
    Definition *callee; /* of its latest call */
    gint64 count;
    int latest_site;
} Frame;

struct TaskTree {
    GHashTable *definitions;
    GStringChunk *texts;
    GString *scratch;
    GArray *sites;
    GArray *frames;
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
    return tree;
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
    g_array_set_size(tree->sites, 0);
    g_array_set_size(tree->frames, 0);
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
    g_free(tree);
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
        .reason = reason != NULL ? g_string_chunk_insert(tree->texts, reason) : NULL,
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
forget_sites(G_GNUC_UNUSED gpointer id, gpointer definition, G_GNUC_UNUSED gpointer unused)
{
    ((Definition *)definition)->last_site = 0;
}

void
vlog_task_tree_add(TaskTree *tree, const Element *element, gint64 line)
{
    static const Frame outside = {NO_SITE, VLOG_UNKNOWN, NULL, VLOG_UNKNOWN, NO_SITE};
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
            g_array_set_size(tree->sites, 0);
            g_array_set_size(tree->frames, 0);
        }
        break;
    default:
        define(tree, element);
    }
}

void
vlog_task_tree_put(const TaskTree *tree, VlogEvent *header, VlogLineBatch *batch)
{
    static const VlogField shared[] = {VLOG_FIELD_RUN, VLOG_FIELD_TIME_US, VLOG_FIELD_COMPILE_ID};

    /* Graal logs no parsing. */
    if (tree->root == NULL && tree->sites->len == 0)
        vlog_event_mark(header, VLOG_FLAG_CALLS_UNLOGGED);
    vlog_batch_put_copy(&batch->base, header);
    for (guint i = 0; i < tree->sites->len; i++) {
        const Site *site = &g_array_index(tree->sites, Site, i);
        const char *name = site->callee != NULL ? site->callee->name : "(unknown)";
        VlogEvent call;

        vlog_event_reset(&call);
        call.kind = site->is_inlined ? VLOG_EVENT_INLINED : VLOG_EVENT_CALLED;
        call.line_text = "";
        vlog_hotspot_set_method(&call, name, strlen(name));
        for (gsize k = 0; k < G_N_ELEMENTS(shared); k++)
            vlog_event_set_known(&call, shared[k], vlog_event_number(header, shared[k]));
        vlog_event_set_text(&call, VLOG_FIELD_ROOT, vlog_event_text(header, VLOG_FIELD_METHOD));
        vlog_event_set_text(&call, VLOG_FIELD_LEVEL, vlog_event_text(header, VLOG_FIELD_LEVEL));
        vlog_event_set_number(&call, VLOG_FIELD_START_LINE,
                              vlog_event_number(header, VLOG_FIELD_LINE));
        vlog_event_set_number(&call, VLOG_FIELD_LINE, site->line);
        vlog_event_set_number(&call, VLOG_FIELD_SITE, i);
        vlog_event_set_known(&call, VLOG_FIELD_BCI, site->bci);
        if (site->count >= 0)
            vlog_event_set_number(&call, VLOG_FIELD_CALLS, site->count);
        if (site->callee != NULL)
            vlog_event_set_known(&call, VLOG_FIELD_BYTECODE_BYTES, site->callee->bytes);
        if (site->reason != NULL)
            vlog_event_set_text(&call, VLOG_FIELD_REASON, site->reason);
        if (site->is_too_deep)
            note_problem(&call, VLOG_TOO_DEEP);
        if (site->depth > 0) {
            vlog_event_set_number(&call, VLOG_FIELD_DEPTH, site->depth);
            vlog_event_set_number(&call, VLOG_FIELD_PARENT_SITE, site->parent);
        }
        vlog_batch_put_copy(&batch->base, &call);
    }
}
