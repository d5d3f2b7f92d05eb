/* Up to 64 cells round the goal, in which a set of cells is one word. */
#ifndef BKT_PATHS_WINDOW_H
#define BKT_PATHS_WINDOW_H

#include "problems/paths/problem.h"

/* A cell's place is its bit. This is the place of all other cells. */
enum { BKT_OUTSIDE_WINDOW = 64 };

typedef struct bkt_window {
    uint32_t origin, span; /* its first cell, and how many cells its rows have in the grid */
    uint32_t width, columns;
    unsigned goal, move_count;
    uint32_t cells[BKT_OUTSIDE_WINDOW]; /* by place */
    unsigned offset[BKT_MOVE_COUNT];    /* to add to a place, modulo 64 */
    uint64_t can_move[BKT_MOVE_COUNT];  /* the places from which a move leads to another */
    uint64_t edge;                      /* the places that a move from outside leads to */
} bkt_window;

void bkt_window_init(bkt_window *window, const bkt_paths *paths);

/* The places of `free` that reach the goal through it. */
uint64_t bkt_window_region(const bkt_window *window, uint64_t free);

/* The moves from a place into a region. */
unsigned bkt_window_exits(const bkt_window *window, unsigned place, uint64_t region);

static inline unsigned bkt_window_place(const bkt_window *window, uint32_t cell) {
    uint32_t from_origin = cell - window->origin;
    if (from_origin >= window->span)
        return BKT_OUTSIDE_WINDOW;
    bkt_cell at = bkt_grid_cell(from_origin, window->columns);
    return at.column < window->width ? bkt_grid_number(at, window->width) : BKT_OUTSIDE_WINDOW;
}

static inline uint64_t bkt_window_bit(unsigned place) {
    return (uint64_t)(place != BKT_OUTSIDE_WINDOW) << place % 64;
}

#endif
