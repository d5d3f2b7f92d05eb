/* A node that tries a long column takes it in batches. What clashes with the colours of a whole
 * batch is removed once, so n options of n colours cost n sqrt(n) removals and not n squared. */
#include <math.h>
#include <stdlib.h>

#include "problems/cover/sparse.h"
#include "search/numbers.h"

enum { LONG_COLUMN = 256 };

static uint32_t batch_size(const bkt_cover_matrix *m, uint32_t item) {
    return (uint32_t)sqrt(bkt_cover_column_size(m, item));
}

void bkt_sparse_allocate_batches(sparse *s, bkt_pool *pool, const bkt_cover_matrix *m) {
    uint32_t longest = 0;
    for (uint32_t item = 1; item < m->primaries; item++)
        if (bkt_cover_column_size(m, item) > bkt_cover_column_size(m, longest))
            longest = item;
    if (m->items == m->primaries || bkt_cover_column_size(m, longest) < LONG_COLUMN)
        return;
    s->batches = bkt_pool_array(pool, m->max_depth + 1, sizeof *s->batches);
    s->colours = bkt_pool_array(pool, batch_size(m, longest), sizeof *s->colours);
}

void bkt_sparse_start_batches(sparse *s, uint32_t item, uint32_t size) {
    if (size >= LONG_COLUMN)
        s->batches[s->depth] =
            (batches){item, batch_size(s->engine.matrix, item), .start = level_of(s)};
}

/* The colour that an option gives a secondary item, or 0. */
static uint32_t colour_of(const bkt_cover_matrix *m, uint32_t option, uint32_t item) {
    for (uint32_t e = m->primary_ends[option]; e < m->starts[option + 1]; e++) {
        if (m->entry_items[e] == item)
            return m->entry_colours[e];
    }
    return 0;
}

/* If the options of these entries all colour an item, removes those that agree with none. */
static void remove_other_colours(sparse *s, const uint32_t *batch, uint32_t size, uint32_t item) {
    const bkt_cover_matrix *m = s->engine.matrix;
    for (uint32_t k = 0; k < size; k++) {
        s->colours[k] = colour_of(m, m->entry_options[batch[k]], item);
        if (!s->colours[k])
            return;
    }
    qsort(s->colours, size, sizeof *s->colours, bkt_compare_uint32);
    const uint32_t *set = s->sets + m->column_starts[item];
    for (uint32_t k = s->sizes[item]; k > 0 && !halts(s); k--, s->engine.work += 10) {
        if (!bsearch(&m->entry_colours[set[k - 1]], s->colours, size, sizeof *s->colours,
                     bkt_compare_uint32))
            remove_option(s, m->entry_options[set[k - 1]], false);
    }
}

void bkt_sparse_enter_batch(sparse *s, uint32_t option) {
    const bkt_cover_matrix *m = s->engine.matrix;
    batches *b = &s->batches[s->depth];
    if (option >= b->first && option < b->end)
        return;
    const uint32_t *batch = m->columns + m->column_starts[b->item];
    uint32_t left = bkt_cover_column_size(m, b->item);
    for (; left > b->size && m->entry_options[batch[b->size]] <= option; left -= b->size)
        batch += b->size;
    uint32_t size = left < b->size ? left : b->size;
    b->first = m->entry_options[batch[0]];
    b->end = m->entry_options[batch[size - 1]] + 1;
    bkt_sparse_rewind(s, b->start);
    for (uint32_t e = m->primary_ends[option]; e < m->starts[option + 1]; e++)
        remove_other_colours(s, batch, size, m->entry_items[e]);
    s->failed = false; /* as after `focus` */
}
