/* The consequences of the literals on the trail, and taking them back. */
#include "problems/cover/learning/learner.h"

static const bkt_literals no_conflict = {NULL, 0};

/* False if the rival is chosen too. */
static inline bool rule_out(bkt_learner *learner, bkt_literal rival, uint32_t option) {
    int8_t value = learner->values[rival];
    if (value == 0) {
        bkt_learner_assign(learner, rival ^ 1, BKT_REASON_RIVAL, option);
    } else if (value > 0 && rival != 2 * option) {
        learner->clash[0] = rival ^ 1;
        learner->clash[1] = 2 * option + 1;
        return false;
    }
    return true;
}

static bool rule_out_other_colours(bkt_learner *learner, uint32_t option, uint32_t entry) {
    const bkt_cover_matrix *matrix = learner->matrix;
    uint32_t item = matrix->entry_items[entry];

    /* While an item's painter stays chosen, its pass over the item serves for all. */
    uint32_t painter = learner->painters[item];
    if (painter != option && painter != BKT_COVER_NONE && learner->values[2 * painter] > 0)
        return true;
    learner->painters[item] = option;
    learner->work += 2 * bkt_cover_column_size(matrix, item);
    for (uint32_t at = matrix->column_starts[item]; at < matrix->column_starts[item + 1]; at++)
        if (matrix->entry_colours[matrix->columns[at]] != matrix->entry_colours[entry] &&
            !rule_out(learner, learner->members[at], option))
            return false;
    return true;
}

static bkt_literals rule_out_rivals(bkt_learner *learner, uint32_t option) {
    const bkt_cover_matrix *matrix = learner->matrix;
    const bkt_literals clash = {learner->clash, 2};
    for (uint32_t entry = matrix->starts[option]; entry < matrix->starts[option + 1]; entry++) {
        if (matrix->entry_colours[entry]) {
            if (!rule_out_other_colours(learner, option, entry))
                return clash;
            continue;
        }
        bkt_literals rivals = bkt_learner_item(learner, matrix->entry_items[entry]);
        learner->work += 16 + 2 * rivals.size;
        for (uint32_t i = 0; i < rivals.size; i++)
            if (!rule_out(learner, rivals.at[i], option))
                return clash;
    }
    return no_conflict;
}

/* Updates every count even after a conflict, since backtracking restores them all. */
static bkt_literals leave_items(bkt_learner *learner, uint32_t option) {
    const bkt_cover_matrix *matrix = learner->matrix;
    uint32_t begin = matrix->starts[option], end = matrix->primary_ends[option];
    bkt_literals conflict = no_conflict;
    learner->work += 12 + 3 * (end - begin);
    for (uint32_t entry = begin; entry < end; entry++) {
        uint32_t item = matrix->entry_items[entry];
        if (--learner->live[item] > 1)
            continue;
        bkt_literals options = bkt_learner_item(learner, item);
        uint32_t i = 0;
        while (i < options.size && learner->values[options.at[i]] < 0)
            i++;
        if (i == options.size)
            conflict = options;
        else if (learner->values[options.at[i]] == 0)
            bkt_learner_assign(learner, options.at[i], BKT_REASON_ITEM, item);
    }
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
    while (conflict.size == 0 && learner->clause_head < learner->trail_size) {
        if (learner->matrix_head < learner->trail_size) {
            bkt_literal literal = learner->trail[learner->matrix_head++];
            conflict = literal & 1 ? leave_items(learner, literal / 2)
                                   : rule_out_rivals(learner, literal / 2);
        } else {
            conflict = visit_watchers(learner, learner->trail[learner->clause_head++] ^ 1);
        }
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
        int32_t ruled_out = (int32_t)(literal & 1);
        uint32_t end = matrix->primary_ends[literal / 2];
        for (uint32_t entry = matrix->starts[literal / 2]; entry < end; entry++)
            learner->live[matrix->entry_items[entry]] += ruled_out;
    }
    for (uint32_t at = keep; at < learner->trail_size; at++)
        memset(&learner->values[learner->trail[at] & ~1U], 0, 2);
    learner->work += 4 * (uint64_t)(learner->trail_size - keep);
    learner->trail_size = learner->matrix_head = learner->clause_head = keep;
    learner->level = level;
}
