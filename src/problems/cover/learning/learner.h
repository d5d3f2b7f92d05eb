/* Search that learns a clause from each conflict, and restarts.
 *
 * The variables are the options. Items are never written out as clauses: choosing an option rules
 * out its rivals straight from the matrix, and a count of live options tells when an item is
 * forced. Only what is learnt is stored. Nothing here depends on the clock or the processor. */
#ifndef BKT_COVER_LEARNING_LEARNER_H
#define BKT_COVER_LEARNING_LEARNER_H

#include "problems/cover/matrix.h"
#include "search/solver.h"

/* 2 * option says that the option is chosen, and 2 * option + 1 that it is ruled out. */
typedef uint32_t bkt_literal;

typedef struct bkt_literals {
    const bkt_literal *at;
    uint32_t size;
} bkt_literals;

/* Why a literal holds. The low two bits of a reason are its kind, and the rest its subject. */
enum {
    BKT_REASON_NONE,   /* a decision, or a fact at the root */
    BKT_REASON_RIVAL,  /* the subject, a chosen option, clashes with this one */
    BKT_REASON_ITEM,   /* the subject has no other option left */
    BKT_REASON_CLAUSE, /* the subject is the clause's place */
};
#define BKT_MAX_SUBJECT (UINT32_MAX >> 2)

/* At least one of the literals holds. The first two are watched: the clause is in a linked list for
 * each, and needs no look until one of them fails. A place is an offset into the arena, and not 0.
 */
typedef struct bkt_clause {
    uint32_t size;
    uint32_t levels : 30; /* how many it spanned when learnt; 0 keeps it for ever */
    uint32_t used : 1;    /* in a conflict since the last cull */
    uint32_t next[2];
    bkt_literal literals[];
} bkt_clause;

typedef struct bkt_origin {
    uint32_t level, reason;
} bkt_origin;

typedef struct bkt_learner {
    bkt_run *run;
    const bkt_cover_matrix *matrix;
    bkt_literal *members; /* matrix->columns, as the literals that choose those options */

    int8_t *values;      /* of each literal: 1 holds, -1 fails, 0 is open */
    bkt_origin *origins; /* of each option that is not open */
    bkt_literal *trail;  /* the literals that hold, oldest first */
    uint32_t trail_size;
    uint32_t matrix_head, clause_head; /* how much of the trail the items and clauses have seen */
    uint32_t *level_starts, level;     /* a level for each decision; the root is 0 */
    uint64_t *tallies;  /* of each primary item, over its options that are not ruled out */
    uint32_t *painters; /* of each item, the option that last gave it a colour */

    uint32_t *arena;
    size_t arena_size, arena_capacity;
    uint32_t *watches; /* of each literal, the first clause that watches it */
    uint32_t clause_count, clause_limit;

    bkt_literal clash[2];  /* the conflict, when it is two chosen options */
    bkt_literal *lesson;   /* the clause being built */
    uint8_t *seen;         /* of each option, during an analysis */
    uint64_t *level_marks; /* the latest conflict that each level took part in */

    float *weights, bump; /* of each primary item, its part in recent conflicts */
    uint32_t focus;       /* an item near the latest activity */
    float *beliefs;       /* of each option, the odds that a solution has it */
    float *messages, *sums;
    uint32_t belief_sweeps; /* still to do */

    uint64_t conflicts, decisions, restarts, next_restart;
    uint64_t work;  /* about a nanosecond a unit */
    bool exhausted; /* no further solution exists */
    bool failed;    /* for lack of memory or by a stop, and so has the run */
    bkt_pool pool;
} bkt_learner;

/* Every primary item must be wanted exactly once. False after failing the run; close either way. */
bool bkt_learner_open(bkt_learner *learner, bkt_run *run, const bkt_cover_matrix *matrix);
void bkt_learner_close(bkt_learner *learner);

/* Searches until `work` reaches `until`. Returns true at a solution, which bkt_learner_solution
 * writes out. Otherwise see `exhausted` and `failed`. */
bool bkt_learner_search(bkt_learner *learner, uint64_t until);
uint32_t bkt_learner_solution(const bkt_learner *learner, uint32_t *options);

/* Keeps a solution from being found again. False after failing the run. */
bool bkt_learner_forbid(bkt_learner *learner, const uint32_t *options, uint32_t count);

/* The parts of the search. Propagation returns a clause whose literals all fail, or one of size 0.
 * Learning jumps back, and asserts what it learnt. */
bkt_literals bkt_learner_propagate(bkt_learner *learner);
void bkt_learner_backtrack(bkt_learner *learner, uint32_t level);
void bkt_learner_learn(bkt_learner *learner, bkt_literals conflict);
void bkt_learner_sweep_beliefs(bkt_learner *learner);

/* Stores the first `size` literals of the lesson, at least two. Returns the place, or 0 after
 * failing the run. Culling drops the less useful half. Both may move the clauses. */
uint32_t bkt_learner_add_clause(bkt_learner *learner, uint32_t size, uint32_t levels);
void bkt_learner_cull(bkt_learner *learner);

/* A tally has a number of options in its low half and the sum of their literals in its high half,
 * which names the last one left. */
static inline uint64_t bkt_tally_of(uint32_t option) {
    return (uint64_t)option << 33 | 1;
}

static inline bkt_clause *bkt_learner_clause(const bkt_learner *learner, uint32_t place) {
    return (bkt_clause *)(learner->arena + place);
}

static inline bkt_literals bkt_learner_item(const bkt_learner *learner, uint32_t item) {
    const uint32_t *starts = learner->matrix->column_starts;
    return (bkt_literals){learner->members + starts[item], starts[item + 1] - starts[item]};
}

static inline void bkt_learner_assign(bkt_learner *learner, bkt_literal literal, uint32_t kind,
                                      uint32_t subject) {
    learner->origins[literal / 2] = (bkt_origin){learner->level, subject << 2 | kind};
    learner->trail[learner->trail_size++] = literal;
    learner->values[literal] = 1;
    learner->values[literal ^ 1] = -1;
}

/* Whether no solution that is still wanted has the option. */
static inline bool bkt_learner_refuted(const bkt_learner *learner, uint32_t option) {
    return learner->values[2 * option] < 0 && learner->origins[option].level == 0;
}

#endif
