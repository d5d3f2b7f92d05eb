/* Where paths start and end when the maze does not say. */
#include <inttypes.h>

#include "problems/paths/problem.h"

/* The ways through the border, in reading order; only the first few are kept. */
typedef struct gaps {
    bkt_cell cells[3];
    size_t count;
} gaps;

static bool same_cell(bkt_cell a, bkt_cell b) {
    return a.row == b.row && a.column == b.column;
}

static void add_gap(gaps *found, bkt_cell cell) {
    if (found->count < sizeof found->cells / sizeof *found->cells)
        found->cells[found->count++] = cell;
}

static gaps find_gaps(const bkt_maze *maze) {
    gaps open = {0}, doors = {0};
    bool walled = false;
    for (uint32_t row = 0; row < maze->rows; row++) {
        bool whole = row == 0 || row + 1 == maze->rows || maze->columns == 1;
        for (uint32_t column = 0; column < maze->columns; column += whole ? 1 : maze->columns - 1) {
            bkt_cell cell = {row, column};
            unsigned flags = maze->cells[bkt_grid_number(cell, maze->columns)];
            walled = walled || flags & BKT_MAZE_WALL;
            if (!(flags & BKT_MAZE_WALL))
                add_gap(flags & BKT_MAZE_DOOR ? &doors : &open, cell);
        }
    }
    return doors.count || !walled ? doors : open;
}

/* Two gaps are the two ends. Where one end is given, the other may be the only gap. */
static void take_gaps(bkt_maze *maze) {
    gaps found = find_gaps(maze);
    if (found.count == 0 || found.count > 2)
        return;
    bkt_cell first = found.cells[0], last = found.cells[found.count - 1];
    if (!maze->has_start && (maze->has_goal || found.count == 2)) {
        maze->start = maze->has_goal && same_cell(first, maze->goal) ? last : first;
        maze->has_start = !maze->has_goal || !same_cell(maze->start, maze->goal);
    }
    if (!maze->has_goal && maze->has_start) {
        maze->goal = same_cell(last, maze->start) ? first : last;
        maze->has_goal = !same_cell(maze->start, maze->goal);
    }
}

static void take_corners(bkt_maze *maze, unsigned moves) {
    bool up = false, down = false, left = false, right = false;
    while (moves) {
        unsigned move = bkt_take_move(&moves);
        up = up || bkt_move_rows(move) < 0;
        down = down || bkt_move_rows(move) > 0;
        left = left || bkt_move_columns(move) < 0;
        right = right || bkt_move_columns(move) > 0;
    }
    bkt_cell corner = {up && !down ? maze->rows - 1 : 0, left && !right ? maze->columns - 1 : 0};
    if (!maze->has_start)
        maze->start = corner;
    if (!maze->has_goal)
        maze->goal = (bkt_cell){maze->rows - 1 - corner.row, maze->columns - 1 - corner.column};
}

static bkt_status check_end(const bkt_maze *maze, bool start, bkt_error *error) {
    bkt_cell cell = start ? maze->start : maze->goal;
    const char *name = start ? "start" : "goal";
    uint64_t row = cell.row + 1ULL, column = cell.column + 1ULL;
    if (cell.row >= maze->rows || cell.column >= maze->columns)
        return bkt_fail(error, BKT_BAD_INPUT,
                        "the %s, %" PRIu64 ",%" PRIu64 ", is outside the %" PRIu32 "x%" PRIu32
                        " grid",
                        name, row, column, maze->rows, maze->columns);
    if (!(maze->cells[bkt_grid_number(cell, maze->columns)] & BKT_MAZE_WALL))
        return BKT_OK;
    if (start ? maze->has_start : maze->has_goal)
        return bkt_fail(error, BKT_BAD_INPUT, "the %s, %" PRIu64 ",%" PRIu64 ", is in a wall", name,
                        row, column);
    return bkt_fail(error, BKT_BAD_INPUT,
                    "no %s is marked, and the corner %" PRIu64 ",%" PRIu64 " is a wall; give %s",
                    name, row, column, start ? "--from R,C" : "--to R,C");
}

bkt_status bkt_paths_find_ends(bkt_maze *maze, unsigned moves, bkt_error *error) {
    take_gaps(maze);
    take_corners(maze, moves);
    bkt_status status = check_end(maze, true, error);
    return status == BKT_OK ? check_end(maze, false, error) : status;
}
