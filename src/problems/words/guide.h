/* What can be known about a word's paths before searching: where each letter can lie, and in which
 * order to place the letters. */
#ifndef BKT_WORDS_GUIDE_H
#define BKT_WORDS_GUIDE_H

#include "problems/words/pattern.h"
#include "search/solver.h"

typedef struct bkt_guide {
    bkt_tiles tiles;
    bkt_play play;
    const bkt_pattern *pattern;
    uint32_t steps[BKT_MOVE_COUNT];

    bool possible; /* otherwise the word has no path, and the rest means nothing */

    /* Every tile that fits spells one letter, and words may bend. Only then is the word placed from
     * the middle outwards; otherwise from its first letter on. */
    bool outwards;
    uint32_t *order;  /* outwards: the letter placed at each depth */
    uint32_t *beside; /* outwards: the depth of the letter that it must touch */

    uint32_t *sort; /* of each letter, below the length: the same for the same first code point */

    /* A bit for each letter and place: some walk that may cross itself spells the word with the
     * letter starting there. */
    uint64_t *fits;
    size_t fit_words; /* for each letter */
} bkt_guide;

/* Returns NULL, with the run failed or stopped, if it cannot finish. `run` may be NULL. */
bkt_guide *bkt_guide_new(const bkt_tiles *tiles, const bkt_play *play, const bkt_pattern *pattern,
                         bkt_run *run);
void bkt_guide_free(bkt_guide *guide);

static inline bool bkt_guide_fits(const bkt_guide *guide, uint32_t letter, uint32_t place) {
    return guide->fits[letter * guide->fit_words + place / 64] >> place % 64 & 1;
}

#endif
