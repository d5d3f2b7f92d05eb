/* Weighs a table of counts against a search, in additions of cells. */
#include <math.h>

#include "problems/sums/sums.h"

#define MAX_CELLS 0x1p29
#define COUNTLESS 1e300

/* Weeks of work. */
#define HOPELESS 1e15

static double all_selections(const bkt_sums_pool *pool) {
    double all = pool->repeat ? COUNTLESS : 1;
    for (uint32_t at = 0; at < pool->count; at = pool->places[at].end)
        all = fmin(COUNTLESS, all * (bkt_sums_copies_at(pool, at) + 1));
    return all;
}

/* Chernoff's bound, as a logarithm, on the selections with rate * sum <= rate * bound. Each counts
 * as exp(rate * (bound - sum)), which is then at least 1, and those add up to a product. */
static double log_selections_within(const bkt_sums_pool *pool, double rate, int64_t bound) {
    double total = rate * (double)bound;
    for (uint32_t at = 0; at < pool->count; at = pool->places[at].end) {
        double copies = pool->repeat ? pool->max_size : bkt_sums_copies_at(pool, at);
        double step = rate * (double)pool->places[at].value, fall = -fabs(step);
        total += copies * fmax(-step, 0) +
                 log(step ? expm1((copies + 1) * fall) / expm1(fall) : copies + 1);
    }
    return total;
}

/* An upper bound on the selections that are not beyond the window, on its tighter side. */
static double selections_in_reach(const bkt_sums_pool *pool) {
    enum { MOST_ITEMS = 10000 }; /* with more, this would take long and change nothing */
    double least = log(COUNTLESS);
    for (int halvings = 0; halvings < 60 && pool->count <= MOST_ITEMS; halvings++) {
        double rate = ldexp(1, -halvings);
        least = fmin(least, fmin(log_selections_within(pool, rate, pool->high),
                                 log_selections_within(pool, -rate, pool->low)));
    }
    return exp(least);
}

/* Meeting in the middle takes about the root of the number of selections, until the far half
 * outgrows the memory. No size has more than `most` of them. */
static double search_cost(const bkt_sums_pool *pool, double most) {
    double choices = 1, cost = 0;
    for (uint32_t size = 1; size <= pool->max_size; size++) {
        if (choices < 1e290)
            choices =
                choices * (pool->repeat ? pool->count + size - 1 : pool->count - size + 1) / size;
        double selections = fmin(choices, most);
        if (size >= pool->min_size)
            cost += 64 * fmax(sqrt(selections), selections * 0x1p-24) + 16.0 * size;
    }
    return cost;
}

bool bkt_sums_table_wins(const bkt_sums_problem *problem, bool by_size) {
    const bkt_sums_pool *pool = &problem->pool;
    if (pool->min_size > pool->max_size || pool->max_size == 0)
        return false;
    double cells = bkt_sums_table_cells(pool, by_size);
    if (problem->method != BKT_SUMS_AUTOMATIC)
        return problem->method == BKT_SUMS_TABLE && cells <= MAX_CELLS;
    return cells <= MAX_CELLS &&
           cells * (pool->count + 8) / 2 < search_cost(pool, all_selections(pool));
}

bool bkt_sums_search_is_hopeless(const bkt_sums_pool *pool) {
    return search_cost(pool, fmin(all_selections(pool), selections_in_reach(pool))) > HOPELESS;
}
