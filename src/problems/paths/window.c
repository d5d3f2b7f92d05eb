#include "problems/paths/window.h"

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* Where `size` cells begin that are centred on `middle`, as far as a side of the grid allows. */
static uint32_t centre(uint32_t middle, uint32_t size, uint32_t side) {
    return least(middle - least(middle, size / 2), side - size);
}

void bkt_window_init(bkt_window *window, const bkt_paths *paths) {
    uint32_t width = least(paths->columns, 64 / least(paths->rows, 8));
    uint32_t height = least(paths->rows, 64 / width);
    bkt_cell goal = bkt_grid_cell(paths->goal, paths->columns);
    bkt_cell origin = {centre(goal.row, height, paths->rows),
                       centre(goal.column, width, paths->columns)};
    *window = (bkt_window){.origin = bkt_grid_number(origin, paths->columns),
                           .span = height * paths->columns,
                           .width = width,
                           .columns = paths->columns,
                           .move_count = paths->moves & ~BKT_MOVES_4 ? BKT_MOVE_COUNT : 4};
    window->goal = bkt_window_place(window, paths->goal);
    for (unsigned move = 0; move < BKT_MOVE_COUNT; move++)
        window->offset[move] = (unsigned)bkt_move_offset(move, width) % 64;
    for (unsigned place = 0; place < width * height; place++) {
        bkt_cell at = bkt_grid_cell(place, width);
        uint32_t cell = window->cells[place] = window->origin + bkt_grid_number(at, paths->columns);
        unsigned inside = bkt_grid_moves_inside(at, height, width);
        for (unsigned exits = bkt_paths_exits(paths, cell) & inside; exits;)
            window->can_move[bkt_take_move(&exits)] |= bkt_window_bit(place);
        if (bkt_paths_entries(paths, cell) & ~inside)
            window->edge |= bkt_window_bit(place);
    }
}

/* The places from which a move, if it may be made, leads into a set. */
static inline uint64_t before_move(const bkt_window *window, unsigned move, uint64_t set) {
    unsigned turn = window->offset[move];
    return (set >> turn | set << -turn % 64) & window->can_move[move];
}

static inline uint64_t flood(const bkt_window *window, uint64_t free, unsigned move_count) {
    uint64_t region = bkt_window_bit(window->goal), known;
    do {
        known = region;
        for (unsigned move = 0; move < move_count; move++)
            region |= before_move(window, move, known) & free;
    } while (region != known);
    return region;
}

uint64_t bkt_window_region(const bkt_window *window, uint64_t free) {
    return window->move_count == 4 ? flood(window, free, 4) : flood(window, free, BKT_MOVE_COUNT);
}

unsigned bkt_window_exits(const bkt_window *window, unsigned place, uint64_t region) {
    unsigned exits = 0;
    for (unsigned move = 0; move < window->move_count; move++)
        exits |= (unsigned)(before_move(window, move, region) >> place & 1) << move;
    return exits;
}
