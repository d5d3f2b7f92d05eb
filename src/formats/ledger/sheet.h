/* A CSV file as rows of cells. */
#ifndef BKT_FORMATS_LEDGER_SHEET_H
#define BKT_FORMATS_LEDGER_SHEET_H

#include "formats/input.h"

typedef struct bkt_sheet_row {
    size_t line;    /* where it starts */
    size_t first;   /* its place among the sheet's cells */
    size_t width;   /* cells, with empty ones */
    size_t filled;  /* cells that are not empty; at least 1 */
    size_t amounts; /* cells that hold an amount */
    bool after_gap; /* an empty row came before it */
    bool swallows;  /* a quoted cell runs over a line that looks like a row of its own */
} bkt_sheet_row;

typedef struct bkt_sheet_cell {
    uint32_t text; /* an offset */
    bool amount;
    bool total, balance; /* it mentions one */
} bkt_sheet_cell;

typedef struct bkt_sheet {
    char delimiter; /* NUL for one cell a line */
    bkt_buffer text, cells, rows;
} bkt_sheet;

/* Splits lines that end in LF at commas, semicolons, tabs or bars, or not at all, whichever sets
 * amounts apart. Cells are trimmed, and empty rows dropped. Free the sheet either way. */
bkt_status bkt_sheet_read(bkt_text text, size_t memory_limit, bkt_sheet *sheet, bkt_error *error);
void bkt_sheet_free(bkt_sheet *sheet);

static inline size_t bkt_sheet_size(const bkt_sheet *sheet) {
    return sheet->rows.size / sizeof(bkt_sheet_row);
}

static inline const bkt_sheet_row *bkt_sheet_at(const bkt_sheet *sheet, size_t row) {
    return (const bkt_sheet_row *)sheet->rows.data + row;
}

/* NULL beyond the row's end. */
static inline const bkt_sheet_cell *bkt_sheet_find(const bkt_sheet *sheet, size_t row,
                                                   size_t column) {
    const bkt_sheet_row *at = bkt_sheet_at(sheet, row);
    return column < at->width ? (const bkt_sheet_cell *)sheet->cells.data + at->first + column
                              : NULL;
}

static inline const char *bkt_sheet_text(const bkt_sheet *sheet, size_t row, size_t column) {
    const bkt_sheet_cell *cell = bkt_sheet_find(sheet, row, column);
    return cell ? sheet->text.data + cell->text : "";
}

static inline bool bkt_sheet_is_amount(const bkt_sheet *sheet, size_t row, size_t column) {
    const bkt_sheet_cell *cell = bkt_sheet_find(sheet, row, column);
    return cell && cell->amount;
}

#endif
