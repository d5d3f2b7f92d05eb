/* Tasks that are ranges of numbers. */
#include "search/solver.h"

enum { EQUAL_PIECES = 12, MOST_PIECES = 20, SPLIT_PIECES = 4 };

bkt_range bkt_task_range(bkt_task task) {
    const uint32_t *words = task.words;
    return (bkt_range){words[0] | (uint64_t)words[1] << 32, words[2] | (uint64_t)words[3] << 32};
}

bool bkt_task_is_range(bkt_task task, uint64_t bound) {
    if (task.size != 4)
        return false;
    bkt_range range = bkt_task_range(task);
    return range.begin <= range.end && range.end <= bound;
}

static void defer_piece(bkt_run *run, uint64_t begin, uint64_t end) {
    uint32_t words[] = {(uint32_t)begin, (uint32_t)(begin >> 32), (uint32_t)end,
                        (uint32_t)(end >> 32)};
    bkt_run_defer(run, words, 4, (double)(end - begin));
}

void bkt_run_defer_range(bkt_run *run, bkt_range range, uint64_t piece) {
    if (piece == 0)
        piece = 1;
    for (int made = 1; range.begin < range.end; made++) {
        bool last = made == MOST_PIECES || range.end - range.begin <= piece;
        uint64_t end = last ? range.end : range.begin + piece;
        defer_piece(run, range.begin, end);
        range.begin = end;
        if (made >= EQUAL_PIECES && piece < UINT64_MAX / 2)
            piece *= 2;
    }
}

void bkt_range_split(bkt_run *run, void *state, bkt_task task) {
    (void)state;
    bkt_range range = bkt_task_range(task);
    if (range.end - range.begin > 1)
        bkt_run_defer_range(run, range, (range.end - range.begin - 1) / SPLIT_PIECES + 1);
}
