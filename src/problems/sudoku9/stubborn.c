/* The search of last resort. With few givens, a contradiction can hide in a corner while the quick
 * search tries every filling of the rest. This one is slower at each node, but branches where it
 * has failed before, and starts again from time to time. */
#include <string.h>

#include "problems/sudoku9/single.h"

/* A need is met by exactly one candidate: a cell's digit, or a digit's place in a row, a column
 * or a box. A candidate is 9 * cell + digit. */
enum { NEEDS = 4 * CELLS, FIRST_RUN = 32 };

typedef struct {
    uint8_t size[NEEDS];
    uint16_t last[NEEDS]; /* one of its candidates */
} census;

static void take_census(const node *n, census *c) {
    memset(c->size, 0, sizeof c->size);
    for (unsigned cell = 0; cell < CELLS; cell++)
        for (unsigned digits = node_digits(n, cell); digits; digits &= digits - 1) {
            unsigned digit = __builtin_ctz(digits);
            unsigned needs[4] = {cell, CELLS + cell / 9 * 9 + digit,
                                 2 * CELLS + cell % 9 * 9 + digit,
                                 3 * CELLS + CELL_BOX(cell) * 9 + digit};
            for (unsigned i = 0; i < 4; i++) {
                c->size[needs[i]]++;
                c->last[needs[i]] = 9 * cell + digit;
            }
        }
}

/* The open need with the fewest candidates for its weight, or NEEDS in a solution. */
static unsigned tightest(const census *c, const uint64_t *weights) {
    unsigned best = NEEDS;
    for (unsigned need = 0; need < NEEDS; need++)
        if (c->size[need] > 1 &&
            (best == NEEDS || c->size[need] * weights[best] < c->size[best] * weights[need]))
            best = need;
    return best;
}

unsigned bkt_sudoku9_find_stubbornly(const narrow_kernel *kernel, const node *root, unsigned limit,
                                     node *solution) {
    uint64_t weights[NEEDS], run = FIRST_RUN, failures = 0;
    for (unsigned need = 0; need < NEEDS; need++)
        weights[need] = 1;
    node stack[MAX_DEPTH];
    uint16_t made_by[MAX_DEPTH] = {0}; /* the need whose branch made each node */
    unsigned depth = 1, found = 0;
    for (stack[0] = *root; depth > 0 && found < limit;) {
        node *n = &stack[--depth];
        if (!kernel->infer(n)) {
            weights[made_by[depth]]++;
            if (++failures == run && depth > 0) {
                run *= 2;
                stack[0] = *root;
                depth = 1;
            }
            continue;
        }
        census c;
        take_census(n, &c);
        unsigned need = tightest(&c, weights);
        if (need == NEEDS) {
            /* A later run may meet the first solution again. */
            if (found == 0)
                *solution = *n;
            found += found == 0 || memcmp(solution->words, n->words, sizeof n->words) != 0;
            continue;
        }
        unsigned cell = c.last[need] / 9, digit = 1U << c.last[need] % 9;
        n[1] = n[0];
        node_set(&n[0], cell, node_digits(n, cell) & ~digit);
        node_set(&n[1], cell, digit);
        made_by[depth] = made_by[depth + 1] = need;
        depth += 2;
    }
    return found;
}
