/* Rewrites the many spellings of a line of cells as the few that line.c knows. */
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "formats/input.h"
#include "formats/sudoku/line.h"

/* What word processors and drawn boards put in the place of ASCII. */
static const char *look_alike(utf8proc_int32_t code) {
    static const char digits[][2] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    switch (code) {
    case 0x00B7: /* middle dot */
    case 0x2022: /* bullet */
        return ".";
    case 0x2026:
        return "...";
    case 0x2013: /* en dash */
    case 0x2014: /* em dash */
    case 0x2212: /* minus */
        return "-";
    case 0x2502: /* the upright box-drawing lines */
    case 0x2503:
    case 0x2551:
        return "|";
    case 0x200B: /* zero width space */
    case 0xFEFF: /* the byte order mark of a file that was appended */
        return "";
    case '\f':
        return " ";
    default:
        if (code != '\t' && utf8proc_category(code) == UTF8PROC_CATEGORY_CC)
            return "?";
        if (code >= 0xFF10 && code <= 0xFF19) /* full-width digits */
            return digits[code - 0xFF10];
        if (code >= 0x2500 && code < 0x2580) {
            return "-";
        }
        return code > 0x7F && utf8proc_category(code) == UTF8PROC_CATEGORY_ZS ? " " : NULL;
    }
}

static void copy_plainly(bkt_text raw, char *end) {
    const char *text = raw.data;
    size_t length = raw.size;
    for (size_t at = 0; at < length;) {
        if (text[at] >= ' ' && text[at] <= '~') {
            *end++ = text[at++];
            continue;
        }
        utf8proc_int32_t code;
        utf8proc_ssize_t bytes =
            utf8proc_iterate((const uint8_t *)text + at, (utf8proc_ssize_t)(length - at), &code);
        size_t taken = bytes > 0 ? (size_t)bytes : 1;
        const char *plain = bytes > 0 ? look_alike(code) : "?";
        size_t written = plain ? strlen(plain) : taken;
        memcpy(end, plain ? plain : text + at, written);
        end += written;
        at += taken;
    }
    *end = '\0';
}

/* Where the array that opens here is closed, or NULL. */
static char *array_end(char *text) {
    for (unsigned depth = 0; *text; text++)
        if (*text == '[')
            depth++;
        else if (*text == ']' && --depth == 0)
            return text;
    return NULL;
}

/* NumPy prints 5 as `5.`. A point is a blank in any array that has another kind of word. */
static void drop_points(char *array) {
    for (const char *at = array + 1; *at; at++)
        if (bkt_is_digit(at[-1]) && !bkt_is_digit(*at) ? *at != '.' || bkt_is_digit(at[1])
                                                       : *at == '.')
            return;
    for (char *point = array; (point = strchr(point, '.'));)
        *point = ' ';
}

static size_t count_cells(const char *from, const char *to) {
    size_t count = 0;
    for (; from < to; from++)
        count += bkt_is_digit(*from) || strchr(BKT_BLANKS, *from);
    return count;
}

/* The cells after "board = ", where a program's source names its grid. */
static char *skip_assignment(char *line) {
    char *sign = strchr(line, '=');
    char *value = sign ? sign + 1 + strspn(sign + 1, " ") : NULL;
    return sign && *value && strchr("[({", *value) && !memchr(line, ',', (size_t)(sign - line))
               ? value
               : line;
}

/* Takes the words off an array of cells, as in `np.array([[`, `"puzzle": [` or `]], dtype=int)`. */
static char *open_array(char *line) {
    char *type = strstr(line, "dtype="), *open = strchr(line, '[');
    if (!open)
        return line;
    if (type && type > open)
        *type = '\0';
    drop_points(open);
    char *before = open, *close = array_end(open);
    while (before > line && before[-1] == ' ')
        before--;
    if (before == line || !strchr("(:", before[-1]) ||
        count_cells(line, open) >= BKT_LEAST_PUZZLE ||
        (close && (close - open < 2 * BKT_LEAST_PUZZLE || !count_cells(open, close))))
        return line;
    if (close)
        close[1] = '\0';
    return open;
}

/* "| 8 |   | 3 |" is a table, as in Markdown, whose empty fields are blanks: its bars become
 * commas. */
static char *open_table(char *line) {
    char *first = line + strspn(line, " "), *last = strrchr(line, '|');
    if (*first != '|' || last[1 + strspn(last + 1, " ")] || strpbrk(line, ",;\t" BKT_BLANKS "-") ||
        strstr(line, "||"))
        return line;
    unsigned fields = 0, empty = 0;
    for (const char *field = first + 1; field <= last; field = strchr(field, '|') + 1) {
        const char *word = field + strspn(field, " "), *after = word + strcspn(word, " |");
        if (after[strspn(after, " ")] != '|')
            return line;
        fields++;
        empty += word == after;
    }
    if (fields < BKT_SUDOKU_MIN_SIZE || !empty)
        return line;
    *last = '\0';
    for (char *bar = first + 1; (bar = strchr(bar, '|'));)
        *bar = ',';
    return first + 1;
}

/* How R, NumPy, Python and JSON write a missing number. */
static void blank_missing(char *word, size_t length) {
    static const char *const names[] = {"NA", "NaN", "nan", "NAN", "None", "null"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (length == strlen(names[i]) && memcmp(word, names[i], length) == 0) {
            memset(word, ' ', length);
            *word = '.';
        }
    }
}

/* NumPy saves 12 as 1.200e+01. A whole number below 100 in that form becomes plain. */
static void drop_exponent(char *word, size_t length) {
    char *end = word + length, *units = word + (*word == '-'), *at = units + 1, second = '0';
    bool tens = end[-1] == '1';
    if (length < strlen("1e+00") || !bkt_is_digit(*units))
        return;
    at += *at == '.';
    if (tens && bkt_is_digit(*at))
        second = *at++;
    at += strspn(at, "0");
    if (at + strlen("e+00") == end &&
        strncasecmp(at, tens ? "e+01" : "e+00", strlen("e+00")) == 0) {
        memset(units + 1, ' ', (size_t)(end - units - 1));
        units[1] = (char)(tens ? second : ' ');
    }
}

static void respell_numbers(char *line) {
    if (!strpbrk(line, "Nn+"))
        return;
    for (size_t length; *(line += strspn(line, BKT_CELL_SEPARATORS)); line += length) {
        length = strcspn(line, BKT_CELL_SEPARATORS);
        blank_missing(line, length);
        drop_exponent(line, length);
    }
}

char *bkt_sudoku_line_clean(bkt_text raw, bkt_line_buffers *buffers) {
    char *line = buffers->text;
    copy_plainly(raw, line);
    const char *first = line + strspn(line, " \t\"");
    bool rule = !line[strspn(line, BKT_CELL_SEPARATORS BKT_BLANKS "+-")] && strpbrk(line, "-=+");
    bool closing_record = strncmp(first, "{\"status\":", strlen("{\"status\":")) == 0;
    if (*first == '#' || strncmp(first, "//", 2) == 0 || strncmp(first, "```", 3) == 0 || rule ||
        closing_record)
        return NULL;
    /* A # before a digit numbers a puzzle: "Puzzle #3". */
    for (char *mark = strchr(line, '#'); mark; mark = strchr(mark + 1, '#')) {
        if (strchr(" \t", mark[-1]) && (mark[1] < '0' || mark[1] > '9')) {
            *mark = '\0';
            break;
        }
    }
    line = open_table(open_array(skip_assignment(line)));
    respell_numbers(line);
    return line;
}
