/* Who runs which task, and in what order results leave. The calling thread works like the others,
 * and also does the chores and takes the results. */
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "search/engine.h"

/* Seconds: searches shorter than the first start no thread. */
#define ALONE 2e-4
#define NAP 5e-3

void bkt_search_stop_locked(bkt_search *search, const bkt_error *failure) {
    if (search->stopping)
        return;
    if (failure)
        search->failure = *failure;
    search->stopping = true;
    pthread_cond_broadcast(&search->work_ready);
    pthread_cond_broadcast(&search->slice_done);
}

void bkt_search_stop(bkt_search *search, const bkt_error *failure) {
    pthread_mutex_lock(&search->lock);
    bkt_search_stop_locked(search, failure);
    pthread_mutex_unlock(&search->lock);
}

void bkt_search_fail_locked(bkt_search *search, bkt_status status, const char *message) {
    bkt_error failure;
    bkt_error_set(&failure, status, 0, "%s", message);
    bkt_search_stop_locked(search, &failure);
}

unsigned bkt_search_threads(bkt_search *search) {
    if (search->threads == 0)
        search->threads = bkt_machine_processors();
    return search->threads;
}

uint64_t bkt_search_wanted_locked(const bkt_search *search) {
    uint64_t goal; /* as a sum: a part of it, divided, is at most the count */
    if (search->goal == UINT64_MAX || mpz_sgn(search->tally.modulus) != 0 ||
        __builtin_mul_overflow(search->goal, search->tally.divisor, &goal))
        return UINT64_MAX;
    uint64_t found = bkt_saturate(search->tally.sum);
    return found < goal ? goal - found : 0;
}

void bkt_search_check_goal_locked(bkt_search *search) {
    if (bkt_search_wanted_locked(search) != 0)
        return;
    search->limited = true;
    bkt_search_stop_locked(search, NULL);
}

/* A slice's rows come before the tasks that it handed back, so its entry stays to hold them. */
void bkt_search_commit_locked(bkt_search *search, bkt_entry *entry, bkt_output **output,
                              const bkt_tasks *deferred) {
    bool holds = *output && (*output)->rows;
    bkt_queue *queue = &search->queue;
    if (!bkt_queue_insert(queue, entry, deferred, entry->generation + holds)) {
        bkt_search_fail_locked(search, BKT_MEMORY_LIMIT, "out of memory");
        return;
    }
    if (holds) {
        bkt_queue_hold(queue, entry, *output);
        *output = NULL;
    } else {
        bkt_queue_remove(queue, entry);
    }
    if (deferred->count)
        pthread_cond_broadcast(&search->work_ready);
    pthread_cond_signal(&search->slice_done);
}

/* Solvers give shares of the task that they ran; more than the whole only sets proportions. */
static void scale_shares(bkt_tasks *deferred, double share) {
    double sum = bkt_tasks_share(deferred);
    bkt_tasks_rescale(deferred, sum > 0 && sum < 1 ? share * sum : share);
}

/* Runs the earliest task that may start, with the lock released. False if there is none. */
static bool run_slice_locked(bkt_worker *worker) {
    bkt_search *search = worker->search;
    bkt_entry *entry =
        search->paused ? NULL : bkt_queue_earliest(&search->queue, search->most_threads);
    if (!entry)
        return false;
    if (!bkt_worker_renew_output(worker)) {
        bkt_search_fail_locked(search, BKT_MEMORY_LIMIT, "out of memory");
        return true;
    }
    uint64_t wanted = bkt_search_wanted_locked(search);
    bkt_queue_take(&search->queue, entry);
    worker->entry = entry;
    search->running++;
    pthread_mutex_unlock(&search->lock);

    bool complete =
        !bkt_run_stopped(&worker->run) && bkt_worker_run(worker, bkt_entry_task(entry), wanted);

    pthread_mutex_lock(&search->lock);
    search->running--;
    worker->entry = NULL;
    search->tally.nodes += worker->run.nodes;
    worker->run.nodes = 0;
    if (!complete || search->stopping) {
        bkt_queue_put_back(&search->queue, entry);
        pthread_cond_signal(&search->slice_done);
        return true;
    }
    scale_shares(&worker->deferred, entry->share);
    bkt_search_commit_locked(search, entry, &worker->output, &worker->deferred);
    if (search->job.counting && !search->stopping) {
        bkt_worker_add_count(worker, search->tally.sum);
        bkt_search_check_goal_locked(search);
    }
    search->slices++;
    return true;
}

static void *help(void *argument) {
    bkt_worker *worker = argument;
    bkt_search *search = worker->search;
    pthread_mutex_lock(&search->lock);
    while (!search->stopping)
        if (!run_slice_locked(worker))
            pthread_cond_wait(&search->work_ready, &search->lock);
    pthread_mutex_unlock(&search->lock);
    return NULL;
}

/* A thread that cannot be had only makes the search slower. */
static void start_helpers(bkt_search *search) {
    pthread_mutex_lock(&search->lock);
    for (size_t waiting = search->queue.waiting;
         waiting && search->helper_count + 1 < bkt_search_threads(search); waiting--) {
        bkt_worker *worker = calloc(1, sizeof *worker);
        if (worker)
            bkt_worker_init(worker, search);
        if (!worker || pthread_create(&worker->thread, NULL, help, worker) != 0) {
            if (worker)
                bkt_worker_clear(worker);
            free(worker);
            break;
        }
        worker->next = search->helpers;
        search->helpers = worker;
        if (++search->helper_count >= search->most_threads)
            search->most_threads = search->helper_count + 1;
    }
    pthread_mutex_unlock(&search->lock);
}

void bkt_search_tend(bkt_search *search, double now) {
    if (now - search->start > ALONE && search->helper_count + 1 != search->threads &&
        !search->solver->phased && !search->solver->solitary)
        start_helpers(search);
    if (search->request.options.progress && now >= search->pace.next_report)
        bkt_progress_report(search, now);
    if (now >= search->next_save)
        bkt_save(search);
}

static void nap_locked(bkt_search *search) {
    double until = bkt_now() + NAP;
    struct timespec time = {.tv_sec = (time_t)until, .tv_nsec = (long)(fmod(until, 1) * 1e9)};
    pthread_cond_timedwait(&search->slice_done, &search->lock, &time);
    pthread_mutex_unlock(&search->lock);
    bkt_run_stopped(&search->caller.run);
    pthread_mutex_lock(&search->lock);
}

static bkt_entry *ready_entry(const bkt_search *search) {
    bkt_entry *entry = search->queue.first;
    if (search->queue.held_bytes == 0 && !entry->output)
        return NULL;
    while (search->unordered && entry && !entry->output)
        entry = entry->next;
    return entry && entry->output ? entry : NULL;
}

static bkt_output *deliver_locked(bkt_search *search, bkt_entry *entry) {
    bkt_output *output = bkt_queue_release(&search->queue, entry);
    uint64_t wanted = bkt_search_wanted_locked(search);
    if (output->rows > wanted && output->text.size) {
        /* Text cannot be cut at a row, so the task runs again, now knowing how many are wanted.
         * The limit falls inside it, so what it handed back before is never reached. */
        bkt_queue_recycle(&search->queue, output);
        bkt_queue_put_back(&search->queue, entry);
        return NULL;
    }
    if (output->rows > wanted)
        output->rows = wanted;
    bkt_queue_remove(&search->queue, entry);
    mpz_add_ui(search->tally.sum, search->tally.sum, output->rows);
    bkt_search_check_goal_locked(search);
    pthread_cond_broadcast(&search->work_ready);
    return output;
}

bkt_output *bkt_search_advance(bkt_search *search, double until) {
    pthread_mutex_lock(&search->lock);
    bkt_queue_recycle(&search->queue, search->delivered);
    search->delivered = NULL;
    while (!search->delivered && !search->stopping && search->queue.first) {
        bkt_entry *ready = ready_entry(search);
        if (ready)
            search->delivered = deliver_locked(search, ready);
        else if (search->request.slices && search->slices >= search->request.slices)
            bkt_search_fail_locked(search, BKT_CANCELLED, "cancelled");
        else if (until < INFINITY && bkt_now() >= until)
            break;
        else if (!run_slice_locked(&search->caller))
            nap_locked(search);
    }
    pthread_mutex_unlock(&search->lock);
    return search->delivered;
}

void bkt_search_pause(bkt_search *search) {
    pthread_mutex_lock(&search->lock);
    search->paused = true;
    while (search->running)
        nap_locked(search);
    pthread_mutex_unlock(&search->lock);
}

void bkt_search_join(bkt_search *search) {
    bkt_search_stop(search, NULL);
    while (search->helpers) {
        bkt_worker *worker = search->helpers;
        search->helpers = worker->next;
        pthread_join(worker->thread, NULL);
        pthread_mutex_lock(&search->lock);
        bkt_worker_clear(worker);
        pthread_mutex_unlock(&search->lock);
        free(worker);
    }
    bkt_crew_dismiss(search->crew);
    search->crew = NULL;
}
