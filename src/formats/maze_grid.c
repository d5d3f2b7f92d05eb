/* Grids of one character a cell: # and . or 0 and 1, packed or with separators between them. */
#include <strings.h>

#include "formats/maze_forms.h"

typedef struct layout {
    bool digits;    /* 0 and 1, between which spaces and brackets mean nothing */
    char delimiter; /* a spreadsheet's, whose empty field is an open cell */
    bool spaced;    /* a space follows each cell */
    bool dotted;    /* open cells are dots, never spaces */
    bkt_wall_digit wall;
} layout;

static bool holds(bkt_text text, char character) {
    return memchr(text.data, character, text.size) != NULL;
}

static layout find_layout(bkt_text lines, bkt_wall_digit wall) {
    layout form = {.wall = wall};
    const char *dot = memchr(lines.data, '.', lines.size);
    bool dots = dot && (dot == lines.data || (dot[-1] != '0' && dot[-1] != '1'));
    form.digits = (holds(lines, '0') || holds(lines, '1')) && !dots && !holds(lines, '#');
    bool spaces = false, odd_columns_blank = true;
    bkt_text line;
    for (bool first = true; bkt_take_line(&lines, &line); first = false) {
        line = bkt_trim_end(line);
        for (const char *delimiter = "\t;,"; first && *delimiter; delimiter++)
            if (line.size > 1 && memchr(line.data, *delimiter, line.size < 4 ? line.size : 4))
                form.delimiter = *delimiter;
        spaces = spaces || holds(line, ' ');
        for (size_t i = 1; i < line.size && odd_columns_blank; i += 2)
            odd_columns_blank = line.data[i] == ' ';
    }
    form.spaced = dots && odd_columns_blank;
    form.dotted = dots && (form.spaced || !spaces);
    return form;
}

/* Passes over the rest of a whole number that was saved as 1.0 or 1.000e+00. */
static const char *after_zero_fraction(const char *at, const char *end) {
    if (at < end && *at == '.')
        for (at++; at < end && *at == '0';)
            at++;
    return end - at >= 4 && strncasecmp(at, "e+00", 4) == 0 ? at + 4 : at;
}

/* Takes the character of the next cell off a line, or returns NULL at its end. */
static inline const char *take_cell(const layout *form, bkt_text *line) {
    const char *at = line->data, *end = at + line->size, *cell = NULL;
    if (form->digits) {
        while (at < end && (*at & ~1) != '0' && strchr(" \t,;\"[]{}", *at))
            at++;
        cell = at < end ? at++ : NULL;
        const char *rest = after_zero_fraction(at, end);
        at = rest < end && *rest >= '1' && *rest <= '9' ? at : rest;
    } else if (form->delimiter) {
        for (; at < end && *at != form->delimiter; at++) {
            if (*at == ' ' || *at == '"')
                continue;
            if (cell)
                break;
            cell = at;
        }
        if (at < end && *at == form->delimiter) {
            cell = cell ? cell : " ";
            at++;
        }
    } else if (at < end) {
        cell = at;
        at += form->spaced && at + 1 < end ? 2 : 1;
    }
    *line = (bkt_text){at, (size_t)(end - at)};
    return cell;
}

static size_t count_cells(const layout *form, bkt_text line) {
    line = bkt_trim_end(line);
    if (!form->digits && !form->delimiter && !form->spaced)
        return line.size;
    size_t count = form->delimiter && !form->digits && line.size &&
                   line.data[line.size - 1] == form->delimiter;
    while (take_cell(form, &line))
        count++;
    return count;
}

static bkt_status measure(const layout *form, bkt_maze_text text, size_t *rows, size_t *columns,
                          bkt_error *error) {
    bkt_text line;
    for (size_t number = text.first_line; bkt_take_line(&text.lines, &line); number++) {
        size_t count = count_cells(form, line);
        if (count == 0 && form->digits)
            continue;
        if (count == 0 && form->dotted)
            return bkt_fail_at(error, number,
                               "an empty line inside the grid; remove it, or fill it with . if it "
                               "is a row of open cells");
        *columns = count > *columns ? count : *columns;
        ++*rows;
    }
    return BKT_OK;
}

static bkt_status read_row(const layout *form, bkt_text line, size_t number, uint32_t row,
                           uint8_t *cells, bkt_maze *maze, bkt_error *error) {
    char wall = !form->digits ? '#' : form->wall == BKT_WALL_0 ? '0' : '1';
    char open = form->digits ? (char)(wall ^ 1) : '.';
    line = bkt_trim_end(line);
    const char *at;
    for (uint32_t column = 0; (at = take_cell(form, &line)); column++) {
        cells[column] = *at == wall ? BKT_MAZE_WALL : 0;
        if ((*at == wall) + (*at == open) + (*at == ' '))
            continue;
        bkt_cell cell = {row, column};
        bkt_status status =
            bkt_maze_is_mark(*at)
                ? bkt_maze_mark(maze, *at, cell, number, error)
                : bkt_maze_unknown(at, cell, number,
                                   form->digits ? "a grid of digits has only 0, 1, S and G"
                                                : "# is a wall, . or a space is open, S is the "
                                                  "start and G the goal",
                                   error);
        if (status != BKT_OK)
            return status;
    }
    return BKT_OK;
}

bkt_status bkt_maze_read_grid(bkt_maze_text text, bkt_wall_digit wall, bkt_maze *maze,
                              bkt_error *error) {
    layout form = find_layout(text.lines, wall);
    size_t rows = 0, columns = 0;
    uint8_t *cells = NULL;
    bkt_status status = measure(&form, text, &rows, &columns, error);
    if (status == BKT_OK)
        status = bkt_maze_allocate(maze, rows, columns, &cells, error);
    bkt_text line;
    uint32_t row = 0;
    size_t first_count = 0;
    for (size_t number = text.first_line; status == BKT_OK && bkt_take_line(&text.lines, &line);
         number++) {
        size_t count = form.digits ? count_cells(&form, line) : columns;
        if (count == 0)
            continue;
        first_count = row == 0 ? count : first_count;
        status = read_row(&form, line, number, row, cells + row * columns, maze, error);
        row++;
        if (status == BKT_OK && count != first_count)
            return bkt_fail_at(error, number, "row %zu has %zu cells, but the first has %zu",
                               (size_t)row, count, first_count);
    }
    if (status == BKT_OK && form.digits && wall == BKT_WALL_UNSTATED)
        return bkt_fail_at(error, text.first_line,
                           "either digit could be the wall; say which with --wall 0 or --wall 1");
    return status;
}
