/* Puts a solution's options in order, which for a long one can take more time than finding it. */
#ifndef BKT_COVER_SORT_H
#define BKT_COVER_SORT_H

#include <stddef.h>
#include <stdint.h>

/* The values that `sorted` must have room for, scratch included. */
static inline size_t bkt_cover_sort_room(size_t bound) {
    return bound + bound / 32 + 1;
}

/* Writes different numbers below `bound` in ascending order. */
void bkt_cover_sort(const uint32_t *numbers, size_t count, size_t bound, uint32_t *sorted);

#endif
