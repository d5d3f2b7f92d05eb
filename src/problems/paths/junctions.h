/* A maze as a graph of its forks and two ends, with each corridor between them as one edge. */
#ifndef BKT_PATHS_JUNCTIONS_H
#define BKT_PATHS_JUNCTIONS_H

#include "problems/paths/room.h"
#include "problems/paths/survey.h"

/* A corridor, seen from one end. */
typedef struct bkt_corridor {
    uint32_t to, length;
    uint32_t detour[2]; /* going there and coming back; BKT_UNREACHED against one-way moves */
} bkt_corridor;

typedef struct bkt_junctions {
    uint32_t count, start, goal; /* they are numbered in reading order */
    uint32_t *cells, *by_column;
    uint32_t *first; /* of each one's corridors, and the end of the last */
    bkt_corridor *corridors;
} bkt_junctions;

static inline bool bkt_is_junction(const bkt_room *room, uint32_t cell) {
    return bkt_count_moves(room->links[cell]) > 2 || cell == room->head ||
           cell == room->paths->goal;
}

/* From the links that bkt_room_find left. Clear them after a failure too. */
bool bkt_junctions_find(bkt_run *run, const bkt_survey *survey, const bkt_room *room,
                        bkt_junctions *graph);
void bkt_junctions_clear(bkt_junctions *graph);

#endif
