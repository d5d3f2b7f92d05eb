/* Counts the paths that are only a little longer than the shortest, however wide the maze. */
#ifndef BKT_PATHS_DETOURS_H
#define BKT_PATHS_DETOURS_H

#include "problems/paths/survey.h"

/* The most moves by which such a path may exceed the shortest. */
enum { BKT_LONGEST_DETOUR = 32 };

/* The paths of `least` to `most` moves. False after a failure or a stop. */
bool bkt_paths_detours_count(bkt_run *run, const bkt_survey *survey, uint32_t least, uint32_t most,
                             mpz_t count);

#endif
