/* A brute force for 9x9 sudoku, and random puzzles, for test_sudoku9.c. */
#ifndef TESTS_SUDOKU9_ORACLE_H
#define TESTS_SUDOKU9_ORACLE_H

#include "problems/sudoku9/node.h"
#include "support/check.h"

typedef struct {
    uint8_t cells[CELLS];
} grid;

typedef struct {
    grid now;
    unsigned used[27]; /* digits of each row, column and box */
    uint64_t count, limit;
    grid *solutions; /* room for `limit`, or NULL */
} brute;

static unsigned used_at(const brute *b, unsigned cell) {
    return b->used[cell / 9] | b->used[9 + cell % 9] | b->used[18 + cell / 27 * 3 + cell % 9 / 3];
}

static void flip(brute *b, unsigned cell, unsigned digit) {
    b->used[cell / 9] ^= 1U << digit;
    b->used[9 + cell % 9] ^= 1U << digit;
    b->used[18 + cell / 27 * 3 + cell % 9 / 3] ^= 1U << digit;
}

static void descend(brute *b) {
    unsigned best = CELLS;
    int most = -1;
    for (unsigned cell = 0; cell < CELLS && most < 8; cell++)
        if (!b->now.cells[cell] && __builtin_popcount(used_at(b, cell)) > most)
            most = __builtin_popcount(used_at(b, best = cell));
    if (best == CELLS) {
        if (b->solutions)
            b->solutions[b->count] = b->now;
        b->count++;
        return;
    }
    for (unsigned digit = 1; digit <= 9 && b->count < b->limit; digit++)
        if (!(used_at(b, best) >> digit & 1)) {
            b->now.cells[best] = digit;
            flip(b, best, digit);
            descend(b);
            flip(b, best, digit);
        }
    b->now.cells[best] = 0;
}

static uint64_t brute_force(const grid *puzzle, uint64_t limit, grid *solutions) {
    brute b = {.now = *puzzle, .limit = limit, .solutions = solutions};
    for (unsigned cell = 0; cell < CELLS; cell++)
        if (puzzle->cells[cell]) {
            if (used_at(&b, cell) >> puzzle->cells[cell] & 1)
                return 0;
            flip(&b, cell, puzzle->cells[cell]);
        }
    descend(&b);
    return b.count;
}

/* The puzzle must have a solution. */
static grid brute_least(grid puzzle) {
    grid known[2];
    for (unsigned cell = 0; brute_force(&puzzle, 2, known) == 2; cell++)
        if (!puzzle.cells[cell])
            for (puzzle.cells[cell] = 1; !brute_force(&puzzle, 1, NULL);)
                puzzle.cells[cell]++;
    return known[0];
}

static grid random_solution(bkt_random *random) {
    grid seed, full;
    do {
        seed = (grid){0};
        for (unsigned i = 0; i < 9; i++)
            seed.cells[9 * i + bkt_random_below(random, 9)] = i + 1;
    } while (!brute_force(&seed, 1, &full));
    return full;
}

static grid random_puzzle(bkt_random *random, unsigned givens) {
    grid full = random_solution(random), puzzle = {0};
    while (givens > 0) {
        unsigned cell = bkt_random_below(random, CELLS);
        givens -= !puzzle.cells[cell];
        puzzle.cells[cell] = full.cells[cell];
    }
    return puzzle;
}

#endif
