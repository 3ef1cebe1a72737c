#include "analysis/significance-private.h"

#include <math.h>

#include "core/value-private.h"

/* With more values than this, the normal curve is close to the exact distribution. */
#define MAX_EXACT 40

typedef struct {
    double value; /* first, so that compare_doubles() orders these too */
    gboolean is_of_smaller;
    guint double_rank; /* tied values share their mean rank, which may end in a half */
} Ranked;

static int
compare_doubles(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(*(const double *)a, *(const double *)b);
}

VlogCentre
vlog_sample_centre(GArray *sample)
{
    guint n = sample->len;

    if (n == 0)
        return (VlogCentre){NAN, NAN};
    g_array_sort(sample, compare_doubles);

    const double *values = &g_array_index(sample, double, 0);
    double median = (values[(n - 1) / 2] + values[n / 2]) / 2;
    double distance = MAX(median - values[0], values[n - 1] - median);
    if (n == 1 || (median == 0 && distance > 0))
        return (VlogCentre){median, NAN};
    return (VlogCentre){median, distance > 0 ? 100 * distance / fabs(median) : 0};
}

gboolean
vlog_sample_sizes_suffice(guint n, guint m)
{
    double orders = 1; /* n + m choose n, of which two are as extreme as can be */

    for (guint i = 1; i <= n && orders < G_MAXINT; i++)
        orders = orders * (m + i) / i;
    return MIN(n, m) > 1 && 2 / orders < VLOG_SIGNIFICANCE_LEVEL;
}

/* Returns the tie correction, the sum of t^3 - t over all groups of t equal values. */
static double
assign_ranks(GArray *pool)
{
    double ties = 0;

    g_array_sort(pool, compare_doubles);
    for (guint first = 0, end = 0; first < pool->len; first = end) {
        while (end < pool->len &&
               g_array_index(pool, Ranked, end).value == g_array_index(pool, Ranked, first).value)
            end++;
        for (guint i = first; i < end; i++)
            g_array_index(pool, Ranked, i).double_rank = first + 1 + end;
        ties += pow(end - first, 3) - (end - first);
    }
    return ties;
}

/* Counts the ways to draw `n` of the ranks, by their sum. */
static double
exact_p(const GArray *pool, guint n, guint observed)
{
    gsize width = (gsize)pool->len * (pool->len + 1) + 1;
    g_autofree double *ways = g_new0(double, (n + 1) * width);
    double below = 0, above = 0, all = 0;

    ways[0] = 1;
    for (guint i = 0; i < pool->len; i++) {
        guint rank = g_array_index(pool, Ranked, i).double_rank;
        for (gsize drawn = n; drawn > 0; drawn--) {
            for (gsize sum = rank; sum < width; sum++)
                ways[drawn * width + sum] += ways[(drawn - 1) * width + sum - rank];
        }
    }
    for (gsize sum = 0; sum < width; sum++) {
        double count = ways[n * width + sum];
        all += count;
        below += sum <= observed ? count : 0;
        above += sum >= observed ? count : 0;
    }
    return MIN(1, 2 * MIN(below, above) / all);
}

double
vlog_mann_whitney(const GArray *a, const GArray *b)
{
    const GArray *samples[] = {a->len <= b->len ? a : b, a->len <= b->len ? b : a};
    g_autoptr(GArray) pool = g_array_new(FALSE, FALSE, sizeof(Ranked));

    for (int side = 0; side < 2; side++) {
        for (guint i = 0; i < samples[side]->len; i++) {
            Ranked ranked = {g_array_index(samples[side], double, i), side == 0, 0};
            g_array_append_val(pool, ranked);
        }
    }

    double ties = assign_ranks(pool);
    double double_sum = 0;
    for (guint i = 0; i < pool->len; i++) {
        if (g_array_index(pool, Ranked, i).is_of_smaller)
            double_sum += g_array_index(pool, Ranked, i).double_rank;
    }
    if (pool->len <= MAX_EXACT)
        return exact_p(pool, samples[0]->len, (guint)double_sum);

    double n = samples[0]->len, m = samples[1]->len, total = n + m;
    double variance = n * m / 12 * (total + 1 - ties / (total * (total - 1)));
    double distance = fabs(double_sum / 2 - n * (total + 1) / 2) - 0.5; /* for continuity */
    return variance > 0 && distance > 0 ? erfc(distance / sqrt(2 * variance)) : 1;
}
