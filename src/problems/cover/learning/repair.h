/* Local search: cover an uncovered item with the option that evicts least, again and again.
 *
 * It proves nothing, but where solutions are plentiful it is far quicker than any tree search,
 * which on a large and nearly empty grid runs into trouble only after thousands of choices. */
#ifndef BKT_COVER_LEARNING_REPAIR_H
#define BKT_COVER_LEARNING_REPAIR_H

#include "problems/cover/learning/learner.h"
#include "search/random.h"

/* A placed option lives in the seat of its first item, so that the hot arrays stay small. */
typedef struct bkt_seat {
    uint32_t option, primaries;
    uint64_t counted; /* the latest appraisal that counted its eviction */
} bkt_seat;

typedef struct bkt_repair {
    const bkt_learner *learner; /* for the matrix, and the options that it has refuted */
    bkt_seat *seats;
    uint32_t *holders;         /* of each item, a seat; a last, empty seat stands for none */
    uint32_t *gaps, gap_count; /* the uncovered primary items */
    uint32_t *gap_places;      /* where each of those is in `gaps` */
    uint64_t *banned_until;    /* of each option, the step from which it may return */
    uint64_t steps, appraisals;
    uint64_t work; /* about a nanosecond a unit */
    bkt_random random;
    bkt_pool pool;
} bkt_repair;

/* The matrix must have no colours. False after failing the run; close either way. */
bool bkt_repair_open(bkt_repair *repair, const bkt_learner *learner);
void bkt_repair_close(bkt_repair *repair);

/* Searches until `work` reaches `until`, and returns true at a solution. It may be an old one. */
bool bkt_repair_search(bkt_repair *repair, uint64_t until);

/* Writes the solution out, and damages it so that the search can go on. */
uint32_t bkt_repair_take(bkt_repair *repair, uint32_t *options);

#endif
