/* A layer knows which sums can be made of some number of items from the pool's tail, and so lets
 * the search pass over branches that hold no match. It is a cache: no result depends on it.
 *
 * The search asks whether the items from position `start` on can make a sum from `need` to
 * need + high - low. What a later start can make, an earlier one can too, so one byte answers for
 * every start: the latest that will do, as a mark.
 *
 * A dense layer has a mark for every need, and suits narrow ranges of sums.
 * A sparse layer lists the selections themselves, sorted by sum, as the far half of a meeting in
 * the middle. Its marks are hashed, and only spare most questions the lookup. */
#ifndef BKT_PROBLEMS_SUMS_LAYER_H
#define BKT_PROBLEMS_SUMS_LAYER_H

#include "problems/sums/pool.h"
#include "problems/sums/sort.h"

typedef struct bkt_sums_layer {
    uint32_t from; /* the earliest start that it knows about; UINT32_MAX if there is no layer */
    uint8_t *marks;
    unsigned mark_shift; /* starts that agree above these bits share a mark */
    int64_t base;
    uint64_t span; /* dense: marks, from the need `base` on; sparse: sums, from `base` on */

    /* Sparse only. A key is (sum - base) << position_bits | the selection's first position, where
     * copies are taken from the end of their group, so that it fits every start up to there. */
    uint64_t *keys;
    uint32_t *buckets; /* where the keys with each (sum - base) >> bucket_shift begin */
    unsigned position_bits, bucket_shift, cell_shift, hash_shift;
} bkt_sums_layer;

#define BKT_SUMS_NO_LAYER ((bkt_sums_layer){.from = UINT32_MAX})

static inline unsigned bkt_sums_mark_shift(uint32_t starts) {
    return bkt_sums_bits(starts / 255);
}

static inline uint32_t bkt_sums_mark(const bkt_sums_layer *layer, uint32_t start) {
    return 1 + ((start - layer->from) >> layer->mark_shift);
}

static inline size_t bkt_sums_hash(const bkt_sums_layer *layer, int64_t need) {
    return ((uint64_t)(need >> layer->cell_shift) * 0x9E3779B97F4A7C15U) >> layer->hash_shift;
}

/* False is certain. `start` must not be before `from`. */
static inline bool bkt_sums_may_make(const bkt_sums_layer *layer, uint32_t start, int64_t need) {
    uint32_t mark = bkt_sums_mark(layer, start);
    if (layer->keys)
        return layer->marks[bkt_sums_hash(layer, need)] >= mark;
    uint64_t at = (uint64_t)(need - layer->base);
    return at < layer->span && layer->marks[at] >= mark;
}

/* The number of keys of a sparse layer whose sums are below `sum`. */
static inline size_t bkt_sums_keys_below(const bkt_sums_layer *layer, int64_t sum) {
    uint64_t offset =
        (uint64_t)bkt_sums_min(bkt_sums_max(sum - layer->base, 0), (int64_t)layer->span);
    const uint32_t *bucket = layer->buckets + (offset >> layer->bucket_shift);
    uint64_t key = offset << layer->position_bits;
    size_t at = bucket[0];
    for (size_t count = bucket[1] - at; count > 0;) {
        size_t half = count / 2;
        bool below = layer->keys[at + half] < key;
        at += below ? count - half : 0;
        count = half;
    }
    return at;
}

static inline uint32_t bkt_sums_key_position(const bkt_sums_layer *layer, size_t key) {
    return (uint32_t)(layer->keys[key] & ((UINT64_C(1) << layer->position_bits) - 1));
}

static inline void bkt_sums_layer_free(bkt_sums_layer *layer) {
    bkt_run_free(layer->marks);
    bkt_run_free(layer->keys);
    bkt_run_free(layer->buckets);
    *layer = BKT_SUMS_NO_LAYER;
}

/* These fill in layers[1] to layers[sizes], or fewer if memory is short or the run is stopped.
 * Sparse layers have at most `entries` selections each, from positions `earliest` on; dense ones
 * replace what was there. */
void bkt_sums_build_sparse(bkt_run *run, const bkt_sums_pool *pool, bkt_sums_layer *layers,
                           uint32_t sizes, size_t entries, uint32_t earliest);
void bkt_sums_build_dense(bkt_run *run, const bkt_sums_pool *pool, bkt_sums_layer *layers,
                          uint32_t sizes);

/* How many dense layers, up to `sizes`, take about as long to build as `entries` sparse entries. */
uint32_t bkt_sums_dense_sizes(const bkt_sums_pool *pool, uint32_t sizes, size_t entries);

#endif
