/* The steps of reading a ledger, and what they share. */
#ifndef BKT_FORMATS_LEDGER_READING_H
#define BKT_FORMATS_LEDGER_READING_H

#include "formats/ledger/amount.h"
#include "formats/ledger/ledger.h"
#include "formats/ledger/names.h"
#include "formats/ledger/sheet.h"

#define BKT_NOWHERE SIZE_MAX

typedef struct bkt_ledger_column {
    const char *name; /* "" if it has none */
    bkt_column_kind kind;
    const char *example; /* the first cell with a digit, or NULL */
    /* Cells of each sort. Those with a digit are numbered, and a time of day is one of the marks.
     */
    size_t filled, numbered, spaced, amounts, fractions, dates, currencies, sides, marks;
} bkt_ledger_column;

/* A row that stands for an invoice or the like: no header, heading or total. */
typedef struct bkt_ledger_entry {
    size_t row; /* of the sheet */
    size_t id;  /* an offset into `ids` */
    bool used, included;
} bkt_ledger_entry;

typedef struct bkt_ledger_reading {
    const bkt_ledger_options *options;
    bkt_error *error;
    bkt_sheet sheet;

    size_t header;             /* a row, or BKT_NOWHERE */
    size_t body;               /* the first row after it */
    size_t body_rows;          /* without headings */
    size_t width, named_width; /* the latter without nameless columns at the end */
    size_t usual_width;        /* of the rows in the body, with empty cells */
    bkt_ledger_column *columns;

    /* Columns, or BKT_NOWHERE. With `credit`, `amount` is the debit. */
    size_t amount, credit, id, currency, side;
    bool adds_credit; /* the two columns have signs of their own */
    char mark;

    bkt_ledger_entry *entries;
    size_t entry_count;
    bkt_buffer ids;
} bkt_ledger_reading;

/* The steps, in order. */
bkt_status bkt_ledger_find_header(bkt_ledger_reading *reading);
bkt_status bkt_ledger_survey(bkt_ledger_reading *reading);
bkt_status bkt_ledger_choose_amounts(bkt_ledger_reading *reading);
bkt_status bkt_ledger_choose_companions(bkt_ledger_reading *reading);
bkt_status bkt_ledger_check_title(bkt_ledger_reading *reading);
bkt_status bkt_ledger_choose_mark(bkt_ledger_reading *reading);
bkt_status bkt_ledger_find_entries(bkt_ledger_reading *reading);
bkt_status bkt_ledger_check_shapes(bkt_ledger_reading *reading);
bkt_status bkt_ledger_name_entries(bkt_ledger_reading *reading);
bkt_status bkt_ledger_select(bkt_ledger_reading *reading);

/* Removes the entries that a --where condition rules out, unless they are included. */
bkt_status bkt_ledger_filter(bkt_ledger_reading *reading);

/* A row's amount, in units of 10^-BKT_SUMS_MAX_DECIMALS. */
typedef struct bkt_ledger_value {
    __int128 wide;
    char decimal[BKT_AMOUNT_CHARS], currency[BKT_CURRENCY_CHARS];
} bkt_ledger_value;

/* `error` may be NULL. */
bkt_status bkt_ledger_value_of(const bkt_ledger_reading *reading, size_t row,
                               bkt_ledger_value *value, bkt_error *error);

/* The same for any text, with this decimal mark. */
bool bkt_ledger_wide(const char *text, char mark, __int128 *wide);

/* Decides the decimal mark of a column, or of two together. */
bkt_status bkt_ledger_mark_of(const bkt_ledger_reading *reading, size_t column, size_t other,
                              char *mark);

/* Finds a column by name, in any letter case, or by number. `option` is for the message. */
bkt_status bkt_ledger_column_named(const bkt_ledger_reading *reading, const char *option,
                                   bkt_text name, size_t *column);

/* Text with letter case and Unicode's spellings ironed out. Free it; NULL if there is no memory. */
char *bkt_ledger_fold(bkt_text text);

void bkt_ledger_warn(const bkt_ledger_reading *reading, size_t line, const char *format, ...)
    BKT_PRINTF(3, 4);

static inline const char *bkt_ledger_cell(const bkt_ledger_reading *reading, size_t row,
                                          size_t column) {
    return bkt_sheet_text(&reading->sheet, row, column);
}

static inline const char *bkt_ledger_id(const bkt_ledger_reading *reading, size_t entry) {
    return reading->ids.data + reading->entries[entry].id;
}

static inline size_t bkt_ledger_line(const bkt_ledger_reading *reading, size_t row) {
    return bkt_sheet_at(&reading->sheet, row)->line;
}

/* For messages about whole columns. */
static inline size_t bkt_ledger_top_line(const bkt_ledger_reading *reading) {
    return bkt_ledger_line(reading,
                           reading->header == BKT_NOWHERE ? reading->body : reading->header);
}

/* The first cell of a row that is not empty, to quote in messages. */
static inline const char *bkt_ledger_first_cell(const bkt_ledger_reading *reading, size_t row) {
    size_t column = 0;
    while (!*bkt_ledger_cell(reading, row, column))
        column++;
    return bkt_ledger_cell(reading, row, column);
}

static inline bool bkt_ledger_mostly(const bkt_ledger_column *column, size_t cells) {
    return cells > 0 && 2 * cells >= column->filled;
}

static inline bool bkt_has_digit(const char *text) {
    while (*text && (*text < '0' || *text > '9'))
        text++;
    return *text != '\0';
}

/* As in "1O.00" or "12.5x", but not "March 2026". */
bool bkt_looks_like_figure(const char *text);

#endif
