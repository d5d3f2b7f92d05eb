/* Rewrites the many spellings of a line of cells as the few that line.c knows. */
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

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

/* The cells after "board = ", where a program's source names its grid. */
static char *skip_assignment(char *line) {
    char *sign = strchr(line, '=');
    char *value = sign ? sign + 1 + strspn(sign + 1, " ") : NULL;
    return sign && *value && strchr("[({", *value) && !memchr(line, ',', (size_t)(sign - line))
               ? value
               : line;
}

/* "| 8 |   | 3 |" is a table, as in Markdown, whose empty fields are blanks: it becomes " 8 ,   , 3
 * ". */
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

/* R writes a missing number as NA, and others as NaN. */
static void blank_missing(char *line) {
    for (char *word = line; (word = strpbrk(word, "Nn")); word++) {
        size_t length = strcspn(word, BKT_CELL_SEPARATORS);
        bool starts = word == line || strchr(BKT_CELL_SEPARATORS, word[-1]);
        if (starts && ((length == 2 && word[0] == 'N' && word[1] == 'A') ||
                       (length == 3 && strncasecmp(word, "nan", 3) == 0))) {
            memset(word, ' ', length);
            *word = '.';
        }
        word += length - 1;
    }
}

char *bkt_sudoku_line_clean(bkt_text raw, bkt_line_buffers *buffers) {
    char *line = buffers->text;
    copy_plainly(raw, line);
    const char *first = line + strspn(line, " \t\"");
    bool rule = !line[strspn(line, BKT_CELL_SEPARATORS BKT_BLANKS "+-")] && strpbrk(line, "-=+");
    if (*first == '#' || strncmp(first, "//", 2) == 0 || strncmp(first, "```", 3) == 0 || rule) {
        return NULL;
    }
    /* A # before a digit numbers a puzzle: "Puzzle #3". */
    for (char *mark = strchr(line, '#'); mark; mark = strchr(mark + 1, '#')) {
        if (strchr(" \t", mark[-1]) && (mark[1] < '0' || mark[1] > '9')) {
            *mark = '\0';
            break;
        }
    }
    line = open_table(skip_assignment(line));
    blank_missing(line);
    return line;
}
