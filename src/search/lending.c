#include "search/lending.h"

#include <math.h>

#include "search/engine.h"
#include "search/wire.h"

/* A loan's term is a small part of both the time so far and the time left: long enough that the
 * lender handles few messages, and short enough that nobody waits at the end. */
#define SHORTEST_TERM 0.01
#define LONGEST_TERM 10.0
#define TERMS 16
#define MOST_REPLY_BYTES ((size_t)4 << 20)
enum { MOST_TASKS = 4096 };

uint64_t bkt_search_identity(const bkt_search *search) {
    const bkt_problem *problem = search->job.problem;
    bkt_fingerprint identity = {0};
    problem->kind->fingerprint(problem, &identity);
    bkt_fingerprint_bytes(&identity, search->solver->tasks, strlen(search->solver->tasks));
    bkt_fingerprint_number(&identity, search->job.counting);
    return identity.hash;
}

static double term_locked(const bkt_search *search) {
    double spent = bkt_now() - search->start, left = fmax(search->queue.share, 0);
    double horizon = left < 0.5 ? spent * left / (1 - left) : spent;
    return fmin(fmax(horizon / TERMS, SHORTEST_TERM), LONGEST_TERM);
}

/* Rows must come back in order, so a listing lends its earliest task. A count lends its latest,
 * which are the largest. */
static void choose_locked(bkt_search *search, bkt_loan *loan, unsigned borrowers) {
    bkt_queue *queue = &search->queue;
    size_t fair = queue->waiting / (2 * (size_t)borrowers + 2) + 1;
    size_t most = !search->job.counting ? 1 : loan->appetite < fair ? loan->appetite : fair;
    bkt_entry *entry = search->job.counting
                           ? queue->last
                           : bkt_queue_earliest(queue, search->most_threads + 4 * borrowers);
    for (bkt_entry *previous; entry && most && queue->waiting; entry = previous) {
        previous = entry->previous;
        if (entry->taken || !bkt_buffer_append(&loan->entries, &entry, sizeof entry))
            continue;
        bkt_queue_take(queue, entry);
        if (search->job.counting)
            bkt_queue_set_aside(queue, entry);
        most--;
    }
}

bool bkt_search_lend(bkt_search *search, bkt_loan *loan, unsigned borrowers, bkt_buffer *message) {
    loan->appetite += loan->appetite == 0;
    loan->entries.size = message->size = 0;
    bkt_tasks tasks = {0};
    pthread_mutex_lock(&search->lock);
    if (!search->stopping && !search->paused)
        choose_locked(search, loan, borrowers);
    bkt_entry **entries = (bkt_entry **)loan->entries.data;
    for (size_t i = 0; i < loan->entries.size / sizeof *entries; i++)
        bkt_tasks_add(&tasks, bkt_entry_task(entries[i]), entries[i]->share);
    bkt_put_number(message, bkt_search_wanted_locked(search));
    bkt_put_real(message, term_locked(search));
    bkt_put_tasks(message, &tasks);
    bool failed = message->failed || loan->entries.failed || bkt_tasks_failed(&tasks);
    if (failed)
        bkt_search_fail_locked(search, BKT_MEMORY_LIMIT, "out of memory");
    pthread_mutex_unlock(&search->lock);
    bkt_tasks_free(&tasks);
    return loan->entries.size && !failed;
}

static void put_output(bkt_buffer *reply, const bkt_output *output) {
    bkt_put_number(reply, output->rows);
    bkt_put_text(reply, bkt_buffer_text(&output->values));
    bkt_put_text(reply, bkt_buffer_text(&output->starts));
    bkt_put_text(reply, bkt_buffer_text(&output->text));
}

static bool get_output(bkt_wire *in, bkt_output *output) {
    output->rows = bkt_get_number(in);
    bkt_buffer *parts[] = {&output->values, &output->starts, &output->text};
    for (int i = 0; i < 3; i++) {
        bkt_text bytes = bkt_get_text(in);
        if (!bkt_buffer_append(parts[i], bytes.data, bytes.size))
            return false;
    }
    return true;
}

static void credit_count_locked(bkt_search *search, const bkt_loan *loan, const mpz_t count,
                                const bkt_tasks *left) {
    if (!bkt_queue_insert(&search->queue, search->queue.last, left, 0)) {
        bkt_search_fail_locked(search, BKT_MEMORY_LIMIT, "out of memory");
        return;
    }
    bkt_entry **entries = (bkt_entry **)loan->entries.data;
    for (size_t i = 0; i < loan->entries.size / sizeof *entries; i++)
        bkt_queue_remove(&search->queue, entries[i]);
    mpz_add(search->tally.sum, search->tally.sum, count);
    bkt_search_check_goal_locked(search);
    pthread_cond_broadcast(&search->work_ready);
    pthread_cond_signal(&search->slice_done);
}

static void credit_locked(bkt_search *search, bkt_loan *loan, bkt_wire *in) {
    mpz_t count;
    mpz_init(count);
    bkt_tasks left = {0};
    bkt_output *output = bkt_queue_new_output(&search->queue);
    search->tally.nodes += bkt_get_number(in);
    search->tally.marks |= bkt_get_number(in);
    bkt_get_big(in, count);
    bkt_get_tasks(in, &left);
    if (!output || !get_output(in, output) || bkt_tasks_failed(&left))
        bkt_search_fail_locked(search, BKT_MEMORY_LIMIT, "out of memory");
    else if (in->damaged)
        bkt_search_fail_locked(search, BKT_INTERNAL_ERROR, "a reply from another rank is damaged");
    else if (search->job.counting)
        credit_count_locked(search, loan, count, &left);
    else
        bkt_search_commit_locked(search, *(bkt_entry **)loan->entries.data, &output, &left);
    if (left.count == 0 && loan->appetite < MOST_TASKS)
        loan->appetite *= 2;
    else if (left.count)
        loan->appetite = (loan->appetite + 1) / 2;
    bkt_queue_recycle(&search->queue, output);
    bkt_tasks_free(&left);
    mpz_clear(count);
}

void bkt_search_settle(bkt_search *search, bkt_loan *loan, bkt_text reply) {
    bkt_wire in = {.rest = reply};
    bkt_status status = (bkt_status)bkt_get_number(&in);
    pthread_mutex_lock(&search->lock);
    if (status) {
        bkt_text message = bkt_get_text(&in);
        bkt_error failure;
        bkt_error_set(&failure, status, 0, "on another rank: %.*s", (int)message.size,
                      message.data);
        bkt_search_stop_locked(search, &failure);
    } else if (!search->stopping) {
        credit_locked(search, loan, &in);
    }
    pthread_mutex_unlock(&search->lock);
    loan->entries.size = 0;
}

bool bkt_reply_failure(const bkt_error *failure, bkt_buffer *reply) {
    reply->size = 0;
    bkt_put_number(reply, failure->status);
    bkt_put_text(reply, bkt_text_of(failure->message));
    return !reply->failed;
}

/* Text stands for its rows, so values travel only when there is none. */
static bool append_output(bkt_output *all, const bkt_output *more, const bkt_search *search) {
    const bkt_problem *problem = search->job.problem;
    all->rows += more->rows;
    if (search->request.tokens || search->request.render)
        return bkt_buffer_append(&all->text, more->text.data, more->text.size);
    bkt_batch batch = bkt_output_batch(more, problem);
    size_t before = all->values.size / problem->value_size;
    for (size_t row = all->starts.size != 0; batch.starts && row <= batch.count; row++)
        bkt_buffer_append(&all->starts, &(size_t){before + batch.starts[row]}, sizeof(size_t));
    return bkt_buffer_append(&all->values, batch.values,
                             bkt_batch_start(&batch, batch.count) * problem->value_size) &&
           !all->starts.failed;
}

/* Gathers rows until `until`. With a time already past, it takes only those that are ready. */
static void gather(bkt_search *search, double until, size_t most_bytes, bkt_output *all) {
    for (const bkt_output *output; all->text.size + all->values.size < most_bytes &&
                                   (output = bkt_search_advance(search, until));)
        if (!append_output(all, output, search))
            bkt_run_out_of_memory(&search->caller.run);
}

static double accept_loan(bkt_search *search, bkt_text message) {
    bkt_wire in = {.rest = message};
    bkt_tasks tasks = {0};
    uint64_t wanted = bkt_get_number(&in);
    double until = bkt_now() + bkt_get_real(&in);
    bkt_get_tasks(&in, &tasks);
    pthread_mutex_lock(&search->lock);
    search->goal = wanted;
    search->tally.nodes = 0;
    mpz_set_ui(search->tally.sum, 0);
    if (bkt_tasks_failed(&tasks) || !bkt_queue_insert(&search->queue, NULL, &tasks, 0))
        bkt_search_fail_locked(search, BKT_MEMORY_LIMIT, "out of memory");
    search->paused = false;
    pthread_cond_broadcast(&search->work_ready);
    pthread_mutex_unlock(&search->lock);
    bkt_tasks_free(&tasks);
    return until;
}

bool bkt_search_serve(bkt_search *search, bkt_text message, bkt_buffer *reply) {
    bkt_output all = {0};
    bkt_tasks left = {0};
    gather(search, accept_loan(search, message), MOST_REPLY_BYTES, &all);
    bkt_search_pause(search);
    gather(search, 0, SIZE_MAX, &all);

    pthread_mutex_lock(&search->lock);
    if (!search->limited && !bkt_queue_snapshot(&search->queue, &left))
        bkt_search_fail_locked(search, BKT_MEMORY_LIMIT, "out of memory");
    bkt_queue_drop_entries(&search->queue);
    reply->size = 0;
    bkt_put_number(reply, BKT_OK);
    bkt_put_number(reply, search->tally.nodes);
    bkt_put_number(reply, search->tally.marks);
    bkt_put_big(reply, search->tally.sum);
    bkt_put_tasks(reply, &left);
    put_output(reply, &all);
    if (search->failure.status)
        bkt_reply_failure(&search->failure, reply);
    pthread_mutex_unlock(&search->lock);

    bkt_output_clear(&all);
    bkt_tasks_free(&left);
    return !reply->failed;
}

bool bkt_search_is_over(const bkt_search *search) {
    return search->stopping;
}
