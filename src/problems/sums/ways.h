/* A row of counts, one for each sum in a span, of any size.
 *
 * A count is the sum over planes p of cell[p] * 2^(p * radix). The radix is below 64, which leaves
 * a cell room to grow, so a row is added to another by plain vector additions and carries are made
 * only now and then. A plane exists only from the first carry into it, and only its cells from
 * `used.low` to `used.high` may be other than zero. */
#ifndef BKT_PROBLEMS_SUMS_WAYS_H
#define BKT_PROBLEMS_SUMS_WAYS_H

#include "problems/sums/pool.h"
#include "search/solver.h"

typedef struct bkt_ways_plane {
    uint64_t *cells;
    bkt_sums_span used;
} bkt_ways_plane;

typedef struct bkt_ways {
    bkt_sums_span sums;
    bkt_buffer planes;
} bkt_ways;

/* All of these return false after a failure or a stop. */

/* Starts with one way to make the sum 0, which must be in the span. */
bool bkt_ways_seed(bkt_run *run, bkt_ways *ways);

/* For each sum s in `wanted`, adds from[s - c * shift] to to[s] for c = 1 to `copies`. The rows may
 * be the same if `shift` is not negative: the counts that are added are those from before. */
bool bkt_ways_add(bkt_run *run, bkt_ways *to, const bkt_ways *from, int64_t shift, uint32_t copies,
                  bkt_sums_span wanted);

/* Makes carries in the planes that have a cell above `limit`, and raises *largest to a bound on
 * every cell. Counts outside `wanted` are forgotten. */
bool bkt_ways_carry(bkt_run *run, bkt_ways *ways, unsigned radix, uint64_t limit,
                    bkt_sums_span wanted, uint64_t *largest);

/* Adds the counts of some sums to `total`. */
bool bkt_ways_total(bkt_run *run, const bkt_ways *ways, unsigned radix, bkt_sums_span sums,
                    mpz_t total);

void bkt_ways_free(bkt_ways *ways);

BKT_DECLARE_KERNEL(void, bkt_ways_add_cells, (uint64_t * to, const uint64_t *from, size_t count));
BKT_DECLARE_KERNEL(uint64_t, bkt_ways_or_cells, (const uint64_t *cells, size_t count));

#endif
