/* The inner loops of the dense sweep, which take a panel through half a row of the grid. */
#ifndef BKT_PATHS_DENSE_KERNEL_H
#define BKT_PATHS_DENSE_KERNEL_H

#include <string.h>

#include "lanes/isa.h"
#include "problems/paths/halves.h"

/* Some columns of the matrix of one height, few enough to stay in the cache. */
typedef struct bkt_panel {
    unsigned height;
    uint32_t first_column, stride; /* multiples of BKT_ROW_ALIGN */
    uint32_t *memory;
    uint32_t **rows; /* they trade places, which saves copying them */
    bool *live;      /* a row that is not is all zero, whatever its memory holds */
    bool *saved_live;
} bkt_panel;

/* The counts of one half, modulo a prime below 2^31. */
typedef struct bkt_counts {
    bkt_half half;
    bkt_panel *panels; /* by height, then by column */
    uint32_t first_panel[BKT_HEIGHTS + 1];
    uint32_t *saved[BKT_HEIGHTS]; /* whole rows, as bkt_row_save describes */
} bkt_counts;

/* Moves the frontier over one cell. */
typedef struct bkt_dense_step {
    unsigned at;     /* the outer of the cell's index and its right neighbour's */
    bool at_outer;   /* the cell is the outer one */
    unsigned cell;   /* BKT_STRIP_ flags */
    uint32_t weight; /* of leaving the cell out */
} bkt_dense_step;

/* Fills some panels from the other half, and takes them through the steps. Those of two heights
 * more must have been through them. */
typedef struct bkt_dense_phase {
    const bkt_counts *from, *to;
    uint32_t prime;
    bkt_dense_step steps[BKT_WORD_MAX];
    unsigned step_count;
    size_t first_panel, panels_a_part;
} bkt_dense_phase;

static inline void bkt_panel_clear(const bkt_half *half, const bkt_panel *panel) {
    uint32_t rows = bkt_half_rows(half, panel->height);
    memset(panel->live, false, rows);
    for (size_t row = 0; row < rows; row++)
        panel->rows[row] = panel->memory + row * panel->stride;
}

BKT_DECLARE_KERNEL(void, bkt_dense_part, (void *phase, size_t part, unsigned thread));

#endif
