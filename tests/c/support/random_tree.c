#include "support/random_tree.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct position {
    const random_tree *tree;
    unsigned depth;
    uint64_t hashes[TREE_MAX_DEPTH + 1];
} position;

static void *open_position(void *tree) {
    position *at = calloc(1, sizeof *at);
    if (at) {
        at->tree = tree;
        at->hashes[0] = bkt_mix(at->tree->seed + 1);
    }
    return at;
}

static size_t choices(void *state, bkt_choice *out) {
    const position *at = state;
    size_t count = at->depth == at->tree->depth ? 0
                   : at->depth == 0             ? at->tree->breadth
                                                : at->hashes[at->depth] % (at->tree->breadth + 1);
    for (size_t i = 0; i < count; i++)
        out[i] = (bkt_choice)(1000 - 3 * i);
    return count;
}

static void apply(void *state, bkt_choice choice) {
    position *at = state;
    at->hashes[at->depth + 1] = bkt_mix(at->hashes[at->depth] + choice);
    at->depth++;
}

static void undo(void *state, bkt_choice choice) {
    (void)choice;
    ((position *)state)->depth--;
}

static bool solved(void *state) {
    const position *at = state;
    return (at->hashes[at->depth] >> 32) % 3 == 0;
}

static bool refuse(void *state, bkt_choice choice, char *reason) {
    const position *at = state;
    if (reason)
        snprintf(reason, BKT_LABEL_SIZE, "unlucky");
    return bkt_mix(at->hashes[at->depth] ^ choice) % 7 == 0;
}

bkt_problem *random_tree_problem(random_tree *tree) {
    char fingerprint[64];
    snprintf(fingerprint, sizeof fingerprint, "tree %zu %u %u", (size_t)tree->seed, tree->depth,
             tree->breadth);
    bkt_model model = {.open = open_position,
                       .close = free,
                       .choices = choices,
                       .apply = apply,
                       .undo = undo,
                       .solved = solved,
                       .refuse = refuse,
                       .max_choices = tree->breadth,
                       .fingerprint = fingerprint};
    bkt_problem *problem;
    assert_int_equal(bkt_model_problem(&model, tree, &problem, NULL), BKT_OK);
    return problem;
}

static void collect(position *at, uint32_t *path, test_rows *rows) {
    if (solved(at))
        test_rows_add(rows, path, at->depth);
    bkt_choice here[300];
    for (size_t i = 0, count = choices(at, here); i < count; i++)
        if (!refuse(at, here[i], NULL)) {
            path[at->depth] = here[i];
            apply(at, here[i]);
            collect(at, path, rows);
            undo(at, here[i]);
        }
}

test_rows random_tree_solutions(random_tree *tree) {
    test_rows rows = {0};
    uint32_t path[TREE_MAX_DEPTH] = {0};
    position *root = open_position(tree);
    collect(root, path, &rows);
    free(root);
    return rows;
}
