/* What a set of puzzles and a generator share: one row for each number of a range. */
#ifndef BKT_SUDOKU_SERIES_H
#define BKT_SUDOKU_SERIES_H

#include "problems/sudoku/puzzle.h"
#include "problems/sudoku9/sudoku9.h"

typedef struct {
    bkt_sudoku9 *kernels; /* for classic rules only */
    bkt_candidates state;
} bkt_series_worker;

/* The first member of both problems. */
typedef struct {
    bkt_problem problem;
    bkt_sudoku_rules rules;
    uint64_t count;
    uint64_t slice; /* the most rows that one call of `make` reports */
    void (*make)(bkt_run *run, bkt_series_worker *worker, bkt_range rows);
} bkt_series;

/* Allocates `size` zeroed bytes that start with a series, and makes its rules. */
bkt_status bkt_series_new(size_t size, const bkt_sudoku_shape *shape, bkt_series **series,
                          bkt_error *error);

/* Parts of a solver, whose state is a bkt_series_worker. */
void bkt_series_plan(bkt_run *run);
void *bkt_series_open(bkt_run *run);
void bkt_series_close(void *state);

/* Parts of a problem's kind. */
const bkt_solver *bkt_series_choose(const bkt_job *job);
void bkt_series_destroy(bkt_problem *problem);

#endif
