/* The problem of one word's paths. */
#ifndef BKT_WORDS_ONE_WORD_H
#define BKT_WORDS_ONE_WORD_H

#include "problems/words/pattern.h"

typedef struct bkt_one_word {
    bkt_problem problem;
    bkt_tiles_store store;
    bkt_tiles tiles;
    bkt_play play;
    bkt_buffer folded;
    bkt_pattern pattern;
} bkt_one_word;

bkt_model bkt_one_word_model(const bkt_one_word *word);

extern const bkt_solver bkt_one_word_solver;

#endif
