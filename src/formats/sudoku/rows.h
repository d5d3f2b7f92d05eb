/* Gathers rows, and tells where each grid ends. A grid with a damaged or missing row costs only its
 * own answer. */
#ifndef BKT_FORMATS_SUDOKU_ROWS_H
#define BKT_FORMATS_SUDOKU_ROWS_H

#include "formats/sudoku/grid.h"

typedef struct {
    unsigned count, empty_above; /* as in bkt_grid */
    bool gap;                    /* the last line was empty */
    bool adrift; /* where these rows' grids start is unknown, up to the next empty line or title */
    bkt_grid_row rows[BKT_ROW_ROOM];
} bkt_grid_rows;

/* Each of these passes on the grids that it completes. The line has at most BKT_ROW_ROOM cells. */
void bkt_rows_add(bkt_grid_rows *rows, bkt_puzzle_batch *batch, const bkt_sudoku_line *line,
                  const uint8_t *signs);
void bkt_rows_add_gap(bkt_grid_rows *rows, bkt_puzzle_batch *batch);

/* No more rows follow. With `singly`, each that waits stands for a puzzle of its own. */
void bkt_rows_finish(bkt_grid_rows *rows, bkt_puzzle_batch *batch, bool singly);

/* The rows so far. */
static inline bkt_grid bkt_rows_grid(bkt_grid_rows *rows) {
    return (bkt_grid){rows->rows, rows->count, rows->empty_above};
}

#endif
