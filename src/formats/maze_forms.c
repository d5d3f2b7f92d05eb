#include "formats/maze_forms.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "problems/grid/size.h"

bkt_status bkt_maze_allocate(bkt_maze *maze, uint64_t rows, uint64_t columns, uint8_t **cells,
                             bkt_error *error) {
    bkt_status status = bkt_grid_check_size(rows, columns, error);
    if (status != BKT_OK)
        return status;
    maze->rows = (uint32_t)rows;
    maze->columns = (uint32_t)columns;
    maze->cells = *cells = calloc(rows, columns);
    return *cells ? BKT_OK : bkt_out_of_memory(error);
}

bool bkt_maze_is_mark(char character) {
    return character && strchr("SGEsge", character);
}

bkt_status bkt_maze_mark(bkt_maze *maze, char mark, bkt_cell cell, size_t line, bkt_error *error) {
    bool start = mark == 'S' || mark == 's';
    bool *marked = start ? &maze->has_start : &maze->has_goal;
    bkt_cell *end = start ? &maze->start : &maze->goal;
    if (*marked)
        return bkt_fail_at(
            error, line,
            "a second %s at %" PRIu32 ",%" PRIu32 "; the first is at %" PRIu32 ",%" PRIu32,
            start ? "start" : "goal", cell.row + 1, cell.column + 1, end->row + 1, end->column + 1);
    *marked = true;
    *end = cell;
    if (maze->has_start && maze->has_goal && maze->start.row == maze->goal.row &&
        maze->start.column == maze->goal.column)
        return bkt_fail_at(error, line,
                           "the start and the goal are in one cell; put a + at each corner of "
                           "each cell");
    return BKT_OK;
}

bkt_status bkt_maze_unknown(const char *at, bkt_cell cell, size_t line, const char *expected,
                            bkt_error *error) {
    char shown[16];
    utf8proc_int32_t point = 0;
    int size = (int)utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &point);
    if (utf8proc_category(point) >= UTF8PROC_CATEGORY_ZS) /* spaces and controls, which hide */
        snprintf(shown, sizeof shown, "U+%04X", (unsigned)point);
    else
        snprintf(shown, sizeof shown, "'%.*s'", size, at);
    return bkt_fail_at(error, line, "unknown character %s at %" PRIu32 ",%" PRIu32 "; %s", shown,
                       cell.row + 1, cell.column + 1, expected);
}
