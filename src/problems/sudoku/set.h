/* What the command needs of a set of puzzles beyond its rows. */
#ifndef BKT_SUDOKU_SET_H
#define BKT_SUDOKU_SET_H

#include "backtrack/picture.h"
#include "backtrack/sudoku.h"

/* The bit that a search marks when some puzzle has no solution. */
enum { BKT_SUDOKU_MARK_NONE = 1 };

/* Has searches also write each verdict that they reach at its puzzle's place in `verdicts`. */
void bkt_sudoku_set_watch(bkt_problem *set, uint8_t *verdicts);

/* Draws puzzle `index` with what its row, of any question but a count, says. */
void bkt_sudoku_set_draw(const bkt_problem *set, size_t index, const uint8_t *row,
                         bkt_picture *picture);

#endif
