#include "formats/sudoku/rows.h"

#include <string.h>

static unsigned usual_width(const bkt_grid_row *rows, unsigned count) {
    uint8_t votes[BKT_ROW_ROOM + 1] = {0};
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

bool bkt_signs_count_up(const uint8_t *signs, size_t stride, unsigned count) {
    for (unsigned i = 1; i < count; i++)
        if (signs[i * stride] != signs[0] + i)
            return false;
    return signs[0] <= 1;
}

/* Takes off the numbers of the rows and columns, as a data frame saves them, and returns the size
 * that is left. In a sudoku they would clash; a Latin square could begin so, and 0 is that doubt.
 */
static unsigned strip_numbering(const bkt_sudoku_reading *options, const bkt_sudoku_line *first,
                                unsigned size, uint8_t *cells) {
    bool known = options->least_size == options->greatest_size, latin = options->least_size == 1;
    if (size <= BKT_SUDOKU_MIN_SIZE || first->indent != 1 || cells[1] != cells[size] ||
        !bkt_signs_count_up(cells + 1, 1, size - 1) ||
        !bkt_signs_count_up(cells + size, size, size - 1) || (known && options->least_size == size))
        return size;
    if (latin && !known)
        return 0;
    for (unsigned row = 1; row < size; row++)
        memmove(cells + (row - 1) * (size - 1), cells + row * size + 1, size - 1);
    return size - 1;
}

/* The rows all fit. If they are fewer than `size`, the grid starts with blank rows. */
static void add_grid(bkt_puzzle_batch *batch, const bkt_grid_row *rows, unsigned count,
                     unsigned size) {
    uint8_t signs[BKT_ROW_ROOM * BKT_ROW_ROOM];
    unsigned above = size - count, written = size;
    memset(signs, BKT_SIGN_BLANK, (size_t)above * size);
    for (unsigned i = 0; i < count; i++)
        bkt_line_spread(&rows[i].line, rows[i].signs, size, signs + (size_t)(above + i) * size);
    size = above ? size : strip_numbering(&batch->options, &rows[0].line, size, signs);
    if (!size) {
        bkt_batch_reject(batch, rows[0].line.number,
                         "the first row and column may only number the others; give --size %u if "
                         "they do, or else --size %u",
                         written - 1, written);
        return;
    }
    if (!bkt_batch_check_size(batch, rows[0].line.number, size))
        return;
    uint8_t *cells = memcpy(bkt_batch_reserve(batch, size), signs, (size_t)size * size);
    bkt_sign_fault fault;
    if (bkt_symbols_decode(&batch->options.symbols, size, cells, &fault)) {
        bkt_batch_add(batch, rows[0].line.number);
    } else {
        unsigned row = fault.cell / size + written - size;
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

/* Whether the first row may only number the columns: it counts up, and clashes with a row below.
 * The number of rows will tell. */
static bool may_have_heading(const bkt_grid_rows *rows) {
    const bkt_grid_row *top = rows->rows;
    unsigned width = top->line.count;
    if (rows->count < BKT_SUDOKU_MIN_SIZE || width != bkt_line_width(&top->line) ||
        width < BKT_SUDOKU_MIN_SIZE || !bkt_signs_count_up(top->signs, 1, width) ||
        first_misfit(top, rows->count, width) < rows->count)
        return false;
    bool repeated = false;
    for (unsigned row = 1; row < rows->count; row++) {
        uint8_t signs[BKT_ROW_ROOM];
        bkt_line_spread(&top[row].line, top[row].signs, width, signs);
        for (unsigned column = 0; column < width; column++)
            repeated |= signs[column] == top->signs[column];
    }
    return repeated;
}

/* Closes the rows of a grid that has ended, without a heading that made them one too many. */
static void close_all(bkt_grid_rows *rows, bkt_puzzle_batch *batch) {
    if (rows->count == rows->rows[0].line.count + 1 && may_have_heading(rows))
        memmove(rows->rows, rows->rows + 1, --rows->count * sizeof *rows->rows);
    close_grid(rows, batch, rows->count);
}

/* A lone cell is more likely an id than a square of order 1, until nothing else follows. */
static bool is_complete(const bkt_grid_rows *rows) {
    unsigned width = bkt_rows_width(rows);
    return rows->count >= (width > 1 ? width : 2);
}

void bkt_rows_add_gap(bkt_grid_rows *rows, bkt_puzzle_batch *batch) {
    if (is_complete(rows)) {
        close_all(rows, batch);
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
    /* A doubtful gap or heading keeps a complete grid waiting, and further rows settle the doubt.
     */
    while (is_complete(rows)) {
        unsigned width = bkt_rows_width(rows), gap = doubtful_gap(rows);
        bool heading = may_have_heading(rows);
        if (heading && rows->count == width)
            break;
        if (heading && line->count == width && memcmp(signs, rows->rows[0].signs, width) == 0)
            close_all(rows, batch);
        else
            close_grid(rows, batch, heading ? width : gap ? gap : rows->count);
    }
    bkt_grid_row *row = &rows->rows[rows->count++];
    row->line = *line;
    row->after_gap = rows->gap;
    memcpy(row->signs, signs, line->count);
    rows->gap = false;
    if (is_complete(rows) && !doubtful_gap(rows) && !may_have_heading(rows)) {
        close_grid(rows, batch, rows->count);
    }
}

void bkt_rows_finish(bkt_grid_rows *rows, bkt_puzzle_batch *batch, bool singly) {
    while (rows->count && singly)
        close_grid(rows, batch, 1);
    if (rows->count)
        close_all(rows, batch);
    rows->empty_above = 0;
}
