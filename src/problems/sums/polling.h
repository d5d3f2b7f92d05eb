/* Lets a stop take effect in the middle of long loops over large arrays. */
#ifndef BKT_PROBLEMS_SUMS_POLLING_H
#define BKT_PROBLEMS_SUMS_POLLING_H

#include "search/solver.h"

enum { BKT_SUMS_POLL_ENTRIES = 1 << 18 };

static inline bool bkt_sums_stopped_at(bkt_run *run, size_t entry) {
    return (entry + 1) % BKT_SUMS_POLL_ENTRIES == 0 && bkt_run_stopped(run);
}

/* bkt_run_try_alloc for an array that is written all over. Its first few writes would otherwise
 * wait for the system to clear every page. NULL after a stop too. */
static inline void *bkt_sums_claim(bkt_run *run, size_t count, size_t size) {
    enum { PAGE = 4096, STRETCH = 8 << 20 };
    char *memory = bkt_run_try_alloc(run, count, size);
    for (size_t at = 0; memory && count * size > STRETCH && at < count * size; at += PAGE) {
        memory[at] = 0;
        if (at % STRETCH == 0 && bkt_run_stopped(run)) {
            bkt_run_free(memory);
            return NULL;
        }
    }
    return memory;
}

#endif
