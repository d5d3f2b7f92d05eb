/* The decimal mark of a column, and the amount of a row. */
#include <stdio.h>

#include "formats/ledger/reading.h"
#include "problems/sums/decimal.h"

bool bkt_ledger_wide(const char *text, char mark, __int128 *wide) {
    bkt_amount amount;
    bkt_decimal number;
    if (!bkt_amount_read(text, mark, &amount) || bkt_decimal_read(amount.decimal, &number, NULL))
        return false;
    *wide = bkt_decimal_wide(number);
    return true;
}

/* The first cell that shows something about the mark. */
typedef struct witness {
    const char *text;
    size_t line;
} witness;

typedef struct evidence {
    witness point, comma, either;
} evidence;

static void weigh(const bkt_ledger_reading *reading, size_t row, size_t column, evidence *seen) {
    if (!bkt_sheet_is_amount(&reading->sheet, row, column))
        return;
    const char *text = bkt_ledger_cell(reading, row, column);
    /* Two decimals are no thousands, so most cells could only repeat what is known. */
    const char *mark = strpbrk(text, ".,");
    if (!mark || (strlen(mark) == 3 && (*mark == '.' ? seen->point : seen->comma).text))
        return;
    bkt_amount with_point, with_comma;
    bool point = bkt_amount_read(text, '.', &with_point);
    bool comma = bkt_amount_read(text, ',', &with_comma);
    if (point && comma && strcmp(with_point.decimal, with_comma.decimal) == 0)
        return;
    witness *kind = point && comma ? &seen->either : point ? &seen->point : &seen->comma;
    if (!kind->text)
        *kind = (witness){text, bkt_ledger_line(reading, row)};
}

bkt_status bkt_ledger_mark_of(const bkt_ledger_reading *reading, size_t column, size_t other,
                              char *mark) {
    *mark = reading->options->decimal;
    if (*mark)
        return BKT_OK;
    evidence seen = {0};
    for (size_t row = reading->body; row < bkt_sheet_size(&reading->sheet); row++) {
        weigh(reading, row, column, &seen);
        weigh(reading, row, other, &seen);
    }
    if (seen.point.text && seen.comma.text) {
        bool point_first = seen.point.line < seen.comma.line;
        witness first = point_first ? seen.point : seen.comma;
        witness later = point_first ? seen.comma : seen.point;
        return bkt_fail_at(reading->error, later.line,
                           "'%s' needs a decimal %s, but '%s' on line %zu needs a decimal %s; "
                           "correct one, or choose with --decimal and --exclude the others",
                           later.text, point_first ? "comma" : "point", first.text, first.line,
                           point_first ? "point" : "comma");
    }
    if (seen.either.text && !seen.point.text && !seen.comma.text)
        return bkt_fail_at(reading->error, seen.either.line,
                           "the mark in '%s' could set off decimals or thousands, and no other "
                           "amount tells; give --decimal point or --decimal comma",
                           seen.either.text);
    *mark = seen.comma.text ? ',' : '.';
    return BKT_OK;
}

/* What signs the amounts of a column have, apart from any CR. */
typedef struct signs {
    bool positive, negative;
} signs;

static signs signs_in(const bkt_ledger_reading *reading, size_t column) {
    signs seen = {0};
    for (size_t row = reading->body; row < bkt_sheet_size(&reading->sheet); row++) {
        bkt_amount amount;
        if (bkt_amount_read(bkt_ledger_cell(reading, row, column), reading->mark, &amount) &&
            strpbrk(amount.decimal, "123456789"))
            *(amount.decimal[0] == '-' && !amount.credit ? &seen.negative : &seen.positive) = true;
    }
    return seen;
}

/* Some banks put a minus on all of one column. Debit minus credit would then give money in and
 * money out the same sign. */
static bkt_status check_signs(const bkt_ledger_reading *reading) {
    signs debits = signs_in(reading, reading->amount), credits = signs_in(reading, reading->credit);
    bool by_credits = credits.negative && !credits.positive && !debits.negative;
    if (!by_credits && !(debits.negative && !debits.positive && credits.positive))
        return BKT_OK;
    const char *debit = reading->columns[reading->amount].name;
    const char *credit = reading->columns[reading->credit].name;
    return bkt_fail_at(reading->error, bkt_ledger_top_line(reading),
                       "every amount under '%s' is negative; give --column '%s+%s' if the signs "
                       "already tell debits from credits, or else --column '%s-%s'",
                       by_credits ? credit : debit, debit, credit, debit, credit);
}

bkt_status bkt_ledger_choose_mark(bkt_ledger_reading *reading) {
    bkt_status status =
        bkt_ledger_mark_of(reading, reading->amount, reading->credit, &reading->mark);
    bool guessed_pair = reading->credit != BKT_NOWHERE && !reading->options->column;
    return !status && guessed_pair ? check_signs(reading) : status;
}

static bkt_status note_currency(const char *currency, size_t line, bkt_ledger_value *value,
                                bkt_error *error) {
    if (*currency && *value->currency && strcmp(currency, value->currency) != 0)
        return bkt_fail_at(error, line, "this row mixes the currencies %s and %s", value->currency,
                           currency);
    if (*currency)
        memcpy(value->currency, currency, BKT_CURRENCY_CHARS);
    return BKT_OK;
}

/* An empty cell is zero. */
static bkt_status read_cell(const bkt_ledger_reading *reading, size_t row, size_t column,
                            bkt_decimal *number, bkt_ledger_value *value, bkt_error *error) {
    const char *text = bkt_ledger_cell(reading, row, column);
    size_t line = bkt_ledger_line(reading, row);
    bkt_amount amount;
    *number = (bkt_decimal){0};
    if (!*text)
        return BKT_OK;
    if (!bkt_amount_read(text, reading->mark, &amount))
        return bkt_fail_at(error, line, "cannot read the amount '%s'%s", text,
                           strstr(text, "E+")     ? ", whose exponent may hide lost digits"
                           : !bkt_is_amount(text) ? ""
                           : reading->mark == '.' ? " with a decimal point"
                                                  : " with a decimal comma");
    if (bkt_decimal_read(amount.decimal, number, NULL))
        return bkt_fail_at(error, line, "the amount '%s' is past the limit of 18 digits", text);
    if (column == reading->credit && (amount.credit || reading->adds_credit))
        number->units = -number->units;
    return note_currency(amount.currency, line, value, error);
}

static bkt_status apply_side(const bkt_ledger_reading *reading, size_t row, bkt_decimal *number,
                             bkt_error *error) {
    const char *text = bkt_ledger_cell(reading, row, reading->side);
    int side = bkt_side_of(text);
    if (side == 0 && *text)
        return bkt_fail_at(error, bkt_ledger_line(reading, row), "'%s' is neither debit nor credit",
                           text);
    number->units *= side < 0 ? -1 : 1;
    return BKT_OK;
}

/* A column of currencies is more exact than a sign: its CAD may go with $. */
static void apply_currency_column(const bkt_ledger_reading *reading, size_t row,
                                  bkt_ledger_value *value) {
    const char *text = bkt_ledger_cell(reading, row, reading->currency);
    if (*text && !bkt_currency_read(text, value->currency)) {
        snprintf(value->currency, sizeof value->currency, "%s", text);
        bkt_drop_cut_character(value->currency);
    }
}

bkt_status bkt_ledger_value_of(const bkt_ledger_reading *reading, size_t row,
                               bkt_ledger_value *value, bkt_error *error) {
    size_t line = bkt_ledger_line(reading, row);
    *value = (bkt_ledger_value){0};
    if (!*bkt_ledger_cell(reading, row, reading->amount) &&
        !*bkt_ledger_cell(reading, row, reading->credit))
        return bkt_fail_at(error, line, "this row has no amount");
    bkt_decimal debit, credit;
    bkt_status status = read_cell(reading, row, reading->amount, &debit, value, error);
    if (status || (status = read_cell(reading, row, reading->credit, &credit, value, error)) ||
        (status = apply_side(reading, row, &debit, error)))
        return status;
    bkt_decimal net = {.places = debit.places > credit.places ? debit.places : credit.places,
                       .typed = debit.typed > credit.typed ? debit.typed : credit.typed};
    int64_t plus, minus;
    if (!bkt_decimal_units(debit, net.places, &plus) ||
        !bkt_decimal_units(credit, net.places, &minus))
        return bkt_fail_at(error, line, "debit minus credit is past the limit of 18 digits");
    net.units = plus - minus;
    value->wide = bkt_decimal_wide(net);
    bkt_decimal_write(net, value->decimal);
    apply_currency_column(reading, row, value);
    return BKT_OK;
}
