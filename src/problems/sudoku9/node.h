/* A search node, as both kernels and the stacks between them hold it.
 *
 * Word 3 * digit + band has a bit for each cell of that band where the digit can stand, box by
 * box, with a clear guard bit above each box:
 *
 *      0  1  2 | 10 11 12 | 20 21 22
 *      3  4  5 | 13 14 15 | 23 24 25        guards: 9, 19 and 29
 *      6  7  8 | 16 17 18 | 26 27 28
 *
 * One record serves both children of a node. It names the cell to branch on, and a side: the left
 * child keeps only the cell's lowest digit, and the right child loses that digit. */
#ifndef BKT_SUDOKU9_NODE_H
#define BKT_SUDOKU9_NODE_H

#include <stdint.h>

#include "problems/sudoku9/sudoku9.h"
#include "search/random.h"

enum {
    CELLS = BKT_SUDOKU9_CELLS,
    NODE_WORDS = 27,
    BOX_BITS = 10,
    BOX_CELLS = 0x1FF,
    EACH_BOX = 1 | 1 << BOX_BITS | 1 << 2 * BOX_BITS,
    BAND_CELLS = BOX_CELLS * EACH_BOX,

    /* A branch is 0 for none, or a bit for the box, a bit for the place in it, and the side. */
    BRANCH_BOX_SHIFT = 0,
    BRANCH_PLACE_SHIFT = 9,
    BRANCH_SIDE_SHIFT = 18,
    BRANCH_RIGHT = 1 << BRANCH_SIDE_SHIFT,

    /* Each branch that waits on a stack has fixed a cell of its own. */
    MAX_DEPTH = CELLS + 1,
};

typedef struct {
    _Alignas(64) uint32_t words[NODE_WORDS];
    uint32_t branch;
} node;

/* For cells numbered row by row. */
#define CELL_BAND(cell) ((cell) / 27)
#define CELL_BOX(cell) ((cell) / 27 * 3 + (cell) % 9 / 3)
#define CELL_PLACE(cell) ((cell) / 9 % 3 * 3 + (cell) % 3)
#define CELL_BIT(cell) ((cell) % 9 / 3 * BOX_BITS + CELL_PLACE(cell))

static inline unsigned box_cell(unsigned box, unsigned place) {
    return box / 3 * 27 + box % 3 * 3 + place / 3 * 9 + place % 3;
}

#define UNROLL _Pragma("GCC unroll 32")

/* Digits count from 0 here. */
static inline unsigned node_digits(const node *n, unsigned cell) {
    unsigned digits = 0;
    for (unsigned digit = 0; digit < 9; digit++)
        digits |= (n->words[3 * digit + CELL_BAND(cell)] >> CELL_BIT(cell) & 1) << digit;
    return digits;
}

/* Lets a cell hold exactly these digits. */
static inline void node_set(node *n, unsigned cell, unsigned digits) {
    for (unsigned digit = 0; digit < 9; digit++) {
        uint32_t *word = &n->words[3 * digit + CELL_BAND(cell)];
        *word = (*word & ~(1U << CELL_BIT(cell))) | (digits >> digit & 1) << CELL_BIT(cell);
    }
}

/* One of a set of digits, as a set. */
static inline unsigned random_digit(bkt_random *random, unsigned digits) {
    for (unsigned skip = bkt_random_below(random, __builtin_popcount(digits)); skip > 0; skip--)
        digits &= digits - 1;
    return digits & -digits;
}

void bkt_sudoku9_node_read(node *n, const uint8_t *grid, uint8_t zero);

/* The node must be a solution. */
void bkt_sudoku9_node_write(const node *n, uint8_t *grid, uint8_t zero);

#endif
