/* A state of the sparse sweep, and what one decision makes of it.
 *
 * The corridors taken so far form pieces of path. All that matters to the rest of the sweep is, for
 * each slot, whether it is untouched, finished, or the loose end of a piece, and which slot is that
 * piece's other end. An imagined piece joins the goal to the start, so a path is a cycle. */
#ifndef BKT_PATHS_FRONTIER_H
#define BKT_PATHS_FRONTIER_H

#include "problems/paths/schedule.h"

/* A key is a byte for each slot, and ends with the 32-bit cost so far if there is a budget. */
enum { BKT_KEY_WORDS = (BKT_MAX_SLOTS + sizeof(uint32_t) + 7) / 8 };

typedef union bkt_frontier {
    uint64_t words[BKT_KEY_WORDS];
    uint8_t slots[BKT_KEY_WORDS * 8];
} bkt_frontier;

typedef struct bkt_frontier_rules {
    bool hamiltonian;
    bool directed; /* pieces have a direction, and cost their detour and not their length */
    bool budgeted;
    uint32_t budget;
} bkt_frontier_rules;

typedef struct bkt_frontier_step {
    bkt_frontier_rules rules;
    unsigned slots, key_words;
    bkt_decision decision;
    bool may_finish; /* no later decision is needed by a Hamiltonian path */
} bkt_frontier_step;

enum { BKT_MAX_CHILDREN = 3 }; /* a corridor is left out, or taken in either direction */

void bkt_frontier_first(const bkt_frontier_step *step, bkt_frontier *key);

/* Writes the states that follow, and returns how many. `finished` says whether taking the corridor
 * completes a path. */
unsigned bkt_frontier_children(const bkt_frontier_step *step, const uint64_t *key,
                               bkt_frontier *children, bool *finished);

#endif
