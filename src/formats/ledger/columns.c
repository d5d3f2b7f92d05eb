/* Chooses the columns of the amounts and the ids, and refuses to guess between equals. */
#include "formats/ledger/reading.h"

/* How much a column looks like the amounts. */
typedef enum claim { NO_CLAIM, WEAK_CLAIM, UNNAMED_CLAIM, NAMED_CLAIM } claim;

/* "Amount currency", or DATEV's empty "Basis-Umsatz", beside a column that has the amounts. */
static bool is_namesake(const bkt_ledger_reading *reading, const bkt_ledger_column *column) {
    if (column->kind != BKT_COLUMN_AMOUNT || column->currencies != column->filled)
        return false;
    for (size_t i = 0; i < reading->width; i++)
        if (reading->columns[i].kind == BKT_COLUMN_AMOUNT && reading->columns[i].amounts)
            return true;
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
    enum { SAMPLE = 10000 };
    for (size_t row = reading->body; row < bkt_sheet_size(&reading->sheet) && row < SAMPLE; row++) {
        if (!bkt_ledger_wide(bkt_ledger_cell(reading, row, balance), mark, &this_balance) ||
            !bkt_ledger_wide(bkt_ledger_cell(reading, row, amount), mark, &this_amount))
            continue;
        steps += started;
        forward += started && this_balance - last_balance == this_amount;
        backward += started && last_balance - this_balance == last_amount;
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

static size_t first_line(const bkt_ledger_reading *reading) {
    return bkt_ledger_line(reading,
                           reading->header == BKT_NOWHERE ? reading->body : reading->header);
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
            : bkt_fail_at(reading->error, first_line(reading),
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
        says_amount |= reading->columns[i].kind == BKT_COLUMN_AMOUNT;
    }
    if (debit != BKT_NOWHERE && credit != BKT_NOWHERE && !says_amount) {
        reading->amount = debit;
        reading->credit = credit;
        return BKT_OK;
    }
    /* Only a name that says money outweighs other columns of numbers. A debit or a credit alone
     * does not, since its partner may have a name that is not known. */
    bkt_column_kind named = reading->columns[holder[NAMED_CLAIM]].kind;
    bool sure = claims[NAMED_CLAIM] && named != BKT_COLUMN_DEBIT && named != BKT_COLUMN_CREDIT;
    claim least = sure ? UNNAMED_CLAIM : WEAK_CLAIM;
    size_t rivals = 0;
    for (claim strength = least; strength <= NAMED_CLAIM; strength++) {
        rivals += claims[strength];
        reading->amount = claims[strength] ? holder[strength] : reading->amount;
    }
    if (reading->width == 1)
        reading->amount = 0;
    else if (rivals == 0)
        return bkt_fail_at(reading->error, first_line(reading),
                           "no column holds amounts; fields are split by commas, semicolons or "
                           "tabs, and --column names the one to read");
    return rivals > 1 ? refuse_rivals(reading, least, named_amount) : BKT_OK;
}

/* A name, or else two names with a minus between them. */
static bkt_status find_stated_amounts(bkt_ledger_reading *reading, const char *stated) {
    bkt_status status =
        bkt_ledger_column_named(reading, "--column", bkt_text_of(stated), &reading->amount);
    bkt_ledger_reading quiet = *reading;
    quiet.error = NULL;
    for (const char *minus = strchr(stated, '-'); status == BKT_BAD_INPUT && minus;
         minus = strchr(minus + 1, '-')) {
        bkt_text debit = {stated, (size_t)(minus - stated)};
        if (!bkt_ledger_column_named(&quiet, "", debit, &reading->amount) &&
            !bkt_ledger_column_named(&quiet, "", bkt_text_of(minus + 1), &reading->credit))
            return BKT_OK;
    }
    return status;
}

static bool is_free(const bkt_ledger_reading *reading, size_t column) {
    return column != reading->amount && column != reading->credit && column != reading->currency &&
           column != reading->side && reading->columns[column].filled > 0;
}

/* Single letters count as sides only under a header that says so, as they may as well be ids. */
static bool tells_side(const bkt_ledger_reading *reading, size_t index) {
    const bkt_ledger_column *column = &reading->columns[index];
    if (reading->credit != BKT_NOWHERE || !bkt_ledger_mostly(column, column->sides))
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
    if (!debits || !credits || column->sides != column->filled)
        return false;
    if (spelt_out || strcasecmp(column->name, "type") == 0)
        return true;
    if (index > 0)
        bkt_ledger_warn(
            reading, first_line(reading),
            "column %zu is not used for signs; name it D/C if it tells debits from credits",
            index + 1);
    return false;
}

/* Some exports sign their amounts and have a column of sides as well. */
static bool amounts_are_signed(const bkt_ledger_reading *reading) {
    for (size_t row = reading->body; row < bkt_sheet_size(&reading->sheet); row++) {
        const char *text = bkt_ledger_cell(reading, row, reading->amount);
        bkt_amount amount;
        if (*bkt_ledger_cell(reading, row, reading->side) &&
            (bkt_amount_read(text, '.', &amount) || bkt_amount_read(text, ',', &amount)) &&
            amount.decimal[0] == '-')
            return true;
    }
    return false;
}

static bool holds_ids(const bkt_ledger_reading *reading, const bkt_ledger_column *column) {
    if (bkt_ledger_mostly(column, column->dates + column->marks) ||
        3 * column->filled < reading->body_rows)
        return false;
    return 2 * column->amounts <= column->filled || column->kind == BKT_COLUMN_ID;
}

static void guess_others(bkt_ledger_reading *reading) {
    for (size_t i = 0; i < reading->width; i++) {
        const bkt_ledger_column *column = &reading->columns[i];
        if (!is_free(reading, i) || i == reading->id)
            continue;
        bool currency = column->kind == BKT_COLUMN_CURRENCY || column->currencies == column->filled;
        if (currency && reading->currency == BKT_NOWHERE)
            reading->currency = i;
        else if (reading->side == BKT_NOWHERE && tells_side(reading, i))
            reading->side = i;
    }
    for (size_t i = 0; reading->id == BKT_NOWHERE && i < reading->width; i++)
        if (is_free(reading, i) && holds_ids(reading, &reading->columns[i]))
            reading->id = i;
    if (reading->side == BKT_NOWHERE)
        return;
    bool signed_already = amounts_are_signed(reading);
    bkt_ledger_warn(reading, first_line(reading), "column %zu tells debits from credits%s",
                    reading->side + 1,
                    signed_already ? ", but the amounts have signs, so it is not used"
                                   : ", so the credits count as negative");
    if (signed_already)
        reading->side = BKT_NOWHERE;
}

bkt_status bkt_ledger_choose_columns(bkt_ledger_reading *reading) {
    const bkt_ledger_options *options = reading->options;
    reading->amount = reading->credit = reading->id = BKT_NOWHERE;
    reading->currency = reading->side = BKT_NOWHERE;
    bkt_status status = BKT_OK;
    if (options->id)
        status = bkt_ledger_column_named(reading, "--id", bkt_text_of(options->id), &reading->id);
    if (!status && options->id && !bkt_column_is_money(reading->columns[reading->id].kind))
        reading->columns[reading->id].kind = BKT_COLUMN_ID;
    if (!status)
        status = options->column ? find_stated_amounts(reading, options->column)
                                 : guess_amounts(reading);
    if (!status)
        guess_others(reading);
    return status;
}
