/* The limit on the size of a maze, which readers check before they allocate. */
#ifndef BKT_PROBLEMS_GRID_SIZE_H
#define BKT_PROBLEMS_GRID_SIZE_H

#include "backtrack/maze.h"
#include "search/error.h"

static inline bkt_status bkt_grid_check_size(uint64_t rows, uint64_t columns, bkt_error *error) {
    if (rows == 0 || columns == 0)
        return bkt_fail(error, BKT_BAD_INPUT, "a grid needs at least one row and one column");
    if (rows > BKT_MAZE_MAX_CELLS / columns)
        return bkt_fail(error, BKT_BAD_INPUT,
                        "the grid is too large: the limit is %d cells, as in 8192x8192",
                        BKT_MAZE_MAX_CELLS);
    return BKT_OK;
}

#endif
