/* Builds dense layers from a bitset of reachable sums for each size. Items join from the last to
 * the first, so a sum is marked just once, when its bit is set. */
#include "problems/sums/layer.h"

/* What takes as long as one sparse entry. */
enum { WORDS_PER_ENTRY = 16, MARKS_PER_ENTRY = 8 };

typedef struct reached {
    bkt_sums_span sums;
    uint64_t *bits; /* bit 0 of word 1 is sums.low; a word of zeros lies at each end */
} reached;

static int64_t length_of(bkt_sums_span span) {
    return bkt_sums_max(span.high - span.low + 1, 0);
}

uint32_t bkt_sums_dense_sizes(const bkt_sums_pool *pool, uint32_t sizes, size_t entries) {
    double cost = 0;
    for (uint32_t size = 1; size <= sizes; size++) {
        double sums = (double)length_of(bkt_sums_useful(pool, size));
        cost += pool->count * (sums / 128 + 16) / WORDS_PER_ENTRY +
                (sums + (double)(pool->high - pool->low)) / MARKS_PER_ENTRY;
        if (cost > (double)entries)
            return size - 1;
    }
    return sizes;
}

/* Adds the sums that the item at `position` makes with the shorter selections after it. */
static void add_item(bkt_run *run, const bkt_sums_pool *pool, uint32_t position, uint32_t size,
                     const reached *shorter, const reached *longer, const bkt_sums_layer *layer) {
    int64_t value = pool->places[position].value, origin = longer->sums.low;
    int64_t low = bkt_sums_max(origin, shorter->sums.low + value) - origin;
    int64_t high = bkt_sums_min(bkt_sums_min(longer->sums.high, shorter->sums.high + value),
                                bkt_sums_most(pool, position, size)) -
                   origin;
    if (low > high)
        return;
    int64_t shift = origin - value - shorter->sums.low;
    unsigned bit = (unsigned)(shift & 63);
    const uint64_t *from = shorter->bits + (1 + low / 64 + (shift >> 6));
    uint64_t *to = longer->bits + 1;
    uint8_t *marks = layer->marks + (origin - layer->base);
    uint8_t mark = (uint8_t)bkt_sums_mark(layer, position);
    for (int64_t word = low / 64; word <= high / 64;) {
        int64_t last = bkt_sums_min(high / 64, word + BKT_SUMS_POLL_ENTRIES);
        for (; word <= last; word++, from++) {
            uint64_t fresh = (from[0] >> bit | from[1] << 1 << (63 - bit)) & ~to[word];
            if (!fresh)
                continue;
            to[word] |= fresh;
            for (; fresh; fresh &= fresh - 1)
                marks[64 * word + __builtin_ctzll(fresh)] = mark;
        }
        if (last < high / 64 && bkt_run_stopped(run))
            return;
    }
}

static bool add_items(bkt_run *run, const bkt_sums_pool *pool, const reached *sets,
                      const bkt_sums_layer *layers, uint32_t sizes) {
    for (uint32_t position = pool->count; position-- > 0;) {
        uint32_t fit = pool->repeat ? sizes : (uint32_t)bkt_sums_min(sizes, pool->count - position);
        for (uint32_t step = 0; step < fit; step++) {
            /* Going up lets the item join selections that have it already. */
            uint32_t size = pool->repeat ? step + 1 : fit - step;
            add_item(run, pool, position, size, &sets[size - 1], &sets[size], &layers[size]);
            if (bkt_run_stopped(run))
                return false;
        }
    }
    return true;
}

/* Turns marks of sums into marks of needs: each becomes the greatest in its window. */
static bool widen(bkt_run *run, const bkt_sums_layer *layer, int64_t width) {
    uint8_t *marks = layer->marks;
    for (int64_t done = 0; done < width;) {
        size_t step = (size_t)bkt_sums_min(done + 1, width - done), end = layer->span - step;
        for (size_t at = 0; at < end;) {
            size_t stop = end - at > BKT_SUMS_POLL_ENTRIES ? at + BKT_SUMS_POLL_ENTRIES : end;
            for (; at < stop; at++)
                marks[at] = marks[at] > marks[at + step] ? marks[at] : marks[at + step];
            if (bkt_run_stopped(run))
                return false;
        }
        done += (int64_t)step;
    }
    return true;
}

static bool start_layer(bkt_run *run, const bkt_sums_pool *pool, uint32_t size, reached *set,
                        bkt_sums_layer *layer) {
    int64_t width = pool->high - pool->low;
    set->sums = bkt_sums_useful(pool, size);
    size_t length = (size_t)length_of(set->sums);
    *layer = (bkt_sums_layer){.mark_shift = bkt_sums_mark_shift(pool->count),
                              .base = set->sums.low - width,
                              .span = length + (uint64_t)width};
    /* The last word may reach past the useful sums. */
    layer->marks = bkt_sums_claim(run, layer->span + 64, 1);
    set->bits = bkt_run_try_alloc(run, length / 64 + 3, sizeof *set->bits);
    return layer->marks && set->bits;
}

void bkt_sums_build_dense(bkt_run *run, const bkt_sums_pool *pool, bkt_sums_layer *layers,
                          uint32_t sizes) {
    reached *sets = bkt_run_try_alloc(run, sizes + 1, sizeof *sets);
    if (!sets)
        return;
    uint64_t only_zero[3] = {0, 1, 0};
    sets[0].bits = only_zero;
    bool built = true;
    for (uint32_t size = 1; size <= sizes; size++) {
        bkt_sums_layer_free(&layers[size]);
        built = built && start_layer(run, pool, size, &sets[size], &layers[size]);
    }
    built = built && add_items(run, pool, sets, layers, sizes);
    for (uint32_t size = 1; size <= sizes; size++) {
        bkt_run_free(sets[size].bits);
        built = built && widen(run, &layers[size], pool->high - pool->low);
        if (!built)
            bkt_sums_layer_free(&layers[size]);
    }
    bkt_run_free(sets);
}
