/* Finds which words of a list are on a board, for any board, by walking the board and the trie
 * together. A word that is settled is not sought again, and nor is a branch of only such words.
 * When the walk has long settled nothing, a finder settles the word that it is stuck on. */
#ifndef BKT_WORDS_HUNTER_H
#define BKT_WORDS_HUNTER_H

#include "problems/words/list.h"
#include "search/solver.h"

typedef struct bkt_hunter bkt_hunter;

typedef struct bkt_catch {
    uint32_t word;
    uint32_t length; /* in letters, at most BKT_LONGEST_LENGTH; 0 for a word that does not count */
} bkt_catch;

/* For boards of up to that many places. NULL, with the run failed, if there is no memory. */
bkt_hunter *bkt_hunter_new(const bkt_word_list *list, const bkt_play *play, size_t places,
                           bkt_run *run);
void bkt_hunter_free(bkt_hunter *hunter);

/* Gives the words of a range that are on the board, among others of length 0, in no order. They
 * are the caller's until the next call. False after a failure or a stop. */
bool bkt_hunt(bkt_hunter *hunter, bkt_run *run, const bkt_tiles *tiles, bkt_range words,
              bkt_catch **catches, size_t *count);

#endif
