/* Latin squares: no number repeats in a row or a column. See docs/latin.md.
 *
 * Grids are those of backtrack/sudoku.h, and every call there takes a shape with `latin` set: so
 * sets of squares can be solved, and clashes named. */
#ifndef BACKTRACK_LATIN_H
#define BACKTRACK_LATIN_H

#include "backtrack/sudoku.h"

enum { BKT_LATIN_MAX_ORDER = 100 };

/* The completions of a grid, or with NULL all squares of an order. Each row is a filled grid.
 * `reduced` keeps those whose first row and first column are in order. */
BKT_API bkt_status bkt_latin(unsigned order, const uint8_t *grid, bool reduced,
                             bkt_problem **problem, bkt_error *error);

/* Writes the first row and column in order, as givens. If a given that is there stands against
 * that order, the grid is left with a clash, and so with no solution. */
BKT_API void bkt_latin_reduce(unsigned order, uint8_t *grid);

#endif
