#include "problems/sums/questions.h"

#include <stdlib.h>

#include "search/machine.h"

bkt_sums_asker bkt_sums_asker_for(const bkt_sums_problem *problem, const bkt_options *options,
                                  bkt_error *error) {
    bkt_sums_asker asker = {.variant = *problem, .error = error};
    asker.variant.base.model = (bkt_model){0};
    if (!options)
        return asker;
    asker.options = (bkt_options){.threads = options->threads,
                                  .time_limit = options->time_limit,
                                  .memory_limit = options->memory_limit,
                                  .cancel = options->cancel,
                                  .instruction_set = options->instruction_set};
    asker.progress = options->progress;
    asker.user = options->user;
    return asker;
}

/* How far one question has come says nothing of how many will follow. */
static bool pass_on_progress(void *user, const bkt_progress *progress) {
    const bkt_sums_asker *asker = user;
    return asker->progress(asker->user,
                           &(bkt_progress){.seconds = asker->work.seconds + progress->seconds,
                                           .seconds_left = -1,
                                           .solutions = -1,
                                           .nodes_per_second = progress->nodes_per_second});
}

/* The method is that of a search which outweighs those before it. */
static void note_work(bkt_result *work, const bkt_result *result) {
    if (result->method && result->seconds >= work->seconds) {
        work->method = result->method;
        work->instruction_set = result->instruction_set;
    }
    work->nodes += result->nodes;
    work->seconds += result->seconds;
    work->threads = result->threads > work->threads ? result->threads : work->threads;
}

bkt_status bkt_sums_ask(bkt_sums_asker *asker, uint64_t limit,
                        bool (*visit)(void *user, const bkt_batch *batch), void *user,
                        bkt_result *result) {
    bkt_sums_problem *variant = &asker->variant;
    bkt_options *options = &asker->options;
    double start = bkt_now();
    *result = (bkt_result){0};
    options->limit = limit;
    options->progress = asker->progress ? pass_on_progress : NULL;
    options->user = asker;
    bkt_status status = bkt_sums_pool_make(&variant->terms, &variant->pool, asker->error);
    if (!status)
        status = visit ? bkt_list(&variant->base, options, visit, user, result, asker->error)
                       : bkt_count(&variant->base, options, result, asker->error);
    bkt_sums_pool_free(&variant->pool);
    note_work(&asker->work, result);
    if (!status && options->time_limit > 0 && (options->time_limit -= bkt_now() - start) <= 0)
        return bkt_fail(asker->error, BKT_TIME_LIMIT, "the time limit was reached");
    return status;
}

typedef struct nearest {
    const bkt_sums_problem *problem;
    int64_t distance;
} nearest;

static bool note_distance(void *user, const bkt_batch *batch) {
    nearest *best = user;
    for (size_t row = 0; row < batch->count; row++) {
        int64_t total = bkt_sums_total(best->problem, batch, row);
        best->distance = bkt_sums_min(best->distance, llabs(total - best->problem->terms.target));
    }
    return true;
}

static void set_radius(bkt_sums_terms *terms, int64_t radius) {
    terms->low = terms->target - radius;
    terms->high = terms->target + radius;
}

/* Any sum is within this of the target. Unbounded repeats have a sum within it too, and the terms
 * refuse a window that reaches much further than it must. */
static int64_t widest_radius(const bkt_sums_terms *terms) {
    if (!terms->repeat || terms->max_size != BKT_SUMS_ANY)
        return 3 * BKT_SUMS_MAX_TOTAL;
    int64_t smallest = BKT_SUMS_MAX_TOTAL, included = 0;
    for (uint32_t i = 0; i < terms->item_count; i++) {
        if (terms->items[i].most)
            smallest = bkt_sums_min(smallest, llabs(terms->items[i].amount));
        included += terms->items[i].least * llabs(terms->items[i].amount);
    }
    double radius = (double)smallest * (terms->min_size + 1.0) + (double)included +
                    (double)llabs(terms->target);
    return radius < 1.5 * BKT_SUMS_MAX_TOTAL ? 2 * (int64_t)radius : 3 * BKT_SUMS_MAX_TOTAL;
}

/* Proving a window empty costs about the same whatever its width, so the radius grows fast. The
 * first window that is not empty seldom holds many matches, and listing them all ends the search;
 * otherwise the distance is halved. */
bkt_status bkt_sums_find_closest(bkt_sums_problem *problem, const bkt_options *options,
                                 bkt_error *error) {
    enum { SAMPLE = 256, GROWTH = 8 };
    bkt_sums_asker asker = bkt_sums_asker_for(problem, options, error);
    nearest best = {problem, INT64_MAX};
    int64_t empty = -1, widest = widest_radius(&problem->terms);
    while (empty < widest && empty + 1 < best.distance) {
        int64_t radius = empty < widest / GROWTH ? GROWTH * (empty + 1) : widest;
        if (best.distance < INT64_MAX)
            radius = empty + (best.distance - empty) / 2;
        set_radius(&asker.variant.terms, radius);
        bkt_result result;
        uint64_t limit = radius ? SAMPLE : 1;
        bkt_status status = bkt_sums_ask(&asker, limit, note_distance, &best, &result);
        if (result.count64 < limit)
            empty = radius;
        bkt_result_clear(&result);
        if (status)
            return status;
    }
    if (best.distance < INT64_MAX)
        set_radius(&problem->terms, best.distance);
    return BKT_OK;
}
