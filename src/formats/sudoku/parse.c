/* The reader as a public call, for text that is in memory. */
#include <stdlib.h>

#include "formats/sudoku/batch.h"

typedef struct {
    bkt_sudoku_grids grids;
    bkt_buffer cells;
    bkt_status status;
    bkt_error *error;
} gathering;

static bool take_puzzles(void *user, const bkt_read_puzzles *puzzles) {
    gathering *self = user;
    unsigned size = puzzles->size, earlier = self->grids.size;
    if (earlier && earlier != size)
        self->status = bkt_fail_at(self->error, puzzles->lines[0],
                                   "the puzzle is %ux%u, but the earlier ones are %ux%u", size,
                                   size, earlier, earlier);
    else if (!bkt_buffer_append(&self->cells, puzzles->cells, puzzles->count * size * size))
        self->status = bkt_out_of_memory(self->error);
    self->grids.size = size;
    self->grids.count += puzzles->count;
    return !self->status;
}

static bool take_invalid(void *user, uint64_t line, const char *reason, bool held) {
    (void)held;
    gathering *self = user;
    self->status = bkt_fail_at(self->error, line, "%s", reason);
    return false;
}

static bkt_status take_notation(const bkt_sudoku_notation *notation, bkt_sudoku_reading *reading,
                                bkt_error *error) {
    reading->latin = notation->latin;
    unsigned least = bkt_least_size(reading), greatest = bkt_greatest_size(reading);
    if (notation->size && (notation->size < least || notation->size > greatest))
        return bkt_fail_at(error, 0, "sizes run from %u to %u", least, greatest);
    reading->size = notation->size;
    if (notation->symbols && !bkt_symbols_parse(notation->symbols, &reading->symbols))
        return bkt_fail_at(error, 0,
                           "symbols are different letters and digits in order, such as 0-F, "
                           "1-9A-G, A-P or 0-15");
    return BKT_OK;
}

bkt_status bkt_sudoku_parse(const char *text, size_t length, const bkt_sudoku_notation *notation,
                            bkt_sudoku_grids *grids, bkt_error *error) {
    *grids = (bkt_sudoku_grids){0};
    gathering found = {.error = error};
    bkt_sudoku_reading reading = {
        .on_puzzles = take_puzzles, .on_invalid = take_invalid, .user = &found};
    bkt_input *input = NULL;
    bkt_status status =
        take_notation(notation ? notation : &(bkt_sudoku_notation){0}, &reading, error);
    if (!status)
        status = bkt_input_from_text((bkt_text){text, length}, &input, error);
    if (!status)
        status = bkt_sudoku_read(input, &reading, error);
    bkt_input_close(input);
    if (status || found.status) {
        bkt_buffer_free(&found.cells);
        return status ? status : found.status;
    }
    *grids = found.grids;
    grids->cells = (uint8_t *)found.cells.data;
    return BKT_OK;
}

void bkt_sudoku_grids_clear(bkt_sudoku_grids *grids) {
    free(grids->cells);
    *grids = (bkt_sudoku_grids){0};
}
