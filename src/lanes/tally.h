/* Sums of popcount(a & b) in each lane, for loops. Sets that count bits a byte at a time keep the
 * sums in bytes, which saves widening each term. Start from zero, add at most LANES_TALLY_TERMS
 * terms, and read the result with lanes_tally_total. */
#ifndef BKT_LANES_TALLY_H
#define BKT_LANES_TALLY_H

#include "lanes/lanes.h"

#if defined(BKT_LANES_AVX2)
#define LANES_TALLY_TERMS 31

/* It is cheapest when `a` stays the same from call to call. */
LANES_INLINE lanes_u32 lanes_tally(lanes_u32 tally, lanes_u32 a, lanes_u32 b) {
    __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m256i low = _mm256_and_si256((__m256i)(a & 0x0F0F0F0F), (__m256i)b);
    __m256i high = _mm256_and_si256((__m256i)(a >> 4 & 0x0F0F0F0F), (__m256i)(b >> 4));
    return tally + (lanes_u32)_mm256_add_epi8(_mm256_shuffle_epi8(counts, low),
                                              _mm256_shuffle_epi8(counts, high));
}

LANES_INLINE lanes_u32 lanes_tally_total(lanes_u32 tally) {
    __m256i pairs = _mm256_maddubs_epi16((__m256i)tally, _mm256_set1_epi8(1));
    return (lanes_u32)_mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
}
#else
#define LANES_TALLY_TERMS (1 << 26)

LANES_INLINE lanes_u32 lanes_tally(lanes_u32 tally, lanes_u32 a, lanes_u32 b) {
    return tally + lanes_popcount(a & b);
}

LANES_INLINE lanes_u32 lanes_tally_total(lanes_u32 tally) {
    return tally;
}
#endif

#endif
