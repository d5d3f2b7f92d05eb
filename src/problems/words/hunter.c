#include "problems/words/hunter.h"

#include "problems/words/finder.h"

enum { LEAST_PATIENCE = 4096, PATIENCE_PER_PLACE = 16, STEPS_BETWEEN_POLLS = 1 << 15 };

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

    uint8_t *used; /* of each place */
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
        hunter->used = (uint8_t *)(hunter->skips + words);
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

/* Takes the node's word, and pushes the frame if any word below it is still sought. */
static inline void arrive(bkt_hunter *hunter, frame next) {
    uint32_t word = first_sought(hunter, next.node);
    if (word == hunter->list->labels[next.node].begin && bkt_trie_length(hunter->list, next.node)) {
        settle(hunter, word, counted_length(hunter, next.node));
        word = first_sought(hunter, next.node);
    }
    if (word != UINT32_MAX)
        hunter->frames[hunter->depth++] = next;
}

static inline void enter(bkt_hunter *hunter, uint32_t node, uint32_t place, unsigned onward) {
    const bkt_word_list *list = hunter->list;
    frame next = {node, place, 0, (uint8_t)onward, (uint8_t)onward, false};
    size_t depth = hunter->depth;
    if (hunter->tiles->at[place] == BKT_TILES_WILD) {
        next.moves = 0;
        next.child = bkt_trie_first_child(list, node);
        hunter->frames[hunter->depth++] = next;
    } else {
        const uint32_t *points;
        uint32_t count = bkt_tiles_points(hunter->tiles, place, &points);
        for (uint32_t i = 0; i < count; i++)
            if (!(next.node = bkt_trie_child(list, next.node, points[i])))
                return;
        arrive(hunter, next);
    }
    hunter->used[place] = hunter->depth > depth;
}

static void try_wild(bkt_hunter *hunter, frame *top) {
    const bkt_word_list *list = hunter->list;
    uint32_t node = top->child, point = list->labels[node].point;
    top->child = bkt_trie_sibling(list, node);
    if (point != BKT_QU_POINT && bkt_is_mark(point) == top->wants_mark)
        arrive(hunter,
               (frame){node, top->place, list->has_marks ? bkt_trie_first_child(list, node) : 0,
                       top->onward, top->onward, true});
}

static void leave(bkt_hunter *hunter) {
    const frame *top = &hunter->frames[--hunter->depth];
    if (!top->wants_mark)
        hunter->used[top->place] = false;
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

static bool walk(bkt_hunter *hunter, bkt_run *run) {
    const bkt_tiles *tiles = hunter->tiles;
    uint32_t steps[BKT_MOVE_COUNT], start = bkt_tiles_first(tiles);
    uint64_t patience = LEAST_PATIENCE + PATIENCE_PER_PLACE * (uint64_t)bkt_tiles_places(tiles);
    unsigned all_moves = (1U << hunter->play.move_count) - 1;
    bkt_tiles_steps(tiles, steps);
    for (uint64_t step = 1; hunter->depth || start < bkt_tiles_end(tiles); step++) {
        run->nodes++;
        if (step % STEPS_BETWEEN_POLLS == 0 && bkt_run_stopped(run))
            return false;
        if (hunter->depth == 0) {
            if (tiles->at[start] != BKT_TILES_BORDER)
                enter(hunter, 0, start, all_moves);
            start++;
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
            uint32_t place = top->place + steps[move];
            top->moves &= top->moves - 1;
            if (tiles->at[place] != BKT_TILES_BORDER && !hunter->used[place])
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
    while (hunter->depth)
        leave(hunter);
    for (size_t i = 0; i < hunter->catch_count; i++)
        hunter->skips[hunter->catches[i].word] = 0;
    *catches = hunter->catches;
    *count = hunter->catch_count;
    return finished;
}
