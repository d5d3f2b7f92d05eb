/* From the keys that the kernel found to rows in lexicographic order. */
#include "problems/queens/symmetry.h"
#include "problems/queens/tree.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, FEW_KEYS = 48 };

static void sort_by_digit(const tree_key *from, tree_key *to, size_t count, unsigned shift) {
    uint32_t starts[DIGITS] = {0}, total = 0;
    for (size_t i = 0; i < count; i++)
        starts[from[i].words[0] >> shift & (DIGITS - 1)]++;
    for (size_t digit = 0; digit < DIGITS; digit++) {
        uint32_t size = starts[digit];
        starts[digit] = total;
        total += size;
    }
    for (size_t i = 0; i < count; i++)
        to[starts[from[i].words[0] >> shift & (DIGITS - 1)]++] = from[i];
}

static bool precedes(tree_key a, tree_key b) {
    uint64_t first = (uint64_t)a.words[0] << 32 | a.words[1];
    uint64_t second = (uint64_t)b.words[0] << 32 | b.words[1];
    return first < second || (first == second && a.words[2] < b.words[2]);
}

/* Few solutions share a first word, so insertion has little left to do. */
static const tree_key *sort_keys(tree_batch *batch) {
    tree_key *keys = batch->solutions;
    size_t count = batch->found;
    if (count > FEW_KEYS) {
        sort_by_digit(keys, batch->spare, count, 0);
        sort_by_digit(batch->spare, keys, count, DIGIT_BITS);
        sort_by_digit(keys, batch->spare, count, 2 * DIGIT_BITS);
        keys = batch->spare;
    }
    for (size_t i = 1; i < count; i++) {
        tree_key key = keys[i];
        size_t at = i;
        for (; at && precedes(key, keys[at - 1]); at--)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
    return keys;
}

/* Writes over up to twice QUEENS_TREE_MAX bytes. Levels below the key's last one read as column 0,
 * so the loop has a fixed length, and the last row gets what is missing from the columns' sum. */
static inline void decode(const tree_batch *batch, tree_key key, uint8_t *row) {
    const uint8_t *prefix = batch->prefixes[key.words[0] >> TREE_ROOT_SHIFT];
    uint32_t size = batch->size, root_row = batch->root_row, last = prefix[QUEENS_TREE_MAX - 1];
    memcpy(row, prefix, QUEENS_TREE_MAX);
#pragma GCC unroll 16
    for (unsigned level = 0; level < TREE_LEVELS - 1; level++) {
        uint32_t column = key.words[tree_key_word(level)] >> tree_key_shift(level) & 31;
        row[root_row + level] = (uint8_t)column;
        last -= column;
    }
    row[size - 1] = (uint8_t)last;
}

static bool report_if_least(bkt_run *run, const tree_batch *batch, tree_key key) {
    uint8_t row[2 * QUEENS_TREE_MAX];
    uint32_t columns[QUEENS_TREE_MAX], scratch[QUEENS_TREE_MAX];
    decode(batch, key, row);
    for (uint32_t i = 0; i < batch->size; i++)
        columns[i] = row[i];
    return !bkt_queens_is_least(batch->size, columns, queens_of(run->job)->symmetries, scratch) ||
           bkt_run_solution(run, columns, batch->size);
}

bool bkt_queens_report(bkt_run *run, tree_batch *batch) {
    if (!batch->found)
        return true;
    if (!batch->keyed) {
        bkt_run_count(run, batch->found);
        return true;
    }
    const tree_key *keys = run->job->counting ? batch->solutions : sort_keys(batch);
    if (queens_of(run->job)->symmetries) {
        for (size_t i = 0; i < batch->found; i++)
            if (!report_if_least(run, batch, keys[i]))
                return false;
        return true;
    }
    uint8_t *rows = bkt_run_rows(run, batch->found);
    for (size_t i = 0; rows && i < batch->found; i++)
        decode(batch, keys[i], rows + i * batch->size);
    return rows != NULL;
}
