/* The events of each method, packed to some 30 bytes each, from which its histories are rebuilt
 * when they are needed. The histories themselves would take ten times the memory. */
#pragma once

#include "analyses/methods/history-private.h"
#include "site/log-private.h"

/* Where a method's latest event is, which leads to the earlier ones; 0 while it has none. */
typedef gsize VlogChain;

typedef struct {
    GString *records;
    GPtrArray *shapes;      /* what many events share: run, kind, flags and texts */
    GHashTable *run_shapes; /* those of the current run */
    GPtrArray *runs;
    GStringChunk *words; /* lent */
} VlogJournal;

/* One of the methods that have a name: an overload, or a copy in another loader or JVM. */
typedef struct {
    VlogMethod *history; /* without a name */
    VlogSiteLog *log;
    gint64 bytecode_bytes; /* what tells overloads apart in a log without descriptors */
} VlogInstance;

void vlog_journal_init(VlogJournal *journal, GStringChunk *words);
void vlog_journal_clear(VlogJournal *journal);
void vlog_journal_add(VlogJournal *journal, VlogChain *chain, const VlogEvent *event);
/* Says whose the events since the last call are. */
void vlog_journal_end_run(VlogJournal *journal, VlogSiteLog *log, gint64 end_us);

/* Merging takes two steps: each chain of the later journal, and then the rest of it. */
void vlog_journal_merge_chain(VlogJournal *journal, VlogChain *chain, const VlogJournal *later,
                              VlogChain later_chain);
void vlog_journal_merge(VlogJournal *journal, VlogJournal *later);

/* The instances, in the order that they came. Any number of threads may call this. */
GArray *vlog_journal_replay(const VlogJournal *journal, VlogChain chain);
