/* A radix sort that can be stopped. */
#ifndef BKT_PROBLEMS_SUMS_SORT_H
#define BKT_PROBLEMS_SUMS_SORT_H

#include "problems/sums/polling.h"

/* The bits that hold every number up to `number`. */
static inline unsigned bkt_sums_bits(uint64_t number) {
    return number ? 64 - (unsigned)__builtin_clzll(number) : 0;
}

/* Sorts under 2^32 keys by `bits` bits from bit `lowest` up, and keeps ties in order. Returns
 * whichever of the two arrays holds the result, or NULL after a stop. */
uint64_t *bkt_sums_sort(bkt_run *run, uint64_t *keys, uint64_t *scratch, size_t count,
                        unsigned lowest, unsigned bits);

#endif
