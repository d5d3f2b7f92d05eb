/* A board is a character a square, packed or with separators between them. Lines of other text
 * above or below it are passed over. In a spreadsheet's file with no dots, an empty field is a free
 * square. */
#include "formats/queens.h"

#include <utf8proc.h>

enum { SEPARATOR = -1, DELIMITER = -2, UNKNOWN = -3 };

static int meaning_of(utf8proc_int32_t character) {
    switch (character) {
    case '.':
    case '_':
    case 0xB7: /* a middle dot */
        return BKT_QUEENS_FREE;
    case '#':
    case 'X':
    case 'x':
        return BKT_QUEENS_BLOCKED;
    case 'Q':
    case 'q':
    case 0x2655: /* the white and the black queen */
    case 0x265B:
        return BKT_QUEENS_PLACED;
    case ',':
    case ';':
    case '\t':
        return DELIMITER;
    case ' ':
    case 0xA0:
    case '"':
    case '|':
        return SEPARATOR;
    default:
        return UNKNOWN;
    }
}

/* Takes one character off valid text. */
static int take_meaning(bkt_text *text) {
    utf8proc_int32_t character = (unsigned char)*text->data;
    utf8proc_ssize_t length = 1;
    if (character >= 0x80)
        length = utf8proc_iterate((const utf8proc_uint8_t *)text->data,
                                  (utf8proc_ssize_t)text->size, &character);
    *text = (bkt_text){text->data + length, text->size - (size_t)length};
    return meaning_of(character);
}

typedef struct line_survey {
    bkt_text unknown; /* the first such character */
    size_t squares, delimiters, unknowns;
    bool has_free;
} line_survey;

static line_survey survey_line(bkt_text line) {
    line_survey seen = {0};
    while (line.size) {
        const char *start = line.data;
        int meaning = take_meaning(&line);
        if (meaning == UNKNOWN && seen.unknowns++ == 0)
            seen.unknown = (bkt_text){start, (size_t)(line.data - start)};
        seen.squares += meaning >= 0;
        seen.delimiters += meaning == DELIMITER;
        seen.has_free |= meaning == BKT_QUEENS_FREE;
    }
    return seen;
}

/* Whether the board has fields with delimiters between them, and marks no free square. */
static bool blanks_are_free(bkt_text text) {
    bool delimited = false;
    for (bkt_text line; bkt_take_line(&text, &line);) {
        line_survey seen = survey_line(line);
        if (seen.unknown.size)
            continue;
        if (seen.has_free || seen.squares > seen.delimiters + 1)
            return false;
        delimited |= seen.delimiters > 0;
    }
    return delimited;
}

static void read_row(bkt_text line, bool fill_blanks, bkt_buffer *squares) {
    const uint8_t blank = BKT_QUEENS_FREE;
    bool empty_field = fill_blanks && survey_line(line).delimiters > 0;
    while (line.size) {
        int meaning = take_meaning(&line);
        uint8_t square = (uint8_t)meaning;
        if (meaning >= 0)
            bkt_buffer_append(squares, &square, 1);
        else if (meaning == DELIMITER && empty_field)
            bkt_buffer_append(squares, &blank, 1);
        if (meaning != SEPARATOR)
            empty_field = fill_blanks && meaning == DELIMITER;
    }
    if (empty_field)
        bkt_buffer_append(squares, &blank, 1);
}

/* A line such as +---+---+ or |---|---| between the rows, or a Markdown fence round them. */
static bool is_rule(bkt_text line) {
    line = bkt_trim(line);
    bool crossed = memchr(line.data, '+', line.size) || memchr(line.data, '|', line.size);
    bool ruled = memchr(line.data, '-', line.size) || memchr(line.data, '=', line.size);
    return (crossed && ruled && strspn(line.data, "+-=|: ") >= line.size) ||
           strncmp(line.data, "```", 3) == 0;
}

static bkt_status reject_character(bkt_text character, size_t line, bkt_error *error) {
    return bkt_fail_at(error, line,
                       "'%.*s' is not a square; write . for free, # for blocked and Q for a queen",
                       (int)character.size, character.data);
}

static bkt_status read_squares(bkt_text text, bkt_buffer *squares, size_t *size, bkt_error *error) {
    bool fill_blanks = blanks_are_free(text);
    size_t rows = 0, number = 0, last_row = 0, title_line = 0;
    bkt_text in_title = {0};
    for (bkt_text line; bkt_take_line(&text, &line);) {
        number++;
        if (is_rule(line))
            continue;
        line_survey seen = survey_line(line);
        bool like_row = seen.has_free && seen.squares > seen.unknowns;
        if (seen.unknown.size && (like_row || (rows && rows != *size)))
            return reject_character(seen.unknown, number, error);
        if (seen.unknown.size) {
            in_title = seen.unknown;
            title_line = number;
            continue;
        }
        size_t before = squares->size;
        read_row(line, fill_blanks, squares);
        size_t width = squares->size - before;
        if (squares->failed)
            return bkt_out_of_memory(error);
        if (!width)
            continue;
        if (rows && width != *size)
            return bkt_fail_at(error, number, "row %zu has %zu squares, but the first row has %zu",
                               rows + 1, width, *size);
        *size = width;
        last_row = number;
        if (++rows > BKT_QUEENS_MAX_BOARD || width > BKT_QUEENS_MAX_BOARD)
            return bkt_fail_at(error, number, "a board has at most %d rows and columns",
                               BKT_QUEENS_MAX_BOARD);
    }
    /* With a row missing, what passed for a title was a row with a slip in it. */
    if (title_line && (rows == 0 || rows < *size))
        return reject_character(in_title, title_line, error);
    if (rows == 0)
        return bkt_fail(error, BKT_BAD_INPUT, "there is no board; write a row of . # and Q a line");
    if (rows != *size)
        return bkt_fail_at(error, last_row, "the board is %zu by %zu, but must be square", rows,
                           *size);
    return BKT_OK;
}

bkt_status bkt_queens_read(bkt_input *input, bool unique, bkt_problem **problem, bkt_error *error) {
    *problem = NULL;
    bkt_text text;
    bkt_buffer squares = {0};
    size_t size = 0;
    bkt_status status = bkt_input_all(input, &text, error);
    if (status == BKT_OK)
        status = read_squares(text, &squares, &size, error);
    if (status == BKT_OK)
        status = bkt_queens_board(size, (const uint8_t *)squares.data, unique, problem, error);
    bkt_buffer_free(&squares);
    return status;
}

bkt_status bkt_queens_parse(const char *text, size_t length, bool unique, bkt_problem **problem,
                            bkt_error *error) {
    *problem = NULL;
    bkt_input *input;
    bkt_status status = bkt_input_from_text((bkt_text){text, length}, &input, error);
    if (status != BKT_OK)
        return status;
    status = bkt_queens_read(input, unique, problem, error);
    bkt_input_close(input);
    return status;
}
