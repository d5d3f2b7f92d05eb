#include "problems/sums/rows.h"

#include <stdlib.h>

enum { SET_WORDS = 4, SHORT_SORT = 32 };

/* Few slots are put in order by a bitset. */
static void order_by_set(const bkt_sums_problem *problem, const uint32_t *path, uint32_t size,
                         uint32_t *row) {
    const bkt_sums_pool *pool = &problem->pool;
    for (uint32_t word = 0; 64 * word < problem->terms.slot_count; word++) {
        uint64_t set = 0;
        for (uint32_t i = 0; i < size; i++) {
            uint32_t slot = pool->places[path[i]].slot;
            set |= (uint64_t)(slot / 64 == word) << slot % 64;
        }
        for (uint32_t i = 0; i < pool->fixed_count; i++)
            set |= (uint64_t)(pool->fixed[i] / 64 == word) << pool->fixed[i] % 64;
        for (; set; set &= set - 1)
            *row++ = problem->terms.index[64 * word + (uint32_t)__builtin_ctzll(set)];
    }
}

static int compare_runs(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void sort_runs(uint64_t *runs, size_t count) {
    if (count > SHORT_SORT) {
        qsort(runs, count, sizeof *runs, compare_runs);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        uint64_t run = runs[i];
        size_t at = i;
        for (; at > 0 && runs[at - 1] > run; at--)
            runs[at] = runs[at - 1];
        runs[at] = run;
    }
}

/* A run is a slot in the high half, and its number of repeats in the low half. */
static void order_by_runs(const bkt_sums_problem *problem, const uint32_t *path, uint32_t size,
                          uint32_t *row, uint64_t *runs) {
    const bkt_sums_pool *pool = &problem->pool;
    size_t count = 0;
    for (uint32_t i = size; i-- > 0;) {
        if (i + 1 < size && path[i] == path[i + 1])
            runs[count - 1]++;
        else
            runs[count++] = (uint64_t)pool->places[path[i]].slot << 32 | 1;
    }
    for (uint32_t i = 0; i < pool->fixed_count; i++)
        runs[count++] = (uint64_t)pool->fixed[i] << 32 | 1;
    sort_runs(runs, count);
    for (size_t i = 0; i < count; i++)
        for (uint32_t repeats = (uint32_t)runs[i]; repeats > 0; repeats--)
            *row++ = problem->terms.index[runs[i] >> 32];
}

bool bkt_sums_report(bkt_run *run, const uint32_t *path, uint32_t size, uint32_t *row,
                     uint64_t *scratch) {
    const bkt_sums_problem *problem = bkt_sums_of(run->job->problem);
    if (run->job->counting) {
        bkt_run_count(run, 1);
        return true;
    }
    if (problem->peeks && run->found >= run->wanted)
        bkt_run_mark(run, BKT_SUMS_MORE);
    if (!problem->pool.repeat && problem->terms.slot_count <= 64 * SET_WORDS)
        order_by_set(problem, path, size, row);
    else
        order_by_runs(problem, path, size, row, scratch);
    return bkt_run_solution(run, row, size + problem->pool.fixed_count);
}
