#include "problems/cover/rank.h"

uint32_t BKT_KERNEL(bkt_cover_least_key)(const uint32_t *sizes, const int32_t *needs,
                                         const float *scales, uint32_t count) {
    return least_key(sizes, needs, scales, count);
}
