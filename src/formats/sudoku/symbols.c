#include "formats/sudoku/symbols.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Ranges run through these, so that 0-F means the sixteen hexadecimal digits. */
static const char SEQUENCE[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
enum {
    DIGITS = 10,
    LETTERS = 26,
    UPPER_A = BKT_SIGN_LETTER + 'A',
    LOWER_A = BKT_SIGN_LETTER + 'a'
};

static unsigned sign_of(char symbol) {
    return (unsigned)(symbol >= '0' && symbol <= '9' ? symbol - '0' : BKT_SIGN_LETTER + symbol);
}

static bool add_symbol(bkt_symbols *symbols, char symbol) {
    if ((!strchr(SEQUENCE, symbol) && !strchr("@$%&!?~^<>", symbol)) ||
        symbols->values[sign_of(symbol)]) {
        return false;
    }
    symbols->values[sign_of(symbol)] = (uint8_t)++symbols->count;
    return true;
}

static bool add_range(bkt_symbols *symbols, char first, char last) {
    bool into_lower_case = first >= '0' && first <= '9' && last >= 'a' && last <= 'z';
    const char *from = strchr(SEQUENCE, first);
    const char *to = strchr(SEQUENCE, into_lower_case ? last - 'a' + 'A' : last);
    if (!from || !to || to < from) {
        return false;
    }
    while (from <= to && add_symbol(symbols, *from)) {
        from++;
    }
    return from > to;
}

/* Letter case matters only if the symbols have a letter in both cases. */
static void ignore_case(bkt_symbols *symbols) {
    uint8_t *upper = symbols->values + UPPER_A;
    uint8_t *lower = symbols->values + LOWER_A;
    for (unsigned i = 0; i < LETTERS; i++) {
        if (upper[i] && lower[i]) {
            return;
        }
    }
    for (unsigned i = 0; i < LETTERS; i++) {
        upper[i] = lower[i] = upper[i] | lower[i];
    }
}

/* Numbers in order from 0 or 1, with letters standing for 10 and up. */
static void count_from(bkt_symbols *symbols, unsigned first) {
    symbols->from_zero = first == 0;
    for (unsigned number = first; number < BKT_SIGN_BLANK; number++) {
        symbols->values[number] = (uint8_t)(number - first + 1);
    }
    for (unsigned i = 0; i < LETTERS; i++) {
        symbols->values[UPPER_A + i] = symbols->values[LOWER_A + i] = symbols->values[DIGITS + i];
    }
}

bool bkt_symbols_parse(const char *text, bkt_symbols *symbols) {
    *symbols = (bkt_symbols){.from_zero = text[0] == '0'};
    if ((text[0] == '0' || text[0] == '1') && text[1] == '-' && text[2] &&
        !text[2 + strspn(text + 2, "0123456789")]) {
        unsigned first = (unsigned)(text[0] - '0');
        unsigned long last = strtoul(text + 2, NULL, DIGITS);
        count_from(symbols, first);
        symbols->count = (unsigned)(last + 1 - first);
        return last >= first && last < BKT_SIGN_BLANK;
    }
    while (*text) {
        bool range = text[1] == '-' && text[2];
        if (!(range ? add_range(symbols, text[0], text[2]) : add_symbol(symbols, text[0]))) {
            return false;
        }
        text += range ? 3 : 1;
    }
    ignore_case(symbols);
    /* Where A is the eleventh digit, a file may as well write 10. */
    for (unsigned i = 0; symbols->values[DIGITS - 1] && i < LETTERS; i++) {
        symbols->values[DIGITS + i] = symbols->values[UPPER_A + i];
    }
    return symbols->count > 0;
}

bool bkt_signs_within(const uint8_t *signs, unsigned count, unsigned side) {
    for (unsigned i = 0; i < count; i++)
        if (signs[i] > side && signs[i] != BKT_SIGN_BLANK)
            return false;
    return true;
}

bool bkt_signs_count_up(const uint8_t *signs, unsigned count) {
    for (unsigned i = 1; i < count; i++)
        if (signs[i] != signs[0] + i)
            return false;
    return count && (signs[0] <= 1 || signs[0] == UPPER_A || signs[0] == LOWER_A);
}

/* The first cell that is neither blank nor one of the first `size` symbols; else size * size. */
static unsigned first_stranger(const bkt_symbols *symbols, unsigned size, const uint8_t *cells) {
    unsigned cell = 0;
    for (; cell < size * size; cell++) {
        unsigned value = symbols->values[cells[cell]];
        if (value ? value > size : cells[cell] != BKT_SIGN_BLANK && cells[cell] != 0) {
            break;
        }
    }
    return cell;
}

static bool fits(const bkt_symbols *symbols, unsigned size, const uint8_t *cells) {
    return first_stranger(symbols, size, cells) == size * size;
}

/* Whether there is a 0, but never two in a row or a column. */
static bool zeros_are_apart(unsigned size, const uint8_t *cells) {
    bool in_row[BKT_SIGN_BLANK] = {0};
    bool in_column[BKT_SIGN_BLANK] = {0};
    bool any = false;
    for (unsigned cell = 0; cell < size * size; cell++) {
        if (cells[cell] == 0) {
            if (in_row[cell / size] || in_column[cell % size]) {
                return false;
            }
            any = in_row[cell / size] = in_column[cell % size] = true;
        }
    }
    return any;
}

static bool has_letter(unsigned size, const uint8_t *cells) {
    for (unsigned cell = 0; cell < size * size; cell++) {
        if (cells[cell] >= BKT_SIGN_LETTER) {
            return true;
        }
    }
    return false;
}

static bool choose_symbols(bkt_symbols *symbols, unsigned size, const uint8_t *cells,
                           bkt_sign_fault *fault) {
    count_from(symbols, 1);
    bool letters = size >= DIGITS && has_letter(size, cells);
    if (letters) {
        bkt_symbols alphabet;
        if (bkt_symbols_parse("A-Z", &alphabet) && fits(&alphabet, size, cells)) {
            bool doubt = fits(symbols, size, cells);
            *symbols = alphabet;
            (void)snprintf(fault->reason, sizeof fault->reason,
                           "A may be 1 or 10; give --symbols A-Z or --symbols 1-Z");
            return !doubt;
        }
    }
    if (size == 1 || !zeros_are_apart(size, cells)) {
        return true;
    }
    bkt_symbols from_zero = {0};
    count_from(&from_zero, 0);
    if (letters && size < DIGITS + LETTERS) {
        (void)snprintf(fault->reason, sizeof fault->reason,
                       "0 may be a symbol or a blank; give --symbols 0-%c or --symbols 1-%c",
                       SEQUENCE[size - 1], SEQUENCE[size]);
    } else {
        (void)snprintf(fault->reason, sizeof fault->reason,
                       "0 may be a symbol or a blank; give --symbols 0-%u or --symbols 1-%u",
                       size - 1, size);
    }
    return !fits(&from_zero, size, cells);
}

bool bkt_symbols_decode(const bkt_symbols *symbols, unsigned size, uint8_t *cells,
                        bkt_sign_fault *fault) {
    bkt_symbols usual = {0};
    fault->row = 0;
    if (!symbols->count && !choose_symbols(&usual, size, cells, fault)) {
        return false;
    }
    const bkt_symbols *used = symbols->count ? symbols : &usual;
    unsigned stranger = first_stranger(used, size, cells);
    if (stranger < size * size) {
        fault->row = stranger / size;
        unsigned sign = cells[stranger];
        char written[8];
        (void)snprintf(written, sizeof written, sign < BKT_SIGN_LETTER ? "%d" : "'%c'",
                       (int)(sign % BKT_SIGN_LETTER));
        (void)snprintf(fault->reason, sizeof fault->reason,
                       "%s at %u,%u is neither a blank (. 0 -1 _ *) nor %s of a %ux%u puzzle",
                       written, fault->row + 1, stranger % size + 1,
                       symbols->count ? "among the --symbols" : "a number", size, size);
        return false;
    }
    for (unsigned cell = 0; cell < size * size; cell++) {
        cells[cell] = used->values[cells[cell]];
    }
    return true;
}
