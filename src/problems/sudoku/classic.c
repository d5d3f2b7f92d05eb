/* Counts or lists one classic puzzle on the 9x9 kernels. A task is the puzzle with more givens. */
#include "problems/sudoku/classic.h"

#include "problems/sudoku/puzzle.h"

enum { SIZE = 9, CELLS = BKT_SUDOKU9_CELLS };

void bkt_classic_pack(const uint8_t *grid, uint32_t *words) {
    memset(words, 0, BKT_CLASSIC_WORDS * sizeof *words);
    for (unsigned cell = 0; cell < CELLS; cell++)
        words[cell / SIZE] = 10 * words[cell / SIZE] + grid[cell];
}

void bkt_classic_unpack(const uint32_t *words, uint8_t *grid) {
    for (unsigned row = 0; row < SIZE; row++)
        for (uint32_t column = SIZE, digits = words[row]; column--; digits /= 10)
            grid[row * SIZE + column] = (uint8_t)(digits % 10);
}

static void defer_grid(bkt_run *run, const uint8_t *grid) {
    uint32_t words[BKT_CLASSIC_WORDS];
    bkt_classic_pack(grid, words);
    bkt_run_defer(run, words, BKT_CLASSIC_WORDS, 0);
}

static bool is_valid(const bkt_job *job, bkt_task task) {
    (void)job;
    return task.size == BKT_CLASSIC_WORDS;
}

static void plan(bkt_run *run) {
    defer_grid(run, ((const bkt_puzzle *)run->job->problem)->givens);
}

/* A thread's state is the place for its kernels, which are made when a task first needs them:
 * their megabytes take longer to get than most puzzles take to solve. */
static void *open_state(bkt_run *run) {
    return bkt_run_alloc(run, 1, sizeof(bkt_sudoku9 *));
}

static void close_state(void *state) {
    bkt_run_free(*(bkt_sudoku9 **)state);
    bkt_run_free(state);
}

static void split(bkt_run *run, void *state, bkt_task task) {
    (void)state;
    uint8_t grid[CELLS], parts[SIZE][CELLS];
    bkt_classic_unpack(task.words, grid);
    unsigned count = memchr(grid, 0, CELLS) ? bkt_sudoku9_split(run->job->isa, grid, parts) : 0;
    for (unsigned i = 0; i < count; i++)
        defer_grid(run, parts[i]);
}

static bool count_slice(bkt_run *run, bkt_sudoku9 *kernels, const uint8_t *grid) {
    uint64_t count;
    if (!bkt_sudoku9_count(kernels, grid, run->wanted, &count))
        return false;
    bkt_run_count(run, count);
    return true;
}

static bool list_slice(bkt_run *run, bkt_sudoku9 *kernels, const uint8_t *grid) {
    size_t count;
    if (!bkt_sudoku9_list(kernels, grid, run->wanted, &count))
        return false;
    void *rows = count ? bkt_run_rows(run, count) : NULL;
    if (rows)
        bkt_sudoku9_write_list(kernels, count, rows);
    return true;
}

/* False, with nothing done, if the grid has several solutions. */
static bool settle_alone(bkt_run *run, const uint8_t *grid) {
    uint8_t solution[CELLS];
    unsigned found = bkt_sudoku9_solve_one(run->job->isa, grid, 0, 2, solution);
    if (found > 1)
        return false;
    run->nodes++;
    void *row = found && !run->job->counting ? bkt_run_rows(run, 1) : NULL;
    if (row)
        memcpy(row, solution, CELLS);
    if (run->job->counting)
        bkt_run_count(run, found);
    return true;
}

static void run_task(bkt_run *run, void *state, bkt_task task) {
    bkt_sudoku9 **place = state;
    uint8_t grid[CELLS];
    bkt_classic_unpack(task.words, grid);
    if (!*place && !settle_alone(run, grid))
        *place = bkt_sudoku9_init(run->job->isa,
                                  bkt_run_alloc(run, 1, bkt_sudoku9_bytes(run->job->isa)));
    bkt_sudoku9 *kernels = *place;
    if (!kernels)
        return;
    uint64_t nodes = bkt_sudoku9_nodes(kernels);
    if (!(run->job->counting ? count_slice : list_slice)(run, kernels, grid))
        split(run, state, task);
    run->nodes += bkt_sudoku9_nodes(kernels) - nodes;
}

const bkt_solver bkt_sudoku_classic_solver = {
    .method = "9x9 kernels",
    .tasks = "sudoku/grids",
    .plan = plan,
    .open = open_state,
    .close = close_state,
    .run = run_task,
    .split = split,
    .valid = is_valid,
};
