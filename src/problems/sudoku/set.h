/* A set of puzzles, with what the command needs of it beyond backtrack/sudoku.h. */
#ifndef BKT_SUDOKU_SET_H
#define BKT_SUDOKU_SET_H

#include "problems/sudoku/series.h"

/* What searches mark: some puzzle has no solution, or the list of one ended at the limit. */
enum { BKT_SUDOKU_MARK_NONE = 1, BKT_SUDOKU_MARK_LIMITED = 2 };

typedef struct {
    bool all;      /* in place of the question: rows are each puzzle's solutions, up to `limit` */
    bool pictures; /* rows are only for `draw`: grids that tell their givens. Not for a count. */
    uint8_t *verdicts; /* unless NULL, gets each verdict that is reached, at its puzzle's place */
} bkt_set_extras;

bkt_status bkt_set_new(const bkt_sudoku_shape *shape, const bkt_sudoku_puzzles *puzzles,
                       bkt_set_extras extras, bkt_problem **problem, bkt_error *error);

/* The rest is shared by set.c and set_lists.c. */
typedef struct {
    bkt_series series;
    bkt_sudoku_puzzles puzzles;
    bkt_set_extras extras;
} bkt_set;

static inline const uint8_t *bkt_set_grid(const bkt_set *set, uint64_t index) {
    return set->puzzles.grids + index * set->series.rules.cell_count;
}

static inline bool bkt_set_is_sound(const bkt_set *set, uint64_t index, size_t count) {
    const bkt_sudoku_rules *rules = &set->series.rules;
    return bkt_grid_in_range(rules, bkt_set_grid(set, index), count * rules->cell_count);
}

void bkt_set_note_verdicts(bkt_run *run, uint64_t first, const uint8_t *verdicts, size_t count);

/* Makes a grid of puzzle `index` into a row for `draw`. */
void bkt_set_mark_givens(const bkt_set *set, uint64_t index, uint8_t *grid);

extern const bkt_solver bkt_set_lists_solver;

#endif
