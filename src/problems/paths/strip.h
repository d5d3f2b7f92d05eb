/* A maze laid out for the dense sweep: turned so that it is narrow, cut down to the cells that a
 * path can use, and with its two ends led out through the top and the bottom. */
#ifndef BKT_PATHS_STRIP_H
#define BKT_PATHS_STRIP_H

#include "problems/paths/room.h"

enum { BKT_STRIP_MIN_WIDTH = 4, BKT_STRIP_MAX_WIDTH = 28 };

/* What a cell has: its two edges to later cells, and whether a path can use it. */
enum { BKT_STRIP_RIGHT = 1, BKT_STRIP_DOWN = 2, BKT_STRIP_USABLE = 4 };

typedef struct bkt_strip {
    uint8_t *cells; /* NULL if the maze cannot be laid out so */
    uint32_t width, height;
    uint32_t entry, exit; /* columns */
    uint32_t usable;      /* cells */
    uint32_t cycles;      /* independent ones; there are at most 2 to this power paths */
} bkt_strip;

/* From the links that bkt_room_find left, which must have no diagonals. False after a failure. */
bool bkt_strip_make(bkt_run *run, const bkt_room *room, bkt_strip *strip);
void bkt_strip_clear(bkt_strip *strip);

#endif
