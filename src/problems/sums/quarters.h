/* A pool of at most 64 positions, dealt into two halves of two quarters each. A selection from a
 * half is one from each of its quarters, so its sums can be made in order and never all stored. */
#ifndef BKT_PROBLEMS_SUMS_QUARTERS_H
#define BKT_PROBLEMS_SUMS_QUARTERS_H

#include "problems/sums/pool.h"
#include "search/solver.h"

enum { BKT_SUMS_SET_POSITIONS = 64 };

/* A set of positions has position 0 in its top bit. */
static inline uint64_t bkt_sums_set_of(uint32_t position) {
    return UINT64_C(1) << (63 - position);
}

/* Every selection, by rising sum. After the last sum stands one above all others. */
typedef struct bkt_sums_quarter {
    uint32_t count;
    int64_t *sums;
    uint64_t *sets;
} bkt_sums_quarter;

/* `inner` is the larger, so that loops over it run long. */
typedef struct bkt_sums_half {
    bkt_sums_quarter outer, inner;
} bkt_sums_half;

/* The right half's sums are negated, so that a match has left - right in the window, and both
 * sides rise together. */
typedef struct bkt_sums_halves {
    bkt_sums_half left, right;
    bkt_sums_span useful; /* the left sums that some right sum could complete */
    uint64_t cost;        /* the sums of both halves that could be part of a match */
} bkt_sums_halves;

/* False if memory is short. Free the halves either way. */
bool bkt_sums_halves_make(bkt_run *run, const bkt_sums_pool *pool, bkt_sums_halves *halves);
void bkt_sums_halves_free(bkt_sums_halves *halves);

/* Sets cursors[i] to the first inner sum that with outer sum i makes at least `sum`. */
void bkt_sums_half_seek(const bkt_sums_half *half, int64_t sum, uint32_t *cursors);

#endif
