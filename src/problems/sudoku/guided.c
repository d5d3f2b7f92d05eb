/* Long lists of a large grid with few givens. Its solutions are countless, yet a tree search can
 * spend for ever under one early mistake, while exact cover finds any few of them quickly. So this
 * takes one solution as a guide, and divides all others by the first cell in which they differ from
 * it. The parts that differ latest are the smallest, and come first. Latest of all stand rectangles
 * of cells whose two numbers can change places, since each of them doubles the solutions for free.
 *
 * A task is a grid, four cells a word. It stands for the solutions that agree with its plain
 * numbers, and that differ from at least one of those marked GUIDE, if there are any. */
#include <stdlib.h>

#include "problems/sudoku/puzzle.h"

enum {
    MAX_CELLS = BKT_LATIN_MAX_ORDER * BKT_LATIN_MAX_ORDER,
    GUIDE = 0x80,
    LEAST_SIZE = 20,  /* a tree search copes with smaller grids, and lists faster */
    LOOSE_MARKS = 6,  /* the mean number of values left to an open cell of a loose grid */
    FEW = 16,         /* solutions, which exact cover finds with no guide */
    SMALL_PART = 128, /* open cells; exact cover is asked for many solutions of such a part */
    MANY = 256,
};

typedef struct {
    bkt_candidates state;
    uint8_t grid[MAX_CELLS];
    bkt_buffer found; /* solutions of `grid` */
    size_t found_count;
} worker;

bool bkt_sudoku_needs_guide(const bkt_job *job) {
    const bkt_puzzle *puzzle = (const bkt_puzzle *)job->problem;
    const bkt_sudoku_rules *rules = &puzzle->rules;
    if (rules->size < LEAST_SIZE || job->limit <= FEW ||
        (job->counting && job->limit == UINT64_MAX))
        return false;
    bkt_marks placed[3 * BKT_LATIN_MAX_ORDER] = {0};
    for (unsigned cell = 0; cell < rules->cell_count; cell++)
        for (unsigned k = 0; puzzle->givens[cell] && k < rules->cell_units[cell].count; k++)
            placed[rules->cell_units[cell].units[k]] |= bkt_marks_of(puzzle->givens[cell] - 1U);
    bkt_candidates state = {.rules = rules, .placed = placed};
    size_t open = 0, marks = 0;
    for (unsigned cell = 0; cell < rules->cell_count; cell++) {
        open += !puzzle->givens[cell];
        marks += puzzle->givens[cell] ? 0 : bkt_marks_count(bkt_candidates_unplaced(&state, cell));
    }
    return open > SMALL_PART && marks > LOOSE_MARKS * open;
}

static unsigned cells_of(const bkt_job *job) {
    return ((const bkt_puzzle *)job->problem)->rules.cell_count;
}

static uint8_t cell_at(bkt_task task, unsigned cell) {
    return (uint8_t)(task.words[cell / 4] >> cell % 4 * 8);
}

static void defer_grid(bkt_run *run, const uint8_t *grid) {
    uint32_t words[MAX_CELLS / 4] = {0};
    unsigned cells = cells_of(run->job);
    for (unsigned cell = 0; cell < cells; cell++)
        words[cell / 4] |= (uint32_t)grid[cell] << cell % 4 * 8;
    bkt_run_defer(run, words, (cells + 3) / 4, 0);
}

static bool is_valid(const bkt_job *job, bkt_task task) {
    const bkt_sudoku_rules *rules = &((const bkt_puzzle *)job->problem)->rules;
    bool valid = task.size == (rules->cell_count + 3) / 4;
    for (unsigned cell = 0; valid && cell < rules->cell_count; cell++)
        valid = cell_at(task, cell) % GUIDE <= rules->size;
    return valid;
}

static void plan(bkt_run *run) {
    defer_grid(run, ((const bkt_puzzle *)run->job->problem)->givens);
}

static void *open_worker(bkt_run *run) {
    worker *self = calloc(1, sizeof *self);
    if (!self ||
        !bkt_candidates_open(&self->state, &((const bkt_puzzle *)run->job->problem)->rules))
        bkt_run_out_of_memory(run);
    return self;
}

static void close_worker(void *state) {
    worker *self = state;
    bkt_candidates_close(&self->state);
    bkt_buffer_free(&self->found);
    free(self);
}

static bool keep_rows(void *user, const bkt_batch *batch) {
    worker *self = user;
    self->found_count += batch->count;
    return bkt_buffer_append(&self->found, batch->values, batch->count * batch->width);
}

static unsigned region_of(const bkt_sudoku_rules *rules, unsigned cell) {
    return rules->has_regions ? rules->cell_units[cell].units[2] : 0;
}

/* Marks, as the guide in `grid`, rectangles of open cells that have no cell in common, and whose
 * numbers can change places. Any other choice of cells would be right too, but slower. */
static void mark_rectangles(const bkt_candidates *state, uint8_t *grid) {
    const bkt_sudoku_rules *rules = state->rules;
    unsigned size = rules->size;
    uint8_t row_of[BKT_LATIN_MAX_ORDER][BKT_LATIN_MAX_ORDER + 1]; /* by column and number */
    for (unsigned cell = 0; cell < rules->cell_count; cell++)
        row_of[cell % size][grid[cell]] = (uint8_t)(cell / size);
    for (unsigned a = 0; a < rules->cell_count; a++) {
        for (unsigned b = a + 1; !state->grid[a] && grid[a] < GUIDE && b % size; b++) {
            unsigned c = row_of[b % size][grid[a]] * size + a % size, d = c + b - a;
            if (state->grid[b] || state->grid[c] || state->grid[d] || grid[b] != grid[c] ||
                (grid[b] | grid[d]) & GUIDE)
                continue;
            unsigned across = region_of(rules, a) == region_of(rules, b) ? b : c;
            if (region_of(rules, a) == region_of(rules, across) &&
                region_of(rules, d) == region_of(rules, b + c - across))
                for (unsigned i = 0; i < 4; i++)
                    grid[(unsigned[]){a, b, c, d}[i]] |= GUIDE;
        }
    }
}

/* The other solutions: those that differ from the guide only in its rectangles, then the rest. */
static void defer_others(bkt_run *run, worker *self, const uint8_t *guide) {
    unsigned cells = cells_of(run->job), inside = 0;
    memcpy(self->grid, guide, cells);
    mark_rectangles(&self->state, self->grid);
    for (unsigned cell = 0; cell < cells; cell++)
        inside += self->grid[cell] >= GUIDE;
    if (inside)
        defer_grid(run, self->grid);
    for (unsigned cell = 0; cell < cells; cell++)
        self->grid[cell] =
            self->grid[cell] >= GUIDE ? 0 : guide[cell] | (self->state.grid[cell] ? 0 : GUIDE);
    if (inside < self->state.open)
        defer_grid(run, self->grid);
}

/* Reports all solutions of the grid if they are few, and otherwise one, which guides the rest. */
static void solve_grid(bkt_run *run, worker *self) {
    unsigned cells = cells_of(run->job);
    bkt_puzzle part = bkt_puzzle_borrow(self->state.rules, self->grid);
    if (!bkt_puzzle_reduce(&part, &self->state))
        return;
    self->found.size = self->found_count = 0;
    size_t enough = self->state.open <= SMALL_PART ? MANY : 2;
    bool finished = bkt_run_nested_list(run, &part.problem, enough, keep_rows, self);
    if (self->found.failed)
        bkt_run_out_of_memory(run);
    size_t count = self->found_count;
    if (!finished || self->found.failed || !count)
        return;
    const uint8_t *solutions = (const uint8_t *)self->found.data;
    if (count == enough) {
        defer_others(run, self, solutions);
        count = 1;
    }
    if (run->job->counting) {
        bkt_run_count(run, count);
        return;
    }
    void *rows = bkt_run_rows(run, count);
    if (rows)
        memcpy(rows, solutions, count * cells);
}

/* The grids with each value, but for `except`, that a blank cell can take. */
static void defer_values(bkt_run *run, worker *self, unsigned cell, unsigned except) {
    if (!bkt_candidates_load(&self->state, self->grid))
        return;
    for (bkt_marks rest = self->state.marks[cell]; rest; rest &= rest - 1) {
        self->grid[cell] = (uint8_t)(bkt_marks_first(rest) + 1);
        if (self->grid[cell] != except)
            defer_grid(run, self->grid);
    }
}

/* Loads the task. If it has a guide, hands it back in parts: those in which the guide's last cell
 * is the first to differ, and then the others. */
static bool divide_guide(bkt_run *run, worker *self, bkt_task task) {
    unsigned guides = 0, last = 0;
    for (unsigned cell = 0; cell < cells_of(run->job); cell++) {
        self->grid[cell] = cell_at(task, cell) % GUIDE;
        guides += cell_at(task, cell) >= GUIDE;
        last = cell_at(task, cell) >= GUIDE ? cell : last;
    }
    if (!guides)
        return false;
    self->grid[last] = 0;
    defer_values(run, self, last, cell_at(task, last) % GUIDE);
    for (unsigned cell = 0; cell <= last; cell++)
        self->grid[cell] = cell < last ? cell_at(task, cell) : 0;
    if (guides > 1)
        defer_grid(run, self->grid);
    return true;
}

static void run_task(bkt_run *run, void *state, bkt_task task) {
    if (!divide_guide(run, state, task))
        solve_grid(run, state);
}

static void split(bkt_run *run, void *state, bkt_task task) {
    worker *self = state;
    const uint8_t *blank =
        divide_guide(run, self, task) ? NULL : memchr(self->grid, 0, cells_of(run->job));
    if (blank)
        defer_values(run, self, (unsigned)(blank - self->grid), 0);
}

const bkt_solver bkt_sudoku_guided_solver = {
    .method = "exact cover around a known solution",
    .tasks = "sudoku/guided",
    .plan = plan,
    .open = open_worker,
    .close = close_worker,
    .run = run_task,
    .split = split,
    .valid = is_valid,
};
