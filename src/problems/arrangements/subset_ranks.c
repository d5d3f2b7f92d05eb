/* Ranks of subsets: a search over kinds, by the rows that use only that kind and later ones. */
#include "problems/arrangements/descent.h"

/* The longer rows that go on with that kind or a later one. */
static void count_from(bkt_numbering *numbering, uint32_t kind, mpz_t count) {
    const bkt_shape *shape = numbering->shape;
    bkt_numbering_seek(numbering, kind);
    bkt_pool_count(&numbering->pool, false,
                   bkt_numbering_at_row(numbering) ? 1 : shape->least - numbering->size,
                   shape->most - numbering->size, count);
}

void bkt_rank_subset(bkt_numbering *numbering, bkt_prefix prefix, mpz_t rank) {
    mpz_set(rank, numbering->total);
    for (uint32_t i = 0; i < prefix.size && !bkt_numbering_stopped(numbering); i++) {
        count_from(numbering, prefix.kinds[i] + 1, numbering->rows);
        mpz_sub(rank, rank, numbering->rows);
        bkt_numbering_take(numbering, prefix.kinds[i]);
    }
    count_from(numbering, numbering->first, numbering->rows);
    mpz_sub(rank, rank, numbering->rows);
    mpz_sub_ui(rank, rank, bkt_numbering_at_row(numbering));
}

/* `rest` counts the rows from the wanted one to the end of the present prefix's branch. */
void bkt_unrank_subset(bkt_numbering *numbering) {
    mpz_sub(numbering->rest, numbering->total, numbering->rest);
    while (!bkt_numbering_stopped(numbering)) {
        uint32_t low = numbering->first, high = numbering->shape->kinds;
        if (bkt_numbering_at_row(numbering)) {
            count_from(numbering, low, numbering->probe);
            if (mpz_cmp(numbering->rest, numbering->probe) > 0)
                return;
        }
        mpz_set_ui(numbering->beyond, 0);
        /* The first step is the gap to be expected, so that both dense and sparse rows are quick.
         */
        uint32_t step = (high - low) / (numbering->shape->most - numbering->size + 1) + 1;
        for (; high - low > 1 && !bkt_numbering_stopped(numbering);
             step += step < high ? step : 0) {
            uint32_t middle = low + (step < (high - low) / 2 ? step : (high - low) / 2);
            count_from(numbering, middle, numbering->probe);
            if (mpz_cmp(numbering->probe, numbering->rest) >= 0) {
                low = middle;
            } else {
                high = middle;
                mpz_swap(numbering->beyond, numbering->probe);
            }
        }
        mpz_sub(numbering->rest, numbering->rest, numbering->beyond);
        bkt_numbering_take(numbering, low);
    }
}
