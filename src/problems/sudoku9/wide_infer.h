/* Inference on bit planes, a box at a time, so that each box sees what the ones before it found. */
#ifndef BKT_SUDOKU9_WIDE_INFER_H
#define BKT_SUDOKU9_WIDE_INFER_H

#include "problems/sudoku9/planes.h"

typedef struct {
    word_planes words[NODE_WORDS + 1]; /* the last is the branch */
    plane open[9][9];                  /* by box and place: cells not known to have one digit */
    plane dead;
    plane unsolved, progress; /* of the latest pass; progress is a cell that is no longer open */
} board;

LANES_INLINE plane *box_cells(board *b, unsigned box, unsigned digit) {
    return &b->words[3 * digit + box / 3].bits[box % 3 * BOX_BITS];
}

LANES_INLINE struct lines *box_lines(board *b, unsigned box, unsigned digit) {
    return &b->words[3 * digit + box / 3].boxes[box % 3];
}

LANES_INLINE plane any_of(plane a, plane b, plane c) {
    return lanes_logic(a, b, c, LANES_A | LANES_B | LANES_C);
}

LANES_INLINE plane most_of(plane a, plane b, plane c) {
    return lanes_logic(a, b, c, (LANES_A & LANES_B) | (LANES_C & (LANES_A | LANES_B)));
}

LANES_INLINE plane or_both(plane a, plane b, plane c) {
    return lanes_logic(a, b, c, LANES_A | (LANES_B & LANES_C));
}

/* a, where b holds or c does not. */
LANES_INLINE plane keep_if_implied(plane a, plane b, plane c) {
    return lanes_logic(a, b, c, LANES_A & (LANES_B | ~LANES_C));
}

LANES_INLINE plane choose(plane condition, plane yes, plane no) {
    return lanes_logic(condition, yes, no, (LANES_A & LANES_B) | (~LANES_A & LANES_C));
}

LANES_INLINE struct lines lines_of(const plane x[9]) {
    return (struct lines){
        {any_of(x[0], x[1], x[2]), any_of(x[3], x[4], x[5]), any_of(x[6], x[7], x[8])},
        {any_of(x[0], x[3], x[6]), any_of(x[1], x[4], x[7]), any_of(x[2], x[5], x[8])}};
}

LANES_INLINE plane several_cells(struct lines lines) {
    return most_of(lines.rows[0], lines.rows[1], lines.rows[2]) |
           most_of(lines.columns[0], lines.columns[1], lines.columns[2]);
}

LANES_INLINE void store_digit(board *b, unsigned box, unsigned digit, const plane x[9]) {
    struct lines lines = lines_of(x), *stored = box_lines(b, box, digit);
    UNROLL
    for (unsigned i = 0; i < 9; i++)
        box_cells(b, box, digit)[i] = x[i];
    UNROLL
    for (unsigned i = 0; i < 3; i++) {
        stored->rows[i] = lines.rows[i];
        stored->columns[i] = lines.columns[i];
    }
}

/* A box may put a digit on a line only if the two boxes beside it can share the other lines. */
LANES_INLINE plane line_allowed(const plane one[3], const plane other[3], unsigned line) {
    unsigned p = (line + 1) % 3, q = (line + 2) % 3;
    return or_both(one[p] & other[q], one[q], other[p]);
}

/* Rules out the lines that the other boxes need. Where that leaves a digit a single cell of the
 * box, the digit is `placed` and the cell is `taken`. Later digits lose the cell at once, so two
 * that need the same cell show as a dead end. */
LANES_INLINE void infer_from_lines(board *b, unsigned box, plane placed[9], plane taken[9]) {
    unsigned band = box / 3 * 3;
    unsigned beside[2] = {band + (box + 1) % 3, band + (box + 2) % 3};
    unsigned above[2] = {(box + 3) % 9, (box + 6) % 9};
    plane alive = ~b->dead;
    for (unsigned digit = 0; digit < 9; digit++) {
        plane rows[3], columns[3], x[9], *cells = box_cells(b, box, digit);
        UNROLL
        for (unsigned i = 0; i < 3; i++) {
            rows[i] = line_allowed(box_lines(b, beside[0], digit)->rows,
                                   box_lines(b, beside[1], digit)->rows, i);
            columns[i] = line_allowed(box_lines(b, above[0], digit)->columns,
                                      box_lines(b, above[1], digit)->columns, i);
        }
        UNROLL
        for (unsigned i = 0; i < 9; i++) {
            x[i] = lanes_logic(cells[i] & ~taken[i], rows[i / 3], columns[i % 3],
                               LANES_A & LANES_B & LANES_C);
            cells[i] = x[i];
        }
        struct lines left = lines_of(x);
        plane one = ~several_cells(left);
        alive &= any_of(left.rows[0], left.rows[1], left.rows[2]);
        placed[digit] = one;
        UNROLL
        for (unsigned i = 0; i < 9; i++)
            taken[i] = or_both(taken[i], x[i], one);
    }
    b->dead = ~alive;
}

/* Whether a cell has at least one, two and three digits. */
typedef struct {
    plane one, two, three;
} digit_count;

LANES_INLINE digit_count count_digits(board *b, unsigned box, unsigned place) {
    plane any[3], several[3], all[3];
    UNROLL
    for (unsigned i = 0; i < 3; i++) {
        plane x = box_cells(b, box, 3 * i)[place], y = box_cells(b, box, 3 * i + 1)[place],
              z = box_cells(b, box, 3 * i + 2)[place];
        any[i] = any_of(x, y, z);
        several[i] = most_of(x, y, z);
        all[i] = x & y & z;
    }
    plane spread = most_of(any[0], any[1], any[2]);
    plane bunched = any_of(several[0], several[1], several[2]);
    plane three = any_of(all[0], all[1], all[2]) | (any[0] & any[1] & any[2]);
    return (digit_count){any_of(any[0], any[1], any[2]), spread | bunched,
                         or_both(three, spread, bunched)};
}

LANES_INLINE void infer_box(board *b, unsigned box) {
    plane placed[9], taken[9] = {0}, several[9];
    infer_from_lines(b, box, placed, taken);

    plane dead = b->dead, unsolved = b->unsolved, progress = b->progress;
    UNROLL
    for (unsigned i = 0; i < 9; i++) {
        digit_count count = count_digits(b, box, i);
        plane open = count.two & ~taken[i];
        several[i] = count.two;
        dead |= ~count.one;
        unsolved |= count.two;
        progress |= b->open[box][i] & ~open;
        b->open[box][i] = open;
    }
    b->unsolved = unsolved;
    b->progress = progress;

    /* Taken cells lose their other digits, and a cell's only digit leaves the rest of the box. */
    for (unsigned digit = 0; digit < 9; digit++) {
        plane x[9], alone = {0};
        UNROLL
        for (unsigned i = 0; i < 9; i++) {
            x[i] = keep_if_implied(box_cells(b, box, digit)[i], placed[digit], taken[i]);
            alone = lanes_logic(alone, x[i], several[i], LANES_A | (LANES_B & ~LANES_C));
        }
        UNROLL
        for (unsigned i = 0; i < 9; i++)
            x[i] = lanes_logic(x[i], alone, several[i], LANES_A & ~(LANES_B & LANES_C));
        store_digit(b, box, digit, x);
        dead = or_both(dead, alone, several_cells(lines_of(x)));
    }
    b->dead = dead;
}

/* A lane that is neither dead nor unsolved afterwards is a solution: each box had nine digits in
 * nine cells, on lines that the boxes before it left free. */
static void infer_pass(board *b) {
    b->unsolved = b->progress = (plane){0};
    for (unsigned box = 0; box < 9; box++)
        infer_box(b, box);
}

#endif
