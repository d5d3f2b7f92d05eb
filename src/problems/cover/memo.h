/* Remembered counts of the tree search, a cache for one thread. Where no item repeats, a node's
 * live options say all that there is to say about it, so they are the key. The cache grows while
 * it saves more work than it costs, and rests while it does not. Counts never depend on it. */
#ifndef BKT_COVER_MEMO_H
#define BKT_COVER_MEMO_H

#include "problems/cover/engine.h"

/* With more options a key costs too much. */
enum { BKT_COVER_MEMO_OPTIONS = 1 << 14 };

/* Set `key_words` and zero the rest to start. */
typedef struct bkt_cover_memo {
    size_t key_words; /* of 64 bits; 0 for no cache */
    uint64_t *slots;
    int slot_bits;
    uint64_t stores;         /* since the table was made */
    uint64_t lookups, saved; /* in this round */
    uint64_t rest, last_rest;
} bkt_cover_memo;

/* Whether to look this node up and remember it. */
static inline bool bkt_cover_memo_awake(bkt_cover_memo *memo) {
    if (memo->rest == 0)
        return memo->key_words != 0;
    memo->rest--;
    return false;
}

/* Sets *hash, for bkt_cover_memo_store, and *count if the node is known. */
bool bkt_cover_memo_find(bkt_cover_memo *memo, bkt_run *run, const uint32_t *live, uint64_t *hash,
                         uint64_t *count);
void bkt_cover_memo_store(bkt_cover_memo *memo, const uint32_t *live, uint64_t hash, uint64_t count,
                          uint64_t work);
void bkt_cover_memo_free(bkt_cover_memo *memo);

#endif
