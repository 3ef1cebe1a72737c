#include <vlog/vlog-base.h>

GQuark
vlog_error_quark(void)
{
    return g_quark_from_static_string("vlog-error-quark");
}

const char *
vlog_get_version(void)
{
    return PACKAGE_VERSION;
}
