/* A few solutions of a grid with few givens, by local search; exact cover has the last word. */
#include <stdlib.h>

#include "problems/sudoku/puzzle.h"
#include "problems/sudoku/repair.h"

/* The mean number of values left to an open cell, above which local search beats a tree search. */
enum { LOOSE_MARKS = 8 };

bool bkt_puzzle_is_loose(const bkt_puzzle *puzzle) {
    const bkt_sudoku_rules *rules = &puzzle->rules;
    bkt_marks placed[3 * BKT_LATIN_MAX_ORDER] = {0};
    bkt_candidates state = {.rules = rules, .placed = placed};
    for (unsigned cell = 0; cell < rules->cell_count; cell++)
        for (unsigned k = 0; puzzle->givens[cell] && k < rules->cell_units[cell].count; k++)
            placed[rules->cell_units[cell].units[k]] |= bkt_marks_of(puzzle->givens[cell] - 1U);
    size_t open = 0, marks = 0;
    for (unsigned cell = 0; cell < rules->cell_count; cell++) {
        if (!puzzle->givens[cell]) {
            open++;
            marks += bkt_marks_count(bkt_candidates_unplaced(&state, cell));
        }
    }
    return marks > LOOSE_MARKS * open;
}

static bool report(void *user, const bkt_batch *batch) {
    bkt_run *run = user;
    if (run->job->counting) {
        bkt_run_count(run, batch->count);
        return true;
    }
    void *rows = bkt_run_rows(run, batch->count);
    if (rows)
        memcpy(rows, batch->values, batch->count * batch->width);
    return rows != NULL;
}

static bool find_distinct(bkt_run *run, const bkt_candidates *state, uint8_t *grids, size_t count) {
    size_t cells = state->rules->cell_count;
    bkt_random random = bkt_random_stream(0, 0);
    for (size_t i = 0; i < count; i++) {
        if (!bkt_repair(run, state, &random, grids + i * cells))
            return false;
        for (size_t earlier = 0; earlier < i; earlier++)
            if (memcmp(grids + earlier * cells, grids + i * cells, cells) == 0)
                return false;
    }
    return true;
}

static void solve_loose(bkt_run *run, void *unused, bkt_task task) {
    (void)unused;
    (void)task;
    bkt_puzzle puzzle = *(const bkt_puzzle *)run->job->problem;
    size_t count = run->job->limit, cells = puzzle.rules.cell_count;
    uint8_t *grids = malloc(count * cells);
    bkt_candidates state;
    if (!bkt_candidates_open(&state, &puzzle.rules) || !grids) {
        bkt_run_out_of_memory(run);
    } else if (bkt_puzzle_reduce(&puzzle, &state)) {
        puzzle.no_repair = true;
        if (find_distinct(run, &state, grids, count))
            report(run, &(bkt_batch){.count = count, .values = grids, .width = cells});
        else if (!bkt_run_stopped(run))
            bkt_run_nested_list(run, &puzzle.problem, count, report, run);
    }
    bkt_candidates_close(&state);
    free(grids);
}

const bkt_solver bkt_sudoku_loose_solver = {
    .method = "local search",
    .tasks = "sudoku/whole",
    .plan = bkt_puzzle_plan_whole,
    .run = solve_loose,
    .valid = bkt_puzzle_is_whole,
};
