/* Masks as vectors of all-ones lanes, for the sets that have no mask registers. */

typedef lanes_i32 lanes_mask;

LANES_INLINE lanes_mask lanes_equal(lanes_u32 a, lanes_u32 b) {
    return (lanes_mask)(a == b);
}

LANES_INLINE lanes_mask lanes_greater(lanes_u32 a, lanes_u32 b) {
    return (lanes_mask)((lanes_i32)a > (lanes_i32)b);
}

LANES_INLINE lanes_mask lanes_overlap(lanes_u32 a, lanes_u32 b) {
    return (lanes_mask)((a & b) != 0);
}

LANES_INLINE lanes_u32 lanes_select(lanes_mask mask, lanes_u32 yes, lanes_u32 no) {
    return (yes & (lanes_u32)mask) | (no & ~(lanes_u32)mask);
}

LANES_INLINE lanes_mask lanes_mask_of(unsigned bits) {
    lanes_u32 own = lanes_splat(1) << lanes_index();
    return lanes_equal(lanes_splat(bits) & own, own);
}

/* Lane orders for each set of up to eight chosen lanes, four bits a lane. */
extern const uint32_t bkt_lanes_compress_order[256], bkt_lanes_expand_order[256];

LANES_INLINE lanes_u32 lanes_unpack_order(uint32_t order) {
    return lanes_splat(order) >> (lanes_index() * 4);
}
