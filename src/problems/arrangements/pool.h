/* The items that are left to arrange, and the big numbers that count them. A count depends only on
 * how many kinds have each number of copies, so that is all a pool holds. */
#ifndef BKT_ARRANGEMENTS_POOL_H
#define BKT_ARRANGEMENTS_POOL_H

#include "problems/arrangements/shape.h"
#include "search/solver.h"

typedef struct bkt_pool_class {
    uint32_t copies, kinds;
} bkt_pool_class;

typedef struct bkt_pool {
    bkt_pool_class *classes; /* none is empty */
    uint32_t class_count, class_room;
    int64_t kinds, items;

    /* The last binomial coefficient, since the next is often a few steps from it. */
    mpz_t binomial;
    uint64_t binomial_n, binomial_k;

    bkt_run *run; /* to ask about a stop; may be NULL */
    bool failed;  /* stopped or out of memory, so results mean nothing */
} bkt_pool;

/* Fills a pool with all the shape's items. False if there is no memory; clear it either way. */
bool bkt_pool_init(bkt_pool *pool, const bkt_shape *shape);
void bkt_pool_clear(bkt_pool *pool);

/* Adds kinds that each have that many copies, or removes them if `kinds` is negative. */
void bkt_pool_add(bkt_pool *pool, uint32_t copies, int64_t kinds);

/* Asks about a stop, unless the number being worked on and the step are both small. */
bool bkt_pool_stopped(bkt_pool *pool, const mpz_t number, uint64_t step);

void bkt_pool_out_of_memory(bkt_pool *pool);

/* An array of zeros, or NULL with the pool failed. */
mpz_t *bkt_pool_numbers(bkt_pool *pool, size_t count);
void bkt_numbers_free(mpz_t *numbers, size_t count);

static inline double bkt_numbers_bytes(double count, double digits) {
    return count * (digits * 0.42 + 48);
}

/* Needs k <= n. It is valid until the next call. */
mpz_srcptr bkt_pool_binomial(bkt_pool *pool, uint64_t n, uint64_t k);

/* Multiplies by a fraction, where the result is known to be whole. */
static inline void bkt_scale(mpz_t number, uint64_t above, uint64_t below) {
    mpz_mul_ui(number, number, above);
    mpz_divexact_ui(number, number, below);
}

#endif
