/* The fast solver for classic 9x9 sudoku: rows, columns and 3x3 boxes.
 *
 * A grid is 81 bytes, row by row. Each call takes `zero`, the byte that stands before the digit 1:
 * 0 for numbers and '0' for text. Bytes from zero + 1 to zero + 9 are digits and every other byte
 * is a blank, so checked text is solved where it lies. Givens that clash simply have no solution.
 *
 * The solution of a puzzle that has several is the lexicographically least, and lists are in that
 * order. So every result is the same on any instruction set and however the work is cut into calls.
 */
#ifndef BKT_SUDOKU9_H
#define BKT_SUDOKU9_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "lanes/isa.h"

enum { BKT_SUDOKU9_CELLS = 81 };

/* One thread's stacks and buffers. Nothing here allocates, so no call can fail. */
typedef struct bkt_sudoku9 bkt_sudoku9;

/* Makes a solver at the start of `memory`, which is aligned to 64 and has that many bytes, or is
 * NULL. Freeing the memory ends it. */
size_t bkt_sudoku9_bytes(bkt_isa isa);
bkt_sudoku9 *bkt_sudoku9_init(bkt_isa isa, void *memory);

/* The search nodes visited so far. */
uint64_t bkt_sudoku9_nodes(const bkt_sudoku9 *solver);

/* Has later calls ask `stopped` every few milliseconds. Once it says yes it must keep doing so, and
 * the call returns early with unspecified results. */
void bkt_sudoku9_watch(bkt_sudoku9 *solver, bool (*stopped)(void *user), void *user);

typedef struct {
    const uint8_t *puzzles; /* puzzle i starts at puzzles + i * puzzle_stride */
    size_t puzzle_stride;
    uint8_t *solutions; /* likewise; 81 bytes each, unspecified where none is found */
    size_t solution_stride;
    uint8_t *found; /* for each puzzle, the smaller of `limit` and its number of solutions */
    size_t count;
    unsigned limit; /* 1 finds a solution, 2 also proves whether it is the only one */
    uint8_t zero;
} bkt_sudoku9_batch;

/* Solves many puzzles at once. It is fastest from about 4,000 puzzles a call, which take from
 * 0.1 ms (easy) to 30 ms (the hardest known). Solutions must not overlap the puzzles. */
void bkt_sudoku9_solve(bkt_sudoku9 *solver, const bkt_sudoku9_batch *batch);

/* One puzzle, with no set-up and no allocation. Returns `found`. `solution` may be NULL. With a
 * limit of 1 it is the first that the search meets: the same everywhere, but not always the least.
 */
unsigned bkt_sudoku9_solve_one(bkt_isa isa, const uint8_t *puzzle, uint8_t zero, unsigned limit,
                               uint8_t *solution);

/* Counts many grids of numbers at once, each up to `limit`. It is fastest from about 1,000 a call,
 * which take up to 50 ms. Those that need bkt_sudoku9_count get BKT_SUDOKU9_UNFINISHED. */
void bkt_sudoku9_count_many(bkt_sudoku9 *solver, const uint8_t *grids, size_t count, uint64_t limit,
                            uint64_t *counts);
#define BKT_SUDOKU9_UNFINISHED UINT64_MAX

/* Counting and listing work on a grid of numbers (zero is 0), and give up on one that has too many
 * solutions for a slice of a few milliseconds. The caller then splits it and tries each part: so a
 * task is a grid, the puzzle with more givens. */

/* Sets `count` to the smaller of `limit` and the number of solutions, or returns false. */
bool bkt_sudoku9_count(bkt_sudoku9 *solver, const uint8_t *grid, uint64_t limit, uint64_t *count);

/* Finds the solutions, and sets `count` to the smaller of `limit` and their number, or returns
 * false. It also gives up on far more than the limit, but never on one solution or none. */
bool bkt_sudoku9_list(bkt_sudoku9 *solver, const uint8_t *grid, uint64_t limit, size_t *count);

/* Straight after that, writes those `count` solutions, 81 numbers each. */
void bkt_sudoku9_write_list(bkt_sudoku9 *solver, size_t count, uint8_t *solutions);

/* Writes up to nine grids that share out the solutions of `grid`, in order, and returns how many.
 * Each has more givens than `grid`, unless that is full. None means that there is no solution. */
unsigned bkt_sudoku9_split(bkt_isa isa, const uint8_t *grid, uint8_t parts[9][BKT_SUDOKU9_CELLS]);

/* Writes puzzles number `first` to `first + count - 1` of a seed, 81 numbers each, 0 for a blank.
 * Each is minimal, has one solution, and comes from a random grid of its own. It is fastest from
 * about 2,000 puzzles a call, which take some 20 ms. */
void bkt_sudoku9_generate(bkt_sudoku9 *solver, uint64_t seed, uint64_t first, size_t count,
                          uint8_t *puzzles);

#endif
