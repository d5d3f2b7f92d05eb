/* The branching rule of both engines, for kernels: the fewest spare options over the failure
 * weight, and the earliest item among equals. */
#ifndef BKT_COVER_RANK_H
#define BKT_COVER_RANK_H

#include "lanes/lanes.h"
#include "problems/cover/window.h"

/* Keys for the items from `first` on, least for the best. The low bits hold the item, and the high
 * bits the score as a float with its sign flipped: a failed item sorts first, then a forced one. */
LANES_INLINE lanes_u32 rank_items(lanes_u32 sizes, lanes_u32 needs, const float *scales,
                                  uint32_t first) {
    lanes_f32 score = __builtin_convertvector((lanes_i32)(sizes - needs), lanes_f32);
    if (scales)
        score *= (lanes_f32)lanes_load(scales + first);
    lanes_u32 key = (((lanes_u32)score ^ BKT_COVER_FORCED) & ~(BKT_COVER_WINDOW - 1U)) |
                    (lanes_index() + first);
    return key | (lanes_u32)((lanes_i32)needs <= 0);
}

/* The least key of `count` items, a multiple of BKT_COVER_PAD. */
LANES_INLINE uint32_t least_key(const uint32_t *sizes, const int32_t *needs, const float *scales,
                                uint32_t count) {
    lanes_u32 best = lanes_splat(BKT_COVER_MET);
    for (uint32_t i = 0; i < count; i += LANES)
        best = lanes_min(best, rank_items(lanes_load(sizes + i), lanes_load(needs + i), scales, i));
    return lanes_least(best);
}

#endif
