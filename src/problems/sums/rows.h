/* Turns the positions of a match into its row. */
#ifndef BKT_PROBLEMS_SUMS_ROWS_H
#define BKT_PROBLEMS_SUMS_ROWS_H

#include "problems/sums/sums.h"

/* Both arrays have room for the pool's max_size and fixed_count together. False after a failure. */
bool bkt_sums_report(bkt_run *run, const uint32_t *path, uint32_t size, uint32_t *row,
                     uint64_t *scratch);

#endif
