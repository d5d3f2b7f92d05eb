/* Chooses the column of the amounts, and refuses to guess between equals. */
#include "formats/ledger/reading.h"

/* How much a column looks like the amounts. */
typedef enum claim { NO_CLAIM, WEAK_CLAIM, UNNAMED_CLAIM, NAMED_CLAIM } claim;

/* "Amount currency", "Amount due date" or DATEV's empty "Basis-Umsatz", beside a column that has
 * the amounts. */
static bool is_namesake(const bkt_ledger_reading *reading, const bkt_ledger_column *column) {
    if (column->kind != BKT_COLUMN_AMOUNT || column->currencies + column->dates != column->filled)
        return false;
    for (size_t i = 0; i < reading->width; i++) {
        bkt_column_kind kind = reading->columns[i].kind;
        if (reading->columns[i].amounts &&
            (kind == BKT_COLUMN_AMOUNT || kind == BKT_COLUMN_DEBIT || kind == BKT_COLUMN_CREDIT))
            return true;
    }
    return false;
}

static size_t only_column(const bkt_ledger_reading *reading, bkt_column_kind kind) {
    size_t found = BKT_NOWHERE;
    for (size_t i = 0; i < reading->width; i++) {
        if (reading->columns[i].kind != kind || is_namesake(reading, &reading->columns[i]))
            continue;
        if (found != BKT_NOWHERE)
            return BKT_NOWHERE;
        found = i;
    }
    return found;
}

/* Whether the balance moves by the amount from each row to the next, in either order of rows. */
static bool runs_with_mark(const bkt_ledger_reading *reading, size_t balance, size_t amount,
                           char mark) {
    size_t steps = 0, forward = 0, backward = 0;
    __int128 last_balance = 0, last_amount = 0, this_balance, this_amount;
    bool started = false;
    bool either_sign = only_column(reading, BKT_COLUMN_SIDE) != BKT_NOWHERE;
    enum { SAMPLE = 10000 };
    for (size_t row = reading->body; row < bkt_sheet_size(&reading->sheet) && row < SAMPLE; row++) {
        if (!bkt_ledger_wide(bkt_ledger_cell(reading, row, balance), mark, &this_balance) ||
            !bkt_ledger_wide(bkt_ledger_cell(reading, row, amount), mark, &this_amount))
            continue;
        __int128 rise = this_balance - last_balance;
        steps += started;
        forward += started && (rise == this_amount || (either_sign && rise == -this_amount));
        backward += started && (rise == -last_amount || (either_sign && rise == last_amount));
        last_balance = this_balance;
        last_amount = this_amount;
        started = true;
    }
    return steps > 0 && 4 * (forward > backward ? forward : backward) >= 3 * steps;
}

static claim claim_of(const bkt_ledger_reading *reading, size_t index, size_t named_amount) {
    const bkt_ledger_column *column = &reading->columns[index];
    if (column->kind == BKT_COLUMN_AMOUNT)
        return is_namesake(reading, column) ? NO_CLAIM : NAMED_CLAIM;
    if (!bkt_ledger_mostly(column, column->amounts) || column->sides == column->filled)
        return NO_CLAIM;
    size_t rows = named_amount == BKT_NOWHERE ? 0 : reading->columns[named_amount].amounts;
    switch (column->kind) {
    case BKT_COLUMN_BALANCE:
        return named_amount != BKT_NOWHERE && (runs_with_mark(reading, index, named_amount, '.') ||
                                               runs_with_mark(reading, index, named_amount, ','))
                   ? NO_CLAIM
                   : NAMED_CLAIM;
    case BKT_COLUMN_DEBIT:
    case BKT_COLUMN_CREDIT:
    case BKT_COLUMN_MONEY:
        return NAMED_CLAIM;
    case BKT_COLUMN_MINOR:
        return WEAK_CLAIM;
    case BKT_COLUMN_ID:
    case BKT_COLUMN_FIGURE:
        return column->fractions ? WEAK_CLAIM : NO_CLAIM;
    default:
        return column->fractions && 2 * column->amounts >= rows ? UNNAMED_CLAIM : WEAK_CLAIM;
    }
}

static bkt_status refuse_rivals(const bkt_ledger_reading *reading, claim least,
                                size_t named_amount) {
    bkt_buffer names = {0};
    size_t sparse = 0;
    for (size_t i = 0; i < reading->width; i++) {
        const char *name = reading->columns[i].name, *joint = names.size ? " or " : "";
        if (claim_of(reading, i, named_amount) < least)
            continue;
        sparse += reading->columns[i].filled < reading->body_rows;
        if (*name)
            bkt_buffer_printf(&names, "%s'%s'", joint, name);
        else
            bkt_buffer_printf(&names, "%s%zu", joint, i + 1);
    }
    bkt_status status =
        names.failed
            ? bkt_out_of_memory(reading->error)
            : bkt_fail_at(reading->error, bkt_ledger_top_line(reading),
                          "more than one column could hold the amounts; choose with "
                          "--column: %s%s",
                          names.data, sparse > 1 ? ", or one minus another, as 'In-Out'" : "");
    bkt_buffer_free(&names);
    return status;
}

static bkt_status guess_amounts(bkt_ledger_reading *reading) {
    size_t named_amount = only_column(reading, BKT_COLUMN_AMOUNT);
    size_t debit = only_column(reading, BKT_COLUMN_DEBIT);
    size_t credit = only_column(reading, BKT_COLUMN_CREDIT);
    size_t claims[NAMED_CLAIM + 1] = {0}, holder[NAMED_CLAIM + 1] = {0};
    bool says_amount = false;
    for (size_t i = 0; i < reading->width; i++) {
        claim strength = claim_of(reading, i, named_amount);
        claims[strength]++;
        holder[strength] = i;
        says_amount |= reading->columns[i].kind == BKT_COLUMN_AMOUNT && strength;
    }
    if (debit != BKT_NOWHERE && credit != BKT_NOWHERE && !says_amount) {
        reading->amount = debit;
        reading->credit = credit;
        return BKT_OK;
    }
    /* Only a name that says money outweighs other columns of numbers. A debit or a credit alone
     * does not, since its partner may have a name that is not known, and nor does a balance, which
     * may be running. */
    const bkt_ledger_column *named = &reading->columns[holder[NAMED_CLAIM]];
    bool sure = claims[NAMED_CLAIM] && named->kind != BKT_COLUMN_DEBIT &&
                named->kind != BKT_COLUMN_CREDIT &&
                (named->kind != BKT_COLUMN_BALANCE || bkt_names_open_part(named->name));
    claim least = sure ? UNNAMED_CLAIM : WEAK_CLAIM;
    size_t rivals = 0;
    for (claim strength = least; strength <= NAMED_CLAIM; strength++) {
        rivals += claims[strength];
        reading->amount = claims[strength] ? holder[strength] : reading->amount;
    }
    if (reading->width == 1)
        reading->amount = 0;
    else if (rivals == 0)
        return bkt_fail_at(reading->error, bkt_ledger_top_line(reading),
                           "no column holds amounts; fields are split by commas, semicolons or "
                           "tabs, and --column names the one to read");
    return rivals > 1 ? refuse_rivals(reading, least, named_amount) : BKT_OK;
}

/* A name, or else two names with a minus or a plus between them. */
static bkt_status find_stated_amounts(bkt_ledger_reading *reading, const char *stated) {
    bkt_status status =
        bkt_ledger_column_named(reading, "--column", bkt_text_of(stated), &reading->amount);
    bkt_ledger_reading quiet = *reading;
    quiet.error = NULL;
    for (const char *sign = strpbrk(stated, "-+"); status == BKT_BAD_INPUT && sign;
         sign = strpbrk(sign + 1, "-+")) {
        bkt_text debit = {stated, (size_t)(sign - stated)};
        if (!bkt_ledger_column_named(&quiet, "", debit, &reading->amount) &&
            !bkt_ledger_column_named(&quiet, "", bkt_text_of(sign + 1), &reading->credit)) {
            reading->adds_credit = *sign == '+';
            return BKT_OK;
        }
    }
    return status;
}

bkt_status bkt_ledger_choose_amounts(bkt_ledger_reading *reading) {
    const bkt_ledger_options *options = reading->options;
    reading->amount = reading->credit = reading->id = BKT_NOWHERE;
    if (options->id) {
        bkt_status status =
            bkt_ledger_column_named(reading, "--id", bkt_text_of(options->id), &reading->id);
        if (status)
            return status;
        if (!bkt_column_is_money(reading->columns[reading->id].kind))
            reading->columns[reading->id].kind = BKT_COLUMN_ID;
    }
    return options->column ? find_stated_amounts(reading, options->column) : guess_amounts(reading);
}
