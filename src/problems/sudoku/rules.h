/* One notion of rules for every sudoku and for Latin squares: a list of units, each of which holds
 * every number once. Cells count row by row from 0. A grid holds 1 to size, or 0 for a blank.
 */
#ifndef BKT_SUDOKU_RULES_H
#define BKT_SUDOKU_RULES_H

#include "backtrack/latin.h"
#include "search/problem.h"

/* A row, a column, a region and both diagonals. */
enum { BKT_MAX_CELL_UNITS = 5 };

typedef struct {
    uint16_t count;
    uint16_t units[BKT_MAX_CELL_UNITS]; /* ascending, so the row and the column come first */
} bkt_cell_units;

/* Units are numbered: rows, columns, boxes or regions if any, diagonals if any. */
typedef struct {
    unsigned size;
    unsigned cell_count;
    unsigned unit_count;
    bool from_zero;
    bool jigsaw;
    bool has_regions; /* boxes count as regions */
    bool diagonal;
    bool classic; /* 9x9 with 3x3 boxes and nothing else, which has kernels of its own */
    uint16_t *unit_cells;
    bkt_cell_units *cell_units;
} bkt_sudoku_rules;

/* Checks a shape, and makes its rules. Clear them after any result. */
bkt_status bkt_rules_init(bkt_sudoku_rules *rules, const bkt_sudoku_shape *shape, bkt_error *error);
void bkt_rules_clear(bkt_sudoku_rules *rules);
void bkt_rules_fingerprint(const bkt_sudoku_rules *rules, bkt_fingerprint *fingerprint);

/* Whether its rules would be `classic`. */
bool bkt_shape_is_classic(const bkt_sudoku_shape *shape);

/* Whether no number is above the size. */
static inline bool bkt_grid_in_range(const bkt_sudoku_rules *rules, const uint8_t *grid,
                                     size_t cells) {
    uint8_t most = 0;
    for (size_t cell = 0; cell < cells; cell++)
        most = grid[cell] > most ? grid[cell] : most;
    return most <= rules->size;
}

/* The same, as a status. */
bkt_status bkt_grid_check(const bkt_sudoku_rules *rules, const uint8_t *grid, bkt_error *error);

/* Draws the numbers of `grid`, those that are also in `givens` as givens. */
void bkt_grid_draw(const bkt_sudoku_rules *rules, const uint8_t *givens, const uint8_t *grid,
                   bkt_picture *picture);

/* The number that people know a value by. */
static inline unsigned bkt_shown_number(const bkt_sudoku_rules *rules, unsigned value) {
    return value - rules->from_zero;
}

static inline const uint16_t *bkt_unit_cells(const bkt_sudoku_rules *rules, unsigned unit) {
    return rules->unit_cells + ((size_t)unit * rules->size);
}

static inline bool bkt_cell_in_unit(const bkt_sudoku_rules *rules, unsigned cell, unsigned unit) {
    const bkt_cell_units *own = &rules->cell_units[cell];
    for (unsigned k = 0; k < own->count; k++) {
        if (own->units[k] == unit) {
            return true;
        }
    }
    return false;
}

/* "row", "column", "box", "region" or "diagonal". */
const char *bkt_unit_kind(const bkt_sudoku_rules *rules, unsigned unit);

#endif
