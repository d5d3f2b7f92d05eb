#include "problems/paths/brackets.h"

#include <string.h>

void bkt_brackets_init(bkt_brackets *words, unsigned base) {
    memset(words, 0, sizeof *words);
    words->base = base;
    words->count[0][base] = 1;
    for (unsigned length = 1; length <= BKT_WORD_MAX; length++) {
        for (unsigned height = 0; height + 1 < BKT_HEIGHTS; height++) {
            words->count[length][height] = bkt_brackets_first(words, length, height, BKT_CLOSE) +
                                           words->count[length - 1][height + 1];
        }
    }
}

uint32_t bkt_brackets_first(const bkt_brackets *words, unsigned length, unsigned height,
                            unsigned symbol) {
    const uint32_t *shorter = words->count[length - 1];
    return (symbol > BKT_BLANK ? shorter[height] : 0) +
           (symbol > BKT_OPEN && height > 0 ? shorter[height - 1] : 0);
}

uint32_t bkt_brackets_rank(const bkt_brackets *words, bkt_word word, unsigned length) {
    uint32_t rank = 0;
    unsigned height = words->base;
    for (unsigned at = 0; at < length; at++) {
        unsigned symbol = bkt_word_symbol(word, at);
        height += (unsigned)bkt_symbol_rise(symbol);
        rank += bkt_brackets_first(words, at + 1, height, symbol);
    }
    return rank;
}

bkt_word bkt_brackets_word(const bkt_brackets *words, unsigned length, unsigned height,
                           uint32_t rank) {
    bkt_word word = 0;
    for (; length > 0; length--) {
        unsigned symbol = (unsigned)(rank >= bkt_brackets_first(words, length, height, BKT_OPEN)) +
                          (unsigned)(rank >= bkt_brackets_first(words, length, height, BKT_CLOSE));
        rank -= bkt_brackets_first(words, length, height, symbol);
        height -= (unsigned)bkt_symbol_rise(symbol);
        word = word << 2 | symbol;
    }
    return word;
}

int bkt_word_partner(bkt_word word, unsigned length, unsigned at) {
    int direction = bkt_symbol_rise(bkt_word_symbol(word, at));
    int depth = 0;
    for (int index = (int)at; index >= 0 && index < (int)length; index += direction) {
        depth += bkt_symbol_rise(bkt_word_symbol(word, (unsigned)index));
        if (depth == 0)
            return index;
    }
    return -1;
}
