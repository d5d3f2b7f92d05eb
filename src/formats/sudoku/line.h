/* What one line of a puzzle file holds, as far as the line alone can tell. */
#ifndef BKT_FORMATS_SUDOKU_LINE_H
#define BKT_FORMATS_SUDOKU_LINE_H

#include "backtrack/latin.h"
#include "formats/sudoku/symbols.h"
#include "search/buffer.h"

enum {
    BKT_LEAST_PUZZLE = BKT_SUDOKU_MIN_SIZE * BKT_SUDOKU_MIN_SIZE, /* cells */
    BKT_LINE_MAX_BYTES = 1 << 17, /* room for the largest square and its solution */
    BKT_LINE_MAX_CELLS = BKT_LATIN_MAX_ORDER * BKT_LATIN_MAX_ORDER
};

typedef enum {
    BKT_LINE_EMPTY,
    BKT_LINE_IGNORED, /* a comment, or a rule between rows */
    BKT_LINE_TEXT,    /* words: a title, a header, or a line that is no puzzle */
    BKT_LINE_CELLS
} bkt_line_kind;

/* The blanks that also serve to draw rules. */
enum { BKT_PEN_UNDERSCORE = 1, BKT_PEN_STAR = 2 };

typedef struct {
    bkt_line_kind kind;
    uint64_t number;
    unsigned count;           /* cells, from the first that is written to the last */
    unsigned indent, padding; /* a spreadsheet's empty fields before and after them */
    bool spaced;              /* each cell stands apart, so numbers may have several digits */
    bool marks_blanks;        /* it has a blank that is written, so empty fields may be padding */
    bool label;               /* text in the shape of a title, or cells in that of an id */
    bool mostly_digits;       /* text that may be a mistyped row */
    bool stroke;              /* all its cells are _ or *, so it may be a rule */
    uint8_t pens;             /* the BKT_PEN_ flags of its blanks */
    char stray[16];           /* the first thing among the cells that can be no cell */
} bkt_sudoku_line;

/* In place of a stray that is not UTF-8. */
#define BKT_STRAY_BYTES "\xFF"

typedef struct {
    char text[BKT_LINE_MAX_BYTES + 1];
    uint8_t signs[BKT_LINE_MAX_CELLS]; /* the result; cells past the end are only counted */
} bkt_line_buffers;

/* 0 unless the number is a square. */
static inline unsigned bkt_square_side(size_t cells) {
    size_t side = 0;
    while (side * side < cells)
        side++;
    return side * side == cells ? (unsigned)side : 0;
}

/* The line has no newline, and at most BKT_LINE_MAX_BYTES. Ids and ratings beside a whole puzzle
 * are dropped. */
bkt_sudoku_line bkt_sudoku_line_scan(bkt_text text, const bkt_symbols *symbols,
                                     bkt_line_buffers *buffers);

static inline unsigned bkt_line_fields(const bkt_sudoku_line *line) {
    return line->indent + line->count + line->padding;
}

/* The number of cells that the line most likely means. */
static inline unsigned bkt_line_width(const bkt_sudoku_line *line) {
    return line->marks_blanks ? line->count : bkt_line_fields(line);
}

/* The side of the square that has as many cells as the line, or 0. */
static inline unsigned bkt_line_side(const bkt_sudoku_line *line) {
    return bkt_square_side(bkt_line_width(line));
}

/* Whether the line has `width` cells, with empty fields at its ends as blanks or as nothing. */
static inline bool bkt_line_fits(const bkt_sudoku_line *line, unsigned width) {
    unsigned used = line->indent + line->count, fields = bkt_line_fields(line);
    return line->count == width || fields == width ||
           (!line->marks_blanks && used <= width && width <= fields);
}

/* Writes the `width` signs of a line that fits. */
static inline void bkt_line_spread(const bkt_sudoku_line *line, const uint8_t *signs,
                                   unsigned width, uint8_t *cells) {
    memset(cells, BKT_SIGN_BLANK, width);
    memcpy(cells + (line->count == width ? 0 : line->indent), signs, line->count);
}

/* Copies a line with look-alike characters made ASCII, and returns it without a comment. The result
 * is NULL if the line is only a comment or a rule. */
char *bkt_sudoku_line_clean(bkt_text text, bkt_line_buffers *buffers);

/* What may stand between cells. */
#define BKT_CELL_SEPARATORS " \t,;|:/\"'[]{}()="
#define BKT_BLANKS "._*"

#endif
