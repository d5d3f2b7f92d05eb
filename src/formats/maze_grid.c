/* Grids of one character a cell: # and . or 0 and 1, packed or with separators between them. */
#include <strings.h>

#include "formats/maze_forms.h"

typedef struct layout {
    bool digits;          /* 0 and 1, between which spaces and brackets mean nothing */
    char delimiter;       /* a spreadsheet's, whose empty field is an open cell */
    bool spaced;          /* a space follows each cell */
    bool dotted;          /* open cells are dots, never spaces */
    size_t margin;        /* the indentation of every line */
    const char *row_ends; /* of a list of lists; NULL where a row is a line */
    bkt_wall_digit wall;
} layout;

static bool holds(bkt_text text, char character) {
    return memchr(text.data, character, text.size) != NULL;
}

/* Takes off a row, without its margin or what a spreadsheet pads it with. */
static bool take_row(const layout *form, bkt_maze_text *text, bkt_text *row, size_t *number) {
    bkt_text *rest = &text->lines;
    *number = text->first_line;
    if (form->row_ends) {
        size_t size = 0;
        for (; size < rest->size && !strchr(form->row_ends, rest->data[size]); size++)
            text->first_line += rest->data[size] == '\n';
        *row = (bkt_text){rest->data, size};
        size += size < rest->size;
        text->first_line += size > row->size && rest->data[row->size] == '\n';
        *rest = (bkt_text){rest->data + size, rest->size - size};
        *number = text->first_line - (size && row->data[size - 1] == '\n');
        return size > 0;
    }
    if (!bkt_take_line(rest, row))
        return false;
    text->first_line++;
    *row = bkt_trim_end(*row);
    size_t margin = form->margin < row->size ? form->margin : row->size;
    *row = (bkt_text){row->data + margin, row->size - margin};
    while (form->dotted && row->size && row->data[row->size - 1] == form->delimiter)
        row->size--;
    return true;
}

static size_t count_spaces(bkt_text row) {
    size_t count = 0;
    for (size_t i = 0; i < row.size; i++)
        count += row.data[i] == ' ' || (row.data[i] == '\t' && i && row.data[i - 1] == '\t');
    return count;
}

/* Whether what lies right of the margin has a wall all round it, but for a way in and a way out. */
static bool is_walled(bkt_text lines, size_t margin, size_t width) {
    size_t rows = 0, gaps = 0, walls = 0;
    bkt_text row = {0};
    for (bkt_text line; bkt_take_line(&lines, &line);) {
        line = bkt_trim_end(line);
        if (line.size == 0)
            continue;
        row = (bkt_text){line.data + margin, line.size - margin};
        walls += *row.data == '#';
        gaps += (rows++ ? *row.data != '#' : count_spaces(row)) + (line.size < width);
    }
    return walls >= 2 && rows >= 3 && width >= margin + 3 && gaps + count_spaces(row) <= 2;
}

/* Spaces before every row are open cells, unless dots are, or they lie outside a maze's outer wall.
 * Empty fields are likewise, unless dots are. */
static size_t find_margin(bkt_text lines, bool dots) {
    size_t margin = SIZE_MAX, width = 0;
    for (bkt_text rest = lines, line; margin && bkt_take_line(&rest, &line);) {
        size_t blank = strspn(line.data, dots ? " \t,;" : " \t"), size = bkt_trim_end(line).size;
        margin = blank < size && blank < margin ? blank : margin;
        width = size > width ? size : width;
    }
    return dots || (margin && is_walled(lines, margin, width)) ? margin : 0;
}

/* Rows end at brackets if another follows one, and at semicolons within a single pair. */
static const char *find_row_ends(bkt_text lines) {
    bool closed = false;
    for (size_t i = 0; i < lines.size; i++) {
        closed |= lines.data[i] == ']' || lines.data[i] == '}';
        if (closed && (lines.data[i] & ~1) == '0')
            return "]}";
    }
    return closed && holds(lines, ';') ? ";\n" : NULL;
}

static layout find_layout(bkt_maze_text text, bkt_wall_digit wall) {
    layout form = {.wall = wall};
    bkt_text lines = text.lines, line;
    const char *dot = memchr(lines.data, '.', lines.size);
    bool dots = dot && (dot == lines.data || (dot[-1] != '0' && dot[-1] != '1'));
    form.digits = (holds(lines, '0') || holds(lines, '1')) && !dots && !holds(lines, '#');
    if (form.digits) {
        form.row_ends = find_row_ends(lines);
        return form;
    }
    form.margin = find_margin(lines, dots);
    bool spaces = false, odd_columns_blank = true;
    size_t number;
    for (bool first = true; take_row(&form, &text, &line, &number); first &= line.size < 2) {
        for (const char *delimiter = "\t;,"; first && *delimiter; delimiter++)
            if (line.size > 1 && memchr(line.data, *delimiter, line.size < 4 ? line.size : 4))
                form.delimiter = *delimiter;
        spaces = spaces || holds(line, ' ');
        for (size_t i = 1; i < line.size && odd_columns_blank; i += 2)
            odd_columns_blank = line.data[i] == ' ';
    }
    form.spaced = dots && odd_columns_blank;
    form.dotted = dots && (form.spaced || form.delimiter || !spaces);
    form.margin = dots && !form.dotted ? find_margin(lines, false) : form.margin;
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
        while (at < end && (*at & ~1) != '0' && strchr(" \t\n,;\"[]{}", *at))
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
    if (!form->digits && !form->delimiter && !form->spaced)
        return line.size;
    size_t count = form->delimiter && line.size && line.data[line.size - 1] == form->delimiter;
    while (take_cell(form, &line))
        count++;
    return count;
}

/* Between digits an empty field could be either of them, and skipping it would shift the row. Only
 * the `indent` that every row has is padding; it is SIZE_MAX before the first row. */
static bool has_empty_field(bkt_text row, size_t *indent) {
    size_t delimiters = 0, cells = 0;
    for (const char *at = row.data; at < row.data + row.size; at++) {
        if (*at == ',' || *at == ';' || *at == '\t') {
            delimiters++;
        } else if (*at != ' ' && *at != '"' && *at != '[' && *at != '{') {
            *indent = *indent == SIZE_MAX ? delimiters : *indent;
            if (cells++ ? delimiters > 1 : delimiters != *indent)
                return true;
            delimiters = 0;
        }
    }
    return false;
}

/* An empty line is a row of open cells, but hardly after each row of a maze with walls round it. */
static bool is_double_spaced(bkt_text lines) {
    size_t count = 0, gaps = 0, width = 0;
    for (bkt_text line; bkt_take_line(&lines, &line); count++) {
        line = bkt_trim_end(line);
        if (count == 0)
            width = line.size;
        if (line.size > width || (line.size == 0) != (count % 2 == 1))
            return false;
        if (line.size)
            gaps += (line.data[0] != '#') + (line.size != width || line.data[width - 1] != '#');
    }
    return count >= 5 && gaps <= 2;
}

static bkt_status measure(const layout *form, bkt_maze_text text, size_t *rows, size_t *columns,
                          bkt_error *error) {
    if (form->delimiter && !form->dotted && text.empty_fields)
        return bkt_fail_at(error, text.empty_fields,
                           "an empty row beside the grid; remove it, or fill it with . if it is a "
                           "row of open cells");
    bool stray_lines = form->dotted || is_double_spaced(text.lines);
    bkt_text line;
    for (size_t number, indent = SIZE_MAX; take_row(form, &text, &line, &number);) {
        size_t count = count_cells(form, line);
        if (form->digits && !form->row_ends && count < line.size && has_empty_field(line, &indent))
            return bkt_fail_at(error, number, "a cell is empty; put 0 or 1 in it");
        if (count == 0 && form->digits)
            continue;
        if (count == 0 && stray_lines)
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
    layout form = find_layout(text, wall);
    size_t rows = 0, columns = 0;
    uint8_t *cells = NULL;
    bkt_status status = measure(&form, text, &rows, &columns, error);
    if (status == BKT_OK)
        status = bkt_maze_allocate(maze, rows, columns, &cells, error);
    bkt_text line;
    uint32_t row = 0;
    size_t first_count = 0;
    bkt_maze_text rest = text;
    for (size_t number; status == BKT_OK && take_row(&form, &rest, &line, &number);) {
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
