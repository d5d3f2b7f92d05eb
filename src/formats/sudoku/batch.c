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
    bkt_batch_flush(batch);
    batch->records++;
    batch->stopped =
        batch->stopped || !batch->options.on_invalid(batch->options.user, line, reason);
}

bool bkt_batch_check_size(bkt_puzzle_batch *batch, uint64_t line, unsigned size) {
    const bkt_sudoku_reading *options = &batch->options;
    if (size >= options->least_size && size <= options->greatest_size) {
        return true;
    }
    if (options->least_size == options->greatest_size) {
        bkt_batch_reject(batch, line, "the puzzle is %ux%u, but the options ask for %ux%u", size,
                         size, options->least_size, options->least_size);
    } else {
        bkt_batch_reject(batch, line, "the puzzle is %ux%u, but sizes run from %u to %u", size,
                         size, options->least_size, options->greatest_size);
    }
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

unsigned bkt_line_side(const bkt_sudoku_line *line) {
    unsigned cells = bkt_line_width(line);
    unsigned side = 1;
    while (side * side < cells) {
        side++;
    }
    return side * side == cells ? side : 0;
}

bool bkt_line_fits(const bkt_sudoku_line *line, unsigned width) {
    unsigned used = line->indent + line->count;
    if (line->count == width || used + line->padding == width) {
        return true;
    }
    return !line->marks_blanks && used <= width && width <= used + line->padding;
}

void bkt_line_spread(const bkt_sudoku_line *line, const uint8_t *signs, unsigned width,
                     uint8_t *cells) {
    memset(cells, BKT_SIGN_BLANK, width);
    memcpy(cells + (line->count == width ? 0 : line->indent), signs, line->count);
}
