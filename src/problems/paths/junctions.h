/* A room as a graph: its forks and two ends are junctions, and each corridor between them is an
 * edge. The graph is never stored, since most uses see only a small part of it. */
#ifndef BKT_PATHS_JUNCTIONS_H
#define BKT_PATHS_JUNCTIONS_H

#include "problems/paths/room.h"
#include "problems/paths/survey.h"

/* A corridor, seen from one end. */
typedef struct bkt_corridor {
    uint32_t to, length; /* the cell at the other end, and the moves to it */
    uint32_t detour[2];  /* going there and coming back; BKT_UNREACHED against one-way moves */
} bkt_corridor;

static inline bool bkt_is_junction(const bkt_room *room, uint32_t cell) {
    return bkt_count_moves(room->links[cell]) > 2 || cell == room->head ||
           cell == room->paths->goal;
}

/* Writes a corridor for each link that bkt_room_find left at a junction, in the order of the moves.
 * False if stopped. */
bool bkt_junction_corridors(bkt_run *run, const bkt_survey *survey, const bkt_room *room,
                            uint32_t junction, bkt_corridor *corridors);

#endif
