/* Pictures side by side as one SVG document, for print. Zero a sheet to start. */
#ifndef BKT_VIEWS_SHEET_H
#define BKT_VIEWS_SHEET_H

#include "search/error.h"
#include "search/picture.h"

enum { BKT_SHEET_MAX_PICTURES = 1000, BKT_SHEET_MAX_CELLS = 20000000 };

typedef struct bkt_sheet {
    size_t count, cells;
    long width, height; /* of the largest picture */
    bkt_buffer drawings, ends;
} bkt_sheet;

bkt_status bkt_sheet_add(bkt_sheet *sheet, const bkt_picture *picture, bkt_error *error);

/* Appends the document. False if there is no memory. */
bool bkt_sheet_write(const bkt_sheet *sheet, bkt_buffer *out);
void bkt_sheet_clear(bkt_sheet *sheet);

#endif
