/* The blocks that a lister has written down, by state, in a fixed amount of memory. */
#ifndef BKT_ARRANGEMENTS_MEMO_H
#define BKT_ARRANGEMENTS_MEMO_H

#include "problems/arrangements/blocks.h"

enum {
    BKT_MEMO_SLOTS = 1 << 13,
    BKT_MEMO_BYTES = 2 << 20,
    BKT_BLOCK_ROWS = 1024,
    BKT_BLOCK_BYTES = 48 << 10,
};

typedef struct bkt_memo_key {
    uint64_t items;
    uint32_t size;
} bkt_memo_key;

typedef enum bkt_memo_state {
    BKT_MEMO_EMPTY,
    BKT_MEMO_SEEN,
    BKT_MEMO_TOO_LARGE,
    BKT_MEMO_WRITTEN,
} bkt_memo_state;

typedef struct bkt_memo_entry {
    uint64_t items;
    uint32_t size;
    bkt_memo_state state;
    bkt_block block;
} bkt_memo_entry;

/* Zero it to start. */
typedef struct bkt_memo {
    bkt_memo_entry slots[BKT_MEMO_SLOTS];
    size_t entries, words;

    /* The block being written has its bytes at `words`, and its starts here until it is kept. */
    uint32_t draft[BKT_BLOCK_ROWS + 1], draft_rows, draft_longest;
    uint32_t store[BKT_MEMO_BYTES / sizeof(uint32_t)];
} bkt_memo;

/* The key's entry, or the empty slot where it would go. */
static inline bkt_memo_entry *bkt_memo_find(bkt_memo *memo, bkt_memo_key key) {
    size_t slot = ((key.items + ((uint64_t)key.size << 20)) * 0x9E3779B97F4A7C15U) >> 40;
    for (;; slot++) {
        bkt_memo_entry *entry = &memo->slots[slot % BKT_MEMO_SLOTS];
        if ((entry->items == key.items && entry->size == key.size) || !entry->state)
            return entry;
    }
}

bool bkt_memo_full(const bkt_memo *memo);
void bkt_memo_empty(bkt_memo *memo);

/* These need a memo that is not full. Adding returns false if the block would be too large. */
void bkt_memo_note(bkt_memo *memo, bkt_memo_entry *slot, bkt_memo_key key);
void bkt_memo_begin(bkt_memo *memo);
bool bkt_memo_add(bkt_memo *memo, const bkt_rows *rows, uint32_t most_rows);
void bkt_memo_keep(bkt_memo *memo, bkt_memo_entry *entry);

#endif
