#include "problems/sudoku/puzzle.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "problems/sudoku9/sudoku9.h"

/* Whether the givens are none, or just the first row and column in order. */
static bool is_empty_square(const bkt_puzzle *puzzle) {
    unsigned size = puzzle->rules.size;
    bool reduced = puzzle->givens[0] != 0;
    for (unsigned cell = 0; cell < puzzle->rules.cell_count; cell++) {
        unsigned row = cell / size, column = cell % size;
        if (puzzle->givens[cell] != (reduced && row * column == 0 ? row + column + 1 : 0))
            return false;
    }
    return !puzzle->rules.has_regions && !puzzle->rules.diagonal && !puzzle->banned_value;
}

static const bkt_solver *choose(const bkt_job *job) {
    const bkt_puzzle *puzzle = (const bkt_puzzle *)job->problem;
    if (puzzle->rules.classic && !puzzle->banned_value && !puzzle->shuffle)
        return &bkt_sudoku_classic_solver;
    /* A count by symmetry cannot stop at a limit, so a slow one gives way to a small limit. */
    unsigned largest = job->limit > UINT32_MAX ? BKT_LATIN_COUNTED_ORDER : BKT_LATIN_QUICK_ORDER;
    if (job->counting && puzzle->rules.size <= largest && is_empty_square(puzzle))
        return &bkt_latin_count_solver;
    /* A guide visits each solution, so it is no use for a huge limit. */
    bool ordered = job->counting && bkt_sudoku_has_free_unit(puzzle);
    if (bkt_sudoku_needs_guide(job) && !(ordered && job->limit > UINT32_MAX))
        return &bkt_sudoku_guided_solver;
    return ordered ? &bkt_sudoku_ordered_solver : &bkt_sudoku_cover_solver;
}

static bool fingerprint(const bkt_problem *problem, bkt_fingerprint *print) {
    const bkt_puzzle *puzzle = (const bkt_puzzle *)problem;
    bkt_rules_fingerprint(&puzzle->rules, print);
    bkt_fingerprint_bytes(print, puzzle->givens, puzzle->rules.cell_count);
    return true;
}

static void draw(const bkt_problem *problem, const bkt_batch *batch, size_t row,
                 bkt_picture *picture) {
    const bkt_puzzle *puzzle = (const bkt_puzzle *)problem;
    const uint8_t *grid = (const uint8_t *)batch->values + bkt_batch_start(batch, row);
    bkt_grid_draw(&puzzle->rules, puzzle->givens, grid, picture);
}

static void destroy(bkt_problem *problem) {
    bkt_rules_clear(&((bkt_puzzle *)problem)->rules);
    free(problem);
}

static const bkt_problem_kind kind = {
    .name = "sudoku",
    .choose = choose,
    .fingerprint = fingerprint,
    .draw = draw,
    .destroy = destroy,
};

bkt_puzzle bkt_puzzle_borrow(const bkt_sudoku_rules *rules, const uint8_t *givens) {
    return (bkt_puzzle){
        .problem = {.kind = &kind,
                    .model = bkt_puzzle_model(rules),
                    .value_size = 1,
                    .width = rules->cell_count},
        .rules = *rules,
        .givens = givens,
    };
}

bool bkt_puzzle_reduce(const bkt_puzzle *puzzle, bkt_candidates *state) {
    if (!bkt_candidates_load(state, puzzle->givens))
        return false;
    if (puzzle->banned_value)
        state->marks[puzzle->banned_cell] &= ~bkt_marks_of(puzzle->banned_value - 1);
    return bkt_candidates_fill_singles(state);
}

typedef struct {
    uint8_t *first;
    size_t count;
} finds;

static bool keep_first(void *user, const bkt_batch *batch) {
    finds *found = user;
    if (found->first && !found->count && batch->count)
        memcpy(found->first, batch->values, batch->width);
    found->count += batch->count;
    return true;
}

unsigned bkt_puzzle_solve(bkt_run *run, const bkt_puzzle *puzzle, bkt_candidates *state,
                          unsigned limit, uint8_t *solution) {
    if (!bkt_puzzle_reduce(puzzle, state))
        return 0;
    if (!state->open) {
        if (solution)
            memcpy(solution, state->grid, puzzle->rules.cell_count);
        return 1;
    }
    finds found = {solution, 0};
    bkt_run_nested_list(run, &puzzle->problem, limit, keep_first, &found);
    return (unsigned)found.count;
}

/* The givens lie after the struct, and are blank if `grid` is NULL. */
static bkt_status make_puzzle(const bkt_sudoku_shape *shape, const uint8_t *grid, bool reduced,
                              bkt_problem **problem, bkt_error *error) {
    *problem = NULL;
    bkt_sudoku_rules rules;
    bkt_status status = bkt_rules_init(&rules, shape, error);
    if (!status && grid)
        status = bkt_grid_check(&rules, grid, error);
    bkt_puzzle *puzzle = status ? NULL : calloc(1, sizeof *puzzle + rules.cell_count);
    if (!puzzle) {
        bkt_rules_clear(&rules);
        return status ? status : bkt_out_of_memory(error);
    }
    uint8_t *givens = (uint8_t *)(puzzle + 1);
    if (grid)
        memcpy(givens, grid, rules.cell_count);
    if (reduced)
        bkt_latin_reduce(rules.size, givens);
    *puzzle = bkt_puzzle_borrow(&rules, givens);
    *problem = &puzzle->problem;
    return BKT_OK;
}

bkt_status bkt_sudoku(const bkt_sudoku_shape *shape, const uint8_t *grid, bkt_problem **problem,
                      bkt_error *error) {
    return make_puzzle(shape, grid, false, problem, error);
}

unsigned bkt_sudoku_solve(const char *puzzle, bool prove, char *solution) {
    /* The processor check reads the environment, which would take as long as an easy puzzle. */
    static _Atomic int known = -1;
    int isa = atomic_load_explicit(&known, memory_order_relaxed);
    if (isa < 0) {
        bkt_isa best;
        bkt_isa_choose(NULL, &best);
        atomic_store_explicit(&known, isa = (int)best, memory_order_relaxed);
    }
    return bkt_sudoku9_solve_one((bkt_isa)isa, (const uint8_t *)puzzle, '0', prove ? 2 : 1,
                                 (uint8_t *)solution);
}

bkt_status bkt_latin(unsigned order, const uint8_t *grid, bool reduced, bkt_problem **problem,
                     bkt_error *error) {
    *problem = NULL;
    if (!order)
        return bkt_fail(error, BKT_BAD_INPUT, "the order of a Latin square is at least 1");
    bkt_sudoku_shape shape = {.size = order, .latin = true};
    return make_puzzle(&shape, grid, reduced, problem, error);
}

/* A given that is out of place is written in its proper place as well, where it makes a clash. */
static void put_in_order(uint8_t *line, size_t stride, unsigned order) {
    for (unsigned i = 0; i < order; i++) {
        uint8_t given = line[i * stride];
        if (given && given != i + 1) {
            if (given <= order)
                line[(given - 1) * stride] = given;
            return;
        }
        line[i * stride] = (uint8_t)(i + 1);
    }
}

void bkt_latin_reduce(unsigned order, uint8_t *grid) {
    put_in_order(grid, 1, order);
    put_in_order(grid, order, order);
}
