/* An entry is a key and its exact count. Each decision is three phases, none with a lock: size the
 * buckets, deal the children into them by hash, and merge the equal keys of each bucket, which is
 * small enough for its hash table to stay in the cache. */
#include "problems/paths/sparse.h"

#include "search/random.h"

_Static_assert(sizeof(mp_limb_t) == sizeof(uint64_t), "counts share an array with keys");

enum { BUCKET_WORDS = 1 << 16, MAX_BUCKETS = 1024 };

typedef struct block {
    void *data;
    size_t bytes;
} block;

typedef struct bucket {
    size_t first, count; /* entries */
    bool crowded;        /* a count has reached the upper half of its top limb */
} bucket;

typedef struct layer {
    block entries, buckets;
    size_t bucket_count, limbs;
} layer;

typedef struct sweep {
    bkt_frontier_step step;
    layer now, next;
    block places;   /* for each bucket now and each bucket next: how many entries go, then where */
    block tables;   /* a hash table for each thread */
    block finished; /* for each bucket now, the paths that it completed */
    size_t table_size;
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

static size_t entry_words(const sweep *s, const layer *l) {
    return s->step.key_words + l->limbs;
}

static bucket *bucket_at(const layer *l, size_t index) {
    return (bucket *)l->buckets.data + index;
}

static inline uint64_t hash_key(const uint64_t *key, unsigned words) {
    uint64_t hash = key[0];
    for (unsigned i = 1; i < words; i++)
        hash = (hash ^ hash >> 29) * 0x9E3779B97F4A7C15U + key[i];
    return bkt_mix(hash);
}

static inline void add_limbs(uint64_t *to, const uint64_t *from, size_t limbs) {
    if (limbs == 1)
        *to += *from;
    else
        mpn_add_n(to, to, from, (mp_size_t)limbs);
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

static inline void expand(sweep *s, size_t part, bool dealing) {
    const bkt_frontier_step step = s->step;
    const size_t from_words = entry_words(s, &s->now), to_words = entry_words(s, &s->next);
    const size_t buckets = s->next.bucket_count, limbs = s->now.limbs;
    const bucket source = *bucket_at(&s->now, part);
    size_t *places = (size_t *)s->places.data + part * buckets;
    uint64_t *paths = (uint64_t *)s->finished.data + part * (limbs + 1);
    const uint64_t *entry = (uint64_t *)s->now.entries.data + source.first * from_words;
    bkt_frontier children[BKT_MAX_CHILDREN];
    for (size_t i = 0; i < source.count; i++, entry += from_words) {
        bool finished;
        unsigned count = bkt_frontier_children(&step, entry, children, &finished);
        if (dealing && finished)
            mpn_add(paths, paths, (mp_size_t)limbs + 1, entry + step.key_words, (mp_size_t)limbs);
        for (unsigned child = 0; child < count; child++) {
            const uint64_t *key = children[child].words;
            size_t place = places[(hash_key(key, step.key_words) >> 32) * buckets >> 32]++;
            if (!dealing)
                continue;
            uint64_t *to = (uint64_t *)s->next.entries.data + place * to_words;
            to[to_words - 1] = 0;
            copy_words(to, key, step.key_words);
            copy_words(to + step.key_words, entry + step.key_words, limbs);
        }
    }
}

static void size_buckets(void *user, size_t part, unsigned thread) {
    (void)thread;
    expand(user, part, false);
}

static void deal(void *user, size_t part, unsigned thread) {
    (void)thread;
    expand(user, part, true);
}

static inline bool same_key(const uint64_t *a, const uint64_t *b, unsigned words) {
    uint64_t difference = 0;
    for (unsigned i = 0; i < words; i++)
        difference |= a[i] ^ b[i];
    return difference == 0;
}

static size_t table_size_for(size_t entries) {
    size_t size = 4;
    while (size < 2 * entries)
        size *= 2;
    return size;
}

static void merge(void *user, size_t part, unsigned thread) {
    sweep *s = user;
    bucket *b = bucket_at(&s->next, part);
    const unsigned key_words = s->step.key_words;
    const size_t words = entry_words(s, &s->next), mask = table_size_for(b->count) - 1;
    uint32_t *table = (uint32_t *)s->tables.data + thread * s->table_size;
    memset(table, 0, (mask + 1) * sizeof *table);
    uint64_t *entries = (uint64_t *)s->next.entries.data + b->first * words, tops = 0;
    uint32_t kept = 0;
    for (const uint64_t *entry = entries, *end = entries + b->count * words; entry < end;
         entry += words) {
        size_t at = hash_key(entry, key_words) & mask;
        while (table[at] && !same_key(entries + (table[at] - 1) * words, entry, key_words))
            at = (at + 1) & mask;
        uint64_t *merged = entries + (table[at] ? table[at] - 1 : kept) * words;
        if (table[at]) {
            add_limbs(merged + key_words, entry + key_words, words - key_words);
        } else {
            copy_words(merged, entry, words);
            table[at] = ++kept;
        }
        tops |= merged[words - 1];
    }
    b->count = kept;
    b->crowded = tops >> 32 != 0;
}

/* Turns the numbers of entries into their places, and returns how many there are. */
static size_t place_buckets(sweep *s) {
    size_t *places = s->places.data, total = 0;
    for (size_t to = 0; to < s->next.bucket_count; to++) {
        bucket_at(&s->next, to)->first = total;
        for (size_t from = 0; from < s->now.bucket_count; from++) {
            size_t *place = &places[from * s->next.bucket_count + to], count = *place;
            *place = total;
            total += count;
        }
    }
    return total;
}

static bool make_room(bkt_run *run, sweep *s) {
    size_t states = 0;
    bool crowded = false; /* a count takes fewer than 2^32 others in one step */
    for (size_t i = 0; i < s->now.bucket_count; i++) {
        states += bucket_at(&s->now, i)->count;
        crowded = crowded || bucket_at(&s->now, i)->crowded;
    }
    run->nodes += states;
    s->next.limbs = s->now.limbs + crowded;
    size_t buckets = states * entry_words(s, &s->next) / BUCKET_WORDS + 1;
    s->next.bucket_count = buckets < MAX_BUCKETS ? buckets : MAX_BUCKETS;
    size_t pairs = s->now.bucket_count * s->next.bucket_count;
    size_t finished = s->now.bucket_count * (s->now.limbs + 1);
    if (!reserve(run, &s->next.buckets, s->next.bucket_count, sizeof(bucket)) ||
        !reserve(run, &s->places, pairs, sizeof(size_t)) ||
        !reserve(run, &s->finished, finished, sizeof(uint64_t)))
        return false;
    memset(s->places.data, 0, pairs * sizeof(size_t));
    memset(s->finished.data, 0, finished * sizeof(uint64_t));
    if (pairs == 1)
        *(size_t *)s->places.data = states * BKT_MAX_CHILDREN;
    else if (!bkt_run_parallel(run, s->now.bucket_count, size_buckets, s))
        return false;
    return reserve(run, &s->next.entries, place_buckets(s),
                   entry_words(s, &s->next) * sizeof(uint64_t));
}

static bool decide(bkt_run *run, sweep *s, mpz_t count) {
    if (!make_room(run, s) || !bkt_run_parallel(run, s->now.bucket_count, deal, s))
        return false;
    for (size_t part = 0, limbs = s->now.limbs + 1; part < s->now.bucket_count; part++) {
        mpz_t view;
        mpz_add(count, count,
                mpz_roinit_n(view, (uint64_t *)s->finished.data + part * limbs, (mp_size_t)limbs));
    }
    const size_t *ends =
        (size_t *)s->places.data + (s->now.bucket_count - 1) * s->next.bucket_count;
    size_t largest = 0;
    for (size_t i = 0; i < s->next.bucket_count; i++) {
        bucket *b = bucket_at(&s->next, i);
        b->count = ends[i] - b->first;
        largest = b->count > largest ? b->count : largest;
    }
    s->table_size = table_size_for(largest);
    if (!reserve(run, &s->tables, s->table_size * bkt_run_threads(run), sizeof(uint32_t)) ||
        !bkt_run_parallel(run, s->next.bucket_count, merge, s))
        return false;
    layer old = s->now;
    s->now = s->next;
    s->next = old;
    return true;
}

static bool begin(bkt_run *run, sweep *s) {
    s->now.limbs = s->now.bucket_count = 1;
    if (!reserve(run, &s->now.entries, entry_words(s, &s->now), sizeof(uint64_t)) ||
        !reserve(run, &s->now.buckets, 1, sizeof(bucket)))
        return false;
    bkt_frontier key;
    bkt_frontier_first(&s->step, &key);
    uint64_t *entry = s->now.entries.data;
    memcpy(entry, key.words, s->step.key_words * sizeof *entry);
    entry[s->step.key_words] = 1;
    *bucket_at(&s->now, 0) = (bucket){.count = 1};
    return true;
}

/* The last decision that brings in a cell, on the frontier or in its corridor. */
static size_t last_needed(const bkt_schedule *schedule) {
    size_t last = schedule->count - 1;
    for (const bkt_decision *d = &schedule->decisions[last];
         last > 0 && d->length == 1 && !d->enters[0] && !d->enters[1]; d--)
        last--;
    return last;
}

bool bkt_paths_sparse_count(bkt_run *run, const bkt_schedule *schedule, bkt_frontier_rules rules,
                            mpz_t count) {
    bkt_run_method(run, "sparse frontier sweep");
    sweep s = {.step = {.rules = rules, .slots = schedule->slots}};
    s.step.key_words = (schedule->slots + (rules.budgeted ? sizeof(uint32_t) : 0) + 7) / 8;
    size_t first_finish = rules.hamiltonian ? last_needed(schedule) : 0;
    mpz_set_ui(count, 0);
    bool going = begin(run, &s);
    for (size_t i = 0; going && i < schedule->count; i++) {
        s.step.decision = schedule->decisions[i];
        s.step.may_finish = i >= first_finish;
        bkt_run_progress(run, (double)i / (double)schedule->count);
        going = decide(run, &s, count);
    }
    const block blocks[] = {s.now.entries, s.now.buckets, s.next.entries, s.next.buckets,
                            s.places,      s.tables,      s.finished};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        bkt_run_free(blocks[i].data);
    return going;
}
