#include "lanes/tally.h"
#include "problems/cover/bitset.h"
#include "problems/cover/rank.h"

typedef bkt_cover_bitset_engine bitset;

enum { PAD_VECTORS = BKT_COVER_PAD / LANES, CHUNK_VECTORS = BKT_COVER_CHUNK / LANES };

/* What the loops need of the deepest level. Vector stores may alias anything, so only a local copy
 * stays in registers. */
typedef struct {
    const bkt_cover_bitsets *tables;
    const uint32_t *holders;
    const float *scales;
    uint32_t *live; /* the needs follow it */
    size_t words, padded;
    uint64_t few_words, work;
} node;

LANES_INLINE node node_of(const bitset *b) {
    return (node){.tables = b->bitsets,
                  .holders = b->bitsets->holders,
                  .scales = b->engine.scales,
                  .live = b->engine.live,
                  .words = b->bitsets->words,
                  .few_words = b->bitsets->few_words,
                  .padded = b->engine.matrix->padded};
}

/* A bit for each of 64 words from `base` that has live options, in a column if that is given. */
LANES_INLINE uint64_t filled_words(const node *n, const uint32_t *column, size_t base, size_t end) {
    uint64_t filled = 0;
    for (size_t w = 0; w < 64 && base + w < end; w += LANES) {
        lanes_u32 bits = lanes_load(n->live + base + w);
        if (column)
            bits &= lanes_load(column + base + w);
        filled |= (uint64_t)lanes_bits(lanes_nonzero(bits)) << w;
    }
    return filled;
}

/* Adds the live options of some of the `filled` words to the sizes, and returns the other words. */
LANES_INLINE uint64_t add_sizes(const node *n, lanes_u32 *sizes, size_t first, size_t base,
                                uint64_t filled, const int vectors) {
    lanes_u32 tallies[CHUNK_VECTORS];
#pragma GCC unroll 20
    for (int v = 0; v < vectors; v++)
        tallies[v] = lanes_splat(0);
    int terms = 0;
    do {
        size_t word = base + __builtin_ctzll(filled);
        const uint32_t *holders = n->holders + word * n->padded + first;
        lanes_u32 bits = lanes_splat(n->live[word]);
#pragma GCC unroll 20
        for (int v = 0; v < vectors; v++)
            tallies[v] = lanes_tally(tallies[v], bits, lanes_load(holders + v * LANES));
        filled &= filled - 1;
    } while (filled && (LANES_TALLY_TERMS >= 64 || ++terms < LANES_TALLY_TERMS));
#pragma GCC unroll 20
    for (int v = 0; v < vectors; v++)
        sizes[v] += lanes_tally_total(tallies[v]);
    return filled;
}

/* The least keys of the items from `first` on. `vectors` is a constant, so sums stay in registers.
 */
LANES_INLINE lanes_u32 rank_chunk(node *n, size_t first, const int vectors) {
    bkt_cover_span span = n->tables->chunk_spans[first / BKT_COVER_CHUNK];
    lanes_u32 sizes[CHUNK_VECTORS];
#pragma GCC unroll 20
    for (int v = 0; v < vectors; v++)
        sizes[v] = lanes_splat(0);
    uint64_t visited = 0;
    for (size_t base = span.from; base < span.to; base += 64) {
        uint64_t filled = n->few_words ? n->few_words : filled_words(n, NULL, base, span.to);
        visited += __builtin_popcountll(filled);
        while (filled)
            filled = add_sizes(n, sizes, first, base, filled, vectors);
    }
    n->work += 12 + visited * (vectors / PAD_VECTORS + 1) / 4;
    lanes_u32 best = lanes_splat(BKT_COVER_MET);
#pragma GCC unroll 20
    for (int v = 0; v < vectors; v++) {
        size_t item = first + v * LANES;
        lanes_u32 needs = lanes_load(n->live + n->words + item);
        best = lanes_min(best, rank_items(sizes[v], needs, n->scales, item));
    }
    return best;
}

LANES_INLINE uint32_t rank_across(node *n) {
    lanes_u32 best = lanes_splat(BKT_COVER_MET);
    for (size_t first = 0; first < n->padded; first += BKT_COVER_CHUNK) {
        size_t left = (n->padded - first) / BKT_COVER_PAD;
        best = lanes_min(best, left == 1   ? rank_chunk(n, first, PAD_VECTORS)
                               : left == 2 ? rank_chunk(n, first, 2 * PAD_VECTORS)
                               : left == 3 ? rank_chunk(n, first, 3 * PAD_VECTORS)
                               : left == 4 ? rank_chunk(n, first, 4 * PAD_VECTORS)
                                           : rank_chunk(n, first, CHUNK_VECTORS));
    }
    return lanes_least(best);
}

LANES_INLINE uint32_t size_along(const node *n, uint32_t item) {
    const uint32_t *column = n->tables->columns + item * n->words;
    bkt_cover_span span = n->tables->spans[item];
    lanes_u32 size = lanes_splat(0);
    for (size_t w = span.from - span.from % LANES; w < span.to; w += LANES)
        size += lanes_popcount(lanes_load(n->live + w) & lanes_load(column + w));
    return lanes_sum(size);
}

LANES_INLINE uint32_t rank_along(node *n, uint32_t *sizes) {
    const int32_t *needs = (const int32_t *)n->live + n->words;
    uint32_t primaries = n->tables->matrix->primaries;
    for (uint32_t item = 0; item < primaries; item++)
        sizes[item] = size_along(n, item);
    n->work += 3 * primaries + n->words / 32;
    return least_key(sizes, needs, n->scales, n->padded);
}

/* Partners know nothing of items that repeat, so those that an option fills are closed here. */
LANES_INLINE void close_full_items(node *n, uint32_t option) {
    const bkt_cover_matrix *m = n->tables->matrix;
    const int32_t *needs = (const int32_t *)n->live + n->words;
    for (uint32_t k = n->tables->repeat_starts[option]; k < n->tables->repeat_starts[option + 1];
         k++) {
        uint32_t item = n->tables->repeat_items[k];
        n->work++;
        if (m->low[item] - needs[item] < m->high[item])
            continue;
        const uint32_t *column = n->tables->columns + item * n->words;
        for (size_t w = 0; w < n->words; w += LANES)
            lanes_store(n->live + w, lanes_load(n->live + w) & ~lanes_load(column + w));
    }
}

/* Makes the node that of the level at `from`, which may be itself, with an option chosen. */
LANES_INLINE void choose(bitset *b, node *n, const uint32_t *from, uint32_t option) {
    const uint32_t *partners = n->tables->partners + option * n->words;
    const uint32_t *holders = n->holders + option / 32 * n->padded;
    bool repeats = n->tables->repeat_starts;
    b->engine.chosen[b->engine.chosen_count++] = option;
    n->work += 8 + n->words / 16;
    for (size_t w = 0; w < n->words; w += LANES)
        lanes_store(n->live + w, lanes_load(from + w) & lanes_load(partners + w));
    for (size_t i = 0; i < n->padded; i += LANES) {
        lanes_u32 held = lanes_load(holders + i) >> option % 32 & 1;
        lanes_store(n->live + n->words + i, lanes_load(from + n->words + i) - held);
    }
    if (repeats)
        close_full_items(n, option);
}

/* Writes an item's live options in order, or only the first. */
LANES_INLINE uint32_t list_live(const node *n, uint32_t item, uint32_t *options,
                                const bool just_one) {
    const uint32_t *column = n->tables->columns + item * n->words;
    bkt_cover_span span = n->tables->spans[item];
    uint32_t count = 0;
    for (size_t base = span.from - span.from % BKT_COVER_PAD; base < span.to; base += 64) {
        for (uint64_t filled = filled_words(n, column, base, span.to); filled;
             filled &= filled - 1) {
            size_t word = base + __builtin_ctzll(filled);
            uint32_t bits = n->live[word] & column[word];
            do {
                options[count++] = word * 32 + __builtin_ctz(bits);
                if (just_one)
                    return count;
                bits &= bits - 1;
            } while (bits);
        }
    }
    return count;
}

/* Chooses an option, unless that is BKT_COVER_NONE, and then all that are forced. */
LANES_INLINE uint32_t judge(bitset *b, const uint32_t *from, uint32_t option) {
    node n = node_of(b);
    bool along = n.tables->along;
    uint32_t key, forced = 0;
    for (;; from = n.live) {
        if (option != BKT_COVER_NONE)
            choose(b, &n, from, option);
        key = along ? rank_along(&n, b->sizes) : rank_across(&n);
        if (key - BKT_COVER_FORCED >= BKT_COVER_WINDOW)
            break;
        b->engine.suspects[forced++] = key % BKT_COVER_WINDOW;
        list_live(&n, key % BKT_COVER_WINDOW, &option, true);
    }
    b->engine.work += n.work;
    b->engine.culprit = key % BKT_COVER_WINDOW;
    b->engine.suspect_count = forced;
    if (key < BKT_COVER_FORCED)
        return BKT_COVER_DEAD;
    return key == BKT_COVER_MET ? BKT_COVER_SOLVED : key % BKT_COVER_WINDOW;
}

LANES_INLINE void point_at(bitset *b, uint32_t *level) {
    b->engine.live = level;
    b->engine.needs = (int32_t *)level + b->bitsets->words;
}

static void reset(bkt_cover_engine *engine) {
    bitset *b = (bitset *)engine;
    const bkt_cover_matrix *m = engine->matrix;
    b->depth = 0;
    engine->chosen_count = 0;
    point_at(b, b->levels);
    memset(engine->live, 0xFF, m->options / 32 * sizeof *engine->live);
    engine->live[m->options / 32] = (1U << m->options % 32) - 1;
    memcpy(engine->needs, m->low, m->padded * sizeof *engine->needs);
}

static void put(bkt_cover_engine *engine, uint32_t option) {
    node n = node_of((bitset *)engine);
    choose((bitset *)engine, &n, n.live, option);
    engine->work += n.work;
}

static void exclude(bkt_cover_engine *engine, uint32_t option) {
    engine->live[option / 32] &= ~(1U << option % 32);
}

static uint32_t settle(bkt_cover_engine *engine) {
    return judge((bitset *)engine, engine->live, BKT_COVER_NONE);
}

static void ascend(bkt_cover_engine *engine) {
    bitset *b = (bitset *)engine;
    engine->chosen_count = b->chosen_counts[--b->depth];
    point_at(b, engine->live - b->stride);
}

static uint32_t descend(bkt_cover_engine *engine, uint32_t option) {
    bitset *b = (bitset *)engine;
    uint32_t *parent = engine->live;
    b->chosen_counts[b->depth++] = engine->chosen_count;
    point_at(b, parent + b->stride);
    uint32_t verdict = judge(b, parent, option);
    if (verdict == BKT_COVER_DEAD)
        ascend(engine);
    return verdict;
}

static uint32_t list(const bkt_cover_engine *engine, uint32_t item, uint32_t *options) {
    node n = node_of((const bitset *)engine);
    return list_live(&n, item, options, false);
}

static uint32_t size(const bkt_cover_engine *engine, uint32_t item) {
    node n = node_of((const bitset *)engine);
    return size_along(&n, item);
}

const bkt_cover_engine_ops BKT_KERNEL(bkt_cover_bitset_ops) = {
    reset, put, exclude, settle, descend, ascend, list, size, NULL,
};
