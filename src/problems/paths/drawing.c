/* Pictures of mazes. Thin walls get rows and columns of their own, between those of the cells. */
#include "problems/paths/problem.h"

static bkt_cell place_of(const bkt_paths *paths, uint32_t number) {
    bkt_cell cell = bkt_grid_cell(number, paths->columns);
    return paths->fenced ? (bkt_cell){2 * cell.row + 1, 2 * cell.column + 1} : cell;
}

static void draw_wall(bkt_picture *picture, size_t row, size_t column) {
    bkt_picture_cell(picture, row, column, BKT_MARK_WALL, "%s", "");
}

/* The side of a cell towards `move`, with the posts at its ends, or else a gap between them. */
static void draw_side(bkt_picture *picture, bkt_cell place, unsigned move, bool gap) {
    size_t row = place.row + bkt_move_rows(move), column = place.column + bkt_move_columns(move);
    size_t down = row == place.row, across = !down;
    draw_wall(picture, row - down, column - across);
    draw_wall(picture, row + down, column + across);
    if (!gap)
        draw_wall(picture, row, column);
}

static void draw_fences(const bkt_paths *paths, uint32_t number, bkt_picture *picture) {
    unsigned flags = paths->cells[number];
    bkt_cell place = place_of(paths, number);
    unsigned inside =
        bkt_grid_moves_inside(bkt_grid_cell(number, paths->columns), paths->rows, paths->columns);
    bool door = flags & BKT_MAZE_DOOR;
    for (unsigned outside = BKT_MOVES_4 & ~inside; outside; door = false)
        draw_side(picture, place, bkt_take_move(&outside), door);
    if (flags & BKT_MAZE_FENCE_RIGHT)
        draw_side(picture, place, BKT_MOVE_RIGHT, false);
    if (flags & BKT_MAZE_FENCE_BELOW)
        draw_side(picture, place, BKT_MOVE_DOWN, false);
}

void bkt_paths_draw_maze(const bkt_paths *paths, bkt_picture *picture) {
    bkt_cell last = place_of(paths, paths->size - 1);
    bkt_picture_grid(picture, last.row + 1 + paths->fenced, last.column + 1 + paths->fenced,
                     BKT_GRID_PLAIN);
    for (uint32_t number = 0; number < paths->size; number++) {
        bkt_cell place = place_of(paths, number);
        if (paths->cells[number] & BKT_MAZE_WALL)
            draw_wall(picture, place.row, place.column);
        if (paths->fenced)
            draw_fences(paths, number, picture);
    }
    bkt_cell start = place_of(paths, paths->start), goal = place_of(paths, paths->goal);
    bkt_picture_cell(picture, goal.row, goal.column, BKT_MARK_GIVEN, "G");
    bkt_picture_cell(picture, start.row, start.column, BKT_MARK_GIVEN, "S");
    bkt_picture_step(picture, start.row, start.column);
}

void bkt_paths_draw_move(const bkt_paths *paths, uint32_t from, uint32_t to, bkt_picture *picture) {
    bkt_cell before = place_of(paths, from), after = place_of(paths, to);
    if (paths->fenced)
        bkt_picture_step(picture, (before.row + after.row) / 2, (before.column + after.column) / 2);
    bkt_picture_step(picture, after.row, after.column);
}
