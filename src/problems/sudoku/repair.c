/* Each row is always a permutation within its cells' marks. A step picks a conflict, which is a
 * value that some other unit has twice, and swaps one of the two with a cell of its row. Conflicts
 * that resist grow heavier, until moving them elsewhere pays. */
#include "problems/sudoku/repair.h"

enum {
    MAX_SIZE = BKT_LATIN_MAX_ORDER,
    BASE_WEIGHT = 10,
    DECAY_STEPS = 128,   /* times the size */
    STEPS_A_CELL = 1024, /* before giving up */
    UPHILL_PERCENT = 30,
    LONGEST_BAN = 4,
    POLL_STEPS = 1024,
};

typedef struct {
    uint16_t holders; /* cells of the unit that have the value */
    uint16_t place;   /* in `conflicts`, while there are two or more */
    int32_t weight;
} pair;

typedef struct {
    uint32_t until; /* before this step, the cell does not take back the value that it gave up */
    uint8_t value;
} ban;

typedef struct {
    const bkt_candidates *state;
    bkt_random *random;
    uint8_t *values; /* from 0 */
    pair *pairs;
    ban *bans;
    uint16_t *conflicts;
    unsigned conflict_count;
    uint32_t step;
} search;

typedef struct {
    unsigned from, to;
    int32_t cost;
    unsigned ties;
} swap;

static unsigned draw(search *self, unsigned bound) {
    return (unsigned)bkt_random_below(self->random, bound);
}

/* The loops over a cell's units start at 1, since rows have no conflicts. */
static void enter(search *self, unsigned cell, unsigned value) {
    const bkt_sudoku_rules *rules = self->state->rules;
    const bkt_cell_units *own = &rules->cell_units[cell];
    self->values[cell] = (uint8_t)value;
    for (unsigned k = 1; k < own->count; k++) {
        unsigned index = own->units[k] * rules->size + value;
        if (++self->pairs[index].holders == 2) {
            self->pairs[index].place = (uint16_t)self->conflict_count;
            self->conflicts[self->conflict_count++] = (uint16_t)index;
        }
    }
}

static void replace(search *self, unsigned cell, unsigned value, uint32_t ban_until) {
    const bkt_sudoku_rules *rules = self->state->rules;
    const bkt_cell_units *own = &rules->cell_units[cell];
    for (unsigned k = 1; k < own->count; k++) {
        pair *left = &self->pairs[own->units[k] * rules->size + self->values[cell]];
        if (--left->holders == 1) {
            uint16_t last = self->conflicts[--self->conflict_count];
            self->conflicts[left->place] = last;
            self->pairs[last].place = left->place;
        }
    }
    self->bans[cell] = (ban){ban_until, self->values[cell]};
    enter(self, cell, value);
}

/* A random matching of a row's open cells to values, grown by shortest augmenting paths. */
static bool start_row(search *self, unsigned row) {
    unsigned size = self->state->rules->size;
    const bkt_marks *marks = self->state->marks + row * size;
    const uint8_t *givens = self->state->grid + row * size;
    uint8_t owner[MAX_SIZE], held[MAX_SIZE], reached_from[MAX_SIZE], queue[MAX_SIZE];
    bkt_marks taken = 0;
    for (unsigned start = 0; start < size; start++) {
        if (givens[start]) {
            held[start] = givens[start] - 1;
            continue;
        }
        bkt_marks reached = 0;
        unsigned head = 0, tail = 0, column = start;
        for (; !(marks[column] & ~taken); column = queue[head++]) {
            for (bkt_marks rest = marks[column] & ~reached; rest; rest &= rest - 1) {
                reached_from[owner[bkt_marks_first(rest)]] = (uint8_t)column;
                queue[tail++] = owner[bkt_marks_first(rest)];
            }
            reached |= marks[column];
            if (head == tail)
                return false;
        }
        bkt_marks unused = marks[column] & ~taken;
        for (unsigned skip = draw(self, bkt_marks_count(unused)); skip; skip--)
            unused &= unused - 1;
        uint8_t value = (uint8_t)bkt_marks_first(unused);
        taken |= bkt_marks_of(value);
        for (; column != start; column = reached_from[column]) {
            uint8_t freed = held[column];
            owner[held[column] = value] = (uint8_t)column;
            value = freed;
        }
        owner[held[start] = value] = (uint8_t)start;
    }
    for (unsigned column = 0; column < size; column++)
        enter(self, row * size + column, held[column]);
    return true;
}

/* The weight gained, in the units that `cell` does not share with `other`, by taking its value. */
static int32_t cost_at(const search *self, unsigned cell, unsigned other) {
    const bkt_sudoku_rules *rules = self->state->rules;
    const bkt_cell_units *own = &rules->cell_units[cell], *theirs = &rules->cell_units[other];
    int32_t cost = 0;
    for (unsigned k = 1; k < own->count; k++) {
        /* Two cells of a row can share only a region, which has the same place in both lists. */
        if (k < theirs->count && own->units[k] == theirs->units[k])
            continue;
        const pair *pairs = self->pairs + own->units[k] * rules->size;
        const pair *gained = &pairs[self->values[other]], *lost = &pairs[self->values[cell]];
        cost += (gained->holders > 0) * gained->weight - (lost->holders > 1) * lost->weight;
    }
    return cost;
}

static bool may_take(const search *self, unsigned cell, unsigned other) {
    return (self->state->marks[cell] & bkt_marks_of(self->values[other])) != 0;
}

static bool banned(const search *self, unsigned cell, unsigned other) {
    return self->bans[cell].until > self->step && self->bans[cell].value == self->values[other];
}

/* Looks for a better way to move the value of `from` out of `unit`. */
static void consider_swaps(search *self, unsigned from, unsigned unit, swap *best) {
    const bkt_sudoku_rules *rules = self->state->rules;
    unsigned first = from - from % rules->size;
    for (unsigned to = first; to < first + rules->size; to++) {
        if (!may_take(self, from, to) || !may_take(self, to, from) ||
            bkt_cell_in_unit(rules, to, unit))
            continue;
        int32_t cost = cost_at(self, from, to) + cost_at(self, to, from);
        if (cost > best->cost || (cost >= 0 && (banned(self, from, to) || banned(self, to, from))))
            continue;
        unsigned ties = cost < best->cost ? 1 : best->ties + 1;
        if (draw(self, ties) == 0)
            *best = (swap){from, to, cost, 0};
        best->ties = ties;
    }
}

static void take_step(search *self) {
    const bkt_sudoku_rules *rules = self->state->rules;
    unsigned conflict = self->conflicts[draw(self, self->conflict_count)];
    unsigned unit = conflict / rules->size, value = conflict % rules->size;
    const uint16_t *cells = bkt_unit_cells(rules, unit);
    swap best = {.cost = INT32_MAX};
    for (unsigned i = 0; i < rules->size; i++)
        if (self->values[cells[i]] == value)
            consider_swaps(self, cells[i], unit, &best);
    if (!best.ties)
        return;
    if (best.cost > 0 && draw(self, 100) >= UPHILL_PERCENT) {
        self->pairs[conflict].weight++;
        return;
    }
    uint32_t ban_until = self->step + 1 + draw(self, LONGEST_BAN);
    replace(self, best.from, self->values[best.to], ban_until);
    replace(self, best.to, value, ban_until);
}

static bool remove_conflicts(bkt_run *run, search *self) {
    const bkt_sudoku_rules *rules = self->state->rules;
    unsigned pair_count = rules->unit_count * rules->size;
    for (unsigned i = 0; i < pair_count; i++)
        self->pairs[i].weight = BASE_WEIGHT;
    for (unsigned row = 0; row < rules->size; row++)
        if (!start_row(self, row))
            return false;
    while (self->conflict_count && ++self->step < STEPS_A_CELL * self->state->open) {
        if (self->step % POLL_STEPS == 0 && bkt_run_stopped(run))
            return false;
        if (self->step % (DECAY_STEPS * rules->size) == 0)
            for (unsigned i = 0; i < pair_count; i++)
                self->pairs[i].weight -= self->pairs[i].weight > BASE_WEIGHT;
        take_step(self);
    }
    return !self->conflict_count;
}

bool bkt_repair(bkt_run *run, const bkt_candidates *state, bkt_random *random, uint8_t *solution) {
    const bkt_sudoku_rules *rules = state->rules;
    size_t pair_count = (size_t)rules->unit_count * rules->size;
    search self = {
        .state = state,
        .random = random,
        .values = solution,
        .pairs = bkt_run_alloc(run, pair_count, sizeof(pair)),
        .bans = bkt_run_alloc(run, rules->cell_count, sizeof(ban)),
        .conflicts = bkt_run_alloc(run, pair_count, sizeof(uint16_t)),
    };
    bool solved = self.pairs && self.bans && self.conflicts && remove_conflicts(run, &self);
    for (unsigned cell = 0; solved && cell < rules->cell_count; cell++)
        solution[cell]++;
    run->nodes += self.step;
    bkt_run_free(self.pairs);
    bkt_run_free(self.bans);
    bkt_run_free(self.conflicts);
    return solved;
}
