/* Walks one path at a time, which suits any board and skips all that is spent. */
#include "problems/words/hunter_kernel.h"

#include "lanes/lanes.h"
#include "problems/words/finder.h"

enum { STEPS_BETWEEN_POLLS = 1 << 15 };

/* While words come this few steps apart, asking whether a branch is spent costs more than it saves.
 */
enum { FRUITFUL = 32 };

typedef bkt_hunter_frame frame;

/* Takes the node's word, and pushes the frame if it can go on to a word that is still sought. */
static inline bool arrive(bkt_hunter *hunter, frame next) {
    const bkt_word_list *list = hunter->list;
    uint64_t keys = list->nodes[next.node].bits | (uint64_t)1 << BKT_RARE;
    unsigned moves = 0;
    for (unsigned move = 0; move < BKT_MOVE_COUNT; move++)
        moves |= (keys >> hunter->keys[next.place + hunter->steps[move]] & 1) << move;
    next.moves = moves & next.onward;
    bkt_hunter_take_word(hunter, next.node);
    if ((!next.moves && !next.child) ||
        (hunter->fruitless > FRUITFUL && bkt_hunter_first_sought(hunter, next.node) == UINT32_MAX))
        return false;
    __builtin_prefetch(&list->nodes[bkt_trie_first_child(list, next.node)]);
    hunter->frames[hunter->depth++] = next;
    return true;
}

static inline void enter(bkt_hunter *hunter, uint32_t node, uint32_t place, unsigned onward) {
    frame next = {.node = node, .place = place, .onward = (uint8_t)onward};
    if (hunter->tiles->at[place] == BKT_TILES_WILD) {
        next.child = bkt_trie_first_child(hunter->list, node);
        hunter->frames[hunter->depth++] = next;
    } else {
        const uint32_t *points;
        uint32_t count = bkt_tiles_points(hunter->tiles, place, &points);
        for (uint32_t i = 0; i < count; i++)
            if (!(next.node = bkt_trie_child(hunter->list, next.node, points[i])))
                return;
        if (!arrive(hunter, next))
            return;
    }
    hunter->keys[place] = BKT_SHUT;
}

static void try_wild(bkt_hunter *hunter, frame *top) {
    const bkt_word_list *list = hunter->list;
    uint32_t node = top->child, point = list->labels[node].point;
    uint32_t first_mark = list->has_marks ? bkt_trie_first_child(list, node) : 0;
    top->child = bkt_trie_sibling(list, node);
    if (point != BKT_QU_POINT && bkt_is_mark(point) == top->wants_mark)
        arrive(hunter, (frame){node, top->place, first_mark, .onward = top->onward, true});
}

static inline void leave(bkt_hunter *hunter) {
    const frame *top = &hunter->frames[--hunter->depth];
    if (!top->wants_mark)
        hunter->keys[top->place] = bkt_hunter_key(hunter, top->place);
}

static bool lacks_a_letter(const bkt_hunter *hunter, bkt_text word) {
    uint64_t needed = 0;
    for (size_t at = 0; at < word.size;) {
        uint32_t point;
        at += bkt_decode(word.data + at, &point);
        needed |= (uint64_t)1 << bkt_trie_bit(hunter->list, point);
    }
    return (needed & ~hunter->present) != 0;
}

/* Asks a finder about a word below the last frame, then leaves the frames that have none left. */
static bool settle_stuck_word(bkt_hunter *hunter, bkt_run *run) {
    const bkt_word_list *list = hunter->list;
    uint32_t word = bkt_hunter_first_sought(hunter, hunter->frames[hunter->depth - 1].node);
    if (word != UINT32_MAX && lacks_a_letter(hunter, bkt_list_text(list, word))) {
        /* That took no time, so the next word need not wait either. */
        uint64_t fruitless = hunter->fruitless;
        bkt_hunter_settle(hunter, word, 0);
        hunter->fruitless = fruitless;
    } else if (word != UINT32_MAX) {
        bkt_text text = bkt_list_text(list, word);
        uint32_t cells, node = 0, point;
        if (!bkt_find_first(hunter->tiles, &hunter->play, text, false, run, NULL, &cells))
            return false;
        for (size_t at = 0; at < text.size; node = bkt_trie_child(list, node, point))
            at += bkt_decode(text.data + at, &point);
        bkt_hunter_settle(hunter, word, cells ? bkt_hunter_counted_length(hunter, node) : 0);
    }
    while (hunter->depth &&
           bkt_hunter_first_sought(hunter, hunter->frames[hunter->depth - 1].node) == UINT32_MAX)
        leave(hunter);
    return true;
}

bool BKT_KERNEL(bkt_hunter_walk)(bkt_hunter *hunter, bkt_run *run, uint32_t start) {
    const bkt_tiles *tiles = hunter->tiles;
    uint32_t end = bkt_tiles_end(tiles);
    uint64_t first_keys = bkt_hunter_first_keys(hunter);
    uint64_t patience = bkt_hunter_patience(hunter);
    unsigned all_moves = (1U << hunter->play.move_count) - 1;
    for (uint64_t step = 1; hunter->depth || start < end; step++) {
        run->nodes++;
        if (step % STEPS_BETWEEN_POLLS == 0 && bkt_run_stopped(run))
            return false;
        if (hunter->depth == 0) {
            while (start < end && !(first_keys >> hunter->keys[start] & 1))
                start++;
            if (start < end)
                enter(hunter, 0, start++, all_moves);
            continue;
        }
        frame *top = &hunter->frames[hunter->depth - 1];
        if (++hunter->fruitless > patience && !hunter->play.straight) {
            if (!settle_stuck_word(hunter, run))
                return false;
        } else if (top->child) {
            try_wild(hunter, top);
        } else if (top->moves) {
            unsigned move = __builtin_ctz(top->moves);
            uint32_t place = top->place + hunter->steps[move];
            top->moves &= top->moves - 1;
            enter(hunter, top->node, place, hunter->play.straight ? 1U << move : all_moves);
        } else {
            leave(hunter);
        }
    }
    return true;
}
