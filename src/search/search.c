/* A search from start to finish, and the public calls that are made of it. */
#include <math.h>
#include <stdlib.h>

#include "search/engine.h"
#include "search/store.h"

bkt_cancel *bkt_cancel_new(void) {
    return calloc(1, sizeof(bkt_cancel));
}

void bkt_cancel_request(bkt_cancel *cancel) {
    cancel->requested = true;
}

void bkt_cancel_free(bkt_cancel *cancel) {
    free(cancel);
}

static bkt_status check_options(const bkt_problem *problem, const bkt_options *options,
                                bkt_error *error) {
    if (!problem)
        return bkt_fail_at(error, 0, "there is no problem to search");
    if (options->threads > BKT_MAX_THREADS)
        return bkt_fail_at(error, 0, "the limit is %d threads", BKT_MAX_THREADS);
    if (!(options->time_limit >= 0) || !(options->checkpoint_every >= 0))
        return bkt_fail_at(error, 0, "a time cannot be negative");
    if (options->shards > BKT_MAX_SHARDS)
        return bkt_fail_at(error, 0, "the limit is %d shards", BKT_MAX_SHARDS);
    if (options->shard && options->shard >= options->shards)
        return bkt_fail_at(error, 0, "there is no shard %u among %u, since they count from 0",
                           options->shard, options->shards);
    if (options->shards && options->limit)
        return bkt_fail_at(error, 0, "a shard cannot have a limit: it cannot see the others");
    if ((options->plain || options->check) && !problem->model.open)
        return bkt_fail_at(error, 0, "this problem has no plain model");
    return BKT_OK;
}

static void init_search(bkt_search *search, const bkt_problem *problem, bkt_isa isa) {
    const bkt_request *request = &search->request;
    const bkt_options *options = &request->options;
    search->goal = options->limit ? options->limit : UINT64_MAX;
    search->job = (bkt_job){
        .problem = problem,
        .counting = request->counting,
        .limit = search->goal,
        .sharded = options->shards > 1,
        .resumable = request->resumable || options->checkpoint || options->shards > 1,
        .isa = isa,
        .tokens = request->render ? NULL : request->tokens,
    };
    bool plain = options->plain || options->check;
    search->solver = plain ? &bkt_model_solver : problem->kind->choose(&search->job);
    search->method = search->solver->method;

    search->own_account.limit = options->memory_limit;
    search->account =
        request->parent ? bkt_worker_of(request->parent)->search->account : &search->own_account;
    search->start = bkt_now();
    search->deadline = options->time_limit ? search->start + options->time_limit : INFINITY;
    search->next_save = INFINITY;
    search->pace.next_report = search->start + BKT_REPORT_EVERY;

    /* One thread meets the first faulty step first. */
    search->threads = options->check ? 1 : options->threads;
    search->most_threads = 1;

    /* A limit and a checkpoint both speak of the first so many rows. */
    search->unordered =
        options->unordered && !request->borrows && !options->limit && !options->checkpoint;

    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_mutex_init(&search->lock, NULL);
    pthread_cond_init(&search->work_ready, NULL);
    pthread_cond_init(&search->slice_done, &monotonic);
    pthread_condattr_destroy(&monotonic);
    bkt_tally_init(&search->tally);
    bkt_worker_init(&search->caller, search);
}

/* Tasks from a file may be checked only once the solver is prepared, and run only after that. */
static void check_saved_tasks(bkt_search *search) {
    for (bkt_entry *entry = search->queue.first; entry; entry = entry->next)
        if (search->solver->valid && !search->solver->valid(&search->job, bkt_entry_task(entry))) {
            bkt_run_bad_task(&search->caller.run);
            return;
        }
}

static void set_out(bkt_search *search) {
    search->paused = true;
    bool resumed = search->request.options.checkpoint && bkt_resume(search);
    if (search->stopping || (resumed && !search->queue.first) ||
        !bkt_worker_prepare(&search->caller))
        return;
    if (resumed)
        check_saved_tasks(search);
    else if (!search->request.borrows && bkt_plan_make(search) && search->store)
        bkt_save(search);
    pthread_mutex_lock(&search->lock);
    search->paused = false;
    bkt_search_check_goal_locked(search);
    pthread_cond_broadcast(&search->work_ready);
    pthread_mutex_unlock(&search->lock);
}

static bkt_status outcome(const bkt_search *search, bkt_error *error) {
    if (search->failure.status && error)
        *error = search->failure;
    return search->failure.status;
}

bkt_status bkt_search_start(const bkt_problem *problem, const bkt_request *request,
                            bkt_search **search, bkt_error *error) {
    *search = NULL;
    bkt_status status = check_options(problem, &request->options, error);
    if (status)
        return status;
    bkt_isa isa;
    if (request->parent)
        isa = request->parent->job->isa;
    else if (!bkt_isa_choose(request->options.instruction_set, &isa))
        return bkt_fail_at(error, 0, "BACKTRACK_ISA must be avx512, avx2, neon or plain");
    bkt_search *made = calloc(1, sizeof *made);
    if (!made)
        return bkt_out_of_memory(error);
    made->request = *request;
    init_search(made, problem, isa);
    set_out(made);
    if (made->stopping && (status = outcome(made, error))) {
        bkt_search_finish(made, NULL);
        return status;
    }
    *search = made;
    return BKT_OK;
}

bkt_status bkt_search_pull(bkt_search *search, bkt_batch *batch, bkt_text *text, bkt_error *error) {
    *batch = (bkt_batch){.value_size = search->job.problem->value_size};
    *text = (bkt_text){0};
    if (search->ended)
        return outcome(search, error);
    if (search->job.counting)
        bkt_progress_spread(search);

    /* Rows may be ready at every call, and a slow reader still needs its limits and checkpoints. */
    if (search->delivered)
        bkt_run_stopped(&search->caller.run);
    const bkt_output *output = bkt_search_advance(search, INFINITY);
    if (output) {
        *batch = bkt_output_batch(output, search->job.problem);
        *text = bkt_buffer_text(&output->text);
        search->has_delivered = true;
        return BKT_OK;
    }
    bkt_search_join(search);
    search->ended = true;
    bkt_status status = search->failure.status;
    if (search->store && (status == BKT_OK || status == BKT_CANCELLED || status == BKT_TIME_LIMIT ||
                          status == BKT_MEMORY_LIMIT))
        bkt_save(search);
    return outcome(search, error);
}

static bool report(const bkt_search *search, bkt_result *result) {
    *result = (bkt_result){.limited = search->limited,
                           .seconds = bkt_now() - search->start,
                           .threads = search->most_threads,
                           .method = search->method,
                           .instruction_set = bkt_isa_name(search->job.isa)};
    bool complete = search->ended && !search->failure.status && !search->job.sharded;
    return bkt_tally_report(&search->tally, complete, search->request.options.limit, result);
}

bool bkt_search_finish(bkt_search *search, bkt_result *result) {
    bkt_search_join(search);
    if (search->request.marks)
        *search->request.marks |= search->tally.marks;
    bool reported = !result || report(search, result);
    bkt_worker_clear(&search->caller);
    if (search->job.shared && search->solver->release)
        search->solver->release(search->job.shared);
    bkt_queue_recycle(&search->queue, search->delivered);
    bkt_queue_clear(&search->queue);
    bkt_store_close(search->store);
    bkt_tally_clear(&search->tally);
    pthread_cond_destroy(&search->slice_done);
    pthread_cond_destroy(&search->work_ready);
    pthread_mutex_destroy(&search->lock);
    free(search);
    return reported;
}

static bkt_status drain(bkt_search *search, bool (*visit)(void *user, const bkt_batch *batch),
                        void *user, bkt_error *error) {
    for (;;) {
        bkt_batch batch;
        bkt_status status = bkt_search_next(search, &batch, error);
        if (status || batch.count == 0 || (visit && !visit(user, &batch)))
            return status;
    }
}

bkt_status bkt_search_whole(const bkt_problem *problem, const bkt_request *request,
                            bool (*visit)(void *user, const bkt_batch *batch), void *user,
                            bkt_result *result, bkt_error *error) {
    if (result)
        *result = (bkt_result){0};
    bkt_search *search;
    bkt_status status = bkt_search_start(problem, request, &search, error);
    if (status)
        return status;
    status = drain(search, visit, user, error);
    return bkt_search_finish(search, result) || status ? status : bkt_out_of_memory(error);
}

static bkt_request request_of(const bkt_options *options, bool counting) {
    return (bkt_request){.options = options ? *options : (bkt_options){0}, .counting = counting};
}

bkt_status bkt_count(const bkt_problem *problem, const bkt_options *options, bkt_result *result,
                     bkt_error *error) {
    bkt_request request = request_of(options, true);
    return bkt_search_whole(problem, &request, NULL, NULL, result, error);
}

bkt_status bkt_list(const bkt_problem *problem, const bkt_options *options,
                    bool (*visit)(void *user, const bkt_batch *batch), void *user,
                    bkt_result *result, bkt_error *error) {
    bkt_request request = request_of(options, false);
    return bkt_search_whole(problem, &request, visit, user, result, error);
}

bkt_status bkt_search_open(const bkt_problem *problem, const bkt_options *options,
                           bkt_search **search, bkt_error *error) {
    bkt_request request = request_of(options, false);
    return bkt_search_start(problem, &request, search, error);
}

bkt_status bkt_search_next(bkt_search *search, bkt_batch *batch, bkt_error *error) {
    bkt_text text;
    return bkt_search_pull(search, batch, &text, error);
}

uint64_t bkt_search_position(const bkt_search *search) {
    return search->position;
}

void bkt_search_close(bkt_search *search, bkt_result *result) {
    if (search)
        bkt_search_finish(search, result);
    else if (result)
        *result = (bkt_result){0};
}

static bool run_nested(bkt_run *run, const bkt_problem *problem, uint64_t limit, bool counting,
                       bool (*visit)(void *user, const bkt_batch *batch), void *user,
                       bkt_result *result) {
    bkt_request request = {
        .options = {.limit = limit, .threads = 1}, .counting = counting, .parent = run};
    bkt_error error;
    bkt_status status = bkt_search_whole(problem, &request, visit, user, result, &error);
    run->nodes += result->nodes;
    if (status)
        bkt_run_fail(run, status, "%s", error.message);
    return status == BKT_OK;
}

bool bkt_run_nested_count(bkt_run *run, const bkt_problem *problem, uint64_t limit, mpz_t count) {
    bkt_result result;
    bool done = run_nested(run, problem, limit, true, NULL, NULL, &result);
    if (done)
        mpz_set_str(count, result.count, 10);
    bkt_result_clear(&result);
    return done;
}

bool bkt_run_nested_list(bkt_run *run, const bkt_problem *problem, uint64_t limit,
                         bool (*visit)(void *user, const bkt_batch *batch), void *user) {
    bkt_result result;
    bool done = run_nested(run, problem, limit, false, visit, user, &result);
    bkt_result_clear(&result);
    return done;
}
