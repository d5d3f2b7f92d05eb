/* lanes.h in plain C, for any processor. */
#include "lanes/vector_masks.h"

LANES_INLINE unsigned lanes_bits(lanes_mask mask) {
    lanes_u32 own = (lanes_u32)mask & (lanes_u32){1, 2, 4, 8};
    return own[0] | own[1] | own[2] | own[3];
}

LANES_INLINE lanes_u32 lanes_reorder(lanes_u32 v, uint32_t order) {
    return (lanes_u32){v[order & 3], v[order >> 4 & 3], v[order >> 8 & 3], v[order >> 12 & 3]};
}

LANES_INLINE lanes_u32 lanes_compress(lanes_u32 v, unsigned bits) {
    return lanes_reorder(v, bkt_lanes_compress_order[bits]);
}

LANES_INLINE lanes_u32 lanes_expand(lanes_u32 old, lanes_u32 v, unsigned bits) {
    return lanes_select(lanes_mask_of(bits), lanes_reorder(v, bkt_lanes_expand_order[bits]), old);
}

LANES_INLINE lanes_u32 lanes_popcount(lanes_u32 v) {
    v -= (v >> 1) & 0x55555555;
    v = (v & 0x33333333) + ((v >> 2) & 0x33333333);
    v = (v + (v >> 4)) & 0x0F0F0F0F;
    v += v >> 8;
    return (v + (v >> 16)) & 63;
}

LANES_INLINE lanes_u64 lanes_popcount64(lanes_u64 v) {
    lanes_u64 halves = (lanes_u64)lanes_popcount((lanes_u32)v);
    return (halves + (halves >> 32)) & 127;
}

LANES_INLINE bool lanes_any(lanes_u32 v) {
    return (((lanes_u64)v)[0] | ((lanes_u64)v)[1]) != 0;
}

LANES_INLINE uint64_t lanes_equal_bytes(lanes_u8 a, lanes_u8 b) {
    uint64_t bits = 0;
    for (int i = 0; i < LANES_BYTES; i++)
        bits |= (uint64_t)(a[i] == b[i]) << i;
    return bits;
}

LANES_INLINE lanes_u32 lanes_min(lanes_u32 a, lanes_u32 b) {
    return lanes_select((lanes_mask)(a < b), a, b);
}

LANES_INLINE uint32_t lanes_least(lanes_u32 v) {
    v = lanes_min(v, (lanes_u32){v[2], v[3], v[0], v[1]});
    return v[0] < v[1] ? v[0] : v[1];
}

LANES_INLINE uint32_t lanes_sum(lanes_u32 v) {
    return v[0] + v[1] + v[2] + v[3];
}
