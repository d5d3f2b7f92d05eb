/* Half frontiers of the dense sweep, as ranked words of brackets.
 *
 * A word has one symbol a column, read from the edge of the grid towards its middle. A bracket
 * is the loose end of a piece of path, and the two ends of a piece match. The height is the number
 * of brackets still open. Words of the left half begin at height 1, which stands for the start. */
#ifndef BKT_PATHS_BRACKETS_H
#define BKT_PATHS_BRACKETS_H

#include <stdint.h>

enum { BKT_BLANK, BKT_OPEN, BKT_CLOSE };
enum { BKT_WORD_MAX = 15, BKT_HEIGHTS = BKT_WORD_MAX + 3 };

/* Two bits a symbol, the first in the lowest. */
typedef uint32_t bkt_word;

typedef struct bkt_brackets {
    unsigned base;                                 /* the height before the first symbol */
    uint32_t count[BKT_WORD_MAX + 1][BKT_HEIGHTS]; /* words by length and final height */
} bkt_brackets;

void bkt_brackets_init(bkt_brackets *words, unsigned base);

/* Words of one length and final height are ranked by their last symbol, then the one before it,
 * and so on. This is the rank of the first that ends in `symbol`. */
uint32_t bkt_brackets_first(const bkt_brackets *words, unsigned length, unsigned height,
                            unsigned symbol);
uint32_t bkt_brackets_rank(const bkt_brackets *words, bkt_word word, unsigned length);
bkt_word bkt_brackets_word(const bkt_brackets *words, unsigned length, unsigned height,
                           uint32_t rank);

/* The index of the bracket that matches the one at `at`, or -1 if the word does not hold it. */
int bkt_word_partner(bkt_word word, unsigned length, unsigned at);

/* What the first `length` symbols add to the height. */
static inline int bkt_word_rise(bkt_word word, unsigned length) {
    word &= (1U << 2 * length) - 1;
    return __builtin_popcount(word & 0x55555555U) - __builtin_popcount(word & 0xaaaaaaaaU);
}

static inline unsigned bkt_word_symbol(bkt_word word, unsigned at) {
    return word >> 2 * at & 3;
}

static inline int bkt_symbol_rise(unsigned symbol) {
    return (int)(symbol & 1) - (int)(symbol >> 1);
}

/* Turns a bracket round. */
static inline bkt_word bkt_word_flip(bkt_word word, unsigned at) {
    return word ^ 3U << 2 * at;
}

static inline bkt_word bkt_word_insert_blank(bkt_word word, unsigned at) {
    bkt_word before = (1U << 2 * at) - 1;
    return (word & before) | (word & ~before) << 2;
}

/* Puts one blank in place of the symbols at `at` and after it. */
static inline bkt_word bkt_word_merge_pair(bkt_word word, unsigned at) {
    bkt_word before = (1U << 2 * at) - 1;
    return (word & before) | (word >> 2 & ~before << 2);
}

#endif
