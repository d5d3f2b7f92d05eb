/* Thin-wall drawings:   +--+--+
 *                       |S    |
 *                       +--+  +
 * The posts and walls lie on a lattice, whose spacing gives the size of a cell. */
#include "formats/maze_forms.h"

typedef struct drawing {
    size_t indent;
    size_t across, down; /* the spacing of the lattice, in characters and lines */
    bkt_maze *maze;
    uint8_t *cells;
} drawing;

static const char expected[] = "a drawing has only + - | spaces, S and G";

static size_t common_divisor(size_t a, size_t b) {
    while (b) {
        size_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static bkt_status measure(drawing *d, bkt_maze_text text, bkt_error *error) {
    size_t width = 0, height = 0;
    d->indent = strspn(text.lines.data, " \t");
    bkt_text line;
    for (size_t y = 0; bkt_take_line(&text.lines, &line); y++) {
        size_t number = text.first_line + y;
        for (size_t x = 0; x < line.size; x++) {
            char character = line.data[x];
            if ((character == '+' || character == '-') && y > height) {
                d->down = common_divisor(y, d->down);
                height = y;
            }
            if (character != '+' && character != '|')
                continue;
            d->across = x < d->indent ? 1 : common_divisor(x - d->indent, d->across);
            if (d->across == 1)
                return bkt_fail_at(error, number,
                                   "the '%c' at character %zu is out of line with the posts above",
                                   character, x + 1);
            width = x - d->indent > width ? x - d->indent : width;
        }
        if (d->down == 1)
            return bkt_fail_at(error, number,
                               "a line of walls is out of step: each row of cells needs the same "
                               "number of lines, with a line of + and - between rows");
    }
    if (width == 0 || height == 0)
        return bkt_fail_at(error, text.first_line, "the drawing has no whole cell between + posts");
    return bkt_maze_allocate(d->maze, height / d->down, width / d->across, &d->cells, error);
}

static uint32_t at_most(size_t value, uint32_t most) {
    return value < most ? (uint32_t)value : most;
}

/* Reads one character. A mark in the outer wall stands for the cell inside it. */
static bkt_status read_character(drawing *d, const char *at, size_t x, size_t y, size_t number,
                                 bkt_error *error) {
    bkt_maze *maze = d->maze;
    size_t row = y / d->down, column = x / d->across;
    bkt_cell cell = {at_most(row, maze->rows - 1), at_most(column, maze->columns - 1)};
    uint8_t *flags = d->cells + (size_t)cell.row * maze->columns + cell.column;
    bool on_rule = y % d->down == 0, on_post = x % d->across == 0;
    bool outer_rule = row == 0 || row == maze->rows;
    bool outer_post = column == 0 || column == maze->columns;
    if (*at == '-' && !on_post && column < maze->columns && !outer_rule)
        *(flags - maze->columns) |= BKT_MAZE_FENCE_BELOW;
    else if (*at == '|' && !on_rule && row < maze->rows && !outer_post)
        flags[-1] |= BKT_MAZE_FENCE_RIGHT;
    else if (bkt_maze_is_mark(*at) && ((on_rule && !outer_rule) || (on_post && !outer_post)))
        return bkt_fail_at(error, number, "the %c at character %zu is between two cells", *at,
                           d->indent + x + 1);
    else if (bkt_maze_is_mark(*at))
        return bkt_maze_mark(maze, *at, cell, number, error);
    else if (!strchr("+-|.", *at))
        return bkt_maze_unknown(at, cell, number, expected, error);
    else if (*at == '|' && y > maze->rows * d->down)
        return bkt_fail_at(error, number, "the drawing has no line of + and - below its last row");
    return BKT_OK;
}

static bool has_wall(bkt_text line, size_t from, size_t size, char wall) {
    size = from + size <= line.size ? size : from < line.size ? line.size - from : 0;
    return size && memchr(line.data + from, wall, size);
}

static void find_doors(drawing *d, bkt_text line, size_t y) {
    size_t rows = d->maze->rows, columns = d->maze->columns;
    if (y == 0 || y == rows * d->down) {
        uint8_t *cells = d->cells + (y ? rows - 1 : 0) * columns;
        for (size_t column = 0; column < columns; column++)
            if (!has_wall(line, d->indent + column * d->across + 1, d->across - 1, '-'))
                cells[column] |= BKT_MAZE_DOOR;
    } else if (y % d->down == 1 && y < rows * d->down) {
        uint8_t *cells = d->cells + y / d->down * columns;
        if (!has_wall(line, d->indent, 1, '|'))
            cells[0] |= BKT_MAZE_DOOR;
        if (!has_wall(line, d->indent + columns * d->across, 1, '|'))
            cells[columns - 1] |= BKT_MAZE_DOOR;
    }
}

/* In cells of several lines, a wall that is on only some could be open or shut. */
static bkt_status check_walls(const drawing *d, bkt_text above, bkt_text line, size_t number,
                              bkt_error *error) {
    for (size_t column = 1; column < d->maze->columns; column++) {
        size_t x = d->indent + column * d->across;
        if (has_wall(above, x, 1, '|') != has_wall(line, x, 1, '|'))
            return bkt_fail_at(error, number,
                               "the wall at character %zu covers only part of a cell's side; walls "
                               "run from one + to the next",
                               x + 1);
    }
    return BKT_OK;
}

bkt_status bkt_maze_read_drawing(bkt_maze_text text, bkt_maze *maze, bkt_error *error) {
    drawing d = {.maze = maze};
    bkt_status status = measure(&d, text, error);
    bkt_text line, above = {0};
    for (size_t y = 0; status == BKT_OK && bkt_take_line(&text.lines, &line); y++, above = line) {
        line = bkt_trim_end(line);
        if (y % d.down > 1)
            status = check_walls(&d, above, line, text.first_line + y, error);
        find_doors(&d, line, y);
        size_t blank = line.size - bkt_trim(line).size;
        for (size_t x = blank; status == BKT_OK && x < line.size; x++)
            if (line.data[x] != ' ')
                status = read_character(&d, line.data + x, x < d.indent ? 0 : x - d.indent, y,
                                        text.first_line + y, error);
    }
    return status;
}
