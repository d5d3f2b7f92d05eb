#include "problems/sudoku/digging.h"

#include <inttypes.h>

#include "problems/sudoku/puzzle.h"
#include "problems/sudoku/techniques.h"
#include "problems/sudoku9/sudoku9.h"
#include "search/random.h"

enum {
    MAX_CELLS = BKT_SUDOKU_MAX_SIZE * BKT_SUDOKU_MAX_SIZE,
    TRIES_A_GRID = 256,
    CLUES_PUT_BACK = 2,
    UNKNOWN = MAX_CELLS,
};

/* What the tries at one puzzle have come to. */
typedef struct {
    uint64_t done, allowed;
    uint64_t measured; /* those that missed by a number of clues */
    unsigned closest;  /* the least such number */
} effort;

typedef struct {
    bkt_run *run;
    const bkt_sudoku_wishes *wishes;
    const bkt_sudoku_rules *rules;
    bkt_candidates *state;
    bkt_random random;
    uint8_t *puzzle; /* it always has one solution */
    unsigned clues;
    unsigned floor; /* digging leaves this many clues */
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

/* Whether the clues in sight of a blank leave it one number. */
static bool is_forced(const site *self, unsigned cell) {
    const bkt_cell_units *own = &self->rules->cell_units[cell];
    bkt_marks seen = 1;
    for (unsigned k = 0; k < own->count; k++)
        for (unsigned i = 0; i < self->rules->size; i++)
            seen |= bkt_marks_of(self->puzzle[bkt_unit_cells(self->rules, own->units[k])[i]]);
    return bkt_marks_count(seen) == self->rules->size;
}

/* Whether the puzzle, which has just lost a cell and its partner, has one solution within a level.
 */
static bool still_sound(site *self, unsigned cell, bkt_sudoku_verdict level) {
    unsigned partner = partner_of(self, cell);
    if (is_forced(self, cell) && (partner == cell || is_forced(self, partner)))
        return true;
    if (self->rules->classic &&
        bkt_sudoku9_solve_one(self->run->job->isa, self->puzzle, 0, 2, NULL) != 1)
        return false;
    if (level != BKT_SUDOKU_EXPERT)
        return rate(self, level) != BKT_SUDOKU_EXPERT;
    return self->rules->classic ||
           !(can_differ(self, cell) || (partner != cell && can_differ(self, partner)));
}

static bool has_wanted_level(site *self) {
    return !self->wishes->difficulty || rate(self, BKT_SUDOKU_HARD) == self->wishes->difficulty;
}

static bool has_few_enough(site *self) {
    return self->clues <= self->wishes->most_clues;
}

static bool is_deep_enough(site *self) {
    return has_few_enough(self) && has_wanted_level(self);
}

static void shuffle_cells(site *self, uint32_t *order) {
    for (unsigned cell = 0; cell < self->rules->cell_count; cell++)
        order[cell] = cell;
    bkt_random_shuffle(&self->random, order, self->rules->cell_count);
}

/* Tries to take out each clue, in random order, until `enough` says so. That may be NULL. */
static void dig(site *self, bkt_sudoku_verdict level, bool (*enough)(site *self)) {
    uint32_t order[MAX_CELLS];
    shuffle_cells(self, order);
    bool done = enough && enough(self);
    for (unsigned i = 0; i < self->rules->cell_count && !done && !bkt_run_stopped(self->run); i++) {
        unsigned cell = order[i];
        if (!self->puzzle[cell] || partner_of(self, cell) < cell)
            continue;
        show(self, cell, false);
        if (self->clues < self->floor || !still_sound(self, cell, level))
            show(self, cell, true);
        else
            done = enough && enough(self);
    }
}

/* Large grids go as far as singles allow, and then only as far as the wishes demand. A search
 * could take hours there, so it only makes the last step to `expert`. */
static void dig_to_level(site *self) {
    bkt_sudoku_verdict wanted = self->wishes->difficulty;
    if (self->rules->size <= BKT_LARGEST_MINIMAL) {
        dig(self, wanted ? wanted : BKT_SUDOKU_EXPERT, NULL);
        return;
    }
    dig(self, BKT_SUDOKU_EASY, NULL);
    /* The other techniques take far longer, and never spare an eighth of what singles need. */
    if (self->clues - self->clues / 8 > self->wishes->most_clues)
        return;
    if (wanted == BKT_SUDOKU_MEDIUM || wanted == BKT_SUDOKU_HARD)
        dig(self, wanted, is_deep_enough);
    else if (wanted != BKT_SUDOKU_EASY)
        dig(self, BKT_SUDOKU_HARD, has_few_enough);
    if (wanted == BKT_SUDOKU_EXPERT && has_few_enough(self))
        dig(self, wanted, has_wanted_level);
}

/* Puts back clues that leave the puzzle as hard, until it has enough. */
static void refill(site *self) {
    uint32_t order[MAX_CELLS];
    shuffle_cells(self, order);
    for (unsigned i = 0; i < self->rules->cell_count && self->clues < self->wishes->least_clues &&
                         !bkt_run_stopped(self->run);
         i++) {
        if (self->puzzle[order[i]])
            continue;
        show(self, order[i], true);
        if (!is_deep_enough(self))
            show(self, order[i], false);
    }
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

/* By how many clues the puzzle misses the wishes, or UNKNOWN if only by its level. */
static unsigned finish_try(site *self) {
    const bkt_sudoku_wishes *wishes = self->wishes;
    if (!has_few_enough(self))
        return self->clues - wishes->most_clues;
    if (!has_wanted_level(self))
        return UNKNOWN;
    if (self->clues < wishes->least_clues)
        refill(self);
    return self->clues < wishes->least_clues ? wishes->least_clues - self->clues : 0;
}

/* A try takes time as the square of the cells, and far less on the 9x9 kernels. */
static uint64_t tries_allowed(const bkt_sudoku_rules *rules) {
    uint64_t cells = rules->cell_count < 64 ? 64 : rules->cell_count;
    return rules->classic ? 60000 : 8 + 40000000 / cells / cells;
}

/* After the first few tries, twice as many come closer by at most about one clue in 160 cells. With
 * a symmetry they come closer by leaps. */
static bool is_hopeless(const site *self, const effort *tries) {
    unsigned cells = self->rules->cell_count < 80 ? 80 : self->rules->cell_count;
    unsigned doublings = self->wishes->symmetry ? 2 : 0;
    for (uint64_t done = 2 * tries->done; done <= tries->allowed; done *= 2)
        doublings++;
    return tries->done == tries->allowed ||
           (tries->measured > tries->allowed / 256 && tries->closest > 1 + doublings * cells / 160);
}

static void give_up(bkt_run *run, const effort *tries) {
    if (tries->closest == UNKNOWN)
        bkt_run_fail(run, BKT_BAD_INPUT,
                     "%" PRIu64 " tries gave no such puzzle; ask for another difficulty or size",
                     tries->done);
    else
        bkt_run_fail(run, BKT_BAD_INPUT,
                     "no such puzzle was found, and the closest missed by %u clue%s; allow other "
                     "numbers of clues, another difficulty or no symmetry",
                     tries->closest, tries->closest == 1 ? "" : "s");
}

void bkt_dig_puzzle(bkt_run *run, const bkt_sudoku_wishes *wishes, bkt_candidates *state,
                    uint64_t index, uint8_t *puzzle) {
    site self = {.run = run,
                 .wishes = wishes,
                 .rules = state->rules,
                 .state = state,
                 .random = bkt_random_stream(wishes->seed, index),
                 .puzzle = puzzle,
                 .floor = wishes->difficulty > BKT_SUDOKU_EASY ? 0 : wishes->least_clues};
    effort tries = {.allowed = tries_allowed(self.rules), .closest = UNKNOWN};
    do {
        if (tries.done++ % TRIES_A_GRID && !has_few_enough(&self))
            dig_elsewhere(&self);
        else if (fill_grid(&self))
            dig_to_level(&self);
        unsigned miss = bkt_run_stopped(run) ? 0 : finish_try(&self);
        if (!miss)
            return;
        tries.measured += miss != UNKNOWN;
        tries.closest = miss < tries.closest ? miss : tries.closest;
    } while (!is_hopeless(&self, &tries));
    give_up(run, &tries);
}
