/* Each technique removes the marks that it can, and says whether there were any. */
#include "problems/sudoku/techniques.h"

#include <string.h>

enum { MAX_SIZE = BKT_LATIN_MAX_ORDER, MAX_SUBSET = 4 };

static bool remove_marks(bkt_candidates *state, unsigned cell, bkt_marks marks) {
    bool any = (state->marks[cell] & marks) != 0;
    state->marks[cell] &= ~marks;
    return any;
}

/* Values that `unit` can hold only where it crosses `other` leave the rest of `other`. */
static bool lock_crossing(bkt_candidates *state, unsigned unit, unsigned other) {
    const bkt_sudoku_rules *rules = state->rules;
    const uint16_t *cells = bkt_unit_cells(rules, unit);
    bkt_marks inside = 0;
    bkt_marks outside = 0;
    for (unsigned i = 0; i < rules->size; i++) {
        *(bkt_cell_in_unit(rules, cells[i], other) ? &inside : &outside) |= state->marks[cells[i]];
    }
    bkt_marks locked = inside & ~outside;
    bool progress = false;
    cells = bkt_unit_cells(rules, other);
    for (unsigned i = 0; locked && i < rules->size; i++) {
        if (!bkt_cell_in_unit(rules, cells[i], unit)) {
            progress |= remove_marks(state, cells[i], locked);
        }
    }
    return progress;
}

static bool locked_candidates(bkt_candidates *state) {
    const bkt_sudoku_rules *rules = state->rules;
    bool progress = false;
    /* Rows and columns cross in one cell, which singles cover; so one side is a later unit. */
    for (unsigned unit = 2 * rules->size; unit < rules->unit_count; unit++) {
        uint8_t shared[3 * MAX_SIZE] = {0}; /* open cells in common with each earlier unit */
        const uint16_t *cells = bkt_unit_cells(rules, unit);
        for (unsigned i = 0; i < rules->size; i++) {
            const uint16_t *other = rules->cell_units[cells[i]].units;
            for (; !state->grid[cells[i]] && *other != unit; other++) {
                if (++shared[*other] == 2) {
                    progress |= lock_crossing(state, unit, *other);
                    progress |= lock_crossing(state, *other, unit);
                }
            }
        }
    }
    return progress;
}

/* Naked subsets, hidden subsets and fish are one argument. Each set must take a different member,
 * so if k sets have only k members between them, no other set can take one of those. */
static bool exclude_subsets(bkt_marks *sets, unsigned size, unsigned k) {
    unsigned small[MAX_SIZE];
    unsigned count = 0;
    for (unsigned i = 0; i < size; i++) {
        if (sets[i] && bkt_marks_count(sets[i]) <= k) {
            small[count++] = i;
        }
    }
    unsigned next[MAX_SUBSET] = {0}; /* at each depth, one past the place in `small` now chosen */
    bkt_marks members[MAX_SUBSET] = {0};
    bool progress = false;
    for (int depth = 0; depth >= 0;) {
        if (next[depth] == count) {
            depth--;
            continue;
        }
        bkt_marks joined = members[depth] | sets[small[next[depth]++]];
        if (bkt_marks_count(joined) > k) {
            continue;
        }
        if ((unsigned)depth + 1 < k) {
            next[depth + 1] = next[depth];
            members[++depth] = joined;
            continue;
        }
        for (unsigned i = 0; i < size; i++) {
            if ((sets[i] & joined) && (sets[i] & ~joined)) {
                sets[i] &= ~joined;
                progress = true;
            }
        }
    }
    return progress;
}

static void transpose(const bkt_marks *sets, unsigned size, bkt_marks *result) {
    memset(result, 0, size * sizeof *result);
    for (unsigned i = 0; i < size; i++) {
        for (bkt_marks rest = sets[i]; rest; rest &= rest - 1) {
            result[bkt_marks_first(rest)] |= bkt_marks_of(i);
        }
    }
}

/* Applies the argument to the rows of a square of bits, and then to its columns. */
static bool exclude_both_ways(bkt_marks *sets, unsigned size, unsigned k) {
    bkt_marks turned[MAX_SIZE];
    bool progress = exclude_subsets(sets, size, k);
    transpose(sets, size, turned);
    if (exclude_subsets(turned, size, k)) {
        transpose(turned, size, sets);
        return true;
    }
    return progress;
}

/* Naked and hidden pairs, triples or quads. */
static bool subsets(bkt_candidates *state, unsigned k) {
    const bkt_sudoku_rules *rules = state->rules;
    bool progress = false;
    for (unsigned unit = 0; unit < rules->unit_count; unit++) {
        /* With fewer than 2k open cells, the other cells are a smaller subset of the other kind. */
        if (rules->size - bkt_marks_count(state->placed[unit]) < 2 * k) {
            continue;
        }
        const uint16_t *cells = bkt_unit_cells(rules, unit);
        bkt_marks sets[MAX_SIZE];
        for (unsigned i = 0; i < rules->size; i++) {
            sets[i] = state->marks[cells[i]];
        }
        if (exclude_both_ways(sets, rules->size, k)) {
            for (unsigned i = 0; i < rules->size; i++) {
                state->marks[cells[i]] = sets[i];
            }
            progress = true;
        }
    }
    return progress;
}

/* X-wing when k is 2, swordfish when it is 3. */
static bool fish(bkt_candidates *state, unsigned k) {
    unsigned size = state->rules->size;
    bool progress = false;
    for (unsigned value = 0; value < size; value++) {
        bkt_marks mark = bkt_marks_of(value);
        bkt_marks columns[MAX_SIZE];
        for (unsigned row = 0; row < size; row++) {
            columns[row] = 0;
            for (unsigned column = 0; column < size && !(state->placed[row] & mark); column++) {
                columns[row] |=
                    state->marks[(row * size) + column] & mark ? bkt_marks_of(column) : 0;
            }
        }
        if (!exclude_both_ways(columns, size, k)) {
            continue;
        }
        for (unsigned cell = 0; cell < size * size; cell++) {
            if (!(columns[cell / size] & bkt_marks_of(cell % size))) {
                progress |= remove_marks(state, cell, mark);
            }
        }
    }
    return progress;
}

static bool sees(const bkt_sudoku_rules *rules, unsigned cell, unsigned other) {
    const bkt_cell_units *own = &rules->cell_units[cell];
    for (unsigned k = 0; k < own->count && cell != other; k++) {
        if (bkt_cell_in_unit(rules, other, own->units[k])) {
            return true;
        }
    }
    return false;
}

/* One of the two wings holds `value`, so no cell that sees both can. */
static bool clear_between(bkt_candidates *state, unsigned wing, unsigned other, bkt_marks value) {
    const bkt_sudoku_rules *rules = state->rules;
    const bkt_cell_units *own = &rules->cell_units[wing];
    bool progress = false;
    for (unsigned k = 0; k < own->count; k++) {
        const uint16_t *cells = bkt_unit_cells(rules, own->units[k]);
        for (unsigned i = 0; i < rules->size; i++) {
            if (cells[i] != wing && sees(rules, cells[i], other)) {
                progress |= remove_marks(state, cells[i], value);
            }
        }
    }
    return progress;
}

/* The pivot holds x or y, and sees wings that hold x or z, and y or z. */
static bool xy_wing_at(bkt_candidates *state, unsigned pivot) {
    const bkt_sudoku_rules *rules = state->rules;
    const bkt_cell_units *own = &rules->cell_units[pivot];
    const bkt_marks *marks = state->marks;
    uint16_t wings[BKT_MAX_CELL_UNITS * MAX_SIZE];
    unsigned count = 0;
    for (unsigned k = 0; k < own->count; k++) {
        const uint16_t *cells = bkt_unit_cells(rules, own->units[k]);
        for (unsigned i = 0; i < rules->size; i++) {
            bkt_marks wing = marks[cells[i]];
            if ((wing & marks[pivot]) && wing != marks[pivot] && bkt_marks_count(wing) == 2) {
                wings[count++] = cells[i];
            }
        }
    }
    for (unsigned i = 0; i < count; i++) {
        for (unsigned j = 0; j < i; j++) {
            if ((marks[wings[i]] ^ marks[wings[j]]) == marks[pivot] &&
                clear_between(state, wings[i], wings[j], marks[wings[i]] & marks[wings[j]])) {
                return true;
            }
        }
    }
    return false;
}

static bool xy_wings(bkt_candidates *state) {
    bool progress = false;
    for (unsigned cell = 0; cell < state->rules->cell_count; cell++) {
        progress |= bkt_marks_count(state->marks[cell]) == 2 && xy_wing_at(state, cell);
    }
    return progress;
}

bkt_sudoku_verdict bkt_apply_techniques(bkt_candidates *state, bkt_sudoku_verdict hardest) {
    bkt_sudoku_verdict needed = BKT_SUDOKU_EASY;
    while (bkt_candidates_fill_singles(state)) {
        if (!state->open) {
            return needed;
        }
        if (hardest >= BKT_SUDOKU_MEDIUM && (locked_candidates(state) || subsets(state, 2))) {
            needed = needed == BKT_SUDOKU_EASY ? BKT_SUDOKU_MEDIUM : needed;
        } else if (hardest >= BKT_SUDOKU_HARD &&
                   (xy_wings(state) || subsets(state, 3) || fish(state, 2) || fish(state, 3) ||
                    subsets(state, MAX_SUBSET))) {
            needed = BKT_SUDOKU_HARD;
        } else {
            return BKT_SUDOKU_EXPERT;
        }
    }
    return BKT_SUDOKU_NONE;
}
