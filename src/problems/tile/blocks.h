/* One tiling of a large box by pieces that repeat. A search of the whole gets lost, but small boxes
 * that have tilings can usually be put together to make it. */
#ifndef BKT_TILE_BLOCKS_H
#define BKT_TILE_BLOCKS_H

#include "problems/tile/tiling.h"
#include "search/solver.h"

/* Whether the job wants a few tilings of such a box. */
bool bkt_tile_suits_blocks(const bkt_job *job);

/* Writes the placements of a tiling and returns how many, or 0 if it finds none. The work is
 * bounded, and the result is the same on any machine. */
uint32_t bkt_tile_from_blocks(bkt_run *run, const bkt_tiling *tiling, uint32_t *placements);

/* Adds to a list of placements all others that lie in the first corner of the board, within `side`
 * cells each way. Returns its new length. */
uint32_t bkt_tile_free_corner(const bkt_tiling *tiling, int32_t side, uint32_t *placements,
                              uint32_t count);

#endif
