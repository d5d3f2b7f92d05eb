/* Tells the entries of a ledger from its headings, totals and repeated headers. */
#include <stdlib.h>

#include "formats/ledger/reading.h"

/* A total may close the rows since the start, or since any of this many latest breaks. */
enum { MAX_BREAKS = 4096 };

/* Sums wrap, which keeps their differences exact. */
typedef struct tally {
    unsigned __int128 sum;
    size_t entries;
} tally;

typedef struct sorter {
    bkt_ledger_reading *reading;
    tally so_far;
    tally *breaks; /* a ring: the tally at each total, heading and empty row */
    size_t break_count;
} sorter;

static void add_break(sorter *self) {
    size_t last = (self->break_count + MAX_BREAKS - 1) % MAX_BREAKS;
    if (self->breaks[last].entries != self->so_far.entries)
        self->breaks[self->break_count++ % MAX_BREAKS] = self->so_far;
}

static bool closes(const sorter *self, tally start, size_t least, __int128 amount) {
    return start.entries + least <= self->so_far.entries &&
           self->so_far.sum - start.sum == (unsigned __int128)amount;
}

static bool closes_rows_above(const sorter *self, size_t least, __int128 amount) {
    for (size_t i = 0; i < self->break_count && i < MAX_BREAKS; i++)
        if (closes(self, self->breaks[i], least, amount))
            return true;
    return closes(self, (tally){0}, least, amount);
}

static bool repeats_header(const bkt_ledger_reading *reading, size_t row) {
    for (size_t i = 0; reading->header != BKT_NOWHERE && i < reading->width; i++)
        if (strcmp(bkt_ledger_cell(reading, row, i), reading->columns[i].name) != 0)
            return false;
    return reading->header != BKT_NOWHERE;
}

typedef enum label { NO_LABEL, NO_ID, DATED_LABEL, TOTAL_LABEL } label;

/* A customer may be called Total Energies, so a row with an id of its own is a total only under a
 * label that says nothing else, and one with a date only if it closes several rows. */
static label label_of(const bkt_ledger_reading *reading, size_t row) {
    const char *id = bkt_ledger_cell(reading, row, reading->id);
    bool mentioned = false, others = false;
    for (size_t i = 0; i < reading->width; i++) {
        const char *text = bkt_ledger_cell(reading, row, i);
        others |= *text && i != reading->amount && i != reading->credit && i != reading->currency;
        if (!*text || bkt_sheet_is_amount(&reading->sheet, row, i) || !bkt_mentions_total(text))
            continue;
        if (bkt_is_total_label(text))
            return TOTAL_LABEL;
        mentioned |= i == reading->id || !*id;
    }
    for (size_t i = 0; mentioned && i < reading->width; i++)
        if (reading->columns[i].dates && bkt_is_date(bkt_ledger_cell(reading, row, i)))
            return DATED_LABEL;
    if (mentioned)
        return TOTAL_LABEL;
    if (reading->id != BKT_NOWHERE)
        return *id ? NO_LABEL : NO_ID;
    /* Line numbers are the ids, but a row may still lack all that the others have. */
    for (size_t i = 0; !others && i < reading->width; i++)
        if (i != reading->amount && i != reading->credit && i != reading->currency &&
            2 * reading->columns[i].filled > reading->columns[reading->amount].filled)
            return NO_ID;
    return NO_LABEL;
}

/* A total on top closes the rows from there to the next total. */
static bool closes_rows_below(const bkt_ledger_reading *reading, size_t row, __int128 amount) {
    tally below = {0};
    bkt_ledger_value value;
    for (row++; row < bkt_sheet_size(&reading->sheet) && label_of(reading, row) != TOTAL_LABEL;
         row++) {
        if (bkt_ledger_value_of(reading, row, &value, NULL))
            continue;
        below.sum += (unsigned __int128)value.wide;
        below.entries++;
    }
    return below.entries > 0 && below.sum == (unsigned __int128)amount;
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

static bool has_digit(const char *text) {
    return strpbrk(text, "0123456789") != NULL;
}

/* Whether text that is alone on its row cannot be the id of a row that has lost its amount. */
static bool is_unlike_ids(const bkt_ledger_reading *reading, size_t row, const char *text) {
    const bkt_sheet_row *at = bkt_sheet_at(&reading->sheet, row);
    const char *space = strchr(text, ' ');
    if (bkt_mentions_total(text) || (space && (strchr(space + 1, ' ') || at->after_gap)))
        return true;
    if (has_digit(text))
        return false;
    if (!*bkt_ledger_cell(reading, row, reading->id))
        return true;
    const bkt_ledger_column *ids = &reading->columns[reading->id];
    return bkt_ledger_mostly(ids, ids->numbered) || (space && reading->width > 2);
}

/* A line below the header such as ",(EUR),(EUR)". */
static bool gives_units(const bkt_ledger_reading *reading, size_t row) {
    for (size_t i = 0; row == reading->body && i < reading->width; i++) {
        const char *text = bkt_ledger_cell(reading, row, i);
        char code[BKT_CURRENCY_CHARS];
        bool bracketed = (*text == '(' || *text == '[') && !has_digit(text);
        if (*text && !bracketed && strcmp(text, "-") != 0 && !bkt_currency_read(text, code))
            return false;
    }
    return row == reading->body && reading->width > 1;
}

/* Words with no amount: a customer's name above its invoices, or a footer. */
static bool is_heading(const bkt_ledger_reading *reading, size_t row) {
    const bkt_sheet_row *at = bkt_sheet_at(&reading->sheet, row);
    const char *text = bkt_ledger_first_cell(reading, row);
    if (reading->width == 1)
        return at->after_gap && row + 1 == bkt_sheet_size(&reading->sheet) && strchr(text, ' ') &&
               !has_digit(text);
    if (*bkt_ledger_cell(reading, row, reading->amount) ||
        *bkt_ledger_cell(reading, row, reading->credit))
        return gives_units(reading, row);
    if (at->filled > 1)
        return label_of(reading, row) == TOTAL_LABEL;
    return !at->amounts && !ends_in_amount(text) && is_unlike_ids(reading, row, text);
}

/* Returns whether the row is left out. */
static bool pass_over(sorter *self, size_t row) {
    bkt_ledger_reading *reading = self->reading;
    size_t line = bkt_ledger_line(reading, row);
    const char *text = bkt_ledger_first_cell(reading, row);
    if (repeats_header(reading, row))
        return true;
    if (is_heading(reading, row)) {
        bkt_ledger_warn(reading, line, "'%s' has no amount, and is left out as a heading", text);
        return true;
    }
    bkt_ledger_value value;
    if (bkt_ledger_value_of(reading, row, &value, NULL))
        return false;
    label kind = label_of(reading, row);
    bool above =
        kind != NO_LABEL && closes_rows_above(self, kind == DATED_LABEL ? 2 : 1, value.wide);
    if (above || (kind == TOTAL_LABEL && closes_rows_below(reading, row, value.wide))) {
        bkt_ledger_warn(reading, line, "%s is the total of rows %s, and is left out", value.decimal,
                        above ? "above" : "below");
        return true;
    }
    if (kind == TOTAL_LABEL)
        bkt_ledger_warn(reading, line,
                        "this row has a total's label, but the rows do not add up to its %s, so it "
                        "is used like any other; --exclude leaves it out",
                        value.decimal);
    self->so_far.sum += (unsigned __int128)value.wide;
    self->so_far.entries++;
    return false;
}

bkt_status bkt_ledger_find_entries(bkt_ledger_reading *reading) {
    size_t rows = bkt_sheet_size(&reading->sheet);
    sorter self = {.reading = reading, .breaks = calloc(MAX_BREAKS, sizeof *self.breaks)};
    reading->entries = calloc(rows, sizeof *reading->entries);
    bkt_status status =
        self.breaks && reading->entries ? BKT_OK : bkt_out_of_memory(reading->error);
    for (size_t row = reading->body; !status && row < rows; row++) {
        if (bkt_sheet_at(&reading->sheet, row)->after_gap)
            add_break(&self);
        if (pass_over(&self, row))
            add_break(&self);
        else
            reading->entries[reading->entry_count++] = (bkt_ledger_entry){.row = row, .used = true};
    }
    free(self.breaks);
    if (!status && reading->entry_count == 0)
        return bkt_fail_at(reading->error, 0, "the file has no rows with amounts");
    return status;
}
