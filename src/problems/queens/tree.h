/* The row-by-row search. tree.c walks the upper rows in order, and feeds the nodes at one depth,
 * the roots, to tree_kernel.c, which finishes them in no order. tree_rows.c sorts what that found.
 */
#ifndef BKT_PROBLEMS_QUEENS_TREE_H
#define BKT_PROBLEMS_QUEENS_TREE_H

#include "problems/queens/queens.h"

enum {
    TREE_PASS = 128, /* nodes that the kernel takes at a time */
    TREE_ROOM = 2 * TREE_PASS + 16,
    TREE_LEVELS = 17, /* the most rows from a root's down */
    TREE_ROOTS = 4096,
    TREE_SOLUTIONS = 32768,
    TREE_KEY_WORDS = 3,
    TREE_LOOKAHEAD = 4, /* a node is kept if so many rows each have a square left */
};

/* A node's key sorts it into tree order. It holds the root's number, then five bits for the column
 * in each row from the root's down; that of the last row follows from the others.
 *
 *   word 0: root (12 bits), levels 0 to 3     word 1: levels 4 to 9     word 2: levels 10 to 15 */
enum { TREE_ROOT_SHIFT = 20 };

static inline unsigned tree_key_word(unsigned level) {
    return (level + 2) / 6;
}

static inline unsigned tree_key_shift(unsigned level) {
    return 25 - (level + 2) % 6 * 5;
}

typedef struct tree_key {
    uint32_t words[TREE_KEY_WORDS];
} tree_key;

/* Each has a bit for each column of the node's row. The attacks move up or down a bit each row. */
typedef struct tree_node {
    uint32_t unused, rightward, leftward, untried;
} tree_node;

/* A stack of the nodes of one row, as an array for each field. */
typedef struct tree_level {
    _Alignas(64) uint32_t unused[TREE_ROOM];
    uint32_t rightward[TREE_ROOM], leftward[TREE_ROOM], untried[TREE_ROOM];
    uint32_t keys[TREE_KEY_WORDS][TREE_ROOM];
    size_t count;
} tree_level;

typedef struct tree_batch {
    uint32_t size, root_row;
    uint32_t usable[QUEENS_TREE_MAX + TREE_LOOKAHEAD]; /* the squares of each row */
    bool keyed;                                        /* else solutions are only counted */
    uint64_t steps, most_steps, found;
    size_t roots;
    tree_level levels[TREE_LEVELS];

    /* The columns above each root. The last byte is the sum of the other columns, modulo 256. */
    uint8_t prefixes[TREE_ROOTS][QUEENS_TREE_MAX];
    tree_key solutions[TREE_SOLUTIONS], spare[TREE_SOLUTIONS];
} tree_batch;

/* Searches until the first level has fewer than TREE_PASS nodes, or with `drain` until no level has
 * any. Returns false, leaving the batch useless, past `most_steps` or TREE_SOLUTIONS. */
BKT_DECLARE_KERNEL(bool, bkt_queens_advance, (tree_batch * batch, bool drain));

/* Reports the solutions of a drained batch, in order. False after a failure. */
bool bkt_queens_report(bkt_run *run, tree_batch *batch);

/* Whether a short search, in the best order of rows, proves that rows with these squares left
 * cannot all be filled. */
bool bkt_queens_refute(const uint32_t *squares, uint32_t rows, uint32_t unused);

#endif
