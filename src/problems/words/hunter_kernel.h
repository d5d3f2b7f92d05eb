/* A hunter's state and its walks. They are compiled for each instruction set, since a step in the
 * trie counts bits. */
#ifndef BKT_WORDS_HUNTER_KERNEL_H
#define BKT_WORDS_HUNTER_KERNEL_H

#include "lanes/isa.h"
#include "problems/words/hunter.h"

/* A tile's key is the trie's bit for its first code point or for "qu", or BKT_RARE for one that
 * must always be tried, or this for a place that cannot be entered. */
enum { BKT_SHUT = BKT_RARE + 1 };

/* The stack of bends_kernel.c. Its rows have an odd size so as not to share cache sets. */
enum { BKT_PATH_FIELDS = 10, BKT_WAITING_PATHS = 2048 + 80 };

/* A tile on the path, and the node that it leads to. A wild tile has a frame for each code point
 * that it stands for, after one of its own that tries the first. */
typedef struct bkt_hunter_frame {
    uint32_t node, place;
    uint32_t child;  /* the next for the wild tile to stand for, or 0 */
    uint8_t moves;   /* untried */
    uint8_t onward;  /* the moves that may leave the tile */
    bool wants_mark; /* the wild tile has its letter, and may only add marks */
} bkt_hunter_frame;

struct bkt_hunter {
    const bkt_word_list *list;
    bkt_play play;
    const bkt_tiles *tiles;
    uint32_t begin, end;

    uint32_t *skips; /* of each word: 0 while it is sought, else a later word that may be */
    bkt_catch *catches;
    size_t catch_count;
    uint64_t fruitless;

    uint8_t *keys;    /* of each place */
    uint64_t present; /* a bit for each key that the board may have */
    uint32_t steps[BKT_MOVE_COUNT];
    bkt_hunter_frame *frames;
    size_t depth;
    uint32_t waiting[BKT_PATH_FIELDS][BKT_WAITING_PATHS];
};

/* Each adds the words that it settles to the catches. Those that return a truth return false after
 * a failure or a stop. The walk takes the words that start at a place or later. */
BKT_DECLARE_KERNEL(bool, bkt_hunter_walk, (bkt_hunter * hunter, bkt_run *run, uint32_t start));

/* For straight words, on a board whose tiles are each one code point. */
BKT_DECLARE_KERNEL(bool, bkt_hunter_lines, (bkt_hunter * hunter, bkt_run *run));

/* For words that bend, on a board whose tiles are each one step by their key, or in no word.
 * Returns the place from which the walk must go on, which is the board's end unless it was stopped
 * or met paths that it cannot take. */
BKT_DECLARE_KERNEL(uint32_t, bkt_hunter_bends, (bkt_hunter * hunter, bkt_run *run));

/* The steps that may go by with no word settled. They cost about as much as asking a finder. */
static inline uint64_t bkt_hunter_patience(const bkt_hunter *hunter) {
    return 4096 + 16 * (uint64_t)bkt_tiles_places(hunter->tiles);
}

/* The first word below a node that is still sought, or UINT32_MAX. */
static inline uint32_t bkt_hunter_first_sought(bkt_hunter *hunter, uint32_t node) {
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

static inline void bkt_hunter_settle(bkt_hunter *hunter, uint32_t word, uint32_t length) {
    hunter->skips[word] = word + 1;
    hunter->catches[hunter->catch_count++] = (bkt_catch){word, length};
    hunter->fruitless = 0;
}

static inline uint32_t bkt_hunter_counted_length(const bkt_hunter *hunter, uint32_t node) {
    return bkt_trie_is_word(hunter->list, node, hunter->play.min_length)
               ? bkt_trie_length(hunter->list, node)
               : 0;
}

static inline void bkt_hunter_take_word(bkt_hunter *hunter, uint32_t node) {
    if (!bkt_trie_length(hunter->list, node))
        return;
    uint32_t word = hunter->list->labels[node].begin;
    if (!hunter->skips[word] && word >= hunter->begin && word < hunter->end)
        bkt_hunter_settle(hunter, word, bkt_hunter_counted_length(hunter, node));
}

/* The same for many nodes, which are all words. */
static inline void bkt_hunter_take_words(bkt_hunter *hunter, const uint32_t *nodes, size_t count) {
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&hunter->skips[hunter->list->labels[nodes[i]].begin]);
    for (size_t i = 0; i < count; i++)
        bkt_hunter_take_word(hunter, nodes[i]);
}

static inline uint8_t bkt_hunter_key(const bkt_hunter *hunter, uint32_t place) {
    if (hunter->tiles->at[place] == BKT_TILES_QU && bkt_trie_bit(hunter->list, 'q') != BKT_RARE)
        return BKT_QU_BIT;
    const uint32_t *points;
    bkt_tiles_points(hunter->tiles, place, &points);
    return *points == BKT_TILES_BORDER ? BKT_SHUT : (uint8_t)bkt_trie_bit(hunter->list, *points);
}

static inline uint64_t bkt_hunter_first_keys(bkt_hunter *hunter) {
    const bkt_word_list *list = hunter->list;
    uint64_t keys = (uint64_t)1 << BKT_RARE | (uint64_t)1 << BKT_QU_BIT;
    for (uint32_t node = bkt_trie_first_child(list, 0); node; node = bkt_trie_sibling(list, node))
        if (bkt_hunter_first_sought(hunter, node) != UINT32_MAX)
            keys |= (uint64_t)1 << bkt_trie_bit(list, list->labels[node].point);
    return keys;
}

#endif
