/* The main loop: propagate, then learn, restart or decide. */
#include "problems/cover/learning/learner.h"

#include "search/random.h"

enum {
    BELIEF_SWEEPS = 24,
    RESTART_CONFLICTS = 50,
    FIRST_CLAUSE_LIMIT = 3000,
    BLOCK = 256,       /* items that are scored together */
    SCAN_BLOCKS = 128, /* a decision looks no further once it has found an open item */
};

static bool allocate(bkt_learner *learner) {
    const bkt_cover_matrix *matrix = learner->matrix;
    size_t options = matrix->options + 1; /* with the spare that propagation writes to */
    size_t entries = matrix->starts[matrix->options];
    size_t items = matrix->items + BLOCK;
    bkt_pool *pool = &learner->pool;
    learner->members = bkt_pool_array(pool, entries, sizeof *learner->members);
    learner->values = bkt_pool_array(pool, 2 * options, sizeof *learner->values);
    learner->origins = bkt_pool_array(pool, options, sizeof *learner->origins);
    learner->trail = bkt_pool_array(pool, options, sizeof *learner->trail);
    learner->level_starts = bkt_pool_array(pool, items, sizeof *learner->level_starts);
    learner->tallies = bkt_pool_array(pool, items, sizeof *learner->tallies);
    learner->painters = bkt_pool_array(pool, items, sizeof *learner->painters);
    learner->watches = bkt_pool_array(pool, 2 * options, sizeof *learner->watches);
    learner->lesson = bkt_pool_array(pool, options, sizeof *learner->lesson);
    learner->seen = bkt_pool_array(pool, options, sizeof *learner->seen);
    learner->level_marks = bkt_pool_array(pool, items, sizeof *learner->level_marks);
    learner->weights = bkt_pool_array(pool, items, sizeof *learner->weights);
    learner->beliefs = bkt_pool_array(pool, options, sizeof *learner->beliefs);
    learner->messages = bkt_pool_array(pool, entries, sizeof *learner->messages);
    learner->sums = bkt_pool_array(pool, items, sizeof *learner->sums);
    return !pool->failed;
}

bool bkt_learner_open(bkt_learner *learner, bkt_run *run, const bkt_cover_matrix *matrix) {
    *learner = (bkt_learner){.run = run,
                             .matrix = matrix,
                             .clause_limit = FIRST_CLAUSE_LIMIT,
                             .bump = 1,
                             .belief_sweeps = BELIEF_SWEEPS,
                             .next_restart = RESTART_CONFLICTS,
                             .pool = {.run = run}};
    if (!allocate(learner))
        return false;
    for (uint32_t at = 0; at < matrix->starts[matrix->options]; at++) {
        if (bkt_pool_stopped(&learner->pool, at))
            return false;
        learner->members[at] = 2 * matrix->entry_options[matrix->columns[at]];
    }
    for (uint32_t item = 0; item < matrix->items; item++)
        learner->painters[item] = BKT_COVER_NONE;
    for (uint32_t item = 0; item < matrix->primaries; item++) {
        bkt_literals options = bkt_learner_item(learner, item);
        for (uint32_t i = 0; i < options.size; i++)
            learner->tallies[item] += bkt_tally_of(options.at[i] / 2);
        learner->weights[item] = 1;
        learner->exhausted |= options.size == 0;
        if (options.size == 1 && learner->values[options.at[0]] == 0)
            bkt_learner_assign(learner, options.at[0], BKT_REASON_NONE, 0);
    }
    learner->exhausted |= bkt_learner_propagate(learner).size > 0;
    return !learner->failed;
}

void bkt_learner_close(bkt_learner *learner) {
    bkt_run_free(learner->arena);
    bkt_pool_free(&learner->pool);
}

/* Writes a block's scores and returns the best. They are the bits of floats, which order as the
 * floats do, so the loop is vectorised. A covered item has one live option and scores 0. */
static int32_t score_block(const float *weights, const uint64_t *tallies, int32_t *scores) {
    int32_t best = 0;
    for (unsigned i = 0; i < BLOCK; i++) {
        int32_t live = (int32_t)tallies[i];
        float size = (float)live;
        float score = weights[i] / (size * size + 0.01F);
        int32_t bits;
        memcpy(&bits, &score, sizeof bits);
        scores[i] = bits &= -(live > 1);
        best = bits > best ? bits : best;
    }
    return best;
}

/* The open item with the most conflicts for its size, or BKT_COVER_NONE if all are covered. */
static uint32_t pick_item(bkt_learner *learner) {
    uint32_t blocks = (learner->matrix->primaries + BLOCK - 1) / BLOCK;
    uint32_t block = learner->focus / BLOCK, item = BKT_COVER_NONE;
    int32_t scores[BLOCK], best = 0;
    for (uint32_t done = 0; done < blocks && (done < SCAN_BLOCKS || best == 0); done++) {
        uint32_t first = block * BLOCK;
        int32_t score = score_block(learner->weights + first, learner->tallies + first, scores);
        if (score > best) {
            best = score;
            for (item = first; scores[item - first] != best;)
                item++;
        }
        block = block + 1 < blocks ? block + 1 : 0;
        learner->work += BLOCK / 2;
    }
    return item;
}

/* The likeliest option. Every other run blurs the odds, in case they mislead. */
static bkt_literal pick_option(const bkt_learner *learner, uint32_t item) {
    bkt_literals options = bkt_learner_item(learner, item);
    bkt_literal choice = 0;
    float best = -1;
    for (uint32_t i = 0; i < options.size; i++) {
        bkt_literal literal = options.at[i];
        if (learner->values[literal] != 0)
            continue;
        float odds = learner->beliefs[literal / 2];
        if (learner->restarts % 2)
            odds *= (float)(256 + bkt_mix(learner->restarts << 32 | literal) % 768);
        if (odds > best) {
            best = odds;
            choice = literal;
        }
    }
    return choice;
}

/* Short runs find solutions sooner, and long ones finish proofs, so the runs grow. */
static void restart(bkt_learner *learner) {
    bkt_learner_backtrack(learner, 0);
    learner->restarts++;
    learner->next_restart = learner->conflicts + RESTART_CONFLICTS + learner->conflicts / 16;
}

/* False if nothing is left to decide. */
static bool decide(bkt_learner *learner) {
    uint32_t item = pick_item(learner);
    if (item == BKT_COVER_NONE)
        return false;
    learner->focus = item;
    learner->decisions++;
    learner->level_starts[learner->level++] = learner->trail_size;
    bkt_learner_assign(learner, pick_option(learner, item), BKT_REASON_NONE, 0);
    return true;
}

bool bkt_learner_search(bkt_learner *learner, uint64_t until) {
    while (learner->work < until && !learner->exhausted && !learner->failed) {
        bkt_literals conflict = bkt_learner_propagate(learner);
        if (learner->failed)
            break;
        if (conflict.size > 0) {
            learner->conflicts++;
            learner->exhausted = learner->level == 0;
            if (!learner->exhausted)
                bkt_learner_learn(learner, conflict);
        } else if (learner->belief_sweeps > 0) {
            learner->belief_sweeps--;
            bkt_learner_sweep_beliefs(learner);
        } else if (learner->conflicts >= learner->next_restart) {
            restart(learner);
        } else if (learner->clause_count > learner->clause_limit) {
            bkt_learner_cull(learner);
        } else if (!decide(learner)) {
            return true;
        }
    }
    return false;
}

uint32_t bkt_learner_solution(const bkt_learner *learner, uint32_t *options) {
    uint32_t count = 0;
    for (uint32_t at = 0; at < learner->trail_size; at++)
        if (learner->trail[at] % 2 == 0)
            options[count++] = learner->trail[at] / 2;
    return count;
}

/* No solution contains another, so it is enough that one of its options be ruled out. */
bool bkt_learner_forbid(bkt_learner *learner, const uint32_t *options, uint32_t count) {
    bkt_learner_backtrack(learner, 0);
    uint32_t size = 0;
    for (uint32_t i = 0; i < count; i++)
        if (learner->values[2 * options[i]] == 0)
            learner->lesson[size++] = 2 * options[i] + 1;
    if (size == 0)
        learner->exhausted = true;
    else if (size == 1)
        bkt_learner_assign(learner, learner->lesson[0], BKT_REASON_NONE, 0);
    return size < 2 || bkt_learner_add_clause(learner, size, 0) != 0;
}
