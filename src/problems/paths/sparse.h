/* The frontier sweep for any moves, ends and length, over the states that really occur. */
#ifndef BKT_PATHS_SPARSE_H
#define BKT_PATHS_SPARSE_H

#include "problems/paths/frontier.h"

/* The least memory that a state takes: a word of key and one of count, before and after a step. */
enum { BKT_SPARSE_STATE_BYTES = 32 };

/* False after a failure or a stop. */
bool bkt_paths_sparse_count(bkt_run *run, const bkt_schedule *schedule, bkt_frontier_rules rules,
                            mpz_t count);

#endif
