#pragma once

#include "vms/vm-private.h"

#define VLOG_HOTSPOT_LOGGING "-XX:+UnlockDiagnosticVMOptions -XX:+LogCompilation"

extern const VlogAdvice vlog_hotspot_advice[];
extern const VlogCallReason vlog_hotspot_call_reasons[];

/* Those of the arguments that a result may hold, parted by spaces. */
char *vlog_hotspot_select_options(const char *arguments);

/* A lasting copy of the name, if the doctor asks about that flag; else NULL. */
const char *vlog_hotspot_find_watched_flag(const char *name, gsize length);
/* The option that has the last word on a flag, in any header; or NULL. */
char *vlog_hotspot_find_flag(GHashTable *headers, const char *name);
/* The last option that matches a regular expression; or NULL. */
char *vlog_hotspot_find_option(GHashTable *headers, const char *expression);
VlogRestriction vlog_hotspot_find_restriction(GHashTable *headers);
char *vlog_hotspot_find_exclusion(GHashTable *headers);
char *vlog_hotspot_find_bar(GHashTable *headers, const char *method);

/* hotspot-remedies.c */
char *vlog_hotspot_spell_pattern(const char *method);
char *vlog_hotspot_spell_exclude(const char *const *methods);
void vlog_hotspot_spell_option(const char *pattern, const VlogCase *facts, GPtrArray *options,
                               const char **note);
