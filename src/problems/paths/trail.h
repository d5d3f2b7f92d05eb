/* The path that a listing has made so far, and the question of whether it can still be finished. */
#ifndef BKT_PATHS_TRAIL_H
#define BKT_PATHS_TRAIL_H

#include "problems/paths/room.h"
#include "problems/paths/survey.h"
#include "problems/paths/window.h"

typedef struct bkt_footstep {
    uint32_t cell;
    uint32_t lowest;  /* the least distance to the goal of this cell and those before it */
    uint32_t spelled; /* the bytes of output for the path up to here */
    uint8_t move;     /* that led here */
    uint8_t untried;  /* the moves from here that are left */
    bool leads_on;    /* some move from here is known to reach the goal */
    bool all_lead_on; /* each untried one is */
} bkt_footstep;

typedef struct bkt_trail {
    const bkt_survey *survey;
    bkt_buffer steps;       /* bkt_footstep, from the start; only the room in it is used */
    uint32_t length;        /* in moves */
    uint8_t *taken;         /* for each cell, whether the path holds it */
    uint32_t spelled_steps; /* how many steps have a valid `spelled` */
    uint64_t work;          /* in rough units of a cell visited */

    bkt_window window; /* empty, or of the room that was left after `anchor` moves */
    uint32_t anchor;
    uint64_t windows_made;
    uint64_t free;                /* the places that the path does not hold, but for BKT_OUTSIDE */
    uint64_t regions[BKT_PLACES]; /* of each place on the path, or all ones if unknown */
    uint32_t least_length;        /* since the window was last chosen */

    bkt_buffer queues[2];
    bkt_room *room;
    uint64_t next_room_check; /* a value of `work` */
} bkt_trail;

bool bkt_trail_open(bkt_run *run, bkt_trail *trail, const bkt_survey *survey);
void bkt_trail_close(bkt_trail *trail);

/* Whether some path within the greatest length joins the head to the goal. */
bool bkt_trail_reaches_goal(bkt_run *run, bkt_trail *trail);

/* False only if no path from the head is long enough. As the full test takes time in proportion to
 * the whole maze, it is made once in a while, and again at once after each failure. */
bool bkt_trail_has_room(bkt_run *run, bkt_trail *trail);

/* Chooses a window that suits where the trail has lately been. It takes time in proportion to the
 * whole maze. False after a failure or a stop. */
bool bkt_trail_move_window(bkt_run *run, bkt_trail *trail);

/* The moves from the head that leave no cell beside it as a dead end. */
unsigned bkt_trail_stranding_none(const bkt_trail *trail);

/* Of some moves from the head, the one to the cell with fewest ways on, then farthest from the
 * goal. It is the best first try for a long path. */
unsigned bkt_trail_tightest(const bkt_trail *trail, unsigned moves);

static inline bkt_footstep *bkt_trail_steps(const bkt_trail *trail) {
    return (bkt_footstep *)trail->steps.data;
}

static inline bkt_footstep *bkt_trail_head(const bkt_trail *trail) {
    return bkt_trail_steps(trail) + trail->length;
}

/* Whether going straight to the goal from here might make too short a path. */
static inline bool bkt_trail_must_wander(const bkt_trail *trail) {
    const bkt_survey *survey = trail->survey;
    return survey->hamiltonian ||
           trail->length + survey->to_goal[bkt_trail_head(trail)->cell] < survey->least;
}

/* The moves from the head to free cells from which the goal is not too far. */
static inline unsigned bkt_trail_exits(const bkt_trail *trail) {
    const bkt_survey *survey = trail->survey;
    uint32_t cell = bkt_trail_head(trail)->cell;
    unsigned open = 0;
    for (unsigned exits = bkt_paths_exits(survey->paths, cell); exits;) {
        unsigned move = bkt_take_move(&exits);
        uint32_t next = cell + survey->paths->offset[move];
        open |=
            (unsigned)(!trail->taken[next] & (trail->length + survey->to_goal[next] < survey->most))
            << move;
    }
    return open;
}

static inline bool bkt_trail_advance(bkt_run *run, bkt_trail *trail, unsigned move) {
    if (!bkt_buffer_reserve(&trail->steps, (trail->length + 2) * sizeof(bkt_footstep))) {
        bkt_run_out_of_memory(run);
        return false;
    }
    bkt_footstep *head = bkt_trail_head(trail);
    uint32_t cell = head->cell + trail->survey->paths->offset[move];
    uint32_t distance = trail->survey->to_goal[cell];
    head[1] = (bkt_footstep){.cell = cell,
                             .lowest = distance < head->lowest ? distance : head->lowest,
                             .move = (uint8_t)move};
    trail->length++;
    trail->taken[cell] = true;
    trail->free ^= bkt_window_bit(trail->window.places[cell]);
    trail->regions[trail->window.places[cell]] = UINT64_MAX;
    return true;
}

static inline void bkt_trail_retreat(bkt_trail *trail) {
    const bkt_footstep *head = bkt_trail_head(trail);
    trail->taken[head->cell] = false;
    trail->free ^= bkt_window_bit(trail->window.places[head->cell]);
    if (trail->length == trail->anchor)
        bkt_window_empty(&trail->window);
    if (trail->spelled_steps > trail->length)
        trail->spelled_steps = trail->length;
    if (--trail->length < trail->least_length)
        trail->least_length = trail->length;
}

#endif
