/* Counts by carrying a set of states through a number of steps. A state is a key and the exact
 * number of ways to reach it, and equal keys merge. The work of a step goes to all threads. */
#ifndef BKT_PATHS_LAYERS_H
#define BKT_PATHS_LAYERS_H

#include "search/solver.h"

/* The least memory that a state takes: a word of key and one of count, before and after a step. */
enum { BKT_STATE_BYTES = 32 };

typedef struct bkt_layers {
    size_t steps;
    unsigned key_words, most_children;
    const uint64_t *first; /* the key of the one state before the first step */
    void *user;
    void (*begin_step)(void *user, size_t step);

    /* Writes the keys that follow, `stride` words apart, and returns how many. It may spoil the
     * word after a key. `finished` says whether the state's ways are to be counted. */
    unsigned (*children)(const void *user, const uint64_t *key, uint64_t *children, size_t stride,
                         bool *finished);
} bkt_layers;

/* False after a failure or a stop. */
bool bkt_layers_count(bkt_run *run, const bkt_layers *layers, mpz_t count);

#endif
