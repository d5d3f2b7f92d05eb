#include "problems/arrangements/memo.h"

bool bkt_memo_full(const bkt_memo *memo) {
    size_t one_more = BKT_BLOCK_BYTES + sizeof memo->draft + 2 * BKT_SLACK;
    return memo->entries >= BKT_MEMO_SLOTS / 2 ||
           memo->words * sizeof(uint32_t) + one_more > BKT_MEMO_BYTES;
}

void bkt_memo_empty(bkt_memo *memo) {
    memset(memo->slots, 0, sizeof memo->slots);
    memo->entries = memo->words = 0;
}

void bkt_memo_note(bkt_memo *memo, bkt_memo_entry *slot, bkt_memo_key key) {
    *slot = (bkt_memo_entry){.items = key.items, .size = key.size, .state = BKT_MEMO_SEEN};
    memo->entries++;
}

void bkt_memo_begin(bkt_memo *memo) {
    memo->draft_rows = memo->draft_longest = 0;
}

bool bkt_memo_add(bkt_memo *memo, const bkt_rows *rows, uint32_t most_rows) {
    uint32_t count = rows->endings.rows, *starts = memo->draft + memo->draft_rows;
    if (memo->draft_rows + count > most_rows ||
        starts[0] + bkt_rows_size(rows, count) > BKT_BLOCK_BYTES)
        return false;
    bkt_rows_write(rows, (char *)(memo->store + memo->words) + starts[0]);
    for (uint32_t i = 1; i <= count; i++) {
        starts[i] = starts[0] + (uint32_t)bkt_rows_size(rows, i);
        if (memo->draft_longest < starts[i] - starts[i - 1])
            memo->draft_longest = starts[i] - starts[i - 1];
    }
    memo->draft_rows += count;
    return true;
}

void bkt_memo_keep(bkt_memo *memo, bkt_memo_entry *entry) {
    uint32_t rows = memo->draft_rows, *bytes = memo->store + memo->words;
    uint32_t *starts = bytes + (memo->draft[rows] + sizeof *bytes - 1) / sizeof *bytes;
    memcpy(starts, memo->draft, (rows + 1) * sizeof *starts);
    /* The slack keeps copies from this block clear of the next, which they may be writing. */
    memo->words = (size_t)(starts + rows + 1 - memo->store) + BKT_SLACK / sizeof *starts;
    entry->state = BKT_MEMO_WRITTEN;
    entry->block = (bkt_block){(const char *)bytes, starts, rows, memo->draft_longest};
}
