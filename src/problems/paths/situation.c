#include "problems/paths/situation.h"

#include <stdlib.h>

enum {
    MOST_SLACK = 48,
    RADIUS = 5, /* of the square round the head whose cells have a bit each */
    SIDE = 2 * RADIUS + 1,
};

bool bkt_situations_are_local(const bkt_survey *survey) {
    return survey->one_way || (survey->bounded && survey->most - survey->shortest <= MOST_SLACK);
}

/* A loop is a detour of its own length, so cells further back than the slack are out of reach. */
static bool mark_cells_in_reach(const bkt_trail *trail, uint64_t *cells) {
    const bkt_survey *survey = trail->survey;
    const bkt_footstep *step = bkt_trail_head(trail);
    uint32_t slack = survey->most - survey->shortest, left = survey->most - trail->length;
    int row = 0, column = 0;
    bool fits = true;
    for (uint32_t age = slack < trail->length ? slack : trail->length; age > 0; age--) {
        row -= bkt_move_rows(step->move);
        column -= bkt_move_columns(step->move);
        uint32_t distance = bkt_paths_least_moves(survey->paths, row, column);
        if (distance + survey->to_goal[(--step)->cell] > left)
            continue;
        unsigned bit = (unsigned)((row + RADIUS) * SIDE + column + RADIUS);
        fits &= abs(row) <= RADIUS && abs(column) <= RADIUS;
        cells[bit / 64 % 2] |= (uint64_t)1 << bit % 64;
    }
    return fits;
}

bool bkt_situation_near_head(const bkt_trail *trail, bkt_situation *situation) {
    const bkt_survey *survey = trail->survey;
    *situation = bkt_situation_of(trail, 0);
    if (!survey->one_way)
        return mark_cells_in_reach(trail, situation->cells);
    situation->cells[0] = survey->acyclic ? 0 : bkt_trail_head(trail)->move; /* no turning back */
    return true;
}
