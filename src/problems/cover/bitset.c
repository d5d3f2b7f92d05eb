#include "problems/cover/bitset.h"

#include "problems/cover/window.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 32768, FEW_WORDS = 10 };

static uint32_t words_for(const bkt_cover_matrix *m) {
    return (m->options / 32 / BKT_COVER_PAD + 1) * BKT_COVER_PAD;
}

size_t bkt_cover_bitsets_size(const bkt_cover_matrix *m) {
    if (m->options >= MAX_OPTIONS || m->padded > BKT_COVER_WINDOW)
        return SIZE_MAX;
    size_t words = words_for(m);
    size_t levels = (m->max_depth + 1) * (words + m->padded); /* of one thread */
    return ((m->options + 2 * m->padded) * words + levels) * sizeof(uint32_t);
}

static bkt_cover_span join(bkt_cover_span a, bkt_cover_span b) {
    if (a.to == 0 || b.to == 0)
        return a.to ? a : b;
    return (bkt_cover_span){a.from < b.from ? a.from : b.from, a.to > b.to ? a.to : b.to};
}

static bkt_cover_span span_of(const bkt_cover_matrix *m, uint32_t item) {
    if (item >= m->primaries || bkt_cover_column_size(m, item) == 0)
        return (bkt_cover_span){0};
    return (bkt_cover_span){m->entry_options[m->columns[m->column_starts[item]]] / 32,
                            m->entry_options[m->columns[m->column_starts[item + 1] - 1]] / 32 + 1};
}

static bkt_cover_span chunk_span_of(const bkt_cover_matrix *m, uint32_t first) {
    bkt_cover_span span = {0};
    for (uint32_t item = first; item < first + BKT_COVER_CHUNK; item++)
        span = join(span, span_of(m, item));
    return span;
}

/* Vector operations to count all items in each layout. */
static uint64_t along_cost(const bkt_cover_matrix *m) {
    uint64_t cost = 0;
    for (uint32_t item = 0; item < m->primaries; item++) {
        bkt_cover_span span = span_of(m, item);
        cost += 6 + (span.to - span.from) / BKT_COVER_PAD;
    }
    return cost;
}

static uint64_t across_cost(const bkt_cover_matrix *m) {
    uint64_t cost = 0;
    for (uint32_t first = 0; first < m->padded; first += BKT_COVER_CHUNK) {
        bkt_cover_span span = chunk_span_of(m, first);
        uint32_t items = m->padded - first < BKT_COVER_CHUNK ? m->padded - first : BKT_COVER_CHUNK;
        cost += (span.to - span.from + 8) * (items / BKT_COVER_PAD);
    }
    return cost;
}

uint64_t bkt_cover_bitsets_move_work(const bkt_cover_matrix *m) {
    uint64_t along = along_cost(m);
    uint64_t across = across_cost(m);
    return ((along < across ? along : across) + words_for(m) / 4) / 4;
}

static void fill_columns(bkt_cover_bitsets *b) {
    const bkt_cover_matrix *m = b->matrix;
    for (size_t item = 0; item < m->primaries; item++) {
        for (uint32_t k = m->column_starts[item]; k < m->column_starts[item + 1]; k++) {
            uint32_t option = m->entry_options[m->columns[k]];
            size_t word = option / 32;
            b->columns[item * b->words + word] |= 1U << option % 32;
            b->holders[word * m->padded + item] |= 1U << option % 32;
        }
        b->spans[item] = span_of(m, item);
    }
    for (uint32_t first = 0; first < m->padded; first += BKT_COVER_CHUNK) {
        bkt_cover_span span = chunk_span_of(m, first);
        span.from -= span.from % BKT_COVER_PAD;
        span.to += -span.to % BKT_COVER_PAD;
        b->chunk_spans[first / BKT_COVER_CHUNK] = span;
    }
    uint32_t used = (m->options + 31) / 32;
    b->few_words = used <= FEW_WORDS ? (1U << used) - 1 : 0;
    b->along = along_cost(m) < across_cost(m);
}

static void list_repeats(bkt_cover_bitsets *b) {
    const bkt_cover_matrix *m = b->matrix;
    uint32_t count = 0;
    for (uint32_t option = 0; option < m->options; option++) {
        for (uint32_t e = m->starts[option]; e < m->primary_ends[option]; e++) {
            if (m->high[m->entry_items[e]] > 1)
                b->repeat_items[count++] = m->entry_items[e];
        }
        b->repeat_starts[option + 1] = count;
    }
}

static int by_value(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Scratch for one item. Its options fill few of a bitset's words, which are listed. */
typedef struct {
    uint64_t *by_colour; /* a colour above an option */
    uint32_t *rivals;    /* a bitset, zero between items */
    uint32_t *words;
} clash_scratch;

/* Parts the options that hold an item which takes only one option, or only one colour. */
static void part_rivals(bkt_cover_bitsets *b, uint32_t item, clash_scratch scratch) {
    const bkt_cover_matrix *m = b->matrix;
    uint32_t size = bkt_cover_column_size(m, item);
    uint32_t word_count = 0;
    uint32_t colours = 0;
    for (uint32_t k = 0; k < size; k++) {
        uint32_t entry = m->columns[m->column_starts[item] + k];
        uint32_t option = m->entry_options[entry];
        if (!scratch.rivals[option / 32])
            scratch.words[word_count++] = option / 32;
        scratch.rivals[option / 32] |= 1U << option % 32;
        scratch.by_colour[k] = (uint64_t)m->entry_colours[entry] << 32 | option;
        colours |= m->entry_colours[entry];
    }
    if (colours)
        qsort(scratch.by_colour, size, sizeof *scratch.by_colour, by_value);
    for (uint32_t from = 0, to = 0; from < size; from = to) {
        uint64_t colour = scratch.by_colour[from] >> 32;
        for (; to < size && scratch.by_colour[to] >> 32 == colour; to++) {
            uint32_t option = (uint32_t)scratch.by_colour[to];
            scratch.rivals[option / 32] ^= (uint32_t)(colour != 0) << option % 32;
        }
        for (uint32_t k = from; k < to; k++) {
            uint32_t *row = b->partners + (size_t)(uint32_t)scratch.by_colour[k] * b->words;
            for (uint32_t w = 0; w < word_count; w++)
                row[scratch.words[w]] &= ~scratch.rivals[scratch.words[w]];
        }
        for (uint32_t k = from; k < to; k++) {
            uint32_t option = (uint32_t)scratch.by_colour[k];
            scratch.rivals[option / 32] |= 1U << option % 32;
        }
    }
    for (uint32_t w = 0; w < word_count; w++)
        scratch.rivals[scratch.words[w]] = 0;
}

bool bkt_cover_bitsets_init(bkt_cover_bitsets *b, bkt_run *run, const bkt_cover_matrix *m) {
    size_t words = words_for(m);
    *b = (bkt_cover_bitsets){.matrix = m, .words = (uint32_t)words, .pool = {.run = run}};
    bkt_pool *pool = &b->pool;
    b->partners = bkt_pool_array(pool, m->options * words, sizeof *b->partners);
    b->columns = bkt_pool_array(pool, m->primaries * words, sizeof *b->columns);
    b->holders = bkt_pool_array(pool, m->padded * words, sizeof *b->holders);
    b->spans = bkt_pool_array(pool, m->primaries, sizeof *b->spans);
    b->chunk_spans = bkt_pool_array(pool, m->padded / BKT_COVER_CHUNK + 1, sizeof *b->spans);
    if (m->repeats) {
        b->repeat_starts = bkt_pool_array(pool, m->options + 1, sizeof *b->repeat_starts);
        b->repeat_items = bkt_pool_array(pool, m->starts[m->options], sizeof *b->repeat_items);
    }
    clash_scratch scratch = {bkt_pool_array(pool, m->options, sizeof *scratch.by_colour),
                             bkt_pool_array(pool, words, sizeof *scratch.rivals),
                             bkt_pool_array(pool, words, sizeof *scratch.words)};
    if (pool->failed)
        return false;
    fill_columns(b);
    if (m->repeats)
        list_repeats(b);
    memset(b->partners, 0xFF, m->options * words * sizeof *b->partners);
    for (size_t option = 0; option < m->options; option++)
        b->partners[option * words + option / 32] ^= 1U << option % 32;
    for (uint32_t item = 0; item < m->items; item++) {
        if (bkt_run_stopped(run))
            return false;
        if (m->high[item] == 1)
            part_rivals(b, item, scratch);
    }
    return true;
}

void bkt_cover_bitsets_free(bkt_cover_bitsets *bitsets) {
    bkt_pool_free(&bitsets->pool);
}

bkt_cover_engine *bkt_cover_bitset_open(bkt_run *run, const bkt_cover_bitsets *bitsets) {
    const bkt_cover_matrix *m = bitsets->matrix;
    bkt_pool pool = {.run = run};
    bkt_cover_bitset_engine *b = bkt_pool_array(&pool, 1, sizeof *b);
    if (!b)
        return NULL;
    b->bitsets = bitsets;
    b->stride = (size_t)bitsets->words + m->padded;
    b->levels = bkt_pool_array(&pool, (m->max_depth + 1) * b->stride, sizeof *b->levels);
    b->chosen_counts = bkt_pool_array(&pool, m->max_depth, sizeof *b->chosen_counts);
    b->sizes = bkt_pool_array(&pool, m->padded, sizeof *b->sizes);
    b->engine.chosen = bkt_pool_array(&pool, m->max_depth, sizeof *b->engine.chosen);
    b->engine.suspects = bkt_pool_array(&pool, m->max_depth, sizeof *b->engine.suspects);
    if (pool.failed) {
        bkt_pool_free(&pool);
        return NULL;
    }
    b->engine.ops = BKT_PICK_KERNEL(run->job->isa, &bkt_cover_bitset_ops);
    b->engine.matrix = m;
    b->engine.pool = pool;
    return &b->engine;
}
