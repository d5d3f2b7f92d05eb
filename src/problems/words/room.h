/* Whether the rest of a word has room among the tiles that a finder has not used. */
#ifndef BKT_WORDS_ROOM_H
#define BKT_WORDS_ROOM_H

#include "problems/words/finder.h"

typedef struct bkt_word_room bkt_word_room;

/* For a guide that places outwards. NULL if there is no memory. Free it with free(). */
bkt_word_room *bkt_word_room_new(const bkt_guide *guide);

/* False only if no path goes on from the finder's node. Adds its cost to the finder's work. */
bool bkt_word_room_remains(bkt_word_room *room, bkt_finder *finder);

#endif
