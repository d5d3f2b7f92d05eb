/* Queens on a square board, one in each row, with no two on a column or a diagonal.
 *
 * A solution is the column of the queen in each row, from 0. Up to a size of 32 solutions come in
 * lexicographic order; above that, in a fixed order that reaches the first ones quickly. */
#ifndef BACKTRACK_QUEENS_H
#define BACKTRACK_QUEENS_H

#include "backtrack/search.h"

enum {
    BKT_QUEENS_MAX_SIZE = 20000000,
    BKT_QUEENS_MAX_BOARD = 2000, /* the side of a board that is given square by square */
};

typedef enum bkt_queens_square {
    BKT_QUEENS_FREE,
    BKT_QUEENS_BLOCKED, /* takes no queen, but does not stop an attack */
    BKT_QUEENS_PLACED,
} bkt_queens_square;

/* The empty board, of a size from 1. `unique` keeps only the lexicographically least solution of
 * each class under rotation and reflection. */
BKT_API bkt_status bkt_queens(size_t size, bool unique, bkt_problem **problem, bkt_error *error);

/* A board of size * size bkt_queens_square values, row by row, which are copied. Placed queens that
 * attack each other give no solution. `unique` uses the rotations and reflections that map the
 * board to itself. */
BKT_API bkt_status bkt_queens_board(size_t size, const uint8_t *squares, bool unique,
                                    bkt_problem **problem, bkt_error *error);

/* The same from UTF-8 text, a row a line: `.` is free, `#` blocked and `Q` a placed queen. */
BKT_API bkt_status bkt_queens_parse(const char *text, size_t length, bool unique,
                                    bkt_problem **problem, bkt_error *error);

/* The number of rows. */
BKT_API size_t bkt_queens_size(const bkt_problem *problem);

/* Whether two placed queens of the problem attack each other. If so, `squares` gets their
 * positions, each as row * size + column. */
BKT_API bool bkt_queens_clash(const bkt_problem *problem, size_t squares[2]);

#endif
