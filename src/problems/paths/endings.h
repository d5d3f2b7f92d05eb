/* Listing in a grid of up to 64 cells, where a set of cells is one word.
 *
 * The ways to finish a path depend only on its head and on the free cells that still reach the
 * goal. When those are few, the same ones come up again and again, so their endings are kept,
 * already in the form of the output, and each path costs two copies. */
#ifndef BKT_PATHS_ENDINGS_H
#define BKT_PATHS_ENDINGS_H

#include "problems/paths/trail.h"

enum { BKT_ENDINGS_MAX_CELLS = 64 };

typedef struct bkt_endings bkt_endings;

bkt_endings *bkt_endings_new(bkt_run *run, const bkt_survey *survey);
void bkt_endings_free(bkt_endings *endings);

/* The cells of `free` that reach the goal through it. */
uint64_t bkt_endings_region(const bkt_endings *endings, uint64_t free);

/* The moves from a cell into a region. */
unsigned bkt_endings_exits(const bkt_endings *endings, uint32_t cell, uint64_t region);

/* Whether the region is small, and no way through it makes the trail too long. */
bool bkt_endings_cover(const bkt_endings *endings, const bkt_trail *trail, uint64_t region);

/* Reports each path that continues the trail through the region, moves nearer to the goal first.
 * A trail at the goal is reported as it is. False after a failure. */
bool bkt_endings_report(bkt_run *run, bkt_endings *endings, const bkt_trail *trail,
                        uint64_t region);

#endif
