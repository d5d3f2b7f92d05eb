/* An order of the primary items in which few items are open at once: touched by the options of
 * earlier items, and not yet reached. The sweep's states are sets of open items, and the tree
 * search breaks its ties by the order, so neither depends much on how the input was arranged. */
#ifndef BKT_COVER_ORDER_H
#define BKT_COVER_ORDER_H

#include "problems/cover/matrix.h"

/* Writes the instance's numbers of the primary items, in order. False after a failure or a stop. */
bool bkt_cover_order(bkt_run *run, const bkt_cover_matrix *matrix, uint32_t *order);

#endif
