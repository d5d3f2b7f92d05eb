/* What every method learns about a maze before it starts: distances, and the lengths to allow. */
#ifndef BKT_PATHS_SURVEY_H
#define BKT_PATHS_SURVEY_H

#include "problems/paths/problem.h"

/* The distance of a cell that no path joins. Two distances and a length still fit a word. */
enum { BKT_UNREACHED = 1 << 30 };

typedef struct bkt_survey {
    const bkt_paths *paths;
    bool none; /* there is no path, and the rest may be unset */

    uint32_t *to_goal; /* the fewest moves from each cell */
    uint32_t *longest; /* the most; only if no move can be undone and short paths are unwanted */

    /* Lengths, with shortest <= least <= most. */
    uint32_t shortest, least, most;
    bool bounded;     /* `most` may rule a path out */
    bool hamiltonian; /* `least` is one move for each other open cell */
    bool one_way;     /* see bkt_moves_are_one_way */
    bool acyclic;     /* one way, and no move is another's opposite */
} bkt_survey;

/* A solver's `prepare` and `release`. */
void *bkt_survey_new(bkt_run *run);
void bkt_survey_free(void *survey);

/* The fewest moves to the goal, or else from the start. `queue` has room for the open cells. False
 * if stopped; `run` may be NULL. */
bool bkt_paths_distances(bkt_run *run, const bkt_paths *paths, bool to_goal, uint32_t *distance,
                         uint32_t *queue);

/* How many moves longer than need be a path becomes by going from one cell to a neighbour. */
static inline uint32_t bkt_survey_detour(const bkt_survey *survey, uint32_t from, uint32_t to) {
    return 1 + survey->to_goal[to] - survey->to_goal[from];
}

/* Of some moves from a cell, the first that leads nearest to the goal. */
static inline unsigned bkt_survey_nearest(const bkt_survey *survey, uint32_t cell, unsigned moves) {
    uint64_t best = UINT64_MAX;
    while (moves) {
        unsigned move = bkt_take_move(&moves);
        uint64_t rank = (uint64_t)survey->to_goal[cell + survey->paths->offset[move]] << 3 | move;
        best = rank < best ? rank : best;
    }
    return best & 7;
}

#endif
