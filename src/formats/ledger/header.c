/* Finds the header, and accounts for what stands above it. */
#include "formats/ledger/reading.h"

enum { MAX_TITLE_ROWS = 50 };

static bool is_money_name(const bkt_ledger_reading *reading, size_t row, size_t column) {
    const char *name = bkt_ledger_cell(reading, row, column), *wanted = reading->options->column;
    return bkt_column_is_money(bkt_column_kind_of(name)) || (wanted && !strcasecmp(name, wanted));
}

static bool names_money(const bkt_ledger_reading *reading, size_t row) {
    for (size_t column = 0; column < bkt_sheet_at(&reading->sheet, row)->width; column++)
        if (is_money_name(reading, row, column))
            return true;
    return false;
}

static bool knows_every_name(const bkt_ledger_reading *reading, size_t row) {
    for (size_t column = 0; column < bkt_sheet_at(&reading->sheet, row)->width; column++) {
        const char *name = bkt_ledger_cell(reading, row, column);
        if (*name && (bkt_column_kind_of(name) == BKT_COLUMN_UNKNOWN || bkt_has_digit(name)))
            return false;
    }
    return true;
}

/* Whether a name of money stands above an amount, in the next row that has any. */
static bool heads_amounts(const bkt_ledger_reading *reading, size_t row) {
    const bkt_sheet *sheet = &reading->sheet;
    size_t below = row + 1;
    while (below + 1 < bkt_sheet_size(sheet) && below < row + MAX_TITLE_ROWS &&
           !bkt_sheet_at(sheet, below)->amounts)
        below++;
    for (size_t i = 0; below < bkt_sheet_size(sheet) && i < bkt_sheet_at(sheet, row)->width; i++)
        if (bkt_sheet_is_amount(sheet, below, i) && is_money_name(reading, row, i))
            return true;
    return false;
}

static size_t weigh_names(const bkt_ledger_reading *reading, size_t row) {
    size_t weight = 0;
    for (size_t column = 0; column < bkt_sheet_at(&reading->sheet, row)->width; column++) {
        const char *name = bkt_ledger_cell(reading, row, column);
        bkt_column_kind kind = bkt_column_kind_of(name);
        weight +=
            (kind != BKT_COLUMN_UNKNOWN && !bkt_has_digit(name)) + (kind == BKT_COLUMN_AMOUNT);
    }
    return weight;
}

/* Of two rows that name money, the earlier may be a title or head a summary, or the later may be an
 * entry that has a word such as "paid" for its amount. */
static bool outranks(const bkt_ledger_reading *reading, size_t row, size_t earlier, bool figures) {
    const bkt_sheet_row *at = bkt_sheet_at(&reading->sheet, row);
    size_t to_beat = bkt_sheet_at(&reading->sheet, earlier)->filled;
    bool better_names = weigh_names(reading, row) >= weigh_names(reading, earlier);
    if (figures)
        return at->filled > to_beat &&
               (at->after_gap || better_names || !heads_amounts(reading, earlier));
    if (at->filled > to_beat)
        return true;
    if (!heads_amounts(reading, earlier))
        return at->filled == to_beat || (at->filled > 1 && heads_amounts(reading, row));
    bool all_names = (at->filled > 1 || at->after_gap) && knows_every_name(reading, row);
    return heads_amounts(reading, row) &&
           (at->filled == to_beat ? better_names || all_names : better_names && all_names);
}

/* A title may have figures too, such as an account number. So the header names an amount and holds
 * none, and it must stand out from any figures above it. */
static size_t named_header(const bkt_ledger_reading *reading) {
    const bkt_sheet *sheet = &reading->sheet;
    size_t best = BKT_NOWHERE, widest_figures = 0;
    bool figures = false;
    for (size_t row = 0; row < bkt_sheet_size(sheet) && row < MAX_TITLE_ROWS; row++) {
        const bkt_sheet_row *at = bkt_sheet_at(sheet, row);
        if (at->amounts) {
            figures = true;
            widest_figures = at->filled > widest_figures ? at->filled : widest_figures;
            continue;
        }
        bool apart = best == BKT_NOWHERE && (at->after_gap || knows_every_name(reading, row));
        /* DATEV's first line is a record of its own, of another width than the table. */
        if (row == 1 && at->filled > 2 && bkt_sheet_size(sheet) > 2 &&
            at->width == bkt_sheet_at(sheet, 2)->width &&
            at->width != bkt_sheet_at(sheet, 0)->width)
            widest_figures = 0;
        if (at->filled + apart <= widest_figures || (figures && row + 1 == bkt_sheet_size(sheet)))
            continue;
        if ((at->filled > 1 ? names_money(reading, row) : heads_amounts(reading, row)) &&
            (best == BKT_NOWHERE || outranks(reading, row, best, figures)))
            best = row;
    }
    return best;
}

/* The header is then the row just above the first amount, if it is about as full. */
static void find_unnamed_header(bkt_ledger_reading *reading) {
    const bkt_sheet *sheet = &reading->sheet;
    size_t first = 0;
    while (first < bkt_sheet_size(sheet) && !bkt_sheet_at(sheet, first)->amounts)
        first++;
    if (first == bkt_sheet_size(sheet)) {
        reading->header = 0;
        return;
    }
    for (size_t row = 0; row < first; row++)
        if (bkt_sheet_at(sheet, row)->filled >= bkt_sheet_at(sheet, first)->filled)
            reading->header = row;
    reading->body = first;
    if (strcasecmp(bkt_ledger_first_cell(reading, first), "id") == 0)
        reading->header = first; /* such as id,2026 */
}

bkt_status bkt_ledger_find_header(bkt_ledger_reading *reading) {
    if (bkt_sheet_size(&reading->sheet) == 0)
        return bkt_fail_at(reading->error, 0, "the file has no amounts");
    reading->header = named_header(reading);
    if (reading->header == BKT_NOWHERE)
        find_unnamed_header(reading);
    if (reading->header != BKT_NOWHERE)
        reading->body = reading->header + 1;
    return BKT_OK;
}

bool bkt_looks_like_figure(const char *text) {
    size_t digits = 0, letters = 0;
    for (; *text; text++) {
        digits += *text >= '0' && *text <= '9';
        letters += (*text | 0x20) >= 'a' && (*text | 0x20) <= 'z';
    }
    return digits > letters;
}

/* Whether the row taken for the header has what looks like one of the ids below it. */
static bool has_id(const bkt_ledger_reading *reading, size_t row) {
    if (row != reading->header || reading->id == BKT_NOWHERE || reading->body_rows == 0)
        return false;
    const char *name = reading->columns[reading->id].name;
    const char *next = bkt_ledger_cell(reading, reading->body, reading->id);
    size_t letters = strcspn(name, "0123456789");
    return name[letters] && letters == strcspn(next, "0123456789") && !strncmp(name, next, letters);
}

/* What stands above the body could be a row that is damaged or out of place. */
bkt_status bkt_ledger_check_title(bkt_ledger_reading *reading) {
    const bkt_ledger_column *amounts = &reading->columns[reading->amount];
    bool sure =
        bkt_column_is_money(amounts->kind) || reading->options->column ||
        (reading->id != BKT_NOWHERE && reading->columns[reading->id].kind == BKT_COLUMN_ID &&
         !bkt_has_digit(reading->columns[reading->id].name));
    bool other_table = false;
    for (size_t row = 0; row < reading->body; row++) {
        const bkt_sheet_row *at = bkt_sheet_at(&reading->sheet, row);
        const char *text = bkt_ledger_cell(reading, row, reading->amount);
        size_t line = at->line;
        bool in_column = bkt_sheet_is_amount(&reading->sheet, row, reading->amount);
        other_table |= !at->amounts && at->filled > 1 && names_money(reading, row);
        if (sure && row != reading->header && (in_column || (other_table && at->amounts)))
            bkt_ledger_warn(reading, line, "'%s' stands above the header, and is left out",
                            in_column ? text : bkt_ledger_first_cell(reading, row));
        else if (!sure &&
                 ((bkt_looks_like_figure(text) && !bkt_is_date(text)) || has_id(reading, row)))
            return bkt_fail_at(reading->error, line, "cannot read the amount '%s'%s", text,
                               reading->width == 1 && strchr(text, ' ')
                                   ? "; fields are split by commas, semicolons or tabs"
                                   : "");
        else if (!sure)
            bkt_ledger_warn(reading, line, "'%s' is no amount, so this line is taken for %s",
                            *text ? text : bkt_ledger_first_cell(reading, row),
                            row == reading->header ? "the header" : "a title");
    }
    return BKT_OK;
}
