/* Makes an exact count from passes of the dense sweep, each of which gives a residue.
 *
 * A pass may weigh a path by x to the power of the cells that it leaves out. That is a polynomial
 * in x whose terms are the paths of each length, so its values at enough points give any of them.
 */
#ifndef BKT_PATHS_PASSES_H
#define BKT_PATHS_PASSES_H

#include "problems/paths/strip.h"

enum { BKT_BITS_A_PRIME = 30, BKT_MOST_POINTS = 2048 };

typedef struct bkt_passes {
    uint32_t primes, points; /* there is a pass for each pair */
    bool hamiltonian;

    /* With several points: the paths that count leave out so many cells, in steps of two. */
    uint32_t fewest_left_out, most_left_out;
} bkt_passes;

static inline size_t bkt_passes_total(const bkt_passes *passes) {
    return (size_t)passes->primes * passes->points;
}

/* The product of the primes, which are the largest below 2^31, and exceeds the count. */
void bkt_passes_modulus(const bkt_passes *passes, mpz_t modulus);

/* What a range of passes adds to the count, modulo that product. They go through the points for
 * each prime, from the largest. False after a failure or a stop. */
bool bkt_passes_count(bkt_run *run, const bkt_strip *strip, const bkt_passes *passes,
                      bkt_range range, mpz_t count);

#endif
