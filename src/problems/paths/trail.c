#include "problems/paths/trail.h"

/* Marks in `taken` during a search, beside the path's own 1. */
enum { FROM_HEAD = 2, FROM_GOAL = 4 };

/* How many cells a test of the room may cost for each unit of other work. */
enum { ROOM_CHECK_RATIO = 8 };

bool bkt_trail_open(bkt_run *run, bkt_trail *trail, const bkt_survey *survey) {
    const bkt_paths *paths = survey->paths;
    trail->survey = survey;
    trail->taken = bkt_run_alloc(run, paths->size, 1);
    if (!trail->taken)
        return false;
    if (!bkt_buffer_reserve(&trail->steps, sizeof(bkt_footstep))) {
        bkt_run_out_of_memory(run);
        return false;
    }
    bkt_window_init(&trail->window, paths);
    unsigned place = bkt_window_place(&trail->window, paths->start);
    *bkt_trail_head(trail) = (bkt_footstep){
        .cell = paths->start, .lowest = survey->to_goal[paths->start], .place = (uint8_t)place};
    trail->taken[paths->start] = true;
    trail->free = ~bkt_window_bit(place);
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
        result = spread(run, trail, &waves[wave_size(&waves[1]) < wave_size(&waves[0])]);
    for (wave *w = waves; w < waves + 2; w++) {
        for (size_t i = 0; i < wave_size(w); i++)
            trail->taken[((const uint32_t *)w->queue->data)[i]] &= (uint8_t)~w->mark;
        w->queue->size = 0;
    }
    return result == JOINED;
}

bool bkt_trail_has_room(bkt_run *run, bkt_trail *trail) {
    const bkt_survey *survey = trail->survey;
    uint32_t head = bkt_trail_head(trail)->cell, wanted = survey->least - trail->length;
    if (survey->longest)
        return survey->longest[head] >= wanted;
    if (trail->work < trail->next_room_check)
        return true;
    if (!trail->room && !(trail->room = bkt_room_new(run, survey->paths)))
        return false;
    trail->work += survey->paths->size;
    if ((survey->bounded && !bkt_trail_reaches_goal(run, trail)) ||
        !bkt_room_suffices(run, trail->room, trail->taken, head, wanted, survey->hamiltonian))
        return false;
    trail->next_room_check = trail->work + survey->paths->size / ROOM_CHECK_RATIO;
    return true;
}

unsigned bkt_trail_tightest(const bkt_trail *trail, uint32_t cell, unsigned moves) {
    const bkt_paths *paths = trail->survey->paths;
    uint64_t best = UINT64_MAX;
    while (moves) {
        unsigned move = bkt_take_move(&moves);
        uint32_t next = cell + paths->offset[move];
        uint64_t ways = 0;
        for (unsigned exits = bkt_paths_exits(paths, next); exits;)
            ways += !trail->taken[next + paths->offset[bkt_take_move(&exits)]];
        uint64_t rank = ways << 35 | (uint64_t)~trail->survey->to_goal[next] << 3 | move;
        best = rank < best ? rank : best;
    }
    return best & 7;
}
