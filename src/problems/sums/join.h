/* All the matches of a small pool at once, by meeting in the middle. It pays where they are few
 * for the number of selections, which is where the search by size wastes most. */
#ifndef BKT_PROBLEMS_SUMS_JOIN_H
#define BKT_PROBLEMS_SUMS_JOIN_H

#include "problems/sums/quarters.h"

/* The sets of positions, each complemented so that the search's order is the rising one. Those of
 * size k are from starts[k] up to starts[k + 1]. */
typedef struct bkt_sums_matches {
    uint64_t *gaps; /* NULL if they are not known */
    uint32_t starts[BKT_SUMS_SET_POSITIONS + 2];
} bkt_sums_matches;

/* Gives up on too many matches, too many equal sums, short memory or a stop. */
void bkt_sums_join(bkt_run *run, const bkt_sums_pool *pool, const bkt_sums_halves *halves,
                   bkt_sums_matches *matches);

#endif
