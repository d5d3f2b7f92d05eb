/* The readers of backtrack/words.h, for text that comes from a file. */
#ifndef BKT_FORMATS_WORDS_H
#define BKT_FORMATS_WORDS_H

#include "backtrack/words.h"
#include "formats/input.h"

bkt_status bkt_word_list_read(bkt_input *input, bkt_word_list **list, bkt_error *error);
bkt_status bkt_board_of_input(bkt_input *input, bkt_board **board, bkt_error *error);

/* For lines from bkt_input_all or bkt_input_block. */
bkt_status bkt_scores_of_lines(bkt_text lines, const bkt_word_list *list,
                               const bkt_word_rules *rules, bkt_problem **problem,
                               bkt_error *error);

#endif
