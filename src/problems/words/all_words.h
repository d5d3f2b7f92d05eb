/* The problem of which words of a list are on a board. */
#ifndef BKT_WORDS_ALL_WORDS_H
#define BKT_WORDS_ALL_WORDS_H

#include "problems/words/list.h"

typedef struct bkt_all_words {
    bkt_problem problem;
    bkt_tiles_store store;
    bkt_tiles tiles;
    bkt_play play;
    const bkt_word_list *list;
} bkt_all_words;

bkt_model bkt_all_words_model(const bkt_all_words *words);

/* Draws the board with a path of the folded text on it, and the text as the caption. */
void bkt_all_words_draw(const bkt_all_words *words, bkt_text text, bool open_ended,
                        bkt_picture *picture);

#endif
