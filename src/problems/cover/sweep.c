/* Runs a sweep. Each step has a bucket of the states that wait for it. A new state is appended to
 * the bucket of the next step that it cannot pass by, and equal ones merge when that step comes. */
#include "problems/cover/sweep.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

enum {
    RECORD_WORK = 10,      /* appending, merging and expanding one record */
    MAX_RECORDS = 1 << 30, /* in a bucket */
    POLL_MASK = 0xFFFF,
    LOOKAHEAD = 16,
    POLL_WORK = 500000,
    GROWTH = 3,
    PIECE_BYTES = 4 << 20, /* copied or cleared between looks at a stop */
    /* A larger sweep waits for memory, and unlike the tree it has no threads and saves nothing. */
    LARGE_BYTES = 64 << 20,
    LARGE_HANDICAP = 4,
};

/* A record is a state, then the limbs of the number of ways to reach it. */
typedef struct {
    uint64_t *records;
    size_t count, capacity;
    uint64_t top_bits; /* the records' top limbs, ORed */
} bucket;

typedef struct {
    const bkt_sweep_plan *plan;
    bkt_run *run;
    bkt_sweep_limits limits;
    bkt_sweep_end end;
    bucket *buckets;
    size_t limbs;
    uint32_t *table; /* for merging: one more than a record's place, or 0 */
    size_t table_size;
    uint32_t *fitting; /* the moves that fit one state */
    size_t bytes;
    uint64_t work, next_poll;
    /* The work after `recent_from` and these moves are sums in which older steps fade. */
    uint64_t recent_from;
    double recent_moves, moves_left;
} sweep;

static bool must_end(sweep *s) {
    s->next_poll = s->work + POLL_WORK;
    /* Suppose that each option to come will cost a few times what the latest did. */
    double pace = (double)(s->work - s->recent_from) / (s->recent_moves + 1);
    double whole = (double)s->work + GROWTH * pace * s->moves_left;
    bkt_run_progress(s->run, (double)s->work / (whole + 1));
    if (whole * (s->bytes > LARGE_BYTES ? LARGE_HANDICAP : 1) > s->limits.rival)
        s->end = BKT_SWEEP_OUTRUN;
    else if ((double)s->work > s->limits.work)
        s->end = BKT_SWEEP_TOO_LARGE;
    else if (bkt_run_stopped(s->run))
        s->end = BKT_SWEEP_STOPPED;
    return s->end != BKT_SWEEP_COUNTED;
}

/* Copies bytes, or clears them if `from` is NULL. False if the sweep must end first. */
static bool fill(sweep *s, char *to, const char *from, size_t bytes) {
    for (size_t at = 0; at < bytes; at += PIECE_BYTES) {
        size_t size = bytes - at < PIECE_BYTES ? bytes - at : PIECE_BYTES;
        if (at > 0 && must_end(s))
            return false;
        if (from)
            memcpy(to + at, from + at, size);
        else
            memset(to + at, 0, size);
    }
    return true;
}

/* Moves a block to a larger one, within the limits. If not, the block stays. */
static void *resize(sweep *s, void *block, size_t old_bytes, size_t new_bytes) {
    s->bytes += new_bytes - old_bytes;
    if ((double)s->bytes > s->limits.bytes) {
        s->end = BKT_SWEEP_TOO_LARGE;
        return NULL;
    }
    void *larger = bkt_run_try_alloc(s->run, new_bytes, 1);
    if (!larger) {
        s->end = BKT_SWEEP_NO_MEMORY;
        return NULL;
    }
    if (!fill(s, larger, block, old_bytes)) {
        bkt_run_free(larger);
        return NULL;
    }
    bkt_run_free(block);
    return larger;
}

static size_t record_bytes(size_t limbs) {
    return (limbs + 1) * sizeof(uint64_t);
}

static bool grow(sweep *s, bucket *b) {
    size_t capacity = b->capacity ? 2 * b->capacity : 16;
    size_t size = record_bytes(s->limbs);
    if (capacity > MAX_RECORDS) {
        s->end = BKT_SWEEP_TOO_LARGE;
        return false;
    }
    uint64_t *records = resize(s, b->records, b->capacity * size, capacity * size);
    if (records) {
        b->records = records;
        b->capacity = capacity;
    }
    return records;
}

/* Gives every record from a step on one more limb. */
static bool widen(sweep *s, uint32_t step) {
    size_t old = s->limbs + 1;
    for (bucket *b = s->buckets + step; b <= s->buckets + s->plan->step_count; b++) {
        if (!b->capacity)
            continue;
        uint64_t *records = resize(s, b->records, b->capacity * record_bytes(s->limbs),
                                   b->capacity * record_bytes(s->limbs + 1));
        if (!records)
            return false;
        b->records = records;
        for (size_t k = b->count; k-- > 0;) {
            if ((k & POLL_MASK) == POLL_MASK && must_end(s))
                return false;
            memmove(records + k * (old + 1), records + k * old, old * sizeof *records);
            records[k * (old + 1) + old] = 0;
        }
        b->top_bits = 0;
    }
    s->limbs++;
    return true;
}

INLINE size_t home(uint64_t state, int shift) {
    return (state ^ state >> 29) * 0x9E3779B97F4A7C15U >> shift;
}

INLINE bool merge_records(sweep *s, bucket *b, int table_bits, const size_t limbs) {
    uint32_t *table = s->table;
    uint64_t *records = b->records;
    size_t mask = ((size_t)1 << table_bits) - 1;
    size_t count = b->count;
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
        if ((k & POLL_MASK) == POLL_MASK && must_end(s))
            return false;
        const uint64_t *record = records + k * (limbs + 1);
        if (k + LOOKAHEAD < count)
            __builtin_prefetch(table + home(record[LOOKAHEAD * (limbs + 1)], 64 - table_bits));
        size_t slot = home(record[0], 64 - table_bits);
        while (table[slot] && records[(table[slot] - 1) * (limbs + 1)] != record[0])
            slot = (slot + 1) & mask;
        if (!table[slot]) {
            uint64_t *place = records + kept * (limbs + 1);
            for (size_t w = 0; w <= limbs; w++)
                place[w] = record[w];
            table[slot] = (uint32_t)++kept;
            continue;
        }
        uint64_t *sum = records + (table[slot] - 1) * (limbs + 1);
        unsigned __int128 carry = 0;
        for (size_t w = 1; w <= limbs; w++, carry >>= 64) {
            carry += (unsigned __int128)sum[w] + record[w];
            sum[w] = (uint64_t)carry;
        }
    }
    b->count = kept;
    return true;
}

static bool merge(sweep *s, uint32_t step) {
    bucket *b = &s->buckets[step];
    int table_bits = 65 - __builtin_clzll(b->count);
    size_t size = (size_t)1 << table_bits;
    /* Widen first if the sum of all the records could overflow. */
    if (b->top_bits >> (64 - table_bits) && !widen(s, step))
        return false;
    if (!s->table || size > s->table_size) {
        uint32_t *table = resize(s, s->table, s->table_size * sizeof *table, size * sizeof *table);
        if (!table)
            return false;
        s->table = table;
        s->table_size = size;
    }
    if (!fill(s, (char *)s->table, NULL, size * sizeof *s->table))
        return false;
    return s->limbs == 1 ? merge_records(s, b, table_bits, 1)
                         : merge_records(s, b, table_bits, s->limbs);
}

/* Sends on a state that has had its move at a step, unless a counter is out of bounds. */
INLINE bool advance(sweep *s, const bkt_sweep_step *step, uint64_t state, const uint64_t *ways,
                    const size_t limbs) {
    for (uint32_t k = step->first_check; k < step[1].first_check; k++) {
        const bkt_sweep_check *check = &s->plan->checks[k];
        uint64_t value = state & check->mask;
        if (value < check->least || (value > check->most && !check->saturates))
            return true;
        state -= value > check->most ? value - check->most : 0;
    }
    do {
        state &= step->keep;
        step++;
    } while (state & step->covered);
    bucket *b = &s->buckets[step - s->plan->steps];
    if (b->count == b->capacity && !grow(s, b))
        return false;
    uint64_t *record = b->records + b->count++ * (limbs + 1);
    record[0] = state;
    for (size_t w = 0; w < limbs; w++)
        record[w + 1] = ways[w];
    b->top_bits |= ways[limbs - 1];
    return true;
}

INLINE bool expand(sweep *s, uint32_t at, const size_t limbs) {
    const bkt_sweep_step *step = &s->plan->steps[at];
    const bkt_sweep_move *moves = s->plan->moves + step->first_move;
    uint32_t move_count = step[1].first_move - step->first_move;
    uint32_t *fitting = s->fitting;
    const uint64_t *record = s->buckets[at].records;
    for (size_t left = s->buckets[at].count; left > 0; left--, record += limbs + 1) {
        uint64_t state = record[0];
        uint32_t count = 0;
        for (uint32_t k = 0; k < move_count; k++) {
            fitting[count] = k;
            count += !(state & moves[k].test);
        }
        for (uint32_t k = 0; k < count; k++) {
            const bkt_sweep_move *move = &moves[fitting[k]];
            if (!advance(s, step, (state | move->set) + move->add, record + 1, limbs))
                return false;
        }
        if (step->optional && !advance(s, step, state, record + 1, limbs))
            return false;
        s->work += (count + 1) * (RECORD_WORK + limbs) + move_count / 2;
        if (s->work > s->next_poll && must_end(s))
            return false;
    }
    return true;
}

static bool take_step(sweep *s, uint32_t at) {
    const bkt_sweep_step *steps = s->plan->steps;
    bucket *b = &s->buckets[at];
    s->recent_from += (s->work - s->recent_from) / 4;
    s->recent_moves = 0.75 * s->recent_moves + (steps[at + 1].first_move - steps[at].first_move);
    s->moves_left = steps[s->plan->step_count].first_move - steps[at + 1].first_move;
    if (!merge(s, at) || !(s->limbs == 1 ? expand(s, at, 1) : expand(s, at, s->limbs)))
        return false;
    s->run->nodes += b->count;
    s->bytes -= b->capacity * record_bytes(s->limbs);
    bkt_run_free(b->records);
    *b = (bucket){0};
    return true;
}

static void take_steps(sweep *s, mpz_t count) {
    uint32_t steps = s->plan->step_count;
    if (!grow(s, s->buckets))
        return;
    s->buckets->count = s->buckets->top_bits = s->buckets->records[1] = 1;
    for (uint32_t at = 0; at < steps; at++) {
        if (s->buckets[at].count && !take_step(s, at))
            return;
    }
    /* Every item is closed, so the last states are all equal. */
    mpz_set_ui(count, 0);
    if (s->buckets[steps].count && merge(s, steps))
        mpz_import(count, s->limbs, -1, sizeof(uint64_t), 0, 0, s->buckets[steps].records + 1);
}

bkt_sweep_end bkt_sweep_count(bkt_run *run, const bkt_sweep_plan *plan, bkt_sweep_limits limits,
                              mpz_t count) {
    sweep s = {.plan = plan, .run = run, .limits = limits, .limbs = 1, .next_poll = POLL_WORK};
    size_t moves = plan->steps[plan->step_count].first_move;
    s.buckets = resize(&s, NULL, 0, (plan->step_count + 1) * sizeof *s.buckets);
    s.fitting = resize(&s, NULL, 0, (moves + 1) * sizeof *s.fitting);
    if (s.buckets && s.fitting)
        take_steps(&s, count);
    for (uint32_t at = 0; s.buckets && at <= plan->step_count; at++)
        bkt_run_free(s.buckets[at].records);
    bkt_run_free(s.buckets);
    bkt_run_free(s.fitting);
    bkt_run_free(s.table);
    return s.end;
}
