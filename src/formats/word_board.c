/* Boards of letters as text: one board, or one a line to be scored. */
#include <math.h>
#include <stdlib.h>

#include "formats/words.h"
#include "problems/words/scores.h"

/* Between separators, up to this many letters are one cell, as in "Qu". */
enum { LONGEST_CELL = 2, MOST_QUOTED = 40 };
enum { FIRST_BOX_LINE = 0x2500, LAST_BOX_LINE = 0x257F };

typedef struct reader {
    bkt_buffer bytes; /* the cells, each ended by a NUL */
    size_t cells, rows, columns;
    size_t indent; /* the empty fields before the first row's cells */
    size_t line;
    bkt_error *error;
} reader;

static bool is_closing(uint32_t point) {
    return point == ']' || point == '}' || point == ')';
}

static bool has_opening(bkt_text text) {
    return memchr(text.data, '[', text.size) || memchr(text.data, '{', text.size) ||
           memchr(text.data, '(', text.size);
}

static bool is_separator(uint32_t point) {
    if (point < 0x80)
        return point <= ' ' || point == ',' || point == ';' || point == '|' || point == '"' ||
               point == '[' || point == '{' || point == '(' || is_closing(point);
    return (point >= FIRST_BOX_LINE && point <= LAST_BOX_LINE) ||
           utf8proc_category((utf8proc_int32_t)point) == UTF8PROC_CATEGORY_ZS;
}

static bkt_text take(bkt_text *text, size_t size) {
    bkt_text taken = {text->data, size};
    *text = (bkt_text){text->data + size, text->size - size};
    return taken;
}

/* It is empty at the end. */
static bkt_text take_line(bkt_text *text) {
    bkt_text line = {text->data, 0};
    bkt_take_line(text, &line);
    return line;
}

/* Takes what lies between separators. It is empty at the end. */
static bkt_text take_field(bkt_text *text) {
    uint32_t point;
    size_t size = 0;
    while (size < text->size) {
        size_t length = bkt_decode(text->data + size, &point);
        if (!is_separator(point))
            size += length;
        else if (size == 0)
            take(text, length);
        else
            break;
    }
    bkt_text field = take(text, size);
    if (size > 2 && field.data[0] == '\'' && field.data[size - 1] == '\'')
        return (bkt_text){field.data + 1, size - 2};
    return field;
}

/* Conjoining jamo compose with what comes before them, as marks do. */
static bool continues_letter(uint32_t point) {
    return bkt_is_mark(point) || (point >= 0x1160 && point <= 0x11FF);
}

static bkt_text take_letter(bkt_text *text) {
    uint32_t point;
    size_t size = bkt_decode(text->data, &point);
    for (size_t length; size < text->size; size += length) {
        length = bkt_decode(text->data + size, &point);
        if (!continues_letter(point))
            break;
    }
    return take(text, size);
}

static size_t count_letters(bkt_text text) {
    size_t count = 0;
    for (; text.size; count++)
        take_letter(&text);
    return count;
}

static void add_cell(reader *reader, bkt_text cell) {
    bkt_buffer_append(&reader->bytes, cell.data, cell.size);
    bkt_buffer_append(&reader->bytes, "", 1);
    reader->cells++;
}

static void add_letters(reader *reader, bkt_text letters) {
    while (letters.size && reader->cells <= BKT_MAX_BOARD_CELLS)
        add_cell(reader, take_letter(&letters));
}

/* A line of a drawn table, such as +---+---+ or |---|---|. */
static bool is_rule(bkt_text row) {
    for (size_t i = 0; i < row.size; i++)
        if (!strchr("+-=|: ", row.data[i]))
            return false;
    return (memmem(row.data, row.size, "+-", 2) && memmem(row.data, row.size, "-+", 2)) ||
           (memchr(row.data, '|', row.size) && memmem(row.data, row.size, "--", 2));
}

static bool has_cells(bkt_text row) {
    bkt_text rest = row, field = take_field(&rest);
    return field.size && !is_rule(row) && !bkt_text_equal(field, bkt_text_of("sep=")) &&
           !(field.size >= 3 && memcmp(field.data, "```", 3) == 0);
}

/* A spreadsheet's delimiters, by which an empty cell shows. It would shift those after it. */
static size_t count_delimiters(const char *from, const char *to) {
    size_t delimiters = 0;
    for (; from < to; from++)
        delimiters += *from == ',' || *from == ';' || *from == '\t';
    return delimiters;
}

static bkt_status add_row(reader *reader, bkt_text row) {
    if (!has_cells(row))
        return BKT_OK;
    size_t before = reader->cells;
    bkt_text rest = row, field = take_field(&rest), after = rest;
    size_t indent = has_opening(row) ? 0 : count_delimiters(row.data, field.data);
    if (reader->rows == 0)
        reader->indent = indent;
    if (take_field(&after).size == 0)
        add_letters(reader, field);
    else
        for (bkt_text last = field; field.size; last = field, field = take_field(&rest)) {
            if (indent != reader->indent || count_delimiters(last.data + last.size, field.data) > 1)
                return bkt_fail_at(reader->error, reader->line, "a cell is empty; put a . in it");
            if (count_letters(field) > LONGEST_CELL)
                return bkt_fail_at(reader->error, reader->line,
                                   "'%.*s' is too long for a cell; give only the board, with its "
                                   "rows on separate lines or split by /",
                                   field.size < MOST_QUOTED ? (int)field.size : 0, field.data);
            add_cell(reader, field);
        }
    size_t columns = reader->cells - before;
    if (reader->cells > BKT_MAX_BOARD_CELLS)
        return bkt_fail_at(reader->error, reader->line,
                           "the board has more cells than the limit of %d", BKT_MAX_BOARD_CELLS);
    if (reader->rows++ && columns != reader->columns)
        return bkt_fail_at(reader->error, reader->line,
                           "row %zu has %zu cell%s, but the first has %zu; a cell of two letters "
                           "needs spaces between the cells",
                           reader->rows, columns, columns == 1 ? "" : "s", reader->columns);
    reader->columns = columns;
    return BKT_OK;
}

/* Whether the text is N fields of N letters, which are too long to be cells, and so are rows. */
static bool is_square_of_fields(bkt_text text) {
    bkt_text field = take_field(&text);
    size_t side = count_letters(field), fields = 0;
    for (; field.size && count_letters(field) == side; field = take_field(&text))
        fields++;
    return side > LONGEST_CELL && fields == side && field.size == 0;
}

static bkt_status read_rows(reader *reader, bkt_text text) {
    bkt_status status = BKT_OK;
    if (is_square_of_fields(text)) {
        for (bkt_text field; !status && (field = take_field(&text)).size;)
            status = add_row(reader, field);
        return status;
    }
    for (size_t start = 0, at = 0; !status && at <= text.size; at++)
        if (at == text.size || text.data[at] == '/' || text.data[at] == '\n' ||
            is_closing((unsigned char)text.data[at])) {
            status = add_row(reader, (bkt_text){text.data + start, at - start});
            reader->line += at < text.size && text.data[at] == '\n';
            start = at + 1;
        }
    return status;
}

/* What a line would be as a row. */
typedef struct outline {
    size_t fields, letters, longest; /* the last in letters */
    size_t leading;                  /* the cells of the row that it may start with */
    bool set_apart;                  /* a blank line follows */
} outline;

static size_t cells_in(outline line) {
    return line.fields == 1 ? line.letters : line.fields;
}

/* Takes the next line that has cells, and outlines it. It has no fields at the end. */
static outline take_outline(bkt_text *text, bkt_text *line) {
    outline result = {0};
    do
        *line = take_line(text);
    while (text->size && !has_cells(*line));
    if (!has_cells(*line))
        return result;
    for (bkt_text rest = *line, field; (field = take_field(&rest)).size;) {
        size_t letters = count_letters(field);
        if (result.fields == 0 || (result.longest <= LONGEST_CELL && letters <= LONGEST_CELL))
            result.leading += letters > LONGEST_CELL ? letters : 1;
        result.fields++;
        result.letters += letters;
        result.longest = letters > result.longest ? letters : result.longest;
    }
    bkt_text rest = *text, next = take_line(&rest);
    result.set_apart = rest.size && take_field(&next).size == 0;
    return result;
}

/* A row is no title for having a cell too many, too few or too long, a space out of place, or a
 * remark after it. */
static bool is_title(bkt_text text, outline line, outline row) {
    text = bkt_trim_end(text);
    if (text.data[text.size - 1] == ':')
        return true;
    if (line.fields > 1)
        return line.longest > LONGEST_CELL &&
               (line.set_apart || (line.letters != row.letters && line.fields != row.fields &&
                                   line.leading != cells_in(row)));
    return line.letters > LONGEST_CELL && line.letters != cells_in(row) &&
           (row.fields > 1 || (line.set_apart && !row.set_apart));
}

/* Takes any titles off the text, judging them by the board's last row. */
static bkt_status pass_titles(reader *reader, bkt_text *text) {
    bkt_text line = *text, rest = *text;
    outline last = {0};
    for (const char *end = text->data + text->size; !last.fields && end > text->data;) {
        const char *start = end - 1;
        while (start > text->data && start[-1] != '\n')
            start--;
        last = take_outline(&(bkt_text){start, (size_t)(end - start)}, &line);
        end = start;
    }
    const char *last_row = line.data;
    if (!last.fields || (last.fields > 1 && last.longest > LONGEST_CELL))
        return BKT_OK;
    outline first = take_outline(&rest, &line);
    while (line.data < last_row && !memchr(line.data, '[', line.size) &&
           !(memchr(line.data, '/', line.size) && first.fields == 1) && is_title(line, first, last))
        first = take_outline(&rest, &line);
    while (text->data < line.data) {
        take_line(text);
        reader->line++;
    }
    outline second = take_outline(&rest, &line);
    if (first.set_apart && first.fields == 1 && first.letters > LONGEST_CELL &&
        line.data < last_row && !second.set_apart)
        return bkt_fail_at(reader->error, reader->line,
                           "this could be a title or a row; end a title with a colon, or remove "
                           "the blank line after a row");
    return BKT_OK;
}

/* One allocation holds the board, its pointers and its text. */
static bkt_status make_board(const reader *reader, bkt_board **board) {
    *board = reader->bytes.failed
                 ? NULL
                 : malloc(sizeof **board + reader->cells * sizeof(char *) + reader->bytes.size);
    if (!*board)
        return bkt_out_of_memory(reader->error);
    const char **cells = (const char **)(*board + 1);
    const char *text = memcpy(cells + reader->cells, reader->bytes.data, reader->bytes.size);
    for (size_t cell = 0; cell < reader->cells; text += strlen(text) + 1)
        cells[cell++] = text;
    **board = (bkt_board){reader->rows, reader->columns, cells};
    return BKT_OK;
}

bkt_status bkt_board_of_input(bkt_input *input, bkt_board **board, bkt_error *error) {
    *board = NULL;
    reader reader = {.line = 1, .error = error};
    bkt_text rows;
    bkt_status status = bkt_input_all(input, &rows, error);
    if (!status && rows.size && !(status = pass_titles(&reader, &rows)))
        status = read_rows(&reader, rows);
    if (!status)
        status = reader.cells ? make_board(&reader, board)
                              : bkt_fail_at(error, 0, "the board has no cells");
    bkt_buffer_free(&reader.bytes);
    return status;
}

bkt_status bkt_board_read(const char *text, size_t size, bkt_board **board, bkt_error *error) {
    *board = NULL;
    bkt_input *input;
    bkt_status status = bkt_input_from_text((bkt_text){text, size}, &input, error);
    if (!status)
        status = bkt_board_of_input(input, board, error);
    bkt_input_close(input);
    return status;
}

void bkt_board_free(bkt_board *board) {
    free(board);
}

/* The side of a square of that many cells, or 0. */
static uint32_t side_of(size_t cells) {
    uint32_t side = (uint32_t)sqrt((double)cells);
    return cells <= BKT_MAX_BOARD_CELLS && side * side == cells ? side : 0;
}

static bool is_ascii_letters(bkt_text text) {
    bool letters = true;
    for (size_t i = 0; i < text.size; i++)
        letters &= (unsigned char)((text.data[i] | 0x20) - 'a') < 26;
    return letters;
}

static bkt_status add_line(bkt_problem *problem, reader *reader, bkt_text line) {
    uint32_t side = side_of(line.size);
    if (side && is_ascii_letters(line))
        return bkt_scores_add_square(problem, line.data, side, reader->error);
    reader->bytes.size = reader->cells = reader->rows = 0;
    bkt_status status = bkt_check_text(line, reader->line, reader->error);
    if (status || (status = read_rows(reader, line)) || reader->cells == 0)
        return status;
    if (reader->rows == 1 && !memchr(line.data, '/', line.size)) {
        reader->rows = reader->columns = side_of(reader->cells);
        if (reader->rows == 0)
            return bkt_fail_at(reader->error, reader->line,
                               "%zu cells do not make a square; split the rows by /, and write a "
                               "Qu cell as q",
                               reader->cells);
    }
    bkt_board *board;
    if (!(status = make_board(reader, &board)))
        status = bkt_scores_add(problem, board, reader->error);
    if (status && reader->error)
        reader->error->line = reader->line;
    bkt_board_free(board);
    return status;
}

bkt_status bkt_scores_of_lines(bkt_text lines, const bkt_word_list *list,
                               const bkt_word_rules *rules, bkt_problem **problem,
                               bkt_error *error) {
    reader reader = {.line = 1, .error = error};
    bkt_status status = bkt_scores_new(list, rules, problem, error);
    for (bkt_text line; !status && bkt_take_line(&lines, &line); reader.line++)
        status = add_line(*problem, &reader, line);
    bkt_buffer_free(&reader.bytes);
    if (status) {
        bkt_problem_free(*problem);
        *problem = NULL;
    }
    return status;
}

bkt_status bkt_board_scores(const char *text, size_t size, const bkt_word_list *list,
                            const bkt_word_rules *rules, bkt_problem **problem, bkt_error *error) {
    *problem = NULL;
    bkt_input *input;
    bkt_text lines;
    bkt_status status = bkt_input_from_text((bkt_text){text, size}, &input, error);
    if (!status && !(status = bkt_input_all(input, &lines, error)))
        status = bkt_scores_of_lines(lines, list, rules, problem, error);
    bkt_input_close(input);
    return status;
}
