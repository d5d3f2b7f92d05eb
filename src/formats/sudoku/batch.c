#include "formats/sudoku/batch.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void bkt_batch_flush(bkt_puzzle_batch *batch) {
    if (batch->count && !batch->stopped) {
        bkt_read_puzzles puzzles = {batch->size, batch->count, batch->cells, batch->lines,
                                    .alone = batch->ended && batch->records == 1};
        batch->stopped = !batch->options.on_puzzles(batch->options.user, &puzzles);
    }
    batch->count = 0;
}

void bkt_batch_reject(bkt_puzzle_batch *batch, uint64_t line, const char *format, ...) {
    char reason[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    size_t cells = (size_t)batch->size * batch->size;
    bool held = batch->count && bkt_batch_has_room(batch);
    if (held) {
        memset(batch->cells + batch->count * cells, BKT_INVALID_CELL, cells);
        bkt_batch_add(batch, line);
    } else {
        bkt_batch_flush(batch);
        batch->records++;
    }
    batch->stopped =
        batch->stopped || !batch->options.on_invalid(batch->options.user, line, reason, held);
}

bool bkt_batch_check_size(bkt_puzzle_batch *batch, uint64_t line, unsigned size) {
    unsigned least = bkt_least_size(&batch->options), greatest = bkt_greatest_size(&batch->options);
    if (size >= least && size <= greatest)
        return true;
    if (least == greatest)
        bkt_batch_reject(batch, line, "the puzzle is %ux%u, but the options ask for %ux%u", size,
                         size, least, least);
    else
        bkt_batch_reject(batch, line, "the puzzle is %ux%u, but sizes run from %u to %u", size,
                         size, least, greatest);
    return false;
}

bool bkt_batch_check_line(bkt_puzzle_batch *batch, const bkt_sudoku_line *line) {
    if (strcmp(line->stray, BKT_STRAY_BYTES) == 0) {
        bkt_batch_reject(batch, line->number, "the line is not UTF-8 text; give its --encoding");
    } else if (line->stray[0]) {
        bkt_batch_reject(batch, line->number, "'%s' is neither a number nor a blank (. 0 -1 _ *)",
                         line->stray);
    }
    return !line->stray[0];
}

void bkt_batch_add_line(bkt_puzzle_batch *batch, const bkt_sudoku_line *line, const uint8_t *signs,
                        unsigned size) {
    if (!bkt_batch_check_line(batch, line) || !bkt_batch_check_size(batch, line->number, size)) {
        return;
    }
    uint8_t *cells = bkt_batch_reserve(batch, size);
    bkt_line_spread(line, signs, size * size, cells);
    bkt_sign_fault fault;
    if (bkt_symbols_decode(&batch->options.symbols, size, cells, &fault)) {
        bkt_batch_add(batch, line->number);
    } else {
        bkt_batch_reject(batch, line->number, "%s", fault.reason);
    }
}
