/* The search for one word's paths. A node is the tiles placed so far, in the guide's order.
 *
 * A tile with the fewest ways on is tried first, which keeps a long word from walling itself in.
 * After many dead ends in a row the search checks whether the rest of the word still has room, and
 * backs up until it has. That removes no path and changes no order. */
#ifndef BKT_WORDS_FINDER_H
#define BKT_WORDS_FINDER_H

#include "problems/words/guide.h"

typedef struct bkt_finder_level {
    uint32_t place, letter; /* of the tile placed at this depth */
    uint32_t spelled;       /* letters, with that tile's */
    uint8_t move;           /* that led to it */
    uint8_t untried;        /* moves, for the next tile */
} bkt_finder_level;

typedef struct bkt_finder {
    const bkt_guide *guide;
    uint32_t depth;
    bkt_finder_level *levels;
    uint8_t *used; /* of each place */

    uint64_t work, fruitless, patience;
    struct bkt_word_room *room; /* made at the first check */
} bkt_finder;

/* For a word that is possible. False if there is no memory; free it either way. */
bool bkt_finder_init(bkt_finder *finder, const bkt_guide *guide);
void bkt_finder_free(bkt_finder *finder);

/* Takes all tiles off, then places the first, or returns false if it does not fit there. */
bool bkt_finder_start(bkt_finder *finder, uint32_t place);

/* Places the next tile by one of the last level's untried moves, or takes the last one off. */
void bkt_finder_push(bkt_finder *finder, unsigned move);
void bkt_finder_pop(bkt_finder *finder);

/* The first of the last level's untried moves, in the order of the search. */
unsigned bkt_finder_best_move(const bkt_finder *finder);

static inline bool bkt_finder_complete(const bkt_finder *finder) {
    return finder->levels[finder->depth - 1].spelled == finder->guide->pattern->length;
}

typedef enum bkt_finding { BKT_FOUND_PATH, BKT_FOUND_ALL, BKT_FOUND_NONE_YET } bkt_finding;

/* Goes on to the next path from the first tile, until `work` reaches `until`. */
bkt_finding bkt_finder_next(bkt_finder *finder, uint64_t until);

/* Writes a complete path's cells in the word's order, `depth` of them. */
void bkt_finder_path(const bkt_finder *finder, uint32_t *cells);

/* Sets *length to the cells in the first path of folded text, or to 0 if it has none. `cells` may
 * be NULL, or else has room for the text's size. False after a failure or a stop; `run` may be
 * NULL. */
bool bkt_find_first(const bkt_tiles *tiles, const bkt_play *play, bkt_text folded, bool open_ended,
                    bkt_run *run, uint32_t *cells, uint32_t *length);

#endif
