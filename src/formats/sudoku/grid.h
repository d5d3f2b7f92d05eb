/* Finds the square in the rows of one grid: inside a spreadsheet's empty margins, and without the
 * numbers or letters that name its rows and columns. */
#ifndef BKT_FORMATS_SUDOKU_GRID_H
#define BKT_FORMATS_SUDOKU_GRID_H

#include "formats/sudoku/batch.h"

/* A damaged row may be a little longer than the longest good one. */
enum { BKT_ROW_SLACK = 2, BKT_ROW_ROOM = BKT_LATIN_MAX_ORDER + BKT_ROW_SLACK };

typedef struct {
    bkt_sudoku_line line;
    bool after_gap; /* an empty line came before it */
    uint8_t signs[BKT_ROW_ROOM];
} bkt_grid_row;

typedef struct {
    bkt_grid_row *rows;
    unsigned count;
    unsigned empty_above; /* a spreadsheet's empty rows: space above the grid, or its first rows */
} bkt_grid;

/* Adds the rows as a puzzle, or says why they are none. It may change them. */
void bkt_grid_close(bkt_grid grid, bkt_puzzle_batch *batch);

/* Whether the rows are already a puzzle of the expected size, in a wider table. */
bool bkt_grid_fills_frame(bkt_grid grid, const bkt_sudoku_reading *options, bool with_empty_rows);

/* The number of cells that most rows have; 0 if there is no row. */
unsigned bkt_grid_width(bkt_grid grid);

/* The first row that does not fit this width, or else the number of rows. */
unsigned bkt_grid_first_misfit(bkt_grid grid, unsigned width);

bool bkt_grid_marks_blanks(bkt_grid grid);

#endif
