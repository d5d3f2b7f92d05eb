#include "problems/cover/learning/attempt.h"

#include "problems/cover/learning/learning.h"

enum {
    MOST_WANTED = 1000, /* each solution leaves a clause behind */
    LEAST_DEPTH = 24,   /* in a shallower tree, cheap nodes beat clever ones */
    SHORT_OPTION = 5,   /* with options of fewer items, learning outdoes the tree at any length */
    FIRST_TURNS = 40,
    ENTRIES_PER_TURN = 2000,
};

static uint64_t turns_allowed(const bkt_cover_method *method, bkt_cover_attempt attempt) {
    const bkt_cover_matrix *matrix = &method->matrix;
    uint64_t entries = matrix->starts[matrix->options];
    if (method->job.methods)
        return method->job.methods & BKT_COVER_LEARNING ? UINT64_MAX : 0;
    if (attempt.wanted > MOST_WANTED || attempt.depth < LEAST_DEPTH)
        return 0;
    if (attempt.last && entries < (uint64_t)SHORT_OPTION * matrix->options)
        return UINT64_MAX;
    return FIRST_TURNS + entries / ENTRIES_PER_TURN;
}

/* Keeps the row of a cover, if one is wanted. False if the job rejects the cover. */
static bool accept(bkt_cover_method *method, bkt_run *run, uint32_t *options, uint32_t count,
                   uint32_t *row) {
    if (!method->visits)
        return true;
    for (uint32_t i = 0; i < count; i++)
        options[i] = method->matrix.option_numbers[options[i]];
    size_t length = method->job.row(method->job.user, options, count, row);
    if (length != BKT_COVER_REJECT && !run->job->counting) {
        bkt_buffer_append(&method->rows, &(uint32_t){length}, sizeof(uint32_t));
        bkt_buffer_append(&method->rows, row, length * sizeof(uint32_t));
    }
    return length != BKT_COVER_REJECT;
}

void bkt_cover_try_learning(bkt_cover_method *method, bkt_run *run, bkt_cover_attempt attempt) {
    uint64_t turns = turns_allowed(method, attempt), found = 0;
    if (turns == 0 || !bkt_learning_applies(&method->matrix))
        return;
    bkt_pool pool = {.run = run};
    uint32_t *options = bkt_pool_array(&pool, method->matrix.max_depth, sizeof *options);
    uint32_t *row = bkt_pool_array(&pool, method->job.max_row, sizeof *row);
    bkt_learning *learning = pool.failed ? NULL : bkt_learning_open(run, &method->matrix);

    bkt_learning_news news = learning ? BKT_LEARNING_PAUSED : BKT_LEARNING_FAILED;
    while ((news == BKT_LEARNING_PAUSED || news == BKT_LEARNING_FOUND) && found < attempt.wanted &&
           turns > 0 && !bkt_run_stopped(run)) {
        uint32_t count;
        news = bkt_learning_next(learning, options, &count);
        found += news == BKT_LEARNING_FOUND && accept(method, run, options, count, row);
        turns -= news == BKT_LEARNING_PAUSED;
    }
    bkt_learning_close(learning);
    bkt_pool_free(&pool);

    if (method->rows.failed)
        bkt_run_out_of_memory(run);
    if (news == BKT_LEARNING_EXHAUSTED || found == attempt.wanted) {
        method->start = BKT_COVER_ANSWERED;
        method->name = "learning from conflicts, local search";
        bkt_cover_import_count(method->count, found);
    } else {
        bkt_buffer_free(&method->rows);
    }
}
