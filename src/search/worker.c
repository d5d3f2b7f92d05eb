/* The driver's calls of a solver. */
#include "search/engine.h"

enum { SLICE_VALUE_BYTES = 128 << 10, SLICE_TEXT_BYTES = 4 << 20 };

static size_t slice_room(const bkt_search *search) {
    if (search->request.room)
        return search->request.room;
    size_t room = SLICE_VALUE_BYTES / search->job.problem->value_size;
    const bkt_tokens *tokens = search->job.tokens;
    if (tokens && tokens->longest > SLICE_TEXT_BYTES / room)
        room = SLICE_TEXT_BYTES / tokens->longest + 1;
    return room;
}

void bkt_worker_init(bkt_worker *worker, bkt_search *search) {
    worker->search = search;
    mpz_init(worker->big_count);
}

void bkt_worker_clear(bkt_worker *worker) {
    bkt_search *search = worker->search;
    if (worker->state && search->solver->close)
        search->solver->close(worker->state);
    bkt_queue_recycle(&search->queue, worker->output);
    bkt_output_clear(&worker->scratch);
    bkt_tasks_free(&worker->deferred);
    mpz_clear(worker->big_count);
}

bool bkt_worker_renew_output(bkt_worker *worker) {
    if (worker->search->job.counting)
        return true;
    bkt_queue *queue = &worker->search->queue;
    bkt_queue_recycle(queue, worker->output);
    worker->output = bkt_queue_new_output(queue);
    return worker->output != NULL;
}

static bkt_run *begin_call(bkt_worker *worker, uint64_t wanted, bool may_phase) {
    bkt_search *search = worker->search;
    worker->run = (bkt_run){.job = &search->job, .wanted = wanted, .room = slice_room(search)};
    worker->aborted = false;
    worker->may_phase = may_phase && worker == &search->caller;
    worker->small_count = 0;
    if (mpz_sgn(worker->big_count) != 0)
        mpz_set_ui(worker->big_count, 0);
    bkt_tasks_reset(&worker->deferred);
    atomic_store_explicit(&worker->done_share, 0, memory_order_relaxed);
    return &worker->run;
}

bool bkt_worker_prepare(bkt_worker *worker) {
    bkt_search *search = worker->search;
    bkt_run *run = begin_call(worker, search->goal, true);
    if (search->solver->prepare)
        search->job.shared = search->solver->prepare(run);
    search->tally.nodes += run->nodes;
    return !worker->aborted;
}

bool bkt_worker_plan(bkt_worker *worker) {
    worker->search->solver->plan(begin_call(worker, worker->search->goal, true));
    bkt_tasks_rescale(&worker->deferred, 1);
    return !worker->aborted;
}

static bool open_state(bkt_worker *worker) {
    const bkt_solver *solver = worker->search->solver;
    if (!worker->opened && solver->open)
        worker->state = solver->open(&worker->run);
    worker->opened = true;
    return !worker->aborted;
}

bool bkt_worker_split(bkt_worker *worker, bkt_task task) {
    const bkt_solver *solver = worker->search->solver;
    bkt_run *run = begin_call(worker, UINT64_MAX, false);
    if (solver->split && open_state(worker))
        solver->split(run, worker->state, task);
    return !worker->aborted;
}

bkt_batch bkt_output_batch(const bkt_output *output, const bkt_problem *problem) {
    bool ragged = problem->width == BKT_RAGGED;
    return (bkt_batch){.count = output->rows,
                       .values = output->values.data,
                       .value_size = problem->value_size,
                       .width = ragged ? 0 : problem->width,
                       .starts = ragged ? (const size_t *)output->starts.data : NULL};
}

static bool render(bkt_worker *worker) {
    const bkt_request *request = &worker->search->request;
    bkt_output *output = worker->output;
    output->rows = worker->run.found < worker->run.wanted ? worker->run.found : worker->run.wanted;
    bool wrote_text = output->text.size != 0;
    if (output->rows == 0 || wrote_text)
        return !output->text.failed;
    bkt_batch batch = bkt_output_batch(output, worker->run.job->problem);
    if (request->render)
        return request->render(request->render_user, &batch, &output->text) && !output->text.failed;
    return !request->tokens || bkt_tokens_render(request->tokens, &batch, &output->text);
}

static void swap_rows(bkt_output *a, bkt_output *b) {
    bkt_buffer values = a->values, starts = a->starts;
    a->values = b->values;
    a->starts = b->starts;
    b->values = values;
    b->starts = starts;
}

bool bkt_worker_run(bkt_worker *worker, bkt_task task, uint64_t wanted) {
    const bkt_solver *solver = worker->search->solver;
    bkt_run *run = begin_call(worker, wanted, solver->phased);
    bool as_text = worker->search->request.tokens || worker->search->request.render;
    if (as_text) {
        worker->scratch.values.size = worker->scratch.starts.size = 0;
        swap_rows(worker->output, &worker->scratch);
    }
    if (open_state(worker))
        solver->run(run, worker->state, task);
    if (!worker->aborted && !run->job->counting && !render(worker))
        bkt_run_out_of_memory(run);
    if (as_text)
        swap_rows(worker->output, &worker->scratch);
    return !worker->aborted;
}

void bkt_worker_add_count(const bkt_worker *worker, mpz_t sum) {
    mp_limb_t limbs[] = {(mp_limb_t)worker->small_count, (mp_limb_t)(worker->small_count >> 64)};
    mpz_t small;
    if (worker->small_count)
        mpz_add(sum, sum, mpz_roinit_n(small, limbs, 2));
    if (mpz_sgn(worker->big_count) != 0)
        mpz_add(sum, sum, worker->big_count);
}
