/* The plain search: row by row, try each column. A choice is the column. */
#include <stdlib.h>

#include "problems/queens/matching.h"
#include "problems/queens/symmetry.h"

/* Larger boards have no picture but a caption. */
enum { LARGEST_PICTURE = BKT_QUEENS_MAX_BOARD };

typedef struct position {
    const queens_problem *queens;
    uint32_t row; /* the next to fill */
    uint32_t *columns, *scratch;
    uint32_t *holders; /* for each column and diagonal: 1 + the row of its queen, or 0 */
    uint32_t words[];
} position;

static uint32_t *holder(const position *at, queens_line kind, uint32_t row, uint32_t column) {
    uint32_t size = at->queens->size;
    size_t earlier_kinds = kind == QUEENS_COLUMN ? 0 : (2 * (size_t)kind - 1) * size;
    return at->holders + earlier_kinds + queens_first_line(kind, size, row) + column;
}

static void hold_lines(position *at, uint32_t row, uint32_t column, uint32_t value) {
    for (queens_line line = 0; line < QUEENS_LINES; line++)
        *holder(at, line, row, column) = value;
}

static void *open_position(void *user) {
    const queens_problem *queens = user;
    size_t size = queens->size;
    position *at = calloc(1, sizeof *at + 7 * size * sizeof(uint32_t));
    if (!at)
        return NULL;
    *at = (position){queens, 0, at->words, at->words + size, at->words + 2 * size};
    for (uint32_t row = 0; queens->placed && row < size; row++)
        if (queens_row_is_given(queens, row)) {
            at->columns[row] = queens->placed[row];
            hold_lines(at, row, at->columns[row], row + 1);
        }
    return at;
}

static size_t list_choices(void *state, bkt_choice *choices) {
    const position *at = state;
    const queens_problem *queens = at->queens;
    if (at->row == queens->size || queens->clashes)
        return 0;
    if (queens_row_is_given(queens, at->row)) {
        choices[0] = queens->placed[at->row];
        return 1;
    }
    for (uint32_t column = 0; column < queens->size; column++)
        choices[column] = column;
    return queens->size;
}

static bool is_blocked(const queens_problem *queens, size_t row, size_t column) {
    return queens->squares && queens->squares[row * queens->size + column] == BKT_QUEENS_BLOCKED;
}

static bool refuse_because(char *reason, const char *text) {
    if (reason)
        snprintf(reason, BKT_LABEL_SIZE, "%s", text);
    return true;
}

static bool refuse(void *state, bkt_choice column, char *reason) {
    position *at = state;
    const queens_problem *queens = at->queens;
    if (is_blocked(queens, at->row, column))
        return refuse_because(reason, "blocked");
    for (queens_line line = 0; line < QUEENS_LINES; line++) {
        uint32_t other = *holder(at, line, at->row, column);
        if (!other || other == at->row + 1)
            continue;
        if (reason)
            snprintf(reason, BKT_LABEL_SIZE, "%s with %u,%u",
                     line == QUEENS_COLUMN ? "column" : "diagonal", other,
                     at->columns[other - 1] + 1);
        return true;
    }
    if (at->row + 1 < queens->size)
        return false;
    at->columns[at->row] = column;
    return !bkt_queens_is_least(queens->size, at->columns, queens->symmetries, at->scratch) &&
           refuse_because(reason, "an earlier solution, turned or mirrored");
}

static void apply(void *state, bkt_choice column) {
    position *at = state;
    at->columns[at->row] = column;
    hold_lines(at, at->row, column, at->row + 1);
    at->row++;
}

static void undo(void *state, bkt_choice column) {
    position *at = state;
    at->row--;
    if (!queens_row_is_given(at->queens, at->row))
        hold_lines(at, at->row, column, 0);
}

static bool solved(void *state) {
    const position *at = state;
    return at->row == at->queens->size;
}

static void name_choice(void *state, bkt_choice column, char *name) {
    const position *at = state;
    snprintf(name, BKT_LABEL_SIZE, "%squeen at %u,%u",
             queens_row_is_given(at->queens, at->row) ? "given " : "", at->row + 1, column + 1);
}

/* Draws the board with a queen in each of the first `rows` rows of `solution`. */
static void draw_rows(const queens_problem *queens, const bkt_batch *batch, size_t solution,
                      uint32_t rows, bkt_picture *picture) {
    size_t size = queens->size;
    if (size > LARGEST_PICTURE) {
        bkt_picture_caption(picture, "%u queens, on a board too large to draw", rows);
        return;
    }
    bkt_picture_grid(picture, size, size, BKT_GRID_CHEQUERED);
    for (uint32_t row = 0; row < rows; row++)
        bkt_picture_cell(picture, row, bkt_batch_value(batch, solution, row), BKT_MARK_CHOSEN, "♛");
    for (size_t square = 0; queens->squares && square < size * size; square++)
        if (queens->squares[square] == BKT_QUEENS_BLOCKED)
            bkt_picture_cell(picture, square / size, square % size, BKT_MARK_WALL, "%s", "");
        else if (queens->squares[square] == BKT_QUEENS_PLACED)
            bkt_picture_cell(picture, square / size, square % size, BKT_MARK_GIVEN, "♛");
}

static void describe(void *state, bkt_picture *picture) {
    const position *at = state;
    bkt_batch so_far = {.count = 1, .values = at->columns, .value_size = 4, .width = at->row};
    draw_rows(at->queens, &so_far, 0, at->row, picture);
    if (at->queens->clashes)
        bkt_picture_caption(picture, "the given queens attack each other");
}

void bkt_queens_draw(const bkt_problem *problem, const bkt_batch *batch, size_t row,
                     bkt_picture *picture) {
    const queens_problem *queens = (const queens_problem *)problem;
    draw_rows(queens, batch, row, queens->size, picture);
}

static size_t write_row(void *state, uint32_t *values) {
    const position *at = state;
    memcpy(values, at->columns, at->row * sizeof *values);
    return at->row;
}

bkt_model bkt_queens_model(const queens_problem *queens) {
    return (bkt_model){.open = open_position,
                       .close = free,
                       .choices = list_choices,
                       .apply = apply,
                       .undo = undo,
                       .solved = solved,
                       .refuse = refuse,
                       .row = write_row,
                       .name = name_choice,
                       .describe = describe,
                       .max_choices = queens->size,
                       .max_row = queens->size};
}
