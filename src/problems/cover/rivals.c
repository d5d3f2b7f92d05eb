#include "problems/cover/rivals.h"

enum { SHORT_COLUMN = 12, MAX_RIVALS = 1 << 26 };

/* The lists are no longer than this in all. */
static uint64_t pairs_in_columns(const bkt_cover_matrix *m) {
    uint64_t pairs = 0;
    for (uint32_t item = 0; item < m->items; item++)
        pairs += (uint64_t)bkt_cover_column_size(m, item) * bkt_cover_column_size(m, item);
    return pairs;
}

bool bkt_cover_rivals_pay(const bkt_cover_matrix *m) {
    uint64_t pairs = pairs_in_columns(m);
    return pairs <= MAX_RIVALS && pairs <= (uint64_t)SHORT_COLUMN * m->starts[m->options];
}

bool bkt_cover_rivals_init(bkt_cover_rivals *rivals, bkt_run *run, const bkt_cover_matrix *m) {
    *rivals = (bkt_cover_rivals){.pool = {.run = run}};
    bkt_pool *pool = &rivals->pool;
    rivals->starts = bkt_pool_array(pool, m->options + 1, sizeof *rivals->starts);
    rivals->options = bkt_pool_array(pool, pairs_in_columns(m), sizeof *rivals->options);
    uint32_t *listed_by = bkt_pool_array(pool, m->options, sizeof *listed_by); /* plus 1 */
    uint32_t count = 0;
    for (uint32_t option = 0; option < m->options; option++) {
        if (pool->failed || bkt_pool_stopped(pool, option))
            return false;
        for (uint32_t e = m->starts[option]; e < m->starts[option + 1]; e++) {
            uint32_t item = m->entry_items[e];
            uint32_t colour = m->entry_colours[e];
            for (uint32_t k = m->column_starts[item]; k < m->column_starts[item + 1]; k++) {
                uint32_t other = m->entry_options[m->columns[k]];
                bool shares = colour && m->entry_colours[m->columns[k]] == colour;
                if (!shares && listed_by[other] != option + 1) {
                    listed_by[other] = option + 1;
                    rivals->options[count++] = other;
                }
            }
        }
        rivals->starts[option + 1] = count;
    }
    return !pool->failed;
}

void bkt_cover_rivals_free(bkt_cover_rivals *rivals) {
    bkt_pool_free(&rivals->pool);
}
