/* A paths problem as its model and solvers see it. Cells are numbered in reading order. */
#ifndef BKT_PATHS_PROBLEM_H
#define BKT_PATHS_PROBLEM_H

#include <stdlib.h>

#include "backtrack/paths.h"
#include "problems/grid/grid.h"
#include "search/solver.h"

typedef struct bkt_paths {
    bkt_problem base;
    uint32_t rows, columns, size, open_cells;
    uint32_t start, goal;
    bkt_paths_rules rules;
    bool fenced; /* it has thin walls */

    uint8_t *cells;    /* as in bkt_maze */
    uint8_t *passages; /* for each cell, the set of all eight moves that the walls allow */
    unsigned moves, reversed_moves;
    uint32_t offset[BKT_MOVE_COUNT]; /* to add to a cell's number; it wraps round */
} bkt_paths;

extern const bkt_model bkt_paths_model;
double bkt_paths_promise(void *state);

extern const bkt_solver bkt_paths_walker, bkt_paths_counter;

/* Shows the maze with a line that begins at its start, and extends that line. */
void bkt_paths_draw_maze(const bkt_paths *paths, bkt_picture *picture);
void bkt_paths_draw_move(const bkt_paths *paths, uint32_t from, uint32_t to, bkt_picture *picture);

/* Gives the maze the ends that it lacks, and checks them. */
bkt_status bkt_paths_find_ends(bkt_maze *maze, unsigned moves, bkt_error *error);

/* The moves out of a cell, and those that lead back to where a move into it came from. */
static inline unsigned bkt_paths_exits(const bkt_paths *paths, uint32_t cell) {
    return paths->passages[cell] & paths->moves;
}

static inline unsigned bkt_paths_entries(const bkt_paths *paths, uint32_t cell) {
    return paths->passages[cell] & paths->reversed_moves;
}

static inline bool bkt_paths_has_diagonals(const bkt_paths *paths) {
    return paths->moves & ~BKT_MOVES_4;
}

/* On a chessboard. */
static inline unsigned bkt_paths_colour(const bkt_paths *paths, uint32_t number) {
    bkt_cell cell = bkt_grid_cell(number, paths->columns);
    return (cell.row + cell.column) & 1;
}

/* The fewest moves that could cover so many rows and columns, were there no walls. */
static inline uint32_t bkt_paths_least_moves(const bkt_paths *paths, int rows, int columns) {
    uint32_t down = (uint32_t)abs(rows), across = (uint32_t)abs(columns);
    return !bkt_paths_has_diagonals(paths) ? down + across : down > across ? down : across;
}

/* Takes the lowest move out of a set. */
static inline unsigned bkt_take_move(unsigned *moves) {
    unsigned move = (unsigned)__builtin_ctz(*moves);
    *moves &= *moves - 1;
    return move;
}

static inline unsigned bkt_count_moves(unsigned moves) {
    moves -= moves >> 1 & 0x55;
    moves = (moves & 0x33) + (moves >> 2 & 0x33);
    return (moves + (moves >> 4)) & 0x0f;
}

/* Whether no path can come back beside itself: all moves lie in a half plane. */
bool bkt_moves_are_one_way(unsigned moves);

/* For loops whose rounds take well under a microsecond. `run` may be NULL. */
static inline bool bkt_paths_interrupted(bkt_run *run, size_t round) {
    return (round & 0x3fff) == 0x3fff && run && bkt_run_stopped(run);
}

#endif
