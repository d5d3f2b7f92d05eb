/* Builds sparse layers. The selections of one size, listed with the latest first position first,
 * give those of the next: an item, and then a selection that starts after it. */
#include "problems/sums/layer.h"

/* A layer's keys before they are sorted. */
typedef struct draft {
    bkt_sums_layer layer;
    size_t count;
    uint32_t earliest; /* the position at which to stop */
    uint32_t *ends;    /* for each position from `from` on: the keys that start there or later */
} draft;

/* Puts the item at `position` before the shorter selections in a range. */
static void prepend(const bkt_sums_pool *pool, uint32_t position, const draft *shorter,
                    size_t begin, size_t end, draft *longer) {
    const bkt_sums_layer from = shorter->layer, to = longer->layer;
    uint64_t shift = (uint64_t)(pool->places[position].value + from.base - to.base);
    size_t count = longer->count;
    for (size_t i = begin; i < end; i++) {
        uint64_t offset = (from.keys[i] >> from.position_bits) + shift;
        to.keys[count] = offset << to.position_bits | position;
        count += offset < to.span;
    }
    longer->count = count;
}

static bool extend(bkt_run *run, const bkt_sums_pool *pool, const draft *shorter, size_t entries,
                   draft *longer) {
    uint32_t from = pool->count;
    size_t tried = 0;
    longer->ends[from] = longer->ends[from + 1] = 0;
    for (; from > shorter->earliest; from--) {
        uint32_t position = from - 1, next = bkt_sums_after(pool, position);
        if (next < shorter->layer.from)
            break;
        /* A copy is taken only together with the later ones of its group. */
        size_t begin = pool->places[position].end > from ? shorter->ends[next + 1] : 0;
        size_t end = shorter->ends[next];
        tried += end - begin;
        if (longer->count + (end - begin) > entries || tried > 4 * entries)
            break;
        for (size_t stop; begin < end; begin = stop) {
            stop = end - begin > BKT_SUMS_POLL_ENTRIES ? begin + BKT_SUMS_POLL_ENTRIES : end;
            prepend(pool, position, shorter, begin, stop, longer);
            if (tried > BKT_SUMS_POLL_ENTRIES && bkt_run_stopped(run))
                return false;
        }
        longer->ends[position] = (uint32_t)longer->count;
    }
    longer->layer.from = from;
    return true;
}

/* Sorts the draft by sum into layer->keys. The draft's own keys serve as scratch. */
static bool sort_keys(bkt_run *run, const draft *source, bkt_sums_layer *layer) {
    const uint64_t *sorted = bkt_sums_sort(run, source->layer.keys, layer->keys, source->count,
                                           layer->position_bits, bkt_sums_bits(layer->span));
    for (size_t at = 0; sorted && sorted != layer->keys && at < source->count;
         at += BKT_SUMS_POLL_ENTRIES) {
        size_t count = (size_t)bkt_sums_min(BKT_SUMS_POLL_ENTRIES, (int64_t)(source->count - at));
        memcpy(layer->keys + at, sorted + at, count * sizeof *sorted);
        if (bkt_sums_stopped_at(run, at + count - 1))
            return false;
    }
    return sorted != NULL;
}

static bool index_keys(bkt_run *run, const bkt_sums_pool *pool, size_t count, size_t buckets,
                       const bkt_sums_layer *filled) {
    const bkt_sums_layer layer = *filled;
    int64_t width = pool->high - pool->low;
    for (size_t i = 0; i < count; i++) {
        if (bkt_sums_stopped_at(run, i))
            return false;
        uint64_t offset = layer.keys[i] >> layer.position_bits;
        layer.buckets[(offset >> layer.bucket_shift) + 1]++;

        /* The needs that this sum meets lie in one cell or two. */
        int64_t mark = bkt_sums_mark(&layer, bkt_sums_key_position(&layer, i));
        uint8_t *cell = layer.marks + bkt_sums_hash(&layer, layer.base + (int64_t)offset);
        *cell = (uint8_t)bkt_sums_max(*cell, mark);
        if (width) {
            cell = layer.marks + bkt_sums_hash(&layer, layer.base + (int64_t)offset - width);
            *cell = (uint8_t)bkt_sums_max(*cell, mark);
        }
    }
    for (size_t i = 1; i < buckets; i++) {
        if (bkt_sums_stopped_at(run, i))
            return false;
        layer.buckets[i] += layer.buckets[i - 1];
    }
    return true;
}

static bool finish(bkt_run *run, const bkt_sums_pool *pool, const draft *source,
                   bkt_sums_layer *layer) {
    unsigned count_bits = bkt_sums_bits(source->count), mark_bits = count_bits + 2;
    *layer = source->layer;
    layer->mark_shift = bkt_sums_mark_shift(pool->count - layer->from);
    layer->cell_shift = bkt_sums_bits((uint64_t)(pool->high - pool->low));
    layer->hash_shift = 64 - mark_bits;
    layer->bucket_shift =
        (unsigned)bkt_sums_max((int64_t)bkt_sums_bits(layer->span) - count_bits + 1, 0);
    size_t buckets = (layer->span >> layer->bucket_shift) + 2;
    layer->keys = bkt_sums_claim(run, source->count + 1, sizeof *layer->keys);
    layer->buckets = bkt_sums_claim(run, buckets, sizeof *layer->buckets);
    layer->marks = bkt_sums_claim(run, (size_t)1 << mark_bits, 1);
    if (layer->keys && layer->buckets && layer->marks && sort_keys(run, source, layer) &&
        index_keys(run, pool, source->count, buckets, layer))
        return true;
    bkt_sums_layer_free(layer);
    return false;
}

/* False if the sums are too far apart for a key to hold them. */
static bool start_draft(const bkt_sums_pool *pool, uint32_t size, draft *next) {
    bkt_sums_span useful = bkt_sums_useful(pool, size);
    next->count = 0;
    next->layer.base = useful.low;
    next->layer.span = (uint64_t)bkt_sums_max(useful.high - useful.low + 1, 0);
    next->layer.position_bits = bkt_sums_bits(pool->count);
    return bkt_sums_bits(next->layer.span) + next->layer.position_bits < 64;
}

static void build_layers(bkt_run *run, const bkt_sums_pool *pool, bkt_sums_layer *layers,
                         uint32_t sizes, size_t entries, draft *drafts) {
    /* The empty selection fits every start. */
    drafts[0].count = 1;
    for (uint32_t position = 0; position <= pool->count; position++)
        drafts[0].ends[position] = 1;
    for (uint32_t size = 1; size <= sizes + 1; size++) {
        draft *shorter = &drafts[(size - 1) % 2], *longer = &drafts[size % 2];
        bool more = size <= sizes && start_draft(pool, size, longer) &&
                    extend(run, pool, shorter, entries, longer);
        if ((size > 1 && !finish(run, pool, shorter, &layers[size - 1])) || !more ||
            bkt_run_stopped(run))
            return;
    }
}

void bkt_sums_build_sparse(bkt_run *run, const bkt_sums_pool *pool, bkt_sums_layer *layers,
                           uint32_t sizes, size_t entries, uint32_t earliest) {
    draft drafts[2] = {{.earliest = earliest}, {.earliest = earliest}};
    bool ready = true;
    for (int i = 0; i < 2; i++) {
        drafts[i].layer.keys = bkt_run_try_alloc(run, entries + 1, sizeof(uint64_t));
        drafts[i].ends = bkt_run_try_alloc(run, pool->count + 2, sizeof(uint32_t));
        ready = ready && drafts[i].layer.keys && drafts[i].ends;
    }
    if (ready)
        build_layers(run, pool, layers, sizes, entries, drafts);
    for (int i = 0; i < 2; i++) {
        bkt_run_free(drafts[i].layer.keys);
        bkt_run_free(drafts[i].ends);
    }
}
