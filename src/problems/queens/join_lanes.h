/* Lists of join.h, a vector at a time. */
#ifndef BKT_PROBLEMS_QUEENS_JOIN_LANES_H
#define BKT_PROBLEMS_QUEENS_JOIN_LANES_H

#include "lanes/lanes.h"
#include "problems/queens/join.h"

/* The lanes that hold entries when so many are left. */
LANES_INLINE unsigned first_lanes(size_t left) {
    return (1U << (left < LANES ? left : LANES)) - 1;
}

/* Appends to a list with room. Loops keep `list` in a local, which stores cannot alias. */
LANES_INLINE void append_lanes(join_list *list, unsigned chosen, lanes_u32 first,
                               lanes_u32 second) {
    lanes_store(list->words[0] + list->count, lanes_compress(first, chosen));
    lanes_store(list->words[1] + list->count, lanes_compress(second, chosen));
    list->count += (size_t)__builtin_popcount(chosen);
}

#endif
