/* Moving AI maps: the lines "type", "height", "width" and "map", then one character a cell. */
#include <inttypes.h>
#include <strings.h>

#include "formats/maze_forms.h"

/* Whether the line starts with the key. The rest is its value. */
static bool has_key(bkt_text line, const char *key, bkt_text *value) {
    size_t size = strlen(key);
    if (line.size < size || strncasecmp(line.data, key, size) != 0)
        return false;
    *value = bkt_trim((bkt_text){line.data + size, line.size - size});
    return true;
}

static bkt_status read_header(bkt_maze_text *text, uint64_t *height, uint64_t *width,
                              bkt_error *error) {
    bkt_text line, value;
    while (bkt_take_line(&text->lines, &line)) {
        size_t number = text->first_line++;
        line = bkt_trim(line);
        if (*height && *width && has_key(line, "map", &value) && value.size == 0)
            return BKT_OK;
        bool known = line.size == 0 || has_key(line, "type", &value) ||
                     (has_key(line, "height", &value) && bkt_parse_number(value, height)) ||
                     (has_key(line, "width", &value) && bkt_parse_number(value, width));
        if (!known)
            return bkt_fail_at(error, number, "a map begins with 'height N', 'width N' and 'map'");
    }
    return bkt_fail_at(error, text->first_line - 1, "the map ends before its 'map' line");
}

static bkt_status read_row(bkt_text line, size_t number, uint32_t row, uint8_t *cells,
                           uint32_t width, bkt_error *error) {
    for (uint32_t column = 0; column < line.size && column < width; column++) {
        char terrain = line.data[column];
        if (terrain <= ' ' || terrain > '~')
            return bkt_maze_unknown(line.data + column, (bkt_cell){row, column}, number,
                                    "terrain is one of . G S @ O T W", error);
        cells[column] = terrain == '.' || terrain == 'G' || terrain == 'S' ? 0 : BKT_MAZE_WALL;
    }
    if (line.size != width)
        return bkt_fail_at(error, number,
                           "row %" PRIu32 " has %zu cells, but the width is %" PRIu32, row + 1,
                           line.size, width);
    return BKT_OK;
}

bkt_status bkt_maze_read_map(bkt_maze_text text, bkt_maze *maze, bkt_error *error) {
    uint64_t height = 0, width = 0;
    uint8_t *cells = NULL;
    bkt_status status = read_header(&text, &height, &width, error);
    if (status == BKT_OK)
        status = bkt_maze_allocate(maze, height, width, &cells, error);
    uint32_t row = 0;
    bkt_text line;
    for (; status == BKT_OK && bkt_take_line(&text.lines, &line); text.first_line++) {
        line = bkt_trim(line);
        if (line.size == 0)
            continue;
        if (row == height)
            return bkt_fail_at(error, text.first_line,
                               "the map has more rows than its height, %" PRIu64, height);
        status = read_row(line, text.first_line, row, cells + row * width, maze->columns, error);
        row++;
    }
    if (status == BKT_OK && row < height)
        return bkt_fail_at(error, text.first_line - 1,
                           "the map ends after %" PRIu32 " of its %" PRIu64 " rows", row, height);
    return status;
}
