/* Pencil marks: the values that each open cell can still take, and the singles that follow. */
#ifndef BKT_SUDOKU_CANDIDATES_H
#define BKT_SUDOKU_CANDIDATES_H

#include "problems/sudoku/rules.h"

/* A set of values, or of places in a unit. Bit i stands for the value i + 1, or for place i. */
typedef unsigned __int128 bkt_marks;

static inline bkt_marks bkt_marks_of(unsigned index) {
    return (bkt_marks)1 << index;
}

static inline bkt_marks bkt_marks_below(unsigned size) {
    return bkt_marks_of(size) - 1;
}

static inline unsigned bkt_marks_count(bkt_marks marks) {
    return (unsigned)(__builtin_popcountll((uint64_t)marks) +
                      __builtin_popcountll((uint64_t)(marks >> 64)));
}

/* The set must not be empty. */
static inline unsigned bkt_marks_first(bkt_marks marks) {
    uint64_t low = (uint64_t)marks;
    return (unsigned)(low ? __builtin_ctzll(low) : 64 + __builtin_ctzll((uint64_t)(marks >> 64)));
}

typedef struct {
    const bkt_sudoku_rules *rules;
    uint8_t *grid;
    bkt_marks *marks;  /* for each cell; empty once it is filled */
    bkt_marks *placed; /* for each unit, the values in it */
    unsigned open;     /* cells not yet filled */
} bkt_candidates;

/* Returns false when out of memory. Closing is safe either way. */
bool bkt_candidates_open(bkt_candidates *state, const bkt_sudoku_rules *rules);
void bkt_candidates_close(bkt_candidates *state);

/* Starts again from these givens. Returns false if two of them clash. */
bool bkt_candidates_load(bkt_candidates *state, const uint8_t *grid);

/* The values that none of a cell's units has yet. */
static inline bkt_marks bkt_candidates_unplaced(const bkt_candidates *state, unsigned cell) {
    const bkt_cell_units *own = &state->rules->cell_units[cell];
    bkt_marks marks = bkt_marks_below(state->rules->size);
    for (unsigned k = 0; k < own->count; k++)
        marks &= ~state->placed[own->units[k]];
    return marks;
}

/* Fills naked and hidden singles until none is left. Returns false on a contradiction. */
bool bkt_candidates_fill_singles(bkt_candidates *state);

#endif
