/* The columns: what each holds, and which one a name means. */
#include <ctype.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "formats/ledger/reading.h"

enum { MAX_COLUMNS = 16384 };

static void survey_cell(bkt_ledger_column *column, const char *text, bool amount) {
    char code[BKT_CURRENCY_CHARS];
    bool digits_only = text[strspn(text, "0123456789")] == '\0';
    bool numbered = bkt_has_digit(text);
    column->filled++;
    column->numbered += numbered;
    if (numbered && !column->example)
        column->example = text;
    column->spaced += strchr(text, ' ') != NULL;
    column->marks += (!text[1] && ispunct((unsigned char)*text)) || bkt_is_time(text);
    column->amounts += amount;
    column->fractions += amount && !digits_only && strcmp(text, "-") != 0;
    column->dates += !amount && numbered && bkt_is_date(text);
    column->currencies += !numbered && bkt_currency_read(text, code);
    column->sides += !numbered && strlen(text) < 8 && bkt_side_of(text) != 0;
}

/* Headings and the labels of totals would blur the picture, so they do not count. */
static void survey(bkt_ledger_reading *reading) {
    const bkt_sheet *sheet = &reading->sheet;
    size_t votes = 0;
    for (size_t row = reading->body; row < bkt_sheet_size(sheet); row++) {
        const bkt_sheet_row *at = bkt_sheet_at(sheet, row);
        if ((!at->amounts && at->filled == 1) ||
            (at->width < reading->width && bkt_is_total_stars(bkt_ledger_first_cell(reading, row))))
            continue;
        reading->body_rows++;
        /* A majority vote in one pass. */
        reading->usual_width = votes ? reading->usual_width : at->width;
        votes = at->width == reading->usual_width ? votes + 1 : votes - 1;
        for (size_t column = 0; column < reading->width && column < at->width; column++) {
            const char *text = bkt_sheet_text(sheet, row, column);
            const bkt_sheet_cell *cell = bkt_sheet_find(sheet, row, column);
            if (cell->amount || (*text && !bkt_is_total_stars(text) && !cell->total))
                survey_cell(&reading->columns[column], text, cell->amount);
        }
    }
}

/* Without a header, the first row with an amount sets the width. Under an empty name at the end of
 * a header there is a column only if it has words: figures there may be the rest of an amount. */
static void measure_width(bkt_ledger_reading *reading) {
    const bkt_sheet *sheet = &reading->sheet;
    bool headed = reading->header != BKT_NOWHERE;
    size_t cells = bkt_sheet_at(sheet, headed ? reading->header : reading->body)->width;
    size_t width = cells;
    while (headed && !*bkt_ledger_cell(reading, reading->header, width - 1))
        width--;
    reading->named_width = width;
    for (size_t row = reading->body; width < cells && row < bkt_sheet_size(sheet); row++)
        for (size_t i = width; i < cells && i < bkt_sheet_at(sheet, row)->width; i++)
            if (*bkt_sheet_text(sheet, row, i) && !bkt_sheet_is_amount(sheet, row, i))
                width = i + 1;
    reading->width = width;
}

bkt_status bkt_ledger_survey(bkt_ledger_reading *reading) {
    measure_width(reading);
    if (reading->width > MAX_COLUMNS)
        return bkt_fail_at(reading->error, 0, "%zu columns are more than the limit of %d",
                           reading->width, MAX_COLUMNS);
    reading->columns = calloc(reading->width, sizeof *reading->columns);
    if (!reading->columns)
        return bkt_out_of_memory(reading->error);
    for (size_t i = 0; i < reading->width; i++) {
        const char *name =
            reading->header == BKT_NOWHERE ? "" : bkt_ledger_cell(reading, reading->header, i);
        reading->columns[i] = (bkt_ledger_column){.name = name, .kind = bkt_column_kind_of(name)};
    }
    survey(reading);
    return BKT_OK;
}

char *bkt_ledger_fold(bkt_text text) {
    utf8proc_uint8_t *folded = NULL;
    utf8proc_ssize_t size =
        utf8proc_map((const utf8proc_uint8_t *)text.data, (utf8proc_ssize_t)text.size, &folded,
                     UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
    return size == UTF8PROC_ERROR_INVALIDUTF8 ? strndup(text.data, text.size) : (char *)folded;
}

static bkt_status refuse_name(const bkt_ledger_reading *reading, const char *option,
                              bkt_text name) {
    bkt_buffer names = {0};
    for (size_t i = 0; i < reading->width; i++)
        if (*reading->columns[i].name)
            bkt_buffer_printf(&names, "'%s', ", reading->columns[i].name);
    bkt_status status =
        names.failed ? bkt_out_of_memory(reading->error)
                     : bkt_fail_at(reading->error, 0,
                                   "%s: no column is named '%.*s'; give %s%sa number from 1 to %zu",
                                   option, (int)name.size, name.data, names.size ? names.data : "",
                                   names.size ? "or " : "", reading->width);
    bkt_buffer_free(&names);
    return status;
}

bkt_status bkt_ledger_column_named(const bkt_ledger_reading *reading, const char *option,
                                   bkt_text name, size_t *column) {
    name = bkt_trim(name);
    char *wanted = bkt_ledger_fold(name);
    size_t matches = 0;
    bool failed = !wanted;
    for (size_t i = 0; !failed && name.size && i < reading->width; i++) {
        char *folded = bkt_ledger_fold(bkt_text_of(reading->columns[i].name));
        failed = !folded;
        if (folded && strcmp(folded, wanted) == 0 && matches++ == 0)
            *column = i;
        free(folded);
    }
    free(wanted);
    if (failed)
        return bkt_out_of_memory(reading->error);
    if (matches > 1)
        return bkt_fail_at(reading->error, bkt_ledger_line(reading, reading->header),
                           "%s: %zu columns are named '%.*s'; give the number of one, such as %zu",
                           option, matches, (int)name.size, name.data, *column + 1);
    uint64_t number;
    if (matches == 0 &&
        (!bkt_parse_number(name, &number) || number == 0 || number > reading->width))
        return refuse_name(reading, option, name);
    if (matches == 0)
        *column = number - 1;
    return BKT_OK;
}
