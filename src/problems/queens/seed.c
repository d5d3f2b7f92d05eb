#include "problems/queens/seed.h"

#include "problems/queens/symmetry.h"
#include "search/random.h"

void bkt_queens_staircase(uint32_t size, uint32_t *columns) {
    uint32_t half = size / 2;
    for (uint32_t row = 0; row < size; row++)
        columns[row] = row < half ? 2 * row + 1 : 2 * (row - half);

    /* For two remainders the stairs share a diagonal, until a few steps move to their ends. */
    if (size % 6 == 2) {
        columns[half] = 2;
        columns[half + 1] = 0;
        for (uint32_t row = half + 2; row < size; row++)
            columns[row] = row + 1 < size ? columns[row] + 2 : 4;
    } else if (size % 6 == 3) {
        for (uint32_t row = 0; row < size; row++)
            columns[row] += row < half ? 2 : 4;
        columns[half - 1] = 1;
        columns[size - 2] = 0;
        columns[size - 1] = 2;
    }
}

uint32_t bkt_queens_open_rows(const queens_problem *queens, uint32_t *rows) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < queens->size; row++)
        if (!queens_row_is_given(queens, row))
            rows[count++] = row;
    return count;
}

/* Gives the open rows the open columns. */
static void fill_in_order(const queens_problem *queens, uint32_t *columns, uint32_t *scratch) {
    uint32_t *taken = scratch, next = 0;
    for (uint32_t row = 0; queens->placed && row < queens->size; row++)
        if (queens_row_is_given(queens, row))
            taken[queens->placed[row]] = 1;
    for (uint32_t row = 0; row < queens->size; row++) {
        while (queens->placed && next < queens->size && taken[next])
            next++;
        columns[row] = queens_row_is_given(queens, row) ? queens->placed[row] : next++;
    }
}

/* The queens of rows[0] to rows[settled - 1] attack none of each other, and hold their diagonals.
 */
typedef struct local_search {
    const queens_problem *queens;
    uint64_t *held;
    uint32_t *rows, *columns;
    uint32_t count, settled;
    bkt_random random;
} local_search;

static void exchange(uint32_t *a, uint32_t *b) {
    uint32_t old = *a;
    *a = *b;
    *b = old;
}

static bool settle(local_search *search, uint32_t row, uint32_t column) {
    bool open = square_is_open(search->queens, search->held, row, column);
    if (open)
        toggle_diagonals(search->held, search->queens->size, row, column);
    return open;
}

/* Tries for the next row the column of another row that is not settled. */
static bool take_spare_column(local_search *search) {
    uint32_t *rows = search->rows + search->settled, *columns = search->columns;
    uint32_t other = rows[bkt_random_below(&search->random, search->count - search->settled)];
    if (!settle(search, rows[0], columns[other]))
        return false;
    exchange(&columns[rows[0]], &columns[other]);
    search->settled++;
    return true;
}

/* Tries for the next row the column of a settled row, which then becomes the next. */
static bool take_settled_column(local_search *search) {
    uint32_t *next = search->rows + search->settled, *columns = search->columns;
    uint32_t *other = search->rows + bkt_random_below(&search->random, search->settled);
    uint32_t size = search->queens->size, column = columns[*other];
    if (!settle(search, *next, column))
        return false;
    toggle_diagonals(search->held, size, *other, column);
    exchange(&columns[*next], &columns[*other]);
    exchange(next, other);
    return true;
}

bool bkt_queens_find_seed(const queens_problem *queens, bkt_run *run, uint64_t tries,
                          uint32_t *columns, void *scratch) {
    enum { PATIENCE = 32, POLL_EVERY = 1 << 14 };
    uint64_t *held = scratch;
    uint32_t *rows = (uint32_t *)(held + diagonal_words(queens->size));
    fill_in_order(queens, columns, rows);
    if (run && bkt_run_stopped(run))
        return false;
    local_search search = {queens, held, rows, columns, bkt_queens_open_rows(queens, rows), 0, {0}};
    uint32_t misses = 0;
    for (uint64_t tried = 0; search.settled < search.count; tried++) {
        if (tried == tries || (run && tried % POLL_EVERY == 0 && bkt_run_stopped(run)))
            return false;
        bool stuck = misses >= PATIENCE || misses > 2 * (search.count - search.settled);
        bool moved =
            (stuck && search.settled && take_settled_column(&search)) || take_spare_column(&search);
        misses = moved ? 0 : misses + 1;
    }
    bkt_queens_make_least(queens->size, columns, queens->symmetries, rows);
    return true;
}
