#include "formats/producer-private.h"

void
vlog_batch_grow(VlogBatch *batch)
{
    batch->out_capacity = MAX(2 * batch->out_capacity, batch->limit);
    batch->out = g_renew(VlogEvent *, batch->out, batch->out_capacity);
}

void
vlog_batch_put_copy(VlogBatch *batch, const VlogEvent *event)
{
    VlogEvent *copy =
        vlog_event_copy_into(vlog_arena_take(&batch->copies, vlog_event_copy_size(event)), event);

    copy->source = batch->source;
    vlog_batch_put(batch, copy);
}
