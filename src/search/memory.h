/* Allocations that count against a search's memory limit. */
#ifndef BKT_SEARCH_MEMORY_H
#define BKT_SEARCH_MEMORY_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include "backtrack/status.h"

typedef struct bkt_account {
    atomic_size_t used;
    atomic_size_t limit; /* 0 until a large request makes the default worth looking up */
} bkt_account;

size_t bkt_account_limit(bkt_account *account);
bool bkt_account_affords(bkt_account *account, double bytes);

/* As bkt_run_try_alloc; bkt_run_free frees it. */
void *bkt_account_alloc(bkt_account *account, size_t count, size_t size);

/* For readers, before any search: fails unless `bytes` fit a memory limit, or the default for 0.
 * `needs` starts the message, as in "these items need". */
bkt_status bkt_check_memory(double bytes, size_t limit, const char *needs, bkt_error *error);

/* Such as "1.5 GB". */
typedef struct bkt_size_text {
    char text[32];
} bkt_size_text;
bkt_size_text bkt_spell_size(double bytes);

#endif
