#include "problems/paths/frontier.h"

/* A slot that nothing holds is FINISHED. A loose end is LOOSE + 2 * the other end, plus HEAD if the
 * piece has a direction and runs towards this end. */
enum { FINISHED, UNTOUCHED, LOOSE, HEAD = 1 };

static uint8_t loose_end(unsigned other, bool head) {
    return (uint8_t)(LOOSE + 2 * other + head);
}

void bkt_frontier_first(const bkt_frontier_step *step, bkt_frontier *key) {
    *key = (bkt_frontier){0};
    key->slots[BKT_START_SLOT] = loose_end(BKT_GOAL_SLOT, step->rules.directed);
    key->slots[BKT_GOAL_SLOT] = loose_end(BKT_START_SLOT, false);
}

static inline bool may_be_left(const bkt_frontier_step *step, unsigned value) {
    return value < (step->rules.hamiltonian ? UNTOUCHED : LOOSE);
}

static inline void copy_key(const bkt_frontier_step *step, const uint64_t *key, bkt_frontier *to) {
    to->words[0] = key[0];
    to->words[1] = key[1]; /* a key is followed by its count, so this is there to read */
    to->words[2] = step->key_words > 2 ? key[2] : 0;
    for (unsigned i = 3; i < step->key_words; i++)
        to->words[i] = key[i];
}

/* Stores what the corridor's two ends have become. False if one leaves the frontier unfinished. */
static inline bool settle(const bkt_frontier_step *step, const unsigned value[2],
                          bkt_frontier *key) {
    bool alive = true;
    for (int end = 0; end < 2; end++) {
        bool leaves = step->decision.leaves[end];
        alive &= !leaves | may_be_left(step, value[end]);
        key->slots[step->decision.slot[end]] = leaves ? FINISHED : (uint8_t)value[end];
    }
    return alive;
}

static bool is_last_piece(const bkt_frontier_step *step, const uint8_t *slots) {
    unsigned unfinished = 0;
    for (unsigned slot = 0; slot < step->slots; slot++)
        unfinished += !may_be_left(step, slots[slot]);
    return unfinished == 2 && step->may_finish;
}

static inline bool spend(const bkt_frontier_step *step, uint32_t cost, bkt_frontier *key) {
    if (!step->rules.budgeted)
        return cost != BKT_UNREACHED;
    uint8_t *at = key->slots + step->key_words * 8 - sizeof(uint32_t);
    uint32_t spent;
    memcpy(&spent, at, sizeof spent);
    spent += cost;
    memcpy(at, &spent, sizeof spent);
    return spent <= step->rules.budget;
}

/* Takes the corridor from end `from` to the other. */
static inline bool take(const bkt_frontier_step *step, const unsigned before[2], int from,
                        bkt_frontier *key, bool *finished) {
    const bkt_decision *decision = &step->decision;
    bool directed = step->rules.directed;
    unsigned leaving = before[from], entering = before[!from];
    if (leaving == FINISHED || entering == FINISHED ||
        (directed &&
         ((leaving >= LOOSE && !(leaving & HEAD)) || (entering >= LOOSE && entering & HEAD))) ||
        !spend(step, directed ? decision->detour[from] : decision->length, key))
        return false;
    unsigned tail = leaving == UNTOUCHED ? decision->slot[from] : (leaving - LOOSE) / 2;
    unsigned head = entering == UNTOUCHED ? decision->slot[!from] : (entering - LOOSE) / 2;
    if (tail == decision->slot[!from]) {
        *finished = is_last_piece(step, key->slots);
        return false;
    }
    key->slots[tail] = loose_end(head, false);
    key->slots[head] = loose_end(tail, directed);
    unsigned after[2];
    after[from] = leaving == UNTOUCHED ? loose_end(head, false) : FINISHED;
    after[!from] = entering == UNTOUCHED ? loose_end(tail, directed) : FINISHED;
    return settle(step, after, key);
}

unsigned bkt_frontier_children(const bkt_frontier_step *step, const uint64_t *key,
                               bkt_frontier *children, bool *finished) {
    const bkt_decision *decision = &step->decision;
    unsigned before[2];
    for (int end = 0; end < 2; end++)
        before[end] =
            decision->enters[end] ? UNTOUCHED : ((const uint8_t *)key)[decision->slot[end]];
    *finished = false;
    copy_key(step, key, children);
    unsigned count =
        settle(step, before, children) & !(step->rules.hamiltonian && decision->length > 1);
    copy_key(step, key, children + count);
    count += take(step, before, 0, children + count, finished);
    if (step->rules.directed) {
        copy_key(step, key, children + count);
        count += take(step, before, 1, children + count, finished);
    }
    return count;
}
