/* The constants in guesses of time are measured nanoseconds, good to a small factor. */
#include "problems/paths/sweep.h"

#include <math.h>

#include "problems/paths/detours.h"
#include "problems/paths/layers.h"
#include "problems/paths/table.h"

/* A method that would take longer is never tried. */
#define FOR_EVER 1e17

/* Leaves in the room the cells that some path of at most `most` moves may use. */
static bool find_room(bkt_run *run, const bkt_survey *survey, uint32_t most, bkt_room *room) {
    const bkt_paths *paths = survey->paths;
    if (paths->moves == paths->reversed_moves && !survey->bounded && most == survey->most)
        return bkt_room_find(run, room, NULL, paths->start);
    uint32_t *from_start = bkt_run_alloc(run, paths->size, 2 * sizeof *from_start + 1);
    if (!from_start)
        return false;
    uint8_t *too_far = (uint8_t *)(from_start + 2 * (size_t)paths->size);
    bool found = bkt_paths_distances(run, paths, false, from_start, from_start + paths->size);
    for (size_t cell = 0, size = paths->size; found && cell < size; cell++) {
        too_far[cell] = from_start[cell] + survey->to_goal[cell] > most;
        found = !bkt_paths_interrupted(run, cell);
    }
    found = found && bkt_room_find(run, room, too_far, paths->start);
    bkt_run_free(from_start);
    return found;
}

/* The side of the largest square with no wall in it, or 0 after a failure or a stop. */
static uint32_t largest_square(bkt_run *run, const bkt_room *room) {
    enum { UP = 1 << BKT_MOVE_UP, LEFT = 1 << BKT_MOVE_LEFT };
    const bkt_paths *paths = room->paths;
    const uint8_t *links = room->links;
    uint32_t *sides = bkt_run_alloc(run, paths->columns, sizeof *sides), largest = 0;
    for (size_t row = 0, cell = 0; sides && row < paths->rows; row++) {
        for (uint32_t column = 0, corner = 0; column < paths->columns; column++, cell++) {
            if (bkt_paths_interrupted(run, cell)) {
                bkt_run_free(sides);
                return 0;
            }
            uint32_t above = sides[column], side = 0;
            if ((links[cell] & (UP | LEFT)) == (UP | LEFT) && links[cell - 1] & UP &&
                links[cell - paths->columns] & LEFT) {
                side = above < corner ? above : corner;
                side = sides[column - 1] < side ? sides[column - 1] : side;
            }
            corner = above;
            sides[column] = side + 1;
            largest = side + 1 > largest ? side + 1 : largest;
        }
    }
    bkt_run_free(sides);
    return largest;
}

static void offer(bkt_paths_sweep *sweep, bkt_sweep_method method, double nanoseconds) {
    if (nanoseconds < sweep->nanoseconds) {
        sweep->method = method;
        sweep->nanoseconds = nanoseconds;
    }
}

/* The frontier must cross the largest square, and hold all its slots at once. The rates of growth
 * are below any that has been seen. */
static double least_states(const bkt_paths_sweep *sweep, uint32_t square) {
    const bkt_sparse_rules *rules = &sweep->rules;
    if (rules->directed && rules->hamiltonian)
        return 1; /* together they may rule out nearly all */
    if (rules->directed && rules->budgeted) {
        /* The ways to choose where a path crosses half of the square, with half of its slack. */
        double ways = 1;
        for (uint32_t k = 0, side = square / 2; k < side / 2 && k < rules->budget / 4; k++)
            ways *= (double)(side - k) / (k + 1);
        return ways;
    }
    double growth =
        (sweep->survey->paths->moves == BKT_MOVES_8 ? 4.5 : 2.8) * (rules->hamiltonian ? 0.85 : 1);
    double in_slots = rules->hamiltonian || rules->directed ? 0 : pow(1.6, sweep->schedule.slots);
    return fmax(pow(growth, square - 2.0), in_slots);
}

static void offer_sparse(bkt_paths_sweep *sweep, const bkt_room *room, uint32_t square) {
    uint32_t slack = sweep->most - sweep->survey->shortest;
    double lengths = sweep->rules.budgeted ? 1 + fmin(slack, square * square) : 1;
    offer(sweep, BKT_SWEEP_SPARSE,
          3 * sweep->schedule.cost * lengths * (1 + room->usable_count / 3000.0));
    sweep->least_bytes = least_states(sweep, square) * BKT_STATE_BYTES;
}

/* Plans the passes for the sweep's lengths, and returns their time. */
static double plan_passes(const bkt_paths_sweep *sweep, uint32_t least, bkt_passes *passes) {
    const bkt_strip *strip = &sweep->strip;
    uint32_t shortest = sweep->survey->shortest, longest = strip->usable - 1;
    *passes = (bkt_passes){.primes = strip->cycles / BKT_BITS_A_PRIME + 1,
                           .points = 1,
                           .hamiltonian = sweep->rules.hamiltonian};
    if (!strip->cells || least > longest)
        return INFINITY;
    if (sweep->rules.budgeted || least > shortest) {
        passes->points = (longest - shortest) / 2 + 1;
        passes->fewest_left_out = longest > sweep->most ? longest - sweep->most : 0;
        passes->most_left_out = longest - least;
    }
    if (passes->points > BKT_MOST_POINTS)
        return INFINITY;
    double cell = 0.01 * pow(BKT_STATES_A_SLOT, strip->width) + 4 * pow(1.7, strip->width) + 100;
    return cell * strip->width * strip->height * (double)bkt_passes_total(passes);
}

/* The states of a cell multiply with each move to spare, by about the ways on from a cell. */
static void offer_detours(bkt_paths_sweep *sweep, const bkt_room *room) {
    uint32_t slack = sweep->most - sweep->survey->shortest;
    if (slack > BKT_LONGEST_DETOUR || sweep->rules.hamiltonian)
        return;
    double links = 0;
    for (size_t cell = 0, size = room->paths->size; cell < size; cell++)
        links += bkt_count_moves(room->links[cell]);
    double ways = fmax(1, links / room->usable_count - 1);
    offer(sweep, BKT_SWEEP_DETOURS, 30.0 * room->usable_count * pow(ways, 0.75 * slack));
}

static void set_rules(bkt_paths_sweep *sweep, const bkt_room *room) {
    const bkt_paths *paths = room->paths;
    bkt_sparse_rules *rules = &sweep->rules;
    uint32_t slack = sweep->most - sweep->survey->shortest;
    rules->hamiltonian = sweep->survey->hamiltonian;
    rules->budgeted = sweep->most + !bkt_paths_has_diagonals(paths) < room->usable_count;
    /* Directions multiply the states, but a detour is known early, while a length is not. */
    rules->directed = paths->moves != paths->reversed_moves ||
                      (rules->budgeted && slack <= room->usable_count / 8);
    rules->budget = rules->directed ? slack : sweep->most;
}

static bool plan_in_room(bkt_run *run, const bkt_room *room, bkt_paths_sweep *sweep) {
    const bkt_survey *survey = sweep->survey;
    if (survey->hamiltonian && room->usable_count + 1 < room->paths->open_cells)
        return true;
    sweep->method = BKT_SWEEP_TOO_WIDE;
    sweep->nanoseconds = FOR_EVER;
    set_rules(sweep, room);
    offer_detours(sweep, room);
    uint32_t square = largest_square(run, room);
    if (square == 0 || square >= BKT_MAX_SLOTS)
        return square != 0;
    if (!bkt_schedule_make(run, survey, room, &sweep->schedule) ||
        (room->paths->moves == BKT_MOVES_4 && !bkt_strip_make(run, room, &sweep->strip)))
        return false;
    offer(sweep, BKT_SWEEP_DENSE, plan_passes(sweep, sweep->least, &sweep->passes));
    if (sweep->schedule.decisions)
        offer_sparse(sweep, room, square);
    /* Slots in a winding maze, or under a tight budget, may hold far fewer states than guessed. */
    if (sweep->schedule.decisions && sweep->method == BKT_SWEEP_TOO_WIDE)
        sweep->method = BKT_SWEEP_SPARSE;
    return true;
}

bool bkt_paths_sweep_plan(bkt_run *run, const bkt_survey *survey, uint32_t most,
                          bkt_paths_sweep *sweep) {
    *sweep = (bkt_paths_sweep){.survey = survey, .least = survey->shortest, .most = most};
    if (bkt_paths_table_applies(survey, most)) {
        sweep->method = BKT_SWEEP_TABLE;
        return true;
    }
    bkt_room *room = bkt_room_new(run, survey->paths);
    bool planned = room && find_room(run, survey, most, room) && plan_in_room(run, room, sweep);
    bkt_room_free(room);
    return planned;
}

void bkt_paths_sweep_clear(bkt_paths_sweep *sweep) {
    bkt_schedule_clear(&sweep->schedule);
    bkt_strip_clear(&sweep->strip);
    *sweep = (bkt_paths_sweep){0};
}

bool bkt_paths_sweep_raise_least(bkt_paths_sweep *sweep, uint32_t least, double nanoseconds) {
    if (sweep->method != BKT_SWEEP_DETOURS) {
        bkt_passes passes;
        double dense = plan_passes(sweep, least, &passes);
        if (dense > nanoseconds)
            return false;
        sweep->method = BKT_SWEEP_DENSE;
        sweep->passes = passes;
        sweep->nanoseconds = dense;
    }
    sweep->least = least;
    return true;
}

static void refuse(bkt_run *run) {
    bkt_run_fail(run, BKT_MEMORY_LIMIT,
                 "the maze is too wide for its paths to be counted in any memory; try "
                 "--shortest, --length or --limit");
}

/* Whether the colours of a chessboard allow a path through every cell of open ground. */
static bool colours_allow_tour(const bkt_paths *paths) {
    unsigned dark_ends =
        bkt_paths_colour(paths, paths->start) + bkt_paths_colour(paths, paths->goal);
    return bkt_paths_has_diagonals(paths) || dark_ends == (paths->size % 2 ? 0 : 1);
}

/* Whether paths on open ground surely exist, and may roam a square too wide for the slots. */
static bool paths_roam(const bkt_paths *paths) {
    const bkt_paths_rules *rules = &paths->rules;
    if (rules->shortest || paths->start == paths->goal)
        return false;
    if (rules->hamiltonian)
        return rules->min_length < paths->size && rules->max_length >= paths->size - 1 &&
               colours_allow_tour(paths);
    bkt_cell from = bkt_grid_cell(paths->start, paths->columns),
             to = bkt_grid_cell(paths->goal, paths->columns);
    uint32_t straight = abs((int)from.row - (int)to.row) + abs((int)from.column - (int)to.column);
    return rules->max_length > straight + 4 * BKT_MAX_SLOTS &&
           rules->min_length < rules->max_length && rules->min_length <= paths->size / 2;
}

bool bkt_paths_sweep_may_plan(bkt_run *run, const bkt_paths *paths) {
    bool open = paths->open_cells == paths->size && !paths->fenced &&
                (paths->moves & BKT_MOVES_4) == BKT_MOVES_4;
    if (!open || paths->rows < BKT_MAX_SLOTS || paths->columns < BKT_MAX_SLOTS ||
        !paths_roam(paths))
        return true;
    refuse(run);
    return false;
}

bool bkt_paths_sweep_may_fit(bkt_run *run, const bkt_paths_sweep *sweep) {
    if (sweep->method == BKT_SWEEP_SPARSE)
        return bkt_run_needs(run, sweep->least_bytes);
    if (sweep->method == BKT_SWEEP_TOO_WIDE)
        refuse(run);
    return sweep->method != BKT_SWEEP_TOO_WIDE;
}

bool bkt_paths_sweep_count(bkt_run *run, const bkt_paths_sweep *sweep, mpz_t count) {
    switch (sweep->method) {
    case BKT_SWEEP_TABLE:
        return bkt_paths_table_count(run, sweep->survey, sweep->most, count);
    case BKT_SWEEP_DETOURS:
        return bkt_paths_detours_count(run, sweep->survey, sweep->least, sweep->most, count);
    case BKT_SWEEP_DENSE:
        return bkt_passes_count(run, &sweep->strip, &sweep->passes,
                                (bkt_range){0, bkt_passes_total(&sweep->passes)}, count);
    case BKT_SWEEP_SPARSE:
        return bkt_paths_sparse_count(run, &sweep->schedule, sweep->rules, count);
    default:
        mpz_set_ui(count, 0);
        return sweep->method == BKT_SWEEP_NOTHING;
    }
}
