/* Writes paths out, many at a time.
 *
 * The ways to finish a path depend only on its head and on the free cells that still reach the
 * goal. When those are few, the same ones come up again and again, so their endings are kept,
 * already in the form of the output, and each path costs two copies. */
#ifndef BKT_PATHS_ENDINGS_H
#define BKT_PATHS_ENDINGS_H

#include "problems/paths/trail.h"

typedef struct bkt_endings bkt_endings;

/* They serve one trail, which must outlive them. */
bkt_endings *bkt_endings_new(bkt_run *run, bkt_trail *trail);
void bkt_endings_free(bkt_endings *endings);

/* Whether the region is small, and no way through it makes the trail too long. */
bool bkt_endings_cover(const bkt_endings *endings, uint64_t region);

/* Reports each path that continues the trail through the region, in the order of the walk. A
 * Hamiltonian search needs all free cells in the region, and any other must have no need to wander.
 * A trail at the goal is reported as it is. False after a failure. */
bool bkt_endings_report(bkt_run *run, bkt_endings *endings, uint64_t region);

#endif
