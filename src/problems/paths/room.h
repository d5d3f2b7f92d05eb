/* The cells that a path from some cell to the goal can still use. They are those on a cycle with
 * an imagined edge between the two, which leaves out dead ends and rooms with one door. The
 * direction of moves is ignored, so some of them may yet be of no use. */
#ifndef BKT_PATHS_ROOM_H
#define BKT_PATHS_ROOM_H

#include "problems/paths/problem.h"

typedef struct bkt_room {
    const bkt_paths *paths;
    uint32_t head;  /* the cell that bkt_room_find began at */
    uint8_t *links; /* for each cell, the moves along its edges; both ends have each edge */

    uint32_t *usable; /* a list, without the goal */
    uint32_t usable_count;

    /* Scratch: `low` and `stack` go by depth, and the others by cell. */
    uint32_t *order, *low, *stack;
    uint8_t *pending, *chosen;
} bkt_room;

bkt_room *bkt_room_new(bkt_run *run, const bkt_paths *paths);
void bkt_room_free(bkt_room *room);

/* Fills in `usable`, and leaves only the links between those cells. `taken`, if not NULL, is not 0
 * at cells to avoid, apart from `head`. False if the goal is out of reach, or the run stopped. */
bool bkt_room_find(bkt_run *run, bkt_room *room, const uint8_t *taken, uint32_t head);

/* False only if the run stopped or no path from `head` has so many moves. `hamiltonian` says that
 * such a path would visit every free cell. */
bool bkt_room_suffices(bkt_run *run, bkt_room *room, const uint8_t *taken, uint32_t head,
                       uint32_t moves, bool hamiltonian);

/* For a path through every cell that has links: takes away links that it cannot use. False if it
 * is found impossible, or the run stopped. */
bool bkt_room_thin_out(bkt_run *run, bkt_room *room, uint32_t head);

static inline void bkt_room_unlink(bkt_room *room, uint32_t cell, unsigned moves) {
    room->links[cell] &= (uint8_t)~moves;
    while (moves) {
        unsigned move = bkt_take_move(&moves);
        room->links[cell + room->paths->offset[move]] &= (uint8_t) ~(1U << bkt_move_opposite(move));
    }
}

#endif
