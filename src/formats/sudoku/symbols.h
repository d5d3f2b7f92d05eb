/* From the signs that a puzzle is written in to its values. */
#ifndef BKT_FORMATS_SUDOKU_SYMBOLS_H
#define BKT_FORMATS_SUDOKU_SYMBOLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A sign is a cell as written, before the puzzle's size and symbols give it a meaning: a number
 * below BKT_SIGN_BLANK, a blank, or BKT_SIGN_LETTER plus an ASCII code. */
enum { BKT_SIGN_BLANK = 127, BKT_SIGN_LETTER = 128, BKT_SIGNS = 256 };

typedef struct {
    unsigned count;            /* 0 when the user has named no symbols */
    bool from_zero;            /* the first symbol is 0 */
    uint8_t values[BKT_SIGNS]; /* by sign; 0 for one that is no symbol */
} bkt_symbols;

/* Whether a character other than a digit is among them. */
static inline bool bkt_is_symbol(const bkt_symbols *symbols, char c) {
    return (unsigned char)c < BKT_SIGN_LETTER && symbols->values[BKT_SIGN_LETTER + c];
}

/* Reads symbols in order, with ranges: `0-F`, `1-9A-G`, `A-P`, `0-15` or `WORDPLAYS`. */
bool bkt_symbols_parse(const char *text, bkt_symbols *symbols);

/* Whether no sign is too large for a puzzle of this side. */
bool bkt_signs_within(const uint8_t *signs, unsigned count, unsigned side);

/* Whether signs count up by one, from 0, 1 or A, as the names of rows or columns do. */
bool bkt_signs_count_up(const uint8_t *signs, unsigned count);

typedef struct {
    unsigned row;
    char reason[200];
} bkt_sign_fault;

/* Turns the signs of a square into values, in place. Without symbols, it works out which of the
 * usual ones are meant, and refuses a square that can be read in two ways. */
bool bkt_symbols_decode(const bkt_symbols *symbols, unsigned size, uint8_t *cells,
                        bkt_sign_fault *fault);

#endif
