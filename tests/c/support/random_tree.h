/* A model of a seeded random tree, with refusals and with solutions at inner nodes too. */
#ifndef TESTS_SUPPORT_RANDOM_TREE_H
#define TESTS_SUPPORT_RANDOM_TREE_H

#include "backtrack/model.h"
#include "support/check.h"

enum { TREE_MAX_DEPTH = 64 };

typedef struct random_tree {
    uint64_t seed;
    unsigned depth, breadth; /* at most */
} random_tree;

bkt_problem *random_tree_problem(random_tree *tree);

/* The solutions by plain recursion, which owes nothing to the driver. */
test_rows random_tree_solutions(random_tree *tree);

#endif
