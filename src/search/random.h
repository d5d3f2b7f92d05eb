/* SplitMix64: the same stream for a seed on every machine. Seeded output depends on it. */
#ifndef BKT_SEARCH_RANDOM_H
#define BKT_SEARCH_RANDOM_H

#include <stdint.h>

typedef struct bkt_random {
    uint64_t state;
} bkt_random;

/* Scrambles a word, one to one; also a good hash of it. */
static inline uint64_t bkt_mix(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9U;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBU;
    return x ^ (x >> 31);
}

/* Stream number `stream` of a seed, so that item i of a seeded list needs no earlier item. */
static inline bkt_random bkt_random_stream(uint64_t seed, uint64_t stream) {
    return (bkt_random){bkt_mix(bkt_mix(seed + 0x9E3779B97F4A7C15U) + stream)};
}

static inline uint64_t bkt_random_next(bkt_random *random) {
    return bkt_mix(random->state += 0x9E3779B97F4A7C15U);
}

/* From 0 to bound - 1. The bias is at most bound / 2^64. */
static inline uint64_t bkt_random_below(bkt_random *random, uint64_t bound) {
    return (uint64_t)(((unsigned __int128)bkt_random_next(random) * bound) >> 64);
}

static inline void bkt_random_shuffle(bkt_random *random, uint32_t *numbers, uint64_t count) {
    for (; count > 1; count--) {
        uint32_t *drawn = &numbers[bkt_random_below(random, count)], last = numbers[count - 1];
        numbers[count - 1] = *drawn;
        *drawn = last;
    }
}

/* From 0 up to but not including 1. */
static inline double bkt_random_unit(bkt_random *random) {
    return (double)(bkt_random_next(random) >> 11) * 0x1p-53;
}

#endif
