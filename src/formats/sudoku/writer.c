#include "formats/sudoku/writer.h"

/* Room for a number and its separator, and for all else on a line. */
enum { CELL_BYTES = 5, LINE_BYTES = 64, LARGEST_UNSPACED = 9 };

typedef uint8_t bytes16 __attribute__((vector_size(16)));

static char *put(char *out, const char *text) {
    return mempcpy(out, text, strlen(text));
}

static bool is_unspaced(const bkt_sudoku_style *style) {
    return style->format <= BKT_FORMAT_PRETTY && !style->shape.latin &&
           style->shape.size <= LARGEST_UNSPACED;
}

/* There are at least 16 cells; the last vector overlaps the one before it. */
static inline char *put_digits(char *out, const uint8_t *grid, size_t cells, uint8_t zero) {
    for (size_t done = 0; done < cells; done += sizeof(bytes16)) {
        size_t at = done + sizeof(bytes16) < cells ? done : cells - sizeof(bytes16);
        bytes16 values;
        memcpy(&values, grid + at, sizeof values);
        values += zero + ((bytes16)(values == 0) & (uint8_t)('.' - zero));
        memcpy(out + at, &values, sizeof values);
    }
    return out + cells;
}

static char *put_numbers(char *out, const uint8_t *grid, const bkt_sudoku_style *style) {
    bool json = style->format == BKT_FORMAT_JSONL;
    char separator = json || style->format == BKT_FORMAT_CSV ? ',' : ' ';
    for (size_t cell = 0; cell < style->shape.size * style->shape.size; cell++) {
        unsigned number = grid[cell] - style->shape.from_zero;
        if (!grid[cell])
            *out++ = json ? '0' : '.';
        else if (number < 10)
            *out++ = (char)('0' + number);
        else
            out += bkt_spell_number(number, out);
        *out++ = separator;
        if (json)
            *out++ = ' ';
    }
    return out - 1 - json;
}

/* A line but for its end. */
static inline char *put_grid(char *out, const uint8_t *grid, const bkt_sudoku_style *style,
                             const char *key) {
    if (is_unspaced(style)) {
        size_t cells = style->shape.size * style->shape.size;
        uint8_t zero = '0' - style->shape.from_zero;
        return cells == 81 ? put_digits(out, grid, 81, zero) : put_digits(out, grid, cells, zero);
    }
    if (style->format != BKT_FORMAT_JSONL)
        return put_numbers(out, grid, style);
    out = put(put(put(out, "{\""), key), "\": [");
    return put(put_numbers(out, grid, style), "]");
}

static inline char *end_line(char *out, const bkt_sudoku_style *style) {
    if (style->format == BKT_FORMAT_JSONL)
        *out++ = '}';
    *out++ = '\n';
    return out;
}

static char *reserve(const bkt_sudoku_style *style, const bkt_batch *batch, bkt_buffer *text) {
    size_t values = bkt_batch_start(batch, batch->count) - bkt_batch_start(batch, 0);
    return bkt_buffer_reserve(text, values * (is_unspaced(style) ? 1 : CELL_BYTES) +
                                        batch->count * LINE_BYTES);
}

static bool write_grids(bkt_sudoku_style style, const bkt_batch *batch, bkt_buffer *text,
                        const char *key) {
    char *out = reserve(&style, batch, text);
    if (!out)
        return false;
    const uint8_t *grid = batch->values;
    for (size_t row = 0; row < batch->count; row++, grid += batch->width)
        out = end_line(put_grid(out, grid, &style, key), &style);
    text->size = (size_t)(out - text->data);
    return true;
}

bool bkt_write_solutions(const void *style, const bkt_batch *batch, bkt_buffer *text) {
    return write_grids(*(const bkt_sudoku_style *)style, batch, text, "solution");
}

bool bkt_write_puzzles(const void *style, const bkt_batch *batch, bkt_buffer *text) {
    return write_grids(*(const bkt_sudoku_style *)style, batch, text, "puzzle");
}

static char *put_json_answer(char *out, const uint8_t *row, size_t length,
                             const bkt_sudoku_style *style) {
    bkt_sudoku_verdict verdict = row[length];
    if (style->question == BKT_SUDOKU_COUNT && verdict != BKT_SUDOKU_INVALID) {
        out = put(out, "{\"count\": \"");
        for (size_t i = 0; i < length; i++)
            *out++ = (char)('0' + row[i]);
        return put(out, "\"");
    }
    if (style->question == BKT_SUDOKU_RATE || verdict == BKT_SUDOKU_NONE ||
        verdict == BKT_SUDOKU_INVALID) {
        out = put(out, "{");
    } else {
        out = put_grid(out, row, style, "solution");
        if (style->question == BKT_SUDOKU_FIRST)
            return out;
        out = put(out, ", ");
    }
    return put(put(put(out, "\"answer\": \""), bkt_sudoku_verdict_name(verdict)), "\"");
}

/* The verdict is at row[length]. */
static inline char *put_answer(char *out, const uint8_t *row, size_t length,
                               const bkt_sudoku_style *style) {
    bkt_sudoku_verdict verdict = row[length];
    if (style->format == BKT_FORMAT_JSONL)
        return put_json_answer(out, row, length, style);
    if (style->question == BKT_SUDOKU_COUNT && verdict != BKT_SUDOKU_INVALID) {
        for (size_t i = 0; i < length; i++)
            *out++ = (char)('0' + row[i]);
        return out;
    }
    if (!length || verdict == BKT_SUDOKU_NONE || verdict == BKT_SUDOKU_INVALID)
        return put(out, bkt_sudoku_verdict_name(verdict));
    out = put_grid(out, row, style, "solution");
    if (verdict == BKT_SUDOKU_MULTIPLE)
        out = put(out, style->format == BKT_FORMAT_CSV ? ",multiple" : "\tmultiple");
    return out;
}

bool bkt_write_answers(const void *user, const bkt_batch *batch, bkt_buffer *text) {
    /* Copies, which the compiler knows that the text does not overwrite. */
    const bkt_sudoku_style style = *(const bkt_sudoku_style *)user;
    const bkt_batch rows = *batch;
    char *out = reserve(&style, &rows, text);
    if (!out)
        return false;
    for (size_t row = 0; row < rows.count; row++) {
        const uint8_t *values = (const uint8_t *)rows.values + bkt_batch_start(&rows, row);
        out = end_line(put_answer(out, values, bkt_batch_length(&rows, row) - 1, &style), &style);
    }
    text->size = (size_t)(out - text->data);
    return true;
}
