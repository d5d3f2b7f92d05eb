/* The solutions of each puzzle of a set, one puzzle after another. A task is a range of puzzles, or
 * what is left of one classic puzzle: its number, how many more solutions are wanted, and grids
 * that share them out, the last first. A puzzle of another shape is listed in one piece. */
#include "problems/sudoku/classic.h"
#include "problems/sudoku/set.h"

enum {
    CELLS = BKT_SUDOKU9_CELLS,
    HEAD_WORDS = 4,
    MOST_GRIDS = 8 * CELLS, /* each split settles a cell, and leaves at most 8 grids waiting */
    SLICE_NODES = 30000,
};

typedef struct {
    uint64_t index, wanted;
    size_t count;
    uint32_t words[HEAD_WORDS + MOST_GRIDS * BKT_CLASSIC_WORDS];
} leftover;

static const bkt_set *set_of(const bkt_run *run) {
    return (const bkt_set *)run->job->problem;
}

static uint32_t *grid_words(leftover *rest, size_t place) {
    return rest->words + HEAD_WORDS + place * BKT_CLASSIC_WORDS;
}

/* Reports solutions, and returns the room for them: NULL in a count, or after a failure. */
static uint8_t *report(bkt_run *run, leftover *rest, size_t count) {
    if (rest->wanted != UINT64_MAX && !(rest->wanted -= count)) {
        bkt_run_mark(run, BKT_SUDOKU_MARK_LIMITED);
        rest->count = 0;
    }
    if (!run->job->counting)
        return count ? bkt_run_rows(run, count) : NULL;
    bkt_run_count(run, count);
    return NULL;
}

static void mark_givens(const bkt_set *set, uint64_t index, uint8_t *rows, size_t count) {
    for (size_t i = 0; set->extras.pictures && i < count; i++)
        bkt_set_mark_givens(set, index, rows + i * set->series.rules.cell_count);
}

typedef struct {
    bkt_run *run;
    leftover *rest;
} listing;

static bool copy_rows(void *user, const bkt_batch *batch) {
    const listing *self = user;
    /* The rows of a slice are no part of the memory that the driver counts, and they double. */
    if (!bkt_run_needs(self->run, 2.0 * (double)self->run->used))
        return false;
    uint8_t *rows = report(self->run, self->rest, batch->count);
    if (rows) {
        memcpy(rows, batch->values, batch->count * batch->width);
        mark_givens(set_of(self->run), self->rest->index, rows, batch->count);
    }
    return rows || !bkt_run_stopped(self->run);
}

static void start_puzzle(bkt_run *run, leftover *rest, uint64_t index) {
    const bkt_set *set = set_of(run);
    const uint8_t *givens = bkt_set_grid(set, index);
    rest->index = index;
    rest->wanted = set->puzzles.limit ? set->puzzles.limit : UINT64_MAX;
    uint64_t before = run->found;
    uint8_t verdict = BKT_SUDOKU_INVALID, solution[CELLS];
    if (!bkt_set_is_sound(set, index, 1)) {
        /* It has no rows. */
    } else if (!set->series.rules.classic) {
        bkt_puzzle puzzle = bkt_puzzle_borrow(&set->series.rules, givens);
        bkt_run_nested_list(run, &puzzle.problem, set->puzzles.limit, copy_rows,
                            &(listing){run, rest});
        verdict = run->found - before > 1 ? BKT_SUDOKU_MULTIPLE : (uint8_t)(run->found - before);
    } else {
        verdict = (uint8_t)bkt_sudoku9_solve_one(run->job->isa, givens, 0, 2, solution);
        if (verdict == BKT_SUDOKU_SOLVED)
            copy_rows(&(listing){run, rest}, &(bkt_batch){1, solution, 1, CELLS, NULL});
        else if (verdict == BKT_SUDOKU_MULTIPLE)
            bkt_classic_pack(givens, grid_words(rest, rest->count++));
    }
    bkt_set_note_verdicts(run, index, &verdict, 1);
}

/* Lists the next grid, or puts its parts in its place. */
static void take_grid(bkt_run *run, bkt_sudoku9 *kernels, leftover *rest) {
    uint8_t grid[CELLS], parts[9][CELLS];
    bkt_classic_unpack(grid_words(rest, --rest->count), grid);
    size_t count;
    if (bkt_sudoku9_list(kernels, grid, rest->wanted, &count)) {
        uint8_t *rows = report(run, rest, count);
        if (rows) {
            bkt_sudoku9_write_list(kernels, count, rows);
            mark_givens(set_of(run), rest->index, rows, count);
        }
        return;
    }
    count = bkt_sudoku9_split(run->job->isa, grid, parts);
    if (rest->count + count > MOST_GRIDS)
        bkt_run_bad_task(run);
    else
        while (count--)
            bkt_classic_pack(parts[count], grid_words(rest, rest->count++));
}

/* With no limit to share, each grid can go to a thread of its own. */
static void defer_leftover(bkt_run *run, leftover *rest) {
    uint32_t one[HEAD_WORDS + BKT_CLASSIC_WORDS] = {
        (uint32_t)rest->index, (uint32_t)(rest->index >> 32), (uint32_t)rest->wanted,
        (uint32_t)(rest->wanted >> 32)};
    if (rest->wanted != UINT64_MAX) {
        memcpy(rest->words, one, HEAD_WORDS * sizeof *one);
        bkt_run_defer(run, rest->words, HEAD_WORDS + rest->count * BKT_CLASSIC_WORDS, 1);
        return;
    }
    for (size_t place = rest->count; place--;) {
        memcpy(one + HEAD_WORDS, grid_words(rest, place), BKT_CLASSIC_WORDS * sizeof *one);
        bkt_run_defer(run, one, sizeof one / sizeof *one, 1.0 / (double)rest->count);
    }
}

static void run_task(bkt_run *run, void *state, bkt_task task) {
    bkt_sudoku9 *kernels = ((bkt_series_worker *)state)->kernels;
    bkt_range range = bkt_task_range(task);
    leftover rest;
    rest.count = (task.size - HEAD_WORDS) / BKT_CLASSIC_WORDS;
    if (rest.count) {
        memcpy(rest.words, task.words, task.size * sizeof *task.words);
        rest.index = range.begin;
        rest.wanted = range.end;
        range = (bkt_range){0};
    }
    uint64_t first = range.begin, slice = set_of(run)->series.slice;
    uint64_t before = kernels ? bkt_sudoku9_nodes(kernels) : 0, nodes = 0;
    while (!bkt_run_full(run) && nodes < SLICE_NODES && !bkt_run_stopped(run)) {
        if (rest.count)
            take_grid(run, kernels, &rest);
        else if (range.begin < range.end && range.begin - first < slice)
            start_puzzle(run, &rest, range.begin++);
        else
            break;
        nodes = kernels ? bkt_sudoku9_nodes(kernels) - before : 0;
    }
    run->nodes += nodes;
    if (bkt_run_stopped(run))
        return;
    if (rest.count)
        defer_leftover(run, &rest);
    bkt_run_defer_range(run, range, range.begin - first);
}

static void split(bkt_run *run, void *state, bkt_task task) {
    if (task.size == HEAD_WORDS)
        bkt_range_split(run, state, task);
}

static bool is_valid(const bkt_job *job, bkt_task task) {
    const bkt_series *series = (const bkt_series *)job->problem;
    if (task.size <= HEAD_WORDS)
        return bkt_task_is_range(task, series->count);
    bkt_range head = bkt_task_range(task);
    size_t words = task.size - HEAD_WORDS;
    return series->rules.classic && head.begin < series->count && head.end &&
           words % BKT_CLASSIC_WORDS == 0 && words / BKT_CLASSIC_WORDS <= MOST_GRIDS;
}

const bkt_solver bkt_set_lists_solver = {
    .method = "puzzle by puzzle",
    .tasks = "sudoku/lists",
    .plan = bkt_series_plan,
    .open = bkt_series_open,
    .close = bkt_series_close,
    .run = run_task,
    .split = split,
    .valid = is_valid,
};
