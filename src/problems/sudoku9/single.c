#include "problems/sudoku9/single.h"

/* In nodes. The hardest puzzles known take a few hundred, and seldom a thousand. */
enum { QUICK_BUDGET = 2000, LEAST_BUDGET = 200 };

unsigned bkt_sudoku9_find(const narrow_kernel *kernel, const node *root, unsigned limit,
                          node *solution) {
    unsigned found = kernel->search(root, BRANCH_CROWDED, limit, QUICK_BUDGET, solution);
    return found == GAVE_UP ? bkt_sudoku9_find_stubbornly(kernel, root, limit, solution) : found;
}

/* Searching in reading order is quick where solutions abound, but can thrash. Then a better search
 * settles the first open cell, and it is tried again. */
void bkt_sudoku9_find_least(const narrow_kernel *kernel, const node *root, node *solution) {
    node rest = *root;
    for (unsigned cell = 0;; cell++) {
        if (kernel->search(&rest, BRANCH_FIRST, 1, LEAST_BUDGET, solution) != GAVE_UP)
            return;
        kernel->infer(&rest);
        while (__builtin_popcount(node_digits(&rest, cell)) == 1)
            cell++;
        unsigned digits = node_digits(&rest, cell);
        do {
            node_set(&rest, cell, digits & -digits);
            digits &= digits - 1;
        } while (digits && !bkt_sudoku9_find(kernel, &rest, 1, solution));
    }
}

unsigned bkt_sudoku9_solve_one(bkt_isa isa, const uint8_t *puzzle, uint8_t zero, unsigned limit,
                               uint8_t *solution) {
    const narrow_kernel *kernel = BKT_PICK_KERNEL(isa, &bkt_sudoku9_narrow);
    node root, answer;
    bkt_sudoku9_node_read(&root, puzzle, zero);
    unsigned found = bkt_sudoku9_find(kernel, &root, limit, &answer);
    if (solution && found > 1)
        bkt_sudoku9_find_least(kernel, &root, &answer);
    if (solution && found > 0)
        bkt_sudoku9_node_write(&answer, solution, zero);
    return found;
}
