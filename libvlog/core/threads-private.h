#pragma once

#include <glib.h>

#define VLOG_MAX_THREADS 16

/* How many threads to use, where a `wanted` of 0 leaves that open. */
guint vlog_choose_threads(guint wanted);
