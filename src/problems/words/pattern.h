/* One word, and which tiles spell which of its letters. */
#ifndef BKT_WORDS_PATTERN_H
#define BKT_WORDS_PATTERN_H

#include "problems/words/tiles.h"

typedef struct bkt_pattern {
    uint32_t length;  /* in letters */
    uint32_t *points; /* letter i is points[starts[i]] up to points[starts[i + 1]] */
    uint32_t *starts;
    bool open_ended; /* the start of a word, so the last tile may spell more */
} bkt_pattern;

/* From folded text. False if there is no memory; free it either way. */
bool bkt_pattern_init(bkt_pattern *pattern, bkt_text folded);
void bkt_pattern_free(bkt_pattern *pattern);

uint32_t bkt_pattern_span_of_long(const bkt_pattern *pattern, const bkt_tiles *tiles,
                                  uint32_t place, uint32_t letter);

/* How many letters, from `letter` on, the tile at a place spells; 0 if it does not fit there. */
static inline uint32_t bkt_pattern_span(const bkt_pattern *pattern, const bkt_tiles *tiles,
                                        uint32_t place, uint32_t letter) {
    uint32_t tile = tiles->at[place], start = pattern->starts[letter];
    if (tile < BKT_TILES_WILD)
        return tile == pattern->points[start] && start + 1 == pattern->starts[letter + 1];
    return bkt_pattern_span_of_long(pattern, tiles, place, letter);
}

#endif
