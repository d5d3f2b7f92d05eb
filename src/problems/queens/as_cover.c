/* Large boards as exact cover. The items are the open rows and columns, which are primary, and then
 * the diagonals; the options are the usable squares of the open rows, in reading order. */
#include "problems/cover/solver.h"
#include "problems/queens/matching.h"
#include "problems/queens/symmetry.h"

typedef struct translation {
    const queens_problem *queens;
    struct {
        uint16_t row, column;
    } squares[]; /* of each option */
} translation;

static size_t write_row(const void *user, const uint32_t *options, size_t count, uint32_t *values) {
    const translation *board = user;
    const queens_problem *queens = board->queens;
    memcpy(values, queens->placed, queens->size * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[board->squares[options[i]].row] = board->squares[options[i]].column;
    return bkt_queens_is_least(queens->size, values, queens->symmetries, values + queens->size)
               ? queens->size
               : BKT_COVER_REJECT;
}

/* Numbers the columns that have no placed queen, and returns how many there are. */
static uint32_t number_columns(const queens_problem *queens, uint32_t *numbers) {
    for (uint32_t row = 0; row < queens->size; row++)
        if (queens_row_is_given(queens, row))
            numbers[queens->placed[row]] = QUEENS_NOWHERE;
    uint32_t count = 0;
    for (uint32_t column = 0; column < queens->size; column++)
        if (numbers[column] != QUEENS_NOWHERE)
            numbers[column] = count++;
    return count;
}

/* False after a failure too. */
static bool has_lines_enough(bkt_run *run, const queens_problem *queens) {
    uint32_t size = queens->size;
    size_t words = size / 32 + 1;
    bool enough = true;
    for (queens_line kind = 0; enough && kind < QUEENS_LINES; kind++) {
        uint64_t *reach = bkt_run_alloc(run, size * words, sizeof *reach);
        for (uint32_t row = 0; reach && row < size; row++)
            for (uint32_t column = 0; column < size; column++) {
                uint32_t line = queens_first_line(kind, size, row) + column;
                reach[row * words + line / 64] |= (uint64_t)queens_usable(queens, row, column)
                                                  << line % 64;
            }
        enough = reach && !bkt_run_stopped(run) && bkt_queens_can_match(reach, size, words);
        bkt_run_free(reach);
    }
    return enough;
}

/* A builder that runs out of memory remembers it, and fails the run later. */
static bool translate(bkt_run *run, translation *board, bkt_cover *cover) {
    const queens_problem *queens = board->queens;
    uint32_t size = queens->size, column_numbers[BKT_QUEENS_MAX_BOARD] = {0};
    uint32_t open = number_columns(queens, column_numbers), row_item = 0, option = 0;
    bkt_cover_add_primary(cover, 2 * open, 1, 1, NULL);
    bkt_cover_add_secondary(cover, 4 * size, NULL);
    if (!has_lines_enough(run, queens))
        return !bkt_run_stopped(run);
    for (uint32_t row = 0; row < size; row++) {
        if (queens_row_is_given(queens, row))
            continue;
        for (uint32_t column = 0; column < size; column++) {
            if (!queens_usable(queens, row, column))
                continue;
            uint32_t items[] = {row_item, open + column_numbers[column], 2 * open + row + column,
                                2 * open + 3 * size + row - column};
            bkt_cover_add_option(cover, items, NULL, 4, NULL);
            board->squares[option].row = (uint16_t)row;
            board->squares[option++].column = (uint16_t)column;
        }
        row_item++;
        if (bkt_run_stopped(run))
            return false;
    }
    return true;
}

static void *prepare_cover(bkt_run *run) {
    const queens_problem *queens = queens_of(run->job);
    size_t squares = (size_t)queens->size * queens->size;
    translation *board = bkt_run_alloc(run, 1, sizeof *board + squares * sizeof *board->squares);
    if (!board)
        return NULL;
    board->queens = queens;
    bkt_cover *cover = bkt_cover_new();
    if (!translate(run, board, cover)) {
        bkt_cover_free(cover);
        bkt_run_free(board);
        return NULL;
    }
    return bkt_cover_prepare(run, &(bkt_cover_job){.cover = cover,
                                                   .owned = cover,
                                                   .row = write_row,
                                                   .max_row = 2 * (size_t)queens->size,
                                                   .rejects = queens->symmetries != 0,
                                                   .user = board,
                                                   .free_user = bkt_run_free});
}

const bkt_solver bkt_queens_cover_solver = BKT_COVER_SOLVER("queens/cover", prepare_cover);
