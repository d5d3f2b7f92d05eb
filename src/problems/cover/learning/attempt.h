/* When learning is tried, and handing its answer to the solver. */
#ifndef BKT_COVER_LEARNING_ATTEMPT_H
#define BKT_COVER_LEARNING_ATTEMPT_H

#include "problems/cover/method.h"

/* Whether to try it for this many covers, each of about `depth` options. */
bool bkt_cover_learning_suits(const bkt_cover_method *method, uint64_t wanted, double depth);

/* The work of a first attempt, in units of about a nanosecond. */
uint64_t bkt_cover_short_attempt(const bkt_cover_matrix *matrix);

/* Looks for the wanted covers: briefly, or for long where no other method is likely to do better,
 * as none is by the `last` attempt. If it finds them, or that there are no more, the method is
 * answered. */
void bkt_cover_try_learning(bkt_cover_method *method, bkt_run *run, uint64_t wanted, bool last);

#endif
