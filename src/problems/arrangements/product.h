/* Counts the sequences of a multiset as it loses one item after another, from the counts before.
 *
 * The counts by size are the coefficients of the product, over kinds, of E(c) = the sum of x^j / j!
 * up to the kind's c copies. Without one of those copies the product P becomes
 *     P - (x^c / c!) P / E(c),
 * which is far less work than a new product where there are many kinds. Coefficients are kept times
 * the factorial of the greatest size, which makes them whole. */
#ifndef BKT_ARRANGEMENTS_PRODUCT_H
#define BKT_ARRANGEMENTS_PRODUCT_H

#include "problems/arrangements/counting.h"

typedef struct bkt_product bkt_product;

/* For a pool of all the shape's items. NULL, with the pool failed, on a stop or with no memory.
 * Below, the pool only says when to stop. */
bkt_product *bkt_product_new(bkt_pool *pool, const bkt_shape *shape);
void bkt_product_free(bkt_product *product);

/* Puts back all the items. */
void bkt_product_restart(bkt_product *product);

/* Takes an item of a kind with that many copies, which leaves sequences one item shorter. */
void bkt_product_take(bkt_product *product, bkt_pool *pool, uint32_t copies);

/* The sequences of at least `least` items that taking it would leave. */
void bkt_product_count_after(bkt_product *product, bkt_pool *pool, uint32_t copies, uint32_t least,
                             mpz_t count);

#endif
