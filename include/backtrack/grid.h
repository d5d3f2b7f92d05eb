/* Cells and moves: the vocabulary of the problems that are set on a grid. */
#ifndef BACKTRACK_GRID_H
#define BACKTRACK_GRID_H

#include <stdint.h>

/* A position, from 0, from the top left. Its number is row * columns + column. */
typedef struct bkt_cell {
    uint32_t row, column;
} bkt_cell;

/* A step to a neighbouring cell. */
typedef enum bkt_move {
    BKT_MOVE_UP,
    BKT_MOVE_DOWN,
    BKT_MOVE_LEFT,
    BKT_MOVE_RIGHT,
    BKT_MOVE_UP_LEFT,
    BKT_MOVE_UP_RIGHT,
    BKT_MOVE_DOWN_LEFT,
    BKT_MOVE_DOWN_RIGHT
} bkt_move;

/* A set of moves has bit (1 << move) for each member. */
enum { BKT_MOVE_COUNT = 8, BKT_MOVES_4 = 0x0f, BKT_MOVES_8 = 0xff };

#endif
