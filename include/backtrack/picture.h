/* A model's state as a labelled grid or list, which traces and drawings show. */
#ifndef BACKTRACK_PICTURE_H
#define BACKTRACK_PICTURE_H

#include "backtrack/status.h"

typedef struct bkt_picture bkt_picture;

typedef enum bkt_mark {
    BKT_MARK_PLAIN,
    BKT_MARK_GIVEN,  /* part of the problem: a clue, a start, a goal */
    BKT_MARK_CHOSEN, /* put there by the search */
    BKT_MARK_WALL,   /* cannot be used */
} bkt_mark;

typedef enum bkt_grid_style {
    BKT_GRID_PLAIN,
    BKT_GRID_CHEQUERED,
    BKT_GRID_BOXES,    /* thick lines between regions */
    BKT_GRID_COLOURED, /* the same, and each region but 0 in a colour of its own */
} bkt_grid_style;

/* Starts a grid of empty, plain cells in region 0. Rows and columns count from 0, and calls about
 * a cell outside the grid do nothing. Labels are UTF-8, and are copied. */
BKT_API void bkt_picture_grid(bkt_picture *picture, size_t rows, size_t columns,
                              bkt_grid_style style);
BKT_API void bkt_picture_cell(bkt_picture *picture, size_t row, size_t column, bkt_mark mark,
                              const char *format, ...) BKT_PRINTF(5, 6);
BKT_API void bkt_picture_region(bkt_picture *picture, size_t row, size_t column, uint32_t region);

/* Shades a cell, as for a rule that holds on some cells only. */
BKT_API void bkt_picture_shade(bkt_picture *picture, size_t row, size_t column);

/* Extends a line that runs through the centres of cells. */
BKT_API void bkt_picture_step(bkt_picture *picture, size_t row, size_t column);

/* Appends to a list, in a picture that has no grid. */
BKT_API void bkt_picture_item(bkt_picture *picture, bkt_mark mark, const char *format, ...)
    BKT_PRINTF(3, 4);

/* One line under the picture, such as "sum 12". */
BKT_API void bkt_picture_caption(bkt_picture *picture, const char *format, ...) BKT_PRINTF(2, 3);

#endif
