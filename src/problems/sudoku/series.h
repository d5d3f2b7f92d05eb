/* What a set of puzzles and a generator share: one row for each number of a range. */
#ifndef BKT_SUDOKU_SERIES_H
#define BKT_SUDOKU_SERIES_H

#include "problems/sudoku/puzzle.h"
#include "problems/sudoku9/sudoku9.h"

/* The first member of both problems. */
typedef struct {
    bkt_problem problem;
    bkt_sudoku_rules rules;
    uint64_t count;
    uint64_t slice; /* how many rows a slice makes */
} bkt_series;

/* Allocates `size` zeroed bytes that start with a series, and makes its rules. */
bkt_status bkt_series_new(size_t size, const bkt_sudoku_shape *shape, bkt_series **series,
                          bkt_error *error);
void bkt_series_destroy(bkt_problem *problem);

typedef struct {
    bkt_sudoku9 *kernels; /* for classic rules only */
    bkt_candidates state;
} bkt_series_worker;

/* Parts of a solver's table. The state is a bkt_series_worker. */
void bkt_series_plan(bkt_run *run);
void *bkt_series_open(bkt_run *run);
void bkt_series_close(void *state);
bool bkt_series_valid(const bkt_job *job, bkt_task task);

/* Calls `make` on the first slice of a task, and hands back the rest. */
void bkt_series_run(bkt_run *run, bkt_series_worker *worker, bkt_task task,
                    void (*make)(bkt_run *run, bkt_series_worker *worker, bkt_range slice));

#endif
