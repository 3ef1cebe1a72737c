/* An archive on disk is gone through twice: to list it, so that rotated parts can be put in order,
 * and then to read it. One from a pipe is read as it comes. */
#include "input/inputs-private.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "input/entry-private.h"

/* For each archive on disk or in a pipe, with all the archives in it. */
#define MAX_NESTING 4
#define MAX_MEMBERS 100000
#define MAX_NAME_BYTES 1024
/* A sum of sizes must not overflow, whatever an archive claims. */
#define MAX_SIZE (G_MAXINT64 / MAX_MEMBERS / 1024)
#define START_BYTES 96

typedef struct Walk Walk;

struct Walk {
    const char *root;
    /* Takes the stream, or else the error. */
    void (*found)(Walk *walk, VlogEntry *entry, VlogStream *stream, GError *error);
    GPtrArray *inputs;  /* when listing */
    VlogInputFunc func; /* when reading a pipe */
    gpointer data;
    guint n_members;
    GError *refusal; /* of the whole archive */
};

static void
free_input(gpointer data)
{
    VlogInput *input = data;

    if (input == NULL)
        return;
    g_clear_pointer(&input->entries, g_ptr_array_unref);
    g_clear_error(&input->error);
    g_free(input->warning);
    g_free(input->name);
    g_free(input);
}

/* Takes the error. */
static VlogInput *
new_input(const char *root, const char *name, GError *error)
{
    VlogInput *input = g_new0(VlogInput, 1);

    input->name = g_strdup(name);
    input->root = root;
    input->is_named = g_str_equal(name, root);
    if (error != NULL)
        g_propagate_prefixed_error(&input->error, error, "%s: ", name);
    return input;
}

static GError *
new_not_a_file_error(void)
{
    return g_error_new_literal(VLOG_ERROR, VLOG_ERROR_UNKNOWN_FORMAT, "it is not a regular file");
}

static gboolean
check_limit(Walk *walk, gsize amount, guint limit, const char *what)
{
    if (amount > limit && walk->refusal == NULL)
        g_set_error(&walk->refusal, VLOG_ERROR, VLOG_ERROR_CORRUPT,
                    "the archive has more than %u %s; unpack it first", limit, what);
    return walk->refusal == NULL;
}

static VlogEntry *
new_member_entry(VlogEntry *archive, guint index, const VlogMember *member)
{
    const char *own_name = member->name + (g_str_has_prefix(member->name, "./") ? 2 : 0);
    g_autofree char *name = g_strconcat(archive->name, "/", own_name, NULL);
    VlogEntry *entry = vlog_entry_new(name, archive, index);

    entry->size = CLAMP(member->size, 0, MAX_SIZE);
    entry->modified_us = member->modified_us;
    return entry;
}

/* Takes the stream. `depth` counts the archives around it. */
static void
walk_stream(Walk *walk, VlogEntry *entry, VlogStream *stream, guint depth)
{
    GError *error = NULL;
    gboolean is_archive;

    if (!vlog_stream_decompress(&stream, &is_archive, &error))
        g_clear_pointer(&stream, vlog_stream_free);
    if (!is_archive) {
        walk->found(walk, entry, stream, error);
        return;
    }

    g_autoptr(VlogArchive) archive = vlog_archive_new(stream);
    VlogMember member;
    guint index = 0;

    while (check_limit(walk, depth + 1, MAX_NESTING, "levels of archives") &&
           vlog_archive_next(archive, &member, &error) &&
           check_limit(walk, ++walk->n_members, MAX_MEMBERS, "members") &&
           check_limit(walk, strlen(member.name), MAX_NAME_BYTES, "bytes in a member's name")) {
        g_autoptr(VlogEntry) inner = new_member_entry(entry, index++, &member);

        if (member.is_file)
            walk_stream(walk, inner, vlog_archive_open_member(archive), depth + 1);
        else
            walk->found(walk, inner, NULL, new_not_a_file_error());
    }
    if (error == NULL && index == 0 && walk->refusal == NULL)
        g_set_error(&error, VLOG_ERROR, VLOG_ERROR_UNKNOWN_FORMAT, "the archive holds no files");
    if (error != NULL)
        walk->found(walk, entry, NULL, error);
}

static void
list_entry(Walk *walk, VlogEntry *entry, VlogStream *stream, GError *error)
{
    VlogInput *input = new_input(walk->root, entry->name, error);

    g_ptr_array_add(walk->inputs, input);
    if (stream == NULL)
        return;
    entry->start = g_strndup(stream->unread->str, START_BYTES);
    vlog_stream_free(stream);
    input->size = entry->size;
    input->entries = g_ptr_array_new_with_free_func(vlog_entry_unref);
    g_ptr_array_add(input->entries, vlog_entry_ref(entry));
}

static void
list_file(GPtrArray *inputs, const char *root, const char *path)
{
    Walk walk = {.root = root, .found = list_entry, .inputs = inputs};
    g_autoptr(VlogEntry) entry = vlog_entry_new(path, NULL, 0);
    VlogStream *stream = NULL;
    GError *error = NULL;
    guint n_before = inputs->len;
    struct stat status = {0};

    /* A link that leads nowhere is no log, but what may not be read could be. */
    if (stat(path, &status) != 0 ? errno == ENOENT || errno == ELOOP
                                 : !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        error = new_not_a_file_error();
    else
        stream = vlog_stream_new_path(path, FALSE, &error);
    if (stream == NULL) {
        list_entry(&walk, entry, NULL, error);
        return;
    }
    entry->size = status.st_size;
    entry->modified_us = vlog_get_modified_us(&status);
    walk_stream(&walk, entry, stream, 0);
    if (walk.refusal != NULL) {
        g_ptr_array_set_size(inputs, (gint)n_before);
        list_entry(&walk, entry, NULL, walk.refusal);
    }
}

static void
list_folder(GPtrArray *inputs, const char *root)
{
    g_autoptr(GPtrArray) paths = vlog_folder_list(root);

    for (guint i = 0; i < paths->len; i++)
        list_file(inputs, root, paths->pdata[i]);
    if (paths->len == 0)
        g_ptr_array_add(inputs, new_input(root, root,
                                          g_error_new_literal(VLOG_ERROR, VLOG_ERROR_UNKNOWN_FORMAT,
                                                              "the folder holds no files")));
}

/* The first of the inputs becomes the whole log, under its newest part's name. */
static void
join_parts(GPtrArray *inputs, const GArray *indices)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(vlog_entry_unref);
    VlogInput *whole = inputs->pdata[g_array_index(indices, guint, 0)];

    for (guint i = 0; i < indices->len; i++) {
        const VlogInput *input = inputs->pdata[g_array_index(indices, guint, i)];

        g_ptr_array_add(parts, vlog_entry_ref(input->entries->pdata[0]));
    }
    if (!vlog_parts_are_one_log(parts))
        return;
    for (guint i = 1; i < indices->len; i++) {
        gpointer *place = &inputs->pdata[g_array_index(indices, guint, i)];

        whole->size += ((VlogInput *)*place)->size;
        whole->is_named |= ((VlogInput *)*place)->is_named;
        g_clear_pointer(place, free_input);
    }
    whole->warning = vlog_parts_sort(parts);
    g_free(whole->name);
    whole->name = g_strdup(((VlogEntry *)parts->pdata[parts->len - 1])->name);
    g_ptr_array_unref(whole->entries);
    whole->entries = g_steal_pointer(&parts);
}

static void
join_rotated(GPtrArray *inputs)
{
    g_autoptr(GHashTable) by_stem =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    GHashTableIter each;
    gpointer indices;

    for (guint i = 0; i < inputs->len; i++) {
        const VlogInput *input = inputs->pdata[i];
        g_autofree char *stem =
            g_strndup(input->name, vlog_part_name_parse(input->name).stem_length);

        if (input->entries == NULL)
            continue;
        indices = g_hash_table_lookup(by_stem, stem);
        if (indices == NULL) {
            indices = g_array_new(FALSE, FALSE, sizeof i);
            g_hash_table_insert(by_stem, g_steal_pointer(&stem), indices);
        }
        g_array_append_val(indices, i);
    }
    for (g_hash_table_iter_init(&each, by_stem); g_hash_table_iter_next(&each, NULL, &indices);)
        join_parts(inputs, indices);
}

static const VlogEntry *
get_first_entry(const VlogInput *input)
{
    return input != NULL && input->entries != NULL ? input->entries->pdata[0] : NULL;
}

/* A process id that several main files have, as in containers, joins nothing. */
static void
join_thread_files(GPtrArray *inputs)
{
    g_autoptr(GHashTable) by_process = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < inputs->len; i++) {
        const VlogEntry *entry = get_first_entry(inputs->pdata[i]);
        char *process = entry != NULL ? vlog_main_file_get_process(entry) : NULL;

        if (process != NULL)
            g_hash_table_insert(by_process, process,
                                g_hash_table_contains(by_process, process) ? NULL
                                                                           : inputs->pdata[i]);
    }
    for (guint i = 0; i < inputs->len; i++) {
        VlogInput *input = inputs->pdata[i];
        const VlogEntry *entry = get_first_entry(input);
        g_autofree char *process = entry != NULL ? vlog_thread_file_get_process(entry) : NULL;
        VlogInput *whole = process != NULL ? g_hash_table_lookup(by_process, process) : NULL;

        if (whole == NULL)
            continue;
        whole->size += input->size;
        g_ptr_array_extend_and_steal(whole->entries, g_steal_pointer(&input->entries));
        g_clear_pointer(&inputs->pdata[i], free_input);
    }
}

/* JFR's repository is a folder named by date, time and pid, with a file for each chunk. Those sort
 * by name. JDK 8 and 11 keep the open chunk in a .part file, which nothing can read. */
static void
join_chunks(GPtrArray *inputs)
{
    g_autoptr(GRegex) chunk = NULL;
    VlogInput *whole = NULL;

    for (guint i = 0; i < inputs->len; i++) {
        VlogInput *input = inputs->pdata[i];

        if (input == NULL || input->entries == NULL ||
            !(g_str_has_suffix(input->name, ".jfr") || g_str_has_suffix(input->name, ".part")))
            continue;
        if (chunk == NULL)
            chunk = g_regex_new(VLOG_REPOSITORY_FILE, G_REGEX_RAW, 0, NULL);
        if (!g_regex_match(chunk, input->name, 0, NULL))
            continue;

        g_autofree char *folder = g_path_get_dirname(input->name);

        if (g_str_has_suffix(input->name, ".part")) {
            if (whole != NULL && whole->warning == NULL && g_str_equal(whole->name, folder))
                whole->warning = g_strdup(
                    "its last chunk was still open, and JDK 8 and 11 leave that unreadable");
        } else if (whole == NULL || !g_str_equal(whole->name, folder)) {
            whole = input;
            g_free(whole->name);
            whole->name = g_steal_pointer(&folder);
            continue;
        } else {
            whole->size += input->size;
            g_ptr_array_extend_and_steal(whole->entries, g_steal_pointer(&input->entries));
        }
        if (whole != NULL && g_str_equal(whole->name, folder))
            g_clear_pointer(&inputs->pdata[i], free_input);
    }
}

GPtrArray *
vlog_inputs_list(const char *const *paths, gboolean follow)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(free_input);
    GPtrArray *inputs = g_ptr_array_new_with_free_func(free_input);

    for (; *paths != NULL; paths++) {
        gboolean can_list = !follow && !g_str_equal(*paths, "-");

        if (can_list && g_file_test(*paths, G_FILE_TEST_IS_DIR))
            list_folder(found, *paths);
        else if (can_list && g_file_test(*paths, G_FILE_TEST_IS_REGULAR))
            list_file(found, *paths, *paths);
        else
            g_ptr_array_add(found, new_input(*paths, *paths, NULL));
    }
    join_rotated(found);
    join_thread_files(found);
    join_chunks(found);
    for (guint i = 0; i < found->len; i++) {
        if (found->pdata[i] != NULL)
            g_ptr_array_add(inputs, g_steal_pointer(&found->pdata[i]));
    }
    return inputs;
}

gboolean
vlog_input_is_independent(const VlogInput *input)
{
    for (guint i = 0; input->entries != NULL && i < input->entries->len; i++) {
        if (((const VlogEntry *)input->entries->pdata[i])->archive != NULL)
            return FALSE;
    }
    return input->entries != NULL || input->error != NULL;
}

static void
read_entry(Walk *walk, VlogEntry *entry, VlogStream *stream, GError *error)
{
    VlogInput *input = new_input(walk->root, entry->name, error);

    if (entry->archive != NULL && vlog_part_name_parse(entry->name).kind != VLOG_PART_CURRENT)
        input->warning = g_strdup("it is named like a rotated part, but is read as a log of its "
                                  "own; to have parts joined, give the archive as a file");
    walk->func(input, stream, walk->data);
    free_input(input);
}

void
vlog_input_open(VlogInput *input, gboolean follow, const char *encoding, VlogInputFunc func,
                gpointer data)
{
    VlogStream *stream = NULL;
    GError *error = NULL;

    if (input->entries != NULL && input->entries->len > 1)
        stream = vlog_stream_new_joined(input->entries, encoding);
    else if (input->entries != NULL)
        stream = vlog_entry_open(input->entries->pdata[0], &error);
    else if (input->error == NULL)
        stream = vlog_stream_new_path(input->name, follow, &error);
    if (error != NULL)
        g_propagate_prefixed_error(&input->error, error, "%s: ", input->name);
    if (stream == NULL || input->entries != NULL || follow) {
        func(input, stream, data);
        /* This closes an archive after its last member. */
        g_clear_pointer(&input->entries, g_ptr_array_unref);
        return;
    }

    Walk walk = {.root = input->root, .found = read_entry, .func = func, .data = data};
    g_autoptr(VlogEntry) entry = vlog_entry_new(input->name, NULL, 0);

    walk_stream(&walk, entry, stream, 0);
    if (walk.refusal != NULL)
        read_entry(&walk, entry, NULL, walk.refusal);
}
