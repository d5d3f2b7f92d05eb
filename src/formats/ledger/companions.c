/* Chooses the columns that go with the amounts: their currency, their side and their ids. */
#include "formats/ledger/reading.h"

static bool is_free(const bkt_ledger_reading *reading, size_t column) {
    return column != reading->amount && column != reading->credit && column != reading->id &&
           column != reading->side && reading->columns[column].filled > 0;
}

static bool holds_currencies(const bkt_ledger_column *column) {
    return column->kind == BKT_COLUMN_CURRENCY || 4 * column->currencies > 3 * column->filled;
}

/* Whether a column is in the ledger's own currency: "Local amount", "Amount (EUR)". */
static bool is_converted(const bkt_ledger_column *column) {
    return bkt_names_home_currency(column->name) || bkt_mentions_currency(column->name);
}

static bool has_other_amounts(const bkt_ledger_reading *reading) {
    for (size_t i = 0; i < reading->width; i++)
        if (is_free(reading, i) &&
            reading->columns[i].kind == reading->columns[reading->amount].kind &&
            reading->columns[i].amounts && !is_converted(&reading->columns[i]))
            return true;
    return false;
}

/* A ledger may give each amount twice, as invoiced and converted, and each with its currency. */
static size_t find_currency(const bkt_ledger_reading *reading) {
    bool converted = is_converted(&reading->columns[reading->amount]);
    size_t best = BKT_NOWHERE, best_distance = SIZE_MAX;
    for (size_t i = 0; i < reading->width; i++) {
        if (!is_free(reading, i) || !holds_currencies(&reading->columns[i]))
            continue;
        size_t distance = i > reading->amount ? i - reading->amount : reading->amount - i;
        if (is_converted(&reading->columns[i]) != converted) {
            if (converted && has_other_amounts(reading))
                continue;
            distance += reading->width;
        }
        if (distance <= best_distance) {
            best = i;
            best_distance = distance;
        }
    }
    return best;
}

static bool holds_ids(const bkt_ledger_reading *reading, size_t index) {
    const bkt_ledger_column *column = &reading->columns[index];
    if (!is_free(reading, index) || holds_currencies(column) ||
        bkt_ledger_mostly(column, column->dates + column->marks) ||
        3 * column->filled < reading->body_rows)
        return false;
    return 2 * column->amounts <= column->filled || column->kind == BKT_COLUMN_ID;
}

static size_t find_ids(const bkt_ledger_reading *reading) {
    for (size_t i = 0; i < reading->width; i++)
        if (holds_ids(reading, i))
            return i;
    return BKT_NOWHERE;
}

/* Single letters may as well be ids or classes, so they need a header that says they are sides, or
 * a place right after the amounts. */
static bool tells_side(const bkt_ledger_reading *reading, size_t index) {
    const bkt_ledger_column *column = &reading->columns[index];
    if (!is_free(reading, index) || !bkt_ledger_mostly(column, column->sides))
        return false;
    if (column->kind == BKT_COLUMN_SIDE)
        return true;
    bool debits = false, credits = false, spelt_out = true;
    for (size_t row = reading->body; row < bkt_sheet_size(&reading->sheet); row++) {
        const char *text = bkt_ledger_cell(reading, row, index);
        int side = bkt_side_of(text);
        debits |= side > 0;
        credits |= side < 0;
        spelt_out &= side == 0 || text[1] != '\0';
    }
    if (!debits || !credits || column->sides != column->filled ||
        bkt_names_means_of_payment(column->name))
        return false;
    bool follows = index == reading->amount + 1 && index > 1 && column->kind != BKT_COLUMN_ID;
    if (spelt_out || follows || strcasecmp(column->name, "type") == 0)
        return true;
    if (index > 0)
        bkt_ledger_warn(
            reading, bkt_ledger_top_line(reading),
            "column %zu is not used for signs; name it D/C if it tells debits from credits",
            index + 1);
    return false;
}

/* Some exports sign their amounts and have a column of sides as well. Most amounts of one side then
 * have a minus, where a mere reversal gives one to few. */
static bool amounts_are_signed(const bkt_ledger_reading *reading) {
    size_t rows[2] = {0}, negatives[2] = {0};
    for (size_t row = reading->body; row < bkt_sheet_size(&reading->sheet); row++) {
        int side = bkt_side_of(bkt_ledger_cell(reading, row, reading->side));
        int sign = side ? bkt_amount_sign(bkt_ledger_cell(reading, row, reading->amount)) : 0;
        rows[side < 0] += sign != 0;
        negatives[side < 0] += sign < 0;
    }
    return 2 * negatives[0] > rows[0] || 2 * negatives[1] > rows[1];
}

bkt_status bkt_ledger_choose_companions(bkt_ledger_reading *reading) {
    reading->side = BKT_NOWHERE;
    reading->currency = find_currency(reading);
    for (size_t i = 0; reading->credit == BKT_NOWHERE && i < reading->width; i++)
        if (reading->side == BKT_NOWHERE && tells_side(reading, i))
            reading->side = i;
    if (reading->id == BKT_NOWHERE)
        reading->id = find_ids(reading);
    if (reading->side != BKT_NOWHERE && amounts_are_signed(reading))
        reading->side = BKT_NOWHERE;
    if (reading->side != BKT_NOWHERE)
        bkt_ledger_warn(reading, bkt_ledger_top_line(reading),
                        "column %zu tells debits from credits, so the credits count as negative",
                        reading->side + 1);
    return BKT_OK;
}
