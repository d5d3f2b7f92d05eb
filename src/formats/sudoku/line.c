#include "formats/sudoku/line.h"

#include <stdio.h>
#include <string.h>

#include "formats/input.h"

#define DIGITS "0123456789"
#define DELIMITERS ",;\t"

/* The fewest cells of a row and of a puzzle that need letters or long numbers. */
enum { LEAST_LETTER_ROW = 10, LEAST_LETTER_PUZZLE = 100, LONGEST_ID = 7 };

static bool is_blank(char c) {
    return c == '.' || c == '_' || c == '*';
}
static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}
static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}
static bool is_letter(char c) {
    return is_upper(c) || is_lower(c);
}
static bool is_foreign(char c) {
    return (unsigned char)c >= 0x80;
}

/* The usual characters are told without a call. */
static inline bool is_separator(char c) {
    return c == ' ' || c == ',' ||
           (!bkt_is_digit(c) && c != '.' &&
            memchr(BKT_CELL_SEPARATORS, c, sizeof BKT_CELL_SEPARATORS - 1));
}

/* Moves `*text` to the next word between separators, and returns its length: 0 at the end. Words
 * are so short that strspn would take longer to start than to scan. */
static size_t next_word(char **text) {
    char *start = *text;
    while (is_separator(*start))
        start++;
    char *end = *text = start;
    while (*end && !is_separator(*end))
        end++;
    return (size_t)(end - start);
}

/* The sign of a word that is one cell, or -1. Spreadsheets write 5 as 5.0. */
static int sign_of_word(const char *word, size_t length) {
    size_t digits = 0;
    int number = 0;
    for (; digits < length && digits < 3 && bkt_is_digit(word[digits]); digits++)
        number = 10 * number + word[digits] - '0';
    bool decimal = length >= digits + 2 && word[digits] == '.' &&
                   strspn(word + digits + 1, "0") == length - digits - 1;
    if (digits && (digits == length || decimal))
        return number < BKT_SIGN_BLANK && (digits < 3 || *word != '0') ? number : -1;
    if ((length == 1 && is_blank(*word)) || (length >= 2 && word[0] == '-' && word[1] == '1' &&
                                             sign_of_word(word + 1, length - 1) == 1)) {
        return BKT_SIGN_BLANK;
    }
    return length == 1 && !is_foreign(*word) ? BKT_SIGN_LETTER + *word : -1;
}

typedef struct {
    size_t words, cell_words; /* the second are words that are one cell each */
    size_t length;            /* characters in words */
    size_t digits, blanks, upper, lower, foreign, distinct_letters;
    bool equal_words, spells, repeats_letter;
} census;

static census take_census(char *text, const bkt_symbols *symbols) {
    census found = {.equal_words = true};
    bool seen[BKT_SIGN_LETTER] = {0};
    for (size_t length; (length = next_word(&text)); text += length) {
        found.equal_words &= found.length == length * found.words;
        found.words++;
        found.cell_words += sign_of_word(text, length) >= 0;
        found.length += length;
        for (size_t i = 0; i < length; i++) {
            char c = text[i];
            found.digits += bkt_is_digit(c);
            found.blanks += is_blank(c);
            found.foreign += is_foreign(c);
            if (is_letter(c) || bkt_is_symbol(symbols, c)) {
                found.upper += is_upper(c) || bkt_is_symbol(symbols, c);
                found.lower += is_lower(c) && !bkt_is_symbol(symbols, c);
                found.spells |= i > 0 && is_letter(text[i - 1]) && text[i - 1] != c;
                found.repeats_letter |= seen[(int)c];
                found.distinct_letters += !seen[(int)c];
                seen[(int)c] = true;
            }
        }
    }
    return found;
}

/* How many cells a piece of a line has if it looks like a whole puzzle, even a damaged one. */
static size_t puzzle_length(char *piece, size_t length, const bkt_symbols *symbols) {
    if (length < BKT_LEAST_PUZZLE) {
        return 0;
    }
    char after = piece[length];
    piece[length] = '\0';
    census found = take_census(piece, symbols);
    piece[length] = after;
    if (found.words > 1) {
        return found.cell_words >= BKT_LEAST_PUZZLE && 8 * found.cell_words >= 7 * found.words
                   ? found.words
                   : 0;
    }
    size_t plain = found.digits + found.blanks;
    bool letters = (found.length >= LEAST_LETTER_PUZZLE || symbols->count) &&
                   (plain + found.upper == found.length || plain + found.lower == found.length);
    return found.length >= BKT_LEAST_PUZZLE && (letters || 8 * plain >= 7 * found.length)
               ? found.length
               : 0;
}

/* Cuts the line down to the first of its pieces that looks like a puzzle. That one may be shorter
 * than a later one: a damaged puzzle must not give way to the solution beside it. */
static char *narrow(char *line, const char *separators, const bkt_symbols *symbols) {
    size_t longest = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (char *piece = line; *piece; piece += strspn(piece, separators)) {
            size_t length = strcspn(piece, separators);
            size_t cells = puzzle_length(piece, length, symbols);
            if (pass == 1 && 2 * cells > longest) {
                piece[length] = '\0';
                return piece;
            }
            longest = cells > longest ? cells : longest;
            piece += length;
        }
    }
    return line;
}

/* Drops ids, ratings and other words from the ends of a square number of cells that stand apart. */
static char *trim_words(char *line) {
    char *first = NULL, *end = NULL, *word = line;
    size_t words = 0, cells = 0;
    for (size_t length; (length = next_word(&word)); word += length, words++) {
        if (sign_of_word(word, length) >= 0) {
            first = first ? first : word;
            end = word + length;
            cells++;
        }
    }
    if (cells == words || cells < BKT_LEAST_PUZZLE || !bkt_square_side(cells))
        return line;
    *end = '\0';
    return first;
}

static bool is_square_of_words(const census *found) {
    return found->equal_words && found->length == found->words * found->words;
}

static bool is_text(const census *found, const bkt_symbols *symbols) {
    size_t letters = found->upper + found->lower;
    size_t plain = found->digits + found->blanks;
    if (!letters) {
        return found->foreign > plain;
    }
    bool evenly_set = found->equal_words || found->cell_words == found->words;
    bool whole =
        found->length >= LEAST_LETTER_PUZZLE &&
        (found->words == 1 || found->cell_words == found->words || is_square_of_words(found));
    if (evenly_set && letters + plain == found->length && (!found->upper || !found->lower) &&
        (found->length >= LEAST_LETTER_ROW || (symbols->count && !found->lower)) &&
        (found->blanks || !found->repeats_letter || whole)) {
        return false;
    }
    /* One letter again and again is a blank of another habit. It must not pass for a title. */
    bool filler = (found->words == 1 || found->cell_words == found->words) &&
                  found->repeats_letter && found->distinct_letters == 1 &&
                  letters + plain == found->length && found->length >= BKT_SUDOKU_MIN_SIZE;
    if (filler || (plain >= BKT_LEAST_PUZZLE && plain > 2 * letters)) {
        return false;
    }
    return found->spells || !plain || found->foreign || (letters >= 3 && !found->blanks);
}

/* "Grid 01", "Hard puzzles:" or "id,puzzle,rating". */
static bool is_title(const char *line, const census *found) {
    const char *end = line + strlen(line);
    while (end > line && strchr(" \"" DELIMITERS, end[-1])) {
        end--;
    }
    const char *delimiter = strpbrk(line, DELIMITERS);
    if (delimiter && delimiter < end) {
        return !found->digits;
    }
    return end[-1] == ':' || (found->words > 1 && bkt_is_digit(end[-1]));
}

/* "2024-01-05", alone on its line. */
static bool is_date(const char *line, const census *found) {
    const char *start = line + strspn(line, BKT_CELL_SEPARATORS);
    return found->words == 1 && found->length == 10 && found->digits == 8 && start[4] == '-' &&
           start[7] == '-';
}

/* "17", or a rating such as "10.7". */
static bool is_id(char *line, const census *found) {
    size_t length = next_word(&line);
    return found->words == 1 && length <= LONGEST_ID && bkt_is_digit(line[0]) &&
           bkt_is_digit(line[length - 1]) && found->digits + 1 >= length;
}

static void add_sign(bkt_sudoku_line *line, uint8_t *signs, int sign) {
    if (line->count < BKT_LINE_MAX_CELLS) {
        signs[line->count] = (uint8_t)sign;
    }
    line->count++;
}

static void note_stray(bkt_sudoku_line *line, const char *word, size_t length) {
    if (!line->stray[0]) {
        snprintf(line->stray, sizeof line->stray, "%.*s", (int)length, word);
        bkt_drop_cut_character(line->stray);
    }
}

static void add_word(bkt_sudoku_line *line, uint8_t *signs, const char *word, size_t length,
                     const bkt_symbols *symbols) {
    int sign = sign_of_word(word, length);
    if (sign < 0 ||
        (sign > BKT_SIGN_LETTER && !is_letter(*word) && !bkt_is_symbol(symbols, *word))) {
        note_stray(line, word, length);
        sign = BKT_SIGN_BLANK;
    }
    /* A 0 at the start may number a row or a column. */
    line->marks_blanks |=
        sign == BKT_SIGN_BLANK || (sign == 0 && line->count && !symbols->from_zero);
    add_sign(line, signs, sign);
}

static void read_characters(bkt_sudoku_line *line, uint8_t *signs, char *text,
                            const bkt_symbols *symbols) {
    for (size_t length; (length = next_word(&text));) {
        for (const char *end = text + length; text < end;) {
            char character[5] = {*text++};
            size_t bytes = 1;
            while (bytes < 4 && ((unsigned char)*text & 0xC0) == 0x80) {
                character[bytes++] = *text++;
            }
            add_word(line, signs, character, bytes, symbols);
        }
    }
}

static unsigned count_delimiters(const char *from, const char *to, char delimiter) {
    unsigned count = 0;
    for (; from < to; from++) {
        count += *from == delimiter;
    }
    return count;
}

/* Cells that stand apart. If a delimiter is between every two, an empty field is a blank. */
static void read_words(bkt_sudoku_line *line, uint8_t *signs, char *text,
                       const bkt_symbols *symbols) {
    const char *found = strpbrk(text, ",;");
    char delimiter = (char)(found ? *found : '\t');
    bool tabs_align = delimiter == '\t' && strpbrk(text, BKT_BLANKS "-");
    bool fields = !tabs_align && !strpbrk(text, "[{(");
    const char *gap = text;
    for (size_t length; (length = next_word(&text)); gap = text += length) {
        unsigned delimiters = fields ? count_delimiters(gap, text, delimiter) : 0;
        if (!line->count) {
            line->indent = delimiters;
        } else if (!delimiters) {
            fields = false;
            line->indent = 0;
        }
        for (unsigned i = 1; line->count && i < delimiters; i++) {
            add_sign(line, signs, BKT_SIGN_BLANK);
        }
        add_word(line, signs, text, length, symbols);
    }
    line->padding = fields ? count_delimiters(gap, text, delimiter) : 0;
    line->padding += line->padding && !line->count;
}

/* Drops a solution that follows its puzzle with nothing to set it apart. */
static void drop_solution(bkt_sudoku_line *line, const uint8_t *signs) {
    unsigned half = (line->indent + line->count) / 2, own = half - line->indent;
    if (line->count <= BKT_LATIN_MAX_ORDER || line->count > BKT_LINE_MAX_CELLS ||
        line->indent >= half || own + half != line->count || !bkt_square_side(half))
        return;
    for (unsigned i = 0; i < own; i++) {
        uint8_t answer = signs[half + i];
        if (!answer || answer == BKT_SIGN_BLANK ||
            (signs[i] && signs[i] != BKT_SIGN_BLANK && signs[i] != answer))
            return;
    }
    line->count = own;
    line->padding = 0;
}

bkt_sudoku_line bkt_sudoku_line_scan(bkt_text text, const bkt_symbols *symbols,
                                     bkt_line_buffers *buffers) {
    char *rest = bkt_sudoku_line_clean(text, buffers);
    if (!rest) {
        return (bkt_sudoku_line){.kind = BKT_LINE_IGNORED};
    }
    census found = take_census(rest, symbols);
    if (found.words > 1 && found.length >= BKT_LEAST_PUZZLE && !is_square_of_words(&found)) {
        rest = narrow(narrow(rest, "\"", symbols), DELIMITERS, symbols);
        rest = trim_words(narrow(rest, BKT_CELL_SEPARATORS, symbols));
        found = take_census(rest, symbols);
    }
    if (is_date(rest, &found))
        return (bkt_sudoku_line){.kind = BKT_LINE_TEXT, .label = true};
    if (is_text(&found, symbols)) {
        bkt_sudoku_line words = {.kind = BKT_LINE_TEXT, .label = is_title(rest, &found)};
        bool digits = 2 * (found.digits + found.blanks) > found.length;
        words.mostly_digits =
            strpbrk(rest, DELIMITERS) ? found.cell_words && (digits || !words.label) : digits;
        rest += strspn(rest, BKT_CELL_SEPARATORS DIGITS BKT_BLANKS);
        note_stray(&words, rest, strcspn(rest, BKT_CELL_SEPARATORS DIGITS BKT_BLANKS));
        return words;
    }
    bkt_sudoku_line line = {.kind = BKT_LINE_CELLS,
                            .label = !strpbrk(rest, DELIMITERS) && is_id(rest, &found)};
    line.pens =
        (strchr(rest, '_') ? BKT_PEN_UNDERSCORE : 0) | (strchr(rest, '*') ? BKT_PEN_STAR : 0);
    line.stroke = line.pens && found.blanks == found.length && !strpbrk(rest, ".,;[");
    /* In a rule such as *_____*, the stars are only corners. */
    if (line.stroke && line.pens != BKT_PEN_STAR)
        line.pens = BKT_PEN_UNDERSCORE;
    /* Words are cells, unless they are the few groups of a row such as 12|34 or 530 070 000. */
    bool groups = found.equal_words && found.length > found.words && found.words < 4 &&
                  !strpbrk(rest, DELIMITERS "-[");
    line.spaced = !groups && 2 * found.cell_words >= found.words;
    if (line.spaced) {
        read_words(&line, buffers->signs, rest, symbols);
    } else {
        read_characters(&line, buffers->signs, rest, symbols);
    }
    drop_solution(&line, buffers->signs);
    if (!line.count && !line.padding) {
        line.kind = BKT_LINE_EMPTY;
    }
    return line;
}
