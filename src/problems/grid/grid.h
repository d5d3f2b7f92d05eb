/* Neighbours on a rectangle of cells, which are numbered in reading order. */
#ifndef BKT_PROBLEMS_GRID_H
#define BKT_PROBLEMS_GRID_H

#include <backtrack/grid.h>

#include <stdbool.h>
#include <stdint.h>

static inline int bkt_move_rows(unsigned move) {
    static const int8_t rows[BKT_MOVE_COUNT] = {-1, 1, 0, 0, -1, -1, 1, 1};
    return rows[move];
}

static inline int bkt_move_columns(unsigned move) {
    static const int8_t columns[BKT_MOVE_COUNT] = {0, 0, -1, 1, -1, 1, -1, 1};
    return columns[move];
}

static inline bool bkt_move_is_diagonal(unsigned move) {
    return move >= BKT_MOVE_UP_LEFT;
}

static inline unsigned bkt_move_opposite(unsigned move) {
    return move ^ (bkt_move_is_diagonal(move) ? 3U : 1U);
}

static inline const char *bkt_move_name(unsigned move) {
    static const char names[BKT_MOVE_COUNT][3] = {"U", "D", "L", "R", "UL", "UR", "DL", "DR"};
    return names[move];
}

/* What a move adds to a cell's number, where rows are `columns` apart. */
static inline int32_t bkt_move_offset(unsigned move, uint32_t columns) {
    return bkt_move_rows(move) * (int32_t)columns + bkt_move_columns(move);
}

static inline bkt_cell bkt_grid_cell(uint32_t number, uint32_t columns) {
    return (bkt_cell){number / columns, number % columns};
}

static inline uint32_t bkt_grid_number(bkt_cell cell, uint32_t columns) {
    return cell.row * columns + cell.column;
}

/* The set of moves from a cell that stay on the grid. */
static inline unsigned bkt_grid_moves_inside(bkt_cell cell, uint32_t rows, uint32_t columns) {
    enum {
        UPWARD = 1 << BKT_MOVE_UP | 1 << BKT_MOVE_UP_LEFT | 1 << BKT_MOVE_UP_RIGHT,
        DOWNWARD = 1 << BKT_MOVE_DOWN | 1 << BKT_MOVE_DOWN_LEFT | 1 << BKT_MOVE_DOWN_RIGHT,
        LEFTWARD = 1 << BKT_MOVE_LEFT | 1 << BKT_MOVE_UP_LEFT | 1 << BKT_MOVE_DOWN_LEFT,
        RIGHTWARD = 1 << BKT_MOVE_RIGHT | 1 << BKT_MOVE_UP_RIGHT | 1 << BKT_MOVE_DOWN_RIGHT
    };
    unsigned outside = (cell.row == 0 ? UPWARD : 0) | (cell.row + 1 == rows ? DOWNWARD : 0) |
                       (cell.column == 0 ? LEFTWARD : 0) |
                       (cell.column + 1 == columns ? RIGHTWARD : 0);
    return BKT_MOVES_8 & ~outside;
}

#endif
