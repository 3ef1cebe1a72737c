#include <string.h>
#include <vlog/vlog.h>

#include "fuzz.h"

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *descriptor = g_strndup(size > 0 ? (const char *)data : "", size);
    g_auto(GStrv) types = vlog_descriptor_parse(descriptor);
    g_autofree char *declaration = vlog_descriptor_format(descriptor, "f");

    if (types == NULL)
        g_assert_cmpstr(declaration + 1, ==, descriptor);
    else
        g_assert_true(g_str_has_prefix(declaration, types[g_strv_length(types) - 1]));
    return 0;
}
