/* A set of boards to score, made a board at a time. */
#ifndef BKT_WORDS_SCORES_H
#define BKT_WORDS_SCORES_H

#include "problems/words/list.h"

/* Makes a problem with no boards. */
bkt_status bkt_scores_new(const bkt_word_list *list, const bkt_word_rules *rules,
                          bkt_problem **problem, bkt_error *error);

/* The second is for `side` by `side` ASCII letters. */
bkt_status bkt_scores_add(bkt_problem *problem, const bkt_board *board, bkt_error *error);
bkt_status bkt_scores_add_square(bkt_problem *problem, const char *letters, uint32_t side,
                                 bkt_error *error);

#endif
