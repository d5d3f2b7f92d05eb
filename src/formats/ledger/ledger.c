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

/* A credit note with no minus is likely to be a mistake, unless the invoices have one. */
static void warn_of_credit_note(const bkt_ledger_reading *reading, const bkt_ledger *ledger,
                                size_t negatives) {
    if (reading->credit != BKT_NOWHERE || 2 * negatives >= ledger->count)
        return;
    bool (*says)(const char *) = negatives ? bkt_says_credit_note : bkt_says_credit;
    for (size_t i = 0, used = 0; i < reading->entry_count; i++) {
        size_t row = reading->entries[i].row;
        if (!reading->entries[i].used || *ledger->amounts[used++] == '-')
            continue;
        for (size_t column = 0; column < reading->width; column++) {
            const char *text = bkt_ledger_cell(reading, row, column);
            if (strnlen(text, 5) < 5 || !strpbrk(text, "iI") || !says(text))
                continue;
            bkt_ledger_warn(
                reading, bkt_ledger_line(reading, row),
                "this row says '%s', but its amount has no minus, so it counts as positive", text);
            return;
        }
    }
}

static void write_column(const bkt_ledger_reading *reading, const char *lead, size_t column,
                         bkt_buffer *text) {
    if (column != BKT_NOWHERE && *reading->columns[column].name)
        bkt_buffer_printf(text, "%s '%s'", lead, reading->columns[column].name);
    else if (column != BKT_NOWHERE)
        bkt_buffer_printf(text, "%s column %zu", lead, column + 1);
}

static void write_source(const bkt_ledger_reading *reading, bkt_buffer *text) {
    write_column(reading, "amounts from", reading->amount, text);
    write_column(reading, reading->adds_credit ? " plus" : " minus", reading->credit, text);
    write_column(reading, ", ids from", reading->id, text);
    bkt_buffer_puts(text, reading->id == BKT_NOWHERE ? ", line numbers as ids" : "");
    bkt_buffer_append(text, "", 1);
}

/* Appends the id and the amount of each row in use, each with its NUL. */
static bkt_status write_rows(const bkt_ledger_reading *reading, bkt_ledger *ledger) {
    bkt_ledger_value value, first_priced = {0};
    size_t priced_line = 0, unpriced_line = 0;
    for (size_t i = 0; i < reading->entry_count; i++) {
        const bkt_ledger_entry *entry = &reading->entries[i];
        size_t line = bkt_ledger_line(reading, entry->row);
        bkt_error cause;
        if (!entry->used)
            continue;
        if (bkt_ledger_value_of(reading, entry->row, &value, &cause))
            return bkt_fail_at(reading->error, line, "%s; correct it, or give --exclude '%s'",
                               cause.message, bkt_ledger_id(reading, i));
        if (*value.currency && !priced_line) {
            first_priced = value;
            priced_line = line;
        }
        if (!*value.currency && !unpriced_line && reading->currency != BKT_NOWHERE)
            unpriced_line = line;
        if (*value.currency && strcmp(value.currency, first_priced.currency) != 0)
            return bkt_fail_at(reading->error, line,
                               "mixed currencies: %s here, and %s on line %zu; keep one with "
                               "--where or --exclude",
                               value.currency, first_priced.currency, priced_line);
        const char *id = bkt_ledger_id(reading, i);
        ledger->roles[ledger->count++] = entry->included ? BKT_SUMS_INCLUDED : BKT_SUMS_FREE;
        bkt_buffer_append(&ledger->text, id, strlen(id) + 1);
        bkt_buffer_append(&ledger->text, value.decimal, strlen(value.decimal) + 1);
    }
    /* Some systems leave the column empty for the home currency. */
    if (priced_line && unpriced_line)
        bkt_ledger_warn(reading, unpriced_line,
                        "rows such as this name no currency, and are taken to be in %s like line "
                        "%zu; --where can keep one or the other",
                        first_priced.currency, priced_line);
    write_source(reading, &ledger->text);
    return ledger->text.failed ? bkt_out_of_memory(reading->error) : BKT_OK;
}

static bkt_status collect(const bkt_ledger_reading *reading, bkt_ledger *ledger) {
    ledger->ids = calloc(reading->entry_count, sizeof *ledger->ids);
    ledger->amounts = calloc(reading->entry_count, sizeof *ledger->amounts);
    ledger->roles = calloc(reading->entry_count, sizeof *ledger->roles);
    if (!ledger->ids || !ledger->amounts || !ledger->roles)
        return bkt_out_of_memory(reading->error);
    bkt_status status = write_rows(reading, ledger);
    if (status)
        return status;
    const char *next = ledger->text.data;
    size_t negatives = 0;
    for (size_t i = 0; i < ledger->count; i++) {
        ledger->ids[i] = next;
        ledger->amounts[i] = next += strlen(next) + 1;
        negatives += *next == '-';
        next += strlen(next) + 1;
    }
    ledger->source = next;
    warn_of_credit_note(reading, ledger, negatives);
    return BKT_OK;
}

bkt_status bkt_ledger_read(bkt_input *input, const bkt_ledger_options *options, bkt_ledger *ledger,
                           bkt_error *error) {
    static bkt_status (*const steps[])(bkt_ledger_reading *) = {
        bkt_ledger_find_header,    bkt_ledger_survey,
        bkt_ledger_choose_amounts, bkt_ledger_choose_companions,
        bkt_ledger_check_title,    bkt_ledger_choose_mark,
        bkt_ledger_find_entries,   bkt_ledger_check_shapes,
        bkt_ledger_name_entries,   bkt_ledger_select,
    };
    *ledger = (bkt_ledger){0};
    bkt_ledger_reading reading = {.options = options, .error = error};
    bkt_text text;
    bkt_status status = bkt_input_peek(input, &text, error);
    if (!status && text.size >= 4 &&
        (memcmp(text.data, "PK\3\4", 4) == 0 || memcmp(text.data, "\xD0\xCF\x11\xE0", 4) == 0))
        return bkt_fail_at(error, 0, "this is a workbook; save the sheet as CSV");
    if (!status && !(status = bkt_input_all(input, &text, error)))
        status = bkt_sheet_read(text, options->memory_limit, &reading.sheet, error);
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
