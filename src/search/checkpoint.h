/* The contents of a checkpoint. docs/checkpoints.md gives the format, which is a promise. */
#ifndef BKT_SEARCH_CHECKPOINT_H
#define BKT_SEARCH_CHECKPOINT_H

#include "search/engine.h"

/* What must be equal for a checkpoint to resume a search. */
typedef struct bkt_identity {
    bkt_text problem, scheme;
    uint64_t fingerprint;
    uint64_t counting, limit, style;
    uint64_t shard, shards;
} bkt_identity;

typedef struct bkt_checkpoint {
    bkt_identity identity;
    uint64_t plan_hash;
    uint64_t position, witness;
    double seconds;
    bkt_tally tally;
    bkt_tasks tasks;
} bkt_checkpoint;

void bkt_checkpoint_init(bkt_checkpoint *checkpoint);
void bkt_checkpoint_clear(bkt_checkpoint *checkpoint);

bool bkt_checkpoint_encode(const bkt_checkpoint *checkpoint, bkt_buffer *bytes);

/* The identity's texts point into `bytes`. `path` is for messages. */
bkt_status bkt_checkpoint_decode(bkt_text bytes, const char *path, bkt_checkpoint *checkpoint,
                                 bkt_error *error);

/* How two identities differ, apart from their shards, as "is of ..."; NULL if they do not. */
const char *bkt_identity_difference(const bkt_identity *saved, const bkt_identity *wanted);

#endif
