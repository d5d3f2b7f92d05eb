#include "problems/sums/quarters.h"

enum { QUARTERS = 4, INNER_TO_OUTER = 16 };

/* Merges the quarter with itself once for each further copy of the group at `begin`. Going down
 * from the top lets that happen in place; `old` has room for the quarter as it was. */
static void add_group(const bkt_sums_pool *pool, uint32_t begin, int64_t sign,
                      bkt_sums_quarter *quarter, bkt_sums_quarter *old) {
    old->count = quarter->count;
    memcpy(old->sums, quarter->sums, old->count * sizeof *old->sums);
    memcpy(old->sets, quarter->sets, old->count * sizeof *old->sets);
    int64_t sum = 0;
    uint64_t set = 0;
    for (uint32_t position = begin; position < pool->places[begin].end; position++) {
        sum += sign * pool->places[position].value;
        set |= bkt_sums_set_of(position);
        uint32_t kept = quarter->count, added = old->count;
        quarter->count += added;
        while (added > 0) {
            uint32_t to = kept + added - 1;
            if (kept > 0 && quarter->sums[kept - 1] > old->sums[added - 1] + sum) {
                quarter->sums[to] = quarter->sums[--kept];
                quarter->sets[to] = quarter->sets[kept];
            } else {
                quarter->sums[to] = old->sums[--added] + sum;
                quarter->sets[to] = old->sets[added] | set;
            }
        }
    }
}

static bool allocate(bkt_run *run, bkt_sums_quarter *quarter, size_t count) {
    quarter->count = 1;
    quarter->sums = bkt_run_try_alloc(run, count + 1, sizeof *quarter->sums);
    quarter->sets = bkt_run_try_alloc(run, count + 1, sizeof *quarter->sets);
    return quarter->sums && quarter->sets;
}

static void free_quarter(bkt_sums_quarter *quarter) {
    bkt_run_free(quarter->sums);
    bkt_run_free(quarter->sets);
}

/* Each half gets large and small amounts alike, so that a small target prunes both. */
static void deal(const bkt_sums_pool *pool, uint8_t *owner, size_t *sizes) {
    for (uint32_t at = 0; at < pool->count; at = pool->places[at].end) {
        int outer = sizes[0] * sizes[1] <= sizes[2] * sizes[3] ? 0 : 2;
        owner[at] = (uint8_t)(outer + (sizes[outer + 1] < INNER_TO_OUTER * sizes[outer]));
        sizes[owner[at]] *= pool->places[at].end - at + 1;
    }
}

static bkt_sums_span span_of(const bkt_sums_half *half) {
    return (bkt_sums_span){half->outer.sums[0] + half->inner.sums[0],
                           half->outer.sums[half->outer.count - 1] +
                               half->inner.sums[half->inner.count - 1]};
}

/* Returns the number of the half's sums below `sum`. `cursors` may be NULL. */
static uint64_t seek(const bkt_sums_half *half, int64_t sum, uint32_t *cursors) {
    uint64_t below = 0;
    for (uint32_t i = 0, at = half->inner.count; i < half->outer.count; i++) {
        while (at > 0 && half->outer.sums[i] + half->inner.sums[at - 1] >= sum)
            at--;
        below += at;
        if (cursors)
            cursors[i] = at;
    }
    return below;
}

void bkt_sums_half_seek(const bkt_sums_half *half, int64_t sum, uint32_t *cursors) {
    seek(half, sum, cursors);
}

static void measure(const bkt_sums_pool *pool, bkt_sums_halves *halves) {
    bkt_sums_span left = span_of(&halves->left), right = span_of(&halves->right);
    left.low = bkt_sums_max(left.low, pool->low + right.low);
    left.high = bkt_sums_min(left.high, pool->high + right.high);
    halves->useful = left;
    halves->cost = seek(&halves->left, left.high + 1, NULL) - seek(&halves->left, left.low, NULL) +
                   seek(&halves->right, left.high - pool->low + 1, NULL) -
                   seek(&halves->right, left.low - pool->high, NULL);
}

bool bkt_sums_halves_make(bkt_run *run, const bkt_sums_pool *pool, bkt_sums_halves *halves) {
    *halves = (bkt_sums_halves){0};
    bkt_sums_quarter old, *quarters[QUARTERS] = {&halves->left.outer, &halves->left.inner,
                                                 &halves->right.outer, &halves->right.inner};
    uint8_t owner[BKT_SUMS_SET_POSITIONS];
    size_t sizes[QUARTERS] = {1, 1, 1, 1}, largest = 1;
    deal(pool, owner, sizes);
    for (int i = 0; i < QUARTERS; i++) {
        largest = sizes[i] > largest ? sizes[i] : largest;
        if (!allocate(run, quarters[i], sizes[i]))
            return false;
    }
    bool made = allocate(run, &old, largest / 2);
    for (uint32_t at = 0; made && at < pool->count; at = pool->places[at].end)
        add_group(pool, at, owner[at] < 2 ? 1 : -1, quarters[owner[at]], &old);
    free_quarter(&old);
    if (!made)
        return false;
    for (int i = 0; i < QUARTERS; i++)
        quarters[i]->sums[sizes[i]] = 2 * BKT_SUMS_FAR;
    measure(pool, halves);
    return true;
}

void bkt_sums_halves_free(bkt_sums_halves *halves) {
    free_quarter(&halves->left.outer);
    free_quarter(&halves->left.inner);
    free_quarter(&halves->right.outer);
    free_quarter(&halves->right.inner);
}
