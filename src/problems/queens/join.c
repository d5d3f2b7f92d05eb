/* The solver that counts empty boards. A task is a range of numbers, each of which names the
 * columns of the top left and the top right quadrant; docs/queens.md says what each counts. */
#include "problems/queens/join.h"

enum {
    SLICE_WORK = 4 << 20,
    LARGEST_CACHED_HALF = 9, /* all its quadrants together take about 10 MB */
    CORNERS = 4,
};

bool bkt_queens_grow_list(bkt_run *run, join_list *list, size_t count) {
    size_t capacity = (count + count / 2 + 256) & ~(size_t)15;
    uint32_t *words = bkt_run_alloc(run, 2 * (capacity + JOIN_SLACK), sizeof *words);
    if (!words)
        return false;
    join_list grown = {{words, words + capacity + JOIN_SLACK}, list->count, capacity};
    for (int word = 0; word < 2 && list->count; word++)
        memcpy(grown.words[word], list->words[word], list->count * sizeof *words);
    bkt_run_free(list->words[0]);
    *list = grown;
    return true;
}

static void close_join(void *opened) {
    join_state *state = opened;
    for (size_t i = 0; state->quadrants && i < state->quadrant_count; i++)
        bkt_run_free(state->quadrants[i].list.words[0]);
    for (size_t i = 0; i < sizeof state->held / sizeof *state->held; i++) {
        bkt_run_free(state->held[i].words[0]);
        bkt_run_free(state->probes[i].words[0]);
    }
    bkt_run_free(state->growing[0].list.words[0]);
    bkt_run_free(state->growing[1].list.words[0]);
    bkt_run_free(state->growing[0].starts); /* the block that all `starts` lie in */
    bkt_run_free(state->quadrants);
    bkt_run_free(state);
}

/* Returns the most sets that have one size. */
static size_t rank_sets(join_state *state) {
    uint16_t count = 0, most = 0;
    for (uint32_t members = 0; members <= state->half; members++) {
        uint16_t rank = 0;
        for (uint32_t set = 0; set <= state->all; set++)
            if ((uint32_t)__builtin_popcount(set) == members) {
                state->sets[count++] = (uint16_t)set;
                state->ranks[set] = rank++;
            }
        state->first_set[members + 1] = count;
        most = rank > most ? rank : most;
    }
    return most;
}

static void *open_join(bkt_run *run) {
    join_state *state = bkt_run_alloc(run, 1, sizeof *state);
    if (!state)
        return NULL;
    state->size = queens_of(run->job)->size;
    state->half = state->size / 2;
    state->all = (1U << state->half) - 1;
    size_t groups = rank_sets(state) + 1;
    state->quadrant_count = state->half <= LARGEST_CACHED_HALF ? state->all + 1 : CORNERS;
    state->quadrants = bkt_run_alloc(run, state->quadrant_count, sizeof *state->quadrants);
    uint32_t *starts = bkt_run_alloc(run, (state->quadrant_count + 2) * groups, sizeof *starts);
    state->growing[0].starts = starts;
    if (!state->quadrants || !starts)
        return state;
    state->growing[1].starts = starts + groups;
    for (size_t i = 0; i < state->quadrant_count; i++)
        state->quadrants[i].starts = starts + (i + 2) * groups;
    return state;
}

/* Large boards keep only the last quadrant of each corner. NULL after a failure or a stop. */
static const join_quadrant *quadrant_of(bkt_run *run, join_state *state, unsigned corner,
                                        uint32_t columns) {
    join_quadrant *kept = &state->quadrants[state->quadrant_count == CORNERS ? corner : columns];
    if (!kept->ready || kept->columns != columns) {
        kept->columns = columns;
        kept->ready =
            BKT_PICK_KERNEL(run->job->isa, bkt_queens_fill_quadrant)(run, state, columns, kept);
    }
    return kept->ready ? kept : NULL;
}

enum { TOP, BOTTOM };

/* Top halves go to the state's first probes, and bottom halves to its first held list. */
static bool add_halves(bkt_run *run, join_state *state, unsigned half, uint32_t left,
                       uint32_t right, join_request request) {
    request.left = quadrant_of(run, state, 2 * half, left);
    request.right = request.left ? quadrant_of(run, state, 2 * half + 1, right) : NULL;
    join_list *halves = half == TOP ? state->probes : state->held;
    return request.right &&
           BKT_PICK_KERNEL(run->job->isa, bkt_queens_list_halves)(run, state, &request, halves);
}

/* Holding the longer list leaves more room to split. */
static bool count_pairs(bkt_run *run, join_state *state, uint64_t weight) {
    if (state->held->count < state->probes->count) {
        join_list longer = *state->probes;
        *state->probes = *state->held;
        *state->held = longer;
    }
    uint64_t pairs = 0;
    if (!BKT_PICK_KERNEL(run->job->isa, bkt_queens_match)(run, state, &pairs))
        return false;
    bkt_run_count(run, weight * pairs);
    return true;
}

/* The solutions of an even board, or those with a queen in the centre of an odd one.
 *
 * Mirroring exchanges the two sets of columns or complements both, so one case in four is counted.
 * Call the lesser of a set and its complement its class. Transposing exchanges the classes of the
 * columns with those of the rows, so only solutions whose greatest class is a set of columns are
 * counted: twice, or once if a set of rows ties with it. */
static bool count_centred(bkt_run *run, join_state *state, uint32_t left, uint32_t right) {
    uint32_t all = state->all, bound = right < (right ^ all) ? right : right ^ all;
    if (left > bound)
        return true;
    uint32_t centre = (state->size % 2) << (state->half - 1);
    join_request request = {.rows = all, .avoid = {centre, centre}, .bound = bound};
    state->held->count = state->probes->count = 0;
    return add_halves(run, state, TOP, left, right, request) &&
           add_halves(run, state, BOTTOM, left ^ all, right ^ all, request) &&
           count_pairs(run, state, left == bound ? 2 : 4);
}

/* The other solutions of an odd board. In one image of each, the middle row's queen is on the left,
 * in `column`, and the middle column's queen is in the top half and nearer to the centre. */
static bool count_off_centre(bkt_run *run, join_state *state, uint32_t left, uint32_t right,
                             uint32_t column) {
    uint32_t all = state->all, from_edge = state->half - 1 - column;
    uint32_t first = (1U << from_edge) >> 1, second = 1U << (state->size - 2 - from_edge);
    state->held->count = state->probes->count = 0;
    for (uint32_t row = 0; row < column; row++) {
        uint32_t middle = 1U << (state->half + row);
        join_request top = {.rows = all ^ 1U << row,
                            .avoid = {first | middle, second | middle},
                            .add = {middle, middle},
                            .bound = UINT32_MAX};
        if (!add_halves(run, state, TOP, left, right, top))
            return false;
    }
    join_request bottom = {.rows = all, .avoid = {first, second}, .bound = UINT32_MAX};
    return add_halves(run, state, BOTTOM, left ^ all ^ 1U << column, right ^ all, bottom) &&
           count_pairs(run, state, 4); /* none is tied, so each pair already counts twice */
}

static uint32_t numbers_of(const bkt_job *job) {
    return 1U << (queens_of(job)->size / 2 * 2);
}

/* The multiplier spreads the work evenly over the numbers, for shards, progress and estimates. */
static bool count_number(bkt_run *run, join_state *state, uint32_t number) {
    uint32_t sets = number * 0x9E3779B1U & (numbers_of(run->job) - 1), size = state->size;
    uint32_t left = sets & state->all, right = sets >> state->half;
    if (queens_of(run->job)->symmetries && sets < size * size * size)
        bkt_run_count(run, bkt_queens_count_turns(size, sets, &state->work));
    uint32_t queens = (uint32_t)__builtin_popcount(sets);
    if (queens == state->half)
        return count_centred(run, state, left, right);
    if (size % 2 && queens == state->half - 1)
        for (uint32_t column = 1; column < state->half; column++)
            if (!(left >> column & 1) && !count_off_centre(run, state, left, right, column))
                return false;
    return true;
}

static void run_join(bkt_run *run, void *opened, bkt_task task) {
    join_state *state = opened;
    bkt_range range = bkt_task_range(task);
    uint64_t begin = range.begin;
    for (state->work = 0; range.begin < range.end && state->work < SLICE_WORK; range.begin++)
        if (!count_number(run, state, (uint32_t)range.begin))
            return;
    run->nodes += state->work;
    bkt_run_defer_range(run, range, range.begin - begin);
}

static void plan_join(bkt_run *run) {
    if (queens_of(run->job)->symmetries)
        bkt_run_divisor(run, 8);
    bkt_run_defer_range(run, (bkt_range){0, numbers_of(run->job)}, numbers_of(run->job));
}

static bool is_join_task(const bkt_job *job, bkt_task task) {
    return bkt_task_is_range(task, numbers_of(job));
}

const bkt_solver bkt_queens_join_solver = {
    .method = "join of half boards",
    .tasks = "queens/halves",
    .plan = plan_join,
    .open = open_join,
    .close = close_join,
    .run = run_join,
    .split = bkt_range_split,
    .valid = is_join_task,
};
