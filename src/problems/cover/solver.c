#include "problems/cover/solver.h"

#include <math.h>
#include <stdlib.h>

#include "problems/cover/method.h"
#include "problems/cover/task.h"

enum {
    SLICE_WORK = 3000000,
    SHORT_SLICE_WORK = 200,
    STRIDE = 100000, /* of work between looks at the limit and at stops */
    /* Weights make the order depend on where slices end, so then their room is the same anywhere.
     */
    WEIGHTED_ROOM = 1 << 17,
};

typedef struct {
    bkt_cover_searcher searcher; /* set up by the first task that needs it */
    bool ready;
    bkt_buffer words;
    bkt_buffer path; /* of the latest split */
    mpz_t count;
} thread_state;

static void free_job(const bkt_cover_job *job) {
    bkt_cover_free(job->owned);
    if (job->free_user)
        job->free_user(job->user);
}

void *bkt_cover_prepare(bkt_run *run, const bkt_cover_job *job) {
    bkt_cover_method *method = bkt_cover_failed(job->cover) ? NULL : calloc(1, sizeof *method);
    if (!method) {
        free_job(job);
        bkt_run_out_of_memory(run);
        return NULL;
    }
    method->job = *job;
    method->visits = !run->job->counting || job->rejects;
    mpz_init(method->count);
    mpz_init_set_ui(method->weight, 1);
    if (job->weight)
        mpz_set(method->weight, job->weight);
    bkt_cover_method_choose(method, run);
    if (method->name)
        bkt_run_method(run, method->name);
    return method;
}

void bkt_cover_release(void *shared) {
    bkt_cover_method *method = shared;
    bkt_cover_method_free(method);
    free_job(&method->job);
    mpz_clears(method->count, method->weight, NULL);
    free(method);
}

void bkt_cover_plan(bkt_run *run) {
    bkt_run_defer(run, NULL, 0, 1);
}

void *bkt_cover_open(bkt_run *run) {
    thread_state *state = calloc(1, sizeof *state);
    if (state)
        mpz_init(state->count);
    else
        bkt_run_out_of_memory(run);
    return state;
}

void bkt_cover_close(void *opened) {
    thread_state *state = opened;
    bkt_cover_tree_free(&state->searcher.tree);
    bkt_buffer_free(&state->words);
    bkt_buffer_free(&state->path);
    mpz_clear(state->count);
    free(state);
}

static bool make_ready(bkt_run *run, thread_state *state) {
    if (!state->ready) {
        bkt_cover_tree_free(&state->searcher.tree);
        state->ready = bkt_cover_searcher_init(&state->searcher, run, run->job->shared);
    }
    return state->ready;
}

static void add_covers(bkt_run *run, thread_state *state, const mpz_t covers) {
    const bkt_cover_method *method = run->job->shared;
    mpz_mul(state->count, covers, method->weight);
    bkt_run_count_big(run, state->count);
}

/* An answer's rows go out in slices, as BKT_COVER_ANSWER and then a place in two words. That task
 * means nothing to another run, so where tasks may be saved all rows go at once. */
static bool is_rest_of_answer(const bkt_run *run, bkt_task task) {
    return !run->job->resumable && task.size == 3 && task.words[0] == BKT_COVER_ANSWER;
}

static void report_answer(bkt_run *run, thread_state *state, size_t at) {
    const bkt_cover_method *method = run->job->shared;
    const uint32_t *rows = (const uint32_t *)method->rows.data;
    size_t end = method->rows.size / sizeof *rows;
    if (run->job->counting)
        add_covers(run, state, method->count);
    for (; at < end && (run->job->resumable || !bkt_run_full(run)); at += rows[at] + 1) {
        if (!bkt_run_solution(run, rows + at + 1, rows[at]))
            return;
    }
    if (at < end && run->found < run->wanted)
        bkt_run_defer(run, (uint32_t[]){BKT_COVER_ANSWER, at, (uint64_t)at >> 32}, 3, 1);
}

/* False if the tree must do the count after all. */
static bool sweep(bkt_run *run, thread_state *state) {
    const bkt_cover_method *method = run->job->shared;
    bkt_sweep_limits limits = {.work = INFINITY, .bytes = INFINITY};
    bkt_sweep_end end = bkt_cover_sweep(method, run, limits, state->count);
    if (end == BKT_SWEEP_COUNTED)
        add_covers(run, state, state->count);
    if (end == BKT_SWEEP_COUNTED || end == BKT_SWEEP_STOPPED)
        return true;
    bkt_run_method(run, bkt_cover_tree_name(method));
    return false;
}

/* Searches for a slice, and returns whether there is a rest to hand back. */
static bool search(bkt_run *run, bkt_cover_searcher *searcher, uint64_t slice) {
    const bkt_cover_method *method = searcher->method;
    bkt_cover_tree *tree = &searcher->tree;
    uint64_t until = tree->engine->work + slice;
    for (size_t values = 0; tree->engine->work < until;) {
        uint64_t pause = until - tree->engine->work > STRIDE ? tree->engine->work + STRIDE : until;
        bkt_cover_event event = bkt_cover_tree_walk(tree, run, pause, method->visits);
        if (event == BKT_COVER_FINISHED || (event == BKT_COVER_PAUSED && bkt_run_stopped(run)))
            return false;
        size_t length =
            event == BKT_COVER_FOUND ? bkt_cover_searcher_row(searcher) : BKT_COVER_REJECT;
        if (length != BKT_COVER_REJECT) {
            tree->count++;
            values += length;
            if (!run->job->counting && !bkt_run_solution(run, searcher->row, length))
                return false;
        }
        if (run->wanted != UINT64_MAX && tree->count >= run->wanted && mpz_sgn(method->weight))
            return false;
        if (!run->job->counting && (tree->failures ? values >= WEIGHTED_ROOM : bkt_run_full(run)))
            break;
    }
    return true;
}

void bkt_cover_run(bkt_run *run, void *opened, bkt_task task) {
    const bkt_cover_method *method = run->job->shared;
    thread_state *state = opened;
    bkt_cover_tree *tree = &state->searcher.tree;
    if (task.size == 0 ? method->start == BKT_COVER_ANSWERED : is_rest_of_answer(run, task)) {
        report_answer(run, state, task.size ? task.words[1] | (uint64_t)task.words[2] << 32 : 0);
        return;
    }
    if (task.size == 0 && method->start == BKT_COVER_BY_SWEEP && sweep(run, state))
        return;
    state->path.size = 0;
    if (!make_ready(run, state) || !bkt_cover_task_load(tree, run, task))
        return;
    uint64_t slice = 8 * tree->engine->work > SLICE_WORK ? 8 * tree->engine->work : SLICE_WORK;
    if (method->job.methods & BKT_COVER_SHORT_SLICES)
        slice = SHORT_SLICE_WORK;
    bool unfinished = search(run, &state->searcher, slice);
    run->nodes += tree->nodes;
    if (run->job->counting && tree->count) {
        bkt_cover_import_count(state->count, tree->count);
        add_covers(run, state, state->count);
    }
    if (unfinished)
        bkt_cover_task_hand_back(tree, run, task, slice, &state->words);
}

void bkt_cover_split(bkt_run *run, void *opened, bkt_task task) {
    const bkt_cover_method *method = run->job->shared;
    thread_state *state = opened;
    bkt_cover_tree *tree = &state->searcher.tree;
    bool by_tree = task.size ? !is_rest_of_answer(run, task) : method->start == BKT_COVER_BY_TREE;
    if (by_tree && make_ready(run, state) && bkt_cover_task_reach(tree, run, task, &state->path))
        bkt_cover_task_split(tree, run, task, &state->words);
}
