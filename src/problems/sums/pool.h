/* What the fast methods search: the amounts that are free to be chosen, largest first, divided by
 * their common factor. Items that every match has are taken out of the window and the sizes. */
#ifndef BKT_PROBLEMS_SUMS_POOL_H
#define BKT_PROBLEMS_SUMS_POOL_H

#include "problems/sums/terms.h"

/* The copies of an item are a group of neighbouring positions, and a match takes them from the
 * group's start. With `repeat` an item has one position, which may be taken again. */
typedef struct bkt_sums_place {
    int64_t value;
    int64_t before;      /* the sum of the values at earlier positions */
    uint32_t begin, end; /* of the group */
    uint32_t rank, slot; /* groups before this one; see bkt_sums_item */
} bkt_sums_place;

typedef struct bkt_sums_pool {
    uint32_t count;
    bkt_sums_place *places; /* and one more at the end, for `before` and `rank` */
    uint32_t positives, negatives;
    bool repeat;

    uint32_t fixed_count;
    uint32_t *fixed; /* slots that are in every match */

    int64_t low, high;
    int64_t floor, ceiling; /* no selection of an allowed size, or part of one, is beyond them */
    int64_t stride;         /* divides every difference of two values */

    /* No match has another size. There is no match at all if min_size > max_size. */
    uint32_t min_size, max_size;
    bool any_size; /* the user's bounds on the size rule out nothing but perhaps the empty match */
} bkt_sums_pool;

/* Refuses endless matches, and sums that repeats take out of range. Free the pool either way. */
bkt_status bkt_sums_pool_make(const bkt_sums_terms *terms, bkt_sums_pool *pool, bkt_error *error);
void bkt_sums_pool_free(bkt_sums_pool *pool);

/* False if bounds or remainders prove that no match has this size. */
bool bkt_sums_size_may_match(const bkt_sums_pool *pool, uint32_t size);

/* Where the next item may start after one at `position`. */
static inline uint32_t bkt_sums_after(const bkt_sums_pool *pool, uint32_t position) {
    return position + !pool->repeat;
}

/* The greatest sum of `size` items from `start` on, and the least. There must be that many. */
static inline int64_t bkt_sums_most(const bkt_sums_pool *pool, uint32_t start, uint32_t size) {
    const bkt_sums_place *place = pool->places + start;
    return pool->repeat ? size * place->value : place[size].before - place->before;
}

static inline int64_t bkt_sums_least(const bkt_sums_pool *pool, uint32_t size) {
    if (size == 0)
        return 0;
    return bkt_sums_most(pool, pool->count - (pool->repeat ? 1 : size), size);
}

/* The same for at most `size` items, of which there need not be that many. */
int64_t bkt_sums_most_within(const bkt_sums_pool *pool, uint32_t start, uint32_t size);
int64_t bkt_sums_least_within(const bkt_sums_pool *pool, uint32_t start, uint32_t size);

/* The sums of `size` items that can be part of a match. It is empty if low > high. */
typedef struct bkt_sums_span {
    int64_t low, high;
} bkt_sums_span;
bkt_sums_span bkt_sums_useful(const bkt_sums_pool *pool, uint32_t size);

/* The first position from `start` on whose value is at most `limit`, or `count`. */
static inline uint32_t bkt_sums_first_within(const bkt_sums_pool *pool, uint32_t start,
                                             int64_t limit) {
    for (uint32_t end = pool->count; start < end;) {
        uint32_t middle = start + (end - start) / 2;
        if (pool->places[middle].value > limit)
            start = middle + 1;
        else
            end = middle;
    }
    return start;
}

static inline uint32_t bkt_sums_copies_at(const bkt_sums_pool *pool, uint32_t position) {
    return pool->places[position].end - pool->places[position].begin;
}

#endif
