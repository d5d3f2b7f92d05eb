/* A model wrapped so that every undo is checked against the state before its apply. */
#ifndef BKT_SEARCH_CHECKED_MODEL_H
#define BKT_SEARCH_CHECKED_MODEL_H

#include "search/problem.h"

/* A model whose first picture has more entries is checked, and traced, without pictures. */
enum { BKT_LARGEST_CHECKED_PICTURE = 1 << 16 };

/* The problem's model with its callbacks wrapped; `open` takes the problem, as always. After a
 * fault there are no more choices. */
bkt_model bkt_checked_model(const bkt_problem *problem);

/* The first fault of a state of that model, or NULL. */
const bkt_error *bkt_checked_fault(const void *state);

#endif
