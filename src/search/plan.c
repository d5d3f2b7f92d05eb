/* The first tasks of a search, and a shard's part of them. Nothing here depends on the machine. */
#include "search/engine.h"
#include "search/random.h"

/* With this many tasks a shard, their differences average out even in a lopsided tree. */
enum { PIECES_PER_SHARD = 1024, FEWEST_PER_SHARD = 16, MOST_PIECES = 1 << 18 };

/* Bounds for trees that are deep and thin, where splitting gains little. */
#define MOST_WORD_BYTES ((size_t)32 << 20)
enum { SPLITS_PER_PIECE = 8 };

/* Each list of tasks has a parallel list of flags: whether the task is known to stay whole. */
typedef struct level {
    bkt_tasks tasks;
    bkt_buffer whole;
} level;

static void add_to_level(level *to, bkt_task task, double share, bool whole) {
    bkt_tasks_add(&to->tasks, task, share);
    bkt_buffer_append(&to->whole, &whole, sizeof whole);
}

bool bkt_plan_cut(bkt_worker *worker, bkt_tasks *tasks, size_t pieces, double small) {
    level from = {0}, to = {0};
    for (size_t i = 0; i < tasks->count; i++)
        add_to_level(&from, bkt_tasks_at(tasks, i), bkt_tasks_slot(tasks, i)->share, false);
    size_t open = tasks->count, effort = 0;
    bool fine = !bkt_tasks_failed(&from.tasks) && !from.whole.failed, more = true;
    while (fine && more && !worker->aborted) {
        more = false;
        bkt_tasks_reset(&to.tasks);
        to.whole.size = 0;
        for (size_t i = 0; i < from.tasks.count && !worker->aborted; i++) {
            bkt_task task = bkt_tasks_at(&from.tasks, i);
            double share = bkt_tasks_slot(&from.tasks, i)->share;
            bool whole = from.whole.data[i];
            if (whole || open >= pieces || effort >= pieces * SPLITS_PER_PIECE ||
                to.tasks.words.size > MOST_WORD_BYTES) {
                add_to_level(&to, task, share, whole);
                continue;
            }
            effort += 1 + task.size / 64;
            open--;
            bkt_tasks *parts = &worker->deferred;
            if ((small > 0 && share <= small) || bkt_run_stopped(&worker->run) ||
                !bkt_worker_split(worker, task) || parts->count == 0) {
                add_to_level(&to, task, share, true);
                continue;
            }
            bkt_tasks_rescale(parts, share);
            for (size_t part = 0; part < parts->count; part++)
                add_to_level(&to, bkt_tasks_at(parts, part), bkt_tasks_slot(parts, part)->share,
                             false);
            open += parts->count;
            more = to.tasks.words.size <= MOST_WORD_BYTES;
        }
        effort += to.tasks.count / 16;
        fine = !bkt_tasks_failed(&to.tasks) && !to.whole.failed;
        level done = to;
        to = from;
        from = done;
    }
    if (!fine)
        bkt_run_out_of_memory(&worker->run);
    bkt_tasks_free(tasks);
    *tasks = from.tasks;
    bkt_tasks_free(&to.tasks);
    bkt_buffer_free(&from.whole);
    bkt_buffer_free(&to.whole);
    return !worker->aborted;
}

static uint64_t hash_plan(const bkt_tasks *tasks) {
    uint64_t hash = tasks->count;
    for (size_t i = 0; i < tasks->count; i++) {
        bkt_task task = bkt_tasks_at(tasks, i);
        hash = bkt_mix(hash + task.size);
        for (size_t word = 0; word < task.size; word++)
            hash = bkt_mix(hash + task.words[word]);
    }
    return hash;
}

/* Each round of tasks goes once to every shard. It starts at a random one, so that no shard gets
 * the same branch of every node; the first round starts at shard 0. */
static bool deal(bkt_search *search, bkt_tasks *tasks) {
    size_t shard = search->request.options.shard, shards = search->request.options.shards;
    size_t pieces = shards * PIECES_PER_SHARD;
    if (pieces > MOST_PIECES)
        pieces = shards * FEWEST_PER_SHARD > MOST_PIECES ? shards * FEWEST_PER_SHARD : MOST_PIECES;
    if (!bkt_plan_cut(&search->caller, tasks, pieces, 0))
        return false;
    search->plan_hash = hash_plan(tasks);
    size_t kept = 0;
    for (size_t i = 0; i < tasks->count; i++)
        if ((i + bkt_mix(i / shards) % shards) % shards == shard)
            *bkt_tasks_slot(tasks, kept++) = *bkt_tasks_slot(tasks, i);
    tasks->count = kept;
    bkt_tasks_rescale(tasks, 1);
    return true;
}

bool bkt_plan_make(bkt_search *search) {
    bkt_worker *caller = &search->caller;
    if (!bkt_worker_plan(caller))
        return false;
    search->tally.nodes += caller->run.nodes;
    caller->run.nodes = 0;
    if (search->request.options.shard == 0)
        bkt_worker_add_count(caller, search->tally.sum);
    if (search->job.sharded && bkt_tally_is_indirect(&search->tally) && !search->store) {
        bkt_run_fail(&caller->run, BKT_BAD_INPUT,
                     "the shards of this count are residues, which only `merge` can combine; "
                     "give each shard a --checkpoint");
        return false;
    }
    bkt_tasks tasks = caller->deferred;
    caller->deferred = (bkt_tasks){0};
    if (!search->job.sharded || deal(search, &tasks)) {
        pthread_mutex_lock(&search->lock);
        bool queued = bkt_queue_insert(&search->queue, NULL, &tasks, 0);
        pthread_mutex_unlock(&search->lock);
        if (!queued)
            bkt_run_out_of_memory(&caller->run);
    }
    bkt_tasks_free(&tasks);
    return !caller->aborted;
}
