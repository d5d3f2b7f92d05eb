/* Counts or lists one classic puzzle on the 9x9 kernels. A task is the puzzle with more givens:
 * nine words, each a row read as a decimal number with 0 for a blank. */
#include "problems/sudoku/puzzle.h"
#include "problems/sudoku9/sudoku9.h"

enum { SIZE = 9, CELLS = BKT_SUDOKU9_CELLS, SLICE_ROWS = BKT_SUDOKU9_LIST_ROOM };

typedef struct {
    bkt_sudoku9 *kernels;
    uint8_t solutions[SLICE_ROWS * CELLS];
    _Alignas(64) uint8_t memory[]; /* of the kernels */
} worker;

static void defer_grid(bkt_run *run, const uint8_t *grid) {
    uint32_t rows[SIZE] = {0};
    for (unsigned cell = 0; cell < CELLS; cell++)
        rows[cell / SIZE] = 10 * rows[cell / SIZE] + grid[cell];
    bkt_run_defer(run, rows, SIZE, 0);
}

static void read_grid(bkt_task task, uint8_t *grid) {
    for (unsigned row = 0; row < SIZE; row++)
        for (uint32_t column = SIZE, digits = task.words[row]; column--; digits /= 10)
            grid[row * SIZE + column] = (uint8_t)(digits % 10);
}

static bool is_valid(const bkt_job *job, bkt_task task) {
    (void)job;
    return task.size == SIZE;
}

static void plan(bkt_run *run) {
    defer_grid(run, ((const bkt_puzzle *)run->job->problem)->givens);
}

/* A thread's state is the place for its worker, which is made when a task first needs it: its
 * megabytes take longer to get than most puzzles take to solve. */
static void *open_state(bkt_run *run) {
    return bkt_run_alloc(run, 1, sizeof(worker *));
}

static void close_state(void *state) {
    bkt_run_free(*(worker **)state);
    bkt_run_free(state);
}

static worker *new_worker(bkt_run *run) {
    bkt_isa isa = run->job->isa;
    worker *self = bkt_run_alloc(run, 1, sizeof *self + bkt_sudoku9_bytes(isa));
    if (self)
        self->kernels = bkt_sudoku9_init(isa, self->memory);
    return self;
}

static void split(bkt_run *run, void *state, bkt_task task) {
    (void)state;
    uint8_t grid[CELLS], parts[SIZE][CELLS];
    read_grid(task, grid);
    unsigned count = memchr(grid, 0, CELLS) ? bkt_sudoku9_split(run->job->isa, grid, parts) : 0;
    for (unsigned i = 0; i < count; i++)
        defer_grid(run, parts[i]);
}

static bool count_slice(bkt_run *run, worker *self, const uint8_t *grid) {
    uint64_t count;
    if (!bkt_sudoku9_count(self->kernels, grid, run->wanted, &count))
        return false;
    bkt_run_count(run, count);
    return true;
}

static bool list_slice(bkt_run *run, worker *self, const uint8_t *grid) {
    size_t room = run->wanted < SLICE_ROWS ? run->wanted + 1 : SLICE_ROWS, count;
    if (!bkt_sudoku9_list(self->kernels, grid, self->solutions, room, &count))
        return false;
    void *rows = count ? bkt_run_rows(run, count) : NULL;
    if (rows)
        memcpy(rows, self->solutions, count * CELLS);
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
    worker **place = state;
    uint8_t grid[CELLS];
    read_grid(task, grid);
    if (!*place && (settle_alone(run, grid) || !(*place = new_worker(run))))
        return;
    worker *self = *place;
    uint64_t nodes = bkt_sudoku9_nodes(self->kernels);
    if (!(run->job->counting ? count_slice : list_slice)(run, self, grid))
        split(run, state, task);
    run->nodes += bkt_sudoku9_nodes(self->kernels) - nodes;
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
