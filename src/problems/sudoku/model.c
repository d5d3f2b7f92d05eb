/* The plain search: take the open cell with the fewest values left, and try each number in it. */
#include <stdio.h>
#include <stdlib.h>

#include "problems/sudoku/puzzle.h"

/* Only `grid`, `placed` and `open` of the candidates are kept up to date. */
typedef struct {
    const bkt_puzzle *puzzle;
    bkt_candidates now;
    bool clash;
} board;

/* A choice is a cell, and in its low byte a value. */
static unsigned cell_of(bkt_choice choice) {
    return choice >> 8;
}

static unsigned value_of(bkt_choice choice) {
    return choice & 0xFF;
}

static void close_board(void *state) {
    board *self = state;
    bkt_candidates_close(&self->now);
    free(self);
}

static void *open_board(void *user) {
    board *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    self->puzzle = user;
    if (!bkt_candidates_open(&self->now, &self->puzzle->rules)) {
        close_board(self);
        return NULL;
    }
    self->clash = !bkt_candidates_load(&self->now, self->puzzle->givens);
    return self;
}

static size_t list_choices(void *state, bkt_choice *choices) {
    const board *self = state;
    const bkt_sudoku_rules *rules = self->now.rules;
    if (self->clash || !self->now.open)
        return 0;
    unsigned best = 0, fewest = rules->size + 1;
    for (unsigned cell = 0; cell < rules->cell_count && fewest > 1; cell++) {
        if (self->now.grid[cell])
            continue;
        unsigned left = bkt_marks_count(bkt_candidates_unplaced(&self->now, cell));
        if (left < fewest) {
            fewest = left;
            best = cell;
        }
    }
    for (unsigned value = 1; value <= rules->size; value++)
        choices[value - 1] = best << 8 | value;
    return rules->size;
}

static bool refuse(void *state, bkt_choice choice, char *reason) {
    const board *self = state;
    const bkt_sudoku_rules *rules = self->now.rules;
    const bkt_cell_units *own = &rules->cell_units[cell_of(choice)];
    for (unsigned k = 0; k < own->count; k++) {
        if (!(self->now.placed[own->units[k]] & bkt_marks_of(value_of(choice) - 1)))
            continue;
        if (reason) {
            const uint16_t *holder = bkt_unit_cells(rules, own->units[k]);
            while (self->now.grid[*holder] != value_of(choice))
                holder++;
            snprintf(reason, BKT_LABEL_SIZE, "same %s as %u,%u",
                     bkt_unit_kind(rules, own->units[k]), *holder / rules->size + 1,
                     *holder % rules->size + 1);
        }
        return true;
    }
    return false;
}

static void toggle(board *self, bkt_choice choice) {
    const bkt_cell_units *own = &self->now.rules->cell_units[cell_of(choice)];
    for (unsigned k = 0; k < own->count; k++)
        self->now.placed[own->units[k]] ^= bkt_marks_of(value_of(choice) - 1);
    self->now.grid[cell_of(choice)] ^= (uint8_t)value_of(choice);
}

static void apply(void *state, bkt_choice choice) {
    board *self = state;
    toggle(self, choice);
    self->now.open--;
}

static void undo(void *state, bkt_choice choice) {
    board *self = state;
    toggle(self, choice);
    self->now.open++;
}

static bool solved(void *state) {
    const board *self = state;
    return !self->clash && !self->now.open;
}

static size_t write_row(void *state, uint32_t *values) {
    const board *self = state;
    for (unsigned cell = 0; cell < self->now.rules->cell_count; cell++)
        values[cell] = self->now.grid[cell];
    return self->now.rules->cell_count;
}

static void name_choice(void *state, bkt_choice choice, char *name) {
    const bkt_sudoku_rules *rules = ((const board *)state)->now.rules;
    snprintf(name, BKT_LABEL_SIZE, "%u at %u,%u", bkt_shown_number(rules, value_of(choice)),
             cell_of(choice) / rules->size + 1, cell_of(choice) % rules->size + 1);
}

static void describe(void *state, bkt_picture *picture) {
    const board *self = state;
    bkt_grid_draw(self->now.rules, self->puzzle->givens, self->now.grid, picture);
    if (self->clash)
        bkt_picture_caption(picture, "the givens clash");
}

bkt_model bkt_puzzle_model(const bkt_sudoku_rules *rules) {
    return (bkt_model){
        .open = open_board,
        .close = close_board,
        .choices = list_choices,
        .apply = apply,
        .undo = undo,
        .solved = solved,
        .refuse = refuse,
        .row = write_row,
        .name = name_choice,
        .describe = describe,
        .max_choices = rules->size,
        .max_row = rules->cell_count,
    };
}
