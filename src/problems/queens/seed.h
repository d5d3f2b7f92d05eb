/* One solution of a large board, without backtracking. */
#ifndef BKT_PROBLEMS_QUEENS_SEED_H
#define BKT_PROBLEMS_QUEENS_SEED_H

#include "problems/queens/queens.h"

/* The diagonals that queens hold: a bit for each, in diagonal_words(size) words. */
static inline size_t diagonal_words(uint32_t size) {
    return size / 16 + 1;
}

static inline void toggle_diagonals(uint64_t *held, uint32_t size, uint32_t row, uint32_t column) {
    uint32_t rising = row + column, falling = 3 * size + row - column;
    held[rising / 64] ^= (uint64_t)1 << rising % 64;
    held[falling / 64] ^= (uint64_t)1 << falling % 64;
}

static inline bool square_is_open(const queens_problem *queens, const uint64_t *held, uint32_t row,
                                  uint32_t column) {
    uint32_t rising = row + column, falling = 3 * queens->size + row - column;
    return !((held[rising / 64] >> rising % 64 | held[falling / 64] >> falling % 64) & 1) &&
           queens_usable(queens, row, column);
}

/* The classical staircase solution of an empty board of at least four rows. */
void bkt_queens_staircase(uint32_t size, uint32_t *columns);

/* Writes the rows that have no placed queen, and returns how many there are. */
uint32_t bkt_queens_open_rows(const queens_problem *queens, uint32_t *rows);

/* A local search from a fixed random seed; checkpoints depend on its result. It gives up after
 * `tries`, or when `run`, which may be NULL, stops. `scratch` is seed_scratch(size) zero bytes. */
bool bkt_queens_find_seed(const queens_problem *queens, bkt_run *run, uint64_t tries,
                          uint32_t *columns, void *scratch);

static inline size_t seed_scratch(uint32_t size) {
    return diagonal_words(size) * sizeof(uint64_t) + 2 * (size_t)size * sizeof(uint32_t);
}

#endif
