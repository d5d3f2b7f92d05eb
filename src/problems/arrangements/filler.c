/* Listing into the caller's memory, with no driver and no copy in between. */
#include <stdlib.h>

#include "problems/arrangements/lister.h"

enum { FEW_ROWS = 16 };

struct bkt_filler {
    const bkt_arrangements *arrangements;
    bkt_alphabet *alphabet;
    bkt_lister *lister;
    bkt_rows pending; /* what the last call had no room for */
    bool ended;
};

static void start_at(bkt_filler *filler, bkt_prefix row) {
    bkt_lister_start(filler->lister, row, bkt_prefix_end(&filler->arrangements->shape));
    filler->pending.endings.rows = 0;
    filler->ended = false;
}

bkt_status bkt_filler_open(const bkt_problem *problem, bkt_filler **opened, bkt_error *error) {
    *opened = NULL;
    bkt_status status = bkt_check_arrangements(problem, error);
    if (status)
        return status;
    const bkt_arrangements *arrangements = (const bkt_arrangements *)problem;
    if (arrangements->sample)
        return bkt_fail_at(error, 0, "list a sample with bkt_list or bkt_search_open");
    if (mpz_sgn(arrangements->skip))
        return bkt_fail_at(error, 0, "a filler takes its skip from bkt_filler_seek");
    bkt_filler *filler = calloc(1, sizeof *filler);
    if (!filler || !(filler->alphabet = bkt_alphabet_new(arrangements, NULL)) ||
        !(filler->lister = bkt_lister_new(arrangements, filler->alphabet))) {
        bkt_filler_close(filler);
        return bkt_out_of_memory(error);
    }
    filler->arrangements = arrangements;
    start_at(filler, (bkt_prefix){0});
    *opened = filler;
    return BKT_OK;
}

bkt_status bkt_filler_seek(bkt_filler *filler, const char *rank, const bkt_options *options,
                           bkt_error *error) {
    const bkt_shape *shape = &filler->arrangements->shape;
    if (filler->arrangements->accept)
        return bkt_fail_at(error, 0, "results under a test of prefixes have no ranks");
    mpz_t skip;
    mpz_init(skip);
    bkt_buffer start = {0};
    bkt_status status = bkt_read_skip(shape, rank, skip, error);
    if (!status && !(status = bkt_find_row_after(shape, skip, options, &start, error)))
        start_at(filler, bkt_prefix_in(&start));
    bkt_buffer_free(&start);
    mpz_clear(skip);
    return status;
}

void bkt_filler_close(bkt_filler *filler) {
    if (!filler)
        return;
    bkt_lister_free(filler->lister);
    bkt_alphabet_free(filler->alphabet);
    free(filler);
}

unsigned bkt_filler_value_size(const bkt_filler *filler) {
    return filler->arrangements->problem.value_size;
}

size_t bkt_filler_width(const bkt_filler *filler) {
    return filler->arrangements->shape.most;
}

size_t bkt_fill(bkt_filler *filler, void *values, size_t rows, size_t *starts) {
    unsigned value_size = bkt_filler_value_size(filler), shift = value_size / 2;
    size_t room = rows * bkt_filler_width(filler) * value_size, used = 0, filled = 0;
    bkt_block *pending = &filler->pending.endings;
    if (starts)
        starts[0] = 0;
    while (filled < rows && !filler->ended) {
        if (pending->rows == 0) {
            filler->ended = !bkt_lister_next(filler->lister, &filler->pending);
            continue;
        }
        uint32_t count = pending->rows < rows - filled ? pending->rows : (uint32_t)(rows - filled);
        /* Near the end of the room, only a few rows need the slow, exact copy. */
        while (count > FEW_ROWS && used + bkt_rows_size(&filler->pending, count) + BKT_SLACK > room)
            count -= count / 4;
        bkt_rows part = {filler->pending.prefix, bkt_block_part(*pending, 0, count)};
        size_t size = bkt_rows_size(&part, count);
        if (used + size + BKT_SLACK <= room)
            bkt_rows_write(&part, (char *)values + used);
        else if (size)
            bkt_rows_write_exactly(&part, (char *)values + used);
        for (uint32_t i = 1; starts && i <= count; i++)
            starts[filled + i] = (used + bkt_rows_size(&part, i)) >> shift;
        *pending = bkt_block_part(*pending, count, pending->rows - count);
        used += size;
        filled += count;
    }
    return filled;
}
