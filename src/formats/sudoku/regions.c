#include "formats/sudoku/regions.h"

#include <stdlib.h>
#include <utf8proc.h>
#include <xxhash.h>

#include "formats/sudoku/line.h"

enum { MAX_CELLS = BKT_SUDOKU_MAX_SIZE * BKT_SUDOKU_MAX_SIZE };

typedef struct {
    bkt_line_buffers buffers;
    uint32_t line[MAX_CELLS + 1];
} scratch;

/* Labels are words if there are enough of them for a row, and otherwise characters. Two labels that
 * hash alike would make a region too large, which is refused. */
static unsigned split_labels(const char *text, uint32_t *labels, bool as_words) {
    unsigned count = 0;
    while (*(text += strspn(text, BKT_CELL_SEPARATORS)) && count <= MAX_CELLS) {
        size_t length = as_words ? strcspn(text, BKT_CELL_SEPARATORS)
                                 : (size_t)utf8proc_utf8class[(unsigned char)*text];
        labels[count++] = XXH32(text, length, 0);
        text += length;
    }
    return count;
}

static unsigned read_labels(const char *text, uint32_t *labels) {
    unsigned words = split_labels(text, labels, true);
    unsigned characters = split_labels(text, labels, false);
    bool groups =
        words < BKT_SUDOKU_MIN_SIZE || (characters == words * words && !strpbrk(text, ",;\t"));
    return groups ? characters : split_labels(text, labels, true);
}

/* The grid is the last run of lines of equal length; lines before it are titles. */
static bkt_status read_rows(bkt_input *input, scratch *space, bkt_regions *regions,
                            bkt_error *error) {
    unsigned rows = 0, width = 0;
    bkt_status status;
    for (bkt_text line; !(status = bkt_input_line(input, &line, error)) && line.data;) {
        size_t number = bkt_input_line_number(input);
        if (line.size > BKT_LINE_MAX_BYTES)
            return bkt_fail_at(error, number, "the line is too long for a row of regions");
        const char *text = bkt_sudoku_line_clean(line, &space->buffers);
        unsigned count = text ? read_labels(text, space->line) : 0;
        if (!count)
            continue;
        if (count != width && rows > 1)
            return bkt_fail_at(error, number, "this row has %u labels, not %u", count, width);
        rows = count == width ? rows + 1 : 1;
        width = count;
        if (rows * width > MAX_CELLS)
            return bkt_fail_at(error, number, "a grid of regions is at most %dx%d",
                               BKT_SUDOKU_MAX_SIZE, BKT_SUDOKU_MAX_SIZE);
        memcpy(regions->labels + (rows - 1) * width, space->line, width * sizeof *space->line);
    }
    regions->size = bkt_square_side((size_t)rows * width);
    if (!status && (!regions->size || (rows > 1 && rows != width)))
        return bkt_fail(error, BKT_BAD_INPUT,
                        "the regions have %u row%s of %u labels, which is not a square", rows,
                        rows == 1 ? "" : "s", width);
    return status;
}

bkt_status bkt_regions_read(bkt_input *input, bkt_regions *regions, bkt_error *error) {
    scratch *space = malloc(sizeof *space);
    if (!space)
        return bkt_out_of_memory(error);
    bkt_status status = read_rows(input, space, regions, error);
    free(space);
    return status;
}
