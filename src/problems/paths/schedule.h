/* The order in which the sparse sweep decides the corridors. Its frontier is the junctions that
 * have some decided and some not, and each of those holds a slot. */
#ifndef BKT_PATHS_SCHEDULE_H
#define BKT_PATHS_SCHEDULE_H

#include "problems/paths/junctions.h"

/* The start and the goal hold the first two slots from the beginning. */
enum { BKT_START_SLOT, BKT_GOAL_SLOT, BKT_MAX_SLOTS = 126 };

/* About how many times the states multiply for each slot more. */
#define BKT_STATES_A_SLOT 2.8

typedef struct bkt_decision {
    uint32_t length, detour[2]; /* as in bkt_corridor, from the first slot to the second */
    uint8_t slot[2];
    bool enters[2], leaves[2]; /* this is the junction's first corridor, or its last */
} bkt_decision;

typedef struct bkt_schedule {
    bkt_decision *decisions; /* NULL if no order that was tried fits the slots */
    size_t count;
    unsigned slots;
    double cost; /* the sum over the decisions of BKT_STATES_A_SLOT to the power of slots held */
} bkt_schedule;

/* Picks the cheapest of three orders, for the links that bkt_room_find left. False after a failure
 * or a stop. */
bool bkt_schedule_make(bkt_run *run, const bkt_survey *survey, const bkt_room *room,
                       bkt_schedule *schedule);
void bkt_schedule_clear(bkt_schedule *schedule);

#endif
