/* The queens problem as its model and solvers see it. */
#ifndef BKT_PROBLEMS_QUEENS_QUEENS_H
#define BKT_PROBLEMS_QUEENS_QUEENS_H

#include "backtrack/queens.h"
#include "search/solver.h"

enum {
    QUEENS_TREE_MAX = 32, /* a row is one word */
    QUEENS_JOIN_MIN = 12, /* smaller boards have too few task numbers for the half turns */
    QUEENS_JOIN_MAX = 26, /* larger ones need gigabytes a thread */
};

#define QUEENS_NOWHERE UINT32_MAX

typedef struct queens_problem {
    bkt_problem base;
    uint32_t size;
    unsigned symmetries; /* those of symmetry.h under which a solution must be the least */

    /* The rest is zero for an empty board. */
    uint8_t *squares;
    uint8_t *usable;  /* for each square: not blocked, and attacked by no placed queen */
    uint32_t *placed; /* for each row: the column of its placed queen, or QUEENS_NOWHERE */
    bool clashes;     /* then no square is usable */
    size_t clash[2];
    uint32_t *seed; /* a solution of a large and roomy board, if a short search found one */
} queens_problem;

static inline const queens_problem *queens_of(const bkt_job *job) {
    return (const queens_problem *)job->problem;
}

static inline bool queens_usable(const queens_problem *queens, uint32_t row, uint32_t column) {
    return !queens->usable || queens->usable[(size_t)row * queens->size + column];
}

static inline bool queens_row_is_given(const queens_problem *queens, uint32_t row) {
    return queens->placed && queens->placed[row] != QUEENS_NOWHERE;
}

bkt_model bkt_queens_model(const queens_problem *queens);
void bkt_queens_draw(const bkt_problem *problem, const bkt_batch *batch, size_t row,
                     bkt_picture *picture);

extern const bkt_solver bkt_queens_tree_solver, bkt_queens_join_solver;
extern const bkt_solver bkt_queens_swap_solver, bkt_queens_cover_solver;

#endif
