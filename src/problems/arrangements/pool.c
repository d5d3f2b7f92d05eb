#include "problems/arrangements/pool.h"

#include <stdlib.h>

/* A cached binomial is stepped from only if it is this many limbs long and this near. */
enum { LONG_NUMBER = 8, NEAR = 64 };

bool bkt_pool_init(bkt_pool *pool, const bkt_shape *shape) {
    *pool = (bkt_pool){
        .class_room = 1 + (shape->kinds < shape->most_copies ? shape->kinds : shape->most_copies)};
    mpz_init(pool->binomial);
    pool->classes = calloc(pool->class_room, sizeof *pool->classes);
    for (uint32_t kind = 0; pool->classes && kind < shape->kinds; kind++)
        bkt_pool_add(pool, shape->copies[kind], 1);
    return pool->classes != NULL;
}

void bkt_pool_clear(bkt_pool *pool) {
    mpz_clear(pool->binomial);
    free(pool->classes);
}

void bkt_pool_add(bkt_pool *pool, uint32_t copies, int64_t kinds) {
    if (copies == 0)
        return;
    uint32_t at = 0;
    while (at < pool->class_count && pool->classes[at].copies != copies)
        at++;
    if (at == pool->class_count)
        pool->classes[pool->class_count++] = (bkt_pool_class){copies, 0};
    pool->classes[at].kinds += (uint32_t)kinds;
    if (pool->classes[at].kinds == 0)
        pool->classes[at] = pool->classes[--pool->class_count];
    pool->kinds += kinds;
    pool->items += kinds * copies;
}

bool bkt_pool_stopped(bkt_pool *pool, const mpz_t number, uint64_t step) {
    if (!pool->failed && pool->run && (mpz_size(number) > LONG_NUMBER || step % 64 == 63))
        pool->failed = bkt_run_stopped(pool->run);
    return pool->failed;
}

void bkt_pool_out_of_memory(bkt_pool *pool) {
    if (pool->run)
        bkt_run_out_of_memory(pool->run);
    pool->failed = true;
}

mpz_t *bkt_pool_numbers(bkt_pool *pool, size_t count) {
    mpz_t *numbers = malloc((count + 1) * sizeof *numbers);
    for (size_t i = 0; numbers && i < count; i++)
        mpz_init(numbers[i]);
    if (!numbers)
        bkt_pool_out_of_memory(pool);
    return numbers;
}

void bkt_numbers_free(mpz_t *numbers, size_t count) {
    for (size_t i = 0; numbers && i < count; i++)
        mpz_clear(numbers[i]);
    free(numbers);
}

mpz_srcptr bkt_pool_binomial(bkt_pool *pool, uint64_t n, uint64_t k) {
    uint64_t old_n = pool->binomial_n, old_k = pool->binomial_k;
    if (mpz_size(pool->binomial) < LONG_NUMBER || k + NEAR - old_k > 2 * NEAR ||
        n + NEAR - old_n > 2 * NEAR) {
        mpz_bin_uiui(pool->binomial, n, k);
    } else {
        for (; old_n < n; old_n++)
            bkt_scale(pool->binomial, old_n + 1, old_n + 1 - old_k);
        for (; old_k > k; old_k--)
            bkt_scale(pool->binomial, old_k, old_n - old_k + 1);
        for (; old_k < k; old_k++)
            bkt_scale(pool->binomial, old_n - old_k, old_k + 1);
        for (; old_n > n; old_n--)
            bkt_scale(pool->binomial, old_n - k, old_n);
    }
    pool->binomial_n = n;
    pool->binomial_k = k;
    return pool->binomial;
}
