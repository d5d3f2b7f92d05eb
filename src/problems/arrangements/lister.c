#include "problems/arrangements/lister.h"

#include <stdlib.h>

#include "problems/arrangements/position.h"

enum {
    STEPS_BEFORE_MEMO = 256, /* so that short listings do not pay for one */
    STEPS_BEFORE_EMPTYING = 64 << 10,
    /* Permutations have many states, whose blocks must fit the cache together. */
    PERMUTATION_BLOCK_ROWS = 256,
    MOST_BYTES_AT_ONCE = 256 << 10,
};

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
