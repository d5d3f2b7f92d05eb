/* Many puzzles as one problem, whose rows are the answers. */
#include "problems/sudoku/set.h"

#include "problems/sudoku/techniques.h"

/* Slices, in puzzles for the kernels and in cells for the other methods. */
enum {
    KERNEL_SLICE = 4096,
    COUNT_SLICE = 1024,
    FEWEST_COUNT_SLICES = 16,
    OTHER_SLICE = 512,
    CELLS = BKT_SUDOKU9_CELLS,
    GIVEN = 0x80, /* in the rows of pictures */
};

_Static_assert(BKT_SUDOKU_NONE == 0 && BKT_SUDOKU_SOLVED == 1 && BKT_SUDOKU_MULTIPLE == 2,
               "a number of solutions up to 2 is its verdict");

const char *bkt_sudoku_verdict_name(bkt_sudoku_verdict verdict) {
    static const char *const names[] = {"none", "unique", "multiple", "invalid",
                                        "easy", "medium", "hard",     "expert"};
    return names[verdict <= BKT_SUDOKU_EXPERT ? verdict : BKT_SUDOKU_INVALID];
}

/* How many solutions settle the question; 0 if that takes a real count. */
static unsigned solutions_needed(const bkt_sudoku_puzzles *puzzles) {
    if (puzzles->question == BKT_SUDOKU_COUNT)
        return puzzles->limit <= 2 ? (unsigned)puzzles->limit : 0;
    return puzzles->question == BKT_SUDOKU_FIRST ? 1 : 2;
}

static bool rows_are_grids(const bkt_sudoku_puzzles *puzzles) {
    return puzzles->question == BKT_SUDOKU_PROVE || puzzles->question == BKT_SUDOKU_FIRST;
}

/* A search that was stopped finds no solution either, which must leave no mark. */
void bkt_set_note_verdicts(bkt_run *run, uint64_t first, const uint8_t *verdicts, size_t count) {
    const bkt_set *set = (const bkt_set *)run->job->problem;
    if (set->extras.verdicts)
        memcpy(set->extras.verdicts + first, verdicts, count);
    if (memchr(verdicts, BKT_SUDOKU_NONE, count) && !bkt_run_stopped(run))
        bkt_run_mark(run, BKT_SUDOKU_MARK_NONE);
}

/* Writes a solution and a verdict for each puzzle. */
static void solve(bkt_run *run, bkt_series_worker *worker, bkt_range slice, uint8_t *answers) {
    const bkt_set *set = (const bkt_set *)run->job->problem;
    size_t count = slice.end - slice.begin, cells = set->series.rules.cell_count;
    unsigned limit = solutions_needed(&set->puzzles);
    uint8_t found[KERNEL_SLICE] = {0};
    if (worker->kernels)
        bkt_sudoku9_solve(worker->kernels,
                          &(bkt_sudoku9_batch){.puzzles = bkt_set_grid(set, slice.begin),
                                               .puzzle_stride = CELLS,
                                               .solutions = answers,
                                               .solution_stride = CELLS + 1,
                                               .found = found,
                                               .count = count,
                                               .limit = limit});
    bool all_sound = bkt_set_is_sound(set, slice.begin, count);
    for (size_t i = 0; i < count; i++, answers += cells + 1) {
        if (!all_sound && !bkt_set_is_sound(set, slice.begin + i, 1)) {
            found[i] = BKT_SUDOKU_INVALID;
        } else if (!worker->kernels) {
            bkt_puzzle puzzle =
                bkt_puzzle_borrow(&set->series.rules, bkt_set_grid(set, slice.begin + i));
            found[i] = (uint8_t)bkt_puzzle_solve(run, &puzzle, &worker->state, limit, answers);
        }
        if (found[i] == BKT_SUDOKU_NONE || found[i] == BKT_SUDOKU_INVALID)
            memset(answers, 0, cells);
        answers[cells] = found[i];
    }
    bkt_set_note_verdicts(run, slice.begin, found, count);
}

static void report(bkt_run *run, uint64_t index, const char *digits, bkt_sudoku_verdict verdict) {
    size_t length = digits ? strlen(digits) : 0;
    uint8_t *row = digits ? bkt_run_row(run, length + 1) : bkt_run_rows(run, 1);
    if (!row)
        return;
    for (size_t i = 0; i < length; i++)
        row[i] = (uint8_t)(digits[i] - '0');
    row[length] = (uint8_t)verdict;
    bkt_set_note_verdicts(run, index, row + length, 1);
}

static bkt_sudoku_verdict rate(const bkt_set *set, bkt_series_worker *worker, uint64_t index,
                               bkt_sudoku_verdict solved) {
    if (solved != BKT_SUDOKU_SOLVED ||
        !bkt_candidates_load(&worker->state, bkt_set_grid(set, index)))
        return solved;
    return bkt_apply_techniques(&worker->state, BKT_SUDOKU_HARD);
}

/* Ratings, and counts up to 2. */
static void solve_and_describe(bkt_run *run, bkt_series_worker *worker, bkt_range slice) {
    const bkt_set *set = (const bkt_set *)run->job->problem;
    size_t width = set->series.rules.cell_count + 1;
    uint8_t *answers = bkt_run_alloc(run, slice.end - slice.begin, width);
    if (!answers)
        return;
    solve(run, worker, slice, answers);
    for (uint64_t index = slice.begin; index < slice.end && !bkt_run_stopped(run); index++) {
        bkt_sudoku_verdict verdict = answers[(index - slice.begin + 1) * width - 1];
        if (set->puzzles.question == BKT_SUDOKU_COUNT) {
            char digit[2] = {(char)(verdict == BKT_SUDOKU_INVALID ? 0 : '0' + verdict)};
            report(run, index, digit, verdict);
        } else {
            report(run, index, NULL, rate(set, worker, index, verdict));
        }
    }
    bkt_run_free(answers);
}

/* `quick` is the count, if the kernels have found it already. */
static void count_puzzle(bkt_run *run, bkt_series_worker *worker, uint64_t index, uint64_t quick,
                         mpz_t count) {
    const bkt_set *set = (const bkt_set *)run->job->problem;
    uint64_t limit = set->puzzles.limit;
    if (!bkt_set_is_sound(set, index, 1)) {
        report(run, index, "", BKT_SUDOKU_INVALID);
        return;
    }
    bkt_puzzle puzzle = bkt_puzzle_borrow(&set->series.rules, bkt_set_grid(set, index));
    if (worker->kernels &&
        (quick != BKT_SUDOKU9_UNFINISHED ||
         bkt_sudoku9_count(worker->kernels, puzzle.givens, limit ? limit : UINT64_MAX, &quick)))
        mpz_set_ui(count, quick);
    else if (!bkt_run_nested_count(run, &puzzle.problem, limit, count))
        return;
    char *digits = bkt_run_alloc(run, mpz_sizeinbase(count, 10) + 2, 1);
    if (digits)
        report(run, index, mpz_get_str(digits, 10, count),
               mpz_cmp_ui(count, 1) > 0 ? BKT_SUDOKU_MULTIPLE : (unsigned)mpz_get_ui(count));
    bkt_run_free(digits);
}

static void count_puzzles(bkt_run *run, bkt_series_worker *worker, bkt_range slice) {
    const bkt_set *set = (const bkt_set *)run->job->problem;
    uint64_t limit = set->puzzles.limit, quick[COUNT_SLICE] = {0};
    if (worker->kernels)
        bkt_sudoku9_count_many(worker->kernels, bkt_set_grid(set, slice.begin),
                               slice.end - slice.begin, limit ? limit : UINT64_MAX, quick);
    mpz_t count;
    mpz_init(count);
    for (uint64_t index = slice.begin; index < slice.end && !bkt_run_stopped(run); index++)
        count_puzzle(run, worker, index, quick[index - slice.begin], count);
    mpz_clear(count);
}

static void answer_slice(bkt_run *run, bkt_series_worker *worker, bkt_range slice) {
    const bkt_set *set = (const bkt_set *)run->job->problem;
    if (rows_are_grids(&set->puzzles)) {
        uint8_t *rows = bkt_run_rows(run, slice.end - slice.begin);
        if (rows)
            solve(run, worker, slice, rows);
    } else if (solutions_needed(&set->puzzles)) {
        solve_and_describe(run, worker, slice);
    } else {
        count_puzzles(run, worker, slice);
    }
}

void bkt_set_mark_givens(const bkt_set *set, uint64_t index, uint8_t *grid) {
    const uint8_t *givens = bkt_set_grid(set, index);
    for (unsigned cell = 0; cell < set->series.rules.cell_count; cell++)
        grid[cell] = givens[cell] ? givens[cell] | GIVEN : grid[cell];
}

/* A rating is shown under its puzzle, not under the solution. */
static void picture_slice(bkt_run *run, bkt_series_worker *worker, bkt_range slice) {
    const bkt_set *set = (const bkt_set *)run->job->problem;
    size_t cells = set->series.rules.cell_count;
    uint8_t *row = bkt_run_rows(run, slice.end - slice.begin);
    if (!row)
        return;
    solve(run, worker, slice, row);
    for (uint64_t index = slice.begin; index < slice.end && !bkt_run_stopped(run); index++) {
        if (set->puzzles.question == BKT_SUDOKU_RATE) {
            memset(row, 0, cells);
            row[cells] = (uint8_t)rate(set, worker, index, row[cells]);
        }
        bkt_set_mark_givens(set, index, row);
        row += cells + 1;
    }
}

static void draw(const bkt_problem *problem, const bkt_batch *batch, size_t row,
                 bkt_picture *picture) {
    const bkt_set *set = (const bkt_set *)problem;
    const uint8_t *values = (const uint8_t *)batch->values + bkt_batch_start(batch, row);
    unsigned cells = set->series.rules.cell_count;
    uint8_t grid[BKT_LATIN_MAX_ORDER * BKT_LATIN_MAX_ORDER], givens[sizeof grid];
    for (unsigned cell = 0; cell < cells; cell++) {
        grid[cell] = values[cell] % GIVEN;
        givens[cell] = values[cell] / GIVEN;
    }
    bkt_sudoku_verdict verdict = set->extras.all ? BKT_SUDOKU_SOLVED : values[cells];
    if (verdict != BKT_SUDOKU_INVALID)
        bkt_grid_draw(&set->series.rules, givens, grid, picture);
    if (verdict != BKT_SUDOKU_SOLVED)
        bkt_picture_caption(picture, "%s", bkt_sudoku_verdict_name(verdict));
}

static bool fingerprint(const bkt_problem *problem, bkt_fingerprint *print) {
    const bkt_set *set = (const bkt_set *)problem;
    bkt_rules_fingerprint(&set->series.rules, print);
    bkt_fingerprint_number(print, set->extras.all ? UINT64_MAX : set->puzzles.question);
    bkt_fingerprint_number(print, set->puzzles.limit);
    bkt_fingerprint_bytes(print, set->puzzles.grids,
                          set->puzzles.count * set->series.rules.cell_count);
    return true;
}

static const bkt_solver *choose(const bkt_job *job) {
    const bkt_set *set = (const bkt_set *)job->problem;
    return set->extras.all ? &bkt_set_lists_solver : bkt_series_choose(job);
}

static const bkt_problem_kind kind = {
    .name = "sudoku set",
    .choose = choose,
    .fingerprint = fingerprint,
    .destroy = bkt_series_destroy,
};

static const bkt_problem_kind drawn_kind = {
    .name = "sudoku set",
    .choose = choose,
    .fingerprint = fingerprint,
    .draw = draw,
    .destroy = bkt_series_destroy,
};

/* A real count may take any time, so it is shared out in small slices unless there are many. */
static uint64_t slice_of(const bkt_set *set) {
    const bkt_sudoku_rules *rules = &set->series.rules;
    size_t share = 1 + set->puzzles.count / FEWEST_COUNT_SLICES;
    if (!solutions_needed(&set->puzzles) && rules->classic)
        return share < COUNT_SLICE ? share : COUNT_SLICE;
    if (!solutions_needed(&set->puzzles))
        return set->puzzles.count < KERNEL_SLICE ? 1 : 1 + OTHER_SLICE / rules->cell_count;
    if (rules->classic)
        return KERNEL_SLICE;
    return rules->cell_count > CELLS ? 1 : OTHER_SLICE / rules->cell_count;
}

static size_t width_of(const bkt_set *set) {
    if (set->extras.all || set->extras.pictures || rows_are_grids(&set->puzzles))
        return set->series.rules.cell_count + !set->extras.all;
    return set->puzzles.question == BKT_SUDOKU_RATE ? 1 : BKT_RAGGED;
}

bkt_status bkt_set_new(const bkt_sudoku_shape *shape, const bkt_sudoku_puzzles *puzzles,
                       bkt_set_extras extras, bkt_problem **problem, bkt_error *error) {
    *problem = NULL;
    if (puzzles->question > BKT_SUDOKU_RATE)
        return bkt_fail(error, BKT_BAD_INPUT, "there is no question %u", puzzles->question);
    bkt_series *series;
    bkt_status status = bkt_series_new(sizeof(bkt_set), shape, &series, error);
    if (status)
        return status;
    bkt_set *set = (bkt_set *)series;
    set->puzzles = *puzzles;
    set->extras = extras;
    series->count = puzzles->count;
    series->slice = slice_of(set);
    series->make = extras.pictures ? picture_slice : answer_slice;
    series->problem.kind = extras.pictures ? &drawn_kind : &kind;
    series->problem.width = width_of(set);
    *problem = &series->problem;
    return BKT_OK;
}

bkt_status bkt_sudoku_set(const bkt_sudoku_shape *shape, const bkt_sudoku_puzzles *puzzles,
                          bkt_problem **problem, bkt_error *error) {
    return bkt_set_new(shape, puzzles, (bkt_set_extras){0}, problem, error);
}
