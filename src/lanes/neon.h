/* lanes.h on 64-bit Arm. */
#include <arm_neon.h>

#include "lanes/vector_masks.h"

LANES_INLINE unsigned lanes_bits(lanes_mask mask) {
    return vaddvq_u32((uint32x4_t)((lanes_u32)mask & (lanes_u32){1, 2, 4, 8}));
}

LANES_INLINE lanes_u32 lanes_reorder(lanes_u32 v, uint32_t order) {
    lanes_u32 bytes = (lanes_unpack_order(order) & 3) * 0x04040404 + 0x03020100;
    return (lanes_u32)vqtbl1q_u8((uint8x16_t)v, (uint8x16_t)bytes);
}

LANES_INLINE lanes_u32 lanes_compress(lanes_u32 v, unsigned bits) {
    return lanes_reorder(v, bkt_lanes_compress_order[bits]);
}

LANES_INLINE lanes_u32 lanes_expand(lanes_u32 old, lanes_u32 v, unsigned bits) {
    return lanes_select(lanes_mask_of(bits), lanes_reorder(v, bkt_lanes_expand_order[bits]), old);
}

LANES_INLINE lanes_u32 lanes_popcount(lanes_u32 v) {
    return (lanes_u32)vpaddlq_u16(vpaddlq_u8(vcntq_u8((uint8x16_t)v)));
}

LANES_INLINE lanes_u64 lanes_popcount64(lanes_u64 v) {
    return (lanes_u64)vpaddlq_u32((uint32x4_t)lanes_popcount((lanes_u32)v));
}

LANES_INLINE bool lanes_any(lanes_u32 v) {
    return vmaxvq_u32((uint32x4_t)v) != 0;
}

LANES_INLINE uint64_t lanes_equal_bytes(lanes_u8 a, lanes_u8 b) {
    lanes_u8 own = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t bits = (uint8x16_t)((lanes_u8)(a == b) & own);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

LANES_INLINE lanes_u32 lanes_min(lanes_u32 a, lanes_u32 b) {
    return (lanes_u32)vminq_u32((uint32x4_t)a, (uint32x4_t)b);
}

LANES_INLINE uint32_t lanes_least(lanes_u32 v) {
    return vminvq_u32((uint32x4_t)v);
}

LANES_INLINE uint32_t lanes_sum(lanes_u32 v) {
    return vaddvq_u32((uint32x4_t)v);
}
