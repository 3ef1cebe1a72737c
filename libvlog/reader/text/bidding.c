#include "reader/text/text-private.h"

/* A carriage return can part several texts in one line. */
gboolean
vlog_bids_take(VlogBids *bids, const char *text, gsize length, gboolean has_end, gboolean is_first)
{
    VlogSplitter splitter;
    VlogEvent scratch;
    gboolean has_bid = FALSE;

    memset(bids->amounts, 0, sizeof bids->amounts);
    vlog_chunk_set(&bids->chunk, text, length);
    vlog_arena_reset(&bids->strings);
    vlog_splitter_init(&splitter, &bids->chunk, &VLOG_WANTS_ALL, &bids->strings);
    while (vlog_splitter_has_more(&splitter)) {
        if (!vlog_splitter_next(&splitter) || splitter.line.problem != NULL)
            continue;
        for (int i = 0; vlog_formats[i] != NULL; i++) {
            VlogLine line = splitter.line;

            line.first = is_first;
            line.unterminated &= !has_end;
            vlog_event_reset(&scratch);
            scratch.line_text = line.start;
            if (vlog_formats[i]->bid != NULL)
                bids->amounts[i] += vlog_formats[i]->bid(&line, &scratch);
            has_bid |= bids->amounts[i] > 0;
        }
        is_first = FALSE;
    }
    return has_bid;
}

void
vlog_bids_clear(VlogBids *bids)
{
    vlog_chunk_clear(&bids->chunk);
    vlog_arena_clear(&bids->strings);
}

void
vlog_bidding_add(VlogBidding *bidding, const VlogBids *bids, gsize offset)
{
    for (int i = 0; vlog_formats[i] != NULL; i++) {
        if (bidding->totals[i] == 0)
            bidding->offsets[i] = offset;
        bidding->totals[i] = MIN(bidding->totals[i] + bids->amounts[i], VLOG_WINNING_BID);
    }
}

/* Of equal totals, the one that began first is best. */
int
vlog_bidding_find_best(const VlogBidding *bidding, const VlogProducer *producer,
                       gboolean is_accepted)
{
    int best = -1;

    for (int i = 0; vlog_formats[i] != NULL; i++) {
        if (bidding->totals[i] == 0 ||
            vlog_producer_accepts(producer, vlog_formats[i]) != is_accepted)
            continue;
        if (best < 0 || bidding->totals[i] > bidding->totals[best] ||
            (bidding->totals[i] == bidding->totals[best] &&
             bidding->offsets[i] < bidding->offsets[best]))
            best = i;
    }
    return best;
}
