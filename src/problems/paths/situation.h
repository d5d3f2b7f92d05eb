/* What the ways to finish a trail, and their order, depend on. Trails in one situation have the
 * same endings. */
#ifndef BKT_PATHS_SITUATION_H
#define BKT_PATHS_SITUATION_H

#include "problems/paths/trail.h"

typedef struct bkt_situation {
    uint64_t cells[2]; /* which of those that matter are free */
    uint32_t head;
    uint32_t length; /* 0 if it does not matter */
} bkt_situation;

/* Whether a trail can only run into its last few cells. Otherwise situations need a window. */
bool bkt_situations_are_local(const bkt_survey *survey);

/* For local situations. False if this one is too large to write down. */
bool bkt_situation_near_head(const bkt_trail *trail, bkt_situation *situation);

/* Places are numbered anew in each window, so the situation names the window too. */
static inline bkt_situation bkt_situation_of(const bkt_trail *trail, uint64_t region) {
    bool length_matters = trail->survey->bounded || bkt_trail_must_wander(trail);
    return (bkt_situation){{region, trail->windows_made},
                           bkt_trail_head(trail)->cell,
                           length_matters ? trail->length : 0};
}

#endif
