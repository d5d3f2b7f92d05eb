/* --where: keeps the rows whose cells compare in a given way with a date, an amount or text. */
#include <stdio.h>
#include <stdlib.h>

#include "formats/ledger/reading.h"

/* An operator is the set of outcomes that it accepts. */
enum { BELOW = 1, SAME = 2, ABOVE = 4, CONTAINS = 8 };

static const struct {
    const char *spelling;
    unsigned accepts;
} operators[] = {
    {"<=", BELOW | SAME},  {">=", SAME | ABOVE}, {"!=", BELOW | ABOVE},
    {"<>", BELOW | ABOVE}, {"==", SAME},         {"=", SAME},
    {"<", BELOW},          {">", ABOVE},         {"~", CONTAINS},
};

typedef enum comparison { AS_TEXT, AS_DATES, AS_AMOUNTS } comparison;

typedef struct condition {
    const char *stated;
    size_t column;
    unsigned accepts;
    comparison by;
    char *value, *folded;
    __int128 amount;
    char mark;
    unsigned orders; /* a bit for each bkt_date_order that the column and the value allow */
    bool held;       /* by some row */
    bool warned;
} condition;

static bool is_ordering(const condition *test) {
    return (test->accepts & (BELOW | ABOVE)) == BELOW || (test->accepts & (BELOW | ABOVE)) == ABOVE;
}

static unsigned orders_of(const char *text) {
    unsigned orders = 0;
    for (bkt_date_order order = 0; order < BKT_DATE_ORDERS; order++)
        orders |= bkt_date_read(text, order) ? 1U << order : 0;
    return orders;
}

static bkt_status prepare_dates(const bkt_ledger_reading *reading, condition *test) {
    const bkt_ledger_options *options = reading->options;
    test->by = AS_DATES;
    test->orders = options->dates_stated ? 1U << options->dates : (1U << BKT_DATE_ORDERS) - 1;
    for (size_t i = 0; i < reading->entry_count; i++) {
        size_t row = reading->entries[i].row;
        const char *text = bkt_ledger_cell(reading, row, test->column);
        unsigned orders = orders_of(text);
        if (orders && !(orders & test->orders))
            return bkt_fail_at(reading->error, bkt_ledger_line(reading, row),
                               "the date '%s' is not in the order of day and month that %s", text,
                               options->dates_stated ? "--dates gives" : "the dates above have");
        test->orders &= orders ? orders : test->orders;
    }
    test->orders &= orders_of(test->value);
    if (!test->orders)
        return bkt_fail_at(reading->error, 0,
                           "--where %s: cannot read '%s' as a date; write it like 2026-03-31",
                           test->stated, test->value);
    return BKT_OK;
}

static bkt_status prepare_amounts(const bkt_ledger_reading *reading, condition *test) {
    test->by = AS_AMOUNTS;
    test->mark = reading->mark;
    if (test->column != reading->amount && test->column != reading->credit) {
        bkt_status status = bkt_ledger_mark_of(reading, test->column, BKT_NOWHERE, &test->mark);
        if (status)
            return status;
    }
    /* Arguments have a decimal point, but a value copied from the file is welcome if it is clear.
     */
    __int128 as_in_file;
    bool in_file = bkt_ledger_wide(test->value, test->mark, &as_in_file);
    if (!bkt_ledger_wide(test->value, '.', &test->amount) && in_file)
        test->amount = as_in_file;
    else if (!bkt_ledger_wide(test->value, '.', &test->amount) ||
             (in_file && as_in_file != test->amount))
        return bkt_fail_at(reading->error, 0,
                           "--where %s: '%s' is not a clear amount; write it like 1234.50",
                           test->stated, test->value);
    return BKT_OK;
}

/* "Mar-26" or "9/3", which as text would not be in the order of time, though "2026-03" would. */
static bool is_part_of_date(const char *text) {
    char with_day[64], with_year[64];
    snprintf(with_day, sizeof with_day, "1 %s", text);
    snprintf(with_year, sizeof with_year, "%s 2000", text);
    return strspn(text, "0123456789") != 4 && (bkt_is_date(with_day) || bkt_is_date(with_year));
}

static bkt_status prepare(const bkt_ledger_reading *reading, condition *test) {
    const bkt_ledger_column *column = &reading->columns[test->column];
    bool numbers = bkt_ledger_mostly(column, column->amounts), amount = bkt_is_amount(test->value);
    if (!*test->value || test->accepts == CONTAINS)
        return BKT_OK;
    if (bkt_ledger_mostly(column, column->dates) ||
        (!amount && bkt_is_date(test->value) && (numbers || is_ordering(test))))
        return prepare_dates(reading, test);
    if (amount ? numbers || is_ordering(test) : numbers && is_ordering(test))
        return prepare_amounts(reading, test);
    if (is_ordering(test) && is_part_of_date(test->value))
        return bkt_fail_at(reading->error, 0,
                           "--where %s: only whole dates have an order; give each '%s' that you "
                           "want with =",
                           test->stated, column->name);
    return BKT_OK;
}

static bkt_status parse(const bkt_ledger_reading *reading, const char *stated, condition *test) {
    *test = (condition){.stated = stated};
    for (const char *at = stated; *at; at++) {
        for (size_t i = 0; i < sizeof operators / sizeof *operators; i++) {
            size_t length = strlen(operators[i].spelling);
            if (strncmp(at, operators[i].spelling, length) != 0)
                continue;
            bkt_text value = bkt_trim(bkt_text_of(at + length));
            test->accepts = operators[i].accepts;
            test->value = strndup(value.data, value.size);
            test->folded = bkt_ledger_fold(value);
            if (!test->value || !test->folded)
                return bkt_out_of_memory(reading->error);
            bkt_text name = {stated, (size_t)(at - stated)};
            bkt_status status = bkt_ledger_column_named(reading, "--where", name, &test->column);
            return status ? status : prepare(reading, test);
        }
    }
    return bkt_fail_at(reading->error, 0,
                       "--where %s: give a column, one of = != < <= > >= ~, and a value, as in "
                       "'Customer=Acme'",
                       stated);
}

static bool accepts(const condition *test, __int128 difference) {
    return test->accepts & (difference < 0 ? BELOW : difference > 0 ? ABOVE : SAME);
}

static bkt_status refuse_cell(const bkt_ledger_reading *reading, const condition *test,
                              size_t row) {
    return bkt_fail_at(reading->error, bkt_ledger_line(reading, row),
                       "--where %s: cannot read '%s' as %s; correct it, or --exclude its row",
                       test->stated, bkt_ledger_cell(reading, row, test->column),
                       test->by == AS_DATES ? "a date" : "an amount");
}

/* A column that could be in either order is refused only where that changes the answer. */
static bkt_status test_date(const bkt_ledger_reading *reading, const condition *test, size_t row,
                            bool *holds) {
    const char *text = bkt_ledger_cell(reading, row, test->column);
    bool outcomes[2] = {false, false};
    for (bkt_date_order order = 0; order < BKT_DATE_ORDERS; order++) {
        if (!(test->orders >> order & 1))
            continue;
        int32_t day = bkt_date_read(text, order);
        if (!day)
            return refuse_cell(reading, test, row);
        outcomes[accepts(test, day - bkt_date_read(test->value, order))] = true;
    }
    if (outcomes[false] && outcomes[true])
        return bkt_fail_at(reading->error, bkt_ledger_line(reading, row),
                           "--where %s: for '%s' it matters whether the day or the month comes "
                           "first; give --dates dmy or --dates mdy%s",
                           test->stated, text, strchr(text, '-') ? " or --dates ymd" : "");
    *holds = outcomes[true];
    return BKT_OK;
}

static bkt_status test_text(const bkt_ledger_reading *reading, const condition *test,
                            const char *text, bool *holds) {
    char *folded = bkt_ledger_fold(bkt_text_of(text));
    if (!folded)
        return bkt_out_of_memory(reading->error);
    *holds = test->accepts == CONTAINS ? strstr(folded, test->folded) != NULL
                                       : accepts(test, strverscmp(folded, test->folded));
    free(folded);
    return BKT_OK;
}

static bkt_status test_row(const bkt_ledger_reading *reading, condition *test, size_t row,
                           bool *holds) {
    const char *text = bkt_ledger_cell(reading, row, test->column);
    bool paired = reading->credit != BKT_NOWHERE &&
                  (test->column == reading->amount || test->column == reading->credit);
    __int128 amount = 0;
    if (!*text && *test->value && !(paired && test->by == AS_AMOUNTS)) {
        *holds = test->accepts == (BELOW | ABOVE);
        if (!*holds && !test->warned)
            bkt_ledger_warn(reading, bkt_ledger_line(reading, row),
                            "--where %s leaves out rows such as this, where that column is empty",
                            test->stated);
        test->warned = true;
        return BKT_OK;
    }
    if (test->by == AS_DATES)
        return test_date(reading, test, row, holds);
    if (test->by == AS_TEXT)
        return test_text(reading, test, text, holds);
    /* Among numbers that are not the amounts, such as references, text is merely unequal. */
    if (*text && !bkt_ledger_wide(text, test->mark, &amount))
        return is_ordering(test) || test->column == reading->amount || paired
                   ? refuse_cell(reading, test, row)
                   : test_text(reading, test, text, holds);
    *holds = accepts(test, amount - test->amount);
    return BKT_OK;
}

static bool are_alternatives(const condition *a, const condition *b) {
    return a == b || (a->column == b->column && a->accepts == SAME && b->accepts == SAME);
}

/* A cell that cannot be judged is no error in a row that another condition rules out. */
static bkt_status judge(bkt_ledger_reading *reading, condition *tests, size_t count,
                        bkt_ledger_entry *entry) {
    bkt_status doubt = BKT_OK;
    for (condition *test = tests; entry->used && test < tests + count; test++) {
        bool any = false;
        for (condition *other = tests; other < tests + count; other++) {
            bool holds = false;
            bkt_status status = are_alternatives(test, other)
                                    ? test_row(reading, other, entry->row, &holds)
                                    : BKT_OK;
            if (status && status != BKT_BAD_INPUT)
                return status;
            doubt = status ? status : doubt;
            any |= holds || status;
            other->held |= holds;
        }
        entry->used = any;
    }
    return entry->used ? doubt : BKT_OK;
}

bkt_status bkt_ledger_filter(bkt_ledger_reading *reading) {
    const bkt_ledger_words *where = &reading->options->where;
    condition *tests = calloc(where->count + 1, sizeof *tests);
    if (!tests)
        return bkt_out_of_memory(reading->error);
    bkt_status status = BKT_OK;
    for (size_t i = 0; !status && i < where->count; i++)
        status = parse(reading, where->words[i], &tests[i]);
    for (size_t i = 0; !status && i < reading->entry_count; i++)
        if (!reading->entries[i].included)
            status = judge(reading, tests, where->count, &reading->entries[i]);
    bool said = false;
    for (size_t i = 0; i < where->count; i++) {
        if (!status && !tests[i].held && !said) {
            bkt_ledger_warn(reading, 0, "--where %s keeps no row", tests[i].stated);
            said = true;
        }
        free(tests[i].value);
        free(tests[i].folded);
    }
    free(tests);
    return status;
}
