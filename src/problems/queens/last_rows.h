/* The last open rows of a large board, where the search from a seed spends nearly all its time.
 * Each has a word with a bit for each of their columns, so that a move can look ahead. */
#ifndef BKT_PROBLEMS_QUEENS_LAST_ROWS_H
#define BKT_PROBLEMS_QUEENS_LAST_ROWS_H

#include "problems/queens/seed.h"

enum { LAST_ROWS = 64 };

/* At level k the first k of the rows have queens. */
typedef struct last_rows {
    uint32_t size, count;
    const uint32_t *rows;
    uint32_t columns[LAST_ROWS];
    uint8_t *places;                            /* of each column, 1 + its place in those, or 0 */
    uint64_t bits[LAST_ROWS + 1];               /* of each value in `places` */
    uint64_t unused[LAST_ROWS + 1];             /* at each level */
    uint64_t offsets[LAST_ROWS + 1];            /* at each level, a bit for each open choice */
    uint64_t squares[LAST_ROWS + 1][LAST_ROWS]; /* at each level, those left to each row */
} last_rows;

/* Makes level 0, where the other rows' queens hold these diagonals. Set the first three fields
 * beforehand, and `places` to size + 1 zeros. */
static inline void last_rows_start(last_rows *last, const queens_problem *queens,
                                   const uint64_t *held, const uint32_t *columns) {
    for (uint32_t k = 0; k < last->count; k++)
        last->places[last->columns[k]] = 0;
    last->unused[0] = 0;
    memset(last->squares[0], 0, sizeof last->squares[0]);
    for (uint32_t k = 0; k < last->count; k++) {
        uint32_t column = last->columns[k] = columns[last->rows[k]];
        last->places[column] = (uint8_t)(k + 1);
        last->unused[0] |= last->bits[k + 1] = (uint64_t)1 << k;
        for (uint32_t row = 0; row < last->count; row++)
            last->squares[0][row] |= (uint64_t)square_is_open(queens, held, last->rows[row], column)
                                     << k;
    }
}

/* 0 for a column that is another row's, or off the board. */
static inline uint64_t last_rows_bit(const last_rows *last, uint32_t column) {
    return last->bits[last->places[column < last->size ? column : last->size]];
}

/* Finds the rows, counted from the level's own, whose present columns are open to it. */
static inline void last_rows_find_offsets(last_rows *last, uint32_t level,
                                          const uint32_t *columns) {
    uint64_t offsets = 0;
    for (uint32_t row = last->count; row-- > level;) {
        uint64_t bit = last->bits[last->places[columns[last->rows[row]]]];
        offsets = 2 * offsets + ((last->squares[level][level] & bit) != 0);
    }
    last->offsets[level] = offsets;
}

/* Makes the level after a move, and returns whether each row and column still has a square. */
static inline bool last_rows_place(last_rows *last, uint32_t level, uint32_t column) {
    uint64_t bit = last_rows_bit(last, column), reached = 0;
    bool blocked = false;
    for (uint32_t row = level + 1, count = last->count; row < count; row++) {
        uint32_t distance = last->rows[row] - last->rows[level];
        uint64_t attacked =
            bit | last_rows_bit(last, column + distance) | last_rows_bit(last, column - distance);
        uint64_t squares = last->squares[level + 1][row] = last->squares[level][row] & ~attacked;
        reached |= squares;
        blocked |= !squares;
    }
    last->unused[level + 1] = last->unused[level] ^ bit;
    return !blocked & (reached == last->unused[level + 1]);
}

#endif
