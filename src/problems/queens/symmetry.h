/* The eight symmetries of a square. Number s first exchanges rows and columns if it has TRANSPOSE,
 * and then mirrors. A set of them has bit s for each; the identity, 0, is never in one. */
#ifndef BKT_PROBLEMS_QUEENS_SYMMETRY_H
#define BKT_PROBLEMS_QUEENS_SYMMETRY_H

#include <stdbool.h>
#include <stdint.h>

enum { MIRROR_COLUMNS = 1, MIRROR_ROWS = 2, TRANSPOSE = 4, ALL_SYMMETRIES = 0xFE };

/* Those that map the squares to themselves. */
unsigned bkt_queens_symmetries(uint32_t size, const uint8_t *squares);

/* Whether no image of a solution is lexicographically less. `scratch` has `size` words. */
bool bkt_queens_is_least(uint32_t size, const uint32_t *columns, unsigned symmetries,
                         uint32_t *scratch);

/* Replaces a solution by its least image. `scratch` has 2 * `size` words. */
void bkt_queens_make_least(uint32_t size, uint32_t *columns, unsigned symmetries,
                           uint32_t *scratch);

#endif
