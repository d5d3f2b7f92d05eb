#include "problems/cover/learning/attempt.h"

#include "problems/cover/learning/learning.h"

enum {
    MOST_WANTED = 1000, /* each solution leaves a clause behind */
    LEAST_DEPTH = 24,   /* in a shallower tree, cheap nodes beat clever ones */

    /* With options of fewer items than this, learning outdoes the tree however long it takes.
     * Otherwise the tree, which has threads and checkpoints, takes over in the end. */
    SHORT_OPTION = 5,
    SHORT_WORK = 20000000,
    SHORT_WORK_PER_ENTRY = 250,
    LONG_OVER_SHORT = 250,
};

bool bkt_cover_learning_suits(const bkt_cover_method *method, uint64_t wanted, double depth) {
    unsigned named = method->job.methods;
    return (named ? named & BKT_COVER_LEARNING : wanted <= MOST_WANTED && depth >= LEAST_DEPTH) &&
           bkt_learning_applies(&method->matrix);
}

uint64_t bkt_cover_short_attempt(const bkt_cover_matrix *matrix) {
    return SHORT_WORK + SHORT_WORK_PER_ENTRY * (uint64_t)matrix->starts[matrix->options];
}

/* A count that need not visit its solutions may yet be swept, so its first attempt is short. */
static uint64_t work_allowed(const bkt_cover_method *method, bool last) {
    const bkt_cover_matrix *matrix = &method->matrix;
    bool short_options = matrix->starts[matrix->options] < (uint64_t)SHORT_OPTION * matrix->options;
    if (method->job.methods || (short_options && (last || method->visits)))
        return UINT64_MAX;
    return bkt_cover_short_attempt(matrix) * (last ? LONG_OVER_SHORT : 1);
}

/* Keeps the row of a cover, if one is wanted. False if the job rejects the cover. */
static bool accept(bkt_cover_method *method, bkt_run *run, uint32_t *options, uint32_t count,
                   uint32_t *row) {
    if (!method->visits)
        return true;
    for (uint32_t i = 0; i < count; i++)
        options[i] = method->matrix.option_numbers[options[i]];
    size_t length = method->job.row(method->job.user, options, count, row);
    if (length != BKT_COVER_REJECT && !run->job->counting)
        bkt_cover_keep_row(method, run, row, length);
    return length != BKT_COVER_REJECT;
}

void bkt_cover_try_learning(bkt_cover_method *method, bkt_run *run, uint64_t wanted, bool last) {
    uint64_t turns = work_allowed(method, last) / BKT_LEARNING_TURN, found = 0;
    if (bkt_run_stopped(run))
        return;
    bkt_pool pool = {.run = run};
    uint32_t *options = bkt_pool_array(&pool, method->matrix.max_depth, sizeof *options);
    uint32_t *row = bkt_pool_array(&pool, method->job.max_row, sizeof *row);
    bkt_learning *learning = pool.failed ? NULL : bkt_learning_open(run, &method->matrix);

    bkt_learning_news news = learning ? BKT_LEARNING_PAUSED : BKT_LEARNING_FAILED;
    while ((news == BKT_LEARNING_PAUSED || news == BKT_LEARNING_FOUND) && found < wanted &&
           turns > 0 && !bkt_run_stopped(run)) {
        uint32_t count;
        news = bkt_learning_next(learning, options, &count);
        found += news == BKT_LEARNING_FOUND && accept(method, run, options, count, row);
        turns -= news == BKT_LEARNING_PAUSED;
    }
    bkt_learning_close(learning);
    bkt_pool_free(&pool);

    if (news == BKT_LEARNING_EXHAUSTED || found == wanted) {
        method->start = BKT_COVER_ANSWERED;
        method->name = "learning from conflicts, local search";
        bkt_cover_import_count(method->count, found);
    } else {
        bkt_buffer_free(&method->rows);
    }
}
