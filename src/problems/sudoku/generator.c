/* New puzzles as a problem, whose row i is puzzle i of a seed. */
#include "problems/sudoku/digging.h"
#include "problems/sudoku/series.h"

/* No classic puzzle has fewer clues (McGuire, Tugemann and Civario, 2012). */
enum { KERNEL_SLICE = 2048, FEWEST_CLASSIC_CLUES = 17 };

typedef struct {
    bkt_series series;
    bkt_sudoku_wishes wishes;
} generator;

static bool suits_kernels(const generator *self) {
    const bkt_sudoku_wishes *wishes = &self->wishes;
    return self->series.rules.classic && !wishes->symmetry && !wishes->difficulty &&
           !wishes->least_clues && wishes->most_clues == BKT_SUDOKU9_CELLS;
}

static void make_slice(bkt_run *run, bkt_series_worker *worker, bkt_range slice) {
    const generator *self = (const generator *)run->job->problem;
    size_t count = slice.end - slice.begin;
    uint8_t *puzzles = bkt_run_rows(run, count);
    if (puzzles && suits_kernels(self))
        bkt_sudoku9_generate(worker->kernels, self->wishes.seed, slice.begin, count, puzzles);
    else if (puzzles)
        bkt_dig_puzzle(run, &self->wishes, &worker->state, slice.begin, puzzles);
}

static bool fingerprint(const bkt_problem *problem, bkt_fingerprint *print) {
    const generator *self = (const generator *)problem;
    const bkt_sudoku_wishes *wishes = &self->wishes;
    uint64_t numbers[] = {wishes->count,      wishes->seed,        wishes->symmetry,
                          wishes->difficulty, wishes->least_clues, wishes->most_clues};
    bkt_rules_fingerprint(&self->series.rules, print);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        bkt_fingerprint_number(print, numbers[i]);
    return true;
}

static void draw(const bkt_problem *problem, const bkt_batch *batch, size_t row,
                 bkt_picture *picture) {
    const uint8_t *grid = (const uint8_t *)batch->values + bkt_batch_start(batch, row);
    bkt_grid_draw(&((const bkt_series *)problem)->rules, grid, grid, picture);
}

static const bkt_problem_kind kind = {
    .name = "sudoku generator",
    .choose = bkt_series_choose,
    .fingerprint = fingerprint,
    .draw = draw,
    .destroy = bkt_series_destroy,
};

/* Two numbers that no clue names could change places. Large grids, which are dug without a search,
 * keep over a third of their cells. */
static unsigned fewest_clues(const bkt_sudoku_rules *rules) {
    if (rules->size > BKT_LARGEST_MINIMAL)
        return rules->cell_count / 4;
    return rules->classic ? FEWEST_CLASSIC_CLUES : rules->size - 1;
}

static bkt_status check_wishes(const bkt_sudoku_rules *rules, const bkt_sudoku_wishes *wishes,
                               bkt_error *error) {
    unsigned fewest = fewest_clues(rules);
    if (rules->size > BKT_SUDOKU_MAX_SIZE)
        return bkt_fail(error, BKT_BAD_INPUT, "generated puzzles are at most %dx%d",
                        BKT_SUDOKU_MAX_SIZE, BKT_SUDOKU_MAX_SIZE);
    if (wishes->symmetry > BKT_SUDOKU_MIRROR ||
        (wishes->difficulty &&
         (wishes->difficulty < BKT_SUDOKU_EASY || wishes->difficulty > BKT_SUDOKU_EXPERT)))
        return bkt_fail(error, BKT_BAD_INPUT, "there is no such symmetry or difficulty");
    if (wishes->most_clues < fewest || wishes->least_clues > wishes->most_clues)
        return bkt_fail(error, BKT_BAD_INPUT,
                        "the range of clues must include a number from %u to %u", fewest,
                        rules->cell_count);
    if (wishes->symmetry && rules->size % 2 == 0 && wishes->least_clues == wishes->most_clues &&
        wishes->most_clues % 2)
        return bkt_fail(error, BKT_BAD_INPUT,
                        "a symmetric puzzle of even size has an even number of clues");
    return BKT_OK;
}

bkt_status bkt_sudoku_generator(const bkt_sudoku_shape *shape, const bkt_sudoku_wishes *wishes,
                                bkt_problem **problem, bkt_error *error) {
    *problem = NULL;
    bkt_series *series;
    bkt_status status = bkt_series_new(sizeof(generator), shape, &series, error);
    if (status)
        return status;
    generator *self = (generator *)series;
    unsigned cells = series->rules.cell_count;
    self->wishes = *wishes;
    if (!wishes->most_clues || wishes->most_clues > cells)
        self->wishes.most_clues = cells;
    status = check_wishes(&series->rules, &self->wishes, error);
    if (status) {
        bkt_series_destroy(&series->problem);
        return status;
    }
    series->count = wishes->count;
    series->slice = suits_kernels(self) ? KERNEL_SLICE : 1;
    series->make = make_slice;
    series->problem.kind = &kind;
    series->problem.width = cells;
    *problem = &series->problem;
    return BKT_OK;
}
