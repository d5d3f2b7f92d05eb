/* Counting without visiting: options are taken item by item in the matrix's order, and partial
 * covers that leave the open items in the same state are merged and counted together. */
#ifndef BKT_COVER_SWEEP_H
#define BKT_COVER_SWEEP_H

#include "problems/cover/matrix.h"

/* A state is one word, with a field for each open item: a bit for an item covered at most once, a
 * bit a colour for a coloured one, and a counter for one that repeats. Closed items free theirs. */
typedef struct {
    uint64_t test; /* bits that must be clear */
    uint64_t add;  /* to the counters */
    uint64_t set;
} bkt_sweep_move;

/* What a counter must hold after a step. The three numbers are in place, not shifted down. */
typedef struct {
    uint64_t mask, least, most;
    bool saturates; /* it has no upper bound that matters, so it stays at `most` */
} bkt_sweep_check;

/* A step takes one of the options from `first_move` up to the next step's. */
typedef struct {
    uint32_t first_move, first_check;
    uint64_t covered; /* a state with this bit passes the step by */
    uint64_t keep;    /* the fields that stay open */
    bool optional;    /* it may take no option */
} bkt_sweep_step;

typedef struct {
    bool fits; /* in one word; if not, nothing else is set */
    uint32_t step_count;
    bkt_sweep_step *steps; /* with one more, which ends the last */
    bkt_sweep_move *moves; /* of each option */
    bkt_sweep_check *checks;
    bkt_pool pool;
} bkt_sweep_plan;

/* False after a failure or a stop; free it either way. */
bool bkt_sweep_plan_init(bkt_sweep_plan *plan, bkt_run *run, const bkt_cover_matrix *matrix);
void bkt_sweep_plan_free(bkt_sweep_plan *plan);

typedef struct bkt_sweep_limits {
    double rival; /* the work of a tree search, in an engine's units */
    double work, bytes;
} bkt_sweep_limits;

typedef enum bkt_sweep_end {
    BKT_SWEEP_COUNTED,
    BKT_SWEEP_OUTRUN,    /* it looks like taking more work than its rival */
    BKT_SWEEP_TOO_LARGE, /* for `work` or `bytes`, on any machine */
    BKT_SWEEP_NO_MEMORY, /* which does not fail the run */
    BKT_SWEEP_STOPPED,
} bkt_sweep_end;

bkt_sweep_end bkt_sweep_count(bkt_run *run, const bkt_sweep_plan *plan, bkt_sweep_limits limits,
                              mpz_t count);

#endif
