/* An entry is a key and its count. A step is two phases, neither with a lock: each bucket deals its
 * children out by hash, and each new bucket merges the equal keys that it was dealt. A bucket is
 * small enough to stay in the cache. */
#include "problems/paths/layers.h"

#include <stdatomic.h>

#include "search/random.h"

_Static_assert(sizeof(mp_limb_t) == sizeof(uint64_t), "counts share an array with keys");

enum { BUCKET_WORDS = 1 << 14, MAX_BUCKETS = 1024 };

typedef struct block {
    void *data;
    size_t bytes;
} block;

typedef struct bucket {
    size_t first, count; /* entries */
    bool crowded;        /* a count has reached the upper half of its top limb */
} bucket;

typedef struct shape {
    size_t buckets, limbs;
} shape;

typedef struct sweep {
    const bkt_layers *layers;
    shape now, next;
    block entries, buckets;
    block dealt;  /* the children, by the bucket that they come from and then the one they go to */
    block bounds; /* for each bucket now: where each of those piles begins, and the last ends */
    block finished; /* for each bucket now, the ways that it completed */
    block scratch;  /* a part for each thread */
    size_t scratch_words;
    atomic_size_t dealt_count;
} sweep;

/* What the block held may be lost. */
static bool reserve(bkt_run *run, block *b, size_t count, size_t size) {
    size_t bytes = count * size;
    if (bytes <= b->bytes && b->data)
        return true;
    bkt_run_free(b->data);
    b->bytes = bkt_run_affords(run, 4.0 * (double)bytes) ? bytes + bytes / 2 + size : bytes;
    b->data = bkt_run_alloc(run, b->bytes, 1);
    return b->data != NULL;
}

static bool reserve_scratch(bkt_run *run, sweep *s, size_t words) {
    s->scratch_words = words;
    return reserve(run, &s->scratch, words * bkt_run_threads(run), sizeof(uint64_t));
}

static size_t entry_words(const sweep *s, shape of) {
    return s->layers->key_words + of.limbs;
}

static bucket *bucket_at(const sweep *s, size_t index) {
    return (bucket *)s->buckets.data + index;
}

static size_t *bounds_of(const sweep *s, size_t from) {
    return (size_t *)s->bounds.data + from * (s->next.buckets + 1);
}

static inline uint64_t hash_key(const uint64_t *key, size_t words) {
    uint64_t hash = key[0];
    for (size_t i = 1; i < words; i++)
        hash = (hash ^ hash >> 29) * 0x9E3779B97F4A7C15U + key[i];
    return bkt_mix(hash);
}

static inline void copy_words(uint64_t *to, const uint64_t *from, size_t count) {
    if (count > 4) {
        memmove(to, from, count * sizeof *to);
        return;
    }
    to[0] = from[0];
    to[count / 2] = from[count / 2];
    to[(count - 1) / 2] = from[(count - 1) / 2];
    to[count - 1] = from[count - 1];
}

/* Writes the keys of a bucket's children, and for each the index of its parent. */
static size_t expand(const sweep *s, size_t part, uint64_t *children) {
    const bkt_layers layers = *s->layers;
    const size_t words = entry_words(s, s->now), limbs = s->now.limbs;
    const size_t stride = layers.key_words + 1;
    const bucket source = *bucket_at(s, part);
    const uint64_t *entries = s->entries.data;
    uint64_t *ways = (uint64_t *)s->finished.data + part * (limbs + 1);
    mpn_zero(ways, (mp_size_t)limbs + 1);
    size_t count = 0;
    for (size_t at = source.first * words, end = at + source.count * words; at < end; at += words) {
        bool finished = false;
        uint64_t *child = children + count * stride;
        count += layers.children(layers.user, entries + at, child, stride, &finished);
        for (unsigned i = 0; i < layers.most_children; i++)
            child[i * stride + layers.key_words] = at;
        if (finished)
            mpn_add(ways, ways, (mp_size_t)limbs + 1, entries + at + layers.key_words,
                    (mp_size_t)limbs);
    }
    return count;
}

/* If the children do not fit, it only adds their number to `dealt_count`. */
static void deal(void *user, size_t part, unsigned thread) {
    enum { BUCKET_SHIFT = 48 }; /* a child's bucket is noted above its parent's index */
    sweep *s = user;
    const size_t key_words = s->layers->key_words, words = entry_words(s, s->next);
    const size_t buckets = s->next.buckets, limbs = s->now.limbs, stride = key_words + 1;
    uint64_t *children = (uint64_t *)s->scratch.data + thread * s->scratch_words;
    size_t count = expand(s, part, children), first = atomic_fetch_add(&s->dealt_count, count);
    if ((first + count) * words * sizeof(uint64_t) > s->dealt.bytes)
        return;
    size_t *bounds = memset(bounds_of(s, part), 0, (buckets + 1) * sizeof *bounds);
    for (uint64_t *child = children; child < children + count * stride; child += stride) {
        uint64_t to = (hash_key(child, key_words) >> 32) * buckets >> 32;
        child[key_words] |= to << BUCKET_SHIFT;
        bounds[to]++;
    }
    for (size_t to = 0; to <= buckets; to++)
        bounds[to] = first += bounds[to];
    const uint64_t *counts = (uint64_t *)s->entries.data + key_words;
    uint64_t *dealt = s->dealt.data;
    for (uint64_t *child = children; child < children + count * stride; child += stride) {
        uint64_t note = child[key_words], *to = dealt + --bounds[note >> BUCKET_SHIFT] * words;
        to[words - 1] = 0;
        copy_words(to, child, key_words);
        copy_words(to + key_words, counts + (note & ((1ULL << BUCKET_SHIFT) - 1)), limbs);
    }
}

static inline bool same_key(const uint64_t *a, const uint64_t *b, size_t words) {
    uint64_t difference = a[0] ^ b[0];
    for (size_t i = 1; i < words; i++)
        difference |= a[i] ^ b[i];
    return difference == 0;
}

static size_t table_size_for(size_t entries) {
    size_t size = 4;
    while (size < 3 * entries)
        size *= 2;
    return size;
}

/* Each entry is first written as a new one. A free place in the table then finds that copy, and
 * adds nothing to it, so whether a key is new costs no branch. */
static void merge(void *user, size_t part, unsigned thread) {
    sweep *s = user;
    bucket *b = bucket_at(s, part);
    const size_t key_words = s->layers->key_words, words = entry_words(s, s->next);
    const size_t mask = table_size_for(b->count) - 1;
    uint32_t *table = (uint32_t *)((uint64_t *)s->scratch.data + thread * s->scratch_words);
    memset(table, 0xFF, (mask + 1) * sizeof *table);
    uint64_t *entries = (uint64_t *)s->entries.data + b->first * words, tops = 0;
    uint32_t kept = 0;
    for (size_t from = 0; from < s->now.buckets; from++) {
        const size_t *bounds = bounds_of(s, from) + part;
        const uint64_t *entry = (uint64_t *)s->dealt.data + bounds[0] * words;
        for (size_t left = bounds[1] - bounds[0]; left > 0; left--, entry += words) {
            copy_words(entries + kept * words, entry, words);
            size_t at = hash_key(entry, key_words);
            uint32_t found;
            for (;; at++) {
                found = table[at & mask] < kept ? table[at & mask] : kept;
                if (same_key(entries + found * words, entry, key_words))
                    break;
            }
            uint64_t *merged = entries + found * words, old = -(uint64_t)(found < kept);
            unsigned __int128 sum = 0;
            for (size_t i = key_words; i < words; i++) {
                sum = (sum >> 64) + merged[i] + (entry[i] & old);
                merged[i] = (uint64_t)sum;
            }
            tops |= (uint64_t)sum;
            table[at & mask] = found;
            kept += found == kept;
        }
    }
    b->count = kept;
    b->crowded = tops >> 32 != 0;
}

static bool deal_all(bkt_run *run, sweep *s, mpz_t count) {
    size_t states = 0, largest = 0, limbs = s->now.limbs + 1;
    bool crowded = false; /* a count takes fewer than 2^32 others in one step */
    for (const bucket *b = bucket_at(s, 0); b < bucket_at(s, s->now.buckets); b++) {
        states += b->count;
        largest = b->count > largest ? b->count : largest;
        crowded = crowded || b->crowded;
    }
    run->nodes += states;
    s->next.limbs = s->now.limbs + crowded;
    size_t words = entry_words(s, s->next), buckets = states * words / BUCKET_WORDS + 1;
    s->next.buckets = buckets < MAX_BUCKETS ? buckets : MAX_BUCKETS;
    if (!reserve(run, &s->bounds, s->now.buckets * (s->next.buckets + 1), sizeof(size_t)) ||
        !reserve(run, &s->finished, s->now.buckets * limbs, sizeof(uint64_t)) ||
        !reserve_scratch(run, s, largest * s->layers->most_children * (s->layers->key_words + 1)))
        return false;
    size_t expected = states;
    do {
        s->dealt_count = 0;
        if (!reserve(run, &s->dealt, expected, words * sizeof(uint64_t)) ||
            !bkt_run_parallel(run, s->now.buckets, deal, s))
            return false;
        expected = s->dealt_count;
    } while (expected * words * sizeof(uint64_t) > s->dealt.bytes);
    for (size_t part = 0; part < s->now.buckets; part++) {
        mpz_t view;
        mpz_add(count, count,
                mpz_roinit_n(view, (uint64_t *)s->finished.data + part * limbs, (mp_size_t)limbs));
    }
    return true;
}

static bool merge_all(bkt_run *run, sweep *s) {
    if (!reserve(run, &s->buckets, s->next.buckets, sizeof(bucket)))
        return false;
    size_t total = 0, largest = 0;
    for (size_t to = 0; to < s->next.buckets; to++) {
        size_t count = 0;
        for (size_t from = 0; from < s->now.buckets; from++)
            count += bounds_of(s, from)[to + 1] - bounds_of(s, from)[to];
        *bucket_at(s, to) = (bucket){.first = total, .count = count};
        total += count;
        largest = count > largest ? count : largest;
    }
    return reserve(run, &s->entries, total, entry_words(s, s->next) * sizeof(uint64_t)) &&
           reserve_scratch(run, s, table_size_for(largest) / 2) &&
           bkt_run_parallel(run, s->next.buckets, merge, s);
}

bool bkt_layers_count(bkt_run *run, const bkt_layers *layers, mpz_t count) {
    sweep s = {.layers = layers, .now = {.buckets = 1, .limbs = 1}};
    mpz_set_ui(count, 0);
    bool going = reserve(run, &s.entries, entry_words(&s, s.now), sizeof(uint64_t)) &&
                 reserve(run, &s.buckets, 1, sizeof(bucket));
    if (going) {
        uint64_t *entry = memcpy(s.entries.data, layers->first, layers->key_words * sizeof *entry);
        entry[layers->key_words] = bucket_at(&s, 0)->count = 1;
    }
    for (size_t step = 0; going && step < layers->steps; step++, s.now = s.next) {
        layers->begin_step(layers->user, step);
        bkt_run_progress(run, (double)step / (double)layers->steps);
        going = deal_all(run, &s, count) && merge_all(run, &s);
    }
    const block blocks[] = {s.entries, s.buckets, s.dealt, s.bounds, s.finished, s.scratch};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        bkt_run_free(blocks[i].data);
    return going;
}
