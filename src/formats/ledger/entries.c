/* Tells the entries of a ledger from its headings, totals and repeated headers. */
#include <stdlib.h>

#include "formats/ledger/labels.h"

/* A total may close the rows since the start, or since any of this many latest breaks. */
enum { MAX_BREAKS = 4096 };

/* Or the rows in one of this many currencies. */
enum { MAX_CURRENCIES = 32 };

/* Sums wrap, which keeps their differences exact. */
typedef struct tally {
    unsigned __int128 sum;
    unsigned __int128
        labelled; /* of that, rows such as an opening balance, which totals may omit */
    size_t entries;
} tally;

typedef struct purse {
    char currency[BKT_CURRENCY_CHARS];
    tally held;
} purse;

typedef struct sorter {
    bkt_ledger_reading *reading;
    tally so_far;
    tally *breaks; /* a ring: the tally at each total, heading and empty row */
    size_t break_count, break_room;
    purse purses[MAX_CURRENCIES];
    bool after_total; /* no ordinary entry has come since */
} sorter;

static void add_to(tally *total, __int128 amount) {
    total->sum += (unsigned __int128)amount;
    total->entries++;
}

static void add_break(sorter *self) {
    size_t last = (self->break_count + self->break_room - 1) % self->break_room;
    if (self->breaks[last].entries != self->so_far.entries)
        self->breaks[self->break_count++ % self->break_room] = self->so_far;
}

static bool closes(const sorter *self, tally start, size_t least, __int128 amount) {
    unsigned __int128 excess = self->so_far.sum - start.sum - (unsigned __int128)amount;
    return start.entries + least <= self->so_far.entries &&
           (excess == 0 || excess == self->so_far.labelled - start.labelled);
}

static bool closes_rows_above(const sorter *self, size_t least, __int128 amount) {
    for (size_t back = 1; back <= self->break_count && back <= self->break_room; back++)
        if (closes(self, self->breaks[(self->break_count - back) % self->break_room], least,
                   amount))
            return true;
    return closes(self, (tally){0}, least, amount);
}

/* A total on top closes the rows from there to the next total. */
static bool closes_rows_below(const bkt_ledger_reading *reading, size_t row, __int128 amount) {
    tally below = {0};
    bkt_ledger_value value;
    for (row++; row < bkt_sheet_size(&reading->sheet) &&
                bkt_ledger_label_of(reading, row) != BKT_TOTAL_LABEL;
         row++) {
        if (!bkt_ledger_value_of(reading, row, &value, NULL))
            add_to(&below, value.wide);
    }
    return below.entries > 0 && below.sum == (unsigned __int128)amount;
}

/* The last one takes all the currencies that find no room. */
static tally *purse_for(sorter *self, const char *currency) {
    purse *at = self->purses;
    while (at < self->purses + MAX_CURRENCIES - 1 && at->held.entries &&
           strcmp(at->currency, currency) != 0)
        at++;
    memcpy(at->currency, currency, BKT_CURRENCY_CHARS);
    return &at->held;
}

/* "above" or "below" if the row is the total of the rows there, else NULL. */
static const char *closed_by(sorter *self, size_t row, bkt_row_label label,
                             const bkt_ledger_value *value) {
    if (label < BKT_DATED_LABEL)
        return NULL;
    /* A group with no rows has a total too. */
    size_t least = label == BKT_DATED_LABEL ? 2 : label == BKT_NO_ID || row == self->reading->body;
    if (closes_rows_above(self, least, value->wide))
        return "above";
    if (label != BKT_TOTAL_LABEL)
        return NULL;
    const tally *same = purse_for(self, value->currency);
    if (same->entries && same->sum == (unsigned __int128)value->wide)
        return "above";
    return closes_rows_below(self->reading, row, value->wide) ? "below" : NULL;
}

/* Why a row that stays may be no entry, or NULL. */
static const char *doubt_about(const sorter *self, bkt_row_label label, __int128 amount) {
    if (label == BKT_TOTAL_LABEL)
        return "has a total's label, but the rows do not add up to it";
    if (label == BKT_NO_ID)
        return "has no id, and is no total of the rows above";
    if (label == BKT_DATED_LABEL && closes_rows_above(self, 1, amount))
        return "could be the total of the one row above, but has a date";
    if (label == BKT_NUMBERED_LABEL && closes_rows_above(self, 1, amount))
        return "could be the total of rows above, but has a number of its own";
    if (label == BKT_ODD_LABEL && closes_rows_above(self, 2, amount))
        return "is the sum of rows above, but has no total's label that is known";
    if (label == BKT_ODD_LABEL && self->after_total)
        return "follows a total, and does not look like the other rows";
    return NULL;
}

/* Returns whether the row is left out. */
static bool pass_over(sorter *self, size_t row, bool note) {
    bkt_ledger_reading *reading = self->reading;
    size_t line = bkt_ledger_line(reading, row);
    if (bkt_ledger_repeats_header(reading, row))
        return true;
    if (note || bkt_ledger_is_heading(reading, row)) {
        bkt_ledger_warn(reading, line, "'%s' has no amount, and is left out as a %s",
                        bkt_ledger_first_cell(reading, row), note ? "note" : "heading");
        return true;
    }
    bkt_ledger_value value;
    if (bkt_ledger_value_of(reading, row, &value, NULL))
        return false;
    bkt_row_label label = bkt_ledger_label_of(reading, row);
    const char *where = closed_by(self, row, label, &value);
    if (where) {
        bkt_ledger_warn(reading, line, "%s is the total of rows %s, and is left out", value.decimal,
                        where);
        self->after_total = true;
        return true;
    }
    const char *doubt = doubt_about(self, label, value.wide);
    if (doubt)
        bkt_ledger_warn(reading, line, "%s %s; it is used like any other, unless you --exclude it",
                        value.decimal, doubt);
    self->after_total &= label == BKT_ODD_LABEL;
    add_to(&self->so_far, value.wide);
    self->so_far.labelled += label == BKT_TOTAL_LABEL ? (unsigned __int128)value.wide : 0;
    add_to(purse_for(self, value.currency), value.wide);
    return false;
}

bkt_status bkt_ledger_find_entries(bkt_ledger_reading *reading) {
    size_t rows = bkt_sheet_size(&reading->sheet), first_note = bkt_ledger_first_note(reading);
    sorter self = {.reading = reading, .break_room = rows < MAX_BREAKS ? rows : MAX_BREAKS};
    self.breaks = calloc(self.break_room, sizeof *self.breaks);
    reading->entries = calloc(rows, sizeof *reading->entries);
    bkt_status status =
        self.breaks && reading->entries ? BKT_OK : bkt_out_of_memory(reading->error);
    for (size_t row = reading->body; !status && row < rows; row++) {
        if (bkt_sheet_at(&reading->sheet, row)->after_gap)
            add_break(&self);
        if (pass_over(&self, row, row >= first_note))
            add_break(&self);
        else
            reading->entries[reading->entry_count++] = (bkt_ledger_entry){.row = row, .used = true};
    }
    free(self.breaks);
    if (!status && reading->entry_count == 0)
        return bkt_fail_at(reading->error, 0, "the file has no rows with amounts");
    return status;
}
