#include "problems/cover/bitset.h"
#include "problems/cover/rank.h"

#include <string.h>

typedef bkt_cover_bitset_engine bitset;

enum { PAD_VECTORS = BKT_COVER_PAD / LANES, CHUNK_VECTORS = BKT_COVER_CHUNK / LANES };

/* The least key of the items from `first` on. `vectors` is a constant, so sums stay in registers.
 */
LANES_INLINE lanes_u32 rank_chunk(bitset *b, uint32_t first, const int vectors) {
    const bkt_cover_bitsets *tables = b->bitsets;
    const uint32_t *live = b->engine.live;
    size_t padded = b->engine.matrix->padded;
    bkt_cover_span span = tables->chunk_spans[first / BKT_COVER_CHUNK];
    lanes_u32 sizes[CHUNK_VECTORS];
#pragma GCC unroll 20
    for (int v = 0; v < vectors; v++)
        sizes[v] = lanes_splat(0);
    uint32_t visited = 0;
    for (uint32_t base = span.from - span.from % BKT_COVER_PAD; base < span.to; base += 64) {
        uint64_t filled = 0;
        for (uint32_t w = 0; w < 64 && base + w < span.to; w += LANES)
            filled |= (uint64_t)lanes_bits(lanes_nonzero(lanes_load(live + base + w))) << w;
        filled &= span.to - base < 64 ? (1ULL << (span.to - base)) - 1 : ~0ULL;
        visited += (uint32_t)__builtin_popcountll(filled);
        for (; filled; filled &= filled - 1) {
            size_t word = base + (size_t)__builtin_ctzll(filled);
            const uint32_t *holders = tables->holders + word * padded + first;
            lanes_u32 bits = lanes_splat(live[word]);
#pragma GCC unroll 20
            for (int v = 0; v < vectors; v++)
                sizes[v] += lanes_popcount(bits & lanes_load(holders + (size_t)v * LANES));
        }
    }
    b->engine.work += 8 + visited * (uint32_t)(vectors / PAD_VECTORS + 1) / 4;
    lanes_u32 best = lanes_splat(BKT_COVER_MET);
#pragma GCC unroll 20
    for (int v = 0; v < vectors; v++) {
        uint32_t item = first + (uint32_t)v * LANES;
        lanes_u32 needs = lanes_load(b->engine.needs + item);
        best = lanes_min(best, rank_items(sizes[v], needs, b->engine.scales, item));
    }
    return best;
}

LANES_INLINE uint32_t rank_across(bitset *b) {
    uint32_t padded = b->engine.matrix->padded;
    lanes_u32 best = lanes_splat(BKT_COVER_MET);
    for (uint32_t first = 0; first < padded; first += BKT_COVER_CHUNK) {
        switch ((padded - first) / BKT_COVER_PAD) {
        case 1:
            best = lanes_min(best, rank_chunk(b, first, PAD_VECTORS));
            break;
        case 2:
            best = lanes_min(best, rank_chunk(b, first, 2 * PAD_VECTORS));
            break;
        case 3:
            best = lanes_min(best, rank_chunk(b, first, 3 * PAD_VECTORS));
            break;
        case 4:
            best = lanes_min(best, rank_chunk(b, first, 4 * PAD_VECTORS));
            break;
        default:
            best = lanes_min(best, rank_chunk(b, first, CHUNK_VECTORS));
        }
    }
    return lanes_least(best);
}

LANES_INLINE uint32_t size_along(const bitset *b, uint32_t item) {
    const uint32_t *live = b->engine.live;
    const uint32_t *column = b->bitsets->columns + (size_t)item * b->bitsets->words;
    bkt_cover_span span = b->bitsets->spans[item];
    lanes_u32 size = lanes_splat(0);
    for (uint32_t w = span.from - span.from % LANES; w < span.to; w += LANES)
        size += lanes_popcount(lanes_load(live + w) & lanes_load(column + w));
    return lanes_sum(size);
}

LANES_INLINE uint32_t rank_along(bitset *b) {
    const bkt_cover_matrix *m = b->engine.matrix;
    for (uint32_t item = 0; item < m->primaries; item++) {
        if (b->engine.needs[item] > 0)
            b->sizes[item] = size_along(b, item);
    }
    b->engine.work += 3 * m->primaries + b->bitsets->words / 32;
    return least_key(b->sizes, b->engine.needs, b->engine.scales, m->padded);
}

/* Makes the deepest level the node at `from`, which may be itself, with an option chosen. */
LANES_INLINE void choose(bitset *b, const uint32_t *from, uint32_t option) {
    const bkt_cover_bitsets *tables = b->bitsets;
    const bkt_cover_matrix *m = b->engine.matrix;
    size_t words = tables->words;
    size_t padded = m->padded;
    uint32_t *to = b->engine.live;
    const uint32_t *partners = tables->partners + option * words;
    const uint32_t *holders = tables->holders + option / 32 * padded;
    b->engine.chosen[b->engine.chosen_count++] = option;
    b->engine.work += 8 + words / 16;
    for (size_t w = 0; w < words; w += LANES)
        lanes_store(to + w, lanes_load(from + w) & lanes_load(partners + w));
    for (size_t i = 0; i < padded; i += LANES) {
        lanes_u32 held = lanes_load(holders + i) >> option % 32 & 1;
        lanes_store(to + words + i, lanes_load(from + words + i) - held);
    }
    if (!m->repeats)
        return;
    b->engine.work += m->primary_ends[option] - m->starts[option];
    for (uint32_t e = m->starts[option]; e < m->primary_ends[option]; e++) {
        uint32_t item = m->entry_items[e];
        if (m->high[item] > 1 && m->low[item] - b->engine.needs[item] == m->high[item]) {
            const uint32_t *column = tables->columns + item * words;
            for (size_t w = 0; w < words; w += LANES)
                lanes_store(to + w, lanes_load(to + w) & ~lanes_load(column + w));
        }
    }
}

/* Writes an item's live options in order, or only the first. */
LANES_INLINE uint32_t list_live(const bitset *b, uint32_t item, uint32_t *options,
                                const bool just_one) {
    const uint32_t *live = b->engine.live;
    const uint32_t *column = b->bitsets->columns + (size_t)item * b->bitsets->words;
    bkt_cover_span span = b->bitsets->spans[item];
    uint32_t count = 0;
    for (uint32_t base = span.from - span.from % BKT_COVER_PAD; base < span.to; base += 64) {
        uint64_t filled = 0;
        for (uint32_t w = base; w < base + 64 && w < span.to; w += LANES)
            filled |=
                (uint64_t)lanes_bits(lanes_nonzero(lanes_load(live + w) & lanes_load(column + w)))
                << (w - base);
        for (; filled; filled &= filled - 1) {
            uint32_t word = base + (uint32_t)__builtin_ctzll(filled);
            uint32_t bits = live[word] & column[word];
            do {
                options[count++] = word * 32 + (uint32_t)__builtin_ctz(bits);
                if (just_one)
                    return count;
                bits &= bits - 1;
            } while (bits);
        }
    }
    return count;
}

LANES_INLINE uint32_t judge(bitset *b) {
    for (;;) {
        uint32_t key = b->bitsets->along ? rank_along(b) : rank_across(b);
        uint32_t item = key % BKT_COVER_WINDOW;
        if (key < BKT_COVER_FORCED) {
            b->engine.culprit = item;
            return BKT_COVER_DEAD;
        }
        if (key >= BKT_COVER_FORCED + BKT_COVER_WINDOW)
            return key == BKT_COVER_MET ? BKT_COVER_SOLVED : item;
        uint32_t option = 0;
        list_live(b, item, &option, true);
        choose(b, b->engine.live, option);
    }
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
    choose((bitset *)engine, engine->live, option);
}

static void exclude(bkt_cover_engine *engine, uint32_t option) {
    engine->live[option / 32] &= ~(1U << option % 32);
}

static uint32_t settle(bkt_cover_engine *engine) {
    return judge((bitset *)engine);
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
    choose(b, parent, option);
    uint32_t verdict = judge(b);
    if (verdict == BKT_COVER_DEAD)
        ascend(engine);
    return verdict;
}

static uint32_t list(const bkt_cover_engine *engine, uint32_t item, uint32_t *options) {
    return list_live((const bitset *)engine, item, options, false);
}

static uint32_t size(const bkt_cover_engine *engine, uint32_t item) {
    return size_along((const bitset *)engine, item);
}

const bkt_cover_engine_ops BKT_KERNEL(bkt_cover_bitset_ops) = {
    reset, put, exclude, settle, descend, ascend, list, size,
};
