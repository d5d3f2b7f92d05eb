/* A puzzle as exact cover. Singles are filled first. The items are the open cells, then for each
 * unit the values that it lacks; an option writes one value into one cell. */
#include <stdlib.h>

#include "problems/cover/solver.h"
#include "problems/sudoku/puzzle.h"
#include "search/random.h"

typedef struct {
    bkt_candidates state;
    bkt_buffer
        placements; /* for each option, a uint32_t: the cell, and in the low byte the value */
} translation;

static void free_translation(void *user) {
    translation *self = user;
    bkt_candidates_close(&self->state);
    bkt_buffer_free(&self->placements);
    free(self);
}

static size_t write_grid(const void *user, const uint32_t *options, size_t count,
                         uint32_t *values) {
    const translation *self = user;
    const uint32_t *placements = (const uint32_t *)self->placements.data;
    unsigned cells = self->state.rules->cell_count;
    for (unsigned cell = 0; cell < cells; cell++)
        values[cell] = self->state.grid[cell];
    for (size_t i = 0; i < count; i++)
        values[placements[options[i]] >> 8] = placements[options[i]] & 0xFF;
    return cells;
}

static void list_placements(translation *self) {
    const bkt_candidates *state = &self->state;
    for (unsigned cell = 0; cell < state->rules->cell_count; cell++) {
        for (bkt_marks rest = state->marks[cell]; rest; rest &= rest - 1) {
            uint32_t placement = cell << 8 | (bkt_marks_first(rest) + 1);
            bkt_buffer_append(&self->placements, &placement, sizeof placement);
        }
    }
}

static void fill_cover(bkt_cover *cover, translation *self, uint64_t shuffle) {
    const bkt_candidates *state = &self->state;
    const bkt_sudoku_rules *rules = state->rules;
    uint16_t cell_items[BKT_LATIN_MAX_ORDER * BKT_LATIN_MAX_ORDER];
    uint32_t first_unit_items[3 * BKT_LATIN_MAX_ORDER], count = 0;
    for (unsigned cell = 0; cell < rules->cell_count; count += !state->grid[cell++])
        cell_items[cell] = (uint16_t)count;
    for (unsigned unit = 0; unit < rules->unit_count; unit++) {
        first_unit_items[unit] = count;
        count += rules->size - bkt_marks_count(state->placed[unit]);
    }
    bkt_cover_add_primary(cover, count, 1, 1, NULL);
    uint32_t *numbers = malloc((count + 1) * sizeof *numbers);
    uint32_t *placements = (uint32_t *)self->placements.data;
    size_t options = self->placements.size / sizeof *placements;
    if (!numbers) {
        self->placements.failed = true;
        return;
    }
    for (uint32_t item = 0; item < count; item++)
        numbers[item] = item;
    if (shuffle) {
        bkt_random random = {shuffle};
        bkt_random_shuffle(&random, numbers, count);
        bkt_random_shuffle(&random, placements, options);
    }
    for (size_t i = 0; i < options; i++) {
        unsigned cell = placements[i] >> 8;
        bkt_marks smaller = bkt_marks_below((placements[i] & 0xFF) - 1);
        const bkt_cell_units *own = &rules->cell_units[cell];
        uint32_t items[1 + BKT_MAX_CELL_UNITS] = {numbers[cell_items[cell]]};
        for (unsigned k = 0; k < own->count; k++)
            items[1 + k] = numbers[first_unit_items[own->units[k]] +
                                   bkt_marks_count(smaller & ~state->placed[own->units[k]])];
        bkt_cover_add_option(cover, items, NULL, 1U + own->count, NULL);
    }
    free(numbers);
}

/* Numbers that no given names are interchangeable. This finds a unit that lacks only such numbers,
 * at least two, or returns NULL. */
static const uint16_t *find_free_unit(const bkt_puzzle *puzzle) {
    const bkt_sudoku_rules *rules = &puzzle->rules;
    bkt_marks named = 0;
    for (unsigned cell = 0; cell < rules->cell_count; cell++)
        named |= puzzle->givens[cell] ? bkt_marks_of(puzzle->givens[cell] - 1U) : 0;
    unsigned free_numbers = rules->size - bkt_marks_count(named);
    for (unsigned unit = 0; unit < rules->unit_count && free_numbers > 1; unit++) {
        unsigned blanks = 0;
        for (unsigned i = 0; i < rules->size; i++)
            blanks += !puzzle->givens[bkt_unit_cells(rules, unit)[i]];
        if (blanks == free_numbers)
            return bkt_unit_cells(rules, unit);
    }
    return NULL;
}

static void *translate(bkt_run *run, const bkt_puzzle *puzzle, mpz_srcptr weight) {
    /* These outlive the call, which `puzzle` need not. */
    const bkt_sudoku_rules *rules = &((const bkt_puzzle *)run->job->problem)->rules;
    translation *self = calloc(1, sizeof *self);
    if (!self) {
        bkt_run_out_of_memory(run);
        return NULL;
    }
    bkt_cover *cover = bkt_candidates_open(&self->state, rules) ? bkt_cover_new() : NULL;
    if (cover && bkt_puzzle_reduce(puzzle, &self->state)) {
        list_placements(self);
        fill_cover(cover, self, puzzle->shuffle);
    } else {
        bkt_cover_add_primary(cover, 1, 1, 1, NULL); /* with no option to cover it */
    }
    return bkt_cover_prepare(run, &(bkt_cover_job){.cover = self->placements.failed ? NULL : cover,
                                                   .owned = cover,
                                                   .row = write_grid,
                                                   .max_row = puzzle->rules.cell_count,
                                                   .user = self,
                                                   .weight = weight,
                                                   .free_user = free_translation});
}

static void *prepare(bkt_run *run) {
    return translate(run, (const bkt_puzzle *)run->job->problem, NULL);
}

bool bkt_sudoku_has_free_unit(const bkt_puzzle *puzzle) {
    return find_free_unit(puzzle) != NULL;
}

/* Puts the free numbers in order in their unit. Each solution then stands for all their orders. */
static void *prepare_ordered(bkt_run *run) {
    bkt_puzzle ordered = *(const bkt_puzzle *)run->job->problem;
    uint8_t grid[BKT_LATIN_MAX_ORDER * BKT_LATIN_MAX_ORDER];
    const uint16_t *cells = find_free_unit(&ordered);
    ordered.givens = memcpy(grid, ordered.givens, ordered.rules.cell_count);
    unsigned placed = 0;
    for (unsigned i = 0, value = 1; i < ordered.rules.size; i++) {
        while (!grid[cells[i]] && memchr(grid, (int)value, ordered.rules.cell_count))
            value++;
        placed += !grid[cells[i]];
        grid[cells[i]] = grid[cells[i]] ? grid[cells[i]] : (uint8_t)value;
    }
    mpz_t orders;
    mpz_init(orders);
    mpz_fac_ui(orders, placed);
    void *shared = translate(run, &ordered, orders);
    mpz_clear(orders);
    return shared;
}

const bkt_solver bkt_sudoku_cover_solver = BKT_COVER_SOLVER("sudoku/cover", prepare);
const bkt_solver bkt_sudoku_ordered_solver = BKT_COVER_SOLVER("sudoku/ordered", prepare_ordered);
