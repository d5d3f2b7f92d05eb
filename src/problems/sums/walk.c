#include "problems/sums/walk.h"

#include "problems/sums/rows.h"

enum { SLICE_STEPS = 1 << 20, NODE_STEPS = 4, LOOKUP_STEPS = 8, SHORT_SCAN = 64 };

/* Larger layers take too long to build while a match waits to be shown. */
enum { PEEK_ENTRIES = 1 << 17 };

/* The earliest position from `start` on with which a sparse layer can go on, or the pool's count.
 * With many candidates it does not look, since one of them is likely to do. */
static uint32_t look_up(bkt_sums_walk *walk, const bkt_sums_layer *layer, uint32_t start,
                        int64_t need) {
    const bkt_sums_pool *pool = walk->pool;
    size_t begin = bkt_sums_keys_below(layer, need);
    size_t end = layer->buckets[(layer->span >> layer->bucket_shift) + 1];
    int64_t last = need + (pool->high - pool->low) - layer->base;
    uint32_t first = pool->count;
    for (size_t key = begin;
         key < end && (int64_t)(layer->keys[key] >> layer->position_bits) <= last; key++) {
        if (key - begin == SHORT_SCAN)
            return start;
        uint32_t position = bkt_sums_key_position(layer, key);
        first = position >= start && position < first ? position : first;
    }
    walk->steps += LOOKUP_STEPS;
    return first == pool->count ? first : (uint32_t)bkt_sums_max(start, pool->places[first].begin);
}

/* Counts all the ways to go on from `start` at once, unless that is slower than searching. */
static bool tally(bkt_sums_walk *walk, const bkt_sums_layer *layer, uint32_t start, int64_t need) {
    const bkt_sums_pool *pool = walk->pool;
    size_t begin = bkt_sums_keys_below(layer, need);
    size_t end = bkt_sums_keys_below(layer, need + (pool->high - pool->low) + 1);
    walk->steps += LOOKUP_STEPS;
    if (start == layer->from) {
        walk->tallied += end - begin;
        return true;
    }
    if (end - begin > SHORT_SCAN + 16 * (size_t)(pool->count - start))
        return false;
    uint64_t count = 0;
    for (size_t key = begin; key < end; key++)
        count += bkt_sums_key_position(layer, key) >= start;
    walk->tallied += count;
    walk->steps += (int64_t)(end - begin) / 4;
    return true;
}

/* The first position from `start` up to `end` that is large enough, and after which the layer for
 * one item fewer does not rule a match out. Returns the pool's count once they are too small. */
static inline uint32_t scan(bkt_sums_walk *walk, uint32_t start, uint32_t end, uint32_t left,
                            int64_t need) {
    const bkt_sums_pool *pool = walk->pool;
    const bkt_sums_layer *shorter = bkt_sums_guide_layer(walk->guide, left - 1);
    uint32_t at = start;
    for (; at < end; at = pool->places[at].end) {
        if (bkt_sums_most(pool, at, left) < need) {
            walk->steps += at - start;
            return pool->count;
        }
        uint32_t after = bkt_sums_after(pool, at);
        if (after < shorter->from ||
            bkt_sums_may_make(shorter, after, need - pool->places[at].value))
            break;
    }
    walk->steps += at - start;
    return at;
}

/* The next position from `start` on that is worth taking, with `left` items to choose, or the
 * pool's count. When counting, it may tally what is left in place of finding one. */
static inline uint32_t next_choice(bkt_sums_walk *walk, uint32_t start, uint32_t left,
                                   int64_t need) {
    const bkt_sums_pool *pool = walk->pool;
    uint32_t none = pool->count, end = pool->repeat ? none : none - left + 1;
    if (start >= end)
        return none;
    uint32_t asked = start;
    int64_t limit = need + (pool->high - pool->low) - bkt_sums_least(pool, left - 1);
    if (pool->places[start].value > limit &&
        (start = bkt_sums_first_within(pool, start, limit)) >= end)
        return none;
    if (left == 1 && !walk->guide->tally)
        return pool->places[start].value >= need ? start : none;
    if (left == 1) {
        uint32_t beyond = bkt_sums_first_within(pool, start, need - 1);
        walk->tallied += pool->places[beyond].rank - pool->places[start].rank;
        return none;
    }

    const bkt_sums_layer *layer = bkt_sums_guide_layer(walk->guide, left);
    /* Positions that were passed over as too large add nothing to a tally. */
    uint32_t counted = asked <= layer->from && layer->from <= start ? layer->from : start;
    if (start < layer->from) {
        uint32_t known = end < layer->from ? end : layer->from;
        counted = start = scan(walk, start, known, left, need);
        if (start < known)
            return start;
    }
    if (start >= end || !bkt_sums_may_make(layer, start, need))
        return none;
    if (layer->keys && !walk->guide->tally)
        return look_up(walk, layer, start, need);
    if (layer->keys && tally(walk, layer, counted, need))
        return none;
    start = scan(walk, start, end, left, need);
    return start < end ? start : none;
}

static bool is_peeking(const bkt_run *run) {
    return run->found == run->wanted && bkt_sums_of(run->job->problem)->peeks;
}

static bool is_full(const bkt_run *run) {
    return bkt_run_full(run) && !is_peeking(run);
}

/* Searches until the task is finished, the slice is full or the steps reach `pause`. */
static bkt_sums_outcome descend(bkt_run *run, bkt_sums_walk *walk, int64_t pause) {
    const bkt_sums_pool *pool = walk->pool;
    const bkt_sums_place *places = pool->places;
    uint32_t *path = walk->path, depth = walk->depth, next = walk->next, size = walk->size;
    int64_t need = walk->need;
    bool full = false;
    do {
        uint32_t choice = next_choice(walk, next, size - depth, need);
        walk->steps += NODE_STEPS;
        if (choice == pool->count) {
            if (depth == walk->floor)
                return BKT_SUMS_FINISHED;
            choice = path[--depth];
            need += places[choice].value;
            next = places[choice].end;
            continue;
        }
        run->nodes++;
        path[depth] = choice;
        if (depth + 1 < size) {
            depth++;
            need -= places[choice].value;
            next = bkt_sums_after(pool, choice);
            continue;
        }
        if (!bkt_sums_report(run, path, size, walk->row, walk->scratch))
            return BKT_SUMS_FAILED;
        full = is_full(run);
        next = places[choice].end;
    } while (!full && walk->steps < pause);
    walk->depth = depth;
    walk->next = next;
    walk->need = need;
    return BKT_SUMS_PAUSED;
}

static const uint64_t *first_not_below(const uint64_t *begin, const uint64_t *end, uint64_t gaps) {
    while (begin < end) {
        const uint64_t *middle = begin + (end - begin) / 2;
        if (*middle < gaps)
            begin = middle + 1;
        else
            end = middle;
    }
    return begin;
}

static void follow(bkt_sums_walk *walk, uint64_t gaps) {
    uint32_t *position = walk->path + walk->size;
    for (uint64_t set = ~gaps; set; set &= set - 1)
        *--position = 63 - (uint32_t)__builtin_ctzll(set);
}

/* What is left is a range of the matches that the join found. */
static bkt_sums_outcome recite(bkt_run *run, bkt_sums_walk *walk) {
    const bkt_sums_matches *matches = &walk->guide->matches;
    uint64_t shared = 0, first = walk->next < BKT_SUMS_SET_POSITIONS ? UINT64_MAX >> walk->next : 0;
    for (uint32_t i = 0; i < walk->depth; i++) {
        first |= bkt_sums_set_of(walk->path[i]);
        shared |= i < walk->floor ? bkt_sums_set_of(walk->path[i]) : 0;
    }
    const uint64_t *end = matches->gaps + matches->starts[walk->size + 1];
    const uint64_t *at = first_not_below(matches->gaps + matches->starts[walk->size], end, ~first);
    if (shared)
        end = first_not_below(at, end, ~shared);
    if (run->job->counting) {
        bkt_run_count(run, (uint64_t)(end - at));
        return BKT_SUMS_FINISHED;
    }
    for (; at < end; at++) {
        follow(walk, *at);
        if (is_full(run)) {
            walk->depth = walk->size - 1;
            walk->next = walk->path[walk->depth];
            return BKT_SUMS_PAUSED;
        }
        if (!bkt_sums_report(run, walk->path, walk->size, walk->row, walk->scratch))
            return BKT_SUMS_FAILED;
    }
    return BKT_SUMS_FINISHED;
}

/* Descends for the rest of a slice, with pauses in which the guide grows. */
bkt_sums_outcome bkt_sums_walk_on(bkt_run *run, bkt_sums_walk *walk) {
    bkt_sums_guide *guide = walk->guide;
    int64_t fair = guide->tally ? 0 : 4 * NODE_STEPS * (int64_t)walk->size + SHORT_SCAN;
    bkt_sums_outcome result = BKT_SUMS_PAUSED;
    if (!bkt_sums_guide_enter(run, guide))
        return BKT_SUMS_FAILED;
    while (result == BKT_SUMS_PAUSED && walk->steps < SLICE_STEPS && !is_full(run)) {
        if (guide->matches.gaps) {
            result = recite(run, walk);
            break;
        }
        walk->waste = walk->growths == guide->growths ? walk->waste : 0;
        walk->growths = guide->growths;
        if (walk->waste >= bkt_sums_guide_patience(guide)) {
            if (is_peeking(run) && guide->entries > PEEK_ENTRIES)
                break;
            walk->waste = 0;
            if (!bkt_sums_guide_grow(run, walk->pool, walk->size, guide))
                return BKT_SUMS_FAILED;
            continue;
        }
        int64_t before = walk->steps;
        uint64_t found = run->found;
        int64_t patience = bkt_sums_guide_patience(guide) - walk->waste;
        result = descend(run, walk, before + bkt_sums_min(patience, SLICE_STEPS - before));
        walk->waste = bkt_sums_max(0, walk->waste + (walk->steps - before) -
                                          fair * (int64_t)(run->found - found));
        if (walk->tallied)
            bkt_run_count(run, walk->tallied);
        walk->tallied = 0;
    }
    bkt_sums_guide_leave(guide);
    return result;
}
