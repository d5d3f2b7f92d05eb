/* The choice of method. It looks at the instance and at what the job wants, never at the clock or
 * the processor; memory changes it only in ways that no output shows. */
#ifndef BKT_COVER_METHOD_H
#define BKT_COVER_METHOD_H

#include "problems/cover/bitset.h"
#include "problems/cover/solver.h"
#include "problems/cover/sweep.h"
#include "problems/cover/tree.h"

/* How the first task, the whole search, is done. Any other task is a tree search. */
typedef enum bkt_cover_start {
    BKT_COVER_BY_TREE,
    BKT_COVER_ANSWERED, /* while choosing */
    BKT_COVER_BY_SWEEP, /* or by the tree, if the sweep gives up */
} bkt_cover_start;

typedef struct bkt_cover_method {
    bkt_cover_job job;
    mpz_t weight;
    bool visits; /* each solution must be seen, to list it or to test it */

    bkt_cover_start start;
    const char *name;

    bkt_cover_matrix matrix;
    bool use_bitsets, use_rivals, use_weights;
    bool use_shortcuts; /* the memo and the endgame */
    bool use_learning;  /* in turns with the tree, while choosing */
    bkt_cover_bitsets bitsets;
    bkt_cover_rivals rivals;
    bkt_sweep_plan sweep;
    double tree_work;

    /* The answer: a count of covers, and any rows, each after its length. */
    mpz_t count;
    bkt_buffer rows;
} bkt_cover_method;

/* Fills in all but the first three fields. Free the method even after a failure or a stop. */
void bkt_cover_method_choose(bkt_cover_method *method, bkt_run *run);
void bkt_cover_method_free(bkt_cover_method *method);

/* Adds a row to the answer, or fails the run. */
void bkt_cover_keep_row(bkt_cover_method *method, bkt_run *run, const uint32_t *row, size_t length);

/* Sweeps against the tree, whatever `limits.rival` is. Fails the run if it lacks memory and the
 * tree is no way out. */
bkt_sweep_end bkt_cover_sweep(const bkt_cover_method *method, bkt_run *run, bkt_sweep_limits limits,
                              mpz_t count);

/* For statistics. */
const char *bkt_cover_tree_name(const bkt_cover_method *method);

/* What one thread searches with. */
typedef struct bkt_cover_searcher {
    const bkt_cover_method *method;
    bkt_cover_tree tree;
    uint32_t *numbers; /* the chosen options, as the instance numbers them */
    uint32_t *row;
} bkt_cover_searcher;

/* False after a failure. Free its tree either way. */
bool bkt_cover_searcher_init(bkt_cover_searcher *searcher, bkt_run *run,
                             const bkt_cover_method *method);

/* Puts the solution that the tree has found in `row`, and returns its length or a rejection. */
size_t bkt_cover_searcher_row(bkt_cover_searcher *searcher);

/* Sets a big integer to a tree's count. */
void bkt_cover_import_count(mpz_t to, unsigned __int128 count);

#endif
