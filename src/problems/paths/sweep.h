/* Chooses between the two frontier sweeps, from the maze alone, and runs the one chosen. */
#ifndef BKT_PATHS_SWEEP_H
#define BKT_PATHS_SWEEP_H

#include "problems/paths/dense.h"
#include "problems/paths/sparse.h"

typedef struct bkt_paths_sweep {
    bool none; /* there is no path, so nothing to sweep */
    bkt_frontier_rules rules;
    bkt_schedule schedule;
    bkt_strip strip;
    uint32_t primes;    /* that the dense sweep needs, or 0 for the sparse one */
    double nanoseconds; /* a rough guess, for the dense sweep */
} bkt_paths_sweep;

/* Plans a count of the paths of at most `most` moves, or of the Hamiltonian ones if the survey says
 * so. False after a failure or a stop. Clear it either way. */
bool bkt_paths_sweep_plan(bkt_run *run, const bkt_survey *survey, uint32_t most,
                          bkt_paths_sweep *sweep);
void bkt_paths_sweep_clear(bkt_paths_sweep *sweep);

bool bkt_paths_sweep_count(bkt_run *run, const bkt_paths_sweep *sweep, mpz_t count);

/* The product of the sweep's primes, which are the largest below 2^31, and exceeds the count. */
void bkt_paths_sweep_modulus(const bkt_paths_sweep *sweep, mpz_t modulus);

/* The number below that product which equals the count modulo prime `index`, from 0 for the
 * largest, and is a multiple of the other primes. */
bool bkt_paths_sweep_count_modulo(bkt_run *run, const bkt_paths_sweep *sweep, uint32_t index,
                                  mpz_t count);

#endif
