/* Every queen needs a column, and two diagonals, to itself. Where some rows reach too few of them,
 * a search takes exponential time to find that out, and a matching takes almost none. */
#ifndef BKT_PROBLEMS_QUEENS_MATCHING_H
#define BKT_PROBLEMS_QUEENS_MATCHING_H

#include "problems/queens/queens.h"

typedef enum queens_line { QUEENS_COLUMN, QUEENS_RISING, QUEENS_FALLING, QUEENS_LINES } queens_line;

/* A square lies on the line of this number plus its column, which is below twice the size. */
static inline uint32_t queens_first_line(queens_line kind, uint32_t size, uint32_t row) {
    return kind == QUEENS_COLUMN ? 0 : kind == QUEENS_RISING ? row : size - 1 - row;
}

/* Whether each row can have a line of its own. `reach` has `words` words for each of at most
 * BKT_QUEENS_MAX_BOARD rows, with a bit for each line that the row has a square on. */
bool bkt_queens_can_match(const uint64_t *reach, uint32_t rows, size_t words);

#endif
