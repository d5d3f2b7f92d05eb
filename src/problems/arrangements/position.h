/* Where a lister stands in the tree of prefixes, and its moves. They are inline, since a listing
 * spends its time in them. */
#ifndef BKT_ARRANGEMENTS_POSITION_H
#define BKT_ARRANGEMENTS_POSITION_H

#include "problems/arrangements/lister.h"
#include "problems/arrangements/memo.h"

enum { SHORT_TOKEN = 16, GATHERED_TOKEN = 32, FEW_KINDS = 128 };

struct bkt_lister {
    const bkt_arrangements *arrangements;
    bkt_shape shape;
    bkt_alphabet const *alphabet;

    /* The position: a prefix, and the kind to try after it; shape.kinds if there is none. */
    uint32_t size, candidate;
    bool at_root; /* the empty row is still to come */
    uint32_t *kinds, *items;
    size_t *ends; /* ends[i] is the length of the bytes of the first i kinds */
    char *bytes;

    uint32_t *left;          /* copies of each kind */
    uint32_t *after, *ahead; /* sequences: a ring of the kinds with copies left, and shape.kinds */

    /* The end. The first `edge` kinds are those of `to`, and `stop` is the next of `to`. */
    bkt_prefix to;
    uint32_t edge, stop;

    bkt_memo *memo;
    bool remembers;
    uint64_t steps;           /* since the memo was empty */
    uint64_t *weights, taken; /* sequences: the copies taken, as a number in mixed radix */

    uint32_t gathered_starts[FEW_KINDS + 1];
    char gathered[FEW_KINDS * GATHERED_TOKEN + BKT_SLACK];
};

static inline uint32_t sibling(const bkt_lister *lister, uint32_t kind) {
    return lister->shape.ordered ? lister->after[kind] : kind + 1;
}

static inline void push(bkt_lister *lister, uint32_t kind) {
    const bkt_block *inner = &lister->alphabet->inner;
    const char *token = inner->bytes + inner->starts[kind];
    size_t length = inner->starts[kind + 1] - inner->starts[kind], end = lister->ends[lister->size];
    lister->kinds[lister->size++] = kind;
    lister->ends[lister->size] = end + length;
    bool spent = --lister->left[kind] == 0;
    if (lister->shape.ordered) {
        if (spent) {
            lister->after[lister->ahead[kind]] = lister->after[kind];
            lister->ahead[lister->after[kind]] = lister->ahead[kind];
        }
        lister->taken += lister->weights[kind];
        lister->candidate = lister->after[lister->shape.kinds];
    } else {
        lister->candidate = kind + spent;
    }
    if (length <= SHORT_TOKEN)
        memcpy(lister->bytes + end, token, SHORT_TOKEN);
    else
        memcpy(lister->bytes + end, token, length);
}

static inline void pop(bkt_lister *lister) {
    uint32_t kind = lister->kinds[--lister->size];
    lister->left[kind]++;
    if (lister->shape.ordered) {
        lister->after[lister->ahead[kind]] = lister->ahead[lister->after[kind]] = kind;
        lister->taken -= lister->weights[kind];
    }
    lister->candidate = sibling(lister, kind);
}

static inline void pop_to(bkt_lister *lister, uint32_t size) {
    while (lister->size > size)
        pop(lister);
}

static inline uint64_t supply_from(const bkt_lister *lister, uint32_t kind) {
    return lister->left[kind] + lister->shape.supply[kind + 1];
}

/* Whether the prefix can go on with a kind that is left. If not, it cannot with a later one. */
static inline bool leads_to_row(const bkt_lister *lister, uint32_t kind) {
    const bkt_shape *shape = &lister->shape;
    return kind < shape->kinds && lister->size < shape->most &&
           (shape->ordered || lister->size + supply_from(lister, kind) >= shape->least);
}

/* Backs up until there is a candidate. False at the end. */
static inline bool settle(bkt_lister *lister) {
    while (!leads_to_row(lister, lister->candidate)) {
        if (lister->size == lister->edge)
            return false;
        pop(lister);
    }
    return lister->size > lister->edge || lister->candidate < lister->stop ||
           (lister->candidate == lister->stop && lister->edge + 1 < lister->to.size);
}

static inline void descend(bkt_lister *lister) {
    if (lister->size == lister->edge && lister->candidate == lister->stop)
        lister->stop = lister->to.kinds[++lister->edge];
    push(lister, lister->candidate);
}

/* Takes the candidate if the test accepts it. */
static inline bool descend_tested(bkt_lister *lister) {
    const bkt_arrangements *arrangements = lister->arrangements;
    lister->items[lister->size] = arrangements->item_of_kind[lister->candidate];
    if (arrangements->accept &&
        !arrangements->accept(arrangements->user, lister->items, lister->size + 1)) {
        lister->candidate = sibling(lister, lister->candidate);
        return false;
    }
    descend(lister);
    return true;
}

#endif
