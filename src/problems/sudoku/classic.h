/* Classic grids in tasks: nine words, each a row read as a decimal number with 0 for a blank. */
#ifndef BKT_SUDOKU_CLASSIC_H
#define BKT_SUDOKU_CLASSIC_H

#include "problems/sudoku9/sudoku9.h"

enum { BKT_CLASSIC_WORDS = 9 };

void bkt_classic_pack(const uint8_t *grid, uint32_t *words);
void bkt_classic_unpack(const uint32_t *words, uint8_t *grid);

#endif
