/* lanes.h on AVX-512, as in Ice Lake, Zen 4 and later. */
#include <immintrin.h>

typedef __mmask16 lanes_mask;

LANES_INLINE lanes_mask lanes_equal(lanes_u32 a, lanes_u32 b) {
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}

LANES_INLINE lanes_mask lanes_greater(lanes_u32 a, lanes_u32 b) {
    return _mm512_cmpgt_epi32_mask((__m512i)a, (__m512i)b);
}

LANES_INLINE lanes_mask lanes_overlap(lanes_u32 a, lanes_u32 b) {
    return _mm512_test_epi32_mask((__m512i)a, (__m512i)b);
}

LANES_INLINE lanes_u32 lanes_select(lanes_mask mask, lanes_u32 yes, lanes_u32 no) {
    return (lanes_u32)_mm512_mask_mov_epi32((__m512i)no, mask, (__m512i)yes);
}

LANES_INLINE unsigned lanes_bits(lanes_mask mask) {
    return mask;
}

LANES_INLINE lanes_mask lanes_mask_of(unsigned bits) {
    return (lanes_mask)bits;
}

/* Merging into v itself avoids a false dependency on the destination in AMD's processors. */
LANES_INLINE lanes_u32 lanes_compress(lanes_u32 v, unsigned bits) {
    return (lanes_u32)_mm512_mask_compress_epi32((__m512i)v, (__mmask16)bits, (__m512i)v);
}

LANES_INLINE lanes_u32 lanes_expand(lanes_u32 old, lanes_u32 v, unsigned bits) {
    return (lanes_u32)_mm512_mask_expand_epi32((__m512i)old, (__mmask16)bits, (__m512i)v);
}

LANES_INLINE lanes_u32 lanes_permute(lanes_u32 v, lanes_u32 index) {
    return (lanes_u32)_mm512_permutexvar_epi32((__m512i)index, (__m512i)v);
}

LANES_INLINE lanes_u32 lanes_popcount(lanes_u32 v) {
    return (lanes_u32)_mm512_popcnt_epi32((__m512i)v);
}

LANES_INLINE lanes_u64 lanes_popcount64(lanes_u64 v) {
    return (lanes_u64)_mm512_popcnt_epi64((__m512i)v);
}

LANES_INLINE bool lanes_any(lanes_u32 v) {
    return lanes_overlap(v, v) != 0;
}

LANES_INLINE uint64_t lanes_equal_bytes(lanes_u8 a, lanes_u8 b) {
    return _mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b);
}

LANES_INLINE lanes_u32 lanes_min(lanes_u32 a, lanes_u32 b) {
    return (lanes_u32)_mm512_min_epu32((__m512i)a, (__m512i)b);
}

LANES_INLINE uint32_t lanes_least(lanes_u32 v) {
    return _mm512_reduce_min_epu32((__m512i)v);
}

LANES_INLINE uint32_t lanes_sum(lanes_u32 v) {
    return (uint32_t)_mm512_reduce_add_epi32((__m512i)v);
}
