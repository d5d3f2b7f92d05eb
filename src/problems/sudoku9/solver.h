/* What a solver holds. No result depends on what earlier calls left in it. */
#ifndef BKT_SUDOKU9_SOLVER_H
#define BKT_SUDOKU9_SOLVER_H

#include "problems/sudoku9/kernel.h"

enum {
    POOL_NODES = MAX_LANES * (MAX_DEPTH + 1),
    WORK_BYTES = 1 << 20,
};

struct bkt_sudoku9 {
    bkt_isa isa;
    const wide_kernel *wide;
    const narrow_kernel *narrow;
    uint64_t nodes;
    uint64_t searched, several; /* recent puzzles that needed a search, and had several solutions */
    lane_step step;
    bool (*stopped)(void *user);
    void *user;

    void *scratch; /* the wide kernel's */
    void *work;    /* WORK_BYTES, aligned to 64, for the tables of the call in progress */
    node *pool;    /* the stacks or the frontier of the search in progress */
    node nowhere;  /* idle lanes read and write it */
};

bool bkt_sudoku9_stopped(const bkt_sudoku9 *solver);

/* Runs `solver->step` for the busy lanes, on the kernel that suits their number. */
void bkt_sudoku9_step(bkt_sudoku9 *solver, const lane_set *busy);

#endif
