#include <stdio.h>
#include <stdlib.h>

#include "formats/ledger/reading.h"

void bkt_ledger_warn(const bkt_ledger_reading *reading, size_t line, const char *format, ...) {
    bkt_error warning;
    va_list arguments;
    va_start(arguments, format);
    bkt_error_vset(&warning, BKT_OK, line, format, arguments);
    va_end(arguments);
    if (reading->options->warn)
        reading->options->warn(reading->options->user, line, warning.message);
}

static const char *id_of(const bkt_ledger_reading *reading, const bkt_ledger_entry *entry) {
    return reading->ids.data + entry->id;
}

/* Whether the amount and the next cell are the two halves of an unquoted 1,200.00 or 12,50, in a
 * column that otherwise holds no numbers. */
static bool amount_is_split(const bkt_ledger_reading *reading, size_t row) {
    const char *left = bkt_ledger_cell(reading, row, reading->amount);
    size_t next = reading->amount + 1;
    if (reading->sheet.delimiter != ',' || next >= reading->width || next == reading->credit ||
        !reading->columns[reading->amount].fractions || strchr(left, '.') ||
        reading->columns[next].kind != BKT_COLUMN_UNKNOWN ||
        2 * reading->columns[next].amounts > reading->columns[reading->amount].filled)
        return false;
    const char *right = bkt_ledger_cell(reading, row, next);
    return strspn(right, "0123456789") == 3 && right[3] == '.' &&
           bkt_sheet_is_amount(&reading->sheet, row, next);
}

/* A row with more or fewer fields than the others has them in the wrong columns. This holds for
 * rows that are not in use too, since --where may have looked at the wrong cell. */
static bkt_status check_shape(const bkt_ledger_reading *reading, const bkt_ledger_entry *entry) {
    const bkt_sheet_row *at = bkt_sheet_at(&reading->sheet, entry->row);
    bool extra = at->width > reading->usual_width && at->width > reading->width &&
                 (reading->amount + 1 < reading->width || reading->credit != BKT_NOWHERE) &&
                 *bkt_ledger_cell(reading, entry->row, reading->amount + 1) &&
                 bkt_sheet_is_amount(&reading->sheet, entry->row, reading->amount + 1);
    for (size_t i = reading->width; i < at->width; i++)
        extra |= *bkt_ledger_cell(reading, entry->row, i) != '\0';
    if (extra || amount_is_split(reading, entry->row))
        return bkt_fail_at(reading->error, at->line,
                           "this row has more fields than %s; put quotes around a field that "
                           "holds the separator",
                           reading->header == BKT_NOWHERE ? "the first" : "the header names");
    if (at->swallows)
        bkt_ledger_warn(reading, at->line,
                        "a quoted field runs on into the next line, which is read as part of it");
    bool amount_is_last = at->width == reading->amount + 1 || at->width == reading->credit + 1;
    if (at->width < reading->usual_width && at->width < reading->width && at->amounts &&
        (!amount_is_last || reading->columns[at->width].amounts))
        bkt_ledger_warn(reading, at->line,
                        "this row has fewer fields than the others; the last are taken as empty");
    return BKT_OK;
}

static bkt_status check_shapes(bkt_ledger_reading *reading) {
    bkt_status status = BKT_OK;
    for (size_t i = 0; !status && i < reading->entry_count; i++)
        status = check_shape(reading, &reading->entries[i]);
    return status;
}

static void warn_of_positive_credit_notes(const bkt_ledger_reading *reading) {
    for (size_t i = 0; i < reading->entry_count; i++) {
        size_t row = reading->entries[i].row;
        for (size_t column = 0; reading->entries[i].used && column < reading->width; column++) {
            if (!bkt_is_credit_note(bkt_ledger_cell(reading, row, column)))
                continue;
            bkt_ledger_warn(
                reading, bkt_ledger_line(reading, row),
                "this row says '%s', but no amount is negative, so it counts as positive",
                bkt_ledger_cell(reading, row, column));
            return;
        }
    }
}

/* Appends the id and the amount of each row in use, each with its NUL. */
static bkt_status write_rows(const bkt_ledger_reading *reading, bkt_ledger *ledger) {
    bkt_ledger_value value, first_priced = {0};
    size_t priced_line = 0;
    bool negatives = false;
    for (size_t i = 0; i < reading->entry_count; i++) {
        const bkt_ledger_entry *entry = &reading->entries[i];
        size_t line = bkt_ledger_line(reading, entry->row);
        bkt_error cause;
        if (!entry->used)
            continue;
        if (bkt_ledger_value_of(reading, entry->row, &value, &cause))
            return bkt_fail_at(reading->error, line, "%s; correct it, or give --exclude '%s'",
                               cause.message, id_of(reading, entry));
        if (*value.currency && !priced_line) {
            first_priced = value;
            priced_line = line;
        }
        if (*value.currency && strcmp(value.currency, first_priced.currency) != 0)
            return bkt_fail_at(reading->error, line,
                               "mixed currencies: %s here, and %s on line %zu; keep one with "
                               "--where or --exclude",
                               value.currency, first_priced.currency, priced_line);
        negatives |= value.wide < 0;
        ledger->roles[ledger->count++] = entry->included ? BKT_SUMS_INCLUDED : BKT_SUMS_FREE;
        bkt_buffer_append(&ledger->text, id_of(reading, entry), strlen(id_of(reading, entry)) + 1);
        bkt_buffer_append(&ledger->text, value.decimal, strlen(value.decimal) + 1);
    }
    if (!negatives && reading->credit == BKT_NOWHERE)
        warn_of_positive_credit_notes(reading);
    return ledger->text.failed ? bkt_out_of_memory(reading->error) : BKT_OK;
}

static bkt_status collect(const bkt_ledger_reading *reading, bkt_ledger *ledger) {
    ledger->ids = calloc(reading->entry_count, sizeof *ledger->ids);
    ledger->amounts = calloc(reading->entry_count, sizeof *ledger->amounts);
    ledger->roles = calloc(reading->entry_count, sizeof *ledger->roles);
    if (!ledger->ids || !ledger->amounts || !ledger->roles)
        return bkt_out_of_memory(reading->error);
    bkt_status status = write_rows(reading, ledger);
    const char *next = ledger->text.data;
    for (size_t i = 0; !status && i < ledger->count; i++) {
        ledger->ids[i] = next;
        ledger->amounts[i] = next += strlen(next) + 1;
        next += strlen(next) + 1;
    }
    return status;
}

bkt_status bkt_ledger_read(bkt_input *input, const bkt_ledger_options *options, bkt_ledger *ledger,
                           bkt_error *error) {
    static bkt_status (*const steps[])(bkt_ledger_reading *) = {
        bkt_ledger_find_header,  bkt_ledger_choose_columns, bkt_ledger_check_title,
        bkt_ledger_choose_mark,  bkt_ledger_find_entries,   check_shapes,
        bkt_ledger_name_entries, bkt_ledger_select,
    };
    *ledger = (bkt_ledger){0};
    bkt_ledger_reading reading = {.options = options, .error = error};
    bkt_text text;
    bkt_status status = bkt_input_peek(input, &text, error);
    if (!status && text.size >= 4 &&
        (memcmp(text.data, "PK\3\4", 4) == 0 || memcmp(text.data, "\xD0\xCF\x11\xE0", 4) == 0))
        return bkt_fail_at(error, 0, "this is a workbook; save the sheet as CSV");
    if (!status && !(status = bkt_input_all(input, &text, error)))
        status = bkt_sheet_read(text, &reading.sheet, error);
    for (size_t i = 0; !status && i < sizeof steps / sizeof *steps; i++)
        status = steps[i](&reading);
    if (!status)
        status = collect(&reading, ledger);
    bkt_sheet_free(&reading.sheet);
    bkt_buffer_free(&reading.ids);
    free(reading.columns);
    free(reading.entries);
    return status;
}

void bkt_ledger_free(bkt_ledger *ledger) {
    free(ledger->ids);
    free(ledger->amounts);
    free(ledger->roles);
    bkt_buffer_free(&ledger->text);
}
