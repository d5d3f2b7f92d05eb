/* Writes paths out, many at a time.
 *
 * The same situations come up again and again. The second time, the endings that the search finds
 * are kept, already in the form of the output. From then on each path costs two copies. */
#ifndef BKT_PATHS_ENDINGS_H
#define BKT_PATHS_ENDINGS_H

#include "problems/paths/situation.h"

typedef struct bkt_endings bkt_endings;

/* They serve one trail, which must outlive them. */
bkt_endings *bkt_endings_new(bkt_run *run, bkt_trail *trail);
void bkt_endings_free(bkt_endings *endings);

/* Reports a trail that is at the goal. A failure, here or below, is left in the run. */
void bkt_endings_report(bkt_run *run, bkt_endings *endings);

/* Reports every path that continues the trail, if they are known. Otherwise the caller searches. */
bool bkt_endings_recall(bkt_run *run, bkt_endings *endings, bkt_situation situation);

/* Says that the search under the head is over, before the trail retreats. */
void bkt_endings_leave(bkt_endings *endings);

/* Says that the searches under way will not be finished. */
void bkt_endings_interrupt(bkt_endings *endings);

#endif
