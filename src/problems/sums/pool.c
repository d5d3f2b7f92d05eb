#include "problems/sums/pool.h"

#include <stdlib.h>

#include "search/error.h"
#include "search/numbers.h"

/* A divisor of all but this many values is worth testing, by trying every subset of those. */
enum { MAX_ODD_VALUES = 12, MAX_DIVISORS = 64 };

static int64_t floor_divide(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}

static bool holds_multiple(int64_t low, int64_t high, int64_t divisor) {
    return divisor ? floor_divide(high, divisor) * divisor >= low : low <= 0 && high >= 0;
}

int64_t bkt_sums_most_within(const bkt_sums_pool *pool, uint32_t start, uint32_t size) {
    if (start >= pool->positives)
        return 0;
    return bkt_sums_most(
        pool, start, pool->repeat ? size : (uint32_t)bkt_sums_min(size, pool->positives - start));
}

int64_t bkt_sums_least_within(const bkt_sums_pool *pool, uint32_t start, uint32_t size) {
    int64_t negatives = bkt_sums_min(pool->negatives, pool->count - start);
    if (negatives == 0)
        return 0;
    return bkt_sums_least(pool, pool->repeat ? size : (uint32_t)bkt_sums_min(size, negatives));
}

bkt_sums_span bkt_sums_useful(const bkt_sums_pool *pool, uint32_t size) {
    uint32_t rest = pool->max_size - size;
    return (bkt_sums_span){
        bkt_sums_max(bkt_sums_least(pool, size), pool->low - bkt_sums_most_within(pool, 0, rest)),
        bkt_sums_min(bkt_sums_most(pool, 0, size),
                     pool->high - bkt_sums_least_within(pool, 0, rest)),
    };
}

bool bkt_sums_size_may_match(const bkt_sums_pool *pool, uint32_t size) {
    int64_t least = bkt_sums_least(pool, size);
    int64_t low = bkt_sums_max(pool->low, least);
    int64_t high = bkt_sums_min(pool->high, bkt_sums_most(pool, 0, size));
    return low <= high && holds_multiple(low - least, high - least, pool->stride);
}

/* Whether the values that `divisor` does not divide are few, and no choice of them gives a
 * remainder that a match could have: whole-dollar invoices cannot make up a payment with cents. */
static bool divisor_forbids(const bkt_sums_pool *pool, int64_t divisor) {
    int64_t odd[MAX_ODD_VALUES];
    unsigned count = 0;
    for (uint32_t i = 0; i < pool->count; i++) {
        if (pool->places[i].value % divisor == 0)
            continue;
        if (count == MAX_ODD_VALUES)
            return false;
        odd[count++] = pool->places[i].value;
    }
    int64_t sum = 0;
    for (unsigned step = 1; !holds_multiple(pool->low - sum, pool->high - sum, divisor); step++) {
        unsigned changed = (unsigned)__builtin_ctz(step); /* a Gray code */
        if (changed == count)
            return true;
        sum += odd[changed];
        odd[changed] = -odd[changed];
    }
    return false;
}

/* A divisor that nearly all values have shows as the common factor of some run of them. */
static bool remainders_forbid(const bkt_sums_pool *pool) {
    enum { RUN = 6 };
    int64_t tried = 1;
    for (uint32_t i = 0; !pool->repeat && i + RUN <= pool->count && i < MAX_DIVISORS; i++) {
        int64_t divisor = 0;
        for (uint32_t j = i; j < i + RUN; j++)
            divisor = bkt_gcd(pool->places[j].value, divisor);
        if (divisor > 1 && divisor != tried && divisor_forbids(pool, tried = divisor))
            return true;
    }
    return false;
}

static void place_items(const bkt_sums_terms *terms, bkt_sums_pool *pool) {
    uint32_t rank = 0;
    for (const bkt_sums_item *item = terms->items; item < terms->items + terms->item_count;
         item++) {
        uint32_t next_slot = !terms->repeat, slot = item->slot, begin = pool->count;
        for (uint32_t copy = 0; copy < item->least; copy++, slot += next_slot) {
            pool->fixed[pool->fixed_count++] = slot;
            pool->low -= item->amount;
            pool->high -= item->amount;
        }
        uint32_t copies = item->most == BKT_SUMS_ANY ? 1 : item->most - item->least;
        for (uint32_t copy = 0; copy < copies; copy++)
            pool->places[pool->count++] = (bkt_sums_place){.value = item->amount,
                                                           .begin = begin,
                                                           .end = begin + copies,
                                                           .rank = rank,
                                                           .slot = slot + copy};
        rank += copies > 0;
    }
    pool->places[pool->count].rank = rank;
}

static void divide_values(bkt_sums_pool *pool, int64_t factor) {
    for (bkt_sums_place *place = pool->places; place < pool->places + pool->count; place++) {
        place->value /= factor;
        place[1].before = place->before + place->value;
        if (pool->stride != 1)
            pool->stride = bkt_gcd(pool->places->value - place->value, pool->stride);
        pool->positives += place->value > 0;
        pool->negatives += place->value < 0;
    }
    pool->low = -floor_divide(-pool->low, factor);
    pool->high = floor_divide(pool->high, factor);
}

/* The most items that a match could have if the user set no bound. */
static int64_t natural_size(const bkt_sums_pool *pool) {
    if (!pool->repeat || pool->count == 0)
        return pool->count;
    int64_t largest = pool->places[0].value, smallest = pool->places[pool->count - 1].value;
    /* Included items have moved a missing bound, by a total at most. */
    int64_t far = BKT_SUMS_FAR - BKT_SUMS_MAX_TOTAL;
    if (smallest > 0)
        return pool->high >= far ? INT64_MAX : bkt_sums_max(pool->high, 0) / smallest;
    if (largest < 0)
        return pool->low <= -far ? INT64_MAX : bkt_sums_min(pool->low, 0) / largest;
    bool unreachable = (smallest == 0 && pool->high < 0) || (largest == 0 && pool->low > 0);
    return unreachable ? 0 : INT64_MAX;
}

static bkt_status check_repeats(const bkt_sums_pool *pool, int64_t size, bkt_error *error) {
    if (size == INT64_MAX)
        return bkt_fail_at(error, 0,
                           "repeats allow endless matches here; bound their size with -k");
    if (size + pool->fixed_count > BKT_SUMS_MAX_SIZE)
        return bkt_fail_at(error, 0,
                           "a match could have more items than the limit of %d; bound its size "
                           "with -k",
                           BKT_SUMS_MAX_SIZE);
    int64_t magnitude = bkt_sums_max(pool->places[0].value, -pool->places[pool->count - 1].value);
    if (size > 0 && magnitude > BKT_SUMS_MAX_TOTAL / size)
        return bkt_fail_at(error, 0,
                           "repeats take the total out of range: the limit is 18 digits, "
                           "decimals included");
    return BKT_OK;
}

static bool sizes_may_match(const bkt_sums_pool *pool, int64_t first, int64_t last) {
    for (int64_t size = first; size <= last; size++)
        if (bkt_sums_size_may_match(pool, (uint32_t)size))
            return true;
    return false;
}

static void narrow_sizes(bkt_sums_pool *pool, int64_t first, int64_t last, int64_t natural) {
    bool none_below = !sizes_may_match(pool, 1, bkt_sums_min(first - 1, last));
    bool none_above =
        last >= natural || (!pool->repeat && !sizes_may_match(pool, last + 1, natural));
    pool->any_size = none_below && none_above;
    while (first <= last && !bkt_sums_size_may_match(pool, (uint32_t)first))
        first++;
    while (first <= last && !bkt_sums_size_may_match(pool, (uint32_t)last))
        last--;
    if (first > last || remainders_forbid(pool))
        return;
    pool->min_size = (uint32_t)first;
    pool->max_size = (uint32_t)last;
    pool->floor = bkt_sums_least_within(pool, 0, pool->max_size);
    pool->ceiling = bkt_sums_most_within(pool, 0, pool->max_size);
    pool->low = bkt_sums_max(pool->low, pool->floor);
    pool->high = bkt_sums_min(pool->high, pool->ceiling);
}

bkt_status bkt_sums_pool_make(const bkt_sums_terms *terms, bkt_sums_pool *pool, bkt_error *error) {
    *pool = (bkt_sums_pool){
        .repeat = terms->repeat, .low = terms->low, .high = terms->high, .min_size = 1};
    pool->places = calloc(terms->slot_count + 1, sizeof *pool->places);
    pool->fixed = calloc(terms->slot_count + 1, sizeof *pool->fixed);
    if (!pool->places || !pool->fixed)
        return bkt_out_of_memory(error);
    place_items(terms, pool);

    int64_t natural = natural_size(pool);
    int64_t first = bkt_sums_max((int64_t)terms->min_size - pool->fixed_count, 0), last = natural;
    if (terms->max_size != BKT_SUMS_ANY)
        last = bkt_sums_min(last, (int64_t)terms->max_size - pool->fixed_count);
    int64_t factor = 0;
    for (uint32_t i = 0; i < pool->count && factor != 1; i++)
        factor = bkt_gcd(pool->places[i].value, factor);
    if (first > last || pool->low > pool->high || !holds_multiple(pool->low, pool->high, factor))
        return BKT_OK;
    bkt_status status = pool->repeat && pool->count ? check_repeats(pool, last, error) : BKT_OK;
    if (status)
        return status;
    divide_values(pool, factor ? factor : 1);
    narrow_sizes(pool, first, last, natural);
    return BKT_OK;
}

void bkt_sums_pool_free(bkt_sums_pool *pool) {
    free(pool->places);
    free(pool->fixed);
}
