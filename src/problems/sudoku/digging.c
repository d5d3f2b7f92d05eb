#include "problems/sudoku/digging.h"

#include "problems/sudoku/puzzle.h"
#include "problems/sudoku/techniques.h"
#include "problems/sudoku9/sudoku9.h"
#include "search/random.h"

enum {
    MAX_CELLS = BKT_SUDOKU_MAX_SIZE * BKT_SUDOKU_MAX_SIZE,
    LARGEST_MINIMAL = 16, /* above this size, proving that a clue must stay can take hours */
    TRIES_A_GRID = 256,
    CLUES_PUT_BACK = 2,
    TINY_TRIES = 2000, /* at the least size, which has only 288 full grids */
};

/* A puzzle is given up after this many tries, divided by the square of its number of cells. */
static const uint64_t EFFORT = 400000000;

typedef struct {
    bkt_run *run;
    const bkt_sudoku_wishes *wishes;
    const bkt_sudoku_rules *rules;
    bkt_candidates *state;
    bkt_random random;
    uint8_t *puzzle; /* it always has one solution */
    unsigned clues;
    uint8_t solution[MAX_CELLS];
} site;

static bool fill_grid(site *self) {
    unsigned cells = self->rules->cell_count;
    memset(self->puzzle, 0, cells);
    bkt_puzzle empty = bkt_puzzle_borrow(self->rules, self->puzzle);
    empty.shuffle = bkt_random_next(&self->random) | 1;
    if (!bkt_puzzle_solve(self->run, &empty, self->state, 1, self->solution)) {
        if (!bkt_run_stopped(self->run))
            bkt_run_fail(self->run, BKT_BAD_INPUT, "no full grid obeys these rules");
        return false;
    }
    memcpy(self->puzzle, self->solution, cells);
    self->clues = cells;
    return true;
}

static unsigned partner_of(const site *self, unsigned cell) {
    unsigned size = self->rules->size, column = cell % size;
    if (self->wishes->symmetry == BKT_SUDOKU_ROTATE)
        return self->rules->cell_count - 1 - cell;
    return self->wishes->symmetry == BKT_SUDOKU_MIRROR ? cell - column + size - 1 - column : cell;
}

/* Sets a cell and its partner to clues, or to blanks. */
static void show(site *self, unsigned cell, bool shown) {
    unsigned pair[2] = {cell, partner_of(self, cell)};
    for (unsigned i = 0; i < 2; i++) {
        self->clues += (unsigned)(shown - (self->puzzle[pair[i]] != 0));
        self->puzzle[pair[i]] = shown ? self->solution[pair[i]] : 0;
    }
}

static bkt_sudoku_verdict rate(site *self, bkt_sudoku_verdict hardest) {
    bkt_candidates_load(self->state, self->puzzle);
    return bkt_apply_techniques(self->state, hardest);
}

static bool can_differ(site *self, unsigned cell) {
    bkt_puzzle other = bkt_puzzle_borrow(self->rules, self->puzzle);
    other.banned_cell = cell;
    other.banned_value = self->solution[cell];
    return bkt_puzzle_solve(self->run, &other, self->state, 1, NULL) != 0;
}

/* Whether the puzzle, which has just lost a cell and its partner, has one solution within a level.
 */
static bool still_sound(site *self, unsigned cell, bkt_sudoku_verdict level) {
    if (self->rules->classic &&
        bkt_sudoku9_solve_one(self->run->job->isa, self->puzzle, 0, 2, NULL) != 1)
        return false;
    if (level != BKT_SUDOKU_EXPERT)
        return rate(self, level) != BKT_SUDOKU_EXPERT;
    unsigned partner = partner_of(self, cell);
    return self->rules->classic ||
           !(can_differ(self, cell) || (partner != cell && can_differ(self, partner)));
}

static bool meets_wishes(site *self) {
    return self->clues <= self->wishes->most_clues &&
           (!self->wishes->difficulty || rate(self, BKT_SUDOKU_HARD) == self->wishes->difficulty);
}

/* Tries to take out each clue, in random order. A `modest` pass ends once the wishes are met. */
static void dig(site *self, bkt_sudoku_verdict level, bool modest) {
    uint32_t order[MAX_CELLS];
    unsigned cells = self->rules->cell_count;
    for (unsigned cell = 0; cell < cells; cell++)
        order[cell] = cell;
    bkt_random_shuffle(&self->random, order, cells);
    bool enough = modest && meets_wishes(self);
    for (unsigned i = 0; i < cells && !enough && !bkt_run_stopped(self->run); i++) {
        unsigned cell = order[i];
        if (!self->puzzle[cell] || partner_of(self, cell) < cell)
            continue;
        show(self, cell, false);
        if (self->clues < self->wishes->least_clues || !still_sound(self, cell, level))
            show(self, cell, true);
        else
            enough = modest && meets_wishes(self);
    }
}

/* Large grids go as far as singles allow, and then only as far as the wishes demand. */
static void dig_to_level(site *self) {
    bkt_sudoku_verdict wanted = self->wishes->difficulty;
    bool large = self->rules->size > LARGEST_MINIMAL;
    if (large)
        dig(self, BKT_SUDOKU_EASY, false);
    dig(self, wanted ? wanted : large ? BKT_SUDOKU_HARD : BKT_SUDOKU_EXPERT, large);
}

/* Puts a few clues back and digs again, and keeps the result unless it has more clues. */
static void dig_elsewhere(site *self) {
    uint8_t before[MAX_CELLS];
    unsigned cells = self->rules->cell_count, clues = self->clues;
    memcpy(before, self->puzzle, cells);
    for (unsigned i = 0; i < CLUES_PUT_BACK; i++)
        show(self, (unsigned)bkt_random_below(&self->random, cells), true);
    dig_to_level(self);
    if (self->clues > clues) {
        memcpy(self->puzzle, before, cells);
        self->clues = clues;
    }
}

void bkt_dig_puzzle(bkt_run *run, const bkt_sudoku_wishes *wishes, bkt_candidates *state,
                    uint64_t index, uint8_t *puzzle) {
    site self = {.run = run,
                 .wishes = wishes,
                 .rules = state->rules,
                 .state = state,
                 .random = bkt_random_stream(wishes->seed, index),
                 .puzzle = puzzle};
    uint64_t cells =
        self.rules->cell_count < BKT_SUDOKU9_CELLS ? BKT_SUDOKU9_CELLS : self.rules->cell_count;
    uint64_t tries =
        self.rules->size <= BKT_SUDOKU_MIN_SIZE ? TINY_TRIES : 1 + EFFORT / cells / cells;
    for (uint64_t done = 0; done < tries; done++) {
        if (done % TRIES_A_GRID && self.clues > wishes->most_clues) {
            dig_elsewhere(&self);
        } else {
            if (!fill_grid(&self))
                return;
            dig_to_level(&self);
        }
        if (bkt_run_stopped(run) || meets_wishes(&self))
            return;
    }
    bkt_run_fail(run, BKT_BAD_INPUT,
                 "%llu tries gave no such puzzle; allow other numbers of clues, another difficulty "
                 "or no symmetry",
                 (unsigned long long)tries);
}
