#include "vms/vm-private.h"

#include "core/name-table-private.h"

/* Sets the level's place among those of all JVMs, or the one after the last. */
static const VlogLevel *
find_level(const char *name, int *rank)
{
    *rank = 0;
    for (const VlogVm *const *vm = vlog_vms; *vm != NULL; vm++) {
        for (const VlogLevel *level = (*vm)->levels; level->name != NULL; level++, ++*rank) {
            if (name != NULL && *name == *level->name && g_str_equal(name, level->name))
                return level;
        }
    }
    return NULL;
}

int
vlog_level_compare(const char *a, const char *b)
{
    int a_rank, b_rank;

    find_level(a, &a_rank);
    find_level(b, &b_rank);
    return a_rank != b_rank ? a_rank - b_rank : g_strcmp0(a, b);
}

int
vlog_level_compare_records(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer unused)
{
    return vlog_level_compare(*VLOG_RECORD(char *, a), *VLOG_RECORD(char *, b));
}

/* "very-hot" ends in "hot" too, so the last ending that fits counts. */
guint
vlog_level_heat(const VlogVm *vm, const char *level)
{
    guint heat = 0;

    for (guint i = 0; level != NULL && vm->heats[i] != NULL; i++)
        heat = g_str_has_suffix(level, vm->heats[i]) ? i + 1 : heat;
    return heat;
}

static gboolean
is_load_of(const char *load, const char *stored)
{
    for (const VlogVm *const *vm = vlog_vms; load != NULL && stored != NULL && *vm != NULL; vm++) {
        if (g_strcmp0(load, (*vm)->load_level) == 0)
            return g_str_has_prefix(stored, (*vm)->stored_prefix);
    }
    return FALSE;
}

gboolean
vlog_level_is_same_code(const char *a, const char *b)
{
    return g_strcmp0(a, b) == 0 || is_load_of(a, b) || is_load_of(b, a);
}

const char *
vlog_level_style(const char *name)
{
    int rank;
    const VlogLevel *level = find_level(name, &rank);

    return level != NULL ? level->style : g_strcmp0(name, "failed") == 0 ? "l-failed" : "l-other";
}

const char *
vlog_vm_find_compiler(const VlogVm *vm, const char *level, const char *reason)
{
    int rank;
    const VlogLevel *known = find_level(level, &rank);

    return level == NULL   ? vlog_vm_explain_call(vm, reason)->compiler
           : known != NULL ? known->compiler
                           : NULL;
}

gboolean
vlog_vm_is_overruled(const VlogVm *vm, const char *level, const char *reason)
{
    int rank;

    if (vm->first_compiler == NULL)
        return FALSE;
    if (level == NULL)
        return g_strcmp0(vlog_vm_explain_call(vm, reason)->compiler, vm->first_compiler) == 0;

    const VlogLevel *known = find_level(level, &rank);
    return known != NULL && known->is_temporary;
}

gboolean
vlog_level_is_optimizing(const VlogVm *vm, const char *level)
{
    /* HotSpot's first compiler can have the last word too, on a trivial method. */
    return vm->first_compiler != NULL
               ? vlog_level_heat(vm, level) >= vm->hot_heat
               : strstr(level, "cold") == NULL && strstr(level, "AOT") == NULL;
}
