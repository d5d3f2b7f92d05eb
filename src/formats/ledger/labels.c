#include "formats/ledger/labels.h"

#include <stdlib.h>

bool bkt_ledger_repeats_header(const bkt_ledger_reading *reading, size_t row) {
    for (size_t i = 0; reading->header != BKT_NOWHERE && i < reading->width; i++)
        if (strcmp(bkt_ledger_cell(reading, row, i), reading->columns[i].name) != 0)
            return false;
    return reading->header != BKT_NOWHERE;
}

static bool has_date(const bkt_ledger_reading *reading, size_t row) {
    for (size_t i = 0; i < reading->width; i++)
        if (reading->columns[i].dates && bkt_is_date(bkt_ledger_cell(reading, row, i)))
            return true;
    return false;
}

static bool holds_money(const bkt_ledger_reading *reading, size_t column) {
    return column == reading->amount || column == reading->credit || column == reading->currency;
}

/* Line numbers may be the ids, and a row still lack all that the others have. */
static bool lacks_id(const bkt_ledger_reading *reading, size_t row) {
    if (reading->id != BKT_NOWHERE)
        return !*bkt_ledger_cell(reading, row, reading->id);
    bool lacks = false;
    for (size_t i = 0; i < reading->width; i++) {
        if (holds_money(reading, i))
            continue;
        if (*bkt_ledger_cell(reading, row, i))
            return false;
        lacks |= 2 * reading->columns[i].filled > reading->columns[reading->amount].filled;
    }
    return lacks;
}

static bool holds_numbers(const bkt_ledger_reading *reading, size_t column) {
    return column == reading->id || reading->columns[column].kind == BKT_COLUMN_ID;
}

/* Whether it has words, or no digit, where most rows have a document's number or a date; or stands
 * apart at the end. */
static bool is_odd(const bkt_ledger_reading *reading, size_t row) {
    for (size_t i = 0; i < reading->width; i++) {
        const bkt_ledger_column *column = &reading->columns[i];
        const char *text = bkt_ledger_cell(reading, row, i);
        if ((holds_numbers(reading, i) || column->dates) &&
            2 * column->numbered >= reading->body_rows &&
            (!bkt_has_digit(text) || (2 * column->spaced < column->filled && strchr(text, ' '))))
            return true;
    }
    return row + 1 == bkt_sheet_size(&reading->sheet) &&
           bkt_sheet_at(&reading->sheet, row)->after_gap;
}

static bool may_be_number(const char *text) {
    return bkt_has_digit(text) && !bkt_mentions_total(text) && !bkt_mentions_balance(text) &&
           !bkt_is_total_stars(text) && !(strpbrk(text, ".,") && bkt_is_amount(text));
}

static bool are_like_numbers(const char *one, const char *other) {
    return other && bkt_has_digit(other) && labs((long)strlen(one) - (long)strlen(other)) <= 1;
}

/* Whether it has a number like those of the others. A total at most repeats the one above, or
 * gives a short count of its rows. */
static bool has_own_number(const bkt_ledger_reading *reading, size_t row) {
    for (size_t i = 0; i < reading->width; i++) {
        const char *text = bkt_ledger_cell(reading, row, i);
        if (!holds_numbers(reading, i) || !may_be_number(text) ||
            (i != reading->id && strlen(text) < 3))
            continue;
        const char *above = row > reading->body ? bkt_ledger_cell(reading, row - 1, i) : "";
        if (strcmp(text, above) != 0 &&
            (are_like_numbers(text, above) || are_like_numbers(text, reading->columns[i].example)))
            return true;
    }
    return false;
}

/* Whether the id cannot be that of an entry of its own. */
static bool has_borrowed_id(const bkt_ledger_reading *reading, size_t row) {
    return is_odd(reading, row) ||
           (row > reading->body && strcmp(bkt_ledger_cell(reading, row, reading->id),
                                          bkt_ledger_cell(reading, row - 1, reading->id)) == 0);
}

/* A customer may be called Total Energies, so a row with an id of its own is a total only under a
 * label that says nothing else; and not even then if it has all that an entry has. */
bkt_row_label bkt_ledger_label_of(const bkt_ledger_reading *reading, size_t row) {
    const char *id = bkt_ledger_cell(reading, row, reading->id);
    bool mentioned =
        bkt_is_total_stars(id) || bkt_is_total_stars(bkt_ledger_first_cell(reading, row));
    bool aside = false; /* a total is mentioned, though perhaps not as the id */
    const bkt_sheet_cell *cell;
    for (size_t i = 0; i < reading->width && (cell = bkt_sheet_find(&reading->sheet, row, i));
         i++) {
        if (!cell->total && !cell->balance)
            continue;
        if (bkt_is_total_label(bkt_ledger_cell(reading, row, i)))
            return has_own_number(reading, row) && (!cell->total || has_date(reading, row))
                       ? BKT_NUMBERED_LABEL
                       : BKT_TOTAL_LABEL;
        aside |= cell->total && !has_date(reading, row);
        mentioned |= i == reading->id || !*id || (aside && has_borrowed_id(reading, row));
    }
    if (!mentioned && !lacks_id(reading, row))
        return aside || is_odd(reading, row) ? BKT_ODD_LABEL : BKT_NO_LABEL;
    if (has_own_number(reading, row))
        return BKT_NUMBERED_LABEL;
    return has_date(reading, row) ? BKT_DATED_LABEL : mentioned ? BKT_TOTAL_LABEL : BKT_NO_ID;
}

/* Whether text is, or ends in, a row that was split another way: "A-7;12.00" or "A-7 12.00". */
static bool ends_in_amount(const char *text) {
    const char *last = text + strlen(text);
    while (last > text && !strchr(" ;|", last[-1]))
        last--;
    const char *comma = strrchr(last, ',');
    bool marked = strpbrk(last, ".,") || (last > text && last[-1] != ' ');
    return (marked && bkt_is_amount(last)) || (comma && bkt_is_amount(comma + 1));
}

/* Whether text that is alone on its row cannot be the id of a row that has lost its amount. */
static bool is_unlike_ids(const bkt_ledger_reading *reading, size_t row, const char *text) {
    const bkt_sheet_row *at = bkt_sheet_at(&reading->sheet, row);
    const char *space = strchr(text, ' ');
    if (bkt_mentions_total(text) || bkt_mentions_balance(text) ||
        (space && (strchr(space + 1, ' ') || at->after_gap)))
        return true;
    /* No entry has anything in this column. */
    if (reading->columns[0].filled == 0 && *bkt_ledger_cell(reading, row, 0))
        return true;
    if (!*bkt_ledger_cell(reading, row, reading->id))
        return !bkt_has_digit(text);
    const bkt_ledger_column *ids = &reading->columns[reading->id];
    if (bkt_has_digit(text))
        return space && ids->numbered == 0 && reading->width > 2;
    return bkt_ledger_mostly(ids, ids->numbered) || (space && reading->width > 2);
}

/* A line below the header such as ",(EUR),(EUR)". */
static bool gives_units(const bkt_ledger_reading *reading, size_t row) {
    for (size_t i = 0; row == reading->body && i < reading->width; i++) {
        const char *text = bkt_ledger_cell(reading, row, i);
        char code[BKT_CURRENCY_CHARS];
        bool bracketed = (*text == '(' || *text == '[') && !bkt_has_digit(text);
        if (*text && !bracketed && strcmp(text, "-") != 0 && !bkt_currency_read(text, code))
            return false;
    }
    return row == reading->body && reading->width > 1;
}

static bool mentions_balance(const bkt_ledger_reading *reading, size_t row) {
    for (size_t i = 0; i < reading->width; i++)
        if (bkt_mentions_balance(bkt_ledger_cell(reading, row, i)))
            return true;
    return false;
}

bool bkt_ledger_is_heading(const bkt_ledger_reading *reading, size_t row) {
    const bkt_sheet_row *at = bkt_sheet_at(&reading->sheet, row);
    const char *text = bkt_ledger_first_cell(reading, row);
    if (reading->width == 1)
        return at->after_gap && row + 1 == bkt_sheet_size(&reading->sheet) && strchr(text, ' ') &&
               !bkt_has_digit(text);
    if (*bkt_ledger_cell(reading, row, reading->amount) ||
        *bkt_ledger_cell(reading, row, reading->credit))
        return gives_units(reading, row);
    if (at->filled > 1)
        return bkt_ledger_label_of(reading, row) == BKT_TOTAL_LABEL ||
               (mentions_balance(reading, row) && !has_own_number(reading, row));
    return !at->amounts && !ends_in_amount(text) && is_unlike_ids(reading, row, text);
}

/* Whether a row is prose, and no entry whose amount is missing or damaged. */
static bool is_note(const bkt_ledger_reading *reading, size_t row) {
    const char *amount = bkt_ledger_cell(reading, row, reading->amount);
    const char *text = bkt_ledger_first_cell(reading, row);
    if (*amount && amount[strlen(amount) - 1] == '%')
        return bkt_mentions_total(text);
    if (reading->width == 1 || bkt_sheet_at(&reading->sheet, row)->amounts ||
        (bkt_looks_like_figure(amount) && !bkt_is_date(amount)) || ends_in_amount(text))
        return false;
    size_t first = 0;
    while (first + 1 < reading->width && !*bkt_ledger_cell(reading, row, first))
        first++;
    const bkt_ledger_column *column = &reading->columns[first];
    bool prose = strchr(text, ' ') && 2 * column->numbered >= column->filled &&
                 4 * column->spaced <= 3 * column->filled && !bkt_is_date(text);
    return prose || text[strlen(text) - 1] == ':' || bkt_ledger_is_heading(reading, row);
}

size_t bkt_ledger_first_note(const bkt_ledger_reading *reading) {
    size_t first = bkt_sheet_size(&reading->sheet);
    for (size_t row = first; row-- > reading->body + 1 && is_note(reading, row);)
        if (bkt_sheet_at(&reading->sheet, row)->after_gap ||
            bkt_sheet_at(&reading->sheet, row)->filled == 1)
            first = row;
    return first;
}
