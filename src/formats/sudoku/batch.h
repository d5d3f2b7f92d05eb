/* Puzzles that have been read and wait to be answered together. */
#ifndef BKT_FORMATS_SUDOKU_BATCH_H
#define BKT_FORMATS_SUDOKU_BATCH_H

#include "formats/sudoku/line.h"
#include "formats/sudoku/reader.h"

enum {
    BKT_CLASSIC_SIZE = 9,
    BKT_BATCH_PUZZLES = 1 << 15,
    BKT_BATCH_CELLS = 81 * BKT_BATCH_PUZZLES
};

static inline unsigned bkt_least_size(const bkt_sudoku_reading *options) {
    return options->size ? options->size : options->latin ? 1 : BKT_SUDOKU_MIN_SIZE;
}

static inline unsigned bkt_greatest_size(const bkt_sudoku_reading *options) {
    return options->size    ? options->size
           : options->latin ? BKT_LATIN_MAX_ORDER
                            : BKT_SUDOKU_MAX_SIZE;
}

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

static inline bool bkt_batch_has_room(const bkt_puzzle_batch *batch) {
    return batch->count < BKT_BATCH_PUZZLES &&
           (batch->count + 1) * batch->size * batch->size <= BKT_BATCH_CELLS;
}

/* Room for the cells of the next puzzle, which counts once it is added. */
static inline uint8_t *bkt_batch_reserve(bkt_puzzle_batch *batch, unsigned size) {
    size_t cells = (size_t)size * size;
    if (size != batch->size || !bkt_batch_has_room(batch)) {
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

#endif
