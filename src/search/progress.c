/* The share of a search that is done, and the time left.
 *
 * A task's share is only a guess, and in tree order the errors of such guesses pile up at one end.
 * A count may run its tasks in any order, so it cuts them small and shuffles them: the part done
 * is then a fair sample of the whole. */
#include <math.h>

#include "search/engine.h"
#include "search/random.h"

#define SPREAD_AFTER 0.4
enum { SPREAD_PIECES = 2048 };

static double share_left_locked(const bkt_search *search) {
    double left = search->queue.share;
    for (const bkt_worker *worker = &search->caller; worker;
         worker = worker == &search->caller ? search->helpers : worker->next)
        if (worker->entry)
            left -= worker->entry->share * worker->done_share;
    return left;
}

/* The rate is that of the last half or more of the run, so that the start is forgotten. */
static double seconds_left(bkt_pace *pace, double start, double now, double left) {
    if (pace->marks[1].time == 0)
        pace->marks[0] = pace->marks[1] = (bkt_pace_mark){now, left};
    if (now - start >= 4 * (pace->marks[1].time - start) && left < pace->marks[1].left) {
        pace->marks[0] = pace->marks[1];
        pace->marks[1] = (bkt_pace_mark){now, left};
    }
    double done = pace->marks[0].left - left;
    return done > 0 ? fmax(left, 0) / done * (now - pace->marks[0].time) : -1;
}

void bkt_progress_report(bkt_search *search, double now) {
    bkt_progress progress = {.seconds = now - search->start};
    double spent = search->earlier_seconds + progress.seconds;
    pthread_mutex_lock(&search->lock);
    double left = share_left_locked(search);
    progress.nodes_per_second = (double)search->tally.nodes / spent;
    bool counts_at_end = search->solver->phased && mpz_sgn(search->tally.sum) == 0;
    progress.solutions = mpz_sgn(search->tally.modulus) || counts_at_end
                             ? -1
                             : floor(mpz_get_d(search->tally.sum) / search->tally.divisor);
    bool planned = search->queue.first != NULL;
    pthread_mutex_unlock(&search->lock);

    progress.seconds_left = planned ? seconds_left(&search->pace, search->start, now, left) : -1;
    if (search->goal != UINT64_MAX && progress.solutions > 0) {
        double to_goal = progress.seconds * ((double)search->goal / progress.solutions - 1);
        if (progress.seconds_left < 0 || to_goal < progress.seconds_left)
            progress.seconds_left = fmax(to_goal, 0);
    }
    progress.share = progress.seconds_left < 0 ? 0 : spent / (spent + progress.seconds_left);

    const bkt_options *options = &search->request.options;
    search->pace.next_report = now + BKT_REPORT_EVERY;
    if (!options->progress(options->user, &progress))
        bkt_run_fail(&search->caller.run, BKT_CANCELLED, "cancelled");
}

/* The waiting tasks stay in the queue, as taken, until their pieces replace them: a checkpoint may
 * be saved in between. */
void bkt_progress_spread(bkt_search *search) {
    if (!search->request.options.progress || !search->solver->split || search->solver->phased ||
        search->goal != UINT64_MAX || search->request.options.check)
        return;
    bkt_search_advance(search, search->start + SPREAD_AFTER);

    bkt_tasks tasks = {0};
    bkt_buffer taken = {0};
    pthread_mutex_lock(&search->lock);
    for (bkt_entry *entry = search->queue.first; entry && !search->stopping; entry = entry->next)
        if (!entry->taken && bkt_buffer_append(&taken, &entry, sizeof entry)) {
            bkt_tasks_add(&tasks, bkt_entry_task(entry), entry->share);
            bkt_queue_take(&search->queue, entry);
        }
    pthread_mutex_unlock(&search->lock);
    if (taken.size == 0)
        return;

    bool cut = !bkt_tasks_failed(&tasks) && bkt_plan_cut(&search->caller, &tasks, 4 * SPREAD_PIECES,
                                                         bkt_tasks_share(&tasks) / SPREAD_PIECES);
    bkt_random random = {0};
    bkt_tasks_shuffle(&tasks, tasks.count, &random);

    pthread_mutex_lock(&search->lock);
    cut = cut && bkt_queue_insert(&search->queue, search->queue.last, &tasks, 0);
    bkt_entry **entries = (bkt_entry **)taken.data;
    for (size_t i = 0; i < taken.size / sizeof *entries; i++)
        (cut ? bkt_queue_remove : bkt_queue_put_back)(&search->queue, entries[i]);
    pthread_cond_broadcast(&search->work_ready);
    pthread_mutex_unlock(&search->lock);
    search->pace.marks[1].time = 0;
    bkt_tasks_free(&tasks);
    bkt_buffer_free(&taken);
}
