#include "problems/words/hunter.h"

#include "problems/words/finder.h"

enum { LEAST_PATIENCE = 4096, PATIENCE_PER_PLACE = 16, STEPS_BETWEEN_POLLS = 1 << 15 };

/* A tile's key is the trie's bit for its first code point, or BKT_RARE for one that must always be
 * tried, or this for a place that cannot be entered. */
enum { SHUT = BKT_RARE + 1 };

/* A tile on the path, and the node that it leads to. A wild tile has a frame for each code point
 * that it stands for, after one of its own that tries the first. */
typedef struct frame {
    uint32_t node, place;
    uint32_t child;  /* the next for the wild tile to stand for, or 0 */
    uint8_t moves;   /* untried */
    uint8_t onward;  /* the moves that may leave the tile */
    bool wants_mark; /* the wild tile has its letter, and may only add marks */
} frame;

struct bkt_hunter {
    const bkt_word_list *list;
    bkt_play play;
    const bkt_tiles *tiles;
    uint32_t begin, end;

    uint32_t *skips; /* of each word: 0 while it is sought, else a later word that may be */
    bkt_catch *catches;
    size_t catch_count;
    uint64_t fruitless;

    uint8_t *keys; /* of each place */
    uint32_t steps[BKT_MOVE_COUNT];
    frame *frames;
    size_t depth;
};

bkt_hunter *bkt_hunter_new(const bkt_word_list *list, const bkt_play *play, size_t places,
                           bkt_run *run) {
    size_t words = list->count + 1, frames = 2 * list->longest + 2;
    bkt_hunter *hunter = bkt_run_alloc(run, 1,
                                       sizeof *hunter + frames * sizeof(frame) +
                                           words * (sizeof(uint32_t) + sizeof(bkt_catch)) + places);
    if (hunter) {
        *hunter = (bkt_hunter){.list = list, .play = *play, .frames = (frame *)(hunter + 1)};
        hunter->catches = (bkt_catch *)(hunter->frames + frames);
        hunter->skips = (uint32_t *)(hunter->catches + words);
        hunter->keys = (uint8_t *)(hunter->skips + words);
    }
    return hunter;
}

void bkt_hunter_free(bkt_hunter *hunter) {
    bkt_run_free(hunter);
}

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

/* Takes the node's word, and pushes the frame if it can go on to a word that is still sought. */
static inline bool arrive(bkt_hunter *hunter, frame next) {
    const bkt_word_list *list = hunter->list;
    uint64_t keys = list->nodes[next.node].bits | (uint64_t)1 << BKT_RARE;
    unsigned moves = 0;
    for (unsigned move = 0; move < BKT_MOVE_COUNT; move++)
        moves |= (keys >> hunter->keys[next.place + hunter->steps[move]] & 1) << move;
    next.moves = moves & next.onward;
    if (bkt_trie_length(list, next.node)) {
        uint32_t word = list->labels[next.node].begin;
        if (!hunter->skips[word] && word >= hunter->begin && word < hunter->end)
            settle(hunter, word, counted_length(hunter, next.node));
    }
    if ((!next.moves && !next.child) || first_sought(hunter, next.node) == UINT32_MAX)
        return false;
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

/* Asks a finder about a word below the last frame, then leaves the frames that have none left. */
static bool settle_stuck_word(bkt_hunter *hunter, bkt_run *run) {
    const bkt_word_list *list = hunter->list;
    uint32_t word = first_sought(hunter, hunter->frames[hunter->depth - 1].node);
    if (word != UINT32_MAX) {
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

static bool walk(bkt_hunter *hunter, bkt_run *run) {
    const bkt_tiles *tiles = hunter->tiles;
    uint32_t start = bkt_tiles_first(tiles), end = bkt_tiles_end(tiles);
    uint64_t first_keys = keys_of_first_letters(hunter);
    uint64_t patience = LEAST_PATIENCE + PATIENCE_PER_PLACE * (uint64_t)bkt_tiles_places(tiles);
    unsigned all_moves = (1U << hunter->play.move_count) - 1;
    bkt_tiles_steps(tiles, hunter->steps);
    for (uint32_t place = 0; place < bkt_tiles_places(tiles); place++)
        hunter->keys[place] = key_of(hunter, place);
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

bool bkt_hunt(bkt_hunter *hunter, bkt_run *run, const bkt_tiles *tiles, bkt_range words,
              bkt_catch **catches, size_t *count) {
    hunter->tiles = tiles;
    hunter->begin = (uint32_t)words.begin;
    hunter->end = (uint32_t)words.end;
    hunter->catch_count = hunter->fruitless = 0;
    bool finished = walk(hunter, run);
    hunter->depth = 0;
    for (size_t i = 0; i < hunter->catch_count; i++)
        hunter->skips[hunter->catches[i].word] = 0;
    *catches = hunter->catches;
    *count = hunter->catch_count;
    return finished;
}
