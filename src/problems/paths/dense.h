/* The frontier sweep for four moves and ends on the outside, over arrays of all possible states.
 * halves.h describes the arrays. */
#ifndef BKT_PATHS_DENSE_H
#define BKT_PATHS_DENSE_H

#include "problems/paths/strip.h"

typedef struct bkt_dense bkt_dense;

/* Fails the run at once, naming the size, if the arrays would not fit the memory limit. */
bkt_dense *bkt_paths_dense_new(bkt_run *run, const bkt_strip *strip);
void bkt_paths_dense_free(bkt_dense *dense);

/* The number of paths modulo a prime below 2^31. For progress, this is pass `pass` of `passes`.
 * False if stopped. */
bool bkt_paths_dense_count(bkt_run *run, bkt_dense *dense, uint32_t prime, size_t pass,
                           size_t passes, uint32_t *residue);

#endif
