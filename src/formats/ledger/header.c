/* Finds the header below any title, and sums up what each column holds. */
#include <ctype.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "formats/ledger/reading.h"

enum { MAX_TITLE_ROWS = 50, MAX_COLUMNS = 16384 };

char *bkt_ledger_fold(bkt_text text) {
    utf8proc_uint8_t *folded = NULL;
    utf8proc_ssize_t size =
        utf8proc_map((const utf8proc_uint8_t *)text.data, (utf8proc_ssize_t)text.size, &folded,
                     UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
    return size == UTF8PROC_ERROR_INVALIDUTF8 ? strndup(text.data, text.size) : (char *)folded;
}

static bool names_money(const bkt_ledger_reading *reading, size_t row) {
    const char *wanted = reading->options->column;
    for (size_t column = 0; column < bkt_sheet_at(&reading->sheet, row)->width; column++) {
        const char *name = bkt_ledger_cell(reading, row, column);
        if (bkt_column_is_money(bkt_column_kind_of(name)) || (wanted && !strcasecmp(name, wanted)))
            return true;
    }
    return false;
}

static bool knows_every_name(const bkt_ledger_reading *reading, size_t row) {
    for (size_t column = 0; column < bkt_sheet_at(&reading->sheet, row)->width; column++) {
        const char *name = bkt_ledger_cell(reading, row, column);
        if (*name && bkt_column_kind_of(name) == BKT_COLUMN_UNKNOWN)
            return false;
    }
    return true;
}

/* A title may have figures too, such as an account number. So the header is the fullest row that
 * names an amount and holds none, and it must stand out from any figures above it. */
static size_t named_header(const bkt_ledger_reading *reading) {
    const bkt_sheet *sheet = &reading->sheet;
    size_t best = BKT_NOWHERE, widest_figures = 0, figure_rows = 0;
    for (size_t row = 0; row < bkt_sheet_size(sheet) && row < MAX_TITLE_ROWS; row++) {
        const bkt_sheet_row *at = bkt_sheet_at(sheet, row);
        size_t to_beat = best == BKT_NOWHERE ? 0 : bkt_sheet_at(sheet, best)->filled;
        if (at->amounts) {
            figure_rows++;
            widest_figures = at->filled > widest_figures ? at->filled : widest_figures;
            continue;
        }
        bool apart = best == BKT_NOWHERE && (at->after_gap || knows_every_name(reading, row));
        /* DATEV's first line is a record of its own, of another width than the table. */
        if (row == 1 && at->filled > 2 && bkt_sheet_size(sheet) > 2 &&
            at->width == bkt_sheet_at(sheet, 2)->width &&
            at->width != bkt_sheet_at(sheet, 0)->width)
            widest_figures = 0;
        bool fuller =
            at->filled >= to_beat + (figure_rows > 0) && at->filled + apart > widest_figures;
        if (fuller && row + 1 < bkt_sheet_size(sheet) + (figure_rows == 0) &&
            names_money(reading, row))
            best = row;
    }
    return best;
}

/* The header is then the row just above the first amount, if it is about as full. */
static void find_unnamed_header(bkt_ledger_reading *reading) {
    const bkt_sheet *sheet = &reading->sheet;
    size_t first = 0;
    while (first < bkt_sheet_size(sheet) && !bkt_sheet_at(sheet, first)->amounts)
        first++;
    if (first == bkt_sheet_size(sheet)) {
        reading->header = 0;
        return;
    }
    for (size_t row = 0; row < first; row++)
        if (bkt_sheet_at(sheet, row)->filled >= bkt_sheet_at(sheet, first)->filled)
            reading->header = row;
    reading->body = first;
    if (strcasecmp(bkt_ledger_first_cell(reading, first), "id") == 0)
        reading->header = first; /* such as id,2026 */
}

static void survey_cell(bkt_ledger_column *column, const char *text, bool amount) {
    char code[BKT_CURRENCY_CHARS];
    bool digits_only = text[strspn(text, "0123456789")] == '\0';
    bool numbered = bkt_has_digit(text);
    column->filled++;
    column->numbered += numbered;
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

bkt_status bkt_ledger_find_header(bkt_ledger_reading *reading) {
    if (bkt_sheet_size(&reading->sheet) == 0)
        return bkt_fail_at(reading->error, 0, "the file has no amounts");
    reading->header = named_header(reading);
    if (reading->header == BKT_NOWHERE)
        find_unnamed_header(reading);
    if (reading->header != BKT_NOWHERE)
        reading->body = reading->header + 1;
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

bool bkt_looks_like_figure(const char *text) {
    size_t digits = 0, letters = 0;
    for (; *text; text++) {
        digits += *text >= '0' && *text <= '9';
        letters += (*text | 0x20) >= 'a' && (*text | 0x20) <= 'z';
    }
    return digits > letters;
}

/* Whether the row taken for the header has what looks like one of the ids below it. */
static bool has_id(const bkt_ledger_reading *reading, size_t row) {
    if (row != reading->header || reading->id == BKT_NOWHERE || reading->body_rows == 0)
        return false;
    const char *name = reading->columns[reading->id].name;
    const char *next = bkt_ledger_cell(reading, reading->body, reading->id);
    size_t letters = strcspn(name, "0123456789");
    return name[letters] && letters == strcspn(next, "0123456789") && !strncmp(name, next, letters);
}

/* What stands above the body could be a row that is damaged or out of place. */
bkt_status bkt_ledger_check_title(bkt_ledger_reading *reading) {
    const bkt_ledger_column *amounts = &reading->columns[reading->amount];
    bool sure =
        bkt_column_is_money(amounts->kind) || reading->options->column ||
        (reading->id != BKT_NOWHERE && reading->columns[reading->id].kind == BKT_COLUMN_ID &&
         !bkt_has_digit(reading->columns[reading->id].name));
    bool other_table = false;
    for (size_t row = 0; row < reading->body; row++) {
        const bkt_sheet_row *at = bkt_sheet_at(&reading->sheet, row);
        const char *text = bkt_ledger_cell(reading, row, reading->amount);
        size_t line = at->line;
        bool in_column = bkt_sheet_is_amount(&reading->sheet, row, reading->amount);
        other_table |= !at->amounts && at->filled > 1 && names_money(reading, row);
        if (sure && row != reading->header && (in_column || (other_table && at->amounts)))
            bkt_ledger_warn(reading, line, "'%s' stands above the header, and is left out",
                            in_column ? text : bkt_ledger_first_cell(reading, row));
        else if (!sure &&
                 ((bkt_looks_like_figure(text) && !bkt_is_date(text)) || has_id(reading, row)))
            return bkt_fail_at(reading->error, line, "cannot read the amount '%s'%s", text,
                               reading->width == 1 && strchr(text, ' ')
                                   ? "; fields are split by commas, semicolons or tabs"
                                   : "");
        else if (!sure)
            bkt_ledger_warn(reading, line, "'%s' is no amount, so this line is taken for %s",
                            *text ? text : bkt_ledger_first_cell(reading, row),
                            row == reading->header ? "the header" : "a title");
    }
    return BKT_OK;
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
