/* A hunter's walk. It is compiled for each instruction set, since a step in the trie counts bits.
 */
#ifndef BKT_WORDS_HUNTER_KERNEL_H
#define BKT_WORDS_HUNTER_KERNEL_H

#include "lanes/isa.h"
#include "problems/words/hunter.h"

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
};

/* Adds the words that it settles to the catches. False after a failure or a stop. */
BKT_DECLARE_KERNEL(bool, bkt_hunter_walk, (bkt_hunter * hunter, bkt_run *run));

#endif
