#pragma once

#include "analysis/history-private.h"

/* The method's fate, as a sentence. */
char *vlog_method_describe_fate(const VlogMethod *method);

/* Appends a pattern for OpenJ9's method filters that matches this name alone. */
void vlog_append_method_filter(GString *out, const char *name, gboolean is_cut);
