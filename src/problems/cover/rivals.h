/* For each option, a list of itself and the options that it clashes with. Where every item has few
 * options, the sparse engine does better to sift these lists than to keep sets. */
#ifndef BKT_COVER_RIVALS_H
#define BKT_COVER_RIVALS_H

#include "problems/cover/matrix.h"

typedef struct bkt_cover_rivals {
    uint32_t *starts, *options;
    bkt_pool pool;
} bkt_cover_rivals;

bool bkt_cover_rivals_pay(const bkt_cover_matrix *matrix);

/* No item may repeat. False after a failure or a stop; free them either way. */
bool bkt_cover_rivals_init(bkt_cover_rivals *rivals, bkt_run *run, const bkt_cover_matrix *matrix);
void bkt_cover_rivals_free(bkt_cover_rivals *rivals);

#endif
