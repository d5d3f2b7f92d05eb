/* Grids and answers as lines of text, CSV or JSON. */
#ifndef BKT_FORMATS_SUDOKU_WRITER_H
#define BKT_FORMATS_SUDOKU_WRITER_H

#include "backtrack/sudoku.h"
#include "formats/spelling.h"

typedef struct {
    bkt_format format; /* `pretty` is written as `text` */
    bkt_sudoku_shape shape;
    bkt_sudoku_question question; /* of a set */
} bkt_sudoku_style;

/* Each appends a batch in the bkt_sudoku_style that `style` points to, and returns false if there
 * is no memory. The rows are those of one puzzle, of a generator, and of a set. */
bool bkt_write_solutions(const void *style, const bkt_batch *batch, bkt_buffer *text);
bool bkt_write_puzzles(const void *style, const bkt_batch *batch, bkt_buffer *text);
bool bkt_write_answers(const void *style, const bkt_batch *batch, bkt_buffer *text);

#endif
