/* Gathers the rows of grids. A grid with a damaged or missing row costs only its own answer. */
#ifndef BKT_FORMATS_SUDOKU_ROWS_H
#define BKT_FORMATS_SUDOKU_ROWS_H

#include "formats/sudoku/batch.h"

/* A damaged row may be a little longer than the longest good one. */
enum { BKT_ROW_SLACK = 2, BKT_ROW_ROOM = BKT_LATIN_MAX_ORDER + BKT_ROW_SLACK };

typedef struct {
    bkt_sudoku_line line;
    bool after_gap; /* an empty line came before it */
    uint8_t signs[BKT_ROW_ROOM];
} bkt_grid_row;

typedef struct {
    unsigned count;
    unsigned empty_above; /* a spreadsheet's empty rows: space above the grid, or its first rows */
    bool gap;             /* the last line was empty */
    bkt_grid_row rows[BKT_ROW_ROOM];
} bkt_grid_rows;

/* Each of these passes on the grids that it completes. The line has at most BKT_ROW_ROOM cells. */
void bkt_rows_add(bkt_grid_rows *rows, bkt_puzzle_batch *batch, const bkt_sudoku_line *line,
                  const uint8_t *signs);
void bkt_rows_add_gap(bkt_grid_rows *rows, bkt_puzzle_batch *batch);

/* No more rows follow. With `singly`, each that waits stands for a puzzle of its own. */
void bkt_rows_finish(bkt_grid_rows *rows, bkt_puzzle_batch *batch, bool singly);

/* The number of cells that most rows so far have; 0 if there is no row. */
unsigned bkt_rows_width(const bkt_grid_rows *rows);

/* Whether no sign is too large for a puzzle of this side. */
bool bkt_signs_within(const uint8_t *signs, unsigned count, unsigned side);

/* Whether signs count up by one, from 0 or 1, as the numbers of rows or columns do. */
bool bkt_signs_count_up(const uint8_t *signs, size_t stride, unsigned count);

#endif
