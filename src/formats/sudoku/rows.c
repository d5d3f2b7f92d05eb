#include "formats/sudoku/rows.h"

#include <string.h>

static unsigned usual_width(const bkt_grid_row *rows, unsigned count) {
    unsigned votes[BKT_ROW_ROOM + 1] = {0};
    unsigned usual = 0;
    for (unsigned i = 0; i < count; i++) {
        unsigned width = bkt_line_width(&rows[i].line);
        width = width < BKT_ROW_ROOM ? width : BKT_ROW_ROOM;
        votes[width]++;
        if (votes[width] > votes[usual] || (votes[width] == votes[usual] && width > usual)) {
            usual = width;
        }
    }
    return usual;
}

unsigned bkt_rows_width(const bkt_grid_rows *rows) {
    return usual_width(rows->rows, rows->count);
}

static unsigned first_misfit(const bkt_grid_row *rows, unsigned count, unsigned width) {
    unsigned row = 0;
    while (row < count && bkt_line_fits(&rows[row].line, width)) {
        row++;
    }
    return row;
}

static bool marks_blanks(const bkt_grid_row *rows, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        if (rows[i].line.marks_blanks) {
            return true;
        }
    }
    return false;
}

bool bkt_signs_within(const uint8_t *signs, unsigned count, unsigned side) {
    for (unsigned i = 0; i < count; i++) {
        if (signs[i] > side && signs[i] != BKT_SIGN_BLANK) {
            return false;
        }
    }
    return true;
}

/* The rows all fit. If they are fewer than `size`, the grid starts with blank rows. */
static void add_grid(bkt_puzzle_batch *batch, const bkt_grid_row *rows, unsigned count,
                     unsigned size) {
    if (!bkt_batch_check_size(batch, rows[0].line.number, size)) {
        return;
    }
    uint8_t *cells = bkt_batch_reserve(batch, size);
    unsigned above = size - count;
    memset(cells, BKT_SIGN_BLANK, (size_t)above * size);
    for (unsigned i = 0; i < count; i++) {
        bkt_line_spread(&rows[i].line, rows[i].signs, size, cells + ((size_t)(above + i) * size));
    }
    bkt_sign_fault fault;
    if (bkt_symbols_decode(&batch->options.symbols, size, cells, &fault)) {
        bkt_batch_add(batch, rows[0].line.number);
    } else {
        unsigned row = fault.cell / size;
        bkt_batch_reject(batch, rows[row > above ? row - above : 0].line.number, "%s",
                         fault.reason);
    }
}

/* Too few rows of 16 cells, say, with nothing above 4, were whole puzzles after all. */
static bool add_as_puzzles(bkt_puzzle_batch *batch, const bkt_grid_row *rows, unsigned count) {
    unsigned side = bkt_line_side(&rows[0].line);
    unsigned small = 0;
    for (unsigned i = 0; i < count; i++) {
        small += bkt_signs_within(rows[i].signs, rows[i].line.count, side);
    }
    if (side < batch->options.least_size || side > batch->options.greatest_size ||
        first_misfit(rows, count, side * side) < count || 2 * small + 1 < count ||
        (side < BKT_SUDOKU_MIN_SIZE && small < count) || (!small && rows[0].line.spaced)) {
        return false;
    }
    for (unsigned i = 0; i < count; i++) {
        bkt_batch_add_line(batch, &rows[i].line, rows[i].signs, side);
    }
    return true;
}

static void reject_short_grid(bkt_puzzle_batch *batch, const bkt_grid_row *rows, unsigned count,
                              unsigned width) {
    uint64_t line = rows[0].line.number;
    if (count == 1) {
        bkt_batch_reject(batch, line, "a line of %u cell%s is not a whole puzzle", width,
                         width == 1 ? "" : "s");
    } else if (!rows[0].line.spaced && (width == 16 || width == 36)) {
        bkt_batch_reject(batch, line,
                         "the grid has %u rows of %u cells; if an earlier row was taken for a "
                         "whole puzzle, give --size %u",
                         count, width, width);
    } else {
        bkt_batch_reject(batch, line, "the grid has %u rows of %u cells, so it is not square",
                         count, width);
    }
}

/* Passes on the first `count` rows as a puzzle, or says why they are none. */
static void close_grid(bkt_grid_rows *all, bkt_puzzle_batch *batch, unsigned count) {
    const bkt_grid_row *rows = all->rows;
    unsigned width = usual_width(rows, count);
    unsigned misfit = first_misfit(rows, count, width);
    unsigned above = marks_blanks(rows, count) ? 0 : all->empty_above;
    unsigned sound = 0;
    while (sound < count && bkt_batch_check_line(batch, &rows[sound].line)) {
        sound++;
    }
    if (sound < count) {
        /* The check has rejected it. */
    } else if (above && !rows[count - 1].line.count) {
        bkt_batch_reject(batch, rows[0].line.number,
                         "the empty row above or the one below may belong to the grid; write a . "
                         "in the one that does");
    } else if (misfit == count && count < width && count + above >= width) {
        add_grid(batch, rows, count, width);
    } else if (first_misfit(rows, count, count) == count) {
        add_grid(batch, rows, count, count);
    } else if (misfit < count) {
        bkt_batch_reject(batch, rows[misfit].line.number, "this row has %u cells, not %u",
                         bkt_line_width(&rows[misfit].line), width);
    } else if (!add_as_puzzles(batch, rows, count)) {
        reject_short_grid(batch, rows, count, width);
    }
    all->count -= count;
    all->empty_above = 0;
    memmove(all->rows, all->rows + count, all->count * sizeof *all->rows);
}

/* Empty lines between all rows, or between all bands, are a grid's layout. Any others may be where
 * a short grid ended: this returns the row after the last of them, or 0. */
static unsigned doubtful_gap(const bkt_grid_rows *rows) {
    unsigned first = 0;
    unsigned last = 0;
    bool regular = true;
    for (unsigned i = 1; i < rows->count; i++) {
        if (rows->rows[i].after_gap) {
            first = first ? first : i;
            last = i;
        }
        regular &= !first || rows->rows[i].after_gap == (i % first == 0);
    }
    return !first || (regular && rows->count % first == 0) ? 0 : last;
}

/* A lone cell is more likely an id than a square of order 1, until nothing else follows. */
static bool is_complete(const bkt_grid_rows *rows) {
    unsigned width = bkt_rows_width(rows);
    return rows->count >= (width > 1 ? width : 2);
}

void bkt_rows_add_gap(bkt_grid_rows *rows, bkt_puzzle_batch *batch) {
    if (is_complete(rows)) {
        close_grid(rows, batch, rows->count);
    }
    rows->gap = true;
}

void bkt_rows_add(bkt_grid_rows *rows, bkt_puzzle_batch *batch, const bkt_sudoku_line *line,
                  const uint8_t *signs) {
    bool empty = !line->count && !line->stray[0];
    if (empty && (is_complete(rows) || marks_blanks(rows->rows, rows->count))) {
        bkt_rows_add_gap(rows, batch);
        if (rows->count) {
            return;
        }
    }
    if (empty && !rows->count) {
        rows->empty_above += rows->empty_above < BKT_ROW_ROOM;
        return;
    }
    /* Only a doubtful gap keeps a complete grid waiting, and a further row settles the doubt. */
    while (is_complete(rows)) {
        unsigned gap = doubtful_gap(rows);
        close_grid(rows, batch, gap ? gap : rows->count);
    }
    bkt_grid_row *row = &rows->rows[rows->count++];
    row->line = *line;
    row->after_gap = rows->gap;
    memcpy(row->signs, signs, line->count);
    rows->gap = false;
    if (is_complete(rows) && !doubtful_gap(rows)) {
        close_grid(rows, batch, rows->count);
    }
}

void bkt_rows_finish(bkt_grid_rows *rows, bkt_puzzle_batch *batch, bool singly) {
    while (rows->count) {
        close_grid(rows, batch, singly ? 1 : rows->count);
    }
    rows->empty_above = 0;
}
