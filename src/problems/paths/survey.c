#include "problems/paths/survey.h"

#include <stdlib.h>

#include "problems/paths/room.h"

bool bkt_paths_distances(bkt_run *run, const bkt_paths *paths, bool to_goal, uint32_t *distance,
                         uint32_t *queue) {
    for (size_t cell = 0, size = paths->size; cell < size; cell++) {
        if (bkt_paths_interrupted(run, cell))
            return false;
        distance[cell] = BKT_UNREACHED;
    }
    unsigned moves = to_goal ? paths->reversed_moves : paths->moves;
    queue[0] = to_goal ? paths->goal : paths->start;
    distance[queue[0]] = 0;
    for (size_t done = 0, queued = 1; done < queued; done++) {
        if (bkt_paths_interrupted(run, done))
            return false;
        uint32_t cell = queue[done];
        for (unsigned rest = paths->passages[cell] & moves; rest;) {
            uint32_t next = cell + paths->offset[bkt_take_move(&rest)];
            if (distance[next] == BKT_UNREACHED) {
                distance[next] = distance[cell] + 1;
                queue[queued++] = next;
            }
        }
    }
    return true;
}

/* A cell is queued once all of its successors that reach the goal have been. */
static bool find_longest(bkt_run *run, bkt_survey *survey, uint32_t *queue) {
    const bkt_paths *paths = survey->paths;
    survey->longest = bkt_run_alloc(run, paths->size, sizeof *survey->longest);
    uint8_t *heard = survey->longest ? bkt_run_alloc(run, paths->size, 1) : NULL;
    queue[0] = paths->goal;
    size_t done = 0, queued = 1;
    for (; heard && done < queued && !bkt_paths_interrupted(run, done); done++) {
        uint32_t cell = queue[done];
        for (unsigned entries = bkt_paths_entries(paths, cell); entries;) {
            uint32_t before = cell + paths->offset[bkt_take_move(&entries)];
            survey->longest[before] = survey->longest[cell] + 1; /* the queue is in rising order */
            unsigned successors = 0;
            for (unsigned exits = bkt_paths_exits(paths, before); exits;)
                successors +=
                    survey->to_goal[before + paths->offset[bkt_take_move(&exits)]] != BKT_UNREACHED;
            if (++heard[before] == successors)
                queue[queued++] = before;
        }
    }
    bkt_run_free(heard);
    return done == queued;
}

static void settle_lengths(bkt_survey *survey) {
    const bkt_paths *paths = survey->paths;
    const bkt_paths_rules *rules = &paths->rules;
    uint64_t shortest = survey->to_goal[paths->start];
    uint64_t longest = paths->start == paths->goal ? 0 : paths->open_cells - 1;
    uint64_t least = rules->hamiltonian ? paths->open_cells - 1 : shortest;
    uint64_t most = rules->shortest && shortest < longest ? shortest : longest;
    least = rules->min_length > least ? rules->min_length : least;
    most = rules->max_length < most ? rules->max_length : most;
    survey->bounded = most < longest;
    survey->none = shortest == BKT_UNREACHED || least > most;
    if (survey->none)
        return;
    if (!bkt_paths_has_diagonals(paths)) { /* each move changes colour on a chessboard */
        least += (least - shortest) % 2;
        most -= (most - shortest) % 2;
    }
    survey->none = least > most;
    survey->shortest = (uint32_t)shortest;
    survey->least = (uint32_t)least;
    survey->most = (uint32_t)most;
    survey->hamiltonian = least == paths->open_cells - 1;
}

/* Finds out at once whether the maze is too cramped for the long paths that are wanted. */
static void check_room(bkt_run *run, bkt_survey *survey, uint32_t *queue) {
    const bkt_paths *paths = survey->paths;
    if (survey->acyclic) {
        survey->none =
            !find_longest(run, survey, queue) || survey->longest[paths->start] < survey->least;
        return;
    }
    bkt_room *room = bkt_room_new(run, paths);
    survey->none = !room || !bkt_room_suffices(run, room, NULL, paths->start, survey->least,
                                               survey->hamiltonian);
    bkt_room_free(room);
}

void *bkt_survey_new(bkt_run *run) {
    const bkt_paths *paths = (const bkt_paths *)run->job->problem;
    bkt_survey *survey = bkt_run_alloc(run, 1, sizeof *survey);
    if (!survey)
        return NULL;
    survey->paths = paths;
    survey->none = true;
    survey->one_way = bkt_moves_are_one_way(paths->moves);
    survey->acyclic = survey->one_way && !(paths->moves & paths->reversed_moves);
    survey->to_goal = bkt_run_alloc(run, paths->size, sizeof *survey->to_goal);
    uint32_t *queue = survey->to_goal ? bkt_run_alloc(run, paths->open_cells, sizeof *queue) : NULL;
    if (queue && bkt_paths_distances(run, paths, true, survey->to_goal, queue))
        settle_lengths(survey);
    if (queue && !survey->none && survey->least > survey->shortest)
        check_room(run, survey, queue);
    bkt_run_free(queue);
    return survey;
}

void bkt_survey_free(void *shared) {
    bkt_survey *survey = shared;
    bkt_run_free(survey->to_goal);
    bkt_run_free(survey->longest);
    bkt_run_free(survey);
}
