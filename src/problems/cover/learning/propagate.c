/* The consequences of the literals on the trail, and taking them back. */
#include "problems/cover/learning/learner.h"

/* One propagation in a huge cover can outlast a stop. */
enum { POLL_WORK = 1 << 20 };

static const bkt_literals no_conflict = {NULL, 0};

/* The hot loops keep these in registers, and assign without a branch, since whether a literal is
 * still open cannot be predicted. An assignment that is not wanted goes to a spare option. */
typedef struct pen {
    int8_t *values;
    bkt_origin *origins;
    bkt_literal *trail_end;
    bkt_literal spare;
    uint32_t level;
} pen;

static inline void assign_if(pen *to, bool wanted, bkt_literal literal, uint32_t reason) {
    literal = to->spare ^ ((literal ^ to->spare) & -(uint32_t)wanted);
    to->origins[literal / 2] = (bkt_origin){to->level, reason};
    to->values[literal] = 1;
    to->values[literal ^ 1] = -1;
    *to->trail_end = literal;
    to->trail_end += wanted;
}

/* False if the rival is chosen too. */
static inline bool rule_out(bkt_learner *learner, pen *to, bkt_literal rival, uint32_t option) {
    int8_t value = to->values[rival];
    assign_if(to, value == 0, rival ^ 1, option << 2 | BKT_REASON_RIVAL);
    if ((value > 0) <= (rival == 2 * option))
        return true;
    learner->clash[0] = rival ^ 1;
    learner->clash[1] = 2 * option + 1;
    return false;
}

static inline bool rule_out_other_colours(bkt_learner *learner, pen *to, uint32_t option,
                                          uint32_t entry) {
    const bkt_cover_matrix *matrix = learner->matrix;
    uint32_t item = matrix->entry_items[entry];

    /* While an item's painter stays chosen, its pass over the item serves for all. */
    uint32_t painter = learner->painters[item];
    if (painter != option && painter != BKT_COVER_NONE && to->values[2 * painter] > 0)
        return true;
    learner->painters[item] = option;
    learner->work += 2 * bkt_cover_column_size(matrix, item);
    for (uint32_t at = matrix->column_starts[item]; at < matrix->column_starts[item + 1]; at++)
        if (matrix->entry_colours[matrix->columns[at]] != matrix->entry_colours[entry] &&
            !rule_out(learner, to, learner->members[at], option))
            return false;
    return true;
}

static inline bkt_literals rule_out_rivals(bkt_learner *learner, pen *to, uint32_t option) {
    const bkt_cover_matrix *matrix = learner->matrix;
    const bkt_literals clash = {learner->clash, 2};
    uint32_t end = matrix->starts[option + 1];
    for (uint32_t entry = matrix->starts[option]; entry < end; entry++) {
        if (matrix->entry_colours[entry]) {
            if (!rule_out_other_colours(learner, to, option, entry))
                return clash;
            continue;
        }
        bkt_literals rivals = bkt_learner_item(learner, matrix->entry_items[entry]);
        learner->work += 10 + 2 * rivals.size;
        for (uint32_t i = 0; i < rivals.size; i++)
            if (!rule_out(learner, to, rivals.at[i], option))
                return clash;
    }
    return no_conflict;
}

/* Updates every item even after a conflict, since backtracking restores them all. */
static inline bkt_literals leave_items(bkt_learner *learner, pen *to, uint32_t option) {
    const bkt_cover_matrix *matrix = learner->matrix;
    const uint32_t *entry = matrix->entry_items + matrix->starts[option];
    const uint32_t *end = matrix->entry_items + matrix->primary_ends[option];
    uint64_t *tallies = learner->tallies;
    bkt_literals conflict = no_conflict;
    learner->work += 4 + 3 * (uint64_t)(end - entry);
    for (; entry < end; entry++) {
        uint32_t item = *entry;
        uint64_t tally = tallies[item] -= bkt_tally_of(option);
        uint32_t live = (uint32_t)tally;
        bkt_literal last = (uint32_t)(tally >> 32) & -(uint32_t)(live == 1);
        if ((live == 1) & (to->values[last] == 0))
            assign_if(to, true, last, item << 2 | BKT_REASON_ITEM);
        if (live == 0)
            conflict = bkt_learner_item(learner, item);
    }
    return conflict;
}

static bkt_literals propagate_items(bkt_learner *learner, uint64_t until) {
    bkt_literal *trail = learner->trail, *next = trail + learner->matrix_head;
    pen to = {learner->values, learner->origins, trail + learner->trail_size,
              2 * learner->matrix->options, learner->level};
    bkt_literals conflict = no_conflict;
    for (; conflict.size == 0 && next < to.trail_end && learner->work < until; next++)
        conflict = *next & 1 ? leave_items(learner, &to, *next / 2)
                             : rule_out_rivals(learner, &to, *next / 2);
    learner->matrix_head = (uint32_t)(next - trail);
    learner->trail_size = (uint32_t)(to.trail_end - trail);
    return conflict;
}

/* Finds each clause that watches a failed literal another to watch, or else asserts its last. */
static bkt_literals visit_watchers(bkt_learner *learner, bkt_literal failed) {
    const int8_t *values = learner->values;
    uint32_t *link = &learner->watches[failed];
    while (*link) {
        uint32_t place = *link;
        bkt_clause *clause = bkt_learner_clause(learner, place);
        bkt_literal *literals = clause->literals;
        unsigned side = literals[1] == failed;
        bkt_literal other = literals[!side];
        learner->work += 8;
        if (values[other] <= 0) {
            uint32_t i = 2;
            while (i < clause->size && values[literals[i]] < 0)
                i++;
            learner->work += 8 + i;
            if (i < clause->size) {
                bkt_literal fresh = literals[i];
                literals[i] = failed;
                literals[side] = fresh;
                *link = clause->next[side];
                clause->next[side] = learner->watches[fresh];
                learner->watches[fresh] = place;
                continue;
            }
            if (values[other] < 0) {
                clause->used = true;
                return (bkt_literals){literals, clause->size};
            }
            bkt_learner_assign(learner, other, BKT_REASON_CLAUSE, place);
        }
        link = &clause->next[side];
    }
    return no_conflict;
}

/* The items go first: they are cheaper than the clauses, and their reasons are shorter. */
bkt_literals bkt_learner_propagate(bkt_learner *learner) {
    bkt_literals conflict = no_conflict;
    uint64_t next_poll = learner->work + POLL_WORK;
    while (conflict.size == 0 && learner->clause_head < learner->trail_size && !learner->failed) {
        if (learner->work >= next_poll) {
            learner->failed = bkt_run_stopped(learner->run);
            next_poll = learner->work + POLL_WORK;
        } else if (learner->matrix_head < learner->trail_size)
            conflict = propagate_items(learner, next_poll);
        else
            conflict = visit_watchers(learner, learner->trail[learner->clause_head++] ^ 1);
    }
    return conflict;
}

void bkt_learner_backtrack(bkt_learner *learner, uint32_t level) {
    if (learner->level <= level)
        return;
    const bkt_cover_matrix *matrix = learner->matrix;
    uint32_t keep = learner->level_starts[level];
    for (uint32_t at = keep, seen = learner->matrix_head; at < seen; at++) {
        bkt_literal literal = learner->trail[at];
        uint64_t change = bkt_tally_of(literal / 2) & -(uint64_t)(literal & 1);
        uint32_t end = matrix->primary_ends[literal / 2];
        for (uint32_t entry = matrix->starts[literal / 2]; entry < end; entry++)
            learner->tallies[matrix->entry_items[entry]] += change;
    }
    int8_t *values = learner->values;
    const bkt_literal *end = learner->trail + learner->trail_size;
    for (const bkt_literal *literal = learner->trail + keep; literal < end; literal++)
        memset(&values[*literal & ~1U], 0, 2);
    learner->work += 4 * (uint64_t)(learner->trail_size - keep);
    learner->trail_size = learner->matrix_head = learner->clause_head = keep;
    learner->level = level;
}
