/* The search bounded by size: choose that many positions in rising order. The greatest and least
 * sums of the items still to come bound each choice, and the guide rules out the rest of the dead
 * branches. It only removes branches, so the order does not depend on it. */
#ifndef BKT_PROBLEMS_SUMS_WALK_H
#define BKT_PROBLEMS_SUMS_WALK_H

#include "problems/sums/sums.h"

/* What is left to do: the matches of `size` items that share the path's first `floor` positions,
 * from the one on that continues all `depth` of them at `next` or later. */
typedef struct bkt_sums_walk {
    const bkt_sums_pool *pool;
    bkt_sums_guide *guide;
    uint32_t *task, *path; /* the path lies in the task, ready to be handed back */
    uint32_t *row;
    uint64_t *scratch;

    uint32_t size, floor, depth, next;
    int64_t need;  /* the least that the items still to come must add */
    int64_t steps; /* in this slice */
    uint64_t tallied;

    int64_t waste;    /* steps since the guide last grew, less a fair number for each match */
    unsigned growths; /* of the guide, when the waste was last cleared */
} bkt_sums_walk;

typedef enum bkt_sums_outcome {
    BKT_SUMS_FINISHED,
    BKT_SUMS_PAUSED, /* the slice is over, and the walk says what is left */
    BKT_SUMS_FAILED,
} bkt_sums_outcome;

/* The size must not be 0. */
bkt_sums_outcome bkt_sums_walk_on(bkt_run *run, bkt_sums_walk *walk);

#endif
