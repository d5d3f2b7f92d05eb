/* lanes.h on AVX2. */
#include <immintrin.h>

#include "lanes/vector_masks.h"

LANES_INLINE unsigned lanes_bits(lanes_mask mask) {
    return (unsigned)_mm256_movemask_ps((__m256)mask);
}

LANES_INLINE lanes_u32 lanes_permute(lanes_u32 v, lanes_u32 index) {
    return (lanes_u32)_mm256_permutevar8x32_epi32((__m256i)v, (__m256i)index);
}

LANES_INLINE lanes_u32 lanes_reorder(lanes_u32 v, uint32_t order) {
    return lanes_permute(v, lanes_unpack_order(order));
}

LANES_INLINE lanes_u32 lanes_compress(lanes_u32 v, unsigned bits) {
    return lanes_reorder(v, bkt_lanes_compress_order[bits]);
}

LANES_INLINE lanes_u32 lanes_expand(lanes_u32 old, lanes_u32 v, unsigned bits) {
    return lanes_select(lanes_mask_of(bits), lanes_reorder(v, bkt_lanes_expand_order[bits]), old);
}

LANES_INLINE __m256i lanes_popcount_bytes(__m256i v) {
    __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m256i nibble = _mm256_set1_epi8(15);
    return _mm256_add_epi8(_mm256_shuffle_epi8(counts, v & nibble),
                           _mm256_shuffle_epi8(counts, _mm256_srli_epi16(v, 4) & nibble));
}

LANES_INLINE lanes_u32 lanes_popcount(lanes_u32 v) {
    __m256i pairs = _mm256_maddubs_epi16(lanes_popcount_bytes((__m256i)v), _mm256_set1_epi8(1));
    return (lanes_u32)_mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
}

LANES_INLINE lanes_u64 lanes_popcount64(lanes_u64 v) {
    return (lanes_u64)_mm256_sad_epu8(lanes_popcount_bytes((__m256i)v), _mm256_setzero_si256());
}

LANES_INLINE bool lanes_any(lanes_u32 v) {
    return !_mm256_testz_si256((__m256i)v, (__m256i)v);
}

LANES_INLINE uint64_t lanes_equal_bytes(lanes_u8 a, lanes_u8 b) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)(a == b));
}

LANES_INLINE lanes_u32 lanes_min(lanes_u32 a, lanes_u32 b) {
    return (lanes_u32)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

LANES_INLINE uint32_t lanes_least(lanes_u32 v) {
    v = lanes_min(v, __builtin_shufflevector(v, v, 4, 5, 6, 7, 0, 1, 2, 3));
    v = lanes_min(v, __builtin_shufflevector(v, v, 2, 3, 0, 1, 6, 7, 4, 5));
    return lanes_min(v, __builtin_shufflevector(v, v, 1, 0, 3, 2, 5, 4, 7, 6))[0];
}

LANES_INLINE uint32_t lanes_sum(lanes_u32 v) {
    v += __builtin_shufflevector(v, v, 4, 5, 6, 7, 0, 1, 2, 3);
    v += __builtin_shufflevector(v, v, 2, 3, 0, 1, 6, 7, 4, 5);
    return v[0] + v[1];
}
