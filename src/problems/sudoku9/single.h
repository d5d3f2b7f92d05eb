/* One puzzle at a time, on the narrow kernel. */
#ifndef BKT_SUDOKU9_SINGLE_H
#define BKT_SUDOKU9_SINGLE_H

#include "problems/sudoku9/kernel.h"

/* Returns the smaller of `limit`, 1 or 2, and the number of solutions, and keeps any one of them.
 */
unsigned bkt_sudoku9_find(const narrow_kernel *kernel, const node *root, unsigned limit,
                          node *solution);

/* The same, for a root on which the quick search gave up. */
unsigned bkt_sudoku9_find_stubbornly(const narrow_kernel *kernel, const node *root, unsigned limit,
                                     node *solution);

/* The root must have a solution. */
void bkt_sudoku9_find_least(const narrow_kernel *kernel, const node *root, node *solution);

#endif
