#include "problems/arrangements/lister.h"

#include <stdlib.h>

#include "problems/arrangements/memo.h"

enum {
    STEPS_BEFORE_MEMO = 256, /* so that short listings do not pay for one */
    STEPS_BEFORE_EMPTYING = 64 << 10,
    /* Permutations have many states, whose blocks must fit the cache together. */
    PERMUTATION_BLOCK_ROWS = 256,
    MOST_BYTES_AT_ONCE = 256 << 10,
    SHORT_TOKEN = 16,
    GATHERED_TOKEN = 32,
    FEW_KINDS = 128,
};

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

static void pop_to(bkt_lister *lister, uint32_t size) {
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

static inline bkt_text prefix_bytes(const bkt_lister *lister) {
    return (bkt_text){lister->bytes, lister->ends[lister->size]};
}

/* The prefix itself, or no rows if it is too short. */
static inline bkt_rows own_row(const bkt_lister *lister) {
    bkt_rows rows = {prefix_bytes(lister), lister->alphabet->close};
    rows.prefix.size -= lister->size ? lister->alphabet->separator_size : 0;
    rows.endings.rows = lister->size >= lister->shape.least;
    return rows;
}

/* Copies the kinds that are left side by side, which beats many short runs of them. */
static inline bkt_block gather_kinds(bkt_lister *lister) {
    const bkt_block last = lister->alphabet->last;
    const uint32_t *after = lister->after, end = lister->shape.kinds;
    uint32_t rows = 0, size = 0;
    for (uint32_t kind = lister->candidate; kind != end; kind = after[kind]) {
        uint32_t start = last.starts[kind], length = last.starts[kind + 1] - start;
        memcpy(lister->gathered + size, last.bytes + start, GATHERED_TOKEN);
        lister->gathered_starts[++rows] = size += length;
    }
    lister->candidate = end;
    return (bkt_block){lister->gathered, lister->gathered_starts, rows, last.longest};
}

/* One place from the end, a run of kinds is a part of the alphabet. */
static inline bkt_rows last_kinds(bkt_lister *lister) {
    const bkt_block *last = &lister->alphabet->last;
    bkt_text prefix = prefix_bytes(lister);
    uint32_t first = lister->candidate, end = lister->shape.kinds;
    if (lister->size == lister->edge && end > lister->stop)
        end = lister->stop;
    size_t row_size = prefix.size + last->longest + 1;
    if ((end - first) * row_size > MOST_BYTES_AT_ONCE)
        end = first + (uint32_t)(MOST_BYTES_AT_ONCE / row_size) + (row_size > MOST_BYTES_AT_ONCE);
    if (lister->shape.ordered && !bkt_shape_endless(&lister->shape)) {
        if (end == lister->shape.kinds && end <= FEW_KINDS && last->longest <= GATHERED_TOKEN)
            return (bkt_rows){prefix, gather_kinds(lister)};
        uint32_t spent = first + 1;
        while (spent < end && lister->left[spent])
            spent++;
        end = spent;
    }
    lister->candidate = sibling(lister, end - 1);
    return (bkt_rows){prefix, bkt_block_part(*last, first, end - first)};
}

/* Names the rows that the candidate and its later siblings lead to, where a block may hold them. */
static inline bool name_state(const bkt_lister *lister, bkt_memo_key *key) {
    const bkt_shape *shape = &lister->shape;
    uint32_t kind = lister->candidate, room = shape->most - lister->size;
    if (!lister->memo || lister->size == lister->edge || room == 1)
        return false;
    *key = (bkt_memo_key){lister->taken, lister->size};
    if (shape->ordered)
        return kind == lister->after[shape->kinds];
    key->items = kind | (uint64_t)(lister->left[kind] < room ? lister->left[kind] : room) << 32;
    if (lister->size + 1 >= shape->least && supply_from(lister, kind) <= room)
        key->size = UINT32_MAX; /* neither bound on the size matters any more */
    return true;
}

static inline bool use_block(bkt_lister *lister, const bkt_memo_entry *entry, bkt_rows *rows) {
    if (entry->state != BKT_MEMO_WRITTEN ||
        entry->block.rows * lister->ends[lister->size] > MOST_BYTES_AT_ONCE)
        return false;
    *rows = (bkt_rows){prefix_bytes(lister), entry->block};
    lister->candidate = lister->shape.kinds;
    return true;
}

/* Takes the candidate without the memo, and returns whether that gave rows. */
static inline bool step(bkt_lister *lister, bkt_rows *rows) {
    if (lister->size + 1 == lister->shape.most) {
        *rows = last_kinds(lister);
        return true;
    }
    descend(lister);
    if (lister->size < lister->shape.least)
        return false;
    *rows = own_row(lister);
    return true;
}

/* Walks the present state's rows into a block, with the blocks there are, and comes back. */
static void write_block(bkt_lister *lister, bkt_memo_entry *entry) {
    uint32_t size = lister->size, candidate = lister->candidate;
    uint32_t edge = lister->edge, stop = lister->stop;
    bool many = lister->shape.ordered && !bkt_shape_endless(&lister->shape), fits = true;
    lister->edge = size;
    lister->stop = UINT32_MAX;
    bkt_memo_begin(lister->memo);
    while (fits && settle(lister)) {
        bkt_memo_key key;
        bkt_rows rows;
        const bkt_memo_entry *known =
            name_state(lister, &key) ? bkt_memo_find(lister->memo, key) : NULL;
        fits = !known || known->state != BKT_MEMO_TOO_LARGE;
        if (fits && ((known && use_block(lister, known, &rows)) || step(lister, &rows))) {
            rows.prefix.data += lister->ends[size];
            rows.prefix.size -= lister->ends[size];
            fits =
                bkt_memo_add(lister->memo, &rows, many ? PERMUTATION_BLOCK_ROWS : BKT_BLOCK_ROWS);
        }
    }
    if (fits)
        bkt_memo_keep(lister->memo, entry);
    else
        entry->state = BKT_MEMO_TOO_LARGE;
    pop_to(lister, size);
    lister->candidate = candidate;
    lister->edge = edge;
    lister->stop = stop;
}

/* A full memo is kept until it has had time to repay its making. */
static void learn(bkt_lister *lister, bkt_memo_entry *entry, bkt_memo_key key) {
    if (!bkt_memo_full(lister->memo)) {
        if (entry->state == BKT_MEMO_EMPTY)
            bkt_memo_note(lister->memo, entry, key);
        else
            write_block(lister, entry);
    } else if (lister->steps > STEPS_BEFORE_EMPTYING) {
        bkt_memo_empty(lister->memo);
        lister->steps = STEPS_BEFORE_MEMO;
    }
}

/* Takes the candidate if the test accepts it. */
static bool descend_tested(bkt_lister *lister) {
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

bool bkt_lister_next(bkt_lister *lister, bkt_rows *rows) {
    if (lister->at_root) {
        lister->at_root = false;
        *rows = own_row(lister);
        return true;
    }
    if (++lister->steps == STEPS_BEFORE_MEMO && lister->remembers)
        lister->memo = calloc(1, sizeof *lister->memo); /* without one, listing is only slower */
    while (settle(lister)) {
        if (lister->arrangements->accept) {
            bool accepted = descend_tested(lister);
            *rows = own_row(lister);
            rows->endings.rows &= accepted;
            return true;
        }
        bkt_memo_key key;
        if (name_state(lister, &key)) {
            bkt_memo_entry *entry = bkt_memo_find(lister->memo, key);
            if (entry->state <= BKT_MEMO_SEEN)
                learn(lister, entry, key);
            if (use_block(lister, entry, rows))
                return true;
        }
        if (step(lister, rows))
            return true;
    }
    return false;
}

static uint32_t shared_size(bkt_prefix a, bkt_prefix b) {
    uint32_t size = 0;
    while (size < a.size && size < b.size && a.kinds[size] == b.kinds[size])
        size++;
    return size;
}

/* Keeps what the position shares with a prefix, so that going on with long rows is cheap. */
static void go_back_towards(bkt_lister *lister, bkt_prefix prefix) {
    pop_to(lister, shared_size((bkt_prefix){lister->kinds, lister->size}, prefix));
    lister->candidate = 0;
}

bool bkt_lister_allows(bkt_lister *lister, bkt_prefix prefix) {
    go_back_towards(lister, prefix);
    for (uint32_t i = lister->size; i < prefix.size; i++) {
        uint32_t kind = prefix.kinds[i];
        if (!leads_to_row(lister, kind) || !lister->left[kind] ||
            (!lister->shape.ordered && i && kind < prefix.kinds[i - 1]))
            return false;
        push(lister, kind);
    }
    return true;
}

void bkt_lister_start(bkt_lister *lister, bkt_prefix from, bkt_prefix to) {
    bkt_prefix kept = {from.kinds, from.size && !lister->arrangements->accept ? from.size - 1 : 0};
    go_back_towards(lister, kept);
    lister->to = to;
    lister->edge = shared_size((bkt_prefix){lister->kinds, lister->size}, to);
    lister->stop = to.kinds[lister->edge];
    lister->at_root = from.size == 0 && lister->shape.least == 0;
    for (uint32_t i = lister->size; i < from.size; i++) {
        lister->candidate = from.kinds[i];
        if (i + 1 < from.size && !descend_tested(lister))
            break;
    }
}

bool bkt_lister_rest(bkt_lister *lister, bkt_prefix *from) {
    if (!settle(lister))
        return false;
    lister->kinds[lister->size] = lister->candidate;
    *from = (bkt_prefix){lister->kinds, lister->size + 1};
    return true;
}

bool bkt_lister_cut(bkt_lister *lister, bkt_prefix from, bkt_prefix to, bkt_prefix *cut) {
    go_back_towards(lister, (bkt_prefix){0});
    for (bool on_edge = true;;) {
        uint32_t size = lister->size;
        uint32_t kind = size < from.size ? from.kinds[size] : lister->candidate;
        if (!leads_to_row(lister, kind))
            return false;
        uint32_t next = sibling(lister, kind), limit = UINT32_MAX;
        if (on_edge)
            limit = to.kinds[size] + (size + 1 < to.size);
        if (kind >= limit)
            return false;
        if (next < limit && leads_to_row(lister, next)) {
            lister->kinds[size] = next;
            *cut = (bkt_prefix){lister->kinds, size + 1};
            return true;
        }
        on_edge = on_edge && kind == to.kinds[size];
        push(lister, kind);
    }
}

/* Gives each kind a digit, and returns false if the digits do not fit a word. */
static bool weigh_kinds(bkt_lister *lister) {
    const bkt_shape *shape = &lister->shape;
    uint64_t weight = 1;
    for (uint32_t kind = 0; kind < shape->kinds && !bkt_shape_endless(shape); kind++) {
        lister->weights[kind] = weight;
        if (__builtin_mul_overflow(weight, shape->copies[kind] + 1, &weight))
            return false;
    }
    return true;
}

bkt_lister *bkt_lister_new(const bkt_arrangements *arrangements, const bkt_alphabet *alphabet) {
    const bkt_shape *shape = &arrangements->shape;
    size_t places = shape->most + 1, ring = shape->kinds + 1;
    bkt_lister *lister = calloc(1, sizeof *lister + (places + ring) * sizeof(uint64_t) +
                                       (2 * places + 3 * ring) * sizeof(uint32_t) +
                                       alphabet->longest_start + 2 * BKT_SLACK);
    if (!lister)
        return NULL;
    *lister = (bkt_lister){.arrangements = arrangements, .shape = *shape, .alphabet = alphabet};
    lister->weights = (uint64_t *)(lister + 1);
    lister->ends = (size_t *)(lister->weights + ring);
    lister->kinds = (uint32_t *)(lister->ends + places);
    lister->items = lister->kinds + places;
    lister->left = lister->items + places;
    lister->after = lister->left + ring;
    lister->ahead = lister->after + ring;
    lister->bytes = (char *)(lister->ahead + ring);

    memcpy(lister->left, shape->copies, shape->kinds * sizeof *lister->left);
    for (uint32_t kind = 0; kind < shape->kinds; kind++) {
        lister->after[kind] = kind + 1;
        lister->ahead[kind + 1] = kind;
    }
    lister->ahead[0] = shape->kinds;
    lister->ends[0] = alphabet->open.size;
    if (alphabet->open.size)
        memcpy(lister->bytes, alphabet->open.data, alphabet->open.size);
    lister->remembers = !arrangements->accept && (!shape->ordered || weigh_kinds(lister));
    return lister;
}

void bkt_lister_free(bkt_lister *lister) {
    if (lister)
        free(lister->memo);
    free(lister);
}
