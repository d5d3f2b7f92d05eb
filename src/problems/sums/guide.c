#include "problems/sums/guide.h"

enum {
    FIRST_ENTRIES = 1 << 9,
    MAX_ENTRIES = 1 << 27,
    GROWTH = 4,
    FEW_WANTED = 1 << 10,
    STEPS_PER_ENTRY = 2,
    JOINED_PER_ENTRY = 16,
    BYTES_PER_ENTRY = 32,
};

static uint32_t most_layers(const bkt_sums_pool *pool) {
    return (uint32_t)bkt_sums_min(pool->max_size, BKT_SUMS_MAX_LAYERS);
}

bkt_sums_guide *bkt_sums_guide_open(bkt_run *run, const bkt_sums_pool *pool, bkt_sums_method method,
                                    bool tally) {
    size_t layers = most_layers(pool) + 1;
    bkt_sums_guide *guide = bkt_run_alloc(run, 1, sizeof *guide + layers * sizeof *guide->layers);
    if (!guide)
        return NULL;
    /* Readers overlap all the time, so a builder must go before them. */
    *guide = (bkt_sums_guide){.lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP,
                              .method = method,
                              .tally = tally};
    for (size_t size = 0; size < layers; size++)
        guide->layers[size] = BKT_SUMS_NO_LAYER;
    return guide;
}

static void drop_layers(bkt_sums_guide *guide) {
    for (; guide->sizes > 0; guide->sizes--)
        bkt_sums_layer_free(&guide->layers[guide->sizes]);
}

void bkt_sums_guide_close(bkt_sums_guide *guide) {
    drop_layers(guide);
    pthread_rwlock_destroy(&guide->lock);
    bkt_run_free(guide->matches.gaps);
    bkt_run_free(guide);
}

/* A waiting thread still looks out for a stop, and the caller's still reports progress. */
static bool wait_for(bkt_run *run, bkt_sums_guide *guide,
                     int (*take)(pthread_rwlock_t *, const struct timespec *)) {
    enum { WAIT = 25000000, SECOND = 1000000000 };
    do {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec += (until.tv_nsec + WAIT) / SECOND;
        until.tv_nsec = (until.tv_nsec + WAIT) % SECOND;
        if (take(&guide->lock, &until) == 0)
            return true;
    } while (!bkt_run_stopped(run));
    return false;
}

bool bkt_sums_guide_enter(bkt_run *run, bkt_sums_guide *guide) {
    return wait_for(run, guide, pthread_rwlock_timedrdlock);
}

void bkt_sums_guide_leave(bkt_sums_guide *guide) {
    pthread_rwlock_unlock(&guide->lock);
}

static size_t next_entries(const bkt_sums_guide *guide) {
    size_t first = guide->method == BKT_SUMS_AUTOMATIC ? FIRST_ENTRIES : 16;
    return guide->entries ? (size_t)bkt_sums_min(MAX_ENTRIES, GROWTH * (int64_t)guide->entries)
                          : first;
}

int64_t bkt_sums_guide_patience(const bkt_sums_guide *guide) {
    if (guide->method == BKT_SUMS_BOUNDS)
        return INT64_MAX;
    if (guide->method != BKT_SUMS_AUTOMATIC && guide->entries < FIRST_ENTRIES)
        return (int64_t)guide->entries + 1;
    return STEPS_PER_ENTRY * (int64_t)next_entries(guide);
}

/* The sizes from 1 on whose layers know the whole pool. */
static uint32_t whole_sizes(const bkt_sums_guide *guide) {
    uint32_t sizes = 0;
    while (sizes < guide->sizes && guide->layers[sizes + 1].from == 0)
        sizes++;
    return sizes;
}

/* Whether the window would hold many selections of a layer. Those are counted at once only from
 * the layer's very first position, so then all layers had better start at the same one. */
static bool is_wide(const bkt_sums_pool *pool, size_t entries) {
    return (double)(pool->high - pool->low) * (double)entries >
           4.0 * (double)(pool->ceiling - pool->floor);
}

/* The start of the longest tail that has at most `entries` selections of each size. */
static uint32_t common_tail(const bkt_sums_pool *pool, uint32_t sizes, size_t entries) {
    uint32_t start = pool->count;
    for (; start > 0; start = pool->places[start - 1].begin) {
        uint32_t tail = pool->count - pool->places[start - 1].begin;
        double selections = 1;
        for (uint32_t size = 1; size <= sizes && (pool->repeat || size <= tail); size++) {
            selections = selections * (pool->repeat ? tail + size - 1 : tail - size + 1) / size;
            if (selections > (double)entries)
                return start;
        }
    }
    return start;
}

static void build_for_wide_window(bkt_run *run, const bkt_sums_pool *pool, bkt_sums_guide *guide) {
    /* The fullest layer of a short tail has about a quarter of its selections. */
    size_t entries = guide->entries / 4;
    guide->sizes = most_layers(pool);
    bkt_run_method(run, "search with lists of sums");
    bkt_sums_build_sparse(run, pool, guide->layers, guide->sizes, entries,
                          common_tail(pool, guide->sizes, entries));
}

static void build(bkt_run *run, const bkt_sums_pool *pool, uint32_t needed, bkt_sums_guide *guide) {
    /* Larger matches come next, and dense layers for them cost little more. */
    uint32_t most = most_layers(pool), dense = 0;
    uint32_t sparse = (uint32_t)bkt_sums_min(needed + 2, most - 1);
    if (!guide->tally && guide->method != BKT_SUMS_SPARSE)
        dense = bkt_sums_dense_sizes(pool, (uint32_t)bkt_sums_min(2 * needed + 2, most - 1),
                                     guide->method == BKT_SUMS_DENSE ? 1 << 20 : guide->entries);
    guide->sizes = (uint32_t)bkt_sums_max(sparse, dense);
    if (dense < needed) {
        bkt_run_method(run, "search with lists of sums");
        bkt_sums_build_sparse(run, pool, guide->layers, sparse, guide->entries / sparse + 1, 0);
    }
    if (dense > whole_sizes(guide)) {
        bkt_run_method(run, "search with tables of reachable sums");
        bkt_sums_build_dense(run, pool, guide->layers, dense);
    }
}

/* A join is worth it if it costs no more than the next layers would. When every match is wanted,
 * larger layers are likely to follow those, so it is worth more. */
static uint64_t join_budget(const bkt_run *run, const bkt_sums_pool *pool,
                            const bkt_sums_guide *guide) {
    uint64_t budget = JOINED_PER_ENTRY * next_entries(guide);
    if (run->job->limit > FEW_WANTED && pool->any_size)
        budget *= GROWTH * GROWTH;
    if (guide->method != BKT_SUMS_AUTOMATIC)
        budget = guide->method == BKT_SUMS_JOIN ? UINT32_MAX : 0;
    bool hopeless = pool->repeat || pool->count > BKT_SUMS_SET_POSITIONS ||
                    guide->join_cost > budget || UINT64_C(256) << pool->count / 4 > budget;
    return hopeless ? 0 : budget;
}

static bool join(bkt_run *run, const bkt_sums_pool *pool, uint64_t budget, bkt_sums_guide *guide) {
    bkt_sums_halves halves;
    if (bkt_sums_halves_make(run, pool, &halves) && (guide->join_cost = halves.cost) <= budget) {
        guide->join_cost = UINT64_MAX;
        bkt_sums_join(run, pool, &halves, &guide->matches);
    }
    bkt_sums_halves_free(&halves);
    if (!guide->matches.gaps)
        return false;
    bkt_run_method(run, "meet in the middle");
    drop_layers(guide);
    return true;
}

/* The budget of the next layers, or 0 if they would be no better. */
static size_t better_entries(bkt_run *run, const bkt_sums_guide *guide, uint32_t needed) {
    size_t entries = next_entries(guide);
    if (whole_sizes(guide) >= needed)
        return 0;
    /* Leave some of the memory to what is not a cache. */
    if (entries > guide->entries && bkt_run_affords(run, 2.0 * BYTES_PER_ENTRY * (double)entries))
        return entries;
    return guide->sizes >= needed ? 0 : guide->entries;
}

static void rebuild(bkt_run *run, const bkt_sums_pool *pool, uint32_t needed, size_t entries,
                    bkt_sums_guide *guide) {
    guide->entries = entries;
    drop_layers(guide);
    if (guide->tally && is_wide(pool, entries / needed))
        build_for_wide_window(run, pool, guide);
    else
        build(run, pool, needed, guide);
}

bool bkt_sums_guide_grow(bkt_run *run, const bkt_sums_pool *pool, uint32_t size,
                         bkt_sums_guide *guide) {
    uint32_t needed = (uint32_t)bkt_sums_min(size, most_layers(pool)) - 1;
    uint64_t budget = join_budget(run, pool, guide);
    size_t entries = better_entries(run, guide, needed);
    unsigned seen = guide->growths;
    if (!budget && !entries)
        return true;
    bkt_sums_guide_leave(guide);
    if (!wait_for(run, guide, pthread_rwlock_timedwrlock))
        return false;
    /* Another thread may have come first. */
    if (guide->growths == seen) {
        guide->growths++;
        if (!(budget && join(run, pool, budget, guide)) && entries)
            rebuild(run, pool, needed, entries, guide);
    }
    bkt_sums_guide_leave(guide);
    return !bkt_run_stopped(run) && bkt_sums_guide_enter(run, guide);
}
