/* Counts queens three ways with the same logic: `model_queens recursive|model|inlined N THREADS`.
 * The word `lopsided` counts, as a model, only the boards whose first three queens are in the left
 * third, so that nearly all the work lies under a few nodes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backtrack/walk.h"

typedef struct row {
    uint32_t columns, rising, falling;
} row;

typedef struct board {
    uint32_t all, early;
    row *here, rows[33];
} board;

static uint64_t recurse(uint32_t all, uint32_t columns, uint32_t rising, uint32_t falling) {
    if (columns == all)
        return 1;
    uint64_t count = 0;
    for (uint32_t open = all & ~(columns | rising | falling); open; open &= open - 1) {
        uint32_t square = open & -open;
        count += recurse(all, columns | square, (rising | square) << 1, (falling | square) >> 1);
    }
    return count;
}

static void *open_board(void *empty) {
    board *state = malloc(sizeof *state);
    if (state) {
        *state = *(const board *)empty;
        state->here = state->rows;
    }
    return state;
}

static inline size_t choices(void *state, bkt_choice *out) {
    const board *at = state;
    size_t count = 0;
    for (uint32_t open = at->all & ~(at->here->columns | at->here->rising | at->here->falling);
         open; open &= open - 1)
        out[count++] = open & -open;
    return count;
}

static inline void apply(void *state, bkt_choice square) {
    board *at = state;
    row above = *at->here++;
    *at->here =
        (row){above.columns | square, (above.rising | square) << 1, (above.falling | square) >> 1};
}

static inline void undo(void *state, bkt_choice square) {
    (void)square;
    ((board *)state)->here--;
}

static inline bool solved(void *state) {
    const board *at = state;
    return at->here->columns == at->all;
}

static bool refuse_right(void *state, bkt_choice square, char *reason) {
    (void)reason;
    const board *at = state;
    return at->here - at->rows < 3 && !(square & at->early);
}

static const bkt_model queens = {open_board, free, choices, apply, undo, solved, .max_choices = 32};

static void walk(bkt_walk *walk) {
    bkt_walk_model(walk, &queens);
}

int main(int argc, char **argv) {
    if (argc != 4)
        return 2;
    int size = atoi(argv[2]);
    board empty = {.all = (1U << size) - 1, .early = (1U << size / 3) - 1};
    if (strcmp(argv[1], "recursive") == 0)
        return printf("%llu\n", (unsigned long long)recurse(empty.all, 0, 0, 0)) < 0;
    bkt_model model = queens;
    model.walk = strcmp(argv[1], "inlined") == 0 ? walk : NULL;
    model.refuse = strcmp(argv[1], "lopsided") == 0 ? refuse_right : NULL;
    bkt_problem *problem;
    bkt_result result;
    if (bkt_model_problem(&model, &empty, &problem, NULL) ||
        bkt_count(problem, &(bkt_options){.threads = (unsigned)atoi(argv[3])}, &result, NULL))
        return 4;
    puts(result.count);
    bkt_result_clear(&result);
    bkt_problem_free(problem);
    return 0;
}
