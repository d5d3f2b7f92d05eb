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
    uint64_t shuffle; /* unless 0, a seed that makes the first solution a random one */
} bkt_puzzle;

/* A puzzle for a nested search. It borrows both arguments, and needs no freeing. */
bkt_puzzle bkt_puzzle_borrow(const bkt_sudoku_rules *rules, const uint8_t *givens);

/* Loads the givens and the ban, and fills singles. Returns false if that shows no solution. */
bool bkt_puzzle_reduce(const bkt_puzzle *puzzle, bkt_candidates *state);

/* Returns the smaller of `limit` and the number of solutions, and writes the first unless
 * `solution` is NULL. `state` is scratch. After a stop or a failure the result means nothing. */
unsigned bkt_puzzle_solve(bkt_run *run, const bkt_puzzle *puzzle, bkt_candidates *state,
                          unsigned limit, uint8_t *solution);

bkt_model bkt_puzzle_model(const bkt_sudoku_rules *rules);

/* The largest order whose empty square is counted by symmetry, and the largest that takes no time.
 */
enum { BKT_LATIN_COUNTED_ORDER = 10, BKT_LATIN_QUICK_ORDER = 8 };

/* Whether the job wants many solutions of a large grid with few givens. */
bool bkt_sudoku_needs_guide(const bkt_job *job);

/* Whether some unit lacks only numbers that no given names, so that a count can fix their order. */
bool bkt_sudoku_has_free_unit(const bkt_puzzle *puzzle);

extern const bkt_solver bkt_sudoku_classic_solver, bkt_sudoku_cover_solver,
    bkt_sudoku_ordered_solver, bkt_sudoku_guided_solver, bkt_latin_count_solver;

#endif
