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

#endif
