#include "problems/paths/trail.h"

/* Marks in `taken` during a search, beside the path's own 1. */
enum { FROM_HEAD = 2, FROM_GOAL = 4 };

/* How many cells a test of the room may cost for each unit of other work. */
enum { ROOM_CHECK_RATIO = 8 };

bool bkt_trail_open(bkt_run *run, bkt_trail *trail, const bkt_survey *survey) {
    const bkt_paths *paths = survey->paths;
    trail->survey = survey;
    trail->taken = bkt_run_alloc(run, paths->size, 3);
    if (!trail->taken)
        return false;
    if (!bkt_buffer_reserve(&trail->steps, sizeof(bkt_footstep))) {
        bkt_run_out_of_memory(run);
        return false;
    }
    trail->window.places = trail->taken + paths->size;
    trail->window.links = trail->window.places + paths->size;
    *bkt_trail_head(trail) =
        (bkt_footstep){.cell = paths->start, .lowest = survey->to_goal[paths->start]};
    trail->taken[paths->start] = true;
    return true;
}

void bkt_trail_close(bkt_trail *trail) {
    bkt_buffer_free(&trail->steps);
    bkt_buffer_free(&trail->queues[0]);
    bkt_buffer_free(&trail->queues[1]);
    bkt_run_free(trail->taken);
    bkt_room_free(trail->room);
}

/* One of two breadth-first searches. Its queue holds every cell that it has marked. */
typedef struct wave {
    bkt_buffer *queue;
    size_t done;
    uint32_t radius;
    uint8_t mark;
    unsigned moves;
} wave;

typedef enum outcome { SPREADING, JOINED, FAILED } outcome;

static size_t wave_size(const wave *w) {
    return w->queue->size / sizeof(uint32_t);
}

static outcome spread(bkt_run *run, bkt_trail *trail, wave *w) {
    const bkt_survey *survey = trail->survey;
    const bkt_footstep *head = bkt_trail_head(trail);
    size_t end = wave_size(w), size = end;
    if (!bkt_buffer_reserve(w->queue, (end - w->done) * BKT_MOVE_COUNT * sizeof(uint32_t))) {
        bkt_run_out_of_memory(run);
        return FAILED;
    }
    uint32_t *queue = (uint32_t *)w->queue->data;
    uint32_t spare = survey->most - trail->length - ++w->radius;
    outcome result = SPREADING;
    for (; w->done < end && result == SPREADING; w->done++) {
        uint32_t cell = queue[w->done];
        for (unsigned moves = survey->paths->passages[cell] & w->moves; moves;) {
            uint32_t next = cell + survey->paths->offset[bkt_take_move(&moves)];
            unsigned marks = trail->taken[next];
            if (marks & (FROM_HEAD | FROM_GOAL) & ~w->mark)
                result = JOINED;
            if (marks || (w->mark == FROM_HEAD && survey->to_goal[next] > spare))
                continue;
            if (w->mark == FROM_HEAD && survey->to_goal[next] <= head->lowest)
                result = JOINED;
            trail->taken[next] = w->mark;
            queue[size++] = next;
        }
        if (bkt_paths_interrupted(run, ++trail->work))
            result = FAILED;
    }
    w->queue->size = size * sizeof(uint32_t);
    return result == SPREADING && size == end ? FAILED : result;
}

/* If length is no object, a head that reaches every other way on from the cell before it can go
 * wherever that cell could. On open ground this ends a search within a few cells. */
static bool reaches_all_alternatives(const bkt_trail *trail) {
    const bkt_paths *paths = trail->survey->paths;
    const bkt_footstep *before = bkt_trail_head(trail) - 1;
    if (trail->survey->bounded || !before->leads_on)
        return false;
    for (unsigned exits = bkt_paths_exits(paths, before->cell); exits;)
        if (!(trail->taken[before->cell + paths->offset[bkt_take_move(&exits)]] & ~FROM_GOAL))
            return false;
    return true;
}

/* From a cell as near to the goal as any on the path, a shortest way is clear. Otherwise a wave
 * spreads from each end, the smaller first, so that the cost is that of the smaller side. */
bool bkt_trail_reaches_goal(bkt_run *run, bkt_trail *trail) {
    const bkt_survey *survey = trail->survey;
    const bkt_paths *paths = survey->paths;
    const bkt_footstep *head = bkt_trail_head(trail);
    if (survey->acyclic || survey->to_goal[head->cell] == head->lowest)
        return true;
    wave waves[2] = {
        {.queue = &trail->queues[0], .mark = FROM_HEAD, .moves = paths->moves},
        {.queue = &trail->queues[1], .mark = FROM_GOAL, .moves = paths->reversed_moves}};
    outcome result = SPREADING;
    for (int side = 0; side < 2; side++) {
        uint32_t source = side ? paths->goal : head->cell;
        if (bkt_buffer_append(waves[side].queue, &source, sizeof source)) {
            trail->taken[source] |= waves[side].mark;
        } else {
            bkt_run_out_of_memory(run);
            result = FAILED;
        }
    }
    while (result == SPREADING && trail->length + waves[0].radius + waves[1].radius < survey->most)
        result = reaches_all_alternatives(trail)
                     ? JOINED
                     : spread(run, trail, &waves[wave_size(&waves[1]) < wave_size(&waves[0])]);
    for (wave *w = waves; w < waves + 2; w++) {
        for (size_t i = 0; i < wave_size(w); i++)
            trail->taken[((const uint32_t *)w->queue->data)[i]] &= (uint8_t)~w->mark;
        w->queue->size = 0;
    }
    return result == JOINED;
}

static bool have_scratch_room(bkt_run *run, bkt_trail *trail) {
    return trail->room || (trail->room = bkt_room_new(run, trail->survey->paths));
}

bool bkt_trail_has_room(bkt_run *run, bkt_trail *trail) {
    const bkt_survey *survey = trail->survey;
    uint32_t head = bkt_trail_head(trail)->cell, wanted = survey->least - trail->length;
    if (survey->longest)
        return survey->longest[head] >= wanted;
    if (trail->work < trail->next_room_check)
        return true;
    if (!bkt_trail_reaches_goal(run, trail) || !have_scratch_room(run, trail))
        return false;
    trail->work += survey->paths->size;
    if (!bkt_room_suffices(run, trail->room, trail->taken, head, wanted, survey->hamiltonian))
        return false;
    trail->next_room_check = trail->work + survey->paths->size / ROOM_CHECK_RATIO;
    return true;
}

/* Finds the room that was left after so many moves. */
static bool find_room_at(bkt_run *run, bkt_trail *trail, uint32_t level) {
    const bkt_footstep *steps = bkt_trail_steps(trail);
    for (uint32_t later = level + 1; later <= trail->length; later++)
        trail->taken[steps[later].cell] = false;
    bool found = bkt_room_find(run, trail->room, trail->taken, steps[level].cell);
    for (uint32_t later = level + 1; later <= trail->length; later++)
        trail->taken[steps[later].cell] = true;
    return found;
}

/* The earlier the anchor, the longer the window lasts. */
bool bkt_trail_move_window(bkt_run *run, bkt_trail *trail) {
    bkt_window *window = &trail->window;
    uint32_t first = 0, last = trail->least_length;
    trail->least_length = trail->length;
    bkt_window_empty(window);
    if (!have_scratch_room(run, trail))
        return false;
    while (first < last && !bkt_run_stopped(run)) {
        uint32_t middle = first + (last - first) / 2;
        if (!find_room_at(run, trail, middle) || bkt_window_fits(trail->room))
            last = middle;
        else
            first = middle + 1;
    }
    if (find_room_at(run, trail, last) &&
        bkt_window_fill(run, window, trail->survey, trail->room)) {
        trail->anchor = last;
        trail->windows_made++;
        trail->free = 0;
        memset(trail->regions, 0xFF, sizeof trail->regions);
        for (unsigned place = BKT_GOAL_PLACE; place < window->count; place++)
            trail->free |= trail->taken[window->cells[place]] ? 0 : bkt_window_bit(place);
    }
    return !bkt_run_stopped(run);
}

unsigned bkt_trail_stranding_none(const bkt_trail *trail) {
    const bkt_paths *paths = trail->survey->paths;
    uint32_t head = bkt_trail_head(trail)->cell;
    unsigned either_way = paths->moves | paths->reversed_moves, allowed = BKT_MOVES_8;
    for (unsigned moves = paths->passages[head] & either_way; moves;) {
        unsigned move = bkt_take_move(&moves), ways = 0;
        uint32_t next = head + paths->offset[move];
        for (unsigned links = paths->passages[next] & either_way; links;)
            ways += !trail->taken[next + paths->offset[bkt_take_move(&links)]];
        if (!trail->taken[next] && ways < (next == paths->goal ? 1U : 2U))
            allowed &= 1U << move;
    }
    return allowed;
}

/* Cells that are too far for the length are ignored, since a situation does not hold them. */
unsigned bkt_trail_tightest(const bkt_trail *trail, unsigned moves) {
    const bkt_survey *survey = trail->survey;
    const bkt_paths *paths = survey->paths;
    uint32_t left = survey->bounded ? survey->most - trail->length : UINT32_MAX;
    uint64_t best = UINT64_MAX;
    while (moves) {
        unsigned move = bkt_take_move(&moves);
        uint32_t next = bkt_trail_head(trail)->cell + paths->offset[move];
        uint64_t ways = 0;
        for (unsigned exits = bkt_paths_exits(paths, next); exits;) {
            uint32_t beyond = next + paths->offset[bkt_take_move(&exits)];
            ways += !trail->taken[beyond] & (survey->to_goal[beyond] + 2 <= left);
        }
        uint64_t rank = ways << 35 | (uint64_t)~survey->to_goal[next] << 3 | move;
        best = rank < best ? rank : best;
    }
    return best & 7;
}
