/* Colours the Petersen graph with three colours, so that no edge joins two of one colour. */
#include <stdio.h>
#include <stdlib.h>

#include <backtrack/model.h>

enum { VERTICES = 10, EDGES = 15, COLOURS = 3 };
static const int edges[EDGES][2] = {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {0, 4}, {0, 5}, {1, 6}, {2, 7},
                                    {3, 8}, {4, 9}, {5, 7}, {7, 9}, {6, 9}, {6, 8}, {5, 8}};

typedef struct colouring {
    int done;                    /* vertices are coloured in order */
    bkt_choice colour[VERTICES]; /* from 1; 0 is none yet */
} colouring;

static void *open_colouring(void *user) {
    (void)user;
    return calloc(1, sizeof(colouring));
}

static bool solved(void *state) {
    return ((colouring *)state)->done == VERTICES;
}

static size_t choices(void *state, bkt_choice *out) {
    for (int i = 0; i < COLOURS; i++)
        out[i] = i + 1;
    return solved(state) ? 0 : COLOURS;
}

static bool refuse(void *state, bkt_choice colour, char *reason) {
    const colouring *graph = state;
    for (int i = 0; i < EDGES; i++)
        if (edges[i][1] == graph->done && graph->colour[edges[i][0]] == colour) {
            if (reason)
                snprintf(reason, BKT_LABEL_SIZE, "same as vertex %d", edges[i][0]);
            return true;
        }
    return false;
}

static void apply(void *state, bkt_choice colour) {
    colouring *graph = state;
    graph->colour[graph->done++] = colour;
}

static void undo(void *state, bkt_choice colour) {
    (void)colour;
    colouring *graph = state;
    graph->colour[--graph->done] = 0;
}

int main(void) {
    bkt_model model = {.open = open_colouring,
                       .close = free,
                       .choices = choices,
                       .refuse = refuse,
                       .apply = apply,
                       .undo = undo,
                       .solved = solved,
                       .max_choices = COLOURS,
                       .state_size = sizeof(colouring)};
    bkt_options options = {.check = true}; /* while developing: catches a faulty undo */
    bkt_problem *problem;
    bkt_result result = {0};
    bkt_error error;
    bool failed = bkt_model_problem(&model, NULL, &problem, &error) ||
                  bkt_count(problem, &options, &result, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    else
        printf("%s colourings\n", result.count);
    bkt_result_clear(&result);
    bkt_problem_free(problem);
    return failed;
}
