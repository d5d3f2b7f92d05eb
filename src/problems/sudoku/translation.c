/* A puzzle as exact cover. Singles are filled first. The items are the open cells, then for each
 * unit the values that it lacks; an option writes one value into one cell. */
#include <stdlib.h>

#include "problems/cover/solver.h"
#include "problems/sudoku/puzzle.h"
#include "problems/sudoku/repair.h"

typedef struct {
    bkt_candidates state;
    bkt_buffer
        placements; /* for each option, a uint32_t: the cell, and in the low byte the value */
} translation;

typedef struct {
    bkt_cover *cover;
    translation *result;
    uint32_t first_items[3 * BKT_LATIN_MAX_ORDER]; /* of each unit */
} builder;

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

static void add_option(builder *self, uint32_t cell_item, unsigned cell, unsigned mark) {
    const bkt_candidates *state = &self->result->state;
    const bkt_cell_units *own = &state->rules->cell_units[cell];
    uint32_t items[1 + BKT_MAX_CELL_UNITS] = {cell_item};
    for (unsigned k = 0; k < own->count; k++)
        items[1 + k] = self->first_items[own->units[k]] +
                       bkt_marks_count(~state->placed[own->units[k]] & bkt_marks_below(mark));
    bkt_cover_add_option(self->cover, items, NULL, 1U + own->count, NULL);
    uint32_t placement = cell << 8 | (mark + 1);
    bkt_buffer_append(&self->result->placements, &placement, sizeof placement);
}

/* In each cell the value of `guide`, if there is one, comes first; then the others, ascending. */
static void add_options(bkt_run *run, builder *self, const uint8_t *guide) {
    const bkt_candidates *state = &self->result->state;
    const bkt_sudoku_rules *rules = state->rules;
    uint32_t items = state->open;
    for (unsigned unit = 0; unit < rules->unit_count; unit++) {
        self->first_items[unit] = items;
        items += rules->size - bkt_marks_count(state->placed[unit]);
    }
    bkt_cover_add_primary(self->cover, items, 1, 1, NULL);
    for (unsigned pass = !guide; pass < 2 && !bkt_run_stopped(run); pass++) {
        uint32_t cell_item = 0;
        for (unsigned cell = 0; cell < rules->cell_count; cell++) {
            bkt_marks guided = guide ? bkt_marks_of(guide[cell] - 1U) : 0;
            for (bkt_marks rest = state->marks[cell] & (pass ? ~guided : guided); rest;
                 rest &= rest - 1)
                add_option(self, cell_item, cell, bkt_marks_first(rest));
            cell_item += !state->grid[cell];
        }
    }
}

/* A tree search that starts from a known solution finds others at once. A search that can resume
 * has no such guide, since its tasks must not depend on how the local search is tuned. */
static uint8_t *find_guide(bkt_run *run, const bkt_puzzle *puzzle, const bkt_candidates *state) {
    const bkt_job *job = run->job;
    if (job->resumable || puzzle->no_repair || (job->counting && job->limit == UINT64_MAX) ||
        !bkt_puzzle_is_loose(puzzle))
        return NULL;
    uint8_t *guide = bkt_run_alloc(run, puzzle->rules.cell_count, 1);
    bkt_random random = bkt_random_stream(0, 0);
    if (guide && bkt_repair(run, state, &random, guide))
        return guide;
    bkt_run_free(guide);
    return NULL;
}

static void *prepare(bkt_run *run) {
    const bkt_puzzle *puzzle = (const bkt_puzzle *)run->job->problem;
    builder self = {.result = calloc(1, sizeof(translation))};
    if (!self.result) {
        bkt_run_out_of_memory(run);
        return NULL;
    }
    bkt_candidates *state = &self.result->state;
    if (bkt_candidates_open(state, &puzzle->rules)) {
        self.cover = bkt_cover_new();
        if (bkt_puzzle_reduce(puzzle, state)) {
            uint8_t *guide = find_guide(run, puzzle, state);
            add_options(run, &self, guide);
            bkt_run_free(guide);
        } else {
            bkt_cover_add_primary(self.cover, 1, 1, 1, NULL); /* with no option to cover it */
        }
    }
    return bkt_cover_prepare(run, &(bkt_cover_job){
                                      .cover = self.result->placements.failed ? NULL : self.cover,
                                      .owned = self.cover,
                                      .row = write_grid,
                                      .max_row = puzzle->rules.cell_count,
                                      .user = self.result,
                                      .free_user = free_translation,
                                  });
}

const bkt_solver bkt_sudoku_cover_solver = BKT_COVER_SOLVER("sudoku/cover", prepare);
