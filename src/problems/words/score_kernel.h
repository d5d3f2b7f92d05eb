/* Scores a small board of common letters, with one path in each lane. */
#ifndef BKT_WORDS_SCORE_KERNEL_H
#define BKT_WORDS_SCORE_KERNEL_H

#include "lanes/isa.h"
#include "problems/words/list.h"

enum { BKT_SMALL_CELLS = 64, BKT_SCORE_BATCH = 256, BKT_SCORE_STACK = 16 << 10 };

/* A set of cells is two words, of which boards up to 32 cells use only the first. Such a board may
 * have one wild cell. The second word then has a cell for each letter that it can stand for. */
typedef struct bkt_small_board {
    uint32_t cells;
    bool wild;
    uint8_t bits[BKT_SMALL_CELLS]; /* of each cell's letter in the trie; BKT_RARE for no word's */
    uint32_t neighbours[2][BKT_SMALL_CELLS];
} bkt_small_board;

/* A thread's memory. Zero it, with a byte of `stamps` for each node, then set the first two. */
typedef struct bkt_score_space {
    const bkt_trie_node *nodes;
    uint32_t node_count;
    uint8_t points[BKT_LONGEST_LENGTH + 1]; /* by length */
    uint8_t stamp;                          /* a word has scored on this board if it bears this */

    /* Paths with a step left to try. The rows have odd sizes so as not to share cache sets. */
    _Alignas(64) uint32_t bits[BKT_SCORE_STACK + 80];
    uint32_t children[BKT_SCORE_STACK + 80];
    uint32_t unused[2][BKT_SCORE_STACK + 80], next[2][BKT_SCORE_STACK + 80];
    uint8_t stamps[];
} bkt_score_space;

/* Adds its steps to *work. Returns false, and no score, for a board with too many paths. */
BKT_DECLARE_KERNEL(bool, bkt_score_small,
                   (bkt_score_space * space, const bkt_small_board *board, uint32_t *score,
                    uint64_t *work));

#endif
