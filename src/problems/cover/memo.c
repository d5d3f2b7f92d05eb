#include "problems/cover/memo.h"

#include "search/random.h"

/* The words of a slot. Only a filled one has any work. */
enum { HASH, COUNT, WORK, KEY };

enum {
    FIRST_BITS = 9,
    MAX_BYTES = 256 << 20,
    CACHED_BYTES = 1 << 20, /* a larger table misses the processor's cache */
    ROUND = 2048,
    LONGEST_REST = 256 * ROUND,
};

static size_t slot_bytes(const bkt_cover_memo *memo) {
    return (KEY + memo->key_words) * sizeof *memo->slots;
}

static uint64_t *slot_of(const bkt_cover_memo *memo, uint64_t hash) {
    return memo->slots + (hash >> (64 - memo->slot_bits)) * (KEY + memo->key_words);
}

static void resize(bkt_cover_memo *memo, bkt_run *run, int bits) {
    bkt_cover_memo old = *memo;
    size_t bytes = slot_bytes(memo) << bits;
    memo->stores = 0;
    /* Leave room for the search itself. */
    if (bytes > MAX_BYTES || !bkt_run_affords(run, 4.0 * (double)bytes))
        return;
    uint64_t *slots = bkt_run_try_alloc(run, bytes, 1);
    if (!slots)
        return;
    memo->slots = slots;
    memo->slot_bits = bits;
    for (size_t k = 0; old.slots && k < (size_t)1 << old.slot_bits; k++) {
        const uint64_t *slot = old.slots + k * (KEY + memo->key_words);
        if (slot[WORK])
            memcpy(slot_of(memo, slot[HASH]), slot, slot_bytes(memo));
    }
    bkt_run_free(old.slots);
}

static void end_round(bkt_cover_memo *memo, bkt_run *run) {
    bool cached = slot_bytes(memo) << memo->slot_bits <= CACHED_BYTES;
    uint64_t cost = ROUND * (cached ? 30 + memo->key_words : 100 + 2 * memo->key_words);
    if (memo->saved < cost) {
        memo->last_rest = memo->last_rest ? 2 * memo->last_rest : ROUND;
        memo->last_rest = memo->last_rest < LONGEST_REST ? memo->last_rest : LONGEST_REST;
        memo->rest = memo->last_rest;
        memo->saved = 0;
    } else {
        if (memo->stores >> memo->slot_bits > (cached ? 2 : 8) && memo->saved > 2 * cost)
            resize(memo, run, memo->slot_bits + 1);
        memo->last_rest = 0;
        /* Large savings are rare, so they count for some rounds to come. */
        memo->saved = (memo->saved - cost) / 4 * 3;
    }
    memo->lookups = 0;
}

static uint64_t hash_of(const uint32_t *live, size_t words) {
    uint64_t sum = 0;
    uint64_t salt = 0;
    for (size_t w = 0; w < words; w++) {
        uint64_t word;
        memcpy(&word, live + 2 * w, sizeof word);
        salt += 0x9E3779B97F4A7C15U;
        unsigned __int128 product = (unsigned __int128)(word ^ salt) * 0xBF58476D1CE4E5B9U;
        sum += (uint64_t)product ^ (uint64_t)(product >> 64);
    }
    return bkt_mix(sum);
}

bool bkt_cover_memo_find(bkt_cover_memo *memo, bkt_run *run, const uint32_t *live, uint64_t *hash,
                         uint64_t *count) {
    if (!memo->slots)
        resize(memo, run, FIRST_BITS);
    if (!memo->slots) {
        memo->key_words = 0;
        return false;
    }
    if (++memo->lookups == ROUND)
        end_round(memo, run);
    *hash = hash_of(live, memo->key_words);
    const uint64_t *slot = slot_of(memo, *hash);
    if (slot[HASH] != *hash || !slot[WORK] ||
        memcmp(slot + KEY, live, memo->key_words * sizeof *slot) != 0)
        return false;
    memo->saved += slot[WORK];
    *count = slot[COUNT];
    return true;
}

void bkt_cover_memo_store(bkt_cover_memo *memo, const uint32_t *live, uint64_t hash, uint64_t count,
                          uint64_t work) {
    if (!memo->slots)
        return;
    uint64_t *slot = slot_of(memo, hash);
    memo->stores++;
    /* A costly count outlasts several cheap rivals. */
    if (slot[WORK] > 4 * work) {
        slot[WORK] -= slot[WORK] / 4;
        return;
    }
    slot[HASH] = hash;
    slot[COUNT] = count;
    slot[WORK] = work + 1;
    memcpy(slot + KEY, live, memo->key_words * sizeof *slot);
}

void bkt_cover_memo_free(bkt_cover_memo *memo) {
    bkt_run_free(memo->slots);
}
