/* The two inner loops of the dense sweep. Each does one part of a phase. */
#ifndef BKT_PATHS_DENSE_KERNEL_H
#define BKT_PATHS_DENSE_KERNEL_H

#include "lanes/isa.h"
#include "problems/paths/halves.h"

/* The counts of one half, modulo a prime below 2^31. */
typedef struct bkt_counts {
    bkt_half half;
    uint32_t *memory;
    uint32_t **rows; /* rows of one height trade places, which saves copying them */
    bool *live;      /* a row that is not is all zero, whatever its memory holds */
} bkt_counts;

/* Moves the frontier over one cell. */
typedef struct bkt_dense_step {
    bkt_counts *counts;
    uint32_t prime;
    uint32_t weight; /* of leaving the cell out */
    unsigned at;     /* the outer of the cell's index and its right neighbour's */
    bool at_outer;   /* the cell is the outer one */
    unsigned cell;   /* BKT_STRIP_ flags */
    size_t parts;
} bkt_dense_step;

/* Rows of one half that become the columns of rows of the other. */
typedef struct bkt_dense_matrix {
    uint32_t from, from_count, to, to_count;
    size_t first_part; /* a part makes BKT_ROW_ALIGN rows */
} bkt_dense_matrix;

typedef struct bkt_dense_turn {
    const bkt_counts *from;
    bkt_counts *to;
    bkt_dense_matrix matrices[4 * BKT_HEIGHTS + 1]; /* the last only ends the parts */
} bkt_dense_turn;

BKT_DECLARE_KERNEL(void, bkt_dense_step_part, (void *step, size_t part, unsigned thread));
BKT_DECLARE_KERNEL(void, bkt_dense_turn_part, (void *turn, size_t part, unsigned thread));

#endif
