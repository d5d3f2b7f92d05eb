#include "problems/arrangements/product.h"

#include <math.h>
#include <stdlib.h>

struct bkt_product {
    uint32_t most, longest; /* of a sequence, at the start and now */
    mpz_t *whole, *now;     /* the product, likewise */
    mpz_t *loss;            /* P / (c! E(c)), where c is `loss_copies` */
    uint32_t loss_copies;   /* 0 for none */
    mpz_t scale, sum, factorial;
};

static size_t number_count(uint32_t most) {
    return 3 * ((size_t)most + 1);
}

bkt_product *bkt_product_new(bkt_pool *pool, const bkt_shape *shape) {
    uint32_t most = shape->most;
    double digits = bkt_count_digits(pool, shape) + most * log10(most);
    if (pool->run && !bkt_run_needs(pool->run, bkt_numbers_bytes(3.0 * most, digits))) {
        pool->failed = true;
        return NULL;
    }
    mpz_t *numbers = bkt_pool_numbers(pool, number_count(most));
    bkt_product *product = numbers ? malloc(sizeof *product) : NULL;
    if (!product) {
        bkt_pool_out_of_memory(pool);
        bkt_numbers_free(numbers, number_count(most));
        return NULL;
    }
    *product = (bkt_product){.most = most, .whole = numbers, .now = numbers + most + 1};
    product->loss = product->now + most + 1;
    mpz_inits(product->scale, product->sum, product->factorial, NULL);
    bkt_pool_sequences(pool, 0, most, product->whole, product->now);
    mpz_set_ui(product->scale, 1);
    for (uint32_t k = most; k > 0 && !bkt_pool_stopped(pool, product->scale, k); k--) {
        mpz_mul_ui(product->scale, product->scale, k);
        mpz_mul(product->whole[k - 1], product->whole[k - 1], product->scale);
    }
    if (pool->failed) {
        bkt_product_free(product);
        return NULL;
    }
    bkt_product_restart(product);
    return product;
}

void bkt_product_free(bkt_product *product) {
    if (!product)
        return;
    bkt_numbers_free(product->whole, number_count(product->most));
    mpz_clears(product->scale, product->sum, product->factorial, NULL);
    free(product);
}

void bkt_product_restart(bkt_product *product) {
    for (uint32_t k = 0; k <= product->most; k++)
        mpz_set(product->now[k], product->whole[k]);
    product->longest = product->most;
    product->loss_copies = 0;
}

/* Long division by c! E(c), whose coefficients c! / j! go in by Horner's rule. The coefficient of
 * x^k is a multiple of most! / k!, and so of c! wherever it is needed. */
static void find_loss(bkt_product *product, bkt_pool *pool, uint32_t copies) {
    if (product->loss_copies == copies || copies >= product->longest)
        return;
    product->loss_copies = copies;
    mpz_fac_ui(product->factorial, copies);
    for (uint32_t k = 0; k + copies < product->longest; k++) {
        if (bkt_pool_stopped(pool, product->factorial, k))
            return;
        mpz_set_ui(product->sum, 0);
        for (uint32_t j = 1; j <= copies; j++) {
            mpz_mul_ui(product->sum, product->sum, j);
            if (j <= k)
                mpz_add(product->sum, product->sum, product->loss[k - j]);
        }
        mpz_sub(product->sum, product->now[k], product->sum);
        mpz_divexact(product->loss[k], product->sum, product->factorial);
    }
}

void bkt_product_take(bkt_product *product, bkt_pool *pool, uint32_t copies) {
    find_loss(product, pool, copies);
    for (uint32_t k = copies; k < product->longest; k++)
        mpz_sub(product->now[k], product->now[k], product->loss[k - copies]);
    product->longest--;
    product->loss_copies = 0;
}

void bkt_product_count_after(bkt_product *product, bkt_pool *pool, uint32_t copies, uint32_t least,
                             mpz_t count) {
    find_loss(product, pool, copies);
    mpz_set_ui(count, 0);
    for (uint32_t k = product->longest; k-- > least;) {
        mpz_mul_ui(count, count, k + 1);
        mpz_add(count, count, product->now[k]);
        if (k >= copies)
            mpz_sub(count, count, product->loss[k - copies]);
    }
    mpz_fac_ui(product->sum, least);
    mpz_mul(count, count, product->sum);
    mpz_tdiv_q(count, count, product->scale);
}
