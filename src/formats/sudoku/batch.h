/* Puzzles that have been read and wait to be answered together. */
#ifndef BKT_FORMATS_SUDOKU_BATCH_H
#define BKT_FORMATS_SUDOKU_BATCH_H

#include "formats/sudoku/line.h"
#include "formats/sudoku/reader.h"

enum { BKT_BATCH_PUZZLES = 1 << 15, BKT_BATCH_CELLS = 81 * BKT_BATCH_PUZZLES };

typedef struct {
    bkt_sudoku_reading options;
    bool ended;       /* the text has no more lines */
    bool stopped;     /* a callback asked for that */
    uint64_t records; /* puzzles so far, the invalid ones included */
    unsigned size;
    size_t count;
    uint64_t lines[BKT_BATCH_PUZZLES];
    uint8_t cells[BKT_BATCH_CELLS];
} bkt_puzzle_batch;

void bkt_batch_flush(bkt_puzzle_batch *batch);

/* Room for the cells of the next puzzle, which counts once it is added. */
static inline uint8_t *bkt_batch_reserve(bkt_puzzle_batch *batch, unsigned size) {
    size_t cells = (size_t)size * size;
    if (size != batch->size || batch->count == BKT_BATCH_PUZZLES ||
        (batch->count + 1) * cells > BKT_BATCH_CELLS) {
        bkt_batch_flush(batch);
        batch->size = size;
    }
    return batch->cells + (batch->count * cells);
}

static inline void bkt_batch_add(bkt_puzzle_batch *batch, uint64_t line) {
    batch->lines[batch->count++] = line;
    batch->records++;
}

/* Reports, in its turn, a text that is no puzzle. */
void bkt_batch_reject(bkt_puzzle_batch *batch, uint64_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* These two reject, and return false, if the size is not one that is wanted, or if the line has
 * something that is no cell. */
bool bkt_batch_check_size(bkt_puzzle_batch *batch, uint64_t line, unsigned size);
bool bkt_batch_check_line(bkt_puzzle_batch *batch, const bkt_sudoku_line *line);

/* Adds or rejects a line that is a whole puzzle of this size. */
void bkt_batch_add_line(bkt_puzzle_batch *batch, const bkt_sudoku_line *line, const uint8_t *signs,
                        unsigned size);

/* The side of the square that has as many cells as the line, or 0. */
unsigned bkt_line_side(const bkt_sudoku_line *line);

/* Whether the line has `width` cells, once empty fields at its ends count as blanks or as nothing.
 */
bool bkt_line_fits(const bkt_sudoku_line *line, unsigned width);

/* Writes the `width` signs of a line that fits. */
void bkt_line_spread(const bkt_sudoku_line *line, const uint8_t *signs, unsigned width,
                     uint8_t *cells);

/* The number of cells that the line most likely means. */
static inline unsigned bkt_line_width(const bkt_sudoku_line *line) {
    return line->marks_blanks ? line->count : line->indent + line->count + line->padding;
}

#endif
