/* One puzzle as a problem, and the methods that it chooses among. */
#ifndef BKT_SUDOKU_PUZZLE_H
#define BKT_SUDOKU_PUZZLE_H

#include "problems/sudoku/candidates.h"
#include "search/solver.h"

typedef struct {
    bkt_problem problem;
    bkt_sudoku_rules rules;
    const uint8_t *givens;
    unsigned banned_cell, banned_value; /* a value, or 0, that one open cell must not take */
    bool no_repair;                     /* local search has failed, or is not worth a try */
} bkt_puzzle;

/* A puzzle for a nested search. It borrows both arguments, and needs no freeing. */
bkt_puzzle bkt_puzzle_borrow(const bkt_sudoku_rules *rules, const uint8_t *givens);

/* Loads the givens and the ban, and fills singles. Returns false if that shows no solution. */
bool bkt_puzzle_reduce(const bkt_puzzle *puzzle, bkt_candidates *state);

/* Returns the smaller of `limit` and the number of solutions, and writes the first unless
 * `solution` is NULL. `state` is scratch. After a stop or a failure the result means nothing. */
unsigned bkt_puzzle_solve(bkt_run *run, const bkt_puzzle *puzzle, bkt_candidates *state,
                          unsigned limit, uint8_t *solution);

/* Whether the givens are so few that local search is likely to succeed. */
bool bkt_puzzle_is_loose(const bkt_puzzle *puzzle);

bkt_model bkt_puzzle_model(const bkt_sudoku_rules *rules);

/* For methods whose only task, of no words, is the whole search. */
void bkt_puzzle_plan_whole(bkt_run *run);
bool bkt_puzzle_is_whole(const bkt_job *job, bkt_task task);

/* The largest limit of the local search, and the largest order that is counted by symmetry. */
enum { BKT_LOOSE_LIMIT = 16, BKT_LATIN_COUNTED_ORDER = 10 };

extern const bkt_solver bkt_sudoku_classic_solver, bkt_sudoku_cover_solver, bkt_sudoku_loose_solver,
    bkt_latin_count_solver;

#endif
