/* Answers that take several searches, each of a problem with slightly different terms. */
#ifndef BKT_PROBLEMS_SUMS_QUESTIONS_H
#define BKT_PROBLEMS_SUMS_QUESTIONS_H

#include "problems/sums/sums.h"

typedef struct bkt_sums_asker {
    bkt_sums_problem variant; /* shares the problem's arrays; change its terms between questions */
    bkt_options options;      /* the time limit is what is left of it */
    bool (*progress)(void *user, const bkt_progress *progress); /* the caller's */
    void *user;
    bkt_result work; /* of all questions so far, with no count */
    bkt_error *error;
} bkt_sums_asker;

/* Takes the threads, limits and cancelling from `options`, which may be NULL. */
bkt_sums_asker bkt_sums_asker_for(const bkt_sums_problem *problem, const bkt_options *options,
                                  bkt_error *error);

/* Lists up to `limit` matches of the variant, or with no `visit` counts them. Clear the result. */
bkt_status bkt_sums_ask(bkt_sums_asker *asker, uint64_t limit,
                        bool (*visit)(void *user, const bkt_batch *batch), void *user,
                        bkt_result *result);

/* Widens the window from the target to the nearest sum, if there is any selection at all. */
bkt_status bkt_sums_find_closest(bkt_sums_problem *problem, const bkt_options *options,
                                 bkt_error *error);

#endif
