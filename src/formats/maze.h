/* Mazes and boards from files, in any of the forms of backtrack/maze.h. */
#ifndef BKT_FORMATS_MAZE_H
#define BKT_FORMATS_MAZE_H

#include "backtrack/maze.h"
#include "formats/input.h"

/* After a success, free the cells with bkt_maze_clear. */
bkt_status bkt_maze_read(bkt_input *input, bkt_wall_digit wall, bkt_maze *maze, bkt_error *error);

/* Reads a size such as "6x10" or "3x4x5", of at most `most` numbers. Returns how many there are,
 * or 0 if the text is not a size. */
size_t bkt_size_parse(const char *text, uint64_t *sides, size_t most);

#endif
