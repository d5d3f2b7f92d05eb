#include "problems/arrangements/counting.h"

#include <math.h>

static uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static bool endless(const bkt_pool *pool, uint64_t most) {
    for (uint32_t i = 0; i < pool->class_count; i++)
        if (pool->classes[i].copies < most)
            return false;
    return true;
}

static void count_all_subsets(const bkt_pool *pool, mpz_t count, mpz_t factor) {
    mpz_set_ui(count, 1);
    for (uint32_t i = 0; i < pool->class_count; i++) {
        mpz_ui_pow_ui(factor, pool->classes[i].copies + 1, pool->classes[i].kinds);
        mpz_mul(count, count, factor);
    }
}

static void count_subsets_of_set(bkt_pool *pool, uint64_t least, uint64_t most, mpz_t count,
                                 mpz_t term) {
    mpz_set(count, bkt_pool_binomial(pool, pool->kinds, least));
    for (uint64_t k = least; k < most && !bkt_pool_stopped(pool, count, k); k++) {
        mpz_mul_ui(term, k == least ? count : term, pool->kinds - k);
        mpz_divexact_ui(term, term, k + 1);
        mpz_add(count, count, term);
    }
}

/* How many sums count_subsets_of_multiset keeps for a class. */
static uint64_t sums_of_class(bkt_pool_class class, uint64_t most) {
    return class.copies < most ? smaller(class.copies + 1, most - class.copies) : 0;
}

/* The counts a(k) by size are the coefficients of the product, over kinds, of (1 - x^p) / (1 - x),
 * where the period p is the kind's copies plus one. Its logarithmic derivative gives
 *     k a(k) = sum over kinds of (sum of a(j), j < k) - p (sum of a(j), j < k, j = k modulo p). */
static void count_subsets_of_multiset(bkt_pool *pool, uint64_t least, uint64_t most, mpz_t count,
                                      mpz_t term) {
    size_t sum_count = 1;
    for (uint32_t i = 0; i < pool->class_count; i++)
        sum_count += sums_of_class(pool->classes[i], most);
    mpz_t *sums = bkt_pool_numbers(pool, sum_count);
    mpz_set_ui(count, 0);
    for (uint64_t k = 0; sums && k <= most && !bkt_pool_stopped(pool, sums[0], k); k++) {
        mpz_mul_ui(term, sums[0], pool->kinds);
        for (size_t i = 0, at = 1; i < pool->class_count; i++) {
            uint64_t period = (uint64_t)pool->classes[i].copies + 1;
            if (k >= period)
                mpz_submul_ui(term, sums[at + k % period], period * pool->classes[i].kinds);
            at += sums_of_class(pool->classes[i], most);
        }
        if (k)
            mpz_divexact_ui(term, term, k);
        else
            mpz_set_ui(term, 1);
        mpz_add(sums[0], sums[0], term);
        for (size_t i = 0, at = 1; i < pool->class_count; i++) {
            uint64_t period = (uint64_t)pool->classes[i].copies + 1;
            if (k + period <= most)
                mpz_add(sums[at + k % period], sums[at + k % period], term);
            at += sums_of_class(pool->classes[i], most);
        }
        if (k >= least)
            mpz_add(count, count, term);
    }
    bkt_numbers_free(sums, sum_count);
}

static void count_subsets(bkt_pool *pool, uint64_t least, uint64_t most, mpz_t count, mpz_t spare) {
    uint64_t items = pool->items, kinds = pool->kinds;
    if (items - least < most) {
        /* What a subset leaves out is a subset too. */
        uint64_t fewest_left = items - most;
        most = items - least;
        least = fewest_left;
    }
    if (least <= 1 && most == items) {
        count_all_subsets(pool, count, spare);
        mpz_sub_ui(count, count, least);
    } else if (least == 0 && most + 1 == items) {
        count_all_subsets(pool, count, spare);
        mpz_sub_ui(count, count, 1);
    } else if (kinds == items) {
        count_subsets_of_set(pool, least, most, count, spare);
    } else if (!endless(pool, most)) {
        count_subsets_of_multiset(pool, least, most, count, spare);
    } else if (least == most) {
        mpz_set(count, bkt_pool_binomial(pool, kinds + most - 1, most));
    } else {
        mpz_set(count, bkt_pool_binomial(pool, kinds + most, most));
        if (least)
            mpz_sub(count, count, bkt_pool_binomial(pool, kinds + least - 1, least - 1));
    }
}

static void count_endless_sequences(uint64_t kinds, uint64_t least, uint64_t most, mpz_t count,
                                    mpz_t power) {
    if (kinds <= 1) {
        mpz_set_ui(count, most - least + 1);
        return;
    }
    mpz_ui_pow_ui(count, kinds, most + 1);
    mpz_ui_pow_ui(power, kinds, least);
    mpz_sub(count, count, power);
    mpz_divexact_ui(count, count, kinds - 1);
}

static void count_sequences_of_set(bkt_pool *pool, uint64_t least, uint64_t most, mpz_t count,
                                   mpz_t factor) {
    mpz_set_ui(count, 1);
    for (uint64_t k = most; k > least && !bkt_pool_stopped(pool, count, k); k--) {
        mpz_mul_ui(count, count, pool->kinds - k + 1);
        mpz_add_ui(count, count, 1);
    }
    mpz_fac_ui(factor, least);
    mpz_mul(count, count, factor);
    mpz_mul(count, count, bkt_pool_binomial(pool, pool->kinds, least));
}

static void count_orders(bkt_pool *pool, mpz_t count, mpz_t factor) {
    mpz_set_ui(count, 1);
    uint64_t placed = 0;
    for (uint32_t i = 0; i < pool->class_count && !bkt_pool_stopped(pool, count, i); i++) {
        bkt_pool_class class = pool->classes[i];
        uint64_t items = (uint64_t) class.copies * class.kinds;
        placed += items;
        mpz_mul(count, count, bkt_pool_binomial(pool, placed, items));
        if (class.kinds == 1)
            continue;
        mpz_fac_ui(factor, items);
        mpz_mul(count, count, factor);
        mpz_fac_ui(factor, class.copies);
        mpz_pow_ui(factor, factor, class.kinds);
        mpz_divexact(count, count, factor);
    }
}

/* ways[k] becomes the sequences of k items from one class, by the recurrence for a power of an
 * exponential generating function: k w(k) = sum of ((kinds + 1) j - k) C(k, j) w(k - j), for j from
 * 1 to the copies. */
static void count_class(bkt_pool *pool, bkt_pool_class class, uint64_t longest, mpz_t *ways,
                        mpz_t choose, mpz_t term) {
    mpz_set_ui(ways[0], 1);
    for (uint64_t k = 1; k <= longest && !pool->failed; k++) {
        if (k <= class.copies) {
            mpz_mul_ui(ways[k], ways[k - 1], class.kinds);
            continue;
        }
        mpz_set_ui(ways[k], 0);
        mpz_set_ui(choose, 1);
        for (uint64_t j = 1; j <= class.copies && !bkt_pool_stopped(pool, ways[k - 1], j); j++) {
            bkt_scale(choose, k - j + 1, j);
            mpz_mul_si(term, choose, (long)((class.kinds + 1) * j - k));
            mpz_addmul(ways[k], term, ways[k - j]);
        }
        mpz_divexact_ui(ways[k], ways[k], k);
    }
}

/* Interleaves the sequences of one class after another with those of the classes before it. */
void bkt_pool_sequences(bkt_pool *pool, uint64_t least, uint64_t most, mpz_t *ways, mpz_t *own) {
    mpz_t choose, term;
    mpz_inits(choose, term, NULL);
    mpz_set_ui(ways[0], 1);
    uint64_t reach = 0, later = pool->items;
    for (uint32_t i = 0; i < pool->class_count; i++) {
        uint64_t items = (uint64_t)pool->classes[i].copies * pool->classes[i].kinds;
        uint64_t longest = smaller(items, most), new_reach = smaller(reach + items, most);
        count_class(pool, pool->classes[i], longest, own, choose, term);
        later -= items;
        for (uint64_t k = new_reach; k > 0 && k + later >= least && !pool->failed; k--) {
            uint64_t j = k > reach ? k - reach : 1;
            mpz_bin_uiui(choose, k, j - 1);
            for (; j <= smaller(k, longest) && !bkt_pool_stopped(pool, choose, j + k); j++) {
                bkt_scale(choose, k - j + 1, j);
                mpz_mul(term, choose, own[j]);
                mpz_addmul(ways[k], term, ways[k - j]);
            }
        }
        reach = new_reach;
    }
    mpz_clears(choose, term, NULL);
}

static void count_sequences_of_multiset(bkt_pool *pool, uint64_t least, uint64_t most,
                                        mpz_t count) {
    size_t number_count = 2 * (most + 1);
    mpz_t *ways = bkt_pool_numbers(pool, number_count);
    if (!ways)
        return;
    bkt_pool_sequences(pool, least, most, ways, ways + most + 1);
    mpz_set_ui(count, 0);
    for (uint64_t k = least; k <= most; k++)
        mpz_add(count, count, ways[k]);
    bkt_numbers_free(ways, number_count);
}

void bkt_pool_count(bkt_pool *pool, bool ordered, uint64_t least, uint64_t most, mpz_t count) {
    most = smaller(most, pool->items);
    if (least > most || most == 0) {
        mpz_set_ui(count, least == 0);
        return;
    }
    mpz_t spare;
    mpz_init(spare);
    if (!ordered)
        count_subsets(pool, least, most, count, spare);
    else if (endless(pool, most))
        count_endless_sequences(pool->kinds, least, most, count, spare);
    else if (pool->kinds == pool->items)
        count_sequences_of_set(pool, least, most, count, spare);
    else if (least == (uint64_t)pool->items)
        count_orders(pool, count, spare);
    else
        count_sequences_of_multiset(pool, least, most, count);
    mpz_clear(spare);
}

static double factorial_digits(double n) {
    int sign;
    return lgamma_r(n + 1, &sign) / M_LN10;
}

double bkt_count_digits(const bkt_pool *pool, const bkt_shape *shape) {
    if (shape->least > shape->most || shape->most == 0)
        return 1;
    double kinds = (double)pool->kinds, items = (double)pool->items, most = shape->most;
    double of_all = shape->ordered ? factorial_digits(items) : 0;
    for (uint32_t i = 0; i < pool->class_count; i++) {
        double copies = pool->classes[i].copies;
        of_all += pool->classes[i].kinds *
                  (shape->ordered ? -factorial_digits(copies) : log10(copies + 1));
    }
    if (!shape->ordered) {
        most = fmin(most, items - shape->least);
        return 1 + fmin(of_all, factorial_digits(kinds + most) - factorial_digits(kinds) -
                                    factorial_digits(most));
    }
    double of_distinct = factorial_digits(items) - factorial_digits(items - most);
    return 1 + log10(most - shape->least + 1) +
           fmin(fmin(of_all, of_distinct), most * log10(kinds));
}

double bkt_count_bytes(const bkt_pool *pool, const bkt_shape *shape) {
    double numbers = 16;
    bool simple = bkt_shape_endless(shape) || pool->kinds == pool->items;
    if (!simple && shape->ordered && shape->least < pool->items)
        numbers += 2.0 * shape->most;
    for (uint32_t i = 0; !simple && !shape->ordered && i < pool->class_count; i++)
        if (shape->least > 1 || shape->most < pool->items)
            numbers += (double)sums_of_class(pool->classes[i], shape->most);
    return bkt_numbers_bytes(numbers, bkt_count_digits(pool, shape));
}
