/* The method for a few solutions of a hard or huge instance. A search that learns from conflicts
 * takes turns with a local search. Turns are measured in work, so the solutions and their order
 * depend on the matrix alone, and not on where the caller pauses. */
#ifndef BKT_COVER_LEARNING_H
#define BKT_COVER_LEARNING_H

#include "problems/cover/matrix.h"
#include "search/solver.h"

/* The work of a turn, in units of about a nanosecond. */
enum { BKT_LEARNING_TURN = 1 << 19 };

typedef struct bkt_learning bkt_learning;

typedef enum bkt_learning_news {
    BKT_LEARNING_FOUND,     /* a solution that it has not given before */
    BKT_LEARNING_EXHAUSTED, /* there is no other */
    BKT_LEARNING_PAUSED,    /* a turn ended */
    BKT_LEARNING_FAILED,    /* the run has failed */
} bkt_learning_news;

/* Whether every primary item is wanted exactly once, as the method requires. */
bool bkt_learning_applies(const bkt_cover_matrix *matrix);

/* NULL after failing the run. */
bkt_learning *bkt_learning_open(bkt_run *run, const bkt_cover_matrix *matrix);
void bkt_learning_close(bkt_learning *learning);

/* Writes a solution as the matrix's options, of which there are at most `max_depth`. */
bkt_learning_news bkt_learning_next(bkt_learning *learning, uint32_t *options, uint32_t *count);

#endif
