/* The frontier sweep for any moves, ends and length, over the states that really occur. */
#ifndef BKT_PATHS_SPARSE_H
#define BKT_PATHS_SPARSE_H

#include "problems/paths/schedule.h"

typedef struct bkt_sparse_rules {
    bool hamiltonian;
    bool directed; /* pieces have a direction, and cost their detour and not their length */
    bool budgeted;
    uint32_t budget;
} bkt_sparse_rules;

/* False after a failure or a stop. */
bool bkt_paths_sparse_count(bkt_run *run, const bkt_schedule *schedule, bkt_sparse_rules rules,
                            mpz_t count);

#endif
