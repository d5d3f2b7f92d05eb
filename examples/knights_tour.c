/* Finds a knight's tour of a chessboard from a corner, trying the tightest square first. */
#include <stdio.h>
#include <stdlib.h>

#include <backtrack/model.h>

enum { SIDE = 8, SQUARES = SIDE * SIDE, JUMPS = 8 };

typedef struct tour {
    int length;
    bkt_choice path[SQUARES];
    bool visited[SQUARES];
} tour;

static void *open_tour(void *user) {
    (void)user;
    return calloc(1, sizeof(tour));
}

static size_t jumps(const tour *knight, int from, bkt_choice *out) {
    static const int steps[JUMPS] = {1, 2, 2, 1, -1, -2, -2, -1};
    size_t count = 0;
    for (int i = 0; i < JUMPS; i++) {
        int row = from / SIDE + steps[i], column = from % SIDE + steps[(i + 2) % JUMPS];
        if (row >= 0 && row < SIDE && column >= 0 && column < SIDE &&
            !knight->visited[row * SIDE + column])
            out[count++] = row * SIDE + column;
    }
    return count;
}

static size_t choices(void *state, bkt_choice *out) {
    const tour *knight = state;
    if (knight->length == 0) {
        out[0] = 0;
        return 1;
    }
    bkt_choice near[JUMPS], beyond[JUMPS];
    size_t reachable = jumps(knight, knight->path[knight->length - 1], near), count = 0;
    for (size_t exits = 0; exits < JUMPS; exits++)
        for (size_t i = 0; i < reachable; i++)
            if (jumps(knight, near[i], beyond) == exits)
                out[count++] = near[i];
    return count;
}

static void apply(void *state, bkt_choice square) {
    tour *knight = state;
    knight->path[knight->length++] = square;
    knight->visited[square] = true;
}

static void undo(void *state, bkt_choice square) {
    tour *knight = state;
    knight->length--;
    knight->visited[square] = false;
}

static bool solved(void *state) {
    return ((tour *)state)->length == SQUARES;
}

static bool print_tour(void *user, const bkt_batch *batch) {
    (void)user;
    for (size_t step = 0; step < SQUARES; step++) {
        uint32_t square = bkt_batch_value(batch, 0, step);
        printf("%c%u%c", 'a' + square % SIDE, 1 + square / SIDE, step + 1 < SQUARES ? ' ' : '\n');
    }
    return true;
}

int main(void) {
    bkt_model model = {open_tour, free, choices, apply, undo, solved, .max_choices = JUMPS};
    bkt_problem *problem;
    bkt_error error;
    bool failed = bkt_model_problem(&model, NULL, &problem, &error) ||
                  bkt_list(problem, &(bkt_options){.limit = 1}, print_tour, NULL, NULL, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    bkt_problem_free(problem);
    return failed;
}
