/* The store of learnt clauses, end to end in one arena. */
#include "problems/cover/learning/learner.h"

enum {
    HEADER_WORDS = sizeof(bkt_clause) / sizeof(uint32_t),
    FIRST_PLACE = 1,
    WORST_RANK = 1023,
    LIMIT_STEP = 30, /* the store grows with the square root of the conflicts */
};

static void watch(bkt_learner *learner, uint32_t place) {
    bkt_clause *clause = bkt_learner_clause(learner, place);
    for (unsigned side = 0; side < 2; side++) {
        clause->next[side] = learner->watches[clause->literals[side]];
        learner->watches[clause->literals[side]] = place;
    }
}

static bool grow(bkt_learner *learner, size_t needed) {
    if (needed > BKT_MAX_SUBJECT) {
        bkt_run_out_of_memory(learner->run);
        return false;
    }
    size_t capacity = needed < 1024 ? 2048 : 2 * needed;
    uint32_t *arena = bkt_run_alloc(learner->run, capacity, sizeof *arena);
    if (!arena)
        return false;
    if (learner->arena)
        memcpy(arena, learner->arena, learner->arena_size * sizeof *arena);
    bkt_run_free(learner->arena);
    learner->arena = arena;
    learner->arena_capacity = capacity;
    return true;
}

uint32_t bkt_learner_add_clause(bkt_learner *learner, uint32_t size, uint32_t levels) {
    size_t place = learner->arena ? learner->arena_size : FIRST_PLACE;
    size_t end = place + HEADER_WORDS + size;
    if ((end > learner->arena_capacity || end > BKT_MAX_SUBJECT) && !grow(learner, end))
        return 0;
    learner->arena_size = end;
    learner->clause_count += levels > 0;

    bkt_clause *clause = bkt_learner_clause(learner, (uint32_t)place);
    *clause = (bkt_clause){.size = size, .levels = levels, .used = true};
    memcpy(clause->literals, learner->lesson, size * sizeof(bkt_literal));
    watch(learner, (uint32_t)place);
    return (uint32_t)place;
}

/* Lower is better: a clause that spans few levels bites often. Idle ones count for less. */
static uint32_t rank(const bkt_clause *clause) {
    uint32_t levels = clause->levels;
    uint32_t score = clause->used ? levels : levels + levels / 2;
    return score < WORST_RANK ? score : WORST_RANK;
}

/* The reason that names this clause, if it is forcing a literal now. */
static uint32_t *reason_naming(bkt_learner *learner, uint32_t place) {
    const bkt_clause *clause = bkt_learner_clause(learner, place);
    for (unsigned side = 0; side < 2; side++) {
        uint32_t *reason = &learner->origins[clause->literals[side] / 2].reason;
        if (learner->values[clause->literals[side]] > 0 &&
            *reason == (place << 2 | BKT_REASON_CLAUSE))
            return reason;
    }
    return NULL;
}

void bkt_learner_cull(bkt_learner *learner) {
    uint32_t of_rank[WORST_RANK + 1] = {0};
    for (uint32_t place = FIRST_PLACE; place < learner->arena_size;) {
        const bkt_clause *clause = bkt_learner_clause(learner, place);
        of_rank[rank(clause)]++;
        learner->watches[clause->literals[0]] = learner->watches[clause->literals[1]] = 0;
        place += HEADER_WORDS + clause->size;
    }
    uint32_t border = 1, room = learner->clause_count / 2;
    while (of_rank[border] < room)
        room -= of_rank[border++];
    uint32_t surplus = of_rank[border] - room; /* the oldest of the border's rank go too */

    uint32_t end = FIRST_PLACE;
    for (uint32_t place = FIRST_PLACE, words; place < learner->arena_size; place += words) {
        bkt_clause *clause = bkt_learner_clause(learner, place);
        words = HEADER_WORDS + clause->size;
        uint32_t *reason = reason_naming(learner, place);
        if (reason) {
            *reason = end << 2 | BKT_REASON_CLAUSE;
        } else if (rank(clause) > border || (rank(clause) == border && surplus > 0)) {
            surplus -= rank(clause) == border;
            learner->clause_count--;
            continue;
        }
        clause->used = false;
        memmove(learner->arena + end, clause, words * sizeof(uint32_t));
        watch(learner, end);
        end += words;
    }
    learner->work += learner->arena_size;
    learner->arena_size = end;
    learner->clause_limit += LIMIT_STEP;
    if (learner->clause_limit < learner->clause_count + learner->clause_count / 2)
        learner->clause_limit = learner->clause_count + learner->clause_count / 2;
}
