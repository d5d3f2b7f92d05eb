/* Arrays that are made in one call of the solver and freed together, with one check for the lot. */
#ifndef BKT_COVER_POOL_H
#define BKT_COVER_POOL_H

#include "search/solver.h"

/* Set `run` and zero the rest to start. */
typedef struct bkt_pool {
    bkt_run *run;
    void *last; /* the newest block; each starts with a pointer to the one before */
    bool failed;
} bkt_pool;

/* Zeroed, and aligned to 64 bytes. Without memory it fails the run, sets `failed` and gives NULL.
 */
void *bkt_pool_array(bkt_pool *pool, size_t count, size_t size);
void bkt_pool_free(bkt_pool *pool);

/* For loops that fill the arrays: now and then, asks whether the run was stopped. */
static inline bool bkt_pool_stopped(const bkt_pool *pool, size_t turn) {
    return turn % 0x4000 == 0x3FFF && bkt_run_stopped(pool->run);
}

#endif
