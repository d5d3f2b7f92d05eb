/* The forks nearest the goal, of those that a trail can still use, so few that a set of them is one
 * word. A listing spends nearly all its time with that little room left, however large the maze. */
#ifndef BKT_PATHS_WINDOW_H
#define BKT_PATHS_WINDOW_H

#include "problems/paths/junctions.h"

/* A place is a bit in a set. The first stands for all forks that have none of their own. */
enum { BKT_OUTSIDE, BKT_GOAL_PLACE, BKT_PLACES = 64 };

typedef struct bkt_window {
    uint8_t *places; /* by cell */
    uint8_t *links;  /* by cell: the moves that a path may use */
    unsigned count;  /* of places; 0 when it is empty */
    uint32_t cells[BKT_PLACES];
    uint64_t beside[BKT_PLACES];              /* the other ends of a place's corridors */
    uint8_t ends[BKT_PLACES][BKT_MOVE_COUNT]; /* the same, by the move that enters each */
} bkt_window;

/* Whether every fork that bkt_room_find left can have a place. */
bool bkt_window_fits(const bkt_room *room);

/* Fills an empty window from such a room. False if stopped. */
bool bkt_window_fill(bkt_run *run, bkt_window *window, const bkt_survey *survey,
                     const bkt_room *room);
void bkt_window_empty(bkt_window *window);

/* The places of `free` on some path from `head` to the goal, in any direction. If BKT_OUTSIDE is
 * one of them, others may be missing. */
uint64_t bkt_window_region(const bkt_window *window, unsigned head, uint64_t free);

/* The places beside those of a set. */
uint64_t bkt_window_border(const bkt_window *window, uint64_t set);

static inline uint64_t bkt_window_bit(unsigned place) {
    return (uint64_t)1 << place;
}

/* The moves from a place that lead into a region. */
static inline unsigned bkt_window_exits(const bkt_window *window, unsigned place, uint64_t region) {
    unsigned exits = 0;
    for (unsigned move = 0; move < BKT_MOVE_COUNT; move++)
        exits |= (unsigned)(region >> window->ends[place][move] & 1) << move;
    return exits & window->links[window->cells[place]];
}

#endif
