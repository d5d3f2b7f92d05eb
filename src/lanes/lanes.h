/* The vector layer, for *_kernel.c files only: GCC's vector types at the native width, on which
 * C's operators work, and the few operations that they lack. Each set's header defines:
 *
 *   lanes_mask                       a truth for each 32-bit lane; combine with &, | and ~
 *   lanes_equal(a, b)  lanes_greater(a, b), signed  lanes_overlap(a, b), where a & b is not 0
 *   lanes_select(mask, yes, no)
 *   lanes_bits(mask)  lanes_mask_of(bits)       to and from an integer, lane 0 in bit 0
 *   lanes_compress(v, bits)          moves the chosen lanes to the front; the rest are undefined
 *   lanes_expand(old, v, bits)       puts v's first lanes in the chosen lanes of `old`
 *   lanes_popcount(v)  lanes_popcount64(v)
 *   lanes_min(a, b), unsigned  lanes_least(v)  lanes_sum(v)
 *   lanes_any(v)                     whether any bit is set
 *   lanes_equal_bytes(a, b)          an integer with a bit for each byte */
#ifndef BKT_LANES_LANES_H
#define BKT_LANES_LANES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "lanes/isa.h"

#if defined(BKT_LANES_AVX512)
#define LANES_BYTES 64
#define BKT_KERNEL(name) name##_avx512
#elif defined(BKT_LANES_AVX2)
#define LANES_BYTES 32
#define BKT_KERNEL(name) name##_avx2
#elif defined(BKT_LANES_NEON)
#define LANES_BYTES 16
#define BKT_KERNEL(name) name##_neon
#else
#define LANES_BYTES 16
#define BKT_KERNEL(name) name##_plain
#endif

#define LANES (LANES_BYTES / 4)
#define LANES_ALL ((1U << LANES) - 1)
#define LANES_INLINE static inline __attribute__((always_inline))

typedef uint8_t lanes_u8 __attribute__((vector_size(LANES_BYTES)));
typedef uint16_t lanes_u16 __attribute__((vector_size(LANES_BYTES)));
typedef uint32_t lanes_u32 __attribute__((vector_size(LANES_BYTES)));
typedef int32_t lanes_i32 __attribute__((vector_size(LANES_BYTES)));
typedef float lanes_f32 __attribute__((vector_size(LANES_BYTES)));
typedef uint64_t lanes_u64 __attribute__((vector_size(LANES_BYTES)));

/* Neither needs alignment. Cast the result for other lane sizes. */
LANES_INLINE lanes_u32 lanes_load(const void *from) {
    lanes_u32 v;
    memcpy(&v, from, sizeof v);
    return v;
}

LANES_INLINE void lanes_store(void *to, lanes_u32 v) {
    memcpy(to, &v, sizeof v);
}

LANES_INLINE lanes_u32 lanes_splat(uint32_t value) {
    return (lanes_u32){0} + value;
}

/* The bits of the first `count` lanes, or of all. */
LANES_INLINE unsigned lanes_first(size_t count) {
    return count < LANES ? (1U << count) - 1 : LANES_ALL;
}

/* 0, 1, 2 and so on. */
LANES_INLINE lanes_u32 lanes_index(void) {
    static const uint32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return lanes_load(numbers);
}

#if defined(BKT_LANES_AVX512)
#include "lanes/avx512.h"
#elif defined(BKT_LANES_AVX2)
#include "lanes/avx2.h"
#elif defined(BKT_LANES_NEON)
#include "lanes/neon.h"
#else
#include "lanes/plain.h"
#endif

LANES_INLINE lanes_mask lanes_nonzero(lanes_u32 v) {
    return lanes_overlap(v, v);
}

LANES_INLINE lanes_mask lanes_zero(lanes_u32 v) {
    return lanes_equal(v, lanes_splat(0));
}

/* table[index % size] in each lane. `size` is a constant power of two, from LANES to about 64. */
LANES_INLINE lanes_u32 lanes_lookup(const uint32_t *table, int size, lanes_u32 index) {
#if LANES > 4
    lanes_u32 found = lanes_permute(lanes_load(table), index);
    for (int first = LANES; first < size; first += LANES)
        found = lanes_select(lanes_equal(index & (size - LANES), lanes_splat(first)),
                             lanes_permute(lanes_load(table + first), index), found);
    return found;
#else
    index &= size - 1;
    return (lanes_u32){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#endif
}

#endif
