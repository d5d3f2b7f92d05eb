#include "problems/words/hunter_kernel.h"

#include "lanes/lanes.h"
#include "problems/words/finder.h"

enum { LEAST_PATIENCE = 4096, PATIENCE_PER_PLACE = 16, STEPS_BETWEEN_POLLS = 1 << 15 };
enum { LINES = 256, SHORT_LINE = 8 };

/* While words come this few steps apart, asking whether a branch is spent costs more than it saves.
 */
enum { FRUITFUL = 32 };

/* A tile's key is the trie's bit for its first code point, or BKT_RARE for one that must always be
 * tried, or this for a place that cannot be entered. */
enum { SHUT = BKT_RARE + 1 };

typedef bkt_hunter_frame frame;

/* The first word below a node that is still sought, or UINT32_MAX. */
static inline uint32_t first_sought(bkt_hunter *hunter, uint32_t node) {
    const bkt_trie_label *label = &hunter->list->labels[node];
    uint32_t *skips = hunter->skips;
    uint32_t first = label->begin > hunter->begin ? label->begin : hunter->begin, word = first;
    while (skips[word])
        word = skips[word];
    for (uint32_t next; first != word; first = next) {
        next = skips[first];
        skips[first] = word;
    }
    return word < label->end && word < hunter->end ? word : UINT32_MAX;
}

static void settle(bkt_hunter *hunter, uint32_t word, uint32_t length) {
    hunter->skips[word] = word + 1;
    hunter->catches[hunter->catch_count++] = (bkt_catch){word, length};
    hunter->fruitless = 0;
}

static uint32_t counted_length(const bkt_hunter *hunter, uint32_t node) {
    return bkt_trie_is_word(hunter->list, node, hunter->play.min_length)
               ? bkt_trie_length(hunter->list, node)
               : 0;
}

static inline uint8_t key_of(const bkt_hunter *hunter, uint32_t place) {
    const uint32_t *points;
    bkt_tiles_points(hunter->tiles, place, &points);
    return *points == BKT_TILES_BORDER ? SHUT : (uint8_t)bkt_trie_bit(hunter->list, *points);
}

static inline void take_word(bkt_hunter *hunter, uint32_t node) {
    if (!bkt_trie_length(hunter->list, node))
        return;
    uint32_t word = hunter->list->labels[node].begin;
    if (!hunter->skips[word] && word >= hunter->begin && word < hunter->end)
        settle(hunter, word, counted_length(hunter, node));
}

/* Takes the node's word, and pushes the frame if it can go on to a word that is still sought. */
static inline bool arrive(bkt_hunter *hunter, frame next) {
    const bkt_word_list *list = hunter->list;
    uint64_t keys = list->nodes[next.node].bits | (uint64_t)1 << BKT_RARE;
    unsigned moves = 0;
    for (unsigned move = 0; move < BKT_MOVE_COUNT; move++)
        moves |= (keys >> hunter->keys[next.place + hunter->steps[move]] & 1) << move;
    next.moves = moves & next.onward;
    take_word(hunter, next.node);
    if ((!next.moves && !next.child) ||
        (hunter->fruitless > FRUITFUL && first_sought(hunter, next.node) == UINT32_MAX))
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
    hunter->keys[place] = SHUT;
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
        hunter->keys[top->place] = key_of(hunter, top->place);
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
    uint32_t word = first_sought(hunter, hunter->frames[hunter->depth - 1].node);
    if (word != UINT32_MAX && lacks_a_letter(hunter, bkt_list_text(list, word))) {
        /* That took no time, so the next word need not wait either. */
        uint64_t fruitless = hunter->fruitless;
        settle(hunter, word, 0);
        hunter->fruitless = fruitless;
    } else if (word != UINT32_MAX) {
        bkt_text text = bkt_list_text(list, word);
        uint32_t cells, node = 0, point;
        if (!bkt_find_first(hunter->tiles, &hunter->play, text, false, run, NULL, &cells))
            return false;
        for (size_t at = 0; at < text.size; node = bkt_trie_child(list, node, point))
            at += bkt_decode(text.data + at, &point);
        settle(hunter, word, cells ? counted_length(hunter, node) : 0);
    }
    while (hunter->depth &&
           first_sought(hunter, hunter->frames[hunter->depth - 1].node) == UINT32_MAX)
        leave(hunter);
    return true;
}

static uint64_t keys_of_first_letters(bkt_hunter *hunter) {
    const bkt_word_list *list = hunter->list;
    uint64_t keys = (uint64_t)1 << BKT_RARE;
    for (uint32_t node = bkt_trie_first_child(list, 0); node; node = bkt_trie_sibling(list, node))
        if (first_sought(hunter, node) != UINT32_MAX)
            keys |= (uint64_t)1 << bkt_trie_bit(list, list->labels[node].point);
    return keys;
}

/* Follows the lines from some places in one direction, all a letter at a time, so that no branch
 * depends on one line. Few lines are long, so only those are asked whether they are still sought.
 */
static void follow_lines(bkt_hunter *hunter, bkt_run *run, const uint32_t *starts, size_t count,
                         uint32_t step) {
    const bkt_word_list *list = hunter->list;
    uint32_t places[LINES], nodes[LINES] = {0}, words[LINES];
    memcpy(places, starts, count * sizeof *places);
    for (uint32_t length = 1; count; length++) {
        size_t going = 0, spelled = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t place = places[i], key = hunter->keys[place];
            uint32_t node = key == BKT_RARE
                                ? bkt_trie_child(list, nodes[i], hunter->tiles->at[place])
                                : bkt_trie_child_by_bit(list, nodes[i], key);
            if (length > SHORT_LINE && node && first_sought(hunter, node) == UINT32_MAX)
                node = 0;
            places[going] = place + step;
            nodes[going] = words[spelled] = node;
            going += node != 0;
            spelled += bkt_trie_length(list, node) != 0;
        }
        for (size_t i = 0; i < spelled; i++)
            take_word(hunter, words[i]);
        run->nodes += count;
        count = length % SHORT_LINE == 0 && bkt_run_stopped(run) ? 0 : going;
    }
}

/* For straight words on a board whose tiles are each one code point. */
static bool walk_lines(bkt_hunter *hunter, bkt_run *run) {
    uint64_t first_keys = keys_of_first_letters(hunter);
    for (uint32_t place = 0, end = bkt_tiles_end(hunter->tiles); place < end;) {
        uint32_t starts[LINES];
        size_t count = 0;
        for (; place < end && count < LINES; place++) {
            starts[count] = place;
            count += first_keys >> hunter->keys[place] & 1;
        }
        for (unsigned move = 0; move < hunter->play.move_count; move++)
            follow_lines(hunter, run, starts, count, hunter->steps[move]);
        if (bkt_run_stopped(run))
            return false;
    }
    return true;
}

/* Returns whether each tile is one code point. */
static bool set_keys(bkt_hunter *hunter) {
    bool simple = true;
    uint64_t present = 0;
    for (uint32_t place = 0, end = bkt_tiles_places(hunter->tiles); place < end; place++) {
        hunter->keys[place] = key_of(hunter, place);
        present |= (uint64_t)1 << hunter->keys[place];
        simple &= hunter->tiles->at[place] < BKT_TILES_WILD;
    }
    hunter->present = simple ? present : UINT64_MAX;
    return simple;
}

static bool walk(bkt_hunter *hunter, bkt_run *run) {
    const bkt_tiles *tiles = hunter->tiles;
    uint32_t start = bkt_tiles_first(tiles), end = bkt_tiles_end(tiles);
    uint64_t first_keys = keys_of_first_letters(hunter);
    uint64_t patience = LEAST_PATIENCE + PATIENCE_PER_PLACE * (uint64_t)bkt_tiles_places(tiles);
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

bool BKT_KERNEL(bkt_hunter_walk)(bkt_hunter *hunter, bkt_run *run) {
    bkt_tiles_steps(hunter->tiles, hunter->steps);
    return (set_keys(hunter) && hunter->play.straight ? walk_lines : walk)(hunter, run);
}
