/* Solving as a person does, to tell how hard a puzzle is. */
#ifndef BKT_SUDOKU_TECHNIQUES_H
#define BKT_SUDOKU_TECHNIQUES_H

#include "problems/sudoku/candidates.h"

/* Works on loaded marks with techniques up to `hardest`, always the easiest that helps. Returns the
 * level that filled the grid, which proves its solution the only one; BKT_SUDOKU_EXPERT if they get
 * stuck; or BKT_SUDOKU_NONE if they meet a contradiction. */
bkt_sudoku_verdict bkt_apply_techniques(bkt_candidates *state, bkt_sudoku_verdict hardest);

#endif
