#include "problems/cover/pool.h"

enum { HEADER = 64 };

void *bkt_pool_array(bkt_pool *pool, size_t count, size_t size) {
    /* The limits of a cover keep the product far from overflowing. */
    void **block = pool->failed ? NULL : bkt_run_alloc(pool->run, HEADER + count * size, 1);
    if (!block) {
        pool->failed = true;
        return NULL;
    }
    *block = pool->last;
    pool->last = block;
    return (char *)block + HEADER;
}

void bkt_pool_free(bkt_pool *pool) {
    while (pool->last) {
        void **block = pool->last;
        pool->last = *block;
        bkt_run_free(block);
    }
}
