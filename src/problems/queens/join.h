/* Counting without visiting: a solution is a top half and a bottom half that use complementary
 * columns and share no diagonal. For one set of columns, halves_kernel.c lists the halves and
 * match_kernel.c counts the pairs. join.c picks the sets, using all eight symmetries.
 *
 * With h = size / 2, a half is h rows, and a quadrant h by h. Rows and columns are numbered from
 * the middle of the board outwards, leaving out the middle ones of an odd board, so a bottom half
 * looks like a top half and a right quadrant like a left one. */
#ifndef BKT_PROBLEMS_QUEENS_JOIN_H
#define BKT_PROBLEMS_QUEENS_JOIN_H

#include "problems/queens/queens.h"

enum {
    JOIN_MAX_HALF = QUEENS_JOIN_MAX / 2,
    JOIN_MAX_CROSSINGS = 2 * JOIN_MAX_HALF - 1,
    JOIN_SLACK = 16, /* words after a list that a vector may read or write */
    JOIN_CHUNKS = 4,
    JOIN_CHUNK_BITS = 7,
};

/* Placements of queens, as the diagonals that they hold in each of the two directions.
 *
 * In a half, a queen in row r and x columns from the left edge holds bit x + r of the first word
 * and bit size - 1 - x + r of the second. The lowest 2h - 1 bits are the diagonals that cross into
 * the other half, where they belong to the other word, in reverse order. */
typedef struct join_list {
    uint32_t *words[2];
    size_t count, capacity;
} join_list;

/* In a half's first word: a pair with such a half counts once, and any other twice. */
#define JOIN_TIED 0x80000000U

/* Makes room for `count` entries and JOIN_SLACK. False after a failure. */
bool bkt_queens_grow_list(bkt_run *run, join_list *list, size_t count);

static inline bool join_reserve(bkt_run *run, join_list *list, size_t count) {
    return count < list->capacity || bkt_queens_grow_list(run, list, count);
}

/* The placements in a quadrant that fill a set of columns, grouped by their set of rows. A queen at
 * row r and column c holds bit h - 1 - c + r of the first word and bit c + r of the second. */
typedef struct join_quadrant {
    join_list list;
    uint32_t *starts; /* by the rank of the set of rows */
    uint32_t columns;
    bool ready;
} join_quadrant;

typedef struct join_state {
    uint32_t size, half, all; /* `all` is the set of h rows or columns */
    uint64_t work;            /* in about three cycles each */

    /* The sets of rows in order of size, and the rank of each among those of its size. */
    uint16_t sets[1 << JOIN_MAX_HALF], ranks[1 << JOIN_MAX_HALF], first_set[JOIN_MAX_HALF + 2];

    join_quadrant growing[2], *quadrants;
    size_t quadrant_count;

    /* The halves to match, and what is left of them after each split. */
    join_list held[2 * JOIN_MAX_CROSSINGS + 1], probes[2 * JOIN_MAX_CROSSINGS + 1];
    _Alignas(64) uint32_t tables[2 * JOIN_CHUNKS << JOIN_CHUNK_BITS][16];
} join_state;

typedef struct join_request {
    const join_quadrant *left, *right;
    uint32_t rows;     /* for the two quadrants to share */
    uint32_t avoid[2]; /* the diagonals of the queens on the middle row and column */
    uint32_t add[2];   /* those of them that belong to this half */

    /* Only halves in which the left or the right quadrant's set of rows is at most `bound`. Those
     * that reach it are JOIN_TIED, and come first. */
    uint32_t bound;
} join_request;

/* Each returns false after a failure or a stop. `halves` is appended to. Matching reorders the
 * first of the state's `held` lists, and adds to *pairs. */
BKT_DECLARE_KERNEL(bool, bkt_queens_fill_quadrant,
                   (bkt_run * run, join_state *state, uint32_t columns, join_quadrant *quadrant));
BKT_DECLARE_KERNEL(bool, bkt_queens_list_halves,
                   (bkt_run * run, join_state *state, const join_request *request,
                    join_list *halves));
BKT_DECLARE_KERNEL(bool, bkt_queens_match, (bkt_run * run, join_state *state, uint64_t *pairs));

/* Of the solutions whose first three columns are the digits of `number` in base `size`: one for
 * each that a half turn keeps, and two more if a quarter turn does. */
uint64_t bkt_queens_count_turns(uint32_t size, uint32_t number, uint64_t *work);

#endif
