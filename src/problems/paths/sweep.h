/* Chooses a way to count, from the maze alone, and runs it. */
#ifndef BKT_PATHS_SWEEP_H
#define BKT_PATHS_SWEEP_H

#include "problems/paths/passes.h"
#include "problems/paths/sparse.h"

typedef enum bkt_sweep_method {
    BKT_SWEEP_NOTHING, /* there is no path */
    BKT_SWEEP_TABLE,
    BKT_SWEEP_DETOURS,
    BKT_SWEEP_DENSE,
    BKT_SWEEP_SPARSE,
    BKT_SWEEP_TOO_WIDE,
} bkt_sweep_method;

typedef struct bkt_paths_sweep {
    const bkt_survey *survey;
    uint32_t least, most; /* the lengths that it counts */
    bkt_sweep_method method;
    double nanoseconds; /* a rough guess */

    bkt_strip strip; /* for the dense sweep */
    bkt_passes passes;
    bkt_schedule schedule; /* for the sparse one */
    bkt_sparse_rules rules;
    double least_bytes;
} bkt_paths_sweep;

/* False, having failed the run, if the ground is open and far too wide. It looks at no cell, while
 * a survey and a plan of the largest maze take seconds. */
bool bkt_paths_sweep_may_plan(bkt_run *run, const bkt_paths *paths);

/* Plans a count of the paths of at most `most` moves, or of the Hamiltonian ones if the survey says
 * so. False after a failure or a stop. Clear it either way. */
bool bkt_paths_sweep_plan(bkt_run *run, const bkt_survey *survey, uint32_t most,
                          bkt_paths_sweep *sweep);
void bkt_paths_sweep_clear(bkt_paths_sweep *sweep);

/* Makes it leave out the paths of fewer moves, if it can do so within about that time. */
bool bkt_paths_sweep_raise_least(bkt_paths_sweep *sweep, uint32_t least, double nanoseconds);

/* False, having failed the run, if it would be far past the memory limit. */
bool bkt_paths_sweep_may_fit(bkt_run *run, const bkt_paths_sweep *sweep);

/* False after a failure or a stop. */
bool bkt_paths_sweep_count(bkt_run *run, const bkt_paths_sweep *sweep, mpz_t count);

#endif
