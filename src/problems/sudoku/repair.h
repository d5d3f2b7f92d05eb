/* Local search for grids with few givens. Their solutions are countless, yet a tree search of a
 * large one can spend for ever under one early mistake. This finds solutions, and proves nothing.
 */
#ifndef BKT_SUDOKU_REPAIR_H
#define BKT_SUDOKU_REPAIR_H

#include "problems/sudoku/candidates.h"
#include "search/random.h"
#include "search/solver.h"

/* Writes a random solution. Returns false after a fixed number of steps, a stop or a failure. */
bool bkt_repair(bkt_run *run, const bkt_candidates *state, bkt_random *random, uint8_t *solution);

#endif
