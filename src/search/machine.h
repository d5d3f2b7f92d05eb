/* What the process may use, and the time. */
#ifndef BKT_SEARCH_MACHINE_H
#define BKT_SEARCH_MACHINE_H

#include <stddef.h>

enum { BKT_MAX_THREADS = 4096 };

/* Seconds on the monotonic clock. */
double bkt_now(void);

unsigned bkt_machine_processors(void);

/* The least of the machine's memory, the container's, and the limit on address space. */
size_t bkt_machine_memory(void);

#endif
