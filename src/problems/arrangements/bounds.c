/* Moves a lister to the bounds of a span, and finds bounds for what is left of one. */
#include "problems/arrangements/position.h"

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
