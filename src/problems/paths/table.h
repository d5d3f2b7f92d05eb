/* Counts paths that cannot cross themselves, by adding up the ways into each cell. */
#ifndef BKT_PATHS_TABLE_H
#define BKT_PATHS_TABLE_H

#include "problems/paths/survey.h"

/* Whether the table can count the paths of at most `most` moves. */
static inline bool bkt_paths_table_applies(const bkt_survey *survey, uint32_t most) {
    return survey->one_way || most == survey->shortest;
}

/* False after a failure or a stop. */
bool bkt_paths_table_count(bkt_run *run, const bkt_survey *survey, uint32_t most, mpz_t count);

#endif
