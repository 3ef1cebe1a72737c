#include "core/threads-private.h"

#include <sched.h>
#include <sys/resource.h>

/* A part of the work is always serial, so more threads than this gain little. */
#define MAX_DEFAULT_THREADS 4
/* A thread's stack, its buffers, and the heap that malloc reserves for it. */
#define ADDRESS_SPACE_PER_THREAD ((rlim_t)192 * 1024 * 1024)

/* Before 2.80, GLib counts processors that this process may not run on. */
static guint
count_processors(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;

    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return g_get_num_processors();
}

guint
vlog_choose_threads(guint wanted)
{
    guint threads =
        wanted != 0 ? MIN(wanted, VLOG_MAX_THREADS) : MIN(count_processors(), MAX_DEFAULT_THREADS);
    struct rlimit limit;

    if (getrlimit(RLIMIT_AS, &limit) == 0)
        return CLAMP(limit.rlim_cur / ADDRESS_SPACE_PER_THREAD, 1, threads);
    return threads;
}
