#include "problems/paths/schedule.h"

#include <math.h>

/* A cell's mark is its slot plus 1 while it is on the frontier. */
enum { UNSEEN = 0, PASSED = UINT8_MAX };

/* Rows and columns suit open ground, and spreading from the start suits winding mazes. */
typedef enum order { BY_ROW, BY_COLUMN, SPREADING } order;

typedef struct junction {
    uint32_t cell;
    unsigned degree, decided;
    bkt_corridor corridors[BKT_MOVE_COUNT];
} junction;

typedef struct planner {
    bkt_run *run;
    const bkt_survey *survey;
    const bkt_room *room;
    uint8_t *marks;
    junction *junctions; /* by slot */

    bkt_schedule schedule;           /* without `decisions` it is only measured */
    uint8_t frontier[BKT_MAX_SLOTS]; /* slots, oldest first */
    uint8_t free_slots[BKT_MAX_SLOTS];
    unsigned frontier_size, free_count;
    double states;
    size_t work;
} planner;

static bool interrupted(planner *p, size_t work) {
    enum { WORK_BETWEEN_POLLS = 1 << 14 };
    if ((p->work += work) < WORK_BETWEEN_POLLS)
        return false;
    p->work = 0;
    return bkt_run_stopped(p->run);
}

/* Brings a junction to the frontier, unless it is there. False if stopped or out of slots. */
static bool enter(planner *p, uint32_t cell) {
    if (p->marks[cell] != UNSEEN)
        return true;
    if (p->frontier_size == BKT_MAX_SLOTS)
        return false;
    uint8_t slot = p->free_count ? p->free_slots[--p->free_count] : (uint8_t)p->schedule.slots++;
    p->marks[cell] = slot + 1;
    p->frontier[p->frontier_size++] = slot;
    p->states *= BKT_STATES_A_SLOT;
    junction *entering = &p->junctions[slot];
    entering->cell = cell;
    entering->degree = bkt_count_moves(p->room->links[cell]);
    entering->decided = 0;
    return bkt_junction_corridors(p->run, p->survey, p->room, cell, entering->corridors);
}

static void leave(planner *p, uint8_t slot) {
    p->marks[p->junctions[slot].cell] = PASSED;
    p->free_slots[p->free_count++] = slot;
    uint8_t *at = memchr(p->frontier, slot, p->frontier_size);
    memmove(at, at + 1, (size_t)(p->frontier + --p->frontier_size - at));
    p->states /= BKT_STATES_A_SLOT;
}

static void decide(planner *p, uint32_t from, const bkt_corridor *corridor) {
    bkt_decision decision = {.length = corridor->length};
    for (int end = 0; end < 2; end++) {
        uint32_t cell = end ? corridor->to : from;
        junction *at = &p->junctions[decision.slot[end] = p->marks[cell] - 1];
        decision.detour[end] = corridor->detour[end];
        decision.enters[end] =
            at->decided == 0 && cell != p->room->head && cell != p->room->paths->goal;
        decision.leaves[end] = ++at->decided == at->degree;
    }
    if (p->schedule.decisions)
        p->schedule.decisions[p->schedule.count] = decision;
    p->schedule.count++;
    p->schedule.cost += p->states;
    for (int end = 0; end < 2; end++)
        if (decision.leaves[end])
            leave(p, decision.slot[end]);
}

/* Decides the corridors that a junction has left. False if stopped or out of slots. */
static bool pass(planner *p, uint32_t cell) {
    if (!enter(p, cell))
        return false;
    const bkt_corridor *corridor = p->junctions[p->marks[cell] - 1].corridors;
    for (; p->marks[cell] != PASSED; corridor++) {
        if (p->marks[corridor->to] == PASSED)
            continue;
        if (interrupted(p, corridor->length) || !enter(p, corridor->to))
            return false;
        decide(p, cell, corridor);
    }
    return true;
}

/* The oldest junction of the frontier among those that would bring fewest others into it. */
static uint32_t cheapest_junction(const planner *p) {
    uint32_t best = 0, fewest = UINT32_MAX;
    for (unsigned i = 0; i < p->frontier_size && fewest > 0; i++) {
        const junction *at = &p->junctions[p->frontier[i]];
        if (at->cell == p->room->paths->goal && at->decided == 0)
            continue;
        uint32_t brought = 0;
        for (unsigned k = 0; k < at->degree; k++)
            brought += p->marks[at->corridors[k].to] == UNSEEN;
        if (brought < fewest) {
            fewest = brought;
            best = at->cell;
        }
    }
    return best;
}

/* False if stopped, out of slots, or as costly as `too_much`. */
static bool follow(planner *p, order kind, double too_much) {
    const bkt_paths *paths = p->room->paths;
    memset(p->marks, UNSEEN, paths->size);
    if (!enter(p, p->room->head) || !enter(p, paths->goal))
        return false;
    for (uint32_t cell = 0; p->frontier_size && p->schedule.cost < too_much;) {
        cell = kind == SPREADING ? cheapest_junction(p) : cell;
        if (interrupted(p, 1) ||
            (bkt_is_junction(p->room, cell) && p->marks[cell] != PASSED && !pass(p, cell)))
            return false;
        cell += kind == BY_ROW ? 1 : paths->columns;
        cell -= cell < paths->size ? 0 : paths->size - 1; /* to the top of the next column */
    }
    return p->schedule.cost < too_much;
}

bool bkt_schedule_make(bkt_run *run, const bkt_survey *survey, const bkt_room *room,
                       bkt_schedule *schedule) {
    *schedule = (bkt_schedule){0};
    junction *junctions =
        bkt_run_alloc(run, 1, BKT_MAX_SLOTS * sizeof *junctions + room->paths->size);
    if (!junctions)
        return false;
    const planner fresh = {run,       survey,     room, (uint8_t *)(junctions + BKT_MAX_SLOTS),
                           junctions, .states = 1};
    bkt_schedule best = {.cost = INFINITY};
    order best_kind = BY_ROW;
    for (order kind = BY_ROW; kind <= SPREADING && !bkt_run_stopped(run); kind++) {
        planner p = fresh;
        if (follow(&p, kind, best.cost)) {
            best = p.schedule;
            best_kind = kind;
        }
    }
    planner p = fresh;
    if (best.count && (p.schedule.decisions = bkt_run_alloc(run, best.count, sizeof(bkt_decision))))
        follow(&p, best_kind, INFINITY);
    *schedule = p.schedule;
    bkt_run_free(junctions);
    return !bkt_run_stopped(run);
}

void bkt_schedule_clear(bkt_schedule *schedule) {
    bkt_run_free(schedule->decisions);
    schedule->decisions = NULL;
}
