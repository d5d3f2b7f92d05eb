#include "formats/sudoku/rows.h"

#include <string.h>

static unsigned width_of(bkt_grid_rows *rows) {
    return bkt_grid_width(bkt_rows_grid(rows));
}

static void drop_rows(bkt_grid_rows *rows, unsigned count) {
    rows->count -= count;
    rows->empty_above = 0;
    memmove(rows->rows, rows->rows + count, rows->count * sizeof *rows->rows);
}

static bool has_open_blanks(bkt_grid_rows *rows) {
    return !bkt_grid_marks_blanks(bkt_rows_grid(rows));
}

/* Whether the grid may start with a spreadsheet's empty row, and so end sooner than it seems to. */
static bool may_start_higher(bkt_grid_rows *rows) {
    return rows->empty_above && has_open_blanks(rows);
}

static void close_first(bkt_grid_rows *rows, bkt_puzzle_batch *batch, unsigned count) {
    unsigned spare = 0; /* empty rows at the end that may be the next grid's instead */
    while (may_start_higher(rows) && spare < count && !rows->rows[count - 1 - spare].line.count)
        spare++;
    if (rows->adrift)
        bkt_batch_reject(batch, rows->rows->line.number,
                         "an empty row above may be a gap or a row of blanks; write a . in each "
                         "that belongs to a grid, or put titles between the grids");
    else
        bkt_grid_close((bkt_grid){rows->rows, count, rows->empty_above}, batch);
    drop_rows(rows, count);
    rows->empty_above = spare;
}

static unsigned last_gap(const bkt_grid_rows *rows) {
    unsigned last = 0;
    for (unsigned i = 1; i < rows->count; i++)
        last = rows->rows[i].after_gap ? i : last;
    return last;
}

/* Empty lines between all rows, or between all bands, are a grid's layout. Any others may be where
 * a short grid ended: this returns the row after the last of them, or 0. */
static unsigned doubtful_gap(const bkt_grid_rows *rows) {
    unsigned first = 0;
    bool regular = true;
    for (unsigned i = 1; i < rows->count; i++) {
        first = first || !rows->rows[i].after_gap ? first : i;
        regular &= !first || rows->rows[i].after_gap == (i % first == 0);
    }
    return !first || (regular && rows->count % first == 0) ? 0 : last_gap(rows);
}

typedef enum { NO_HEADING, POSSIBLE_HEADING, LIKELY_HEADING } heading_sign;

/* Whether the first row, since it counts up, may only name the columns. The number of rows will
 * tell. Latin squares often begin so, and are not kept waiting without a further sign. */
static heading_sign heading_of(bkt_grid_rows *rows, const bkt_sudoku_reading *options) {
    const bkt_grid_row *top = rows->rows;
    unsigned width = top->line.count;
    if (width < 3 || width > BKT_LATIN_MAX_ORDER || rows->count < width ||
        width != bkt_line_width(&top->line) || !bkt_signs_count_up(top->signs, width) ||
        bkt_grid_first_misfit(bkt_rows_grid(rows), width) < rows->count)
        return NO_HEADING;
    bool likely = top->line.spaced && top->signs[0] != 1 && !options->symbols.count;
    for (unsigned row = 1; row < width; row++) {
        uint8_t signs[BKT_ROW_ROOM];
        bkt_line_spread(&top[row].line, top[row].signs, width, signs);
        for (unsigned column = 0; column < width; column++)
            likely |= signs[column] == top->signs[column];
    }
    return likely                                ? LIKELY_HEADING
           : top->line.spaced && !options->latin ? POSSIBLE_HEADING
                                                 : NO_HEADING;
}

/* Closes the rows of a grid that has ended, without a heading that made them one too many. */
static void close_all(bkt_grid_rows *rows, bkt_puzzle_batch *batch) {
    if (rows->count == rows->rows[0].line.count + 1 && heading_of(rows, &batch->options))
        drop_rows(rows, 1);
    close_first(rows, batch, rows->count);
}

/* A lone cell is more likely an id than a square of order 1, until nothing else follows. */
static bool is_complete(bkt_grid_rows *rows) {
    return rows->count >= 2 && rows->count >= width_of(rows);
}

static void add_space(bkt_grid_rows *rows, bkt_puzzle_batch *batch) {
    bool began_empty = rows->count >= 2 && rows->count + rows->empty_above >= width_of(rows) &&
                       has_open_blanks(rows) && !last_gap(rows);
    if (is_complete(rows) || began_empty ||
        bkt_grid_fills_frame(bkt_rows_grid(rows), &batch->options, false))
        close_all(rows, batch);
    rows->gap = true;
}

void bkt_rows_add_gap(bkt_grid_rows *rows, bkt_puzzle_batch *batch) {
    if (bkt_grid_fills_frame(bkt_rows_grid(rows), &batch->options, true))
        close_all(rows, batch);
    add_space(rows, batch);
    if (rows->count == 0)
        bkt_rows_finish(rows, batch, false);
}

/* Whether a spreadsheet's empty row is a row of blanks, rather than space after those so far. */
static bool takes_empty_row(bkt_grid_rows *rows, const bkt_sudoku_reading *options) {
    if (!rows->count || !has_open_blanks(rows) ||
        bkt_grid_fills_frame(bkt_rows_grid(rows), options, false))
        return false;
    return !is_complete(rows) ||
           (rows->count == width_of(rows) && heading_of(rows, options) == LIKELY_HEADING);
}

void bkt_rows_add(bkt_grid_rows *rows, bkt_puzzle_batch *batch, const bkt_sudoku_line *line,
                  const uint8_t *signs) {
    const bkt_sudoku_reading *options = &batch->options;
    if (!line->count && !line->stray[0] && !takes_empty_row(rows, options)) {
        add_space(rows, batch);
        rows->empty_above += !rows->count && rows->empty_above < BKT_ROW_ROOM;
        return;
    }
    /* A doubtful gap or heading keeps a complete grid waiting, until more rows settle the doubt. */
    while (is_complete(rows)) {
        unsigned width = width_of(rows), gap = doubtful_gap(rows);
        bool heading = heading_of(rows, options);
        if (heading && rows->count == width)
            break;
        rows->adrift |=
            !heading && may_start_higher(rows) && rows->rows[rows->count - 1].line.count;
        if (heading && line->count == width && memcmp(signs, rows->rows[0].signs, width) == 0)
            close_all(rows, batch);
        else
            close_first(rows, batch, heading ? width : gap ? gap : rows->count);
    }
    bkt_grid_row *row = &rows->rows[rows->count++];
    row->line = *line;
    row->after_gap = rows->gap;
    memcpy(row->signs, signs, line->count);
    rows->gap = false;
    if (is_complete(rows) && !doubtful_gap(rows) && !heading_of(rows, options) &&
        !may_start_higher(rows))
        close_first(rows, batch, rows->count);
}

void bkt_rows_finish(bkt_grid_rows *rows, bkt_puzzle_batch *batch, bool singly) {
    while (rows->count && singly)
        close_first(rows, batch, 1);
    if (rows->count)
        close_all(rows, batch);
    rows->empty_above = 0;
    rows->adrift = false;
}
