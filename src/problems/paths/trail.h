/* The path that a listing has made so far, and the question of whether it can still be finished. */
#ifndef BKT_PATHS_TRAIL_H
#define BKT_PATHS_TRAIL_H

#include "problems/paths/room.h"
#include "problems/paths/survey.h"

typedef struct bkt_footstep {
    uint32_t cell;
    uint32_t lowest;  /* the least distance to the goal of this cell and those before it */
    uint8_t move;     /* that led here */
    uint8_t untried;  /* the moves from here that are left */
    bool all_lead_on; /* each of them is known to reach the goal */
} bkt_footstep;

typedef struct bkt_trail {
    const bkt_survey *survey;
    bkt_buffer steps; /* bkt_footstep, from the start; only the room in it is used */
    uint32_t length;  /* in moves */
    uint8_t *taken;   /* for each cell, whether the path holds it */
    uint64_t free;    /* the cells that it does not, in a grid of up to 64 */
    uint64_t work;    /* in rough units of a cell visited */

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

static inline bkt_footstep *bkt_trail_steps(const bkt_trail *trail) {
    return (bkt_footstep *)trail->steps.data;
}

static inline bkt_footstep *bkt_trail_head(const bkt_trail *trail) {
    return bkt_trail_steps(trail) + trail->length;
}

/* Whether going straight to the goal from here might make too short a path. */
static inline bool bkt_trail_must_wander(const bkt_trail *trail) {
    const bkt_survey *survey = trail->survey;
    return trail->length + survey->to_goal[bkt_trail_head(trail)->cell] < survey->least;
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
    trail->free ^= UINT64_C(1) << cell % 64;
    return true;
}

static inline void bkt_trail_retreat(bkt_trail *trail) {
    uint32_t cell = bkt_trail_head(trail)->cell;
    trail->length--;
    trail->taken[cell] = false;
    trail->free ^= UINT64_C(1) << cell % 64;
}

/* Value `index` of the row that stands for the path. */
static inline uint32_t bkt_trail_value(const bkt_trail *trail, size_t index) {
    const bkt_footstep *steps = bkt_trail_steps(trail);
    return trail->survey->paths->rules.cells ? steps[index].cell : steps[index + 1].move;
}

#endif
