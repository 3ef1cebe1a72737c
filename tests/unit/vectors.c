/* Each kind of vector code that this processor has, against a loop over bytes. Its sources are
 * compiled into this test. */
#include "lines/index-private.h"
#include "support.h"

#define LONGEST 700

/* Padded with zeros, as a chunk is. Few kinds of byte make for near misses. */
static char *
draw_text(GRand *random, gsize length, const char *alphabet)
{
    char *text = g_malloc0(length + VLOG_VECTOR_BYTES);

    for (gsize i = 0; i < length; i++)
        text[i] = alphabet[g_rand_int_range(random, 0, (gint32)strlen(alphabet))];
    return text;
}

static void
check_index(const VlogIndex *index, const char *text, gsize length)
{
    const guint32 *line_end = index->line_ends;
    gboolean is_plain = TRUE;

    for (gsize i = 0; i < length; i++) {
        const char *space = memchr(text + i, ' ', length - i);

        if (text[i] == '\n')
            ck_assert_uint_eq(*line_end++, i);
        is_plain &= (guchar)text[i] >= ' ' || text[i] == '\n' || text[i] == '\t';
        if (MIN(vlog_index_find_space(index->spaces, i, length), length) !=
            (space != NULL ? (gsize)(space - text) : length))
            ck_abort_msg("the wrong space after byte %zu of %zu", i, length);
    }
    ck_assert_uint_eq(*line_end, length);
    ck_assert_int_eq(index->is_plain, is_plain);
}

START_TEST(the_index_is_the_same_with_any_vectors)
{
    static const char *const alphabets[] = {"ab \n\t!\x7f\x80\x8a\xa0\xff",
                                            "abcdefghijklmnopqrstuvwxyz \n\r\x1f", "\n", "ab"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    VlogIndex index = {0};

    for (gsize length = 0; length < LONGEST; length++) {
        g_autofree char *text = draw_text(random, length, alphabets[length % 5 % 4]);

        if (length % 2 == 1)
            text[length - 1] = ' ';
        for (VlogVectors vectors = 0; vectors <= vlog_vectors_choose(); vectors++) {
            vlog_index_build(&index, text, length, vectors);
            check_index(&index, text, length);
        }
    }
    vlog_index_clear(&index);
}
END_TEST

START_TEST(a_name_is_found_alike_with_any_vectors)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    guint n_found = 0;

    for (gsize length = 0; length < LONGEST; length++) {
        g_autofree char *text = draw_text(random, length, "bc./");
        g_autofree char *name = draw_text(random, 1 + length % 7, "bc.");
        g_autofree char *dotted = g_strdelimit(g_strdup(text), "/", '.');
        const char *expected = strstr(dotted, name);

        n_found += expected != NULL;
        for (VlogVectors vectors = 0; vectors <= vlog_vectors_choose(); vectors++)
            ck_assert_int_eq(vlog_search_name(text, text + length, name, vectors) - text,
                             expected != NULL ? expected - dotted : (gssize)length);
    }
    ck_assert(n_found > 0 && n_found < LONGEST);
}
END_TEST

SUITE(the_index_is_the_same_with_any_vectors, a_name_is_found_alike_with_any_vectors)
