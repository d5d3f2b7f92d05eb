/* The paths through a maze that visit no cell twice. See docs/paths.md. */
#ifndef BACKTRACK_PATHS_H
#define BACKTRACK_PATHS_H

#include "backtrack/maze.h"
#include "backtrack/search.h"

/* Zero is the default of every field. A path must meet all the conditions that are set. */
typedef struct bkt_paths_rules {
    unsigned moves; /* a set of bkt_move; default BKT_MOVES_4. A diagonal move cuts no corner */

    bool shortest;                   /* no path between the two ends has fewer moves */
    bool hamiltonian;                /* it visits every open cell */
    uint64_t min_length, max_length; /* in moves */
    bool has_max_length;

    /* A row is the numbers of the path's cells, both ends included, and not its bkt_move values. */
    bool cells;
} bkt_paths_rules;

/* The maze is copied, and `rules` may be NULL. An end that the maze does not give is a gap in a
 * border that is otherwise wall, or else a corner: top left and bottom right, or the two that
 * one-way moves connect.
 *
 * Limits: BKT_MAZE_MAX_CELLS. Counting is exponential in the narrow side of an open area, unless
 * the paths are shortest or the moves one-way; past the memory limit it gives BKT_MEMORY_LIMIT. */
BKT_API bkt_status bkt_paths_problem(const bkt_maze *maze, const bkt_paths_rules *rules,
                                     bkt_problem **problem, bkt_error *error);

/* Reads "4", "8", or moves with commas between them: "right,down,down-right" or "R,D,DR". */
BKT_API bkt_status bkt_moves_parse(const char *text, unsigned *moves, bkt_error *error);

#endif
