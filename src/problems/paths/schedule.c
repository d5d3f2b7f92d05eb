#include "problems/paths/schedule.h"

typedef struct junction {
    uint8_t slot, decided;
    bool entered, passed;
} junction;

typedef struct planner {
    const bkt_junctions *graph;
    junction *junctions;
    bkt_schedule schedule;
    uint32_t frontier[BKT_MAX_SLOTS]; /* oldest first */
    uint8_t free_slots[BKT_MAX_SLOTS];
    unsigned frontier_size, free_count;
    double states;
} planner;

static unsigned degree(const bkt_junctions *graph, uint32_t number) {
    return graph->first[number + 1] - graph->first[number];
}

static bool take_slot(planner *p, uint32_t number) {
    if (p->free_count == 0 && p->schedule.slots == BKT_MAX_SLOTS)
        return false;
    junction *entering = &p->junctions[number];
    entering->slot = p->free_count ? p->free_slots[--p->free_count] : (uint8_t)p->schedule.slots++;
    entering->entered = true;
    p->frontier[p->frontier_size++] = number;
    p->states *= BKT_STATES_A_SLOT;
    return true;
}

static void free_slot(planner *p, uint32_t number) {
    p->free_slots[p->free_count++] = p->junctions[number].slot;
    uint32_t *at = p->frontier;
    while (*at != number)
        at++;
    memmove(at, at + 1, (size_t)(p->frontier + --p->frontier_size - at) * sizeof *at);
    p->states /= BKT_STATES_A_SLOT;
}

/* Decides the corridors that a junction has left. False if the slots run out. */
static bool pass(planner *p, uint32_t number) {
    const bkt_junctions *graph = p->graph;
    p->junctions[number].passed = true;
    for (uint32_t i = graph->first[number]; i < graph->first[number + 1]; i++) {
        const bkt_corridor *corridor = &graph->corridors[i];
        if (p->junctions[corridor->to].passed)
            continue;
        const uint32_t ends[2] = {number, corridor->to};
        bkt_decision *decision = &p->schedule.decisions[p->schedule.count++];
        decision->length = corridor->length;
        for (int end = 0; end < 2; end++) {
            junction *at = &p->junctions[ends[end]];
            decision->enters[end] = !at->entered;
            if (!at->entered && !take_slot(p, ends[end]))
                return false;
            decision->slot[end] = at->slot;
            decision->detour[end] = corridor->detour[end];
            decision->leaves[end] = ++at->decided == degree(graph, ends[end]);
        }
        p->schedule.cost += p->states;
        for (int end = 0; end < 2; end++)
            if (decision->leaves[end])
                free_slot(p, ends[end]);
    }
    return true;
}

/* The oldest junction of the frontier among those that would bring fewest others into it. */
static uint32_t cheapest_junction(const planner *p) {
    const bkt_junctions *graph = p->graph;
    uint32_t best = 0, fewest = UINT32_MAX;
    for (unsigned i = 0; i < p->frontier_size && fewest > 0; i++) {
        uint32_t number = p->frontier[i], brought = 0;
        if (number == graph->goal && p->junctions[number].decided == 0)
            continue;
        for (uint32_t k = graph->first[number]; k < graph->first[number + 1]; k++)
            brought += !p->junctions[graph->corridors[k].to].entered;
        if (brought < fewest) {
            fewest = brought;
            best = number;
        }
    }
    return best;
}

/* Rows and columns suit open ground, and spreading from the start suits winding mazes. */
typedef enum order { BY_ROW, BY_COLUMN, SPREADING } order;

static bool follow(bkt_run *run, planner *p, order kind) {
    const bkt_junctions *graph = p->graph;
    memset(p->junctions, 0, graph->count * sizeof *p->junctions);
    take_slot(p, graph->start);
    take_slot(p, graph->goal);
    for (uint32_t i = 0; p->schedule.count < graph->first[graph->count] / 2; i++) {
        uint32_t next = kind == BY_ROW      ? i
                        : kind == BY_COLUMN ? graph->by_column[i]
                                            : cheapest_junction(p);
        if (bkt_paths_interrupted(run, i) || !pass(p, next))
            return false;
    }
    return true;
}

bool bkt_schedule_make(bkt_run *run, const bkt_junctions *graph, bkt_schedule *schedule) {
    *schedule = (bkt_schedule){0};
    junction *junctions = bkt_run_alloc(run, graph->count, sizeof *junctions);
    bool going = junctions != NULL;
    for (order kind = BY_ROW; going && kind <= SPREADING; kind++) {
        planner p = {.graph = graph, .junctions = junctions, .states = 1};
        p.schedule.decisions =
            bkt_run_alloc(run, graph->first[graph->count] / 2, sizeof(bkt_decision));
        if (p.schedule.decisions && follow(run, &p, kind) &&
            (!schedule->decisions || p.schedule.cost < schedule->cost)) {
            bkt_schedule_clear(schedule);
            *schedule = p.schedule;
        } else {
            bkt_schedule_clear(&p.schedule);
        }
        going = !bkt_run_stopped(run);
    }
    bkt_run_free(junctions);
    return going;
}

void bkt_schedule_clear(bkt_schedule *schedule) {
    bkt_run_free(schedule->decisions);
    schedule->decisions = NULL;
}
