/* The regions of a jigsaw sudoku: a grid, or one line, with a label for each cell. */
#ifndef BKT_FORMATS_SUDOKU_REGIONS_H
#define BKT_FORMATS_SUDOKU_REGIONS_H

#include "backtrack/sudoku.h"
#include "formats/input.h"

typedef struct {
    unsigned size;
    uint32_t labels[BKT_SUDOKU_MAX_SIZE * BKT_SUDOKU_MAX_SIZE];
} bkt_regions;

bkt_status bkt_regions_read(bkt_input *input, bkt_regions *regions, bkt_error *error);

#endif
