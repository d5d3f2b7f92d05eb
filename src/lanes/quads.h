/* lanes.h for kernels that treat a vector as a row of 16-byte quads, each of four 32-bit lanes.
 * Shuffles inside a quad are the cheapest kind on every processor. */
#ifndef BKT_LANES_QUADS_H
#define BKT_LANES_QUADS_H

#include <stddef.h>

#include "lanes/lanes.h"

#define LANES_QUADS (LANES_BYTES / 16)

#if LANES_QUADS == 4
#define LANES_EACH_QUAD(f) f(0), f(1), f(2), f(3)
#elif LANES_QUADS == 2
#define LANES_EACH_QUAD(f) f(0), f(1)
#else
#define LANES_EACH_QUAD(f) f(0)
#endif

/* Quad q comes from, or goes to, places[q * stride] + offset. */
LANES_INLINE lanes_u32 lanes_load_quads(const uint8_t *const *places, size_t stride,
                                        size_t offset) {
#define LANES_QUAD(q) _mm_loadu_si128((const __m128i *)(places[(q)*stride] + offset))
#if defined(BKT_LANES_AVX512)
    __m512i v = _mm512_inserti32x4(_mm512_castsi128_si512(LANES_QUAD(0)), LANES_QUAD(1), 1);
    v = _mm512_inserti32x4(v, LANES_QUAD(2), 2);
    return (lanes_u32)_mm512_inserti32x4(v, LANES_QUAD(3), 3);
#elif defined(BKT_LANES_AVX2)
    return (lanes_u32)_mm256_set_m128i(LANES_QUAD(1), LANES_QUAD(0));
#else
    (void)stride;
    return lanes_load(places[0] + offset);
#endif
#undef LANES_QUAD
}

LANES_INLINE void lanes_store_quads(uint8_t *const *places, size_t stride, size_t offset,
                                    lanes_u32 v) {
    typedef uint32_t quad __attribute__((vector_size(16), aligned(1), may_alias));
#define LANES_QUAD(q)                                                                              \
    *(quad *)(places[(q)*stride] + offset) =                                                       \
        __builtin_shufflevector(v, v, 4 * (q), 4 * (q) + 1, 4 * (q) + 2, 4 * (q) + 3)
    LANES_EACH_QUAD(LANES_QUAD);
#undef LANES_QUAD
}

/* In each quad, the bytes of the low (or high) halves of a and b, taken in turn. */
#define LANES_ZIP2(i) (i), LANES_BYTES + (i), (i) + 1, LANES_BYTES + (i) + 1
#define LANES_ZIP8(i) LANES_ZIP2(i), LANES_ZIP2((i) + 2), LANES_ZIP2((i) + 4), LANES_ZIP2((i) + 6)

LANES_INLINE lanes_u8 lanes_zip_low(lanes_u8 a, lanes_u8 b) {
#define LANES_QUAD(q) LANES_ZIP8(16 * (q))
    return __builtin_shufflevector(a, b, LANES_EACH_QUAD(LANES_QUAD));
#undef LANES_QUAD
}

LANES_INLINE lanes_u8 lanes_zip_high(lanes_u8 a, lanes_u8 b) {
#define LANES_QUAD(q) LANES_ZIP8(16 * (q) + 8)
    return __builtin_shufflevector(a, b, LANES_EACH_QUAD(LANES_QUAD));
#undef LANES_QUAD
}

/* In each quad, lanes a b c d become b c a d. */
LANES_INLINE lanes_u32 lanes_rotate_three(lanes_u32 v) {
#define LANES_QUAD(q) 4 * (q) + 1, 4 * (q) + 2, 4 * (q), 4 * (q) + 3
    return __builtin_shufflevector(v, v, LANES_EACH_QUAD(LANES_QUAD));
#undef LANES_QUAD
}

/* Quad q trades places with quad q ^ distance, where the distance is 1 or 2 and the vector has
 * that quad. */
LANES_INLINE lanes_u32 lanes_swap_quads(lanes_u32 v, unsigned distance) {
#define LANES_FOUR(i) (i) % LANES, (i) % LANES + 1, (i) % LANES + 2, (i) % LANES + 3
#define LANES_NEAR(q) LANES_FOUR(4 * ((q) ^ 1))
#define LANES_FAR(q) LANES_FOUR(4 * ((q) ^ 2))
    return distance == 1 ? __builtin_shufflevector(v, v, LANES_EACH_QUAD(LANES_NEAR))
                         : __builtin_shufflevector(v, v, LANES_EACH_QUAD(LANES_FAR));
#undef LANES_FOUR
#undef LANES_NEAR
#undef LANES_FAR
}

#endif
