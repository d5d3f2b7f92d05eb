/* Counts arrangements without visiting them. */
#ifndef BKT_ARRANGEMENTS_COUNTING_H
#define BKT_ARRANGEMENTS_COUNTING_H

#include "problems/arrangements/pool.h"

/* Makes ways[k], from zero, the sequences of k items, for k from `least` to `most`. `own` is
 * scratch; both have most + 1 numbers. */
void bkt_pool_sequences(bkt_pool *pool, uint64_t least, uint64_t most, mpz_t *ways, mpz_t *own);

/* The rows of `least` to `most` items that the pool makes. */
void bkt_pool_count(bkt_pool *pool, bool ordered, uint64_t least, uint64_t most, mpz_t count);

/* Upper bounds on the digits of the shape's count, and on the bytes that working it out takes. */
double bkt_count_digits(const bkt_pool *pool, const bkt_shape *shape);
double bkt_count_bytes(const bkt_pool *pool, const bkt_shape *shape);

#endif
