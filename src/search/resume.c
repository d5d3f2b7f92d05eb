/* Between a running search and its checkpoint. */
#include <math.h>

#include "search/checkpoint.h"
#include "search/store.h"

#define DEFAULT_EVERY 30.0

static bkt_identity identify(const bkt_search *search) {
    const bkt_options *options = &search->request.options;
    return (bkt_identity){.problem = bkt_text_of(search->job.problem->kind->name),
                          .scheme = bkt_text_of(search->solver->tasks),
                          .fingerprint = search->fingerprint,
                          .counting = search->job.counting,
                          .limit = options->limit,
                          .style = search->request.style,
                          .shard = options->shard,
                          .shards = options->shards ? options->shards : 1};
}

static void copy_tally(bkt_tally *to, const bkt_tally *from) {
    mpz_set(to->sum, from->sum);
    mpz_set(to->modulus, from->modulus);
    to->divisor = from->divisor;
    to->nodes = from->nodes;
    to->marks = from->marks;
}

static void schedule_save(bkt_search *search) {
    double every = search->request.options.checkpoint_every;
    search->next_save = bkt_now() + (every ? every : DEFAULT_EVERY);
}

static bkt_status load(bkt_search *search, bkt_text bytes, bkt_checkpoint *saved,
                       bkt_error *error) {
    const char *path = search->request.options.checkpoint;
    bkt_status status = bkt_checkpoint_decode(bytes, path, saved, error);
    if (status)
        return status;
    bkt_identity own = identify(search);
    const char *difference = bkt_identity_difference(&saved->identity, &own);
    if (!difference && saved->identity.shard != own.shard)
        difference = "is of another shard";
    if (difference)
        return bkt_fail_at(error, 0, "the checkpoint %s %s", path, difference);
    if (!bkt_queue_insert(&search->queue, NULL, &saved->tasks, 0))
        return bkt_out_of_memory(error);
    copy_tally(&search->tally, &saved->tally);
    search->plan_hash = saved->plan_hash;
    search->position = saved->position;
    search->earlier_seconds = saved->seconds;
    if (search->request.witness)
        *search->request.witness = saved->witness;
    return BKT_OK;
}

bool bkt_resume(bkt_search *search) {
    const bkt_problem *problem = search->job.problem;
    bkt_fingerprint fingerprint = {0};
    if (!problem->kind->fingerprint(problem, &fingerprint)) {
        bkt_run_fail(&search->caller.run, BKT_BAD_INPUT,
                     "a checkpoint needs a fingerprint of the problem, and this one has none");
        return false;
    }
    search->fingerprint = fingerprint.hash;

    bkt_error error;
    bkt_buffer bytes = {0};
    bkt_checkpoint saved;
    bkt_checkpoint_init(&saved);
    bool exists;
    bkt_status status =
        bkt_store_open(search->request.options.checkpoint, &search->store, &exists, &bytes, &error);
    if (!status && exists)
        status = load(search, bkt_buffer_text(&bytes), &saved, &error);
    bkt_checkpoint_clear(&saved);
    bkt_buffer_free(&bytes);
    if (status)
        bkt_search_stop(search, &error);
    else if (exists)
        schedule_save(search);
    return exists;
}

static bkt_status write_checkpoint(bkt_search *search, bkt_checkpoint *checkpoint,
                                   bkt_buffer *bytes, bkt_error *error) {
    const bkt_request *request = &search->request;
    const bkt_options *options = &request->options;
    checkpoint->position = search->position;

    /* Until rows have been delivered, the caller may not even have found its place. */
    if (search->has_delivered && options->store &&
        !options->store(options->user, &checkpoint->position))
        return bkt_fail(error, BKT_WRITE_FAILED, "the solutions could not be stored");
    checkpoint->identity = identify(search);
    checkpoint->plan_hash = search->plan_hash;
    checkpoint->witness = request->witness ? *request->witness : 0;
    checkpoint->seconds = search->earlier_seconds + bkt_now() - search->start;

    pthread_mutex_lock(&search->lock);
    copy_tally(&checkpoint->tally, &search->tally);
    bool listed = search->limited || bkt_queue_snapshot(&search->queue, &checkpoint->tasks);
    pthread_mutex_unlock(&search->lock);

    if (!listed || !bkt_checkpoint_encode(checkpoint, bytes))
        return bkt_out_of_memory(error);
    return bkt_store_replace(search->store, bkt_buffer_text(bytes), error);
}

void bkt_save(bkt_search *search) {
    bkt_error error;
    bkt_buffer bytes = {0};
    bkt_checkpoint checkpoint;
    bkt_checkpoint_init(&checkpoint);
    if (write_checkpoint(search, &checkpoint, &bytes, &error)) {
        /* This outranks a stop, which would promise a checkpoint to resume from. */
        pthread_mutex_lock(&search->lock);
        bkt_search_stop_locked(search, NULL);
        search->failure = error;
        pthread_mutex_unlock(&search->lock);
    }
    bkt_checkpoint_clear(&checkpoint);
    bkt_buffer_free(&bytes);
    schedule_save(search);
}
