/* Where the dense sweep keeps its counts, and which of them each step combines.
 *
 * A frontier is a left word and a right word that meet at the same height, so the counts of one
 * height are a matrix. While the sweep is in one half of the grid, that half's words (the near
 * ones) index the rows and the far ones the columns. A step then adds whole rows, in place. At
 * the middle column, which is near for both halves, the matrices are transposed.
 *
 * A frontier whose next cell already has both its edges is "full". It leaves that cell out of its
 * word. The rows of a height are its ordinary words, and then its full ones. */
#ifndef BKT_PATHS_HALVES_H
#define BKT_PATHS_HALVES_H

#include "problems/paths/brackets.h"

#include <stdbool.h>
#include <stddef.h>

enum { BKT_ROW_ALIGN = 16 }; /* rows are padded with zeros to a multiple of the widest vector */

/* In place of a symbol, for the rows whose middle cell is full. It leaves the height alone. */
enum { BKT_FULL = 3 };

/* A full row, and the two that differ from it only at two neighbouring columns. Where it has one
 * symbol for both, a blank . or a bracket x: */
typedef struct bkt_row_group {
    uint32_t outer; /*  ..   x.  */
    uint32_t inner; /*  ()   .x  */
    uint32_t joins; /* the first join into the full row; they end where the next group's begin */
} bkt_row_group;

/* A row with brackets in both columns, which an edge between them joins. If both partners are far,
 * the far word changes too, and the height falls by two. `level` is then the height between the two
 * brackets, and `row` is the place where the row was saved. Otherwise `level` is 0. */
typedef struct bkt_row_join {
    uint32_t row, level;
} bkt_row_join;

/* Such a row is saved, so that its height can go through all steps before the lower one does. */
typedef struct bkt_row_save {
    uint32_t row, place;
} bkt_row_save;

/* The columns of a far word before and after such a join. */
typedef struct bkt_rerank {
    uint32_t from, to;
} bkt_rerank;

typedef struct bkt_half_step {
    bkt_row_group *groups; /* one for each full row, and one more to end the joins */
    bkt_row_join *joins;
    bkt_row_save *saves;
    uint32_t first_save[BKT_HEIGHTS + 1];
} bkt_half_step;

/* Arrays of BKT_HEIGHTS go by height, and rows are numbered from 0 within each. */
typedef struct bkt_half {
    bkt_brackets near, far;
    unsigned length, far_length, heights;
    uint32_t first_row[BKT_HEIGHTS + 1], first_group[BKT_HEIGHTS + 1];
    uint32_t first_rerank[BKT_HEIGHTS + 1];
    uint32_t columns[BKT_HEIGHTS], stride[BKT_HEIGHTS];
    uint32_t most_saved[BKT_HEIGHTS]; /* rows, over all steps */
    uint64_t entries, saved_entries;  /* padding included */

    /* Made by bkt_half_build and bkt_half_build_step. */
    bkt_word *words;     /* by row */
    bkt_rerank *reranks; /* for each height and level, a row's columns in the order of `to` */
    uint32_t saved[BKT_HEIGHTS];
    bkt_half_step steps[BKT_WORD_MAX]; /* by the index of the outer column */
} bkt_half;

/* Works out the sizes, and allocates nothing. */
void bkt_half_measure(bkt_half *half, unsigned width, bool left);
/* An upper bound on the memory of the tables. */
uint64_t bkt_half_table_bytes(const bkt_half *half);
bool bkt_half_build(bkt_half *half);
bool bkt_half_build_step(bkt_half *half, unsigned at);
void bkt_half_free(bkt_half *half);

/* Of the reranks from a height at a level, the first whose `to` is at least `column`. */
const bkt_rerank *bkt_half_first_rerank(const bkt_half *half, unsigned height, unsigned level,
                                        uint32_t column);

static inline uint32_t bkt_half_rows(const bkt_half *half, unsigned height) {
    return half->first_row[height + 1] - half->first_row[height];
}

static inline uint32_t bkt_half_first_full(const bkt_half *half, unsigned height) {
    return half->near.count[half->length][height];
}

/* The first row of a height that has this symbol, or BKT_FULL, at the middle column. */
static inline uint32_t bkt_half_first_ending(const bkt_half *half, unsigned height,
                                             unsigned symbol) {
    return symbol == BKT_FULL ? bkt_half_first_full(half, height)
                              : bkt_brackets_first(&half->near, half->length, height, symbol);
}

#endif
