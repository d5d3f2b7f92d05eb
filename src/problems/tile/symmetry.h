/* Keeping one tiling of each class.
 *
 * Where the set has a piece that is used once and that every symmetry maps to itself, it is the
 * anchor: it may lie only at the least placement of each orbit. That settles all but the symmetries
 * that leave the anchor where it is, and against those a finished tiling must be the least. */
#ifndef BKT_TILE_SYMMETRY_H
#define BKT_TILE_SYMMETRY_H

#include "problems/tile/tiling.h"

static inline int32_t bkt_tile_point_image(const bkt_tiling *tiling, unsigned symmetry,
                                           bkt_point point) {
    const bkt_tile_symmetry *map = &tiling->symmetries[symmetry];
    return bkt_cell_of(&tiling->board, bkt_turn_point(&map->turn, point)) + map->shift;
}

static inline uint32_t bkt_tile_image(const bkt_tiling *tiling, unsigned symmetry, uint32_t cell) {
    return (uint32_t)bkt_tile_point_image(tiling, symmetry, bkt_point_of(&tiling->board, cell));
}

/* Replaces cells by their images, in ascending order. */
void bkt_tile_move_cells(const bkt_tiling *tiling, unsigned symmetry, uint32_t *cells,
                         uint32_t count);

/* Orders a placement against as many ascending cells, as strcmp would. */
int bkt_tile_compare_cells(const bkt_tiling *tiling, uint32_t placement, const uint32_t *cells);

/* A set of symmetries has bit 1 << index for each. */
enum { BKT_TILE_IDENTITY = 1 };

/* The symmetries that leave a placement where it is, or 0 if one moves it to a lesser placement. */
uint64_t bkt_tile_stabiliser(const bkt_tiling *tiling, uint32_t placement, uint32_t *scratch);

/* The kind with the fewest placements that can be the anchor, or BKT_TILE_NONE. With `free_only`
 * it must be one that no symmetry leaves in place. */
uint32_t bkt_tile_anchor(const bkt_tiling *tiling, bool free_only, uint32_t *scratch);

/* Whether to keep a finished tiling, whose anchor (or BKT_TILE_NONE) lies where it may. */
bool bkt_tile_is_least(const bkt_tiling *tiling, uint32_t anchor, const uint32_t *placements,
                       size_t count, uint32_t *scratch);

#endif
