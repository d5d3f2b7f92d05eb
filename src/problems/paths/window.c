#include "problems/paths/window.h"

bool bkt_window_fits(const bkt_room *room) {
    unsigned places = BKT_GOAL_PLACE + 1;
    for (uint32_t i = 0; i < room->usable_count && places <= BKT_PLACES; i++)
        places += bkt_is_junction(room, room->usable[i]);
    return places <= BKT_PLACES;
}

/* Gives a junction a place, if it has none and one is left. */
static unsigned place_of(bkt_window *window, uint32_t cell) {
    if (window->places[cell] == BKT_OUTSIDE && window->count < BKT_PLACES) {
        window->cells[window->count] = cell;
        window->places[cell] = (uint8_t)window->count++;
    }
    return window->places[cell];
}

bool bkt_window_fill(bkt_run *run, bkt_window *window, const bkt_survey *survey,
                     const bkt_room *room) {
    memcpy(window->links, room->links, survey->paths->size);
    memset(window->beside, 0, sizeof window->beside);
    memset(window->ends, BKT_OUTSIDE, sizeof window->ends);
    window->count = BKT_GOAL_PLACE;
    for (unsigned place = place_of(window, survey->paths->goal); place < window->count; place++) {
        bkt_corridor corridors[BKT_MOVE_COUNT], *corridor = corridors;
        if (!bkt_junction_corridors(run, survey, room, window->cells[place], corridors)) {
            bkt_window_empty(window);
            return false;
        }
        for (unsigned links = window->links[window->cells[place]]; links; corridor++) {
            unsigned end = place_of(window, corridor->to);
            window->ends[place][bkt_take_move(&links)] = (uint8_t)end;
            window->beside[place] |= bkt_window_bit(end);
            window->beside[end] |= bkt_window_bit(place);
        }
    }
    return true;
}

void bkt_window_empty(bkt_window *window) {
    for (unsigned place = BKT_GOAL_PLACE; place < window->count; place++)
        window->places[window->cells[place]] = BKT_OUTSIDE;
    window->count = 0;
}

/* As in room.c, but on sets: a search from the goal drops each branch that touches neither the head
 * nor a place above the one that it hangs from. */
uint64_t bkt_window_region(const bkt_window *window, unsigned head, uint64_t free) {
    struct visit {
        uint64_t here, beside;
        uint64_t touched; /* by it and the branches under it */
        uint64_t unseen;  /* before the present branch */
    } stack[BKT_PLACES], now;
    size_t depth = 0;
    now.here = bkt_window_bit(BKT_GOAL_PLACE);
    now.touched = now.beside = window->beside[BKT_GOAL_PLACE];
    uint64_t unseen = free & ~now.here, above = bkt_window_bit(head), dropped = 0;
    for (;;) {
        for (uint64_t next; (next = now.beside & unseen);) {
            now.unseen = unseen;
            stack[depth++] = now;
            above |= now.here;
            now.here = next & -next;
            now.touched = now.beside = window->beside[__builtin_ctzll(next)];
            unseen ^= now.here;
        }
        if (depth == 0)
            return free & ~unseen & ~dropped;
        uint64_t touched = now.touched;
        now = stack[--depth];
        now.touched |= touched;
        above ^= now.here;
        dropped |= touched & above ? 0 : now.unseen ^ unseen;
    }
}

uint64_t bkt_window_border(const bkt_window *window, uint64_t set) {
    uint64_t border = 0;
    for (; set; set &= set - 1)
        border |= window->beside[__builtin_ctzll(set)];
    return border;
}
