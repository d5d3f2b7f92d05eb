#include "problems/cover/learning/learning.h"

#include <stdlib.h>

#include "problems/cover/learning/repair.h"

enum {
    /* With this many items the two searches share the work evenly. Conflicts teach less as the
     * instance grows, while local search scales. */
    EVEN_ITEMS = 5000,

    /* Local search goes first for long enough to fill a loose instance, in work an entry. */
    HEAD_START = 50,
};

struct bkt_learning {
    bkt_learner learner;
    bkt_repair repair;
    bool repairs;
    bkt_buffer digests; /* of the solutions given */
};

bool bkt_learning_applies(const bkt_cover_matrix *matrix) {
    for (uint32_t item = 0; item < matrix->primaries; item++)
        if (matrix->low[item] != 1 || matrix->high[item] != 1)
            return false;
    return true;
}

static bool has_colours(const bkt_cover_matrix *matrix) {
    for (uint32_t entry = 0; entry < matrix->starts[matrix->options]; entry++)
        if (matrix->entry_colours[entry])
            return true;
    return false;
}

bkt_learning *bkt_learning_open(bkt_run *run, const bkt_cover_matrix *matrix) {
    bkt_learning *learning = calloc(1, sizeof *learning);
    if (!learning) {
        bkt_run_out_of_memory(run);
        return NULL;
    }
    learning->repairs = !has_colours(matrix);
    if (bkt_learner_open(&learning->learner, run, matrix) &&
        (!learning->repairs || bkt_repair_open(&learning->repair, &learning->learner)))
        return learning;
    bkt_learning_close(learning);
    return NULL;
}

void bkt_learning_close(bkt_learning *learning) {
    if (!learning)
        return;
    bkt_learner_close(&learning->learner);
    bkt_repair_close(&learning->repair);
    bkt_buffer_free(&learning->digests);
    free(learning);
}

/* The work that local search may have done by now. */
static uint64_t repair_allowance(const bkt_learning *learning) {
    const bkt_cover_matrix *matrix = learning->learner.matrix;
    if (!learning->repairs)
        return 0;
    uint64_t items = matrix->primaries < 2 * EVEN_ITEMS ? matrix->primaries : 2 * EVEN_ITEMS;
    return HEAD_START * (uint64_t)matrix->starts[matrix->options] +
           learning->learner.work / EVEN_ITEMS * items * items / EVEN_ITEMS;
}

static uint64_t digest_of(const uint32_t *options, uint32_t count) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < count; i++)
        digest += bkt_mix(options[i] + 1);
    return digest;
}

/* A collision only makes local search pass over a solution, which the learner still finds. */
static bool seems_given(const bkt_learning *learning, uint64_t digest) {
    const uint64_t *digests = (const uint64_t *)learning->digests.data;
    for (size_t i = 0; i < learning->digests.size / sizeof digest; i++)
        if (digests[i] == digest)
            return true;
    return false;
}

static bkt_learning_news give(bkt_learning *learning, const uint32_t *options, uint32_t count) {
    uint64_t digest = digest_of(options, count);
    if (!bkt_buffer_append(&learning->digests, &digest, sizeof digest)) {
        bkt_run_out_of_memory(learning->learner.run);
        return BKT_LEARNING_FAILED;
    }
    return bkt_learner_forbid(&learning->learner, options, count) ? BKT_LEARNING_FOUND
                                                                  : BKT_LEARNING_FAILED;
}

static bkt_learning_news repair_turn(bkt_learning *learning, uint64_t allowance, uint32_t *options,
                                     uint32_t *count) {
    bkt_repair *repair = &learning->repair;
    uint64_t until =
        repair->work + BKT_LEARNING_TURN < allowance ? repair->work + BKT_LEARNING_TURN : allowance;
    uint64_t steps = repair->steps;
    bool found = false;
    while (!found && bkt_repair_search(repair, until)) {
        *count = bkt_repair_take(repair, options);
        found = !seems_given(learning, digest_of(options, *count));
    }
    learning->learner.run->nodes += repair->steps - steps;
    return found ? give(learning, options, *count) : BKT_LEARNING_PAUSED;
}

static bkt_learning_news learner_turn(bkt_learning *learning, uint32_t *options, uint32_t *count) {
    bkt_learner *learner = &learning->learner;
    uint64_t decisions = learner->decisions;
    bool found = bkt_learner_search(learner, learner->work + BKT_LEARNING_TURN);
    learner->run->nodes += learner->decisions - decisions;
    if (!found)
        return learner->failed ? BKT_LEARNING_FAILED : BKT_LEARNING_PAUSED;
    *count = bkt_learner_solution(learner, options);
    return give(learning, options, *count);
}

bkt_learning_news bkt_learning_next(bkt_learning *learning, uint32_t *options, uint32_t *count) {
    if (learning->learner.exhausted)
        return BKT_LEARNING_EXHAUSTED;
    uint64_t allowance = repair_allowance(learning);
    return learning->repair.work < allowance ? repair_turn(learning, allowance, options, count)
                                             : learner_turn(learning, options, count);
}
