/* Searches many roots at once: each lane walks a tree depth first, on a stack of its own. */
#ifndef BKT_SUDOKU9_FOREST_H
#define BKT_SUDOKU9_FOREST_H

#include "problems/sudoku9/solver.h"

enum { MAX_ROOTS = 4096 };

typedef struct {
    size_t count;
    const node *roots;
    uint64_t *found; /* for each root; up to the limit, or UNFINISHED where its budget ran out */
    uint64_t limit;  /* for each root */
    uint32_t budget; /* leaves, for each root */
    branch_rule rule;

    /* If not NULL, called for each solution up to the limit, before it is counted. */
    void (*visit)(void *user, size_t root, const node *solution);
    void *user;
} forest;

#define UNFINISHED BKT_SUDOKU9_UNFINISHED

/* With BRANCH_FIRST, each root's solutions come in lexicographic order. False on a stop. */
bool bkt_sudoku9_search_forest(bkt_sudoku9 *solver, const forest *job);

#endif
