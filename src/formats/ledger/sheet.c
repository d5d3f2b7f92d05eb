#include "formats/ledger/sheet.h"

#include <csv.h>
#include <ctype.h>
#include <strings.h>

#include "formats/ledger/amount.h"
#include "formats/ledger/names.h"
#include "search/memory.h"

/* The lines that choose the delimiter. */
enum { SAMPLE_LINES = 60 };

/* Room for a full spreadsheet, and for more rows than a search takes, which --where may narrow. */
enum { MAX_LINES = 2000000 };

/* What reading a ledger keeps, with the spare room of buffers that grow. */
enum { BYTES_PER_BYTE = 2, BYTES_PER_CELL = 12, BYTES_PER_LINE = 160 };

typedef struct splitter {
    bkt_sheet *sheet;
    bkt_sheet_row row; /* being filled */
    size_t line;
    size_t long_cell; /* the line of the first row with a cell of several lines, or 0 */
} splitter;

static bkt_text trim_cell(bkt_text cell) {
    static const char no_break_space[] = "\u00a0";
    for (;;) {
        cell = bkt_trim(cell);
        if (cell.size < 2)
            return cell;
        if (memcmp(cell.data, no_break_space, 2) == 0)
            cell.data += 2;
        else if (memcmp(cell.data + cell.size - 2, no_break_space, 2) != 0)
            return cell;
        cell.size -= 2;
    }
}

/* Exports write ="007" to keep leading zeros, and '-5 to keep a spreadsheet from seeing a formula.
 */
static bkt_text unwrap_cell(bkt_text cell) {
    if (cell.size >= 3 && memcmp(cell.data, "=\"", 2) == 0 && cell.data[cell.size - 1] == '"')
        return (bkt_text){cell.data + 2, cell.size - 3};
    if (cell.size >= 3 && cell.data[0] == '\'' && (cell.data[1] == '-' || cell.data[1] == '+'))
        return (bkt_text){cell.data + 1, cell.size - 1};
    return cell;
}

/* A cell is shown on one line, and must not drive a terminal. */
static void flatten_cell(splitter *self, char *text) {
    bool delimited = false;
    for (char *at = text; *at; at++) {
        delimited |= *at == self->sheet->delimiter;
        if (*at == '\n') {
            self->long_cell = self->long_cell ? self->long_cell : self->row.line;
            self->row.swallows |= delimited && isdigit((unsigned char)at[-1]);
        }
        if ((unsigned char)*at < ' ' || *at == '\x7f')
            *at = ' ';
    }
}

static void end_cell(void *data, size_t size, void *user) {
    splitter *self = user;
    bkt_sheet *sheet = self->sheet;
    bkt_text trimmed = unwrap_cell(trim_cell((bkt_text){data, size}));
    bkt_sheet_cell cell = {.text = (uint32_t)sheet->text.size};
    if (!bkt_buffer_append(&sheet->text, trimmed.data, trimmed.size) ||
        !bkt_buffer_append(&sheet->text, "", 1))
        return;
    flatten_cell(self, sheet->text.data + cell.text);
    cell.amount = trimmed.size && bkt_is_amount(sheet->text.data + cell.text);
    bkt_buffer_append(&sheet->cells, &cell, sizeof cell);
    self->row.width++;
    self->row.filled += trimmed.size > 0;
    self->row.amounts += cell.amount;
}

static void end_row(int ending, void *user) {
    (void)ending;
    splitter *self = user;
    if (self->row.filled)
        bkt_buffer_append(&self->sheet->rows, &self->row, sizeof self->row);
    self->row = (bkt_sheet_row){.line = self->line + 1,
                                .first = self->sheet->cells.size / sizeof(bkt_sheet_cell),
                                .after_gap = !self->row.filled};
}

/* Lines such as |---|---| in a table drawn with bars, or dashes that underline a column. */
static bool is_rule(const bkt_sheet *sheet, bkt_text line) {
    if (strspn(line.data, "-=_|+: ,;\t") != line.size)
        return false;
    return sheet->delimiter == '|' || memmem(line.data, line.size, "---", 3) ||
           memmem(line.data, line.size, "===", 3) || memmem(line.data, line.size, "___", 3);
}

/* Returns libcsv's error, and leaves the row at fault in the splitter. */
static int split(bkt_text text, size_t first_line, bool strict, splitter *self) {
    bkt_sheet *sheet = self->sheet;
    sheet->text.size = sheet->cells.size = sheet->rows.size = 0;
    *self = (splitter){.sheet = sheet, .row.line = first_line, .line = first_line};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL | (strict ? CSV_STRICT : 0));
    csv_set_delim(&parser, (unsigned char)sheet->delimiter);
    csv_set_blk_size(&parser, text.size / 16 + 256); /* its buffer grows by adding this */
    for (bkt_text line; !csv_error(&parser) && bkt_take_line(&text, &line); self->line++) {
        size_t skipped = is_rule(sheet, line) ? line.size : 0;
        csv_parse(&parser, line.data + skipped, line.size - skipped + 1, end_cell, end_row, self);
    }
    int problem = csv_error(&parser);
    csv_free(&parser);
    if (sheet->text.failed || sheet->cells.failed || sheet->rows.failed)
        return CSV_ENOMEM;
    bool quote_open = self->row.line < self->line;
    return problem ? problem : quote_open ? CSV_EPARSE : CSV_SUCCESS;
}

static bool split_sample(bkt_text sample, char delimiter, bkt_sheet *sheet) {
    sheet->delimiter = delimiter;
    return split(sample, 1, false, &(splitter){.sheet = sheet}) != CSV_ENOMEM;
}

/* Whether a comma has cut a row such as A-1;1200,50x inside its amount, which cannot be read. */
static bool cuts_an_amount(const bkt_sheet *sheet, size_t row) {
    const char *left = bkt_sheet_text(sheet, row, 0), *right = bkt_sheet_text(sheet, row, 1);
    return sheet->delimiter == ',' && *left && bkt_is_digit(left[strlen(left) - 1]) &&
           strpbrk(left, ";\t") && strspn(right, "0123456789") == 2 && right[2] != '.';
}

static size_t rows_with_amounts(const bkt_sheet *sheet) {
    size_t count = 0;
    for (size_t row = 0; row < bkt_sheet_size(sheet); row++)
        count += bkt_sheet_at(sheet, row)->amounts && !cuts_an_amount(sheet, row) &&
                 (!sheet->delimiter || bkt_sheet_at(sheet, row)->width > 1);
    return count;
}

/* Whether some row above the amounts has a name of money among other names. */
static bool has_header(const bkt_sheet *sheet) {
    for (size_t row = 0; row < bkt_sheet_size(sheet) && !bkt_sheet_at(sheet, row)->amounts; row++) {
        size_t names = 0, money = 0;
        for (size_t i = 0; i < bkt_sheet_at(sheet, row)->width; i++) {
            bkt_column_kind kind = bkt_column_kind_of(bkt_sheet_text(sheet, row, i));
            names += kind != BKT_COLUMN_UNKNOWN;
            money += bkt_column_is_money(kind);
        }
        if (money && names > 1)
            return true;
    }
    return false;
}

/* Lines such as 1,200 may be amounts or pairs. A header with a comma, unlike a title, has no space
 * after it, or names money there. */
static bool has_comma_header(const bkt_sheet *lines) {
    size_t row = 0;
    while (row < bkt_sheet_size(lines) && !bkt_sheet_at(lines, row)->amounts)
        row++;
    const char *comma = row > 0 ? strchr(bkt_sheet_text(lines, row - 1, 0), ',') : NULL;
    return comma && (comma[1] != ' ' || bkt_column_is_money(bkt_column_kind_of(comma)));
}

/* Whether the first bar comes before any other delimiter on its line. There must be a bar. */
static bool bar_leads(bkt_text sample, char other) {
    const char *at = memchr(sample.data, '|', sample.size);
    while (at > sample.data && at[-1] != '\n' && at[-1] != other)
        at--;
    return at == sample.data || at[-1] == '\n';
}

/* Commas come last, since they also stand inside amounts and titles. */
static bool choose_delimiter(bkt_text text, bkt_sheet *sheet) {
    bkt_text rest = text, line;
    for (int count = 0; count < SAMPLE_LINES && bkt_take_line(&rest, &line);)
        count += line.size > 0;
    bkt_text sample = {text.data, text.size - rest.size};
    enum { BAR, TAB, SEMICOLON, COMMA, NONE, CHOICES };
    static const char delimiters[CHOICES] = {'|', '\t', ';', ',', '\0'};
    size_t score[CHOICES] = {0};
    bool headed = false; /* when split by semicolons */
    for (int i = 0; i < CHOICES; i++) {
        if (i != NONE && !memchr(sample.data, delimiters[i], sample.size))
            continue;
        if (!split_sample(sample, delimiters[i], sheet))
            return false;
        score[i] = rows_with_amounts(sheet);
        /* Semicolons may stand only in notes, as in "5; 6". */
        if (i == COMMA && !headed && score[SEMICOLON] && has_header(sheet))
            score[SEMICOLON] = 0;
        headed |= i == SEMICOLON && has_header(sheet);
    }
    int best =
        score[COMMA] > score[NONE] || (score[COMMA] && has_comma_header(sheet)) ? COMMA : NONE;
    size_t usual = score[best];
    if (2 * score[SEMICOLON] > usual)
        best = SEMICOLON;
    if (2 * score[TAB] > usual && score[TAB] >= score[SEMICOLON])
        best = TAB;
    if (score[BAR] > score[best] ||
        (score[BAR] && score[BAR] == score[best] && bar_leads(sample, delimiters[best])))
        best = BAR;
    /* With no amount anywhere, the header still has a delimiter. */
    for (int i = COMMA; !score[best] && i >= TAB; i--)
        best = memchr(sample.data, delimiters[i], sample.size) ? i : best;
    sheet->delimiter = delimiters[best];
    return true;
}

/* Takes off a first line such as sep=; and returns its delimiter, or NUL. */
static char take_stated_delimiter(bkt_text *text, size_t *first_line) {
    bkt_text rest = *text, line = {0};
    size_t lines = 0;
    while (bkt_trim(line).size == 0 && bkt_take_line(&rest, &line))
        lines++;
    size_t start = line.size && line.data[0] == '"';
    if (line.size < start + 5 || strncasecmp(line.data + start, "sep=", 4) != 0)
        return '\0';
    char delimiter = line.data[start + 4];
    if (delimiter != '\t' && (!ispunct((unsigned char)delimiter) || delimiter == '"'))
        return '\0';
    *text = rest;
    *first_line += lines;
    return delimiter;
}

/* Refuses at once a text with too many lines, or one that would not fit once it is read. */
static bkt_status check_size(bkt_text text, char delimiter, size_t memory_limit, bkt_error *error) {
    size_t lines = 0, delimiters = 0;
    for (size_t i = 0; i < text.size; i++) {
        lines += text.data[i] == '\n';
        delimiters += text.data[i] == delimiter;
    }
    if (lines > MAX_LINES)
        return bkt_fail_at(error, 0, "%zu lines are more than the limit of %d for a ledger", lines,
                           MAX_LINES);
    double bytes = (double)(BYTES_PER_BYTE * text.size + BYTES_PER_CELL * (lines + delimiters) +
                            BYTES_PER_LINE * lines);
    return bkt_check_memory(bytes, memory_limit, "reading this ledger needs", error);
}

static void note_mentions(bkt_sheet *sheet) {
    bkt_sheet_cell *cells = (bkt_sheet_cell *)sheet->cells.data;
    for (size_t i = 0; i < sheet->cells.size / sizeof *cells; i++) {
        const char *text = sheet->text.data + cells[i].text;
        cells[i].total = !cells[i].amount && bkt_mentions_total(text);
        cells[i].balance = !cells[i].amount && bkt_mentions_balance(text);
    }
}

bkt_status bkt_sheet_read(bkt_text text, size_t memory_limit, bkt_sheet *sheet, bkt_error *error) {
    size_t first_line = 1;
    *sheet = (bkt_sheet){.delimiter = take_stated_delimiter(&text, &first_line)};
    if (!sheet->delimiter && !choose_delimiter(text, sheet))
        return bkt_out_of_memory(error);
    bkt_status status = check_size(text, sheet->delimiter, memory_limit, error);
    if (status)
        return status;
    splitter self = {.sheet = sheet};
    int problem = split(text, first_line, true, &self);
    /* A stray quote, as in 5" pipe, is harmless as long as no cell runs over a line's end. */
    if (problem == CSV_EPARSE) {
        problem = split(text, first_line, false, &self);
        problem = self.long_cell ? CSV_EPARSE : problem;
    }
    if (problem == CSV_EPARSE)
        return bkt_fail_at(error, self.long_cell ? self.long_cell : self.row.line,
                           "a quote is not closed on this line, so where the rows end is in "
                           "doubt; close it, and write a quote inside a field as two");
    if (problem)
        return bkt_out_of_memory(error);
    note_mentions(sheet);
    return BKT_OK;
}

void bkt_sheet_free(bkt_sheet *sheet) {
    bkt_buffer_free(&sheet->text);
    bkt_buffer_free(&sheet->cells);
    bkt_buffer_free(&sheet->rows);
}
