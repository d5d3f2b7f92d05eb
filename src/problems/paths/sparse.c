/* The corridors taken so far form pieces of path. All that matters to the rest of the sweep is, for
 * each slot, whether it is untouched, finished, or the loose end of a piece, and which slot is that
 * piece's other end. An imagined piece joins the goal to the start, so a path is a cycle.
 *
 * A key is a byte for each slot, and ends with the 32-bit cost so far if there is a budget. A child
 * is written whether or not it lives, since that is cheaper than a branch that cannot be guessed.
 */
#include "problems/paths/sparse.h"

#include "problems/paths/layers.h"

/* A slot that nothing holds is FINISHED. A loose end is LOOSE + 2 * the other end, plus HEAD if the
 * piece has a direction and runs towards this end. */
enum { FINISHED, UNTOUCHED, LOOSE, HEAD = 1 };

enum { MOST_KEY_WORDS = (BKT_MAX_SLOTS + sizeof(uint32_t) + 7) / 8 };

typedef struct frontier {
    bkt_sparse_rules rules;
    const bkt_schedule *schedule;
    unsigned key_words;
    unsigned unfinished; /* the least value with which a slot may not be left */
    size_t first_finish; /* a Hamiltonian path needs the decisions up to this one */

    /* Of the present step. */
    bkt_decision decision;
    bool may_finish, may_skip;
    uint8_t kept[2];   /* a mask, which makes an end that leaves FINISHED */
    unsigned fatal[2]; /* the least value that an end must not have afterwards */
} frontier;

static inline uint8_t loose_end(unsigned other, bool head) {
    return (uint8_t)(LOOSE + 2 * other + head);
}

static inline uint8_t *copy_key(const frontier *f, const uint64_t *key, uint64_t *to) {
    memcpy(to, key, 2 * sizeof *to); /* a key is followed by its count, so this is there to read */
    if (f->key_words > 2)
        memcpy(to + f->key_words - 2, key + f->key_words - 2, 2 * sizeof *to);
    if (f->key_words > 4)
        memcpy(to, key, f->key_words * sizeof *to);
    return (uint8_t *)to;
}

/* Stores what an end of the corridor has become. False if it leaves the frontier unfinished. */
static inline bool settle(const frontier *f, int end, unsigned value, uint8_t *restrict slots) {
    slots[f->decision.slot[end]] = (uint8_t)(value & f->kept[end]);
    return value < f->fatal[end];
}

static bool is_last_piece(const frontier *f, const uint8_t *slots) {
    unsigned unfinished = 0;
    for (unsigned slot = 0; slot < f->schedule->slots; slot++)
        unfinished += slots[slot] >= f->unfinished;
    return unfinished == 2;
}

static inline bool spend(const frontier *f, uint32_t cost, uint8_t *restrict slots) {
    if (!f->rules.budgeted)
        return cost != BKT_UNREACHED;
    uint8_t *at = slots + f->key_words * 8 - sizeof(uint32_t);
    uint32_t spent;
    memcpy(&spent, at, sizeof spent);
    spent += cost;
    memcpy(at, &spent, sizeof spent);
    return spent <= f->rules.budget;
}

/* The other end of the piece at a slot, or the slot itself if there is none. */
static inline unsigned far_end(unsigned slot, unsigned value) {
    return slot ^ ((slot ^ (value - LOOSE) / 2) & -(unsigned)(value >= LOOSE));
}

/* Takes the corridor from end `from` to the other. UNTOUCHED has the bit of HEAD. */
static inline bool take(const frontier *f, const unsigned before[2], int from, bool directed,
                        uint8_t *restrict slots, bool *finished) {
    const bkt_decision *decision = &f->decision;
    unsigned leaving = before[from], entering = before[!from];
    bool alive = (leaving != FINISHED) & (entering != FINISHED) &
                 spend(f, directed ? decision->detour[from] : decision->length, slots);
    if (directed)
        alive &= (leaving & HEAD) & ((entering == UNTOUCHED) | !(entering & HEAD));
    unsigned tail = far_end(decision->slot[from], leaving);
    unsigned head = far_end(decision->slot[!from], entering);
    if (alive & (tail == decision->slot[!from])) {
        *finished = f->may_finish && is_last_piece(f, slots);
        return false;
    }
    uint8_t at_tail = slots[tail] = loose_end(head, false);
    uint8_t at_head = slots[head] = loose_end(tail, directed);
    alive &= settle(f, from, at_tail & -(unsigned)(leaving == UNTOUCHED), slots);
    return alive & settle(f, !from, at_head & -(unsigned)(entering == UNTOUCHED), slots);
}

/* A corridor is left out, or taken in either direction. */
static unsigned children_of(const void *user, const uint64_t *key, uint64_t *children,
                            size_t stride, bool *finished) {
    const frontier *f = user;
    unsigned before[2];
    for (int end = 0; end < 2; end++)
        before[end] = ((const uint8_t *)key)[f->decision.slot[end]] | f->decision.enters[end];
    uint8_t *slots = copy_key(f, key, children);
    unsigned count = f->may_skip & settle(f, 0, before[0], slots);
    count &= settle(f, 1, before[1], slots);
    slots = copy_key(f, key, children + count * stride);
    if (!f->rules.directed)
        return count + take(f, before, 0, false, slots, finished);
    count += take(f, before, 0, true, slots, finished);
    return count + take(f, before, 1, true, copy_key(f, key, children + count * stride), finished);
}

static void begin_step(void *user, size_t step) {
    frontier *f = user;
    f->decision = f->schedule->decisions[step];
    f->may_finish = step >= f->first_finish;
    f->may_skip = !f->rules.hamiltonian || f->decision.length == 1;
    for (int end = 0; end < 2; end++) {
        f->kept[end] = f->decision.leaves[end] ? FINISHED : UINT8_MAX;
        f->fatal[end] = f->decision.leaves[end] ? f->unfinished : UINT8_MAX + 1;
    }
}

/* The last decision that brings in a cell, on the frontier or in its corridor. */
static size_t last_needed(const bkt_schedule *schedule) {
    size_t last = schedule->count - 1;
    for (const bkt_decision *d = &schedule->decisions[last];
         last > 0 && d->length == 1 && !d->enters[0] && !d->enters[1]; d--)
        last--;
    return last;
}

bool bkt_paths_sparse_count(bkt_run *run, const bkt_schedule *schedule, bkt_sparse_rules rules,
                            mpz_t count) {
    bkt_run_method(run, "sparse frontier sweep");
    frontier f = {.rules = rules,
                  .schedule = schedule,
                  .key_words = (schedule->slots + (rules.budgeted ? sizeof(uint32_t) : 0) + 7) / 8,
                  .unfinished = rules.hamiltonian ? UNTOUCHED : LOOSE,
                  .first_finish = rules.hamiltonian ? last_needed(schedule) : 0};
    uint64_t first[MOST_KEY_WORDS] = {0};
    ((uint8_t *)first)[BKT_START_SLOT] = loose_end(BKT_GOAL_SLOT, rules.directed);
    ((uint8_t *)first)[BKT_GOAL_SLOT] = loose_end(BKT_START_SLOT, false);
    bkt_layers layers = {.steps = schedule->count,
                         .key_words = f.key_words,
                         .most_children = rules.directed ? 3 : 2,
                         .first = first,
                         .user = &f,
                         .begin_step = begin_step,
                         .children = children_of};
    return bkt_layers_count(run, &layers, count);
}
