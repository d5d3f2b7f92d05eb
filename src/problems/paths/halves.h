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
#define BKT_NO_ROW UINT32_MAX

/* The rows that differ only at two neighbouring columns. Writing `.` for a blank: */
typedef struct bkt_row_group {
    uint32_t full;  /*  .    x   (one symbol for the two columns) */
    uint32_t outer; /*  ..   x.  */
    uint32_t inner; /*  ()   .x  */
    uint32_t joins; /* the first join into `full`; they end where the next group's begin */
} bkt_row_group;

/* A row with brackets in both columns, which an edge between them joins. */
typedef struct bkt_row_join {
    uint32_t row;
    /* If both partners are far, the far word changes too: where its new ranks are in `reranks`.
     * Otherwise BKT_NO_ROW. */
    uint32_t rerank;
} bkt_row_join;

typedef struct bkt_half_step {
    bkt_row_group *groups; /* one for each full row, and one more to end the joins */
    bkt_row_join *joins;
} bkt_half_step;

typedef struct bkt_half {
    bkt_brackets near, far;
    unsigned length, far_length, heights;
    uint32_t first_row[BKT_HEIGHTS + 1];
    uint32_t columns[BKT_HEIGHTS], stride[BKT_HEIGHTS];
    uint32_t rows, groups;
    uint64_t entries; /* in all rows, padding included */

    /* Made by bkt_half_build and bkt_half_build_step. */
    bkt_word *words;   /* by row */
    uint8_t *height;   /* by row */
    uint32_t *reranks; /* for each height and level, a list as long as a row */
    uint32_t first_rerank[BKT_HEIGHTS];
    bkt_half_step steps[BKT_WORD_MAX]; /* by the index of the outer column */
} bkt_half;

/* Works out the sizes, and allocates nothing. */
void bkt_half_measure(bkt_half *half, unsigned width, bool left);
/* An upper bound on the memory of the tables. */
uint64_t bkt_half_table_bytes(const bkt_half *half);
bool bkt_half_build(bkt_half *half);
bool bkt_half_build_step(bkt_half *half, unsigned at);
void bkt_half_free(bkt_half *half);

static inline uint32_t bkt_half_first_full(const bkt_half *half, unsigned height) {
    return half->first_row[height] + half->near.count[half->length][height];
}

#endif
