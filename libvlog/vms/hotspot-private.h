#pragma once

#include "vms/vm-private.h"

#define VLOG_HOTSPOT_LOGGING "-XX:+UnlockDiagnosticVMOptions -XX:+LogCompilation"

extern const VlogAdvice vlog_hotspot_advice[];
extern const VlogCallReason vlog_hotspot_call_reasons[];

/* Those of the arguments that a result may hold, parted by spaces. */
char *vlog_hotspot_select_options(const char *arguments);
