#include "lanes/lanes.h"

enum { CELLS = LANES_BYTES / 8 };

/* Goes downwards, so `from` may overlap `to` from below. */
void BKT_KERNEL(bkt_ways_add_cells)(uint64_t *to, const uint64_t *from, size_t count) {
    while (count > 0 && (uintptr_t)(to + count) % LANES_BYTES != 0) {
        count--;
        to[count] += from[count];
    }
    while (count >= CELLS) {
        count -= CELLS;
        lanes_u64 sum = (lanes_u64)lanes_load(to + count) + (lanes_u64)lanes_load(from + count);
        lanes_store(to + count, (lanes_u32)sum);
    }
    while (count-- > 0)
        to[count] += from[count];
}

uint64_t BKT_KERNEL(bkt_ways_or_cells)(const uint64_t *cells, size_t count) {
    uint64_t all = 0;
    for (size_t i = 0; i < count; i++)
        all |= cells[i];
    return all;
}
