/* Making a queens problem, and choosing its solver. */
#include "problems/queens/queens.h"

#include <stdlib.h>

#include "problems/queens/seed.h"
#include "problems/queens/symmetry.h"

/* Under a low limit, the first solutions of the tree end a count sooner than the join does. */
static bool join_suits(const queens_problem *queens, const bkt_job *job) {
    if (queens->squares || queens->size < QUEENS_JOIN_MIN || queens->size > QUEENS_JOIN_MAX)
        return false;
    if (queens->symmetries && job->sharded) /* the sum is divided at the end */
        return false;
    return job->limit > 1U << (queens->size - 4);
}

static const bkt_solver *choose(const bkt_job *job) {
    const queens_problem *queens = queens_of(job);
    if (queens->size <= QUEENS_TREE_MAX)
        return job->counting && join_suits(queens, job) ? &bkt_queens_join_solver
                                                        : &bkt_queens_tree_solver;
    if (queens->clashes)
        return &bkt_model_solver;
    return queens->squares && !queens->seed ? &bkt_queens_cover_solver : &bkt_queens_swap_solver;
}

static bool fingerprint(const bkt_problem *problem, bkt_fingerprint *hash) {
    const queens_problem *queens = (const queens_problem *)problem;
    bkt_fingerprint_number(hash, queens->size);
    bkt_fingerprint_number(hash, queens->symmetries);
    if (queens->squares)
        bkt_fingerprint_bytes(hash, queens->squares, (size_t)queens->size * queens->size);
    return true;
}

static void destroy(bkt_problem *problem) {
    queens_problem *queens = (queens_problem *)problem;
    free(queens->squares);
    free(queens->usable);
    free(queens->placed);
    free(queens->seed);
    free(queens);
}

static const bkt_problem_kind kind = {.name = "queens",
                                      .choose = choose,
                                      .fingerprint = fingerprint,
                                      .draw = bkt_queens_draw,
                                      .destroy = destroy};

bkt_status bkt_queens(size_t size, bool unique, bkt_problem **problem, bkt_error *error) {
    *problem = NULL;
    if (size < 1 || size > BKT_QUEENS_MAX_SIZE)
        return bkt_fail(error, BKT_BAD_INPUT, "the number of queens must be from 1 to %d",
                        BKT_QUEENS_MAX_SIZE);
    queens_problem *queens = calloc(1, sizeof *queens);
    if (!queens)
        return bkt_out_of_memory(error);
    queens->size = (uint32_t)size;
    queens->symmetries = unique ? ALL_SYMMETRIES : 0;
    queens->base = (bkt_problem){&kind, bkt_queens_model(queens), bkt_value_size(size), size};
    *problem = &queens->base;
    return BKT_OK;
}

enum { LINES_OF_A_SQUARE = 4, LINES_BY_SIZE = 6 };

/* Numbers the row, the column and the diagonals, all below LINES_BY_SIZE * size. */
static void lines_of(size_t size, size_t row, size_t column, size_t *lines) {
    lines[0] = row;
    lines[1] = size + column;
    lines[2] = 2 * size + row + column;
    lines[3] = 5 * size + row - column;
}

/* `holders` gets, for each line, 1 + the square of its placed queen. */
static void place_queens(queens_problem *queens, size_t *holders) {
    size_t size = queens->size, lines[LINES_OF_A_SQUARE];
    memset(queens->placed, 0xFF, size * sizeof *queens->placed);
    for (size_t square = 0; square < size * size; square++) {
        if (queens->squares[square] != BKT_QUEENS_PLACED)
            continue;
        queens->placed[square / size] = (uint32_t)(square % size);
        lines_of(size, square / size, square % size, lines);
        for (int i = 0; i < LINES_OF_A_SQUARE; i++) {
            if (holders[lines[i]]) {
                queens->clashes = true;
                queens->clash[0] = holders[lines[i]] - 1;
                queens->clash[1] = square;
                return;
            }
            holders[lines[i]] = square + 1;
        }
    }
}

static void mark_usable(queens_problem *queens, const size_t *holders) {
    size_t size = queens->size, lines[LINES_OF_A_SQUARE];
    for (size_t row = 0, square = 0; row < size; row++)
        for (size_t column = 0; column < size; column++, square++) {
            lines_of(size, row, column, lines);
            size_t attacked = 0;
            for (int i = 0; i < LINES_OF_A_SQUARE; i++)
                attacked |= holders[lines[i]];
            queens->usable[square] = queens->squares[square] == BKT_QUEENS_PLACED ||
                                     (queens->squares[square] == BKT_QUEENS_FREE && !attacked);
        }
}

/* Returns false if there is no memory, as does look_for_seed. */
static bool set_squares(queens_problem *queens, const uint8_t *squares) {
    size_t size = queens->size;
    size_t *holders = calloc(LINES_BY_SIZE * size, sizeof *holders);
    queens->squares = malloc(size * size);
    queens->usable = calloc(size, size);
    queens->placed = malloc(size * sizeof *queens->placed);
    bool allocated = holders && queens->squares && queens->usable && queens->placed;
    if (allocated) {
        memcpy(queens->squares, squares, size * size);
        if (queens->symmetries)
            queens->symmetries = bkt_queens_symmetries(queens->size, squares);
        place_queens(queens, holders);
        if (!queens->clashes)
            mark_usable(queens, holders);
    }
    free(holders);
    return allocated;
}

/* Whether a board has far more solutions than could be listed, many of them close to any one. */
static bool is_roomy(const queens_problem *queens) {
    size_t size = queens->size, open_rows = 0;
    for (uint32_t row = 0; row < size; row++) {
        if (queens_row_is_given(queens, row))
            continue;
        size_t blocked = 0;
        for (size_t column = 0; column < size; column++)
            blocked += queens->squares[row * size + column] == BKT_QUEENS_BLOCKED;
        if (2 * blocked > size)
            return false;
        open_rows++;
    }
    return open_rows > QUEENS_TREE_MAX;
}

static bool look_for_seed(queens_problem *queens) {
    enum { TRIES_A_ROW = 2000 };
    if (queens->clashes || !is_roomy(queens))
        return true;
    void *scratch = calloc(1, seed_scratch(queens->size));
    queens->seed = malloc(queens->size * sizeof *queens->seed);
    bool allocated = scratch && queens->seed;
    uint64_t tries = (uint64_t)TRIES_A_ROW * queens->size;
    if (!allocated || !bkt_queens_find_seed(queens, NULL, tries, queens->seed, scratch)) {
        free(queens->seed);
        queens->seed = NULL;
    }
    free(scratch);
    return allocated;
}

bkt_status bkt_queens_board(size_t size, const uint8_t *squares, bool unique, bkt_problem **problem,
                            bkt_error *error) {
    *problem = NULL;
    if (size < 1 || size > BKT_QUEENS_MAX_BOARD)
        return bkt_fail(error, BKT_BAD_INPUT, "a board must have from 1 to %d rows",
                        BKT_QUEENS_MAX_BOARD);
    bool empty = true;
    for (size_t square = 0; square < size * size; square++) {
        if (squares[square] > BKT_QUEENS_PLACED)
            return bkt_fail(error, BKT_BAD_INPUT, "square %zu is neither free, blocked nor a queen",
                            square);
        empty &= squares[square] == BKT_QUEENS_FREE;
    }
    bkt_status status = bkt_queens(size, unique, problem, error);
    if (status != BKT_OK || empty)
        return status;
    queens_problem *queens = (queens_problem *)*problem;
    if (set_squares(queens, squares) && look_for_seed(queens))
        return BKT_OK;
    destroy(*problem);
    *problem = NULL;
    return bkt_out_of_memory(error);
}

size_t bkt_queens_size(const bkt_problem *problem) {
    return problem->kind == &kind ? problem->width : 0;
}

bool bkt_queens_clash(const bkt_problem *problem, size_t squares[2]) {
    const queens_problem *queens = (const queens_problem *)problem;
    if (problem->kind != &kind || !queens->clashes)
        return false;
    memcpy(squares, queens->clash, sizeof queens->clash);
    return true;
}
