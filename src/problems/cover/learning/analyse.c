/* From a conflict to a clause: resolution back to the first point that all of the conflict's level
 * depends on. An option that a rival ruled out is always replaced by that rival. One chosen option
 * stands for many that it excludes, so clauses come out a third as long and are seldom visited. */
#include "problems/cover/learning/learner.h"

/* Weights fade slowly, since one hard spot takes hundreds of conflicts to refute. */
#define WEIGHT_GROWTH 1.005F
#define WEIGHT_CEILING 1e18F

typedef struct analysis {
    uint32_t size;    /* of the lesson, whose first literal is filled in last */
    uint32_t pending; /* seen literals of the conflict's level */
    uint32_t levels;
} analysis;

/* The failed literal to hold responsible for this failed one. */
static inline bkt_literal blame(const bkt_learner *learner, bkt_literal literal) {
    uint32_t reason = learner->origins[literal / 2].reason;
    return (reason & 3) == BKT_REASON_RIVAL ? (reason >> 2) * 2 + 1 : literal;
}

/* The clause that forced an option's value, which includes that option. */
static bkt_literals explain(const bkt_learner *learner, uint32_t reason) {
    if ((reason & 3) == BKT_REASON_ITEM)
        return bkt_learner_item(learner, reason >> 2);
    const bkt_clause *clause = bkt_learner_clause(learner, reason >> 2);
    return (bkt_literals){clause->literals, clause->size};
}

static void absorb(bkt_learner *learner, analysis *found, bkt_literals clause) {
    learner->work += 6 * clause.size;
    for (uint32_t i = 0; i < clause.size; i++) {
        bkt_literal literal = blame(learner, clause.at[i]);
        uint32_t level = learner->origins[literal / 2].level;
        if (learner->seen[literal / 2] || level == 0)
            continue;
        learner->seen[literal / 2] = true;
        if (level == learner->level) {
            found->pending++;
        } else {
            learner->lesson[found->size++] = literal;
            found->levels += learner->level_marks[level] != learner->conflicts;
            learner->level_marks[level] = learner->conflicts;
        }
    }
}

static analysis resolve(bkt_learner *learner, bkt_literals conflict) {
    analysis found = {.size = 1, .levels = 1};
    absorb(learner, &found, conflict);
    for (uint32_t at = learner->trail_size - 1;; at--) {
        uint32_t option = learner->trail[at] / 2;
        if (!learner->seen[option])
            continue;
        if (--found.pending == 0) {
            learner->lesson[0] = learner->trail[at] ^ 1;
            return found;
        }
        uint32_t reason = learner->origins[option].reason;
        if ((reason & 3) == BKT_REASON_ITEM) {
            learner->focus = reason >> 2;
            learner->weights[reason >> 2] += learner->bump;
        } else {
            bkt_learner_clause(learner, reason >> 2)->used = true;
        }
        absorb(learner, &found, explain(learner, reason));
        learner->seen[option] = false;
    }
}

static bool follows_from_others(const bkt_learner *learner, bkt_literal literal) {
    uint32_t reason = learner->origins[literal / 2].reason;
    if ((reason & 3) == BKT_REASON_NONE)
        return false;
    bkt_literals causes = explain(learner, reason);
    for (uint32_t i = 0; i < causes.size; i++) {
        uint32_t option = blame(learner, causes.at[i]) / 2;
        if (!learner->seen[option] && learner->origins[option].level > 0)
            return false;
    }
    return true;
}

static void swap(bkt_literal *a, bkt_literal *b) {
    bkt_literal first = *a;
    *a = *b;
    *b = first;
}

/* Drops the literals that the others imply, clears the marks, and returns the new size. */
static uint32_t shorten(bkt_learner *learner, uint32_t size) {
    bkt_literal *lesson = learner->lesson;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < size; i++)
        if (!follows_from_others(learner, lesson[i]))
            swap(&lesson[kept++], &lesson[i]);
    for (uint32_t i = 0; i < size; i++)
        learner->seen[lesson[i] / 2] = false;
    learner->work += 16 * size;
    return kept;
}

/* Growing the bump ages every weight at once. The 1 keeps idle items in order of size. */
static void age_weights(bkt_learner *learner) {
    learner->bump *= WEIGHT_GROWTH;
    if (learner->bump < WEIGHT_CEILING)
        return;
    for (uint32_t item = 0; item < learner->matrix->primaries; item++)
        learner->weights[item] = 1 + learner->weights[item] * 1e-12F;
    learner->bump *= 1e-12F;
}

void bkt_learner_learn(bkt_learner *learner, bkt_literals conflict) {
    analysis found = resolve(learner, conflict);
    uint32_t size = shorten(learner, found.size);
    age_weights(learner);

    bkt_literal *lesson = learner->lesson;
    if (size == 1) {
        bkt_learner_backtrack(learner, 0);
        bkt_learner_assign(learner, lesson[0], BKT_REASON_NONE, 0);
        return;
    }
    /* The second watch is the literal that will be the first to open again. */
    for (uint32_t i = 2; i < size; i++)
        if (learner->origins[lesson[i] / 2].level > learner->origins[lesson[1] / 2].level)
            swap(&lesson[1], &lesson[i]);
    bkt_learner_backtrack(learner, learner->origins[lesson[1] / 2].level);
    uint32_t place = bkt_learner_add_clause(learner, size, found.levels);
    if (place)
        bkt_learner_assign(learner, lesson[0], BKT_REASON_CLAUSE, place);
    learner->failed = place == 0;
}
