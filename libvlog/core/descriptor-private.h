#pragma once

#include <vlog/vlog-descriptor.h>

/* Appends "(int[], String)", without packages; or the descriptor itself if it is not well formed.
 */
void vlog_descriptor_append_brief(GString *out, const char *descriptor);
