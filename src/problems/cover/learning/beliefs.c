/* Belief propagation: an estimate of each option's share of the solutions, which orders an item's
 * options. On hard Latin squares that saves nine conflicts in ten.
 *
 * An option tells each of its items the odds that its other items leave it free. An item's answer
 * is 1 over the sum of what its other options told it, counting 1 more if it may stay uncovered.
 * An option's odds are the product of its items' answers. Coloured entries take no part.
 * Only +, -, * and / are used, in a fixed order, so every processor gets the same bits. */
#include "problems/cover/learning/learner.h"

static double clamp(double value, double least, double most) {
    return value < least ? least : value > most ? most : value;
}

/* What the other options of an entry's item told it. The floor absorbs rounding in the sum. */
static double others(const bkt_learner *learner, uint32_t entry) {
    double own = learner->messages[entry];
    double rest = learner->sums[learner->matrix->entry_items[entry]] - own;
    return rest > own * 1e-4 ? rest : own * 1e-4;
}

static void sum_messages(bkt_learner *learner) {
    const bkt_cover_matrix *matrix = learner->matrix;
    for (uint32_t item = 0; item < matrix->items; item++)
        learner->sums[item] = item >= matrix->primaries;
    for (uint32_t entry = 0; entry < matrix->starts[matrix->options]; entry++) {
        if (bkt_pool_stopped(&learner->pool, entry))
            return;
        if (learner->messages[entry] == 0)
            learner->messages[entry] = 1;
        if (!matrix->entry_colours[entry] && learner->values[2 * matrix->entry_options[entry]] == 0)
            learner->sums[matrix->entry_items[entry]] += learner->messages[entry];
    }
}

static void update_option(bkt_learner *learner, uint32_t option) {
    const bkt_cover_matrix *matrix = learner->matrix;
    uint32_t begin = matrix->starts[option], end = matrix->starts[option + 1];
    double against = 1;
    for (uint32_t entry = begin; entry < end; entry++)
        if (!matrix->entry_colours[entry])
            against = clamp(against * others(learner, entry), 1e-30, 1e30);
    double odds = 1 / against;
    learner->beliefs[option] = (float)odds;

    /* Moving only half way keeps the messages from swinging, and the bounds from false certainty.
     */
    for (uint32_t entry = begin; entry < end; entry++) {
        if (matrix->entry_colours[entry])
            continue;
        double target = clamp(odds * others(learner, entry), 1e-2, 1e2);
        float step = (float)((target - learner->messages[entry]) / 2);
        learner->messages[entry] += step;
        learner->sums[matrix->entry_items[entry]] += step;
    }
}

void bkt_learner_sweep_beliefs(bkt_learner *learner) {
    const bkt_cover_matrix *matrix = learner->matrix;
    sum_messages(learner);
    for (uint32_t option = 0; option < matrix->options && !bkt_pool_stopped(&learner->pool, option);
         option++)
        if (learner->values[2 * option] == 0)
            update_option(learner, option);
    learner->work += 6 * (uint64_t)matrix->starts[matrix->options];
}
