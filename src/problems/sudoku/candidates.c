#include "problems/sudoku/candidates.h"

#include <stdlib.h>
#include <string.h>

bool bkt_candidates_open(bkt_candidates *state, const bkt_sudoku_rules *rules) {
    *state = (bkt_candidates){
        .rules = rules,
        .grid = malloc(rules->cell_count),
        .marks = malloc(rules->cell_count * sizeof(bkt_marks)),
        .placed = malloc(rules->unit_count * sizeof(bkt_marks)),
    };
    return state->grid && state->marks && state->placed;
}

void bkt_candidates_close(bkt_candidates *state) {
    free(state->grid);
    free(state->marks);
    free(state->placed);
}

bool bkt_candidates_load(bkt_candidates *state, const uint8_t *grid) {
    const bkt_sudoku_rules *rules = state->rules;
    memcpy(state->grid, grid, rules->cell_count);
    memset(state->placed, 0, rules->unit_count * sizeof(bkt_marks));
    for (unsigned cell = 0; cell < rules->cell_count; cell++) {
        if (!grid[cell]) {
            continue;
        }
        const bkt_cell_units *own = &rules->cell_units[cell];
        bkt_marks value = bkt_marks_of(grid[cell] - 1U);
        for (unsigned k = 0; k < own->count; k++) {
            if (state->placed[own->units[k]] & value) {
                return false;
            }
            state->placed[own->units[k]] |= value;
        }
    }
    state->open = 0;
    for (unsigned cell = 0; cell < rules->cell_count; cell++) {
        state->marks[cell] = grid[cell] ? 0 : bkt_candidates_unplaced(state, cell);
        state->open += !grid[cell];
    }
    return true;
}

/* `value` is a set of one, among the cell's marks. */
static void fill(bkt_candidates *state, unsigned cell, bkt_marks value) {
    const bkt_sudoku_rules *rules = state->rules;
    const bkt_cell_units *own = &rules->cell_units[cell];
    for (unsigned k = 0; k < own->count; k++) {
        const uint16_t *cells = bkt_unit_cells(rules, own->units[k]);
        for (unsigned i = 0; i < rules->size; i++) {
            state->marks[cells[i]] &= ~value;
        }
        state->placed[own->units[k]] |= value;
    }
    state->grid[cell] = (uint8_t)(bkt_marks_first(value) + 1);
    state->marks[cell] = 0;
    state->open--;
}

static bool fill_naked_singles(bkt_candidates *state) {
    for (unsigned cell = 0; cell < state->rules->cell_count; cell++) {
        bkt_marks marks = state->marks[cell];
        /* One test, since which cells are filled cannot be predicted. */
        if (state->grid[cell] | (marks & (marks - 1))) {
            continue;
        }
        if (!marks) {
            return false;
        }
        fill(state, cell, marks);
    }
    return true;
}

static bool fill_hidden_singles(bkt_candidates *state, unsigned unit) {
    unsigned size = state->rules->size;
    bkt_marks missing = bkt_marks_below(size) & ~state->placed[unit];
    if (!missing) {
        return true;
    }
    const uint16_t *cells = bkt_unit_cells(state->rules, unit);
    bkt_marks once = 0;
    bkt_marks twice = 0;
    for (unsigned i = 0; i < size; i++) {
        twice |= once & state->marks[cells[i]];
        once |= state->marks[cells[i]];
    }
    if (missing & ~once) {
        return false;
    }
    for (unsigned i = 0; i < size && once != twice; i++) {
        bkt_marks single = state->marks[cells[i]] & ~twice;
        if (single & (single - 1)) {
            return false;
        }
        if (single) {
            fill(state, cells[i], single);
        }
    }
    return true;
}

bool bkt_candidates_fill_singles(bkt_candidates *state) {
    for (unsigned before = 0; state->open && state->open != before;) {
        before = state->open;
        if (!fill_naked_singles(state)) {
            return false;
        }
        for (unsigned unit = 0; unit < state->rules->unit_count; unit++) {
            if (!fill_hidden_singles(state, unit)) {
                return false;
            }
        }
    }
    return true;
}
