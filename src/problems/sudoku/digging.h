/* Makes one puzzle of any shape to a maker's wishes, by taking clues out of a full grid. */
#ifndef BKT_SUDOKU_DIGGING_H
#define BKT_SUDOKU_DIGGING_H

#include "problems/sudoku/candidates.h"
#include "search/solver.h"

/* Above this size, proving that a clue must stay can take hours. */
enum { BKT_LARGEST_MINIMAL = 16 };

/* Writes puzzle number `index` of the seed, unless the run stops or fails. `state` is scratch, and
 * the wishes' `most_clues` is not 0. */
void bkt_dig_puzzle(bkt_run *run, const bkt_sudoku_wishes *wishes, bkt_candidates *state,
                    uint64_t index, uint8_t *puzzle);

#endif
