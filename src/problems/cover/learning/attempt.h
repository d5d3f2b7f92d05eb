/* When learning is tried, and handing its answer to the solver. */
#ifndef BKT_COVER_LEARNING_ATTEMPT_H
#define BKT_COVER_LEARNING_ATTEMPT_H

#include "problems/cover/method.h"

typedef struct bkt_cover_attempt {
    uint64_t wanted; /* covers */
    double depth;    /* about how many options a cover has */
    bool last;       /* nothing but the tree search is left to try after it */
} bkt_cover_attempt;

/* Looks for the wanted covers for as long as the instance makes that worthwhile, which may be not
 * at all or to the end. If it finds them, or that there are no more, the method is answered. */
void bkt_cover_try_learning(bkt_cover_method *method, bkt_run *run, bkt_cover_attempt attempt);

#endif
