/* A stroke is a line of only _ or *: a rule, or a row of blanks. The lines from a stroke on
 * are held back until the number of rows tells which. */
#ifndef BKT_FORMATS_SUDOKU_STROKES_H
#define BKT_FORMATS_SUDOKU_STROKES_H

#include "formats/sudoku/rows.h"

/* Room for the largest grid with a rule and an empty line after every row. */
enum { BKT_MOST_HELD = 4 * BKT_ROW_ROOM };

typedef struct {
    unsigned count;
    bkt_grid_row lines[BKT_MOST_HELD]; /* rows, strokes and empty lines */
} bkt_held_lines;

typedef enum {
    BKT_STROKES_WAIT,
    BKT_STROKES_SETTLED, /* the rules have been taken out */
    BKT_STROKES_AMBIGUOUS
} bkt_strokes_verdict;

/* `above` are the rows that came before. It does not wait if `ended`, or if the room is used up. */
bkt_strokes_verdict bkt_strokes_settle(bkt_held_lines *held, const bkt_grid_rows *above,
                                       bool ended);

#endif
