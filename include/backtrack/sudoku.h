/* Sudoku of any size and shape: solving, counting, rating and generating. See docs/sudoku.md.
 *
 * A grid is size * size bytes, row by row: the numbers 1 to size, and 0 for a blank. */
#ifndef BACKTRACK_SUDOKU_H
#define BACKTRACK_SUDOKU_H

#include "backtrack/search.h"

enum { BKT_SUDOKU_MIN_SIZE = 4, BKT_SUDOKU_MAX_SIZE = 64 };

/* Zero is the default of every field, and a NULL shape is the classic 9x9. Shapes are copied. */
typedef struct bkt_sudoku_shape {
    unsigned size;                  /* default 9 */
    unsigned box_rows, box_columns; /* default: nearest to a square, and no taller than wide */
    const uint32_t *regions;        /* in place of boxes: a label a cell, `size` cells a label */
    bool diagonal;                  /* both diagonals hold each number once, too */
    bool latin;                     /* no boxes; the sizes are those of backtrack/latin.h */
    bool from_zero;                 /* pictures and messages show each number less one */
} bkt_sudoku_shape;

/* One puzzle. Each row is a solved grid. Givens that clash are no error: there is no solution. */
BKT_API bkt_status bkt_sudoku(const bkt_sudoku_shape *shape, const uint8_t *grid,
                              bkt_problem **problem, bkt_error *error);

/* One classic puzzle, as 81 characters of which all but 1 to 9 are blanks, with no set-up and no
 * allocation. Returns 0 if it has no solution. Otherwise it writes one, as 81 digits with no NUL,
 * and returns 1; or 2 if `prove` is set and there are others. With `prove` the solution is the
 * lexicographically least, as in a set; without, the first found, which is the same on any machine.
 */
BKT_API unsigned bkt_sudoku_solve(const char *puzzle, bool prove, char *solution);

/* How a text writes its puzzles. Zero is the default of every field, and NULL gives all of them. */
typedef struct bkt_sudoku_notation {
    unsigned size;       /* default: read from the text */
    const char *symbols; /* in order, such as "0-F" or "A-P"; the first stands for 1 */
    bool latin;          /* the sizes are those of backtrack/latin.h */
} bkt_sudoku_notation;

typedef struct bkt_sudoku_grids {
    unsigned size;
    size_t count;
    uint8_t *cells; /* the grids, end to end */
} bkt_sudoku_grids;

/* Reads one or more puzzles of one size from UTF-8 text, in any of the forms of docs/sudoku.md. It
 * fails at the first text that is no puzzle. Clear the grids after a success. */
BKT_API bkt_status bkt_sudoku_parse(const char *text, size_t length,
                                    const bkt_sudoku_notation *notation, bkt_sudoku_grids *grids,
                                    bkt_error *error);
BKT_API void bkt_sudoku_grids_clear(bkt_sudoku_grids *grids);

/* Two givens that break a rule. */
typedef struct bkt_sudoku_clash {
    bool found;
    unsigned cells[2];
    char message[96]; /* "5 is at both 1,1 and 1,7, in one row" */
    bool only_boxes;  /* no row or column has a clash, so this may be a Latin square */
} bkt_sudoku_clash;

BKT_API bkt_status bkt_sudoku_find_clash(const bkt_sudoku_shape *shape, const uint8_t *grid,
                                         bkt_sudoku_clash *clash, bkt_error *error);

typedef enum bkt_sudoku_verdict {
    BKT_SUDOKU_NONE,     /* no solution */
    BKT_SUDOKU_SOLVED,   /* one solution; the only one, if that was asked */
    BKT_SUDOKU_MULTIPLE, /* more than one */
    BKT_SUDOKU_INVALID,  /* a number is above the size */

    /* In place of BKT_SUDOKU_SOLVED, when rating: the techniques that the puzzle needs. */
    BKT_SUDOKU_EASY,   /* naked and hidden singles */
    BKT_SUDOKU_MEDIUM, /* locked candidates, and naked and hidden pairs */
    BKT_SUDOKU_HARD,   /* triples, quads, X-wing, swordfish and XY-wing */
    BKT_SUDOKU_EXPERT, /* more than those */
} bkt_sudoku_verdict;

/* "none", "unique", "multiple", "invalid", "easy" and so on. */
BKT_API const char *bkt_sudoku_verdict_name(bkt_sudoku_verdict verdict);

/* What to find out about each puzzle of a set, and what its row holds before the verdict. */
typedef enum bkt_sudoku_question {
    BKT_SUDOKU_PROVE, /* a solution, or a blank grid; and whether there are others */
    BKT_SUDOKU_FIRST, /* the same, without looking for others */
    BKT_SUDOKU_COUNT, /* the count's decimal digits, as values from 0 to 9 */
    BKT_SUDOKU_RATE,  /* nothing */
} bkt_sudoku_question;

typedef struct bkt_sudoku_puzzles {
    const uint8_t *grids; /* end to end; not copied, so they must outlive the problem */
    size_t count;
    bkt_sudoku_question question;
    uint64_t limit; /* of each count; 0 for none */
} bkt_sudoku_puzzles;

/* Many puzzles, which is much the fastest way. Listing gives one row a puzzle, in order, whose last
 * value is a bkt_sudoku_verdict. */
BKT_API bkt_status bkt_sudoku_set(const bkt_sudoku_shape *shape, const bkt_sudoku_puzzles *puzzles,
                                  bkt_problem **problem, bkt_error *error);

typedef enum bkt_sudoku_symmetry {
    BKT_SUDOKU_ASYMMETRIC,
    BKT_SUDOKU_ROTATE, /* the clues' places are the same after half a turn */
    BKT_SUDOKU_MIRROR, /* left and right */
} bkt_sudoku_symmetry;

/* With no wishes but `count` and `seed`, puzzles up to 16x16 are minimal: no clue can go. */
typedef struct bkt_sudoku_wishes {
    uint64_t count;
    uint64_t seed; /* puzzle i of a seed is the same on any machine, and for any count */
    bkt_sudoku_symmetry symmetry;
    bkt_sudoku_verdict difficulty;    /* from BKT_SUDOKU_EASY to BKT_SUDOKU_EXPERT, or 0 for any */
    unsigned least_clues, most_clues; /* 0 for no bound */
} bkt_sudoku_wishes;

/* Listing gives `count` rows, each a puzzle with exactly one solution. It fails with BKT_BAD_INPUT
 * if its tries, which depend on the seed alone, give no puzzle that meets the wishes. */
BKT_API bkt_status bkt_sudoku_generator(const bkt_sudoku_shape *shape,
                                        const bkt_sudoku_wishes *wishes, bkt_problem **problem,
                                        bkt_error *error);

#endif
