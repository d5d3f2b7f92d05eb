/* Boards of letters as text: one board, or one a line to be scored. */
#include <math.h>
#include <stdlib.h>

#include "formats/input.h"
#include "problems/words/scores.h"

/* Between separators, up to this many letters are one cell, as in "Qu". */
enum { LONGEST_CELL = 2, MOST_QUOTED = 40 };

typedef struct reader {
    bkt_buffer bytes; /* the cells, each ended by a NUL */
    size_t cells, rows, columns;
    size_t line;
    bkt_error *error;
} reader;

static bool is_separator(uint32_t point) {
    if (point < 0x80)
        return point <= ' ' || point == ',' || point == ';' || point == '|' || point == '"';
    return utf8proc_category((utf8proc_int32_t)point) == UTF8PROC_CATEGORY_ZS;
}

static bkt_text take(bkt_text *text, size_t size) {
    bkt_text taken = {text->data, size};
    *text = (bkt_text){text->data + size, text->size - size};
    return taken;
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
    return take(text, size);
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

/* A line of a drawn table, such as +---+---+. */
static bool is_rule(bkt_text row) {
    for (size_t i = 0; i < row.size; i++)
        if (!strchr("+-= ", row.data[i]))
            return false;
    return memmem(row.data, row.size, "+-", 2) && memmem(row.data, row.size, "-+", 2);
}

/* Whether a spreadsheet left a cell empty between two fields, which would shift those after it. */
static bool skips_cell(bkt_text before, bkt_text field) {
    size_t delimiters = 0;
    for (const char *at = before.data + before.size; at < field.data; at++)
        delimiters += *at == ',' || *at == ';';
    return delimiters > 1;
}

static bkt_status add_row(reader *reader, bkt_text row) {
    size_t before = reader->cells;
    bkt_text rest = row, field = take_field(&rest), after = rest;
    if (field.size == 0 || is_rule(row) || bkt_text_equal(field, bkt_text_of("sep=")))
        return BKT_OK;
    if (take_field(&after).size == 0)
        add_letters(reader, field);
    else
        for (bkt_text last = field; field.size; last = field, field = take_field(&rest)) {
            if (skips_cell(last, field))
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
        if (at == text.size || text.data[at] == '/' || text.data[at] == '\n') {
            status = add_row(reader, (bkt_text){text.data + start, at - start});
            reader->line += at < text.size && text.data[at] == '\n';
            start = at + 1;
        }
    return status;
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

bkt_status bkt_board_read(const char *text, size_t size, bkt_board **board, bkt_error *error) {
    *board = NULL;
    reader reader = {.line = 1, .error = error};
    bkt_status status = bkt_check_text((bkt_text){text, size}, 1, error);
    if (!status && size)
        status = read_rows(&reader, (bkt_text){text, size});
    if (!status)
        status = reader.cells ? make_board(&reader, board)
                              : bkt_fail_at(error, 0, "the board has no cells");
    bkt_buffer_free(&reader.bytes);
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

bkt_status bkt_board_scores(const char *text, size_t size, const bkt_word_list *list,
                            const bkt_word_rules *rules, bkt_problem **problem, bkt_error *error) {
    reader reader = {.line = 1, .error = error};
    bkt_status status = bkt_scores_new(list, rules, problem, error);
    for (bkt_text rest = {text, size}, line; !status && rest.size; reader.line++) {
        if (!bkt_take_line(&rest, &line))
            line = take(&rest, rest.size);
        status = add_line(*problem, &reader, line);
    }
    bkt_buffer_free(&reader.bytes);
    if (status) {
        bkt_problem_free(*problem);
        *problem = NULL;
    }
    return status;
}
