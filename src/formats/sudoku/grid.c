#include "formats/sudoku/grid.h"

#include <string.h>
#include <sys/param.h>

enum { LEAST_LABELLED = 3, AMBIGUOUS = -1 };

unsigned bkt_grid_width(bkt_grid grid) {
    uint8_t votes[BKT_ROW_ROOM + 1] = {0};
    unsigned usual = 0;
    for (unsigned i = 0; i < grid.count; i++) {
        unsigned width = MIN(bkt_line_width(&grid.rows[i].line), BKT_ROW_ROOM);
        votes[width]++;
        if (votes[width] > votes[usual] || (votes[width] == votes[usual] && width > usual))
            usual = width;
    }
    return usual;
}

unsigned bkt_grid_first_misfit(bkt_grid grid, unsigned width) {
    unsigned row = 0;
    while (row < grid.count && bkt_line_fits(&grid.rows[row].line, width))
        row++;
    return row;
}

bool bkt_grid_marks_blanks(bkt_grid grid) {
    for (unsigned i = 0; i < grid.count; i++)
        if (grid.rows[i].line.marks_blanks)
            return true;
    return false;
}

static bool all_within(bkt_grid grid, unsigned side) {
    for (unsigned i = 0; i < grid.count; i++)
        if (!bkt_signs_within(grid.rows[i].signs, grid.rows[i].line.count, side))
            return false;
    return true;
}

static void drop_first_cell(bkt_grid_row *row) {
    bkt_sudoku_line *line = &row->line;
    unsigned dropped = 1;
    while (!line->marks_blanks && dropped < line->count && row->signs[dropped] == BKT_SIGN_BLANK)
        dropped++;
    line->indent = dropped - 1;
    line->count -= dropped;
    memmove(row->signs, row->signs + dropped, line->count);
}

/* Takes off a first column that names the rows, and with it a first row that names the columns. In
 * a sudoku they could hardly be givens; a Latin square could begin so, and false is that doubt. */
static bool strip_labels(bkt_grid *grid, const bkt_sudoku_reading *options) {
    const bkt_grid_row *top = grid->rows;
    unsigned size = bkt_grid_width(*grid) - 1, known = options->size;
    bool heading = grid->count == size + 1 && top->line.count == size && top->line.indent <= 1 &&
                   bkt_signs_count_up(top->signs, size);
    if (size < LEAST_LABELLED || grid->count != size + heading || (known && known != size))
        return true;
    bkt_grid body = {grid->rows + heading, size, 0};
    uint8_t labels[BKT_ROW_ROOM];
    unsigned longest = 0;
    for (unsigned i = 0; i < size; i++) {
        const bkt_grid_row *row = &body.rows[i];
        labels[i] = row->line.count && !row->line.indent ? row->signs[0] : BKT_SIGN_BLANK;
        longest = MAX(longest, row->line.count);
    }
    if (!top->line.spaced || !bkt_signs_count_up(labels, size) ||
        size < (heading ? bkt_least_size(options) : BKT_SUDOKU_MIN_SIZE))
        return true;
    if (options->latin && !known &&
        (heading ? top->line.indent : grid->empty_above || longest <= size || labels[0] == 1))
        return false;
    for (unsigned i = 0; i < size; i++)
        drop_first_cell(&body.rows[i]);
    *grid = body;
    return true;
}

/* Along one side of a table: the lines that hold something, and the empty ones around them. */
typedef struct {
    unsigned before, used, after;
} span;

static unsigned length_of(span side) {
    return side.before + side.used + side.after;
}

/* False unless the rows all have as many fields, as a spreadsheet's do. */
static bool measure(bkt_grid grid, span *down, span *across) {
    unsigned fields = bkt_line_fields(&grid.rows->line);
    unsigned top = grid.count, bottom = 0, left = fields, right = 0;
    for (unsigned i = 0; i < grid.count; i++) {
        const bkt_sudoku_line *line = &grid.rows[i].line;
        if (bkt_line_fields(line) != fields)
            return false;
        if (line->count) {
            top = MIN(top, i);
            bottom = i + 1;
            left = MIN(left, line->indent);
            right = MAX(right, line->indent + line->count);
        }
    }
    unsigned above = bkt_grid_marks_blanks(grid) ? 0 : grid.empty_above;
    *down = (span){above + top, bottom - top, grid.count - bottom};
    *across = (span){left, right - left, fields - right};
    return bottom > 0;
}

/* How many of the empty lines before the used ones belong to a square of this size. */
static int lead_of(span side, unsigned size) {
    unsigned spare = size - side.used;
    if (spare == 0 || side.before == 0)
        return 0;
    return side.after == 0 ? (int)spare : size == length_of(side) ? (int)side.before : AMBIGUOUS;
}

/* The size to look for in a larger table, or 0. */
static unsigned expected_size(bkt_grid grid, const bkt_sudoku_reading *options) {
    if (options->size)
        return options->size;
    return !options->latin && all_within(grid, BKT_CLASSIC_SIZE) ? BKT_CLASSIC_SIZE : 0;
}

bool bkt_grid_fills_frame(bkt_grid grid, const bkt_sudoku_reading *options, bool with_empty_rows) {
    span down, across;
    if (!grid.count || !measure(grid, &down, &across))
        return false;
    unsigned height = with_empty_rows ? length_of(down) : down.used;
    return across.used <= height && length_of(across) > height &&
           height == expected_size(grid, options);
}

/* The signs are a square, whose row `top` is the first of `grid`. */
static void add_square(bkt_puzzle_batch *batch, bkt_grid grid, const uint8_t *signs, unsigned size,
                       int top) {
    if (!bkt_batch_check_size(batch, grid.rows->line.number, size))
        return;
    uint8_t *cells = memcpy(bkt_batch_reserve(batch, size), signs, (size_t)size * size);
    bkt_sign_fault fault;
    if (bkt_symbols_decode(&batch->options.symbols, size, cells, &fault))
        bkt_batch_add(batch, grid.rows->line.number);
    else
        bkt_batch_reject(batch, grid.rows[MAX((int)fault.row - top, 0)].line.number, "%s",
                         fault.reason);
}

static void add_framed(bkt_puzzle_batch *batch, bkt_grid grid, span down, span across,
                       unsigned size) {
    int above = lead_of(down, size), left = lead_of(across, size);
    if (above == AMBIGUOUS || left == AMBIGUOUS) {
        bkt_batch_reject(batch, grid.rows->line.number,
                         "the empty %s may belong to the grid; write a . in the one that does",
                         above == AMBIGUOUS ? "row above or the one below"
                                            : "column to the left or the one to the right");
        return;
    }
    uint8_t signs[BKT_ROW_ROOM * BKT_ROW_ROOM];
    memset(signs, BKT_SIGN_BLANK, (size_t)size * size);
    int top = above - (int)(grid.count - down.after - down.used);
    for (int i = 0; i < (int)grid.count; i++) {
        const bkt_grid_row *row = &grid.rows[i];
        if (row->line.count)
            memcpy(&signs[(unsigned)(top + i) * size + (unsigned)left + row->line.indent -
                          across.before],
                   row->signs, row->line.count);
    }
    add_square(batch, grid, signs, size, top);
}

/* A puzzle of a usual size may well lack a number, a row and a column, but not two of each. */
static bool may_be_margin(unsigned used, unsigned size) {
    return size > BKT_CLASSIC_SIZE || size == 5 || size == 7 ||
           (used >= BKT_SUDOKU_MIN_SIZE && used + 2 <= size);
}

/* False, with nothing done, unless the rows are a table in which a square holds all the cells. */
static bool close_table(bkt_grid grid, bkt_puzzle_batch *batch) {
    const bkt_sudoku_reading *options = &batch->options;
    span down, across;
    if (!measure(grid, &down, &across))
        return false;
    unsigned least = MAX(down.used, across.used), most = MIN(length_of(down), length_of(across));
    if (least > most || most > BKT_ROW_ROOM)
        return false;
    unsigned size = most == length_of(across) ? most : MAX(least, grid.count);
    unsigned expected = expected_size(grid, options);
    bool square_alone = down.used == across.used && least >= LEAST_LABELLED && least < size &&
                        all_within(grid, least);
    bool stacked = !options->size && expected && expected < size && across.used <= expected;
    if (least <= expected && expected <= most && (options->size || least + 1 >= expected))
        add_framed(batch, grid, down, across, expected);
    else if (stacked && least > expected)
        bkt_batch_reject(batch, grid.rows->line.number,
                         "these rows may be parts of %ux%u grids; put empty lines between the "
                         "grids, or else give --size %u",
                         expected, expected, size);
    else if (square_alone && (options->latin ? down.before > 0 : may_be_margin(least, size)))
        bkt_batch_reject(batch, grid.rows->line.number,
                         "the empty rows and columns may be only a margin; give --size %u if they "
                         "are, or else --size %u",
                         least, size);
    else
        add_framed(batch, grid, down, across, size);
    return true;
}

/* There are as many rows as each has cells. */
static void add_rows(bkt_puzzle_batch *batch, bkt_grid grid) {
    uint8_t signs[BKT_ROW_ROOM * BKT_ROW_ROOM];
    for (size_t i = 0; i < grid.count; i++)
        bkt_line_spread(&grid.rows[i].line, grid.rows[i].signs, grid.count, signs + i * grid.count);
    add_square(batch, grid, signs, grid.count, 0);
}

/* Too few rows of 16 cells, say, with nothing above 4, were whole puzzles after all. */
static bool add_as_puzzles(bkt_puzzle_batch *batch, bkt_grid grid) {
    const bkt_grid_row *rows = grid.rows;
    unsigned side = bkt_line_side(&rows->line), small = 0;
    for (unsigned i = 0; i < grid.count; i++)
        small += bkt_signs_within(rows[i].signs, rows[i].line.count, side);
    if (side < bkt_least_size(&batch->options) || side > bkt_greatest_size(&batch->options) ||
        bkt_grid_first_misfit(grid, side * side) < grid.count || 2 * small + 1 < grid.count ||
        (side < BKT_SUDOKU_MIN_SIZE && small < grid.count) || (!small && rows->line.spaced))
        return false;
    for (unsigned i = 0; i < grid.count; i++)
        bkt_batch_add_line(batch, &rows[i].line, rows[i].signs, side);
    return true;
}

static void reject_short_grid(bkt_puzzle_batch *batch, bkt_grid grid, unsigned width) {
    const bkt_sudoku_line *first = &grid.rows->line;
    if (grid.count == 1)
        bkt_batch_reject(batch, first->number, "a line of %u cell%s is not a whole puzzle", width,
                         width == 1 ? "" : "s");
    else if (!first->spaced && (width == 16 || width == 36))
        bkt_batch_reject(batch, first->number,
                         "the grid has %u rows of %u cells; if an earlier row was taken for a "
                         "whole puzzle, give --size %u",
                         grid.count, width, width);
    else
        bkt_batch_reject(batch, first->number,
                         "the grid has %u rows of %u cells, so it is not square", grid.count,
                         width);
}

void bkt_grid_close(bkt_grid grid, bkt_puzzle_batch *batch) {
    for (unsigned i = 0; i < grid.count; i++)
        if (!bkt_batch_check_line(batch, &grid.rows[i].line))
            return;
    bool sure = strip_labels(&grid, &batch->options);
    unsigned width = bkt_grid_width(grid), misfit = bkt_grid_first_misfit(grid, width);
    if (!sure)
        bkt_batch_reject(batch, grid.rows->line.number,
                         "the first column may only number the rows; give --size %u if it does, "
                         "or else --size %u",
                         width - 1, width);
    else if (close_table(grid, batch))
        return;
    else if (bkt_grid_first_misfit(grid, grid.count) == grid.count)
        add_rows(batch, grid);
    else if (misfit < grid.count)
        bkt_batch_reject(batch, grid.rows[misfit].line.number, "this row has %u cells, not %u",
                         bkt_line_width(&grid.rows[misfit].line), width);
    else if (!add_as_puzzles(batch, grid))
        reject_short_grid(batch, grid, width);
}
