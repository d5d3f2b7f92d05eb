#include "problems/words/pattern.h"

#include <stdlib.h>

bool bkt_pattern_init(bkt_pattern *pattern, bkt_text folded) {
    *pattern = (bkt_pattern){.points = calloc(2 * folded.size + 1, sizeof(uint32_t))};
    if (!pattern->points)
        return false;
    pattern->starts = pattern->points + folded.size;
    uint32_t count = 0;
    for (size_t at = 0; at < folded.size; count++) {
        at += bkt_decode(folded.data + at, &pattern->points[count]);
        if (count == 0 || !bkt_is_mark(pattern->points[count]))
            pattern->starts[pattern->length++] = count;
    }
    pattern->starts[pattern->length] = count;
    return true;
}

void bkt_pattern_free(bkt_pattern *pattern) {
    free(pattern->points);
}

uint32_t bkt_pattern_span_of_long(const bkt_pattern *pattern, const bkt_tiles *tiles,
                                  uint32_t place, uint32_t letter) {
    uint32_t start = pattern->starts[letter], rest = pattern->starts[pattern->length] - start;
    if (tiles->at[place] == BKT_TILES_WILD)
        return !bkt_is_mark(pattern->points[start]);
    const uint32_t *points;
    uint32_t count = bkt_tiles_points(tiles, place, &points), end = letter;
    if (count > rest && pattern->open_ended)
        count = rest;
    if (count > rest || memcmp(points, pattern->points + start, count * sizeof *points) != 0)
        return 0;
    while (pattern->starts[end] < start + count)
        end++;
    return pattern->starts[end] == start + count ? end - letter : 0;
}
