/* Arithmetic that several problems need. */
#ifndef BKT_SEARCH_NUMBERS_H
#define BKT_SEARCH_NUMBERS_H

#include <stdint.h>
#include <stdlib.h>

/* Never negative, and 0 only if both are. */
static inline int64_t bkt_gcd(int64_t a, int64_t b) {
    while (b) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return llabs(a);
}

/* For qsort and bsearch. */
static inline int bkt_compare_uint32(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

#endif
