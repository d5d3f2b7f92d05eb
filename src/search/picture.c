#include "search/picture.h"

#include <xxhash.h>

static uint32_t store_label(bkt_picture *picture, const char *format, va_list arguments)
    BKT_PRINTF(2, 0);
static uint32_t store_label(bkt_picture *picture, const char *format, va_list arguments) {
    bkt_buffer *labels = &picture->labels;
    if (labels->size == 0)
        bkt_buffer_append(labels, "", 1);
    size_t start = labels->size;
    if (!bkt_buffer_vprintf(labels, format, arguments) || labels->size == start)
        return 0;
    if (!bkt_buffer_append(labels, "", 1) || start > UINT32_MAX) {
        labels->failed = true;
        return 0;
    }
    return (uint32_t)start;
}

static bkt_picture_entry *find_cell(bkt_picture *picture, size_t row, size_t column) {
    if (row >= picture->rows || column >= picture->columns)
        return NULL;
    return (bkt_picture_entry *)picture->entries.data + row * picture->columns + column;
}

void bkt_picture_grid(bkt_picture *picture, size_t rows, size_t columns, bkt_grid_style style) {
    bkt_picture_reset(picture);
    size_t bytes;
    if (__builtin_mul_overflow(rows, columns, &bytes) ||
        __builtin_mul_overflow(bytes, sizeof(bkt_picture_entry), &bytes))
        bytes = SIZE_MAX;
    void *cells = bkt_buffer_extend(&picture->entries, bytes);
    if (!cells || bytes == 0)
        return;
    memset(cells, 0, bytes);
    picture->rows = rows;
    picture->columns = columns;
    picture->style = style;
}

void bkt_picture_cell(bkt_picture *picture, size_t row, size_t column, bkt_mark mark,
                      const char *format, ...) {
    bkt_picture_entry *cell = find_cell(picture, row, column);
    if (!cell)
        return;
    va_list arguments;
    va_start(arguments, format);
    cell->label = store_label(picture, format, arguments);
    va_end(arguments);
    cell->mark = mark;
}

void bkt_picture_region(bkt_picture *picture, size_t row, size_t column, uint32_t region) {
    bkt_picture_entry *cell = find_cell(picture, row, column);
    if (cell)
        cell->region = region;
}

void bkt_picture_shade(bkt_picture *picture, size_t row, size_t column) {
    bkt_picture_entry *cell = find_cell(picture, row, column);
    if (cell)
        cell->shaded = true;
}

void bkt_picture_step(bkt_picture *picture, size_t row, size_t column) {
    size_t cell = row * picture->columns + column;
    if (find_cell(picture, row, column))
        bkt_buffer_append(&picture->steps, &cell, sizeof cell);
}

void bkt_picture_item(bkt_picture *picture, bkt_mark mark, const char *format, ...) {
    if (picture->rows)
        return;
    va_list arguments;
    va_start(arguments, format);
    bkt_picture_entry item = {.label = store_label(picture, format, arguments), .mark = mark};
    va_end(arguments);
    bkt_buffer_append(&picture->entries, &item, sizeof item);
}

void bkt_picture_caption(bkt_picture *picture, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    picture->caption = store_label(picture, format, arguments);
    va_end(arguments);
}

bool bkt_picture_failed(const bkt_picture *picture) {
    return picture->entries.failed || picture->steps.failed || picture->labels.failed;
}

uint64_t bkt_picture_digest(const bkt_picture *picture) {
    uint64_t digest =
        XXH3_64bits_withSeed(picture->entries.data, picture->entries.size, picture->columns);
    digest = XXH3_64bits_withSeed(picture->steps.data, picture->steps.size, digest);
    return XXH3_64bits_withSeed(picture->labels.data, picture->labels.size, digest);
}

void bkt_picture_reset(bkt_picture *picture) {
    picture->rows = picture->columns = 0;
    picture->entries.size = picture->steps.size = picture->labels.size = 0;
    picture->style = BKT_GRID_PLAIN;
    picture->caption = 0;
}

void bkt_picture_free(bkt_picture *picture) {
    bkt_buffer_free(&picture->entries);
    bkt_buffer_free(&picture->steps);
    bkt_buffer_free(&picture->labels);
}
