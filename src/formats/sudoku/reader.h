/* Reads sudoku puzzles and Latin squares as people save them, in constant memory.
 * docs/sudoku.md lists the forms. How the text arrives never changes the result. */
#ifndef BKT_FORMATS_SUDOKU_READER_H
#define BKT_FORMATS_SUDOKU_READER_H

#include "formats/input.h"
#include "formats/sudoku/symbols.h"

/* In a grid, this stands for a text that is no puzzle. */
enum { BKT_INVALID_CELL = 0xFF };

/* Puzzles of one size, in the order of the text. */
typedef struct {
    unsigned size;
    size_t count;
    uint8_t *cells;        /* size * size for each puzzle; 0 is a blank */
    const uint64_t *lines; /* where each starts */
    bool alone;            /* it is known to be the only puzzle of its text */
} bkt_read_puzzles;

typedef struct {
    unsigned size; /* 0 if it is to be read from the text */
    bool latin;
    bkt_symbols symbols;
    bool patient; /* the first puzzle waits for the second or the end, so that `alone` is sure */
    /* Each is called in the order of the text, and returns false to stop the reading. An invalid
     * text that is `held` has a place among the next puzzles, so as not to cut their batch short.
     */
    bool (*on_puzzles)(void *user, const bkt_read_puzzles *puzzles);
    bool (*on_invalid)(void *user, uint64_t line, const char *reason, bool held);
    void *user;
} bkt_sudoku_reading;

/* Passes on puzzles in large batches, and all that it has before it waits for more text. A text
 * without any puzzle is an error. */
bkt_status bkt_sudoku_read(bkt_input *input, const bkt_sudoku_reading *options, bkt_error *error);

#endif
