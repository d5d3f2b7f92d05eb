#include "problems/sudoku/series.h"

#include <stdlib.h>

bkt_status bkt_series_new(size_t size, const bkt_sudoku_shape *shape, bkt_series **series,
                          bkt_error *error) {
    bkt_series *self = *series = calloc(1, size);
    if (!self)
        return bkt_out_of_memory(error);
    self->problem.value_size = 1;
    bkt_status status = bkt_rules_init(&self->rules, shape, error);
    if (status) {
        bkt_series_destroy(&self->problem);
        *series = NULL;
    }
    return status;
}

void bkt_series_destroy(bkt_problem *problem) {
    bkt_rules_clear(&((bkt_series *)problem)->rules);
    free(problem);
}

void bkt_series_plan(bkt_run *run) {
    const bkt_series *series = (const bkt_series *)run->job->problem;
    bkt_run_defer_range(run, (bkt_range){0, series->count}, series->slice);
}

void *bkt_series_open(bkt_run *run) {
    const bkt_sudoku_rules *rules = &((const bkt_series *)run->job->problem)->rules;
    bkt_series_worker *worker = calloc(1, sizeof *worker);
    bkt_isa isa = run->job->isa;
    if (!worker || !bkt_candidates_open(&worker->state, rules))
        bkt_run_out_of_memory(run);
    else if (rules->classic)
        worker->kernels = bkt_sudoku9_init(isa, bkt_run_alloc(run, 1, bkt_sudoku9_bytes(isa)));
    return worker;
}

void bkt_series_close(void *state) {
    bkt_series_worker *worker = state;
    bkt_run_free(worker->kernels);
    bkt_candidates_close(&worker->state);
    free(worker);
}

static bool is_valid(const bkt_job *job, bkt_task task) {
    return bkt_task_is_range(task, ((const bkt_series *)job->problem)->count);
}

static bool has_stopped(void *run) {
    return bkt_run_stopped(run);
}

static void run_task(bkt_run *run, void *state, bkt_task task) {
    const bkt_series *series = (const bkt_series *)run->job->problem;
    bkt_series_worker *worker = state;
    uint64_t most = series->slice;
    bkt_range range = bkt_task_range(task);
    uint64_t size = range.end - range.begin;
    if (run->job->counting) {
        bkt_run_count(run, size);
        return;
    }
    size = size < most ? size : most;
    size = size < run->wanted ? size : run->wanted;
    if (worker->kernels)
        bkt_sudoku9_watch(worker->kernels, has_stopped, run);
    uint64_t nodes = worker->kernels ? bkt_sudoku9_nodes(worker->kernels) : 0;
    bkt_run_method(run, worker->kernels ? "9x9 kernels" : "singles, then exact cover");
    series->make(run, worker, (bkt_range){range.begin, range.begin + size});
    run->nodes += worker->kernels ? bkt_sudoku9_nodes(worker->kernels) - nodes : 0;
    if (!bkt_run_stopped(run))
        bkt_run_defer_range(run, (bkt_range){range.begin + size, range.end}, most);
}

const bkt_solver *bkt_series_choose(const bkt_job *job) {
    static const bkt_solver solver = {
        .method = "puzzle by puzzle",
        .tasks = "sudoku/puzzles",
        .plan = bkt_series_plan,
        .open = bkt_series_open,
        .close = bkt_series_close,
        .run = run_task,
        .split = bkt_range_split,
        .valid = is_valid,
    };
    (void)job;
    return &solver;
}
