/* A rectangle of open cells and walls, and reading one from the contents of a file. */
#ifndef BACKTRACK_MAZE_H
#define BACKTRACK_MAZE_H

#include "backtrack/grid.h"
#include "backtrack/status.h"

/* The most cells in a maze: 8192 x 8192. */
enum { BKT_MAZE_MAX_CELLS = 1 << 26 };

/* A cell is 0 when it is open, or a sum of these. */
enum {
    BKT_MAZE_WALL = 1,
    BKT_MAZE_FENCE_RIGHT = 2, /* a thin wall between this cell and the next */
    BKT_MAZE_FENCE_BELOW = 4,
    BKT_MAZE_DOOR = 8, /* the thin wall around the maze has a gap here */
};

typedef struct bkt_maze {
    uint32_t rows, columns;
    const uint8_t *cells; /* row by row; NULL if all are open */
    bool has_start, has_goal;
    bkt_cell start, goal;
} bkt_maze;

/* Which digit is the wall in a grid of 0 and 1. Such a grid is refused unless it is stated. */
typedef enum bkt_wall_digit { BKT_WALL_UNSTATED, BKT_WALL_0, BKT_WALL_1 } bkt_wall_digit;

/* Reads a text grid, a 0/1 grid, a thin-wall drawing or a Moving AI map (all UTF-8), or a PNG.
 * docs/paths.md describes them. After a success, free the cells with bkt_maze_clear. */
BKT_API bkt_status bkt_maze_parse(const void *bytes, size_t size, bkt_wall_digit wall,
                                  bkt_maze *maze, bkt_error *error);
BKT_API void bkt_maze_clear(bkt_maze *maze);

#endif
