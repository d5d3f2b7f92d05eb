/* Finds rows whose fields have slipped into the wrong columns. */
#include <stdlib.h>

#include "formats/ledger/reading.h"

static const char digits[] = "0123456789";

/* Whether the amount and the next cell are the two halves of an unquoted 1,200.00 in a column that
 * otherwise holds no numbers, or of a 12,50 that makes the row too long. */
static bool amount_is_split(const bkt_ledger_reading *reading, size_t row) {
    size_t next = reading->amount + 1;
    if (reading->sheet.delimiter != ',' || next >= reading->width || next == reading->credit ||
        reading->columns[next].kind != BKT_COLUMN_UNKNOWN ||
        !bkt_sheet_is_amount(&reading->sheet, row, next) ||
        strchr(bkt_ledger_cell(reading, row, reading->amount), '.'))
        return false;
    const bkt_ledger_column *amounts = &reading->columns[reading->amount];
    const char *right = bkt_ledger_cell(reading, row, next);
    size_t lead = strspn(right, digits);
    if (reading->header != BKT_NOWHERE && (lead == 2 || lead == 3) &&
        bkt_sheet_at(&reading->sheet, row)->width >
            bkt_sheet_at(&reading->sheet, reading->header)->width)
        return true;
    return lead == 3 && right[3] == '.' && amounts->fractions &&
           2 * reading->columns[next].amounts <= amounts->filled;
}

/* Whether a short row has money just before the amount's place, where the others have none. */
static bool amount_is_early(const bkt_ledger_reading *reading, size_t row) {
    size_t before = reading->amount - 1;
    return reading->amount > 0 && bkt_sheet_is_amount(&reading->sheet, row, before) &&
           strpbrk(bkt_ledger_cell(reading, row, before), ".,") &&
           !bkt_column_is_money(reading->columns[before].kind) &&
           2 * reading->columns[before].fractions <= reading->columns[before].filled;
}

/* A row with more or fewer fields than the others has them in the wrong columns. This holds for
 * rows that are not in use too, since --where may have looked at the wrong cell. */
static bkt_status check_shape(const bkt_ledger_reading *reading, const bkt_ledger_entry *entry) {
    const bkt_sheet_row *at = bkt_sheet_at(&reading->sheet, entry->row);
    bool extra = at->width > reading->usual_width && at->width > reading->width &&
                 (reading->amount + 1 < reading->width || reading->credit != BKT_NOWHERE) &&
                 *bkt_ledger_cell(reading, entry->row, reading->amount + 1) &&
                 bkt_sheet_is_amount(&reading->sheet, entry->row, reading->amount + 1);
    for (size_t i = reading->named_width; i < at->width; i++)
        extra |= i < reading->width ? bkt_sheet_is_amount(&reading->sheet, entry->row, i)
                                    : *bkt_ledger_cell(reading, entry->row, i) != '\0';
    if (extra || amount_is_split(reading, entry->row))
        return bkt_fail_at(reading->error, at->line,
                           "this row has more fields than %s; put quotes around a field that "
                           "holds the separator",
                           reading->header == BKT_NOWHERE ? "the first" : "the header names");
    if (at->swallows)
        bkt_ledger_warn(reading, at->line,
                        "a quoted field runs on into the next line, which is read as part of it");
    if (at->width >= reading->usual_width || at->width >= reading->named_width || !at->amounts)
        return BKT_OK;
    if (amount_is_early(reading, entry->row))
        return bkt_fail_at(reading->error, at->line,
                           "this row has fewer fields than the others, and its amount seems to be "
                           "in the wrong one; add the missing separator");
    bool amount_is_last = at->width == reading->amount + 1 || at->width == reading->credit + 1;
    if (!amount_is_last || reading->columns[at->width].amounts)
        bkt_ledger_warn(reading, at->line,
                        "this row has fewer fields than the others; the last are taken as empty");
    return BKT_OK;
}

/* Lines such as 1001,250 and 1002,45 are amounts with a decimal comma, or ids and amounts. They
 * look like the latter if the ids count up, or if only some have three digits after the comma. */
static bool may_be_pairs(const bkt_ledger_reading *reading) {
    bool counting = reading->entry_count > 2, shorter = false, longer = false;
    unsigned long long last = 0;
    for (size_t i = 0; i < reading->entry_count; i++) {
        const char *text = bkt_ledger_cell(reading, reading->entries[i].row, 0);
        const char *comma = text + strspn(text, digits);
        if (comma == text || *comma != ',')
            return false;
        const char *rest = comma + 1 + (comma[1] == '-');
        if (rest[strspn(rest, digits)])
            return false;
        unsigned long long id = strtoull(text, NULL, 10);
        counting &= i == 0 || id == last + 1;
        last = id;
        shorter |= strlen(rest) < 3;
        longer |= strlen(rest) >= 3;
    }
    return counting || (shorter && longer);
}

/* With no header and one cell a line, a separator could pass for a mark inside an amount. */
static bkt_status check_bare_lines(const bkt_ledger_reading *reading) {
    size_t row = reading->entries[0].row, line = bkt_ledger_line(reading, row);
    const char *text = bkt_ledger_cell(reading, row, 0);
    size_t plain = strspn(text, "0123456789 ,");
    bool groups = strchr(text, ' ') || strchr(text, ',') != strrchr(text, ',');
    if (reading->entry_count == 1 && !text[plain] && groups && bkt_is_amount(text))
        return bkt_fail_at(reading->error, line,
                           "'%s' could be one amount or several; put one on each line, or give "
                           "--decimal if it is one",
                           text);
    if (reading->mark == ',' && may_be_pairs(reading))
        return bkt_fail_at(reading->error, line,
                           "'%s' could be one amount, or an id and an amount; give --decimal "
                           "comma, or add the header id,amount",
                           text);
    return BKT_OK;
}

bkt_status bkt_ledger_check_shapes(bkt_ledger_reading *reading) {
    if (!reading->sheet.delimiter && reading->header == BKT_NOWHERE && !reading->options->decimal)
        return check_bare_lines(reading);
    bkt_status status = BKT_OK;
    for (size_t i = 0; !status && i < reading->entry_count; i++)
        status = check_shape(reading, &reading->entries[i]);
    return status;
}
