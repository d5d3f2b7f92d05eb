/* The frontier sweep for four moves and ends on the outside, over arrays of all possible states.
 * halves.h describes the arrays. */
#ifndef BKT_PATHS_DENSE_H
#define BKT_PATHS_DENSE_H

#include "problems/paths/strip.h"

typedef struct bkt_dense bkt_dense;

/* Fails the run at once, naming the size, if the arrays would not fit the memory limit. */
bkt_dense *bkt_paths_dense_new(bkt_run *run, const bkt_strip *strip);
void bkt_paths_dense_free(bkt_dense *dense);

typedef struct bkt_dense_pass {
    uint32_t prime;     /* below 2^31 */
    uint32_t weight;    /* a factor for each usable cell that a path leaves out */
    double done, share; /* for progress: the part of the task before this pass, and in it */
} bkt_dense_pass;

/* The sum of the paths' weights, modulo the prime. False if stopped. */
bool bkt_paths_dense_count(bkt_run *run, bkt_dense *dense, const bkt_dense_pass *pass,
                           uint32_t *residue);

#endif
