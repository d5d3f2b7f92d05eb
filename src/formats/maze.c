/* Tells the forms of maze apart. */
#include <stdlib.h>
#include <strings.h>

#include "formats/maze_forms.h"

static bool is_png(bkt_text bytes) {
    return bytes.size >= 4 && memcmp(bytes.data, "\x89PNG", 4) == 0;
}

/* Blank, a spreadsheet's empty row, the bracket round a list, or a Markdown fence. */
static bool is_empty(bkt_text line) {
    if (strncmp(line.data, "```", 3) == 0)
        return true;
    for (size_t i = 0; i < line.size; i++)
        if (!strchr(" \t,;[]{}", line.data[i]))
            return false;
    return true;
}

static bool is_map_header(bkt_text line) {
    line = bkt_trim(line);
    return line.size > 5 && strncasecmp(line.data, "type ", 5) == 0;
}

/* Words with hardly anything like a cell among them, so that a first row with a few wrong
 * characters is still reported as one. */
static bool is_title(bkt_text line) {
    uint32_t seen = 0;
    size_t letters = 0, cells = 0, digits = 0;
    for (size_t i = 0; i < line.size; i++) {
        char character = line.data[i];
        unsigned letter = (unsigned)(character | 0x20) - 'a';
        letters += letter < 26;
        cells += character == '#' || character == '.';
        digits +=
            (character == '0' || character == '1') && i > 0 && strchr(",;\t[{", line.data[i - 1]);
        if (letter < 26 && !bkt_maze_is_mark(character))
            seen |= 1U << letter;
    }
    bool words = __builtin_popcount(seen) >= 3 && letters > 3 * cells && digits == 0;
    return words || (line.size > 4 && strncasecmp(line.data, "sep=", 4) == 0);
}

/* Whether the line is the maze's size, as programming exercises give it: "5 8" or "8 5". */
static bool is_size(bkt_text line, size_t rows) {
    size_t digits = strspn(line.data, "0123456789"), skipped = strspn(line.data + digits, " x");
    bkt_text rest = {line.data + digits + skipped, line.size - digits - skipped};
    uint64_t first, second;
    return rows > 1 && digits + skipped < line.size && line.data[0] != '0' &&
           bkt_parse_number((bkt_text){line.data, digits}, &first) &&
           bkt_parse_number(rest, &second) && (first == rows || second == rows);
}

/* The lines from the first to the last that belong to the maze. */
static bkt_maze_text find_maze(bkt_text all) {
    bkt_maze_text text = {0};
    bkt_text line;
    size_t above = 0, below = 0, last = 0;
    for (size_t number = 1; bkt_take_line(&all, &line); number++) {
        if (is_empty(line)) {
            line = bkt_trim(line);
            size_t of_fields = line.size && strspn(line.data, ",; ") >= line.size ? number : 0;
            above = last ? above : of_fields;
            below = number == last + 1 ? of_fields : below;
        } else if (last || is_map_header(line) || !is_title(line)) {
            if (!last)
                text = (bkt_maze_text){line, number, above + 1 == number ? above : 0};
            text.lines.size = (size_t)(all.data - text.lines.data);
            last = number;
            below = 0;
        }
    }
    text.empty_fields = text.empty_fields ? text.empty_fields : below;
    bkt_maze_text rest = {text.lines, text.first_line + 1, below};
    bool sized =
        bkt_take_line(&rest.lines, &line) && is_size(bkt_trim(line), last - text.first_line);
    return sized ? rest : text;
}

static bkt_status read_text(bkt_text all, bkt_wall_digit wall, bkt_maze *maze, bkt_error *error) {
    bkt_maze_text text = find_maze(all);
    bkt_text rest = text.lines, first;
    if (!bkt_take_line(&rest, &first))
        return bkt_fail(error, BKT_BAD_INPUT, "there is no grid: draw one in rows of # and .");
    if (is_map_header(first))
        return bkt_maze_read_map(text, maze, error);
    if (*bkt_trim(first).data == '+')
        return bkt_maze_read_drawing(text, maze, error);
    return bkt_maze_read_grid(text, wall, maze, error);
}

static bkt_status clear_on_failure(bkt_status status, bkt_maze *maze) {
    if (status != BKT_OK)
        bkt_maze_clear(maze);
    return status;
}

bkt_status bkt_maze_read(bkt_input *input, bkt_wall_digit wall, bkt_maze *maze, bkt_error *error) {
    *maze = (bkt_maze){0};
    bkt_text text;
    bkt_status status = bkt_input_peek(input, &text, error);
    if (status != BKT_OK)
        return status;
    bool png = is_png(text);
    status = png ? bkt_input_bytes(input, &text, error) : bkt_input_all(input, &text, error);
    if (status == BKT_OK)
        status = png ? bkt_maze_read_png(text, maze, error) : read_text(text, wall, maze, error);
    return clear_on_failure(status, maze);
}

bkt_status bkt_maze_parse(const void *bytes, size_t size, bkt_wall_digit wall, bkt_maze *maze,
                          bkt_error *error) {
    *maze = (bkt_maze){0};
    bkt_text text = {bytes, size};
    if (is_png(text))
        return clear_on_failure(bkt_maze_read_png(text, maze, error), maze);
    bkt_input *input = NULL;
    bkt_status status = bkt_input_from_text(text, &input, error);
    if (status == BKT_OK)
        status = bkt_maze_read(input, wall, maze, error);
    bkt_input_close(input);
    return status;
}

void bkt_maze_clear(bkt_maze *maze) {
    free((void *)maze->cells);
    *maze = (bkt_maze){0};
}

size_t bkt_size_parse(const char *text, uint64_t *sides, size_t most) {
    for (size_t count = 0; count < most;) {
        size_t digits = strspn(text, "0123456789");
        if (digits == 0)
            return 0;
        if (!bkt_parse_number((bkt_text){text, digits}, &sides[count]))
            sides[count] = UINT64_MAX;
        count++;
        text += digits;
        if (*text == '\0')
            return count;
        if (strncmp(text, "×", strlen("×")) == 0)
            text += strlen("×");
        else if (*text == 'x' || *text == 'X')
            text++;
        else
            return 0;
    }
    return 0;
}
