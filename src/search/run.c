/* A solver's calls of the driver. */
#include "search/engine.h"

/* A row costs at least this much of a slice's room, so that empty rows fill one too. */
enum { ROW_OVERHEAD = 2 };

static void stop_for(bkt_search *search, bkt_status status, const char *message) {
    pthread_mutex_lock(&search->lock);
    bkt_search_fail_locked(search, status, message);
    pthread_mutex_unlock(&search->lock);
}

bool bkt_run_stopped(bkt_run *run) {
    bkt_worker *worker = bkt_worker_of(run);
    bkt_search *search = worker->search;
    const bkt_cancel *cancel = search->request.options.cancel;
    if (search->stopping) {
        /* Nothing more to find out. */
    } else if (search->request.parent) {
        if (bkt_run_stopped(search->request.parent))
            stop_for(search, BKT_CANCELLED, "cancelled");
    } else if (cancel && cancel->requested) {
        stop_for(search, BKT_CANCELLED, "cancelled");
    } else {
        double now = bkt_now();
        if (now >= search->deadline)
            stop_for(search, BKT_TIME_LIMIT, "stopped at the time limit");
        else if (worker == &search->caller)
            bkt_search_tend(search, now);
    }
    worker->aborted |= search->stopping;
    return worker->aborted;
}

void bkt_run_fail(bkt_run *run, bkt_status status, const char *format, ...) {
    bkt_error failure;
    va_list arguments;
    va_start(arguments, format);
    bkt_error_vset(&failure, status, 0, format, arguments);
    va_end(arguments);
    bkt_worker_of(run)->aborted = true;
    bkt_search_stop(bkt_worker_of(run)->search, &failure);
}

void bkt_run_out_of_memory(bkt_run *run) {
    bkt_run_fail(run, BKT_MEMORY_LIMIT, "out of memory");
}

void bkt_run_bad_task(bkt_run *run) {
    bkt_run_fail(run, BKT_BAD_INPUT, "the checkpoint holds a task that is not of this problem");
}

void bkt_run_defer(bkt_run *run, const uint32_t *words, size_t size, double share) {
    if (!bkt_tasks_add(&bkt_worker_of(run)->deferred, (bkt_task){words, size}, share))
        bkt_run_out_of_memory(run);
}

static void add_found(bkt_run *run, uint64_t count) {
    if (__builtin_add_overflow(run->found, count, &run->found))
        run->found = UINT64_MAX;
}

void bkt_run_count(bkt_run *run, uint64_t count) {
    bkt_worker_of(run)->small_count += count;
    add_found(run, count);
}

void bkt_run_count_big(bkt_run *run, const mpz_t count) {
    bkt_worker *worker = bkt_worker_of(run);
    mpz_add(worker->big_count, worker->big_count, count);
    add_found(run, bkt_saturate(count));
}

void bkt_run_modulus(bkt_run *run, const mpz_t modulus) {
    mpz_set(bkt_worker_of(run)->search->tally.modulus, modulus);
}

void bkt_run_divisor(bkt_run *run, uint32_t divisor) {
    bkt_worker_of(run)->search->tally.divisor = divisor;
}

static void *add_values(bkt_run *run, size_t rows, size_t values) {
    bkt_output *output = bkt_worker_of(run)->output;
    void *room = bkt_buffer_extend(&output->values, values * run->job->problem->value_size);
    if (!room) {
        bkt_run_out_of_memory(run);
        return NULL;
    }
    run->found += rows;
    run->used += values > rows * ROW_OVERHEAD ? values : rows * ROW_OVERHEAD;
    return room;
}

void *bkt_run_rows(bkt_run *run, size_t count) {
    return add_values(run, count, count * run->job->problem->width);
}

void *bkt_run_row(bkt_run *run, size_t length) {
    if (run->job->problem->width == BKT_RAGGED) {
        bkt_buffer *starts = &bkt_worker_of(run)->output->starts;
        size_t *slots = bkt_buffer_reserve(starts, 2 * sizeof *slots);
        if (!slots) {
            bkt_run_out_of_memory(run);
            return NULL;
        }
        if (starts->size == 0)
            *slots++ = 0;
        *slots = slots[-1] + length;
        starts->size = (size_t)((char *)(slots + 1) - starts->data);
    }
    return add_values(run, 1, length);
}

bool bkt_run_solution(bkt_run *run, const uint32_t *values, size_t length) {
    if (run->job->counting) {
        bkt_run_count(run, 1);
        return true;
    }
    void *row = bkt_run_row(run, length);
    if (!row)
        return false;
    unsigned size = run->job->problem->value_size;
    for (size_t i = 0; size == 1 && i < length; i++)
        ((uint8_t *)row)[i] = (uint8_t)values[i];
    for (size_t i = 0; size == 2 && i < length; i++)
        ((uint16_t *)row)[i] = (uint16_t)values[i];
    if (size == 4 && length)
        memcpy(row, values, length * size);
    return true;
}

bkt_buffer *bkt_run_text(bkt_run *run) {
    return &bkt_worker_of(run)->output->text;
}

void bkt_run_wrote(bkt_run *run, uint64_t rows) {
    run->found += rows;
    run->used = bkt_run_text(run)->size >= BKT_SLICE_BYTES ? run->room : 0;
}

void bkt_run_progress(bkt_run *run, double share) {
    atomic_store_explicit(&bkt_worker_of(run)->done_share, share, memory_order_relaxed);
}

void bkt_run_mark(bkt_run *run, uint64_t bits) {
    bkt_search *search = bkt_worker_of(run)->search;
    pthread_mutex_lock(&search->lock);
    search->tally.marks |= bits;
    pthread_mutex_unlock(&search->lock);
}

void bkt_run_method(bkt_run *run, const char *method) {
    bkt_worker_of(run)->search->method = method;
}

void *bkt_run_try_alloc(bkt_run *run, size_t count, size_t size) {
    return bkt_account_alloc(bkt_worker_of(run)->search->account, count, size);
}

void *bkt_run_alloc(bkt_run *run, size_t count, size_t size) {
    void *memory = bkt_run_try_alloc(run, count, size);
    if (!memory && bkt_run_needs(run, (double)count * (double)size))
        bkt_run_out_of_memory(run);
    return memory;
}

bool bkt_run_affords(bkt_run *run, double bytes) {
    return bkt_account_affords(bkt_worker_of(run)->search->account, bytes);
}

bool bkt_run_needs(bkt_run *run, double bytes) {
    bkt_account *account = bkt_worker_of(run)->search->account;
    if (bkt_account_affords(account, bytes))
        return true;
    bkt_size_text need = bkt_spell_size((double)account->used + bytes);
    bkt_size_text limit = bkt_spell_size((double)bkt_account_limit(account));
    bkt_run_fail(run, BKT_MEMORY_LIMIT, "this needs %s %s of memory, and the limit is %s",
                 strcmp(need.text, limit.text) ? "at least" : "over", need.text, limit.text);
    return false;
}
