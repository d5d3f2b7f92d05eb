/* The reader of each form of maze, and what they share. */
#ifndef BKT_FORMATS_MAZE_FORMS_H
#define BKT_FORMATS_MAZE_FORMS_H

#include "formats/maze.h"

/* Whole lines, the first and last of them not blank. */
typedef struct bkt_maze_text {
    bkt_text lines;
    size_t first_line;
    size_t empty_fields; /* a line just above or below them with only commas or semicolons, or 0 */
} bkt_maze_text;

/* They may leave cells in the maze after a failure. */
bkt_status bkt_maze_read_grid(bkt_maze_text text, bkt_wall_digit wall, bkt_maze *maze,
                              bkt_error *error);
bkt_status bkt_maze_read_drawing(bkt_maze_text text, bkt_maze *maze, bkt_error *error);
bkt_status bkt_maze_read_map(bkt_maze_text text, bkt_maze *maze, bkt_error *error);
bkt_status bkt_maze_read_png(bkt_text bytes, bkt_maze *maze, bkt_error *error);

/* Gives the maze open cells, and a way to write to them. */
bkt_status bkt_maze_allocate(bkt_maze *maze, uint64_t rows, uint64_t columns, uint8_t **cells,
                             bkt_error *error);

/* S marks the start, and G or E the goal. */
bool bkt_maze_is_mark(char character);
bkt_status bkt_maze_mark(bkt_maze *maze, char mark, bkt_cell cell, size_t line, bkt_error *error);

/* Fails for the character at `at`, which is in `cell`. `expected` says what the form allows. */
bkt_status bkt_maze_unknown(const char *at, bkt_cell cell, size_t line, const char *expected,
                            bkt_error *error);

#endif
