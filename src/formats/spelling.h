/* How the values of rows are written, and quoted for each format. */
#ifndef BKT_FORMATS_SPELLING_H
#define BKT_FORMATS_SPELLING_H

#include "search/tokens.h"

typedef enum bkt_format {
    BKT_FORMAT_TEXT,
    BKT_FORMAT_PRETTY,
    BKT_FORMAT_JSONL,
    BKT_FORMAT_CSV,
    BKT_FORMAT_SVG,
} bkt_format;

/* A value is its label, or else what `spell` writes, or else the number value + 1. */
typedef struct bkt_spelling {
    size_t count;           /* every value is below it */
    const bkt_text *labels; /* any UTF-8 */

    /* Writes at most BKT_SPELLED_SIZE - 2 bytes, of which only a comma may need quoting. */
    size_t (*spell)(const void *user, uint32_t value, char *text);
    const void *user;

    const char *separator; /* in text; default a space */
} bkt_spelling;

/* A `spell` for cell numbers, as row,column. Its `user` is the columns, a uint32_t. */
size_t bkt_spell_cell(const void *columns, uint32_t number, char *text);

/* A value's unquoted text, which may be in `room`. */
bkt_text bkt_spell_value(const bkt_spelling *spelling, uint32_t value, char room[BKT_SPELLED_SIZE]);

/* Tokens and what they point into. It must not move, and the spelling must outlive it. */
typedef struct bkt_speller {
    bkt_tokens tokens;
    const bkt_spelling *spelling;
    bkt_format format;
    bkt_buffer pool, starts;
} bkt_speller;

/* `pretty` and `svg` get the tokens of `text`. False if there is no memory; clear it either way. */
bool bkt_speller_init(bkt_speller *speller, const bkt_spelling *spelling, bkt_format format);
void bkt_speller_clear(bkt_speller *speller);

/* Append text as a JSON string, or as a CSV field that a spreadsheet does not run as a formula. */
bool bkt_append_json_string(bkt_buffer *out, bkt_text text);
bool bkt_append_csv_field(bkt_buffer *out, bkt_text text);

#endif
