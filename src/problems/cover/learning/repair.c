#include "problems/cover/learning/repair.h"

enum {
    WORSEN_ONE_IN = 40, /* moves that uncover more than they cover are taken this rarely */
    LONGEST_BAN = 4,    /* steps before an evicted option may return */
    DAMAGE = 3,         /* options evicted from a solution */
};

static uint32_t empty_seat(const bkt_repair *repair) {
    return repair->learner->matrix->primaries;
}

static void add_gap(bkt_repair *repair, uint32_t item) {
    repair->gap_places[item] = repair->gap_count;
    repair->gaps[repair->gap_count++] = item;
}

static void remove_gap(bkt_repair *repair, uint32_t item) {
    uint32_t last = repair->gaps[--repair->gap_count];
    repair->gaps[repair->gap_places[item]] = last;
    repair->gap_places[last] = repair->gap_places[item];
}

bool bkt_repair_open(bkt_repair *repair, const bkt_learner *learner) {
    const bkt_cover_matrix *matrix = learner->matrix;
    *repair = (bkt_repair){.learner = learner, .pool = {.run = learner->run}};
    bkt_pool *pool = &repair->pool;
    repair->seats = bkt_pool_array(pool, matrix->primaries + 1, sizeof *repair->seats);
    repair->holders = bkt_pool_array(pool, matrix->items, sizeof *repair->holders);
    repair->gaps = bkt_pool_array(pool, matrix->primaries, sizeof *repair->gaps);
    repair->gap_places = bkt_pool_array(pool, matrix->primaries, sizeof *repair->gap_places);
    repair->banned_until = bkt_pool_array(pool, matrix->options, sizeof *repair->banned_until);
    if (pool->failed)
        return false;
    for (uint32_t item = 0; item < matrix->items; item++)
        repair->holders[item] = empty_seat(repair);
    for (uint32_t item = 0; item < matrix->primaries; item++)
        add_gap(repair, item);
    return true;
}

void bkt_repair_close(bkt_repair *repair) {
    bkt_pool_free(&repair->pool);
}

static void evict(bkt_repair *repair, uint32_t item) {
    if (repair->holders[item] == empty_seat(repair))
        return;
    const bkt_cover_matrix *matrix = repair->learner->matrix;
    uint32_t option = repair->seats[repair->holders[item]].option;
    repair->banned_until[option] =
        repair->steps + 2 + bkt_random_below(&repair->random, LONGEST_BAN);
    for (uint32_t entry = matrix->starts[option]; entry < matrix->starts[option + 1]; entry++) {
        repair->holders[matrix->entry_items[entry]] = empty_seat(repair);
        if (entry < matrix->primary_ends[option])
            add_gap(repair, matrix->entry_items[entry]);
    }
}

static void place(bkt_repair *repair, uint32_t option) {
    const bkt_cover_matrix *matrix = repair->learner->matrix;
    uint32_t begin = matrix->starts[option], end = matrix->starts[option + 1];
    uint32_t seat = matrix->entry_items[begin];
    for (uint32_t entry = begin; entry < end; entry++) {
        evict(repair, matrix->entry_items[entry]);
        repair->holders[matrix->entry_items[entry]] = seat;
        if (entry < matrix->primary_ends[option])
            remove_gap(repair, matrix->entry_items[entry]);
    }
    repair->seats[seat].option = option;
    repair->seats[seat].primaries = matrix->primary_ends[option] - begin;
}

/* How many more items would be uncovered with the option in place. */
static int64_t appraise(bkt_repair *repair, uint32_t option) {
    const bkt_cover_matrix *matrix = repair->learner->matrix;
    uint32_t begin = matrix->starts[option], end = matrix->starts[option + 1];
    uint64_t appraisal = ++repair->appraisals;
    int64_t loss = -(int64_t)(matrix->primary_ends[option] - begin);
    for (uint32_t entry = begin; entry < end; entry++) {
        bkt_seat *seat = &repair->seats[repair->holders[matrix->entry_items[entry]]];
        loss += seat->counted == appraisal ? 0 : seat->primaries;
        seat->counted = appraisal;
    }
    repair->work += 4 + 2 * (end - begin);
    return loss;
}

static void step(bkt_repair *repair) {
    uint32_t item = repair->gaps[bkt_random_below(&repair->random, repair->gap_count)];
    bkt_literals options = bkt_learner_item(repair->learner, item);
    uint32_t choice = BKT_COVER_NONE;
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < options.size; i++) {
        uint32_t option = options.at[i] / 2;
        if (bkt_learner_refuted(repair->learner, option) ||
            repair->banned_until[option] > repair->steps)
            continue;
        /* The random low bits settle ties. */
        int64_t score =
            appraise(repair, option) * 0x10000 + (uint16_t)bkt_random_next(&repair->random);
        choice = score < least ? option : choice;
        least = score < least ? score : least;
    }
    if (choice != BKT_COVER_NONE &&
        (least < 0x10000 || bkt_random_below(&repair->random, WORSEN_ONE_IN) == 0))
        place(repair, choice);
    repair->steps++;
    repair->work += 20 + options.size;
}

bool bkt_repair_search(bkt_repair *repair, uint64_t until) {
    while (repair->work < until) {
        if (repair->gap_count == 0)
            return true;
        step(repair);
    }
    return false;
}

uint32_t bkt_repair_take(bkt_repair *repair, uint32_t *options) {
    uint32_t primaries = repair->learner->matrix->primaries, count = 0;
    for (uint32_t item = 0; item < primaries; item++)
        if (repair->holders[item] == item)
            options[count++] = repair->seats[item].option;
    for (unsigned i = 0; i < DAMAGE && primaries > 0; i++)
        evict(repair, (uint32_t)bkt_random_below(&repair->random, primaries));
    repair->work += 20 + 2 * (uint64_t)primaries;
    return count;
}
