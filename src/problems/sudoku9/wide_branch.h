/* Choosing and taking branches on bit planes. Numbers are arrays of planes, low bit first. */
#ifndef BKT_SUDOKU9_WIDE_BRANCH_H
#define BKT_SUDOKU9_WIDE_BRANCH_H

#include "problems/sudoku9/wide_infer.h"

LANES_INLINE plane *branch_planes(board *b) {
    return b->words[NODE_WORDS].bits;
}

/* Also works out the lines, which records do not hold. */
static void take_branches(board *b) {
    const plane *branch = branch_planes(b);
    for (unsigned box = 0; box < 9; box++) {
        /* Digits up to the cell's lowest meet `drop` as it starts, and higher ones meet `later`. */
        plane drop[9], later[9];
        UNROLL
        for (unsigned i = 0; i < 9; i++) {
            plane here = branch[BRANCH_BOX_SHIFT + box] & branch[BRANCH_PLACE_SHIFT + i];
            drop[i] = here & branch[BRANCH_SIDE_SHIFT];
            later[i] = here & ~branch[BRANCH_SIDE_SHIFT];
        }
        for (unsigned digit = 0; digit < 9; digit++) {
            plane x[9];
            UNROLL
            for (unsigned i = 0; i < 9; i++) {
                plane before = box_cells(b, box, digit)[i];
                x[i] = before & ~drop[i];
                drop[i] = choose(before, later[i], drop[i]);
            }
            store_digit(b, box, digit, x);
        }
    }
}

/* Returns the low bit of the sum. */
LANES_INLINE plane add(plane a, plane b, plane c, plane *carry) {
    *carry = most_of(a, b, c);
    return lanes_logic(a, b, c, LANES_A ^ LANES_B ^ LANES_C);
}

/* The open cells, up to 6, that one line of a box has in two other boxes. */
LANES_INLINE void count_line(const plane *one, const plane *other, unsigned step, plane sum[3]) {
    plane twos[2];
    plane a = add(one[0], one[step], one[2 * step], &twos[0]);
    plane b = add(other[0], other[step], other[2 * step], &twos[1]);
    sum[0] = a ^ b;
    sum[1] = add(twos[0], twos[1], a & b, &sum[2]);
}

enum { SCORE_BITS = 6 };

/* The open cells of the row and the column outside the box, and twice those of the box that are on
 * neither. The top bit is left for the caller. */
LANES_INLINE void score_cell(const plane open[9], unsigned place, const plane row[3],
                             const plane column[3], plane score[SCORE_BITS]) {
    const plane *near = &open[(place / 3 + 1) % 3 * 3], *far = &open[(place / 3 + 2) % 3 * 3];
    unsigned p = (place + 1) % 3, q = (place + 2) % 3;
    plane fours[3], eights[2];
    score[0] = row[0] ^ column[0];
    score[1] = add(row[1], column[1], row[0] & column[0], &fours[0]);
    score[1] = add(score[1], near[p], near[q], &fours[1]);
    score[1] = add(score[1], far[p], far[q], &fours[2]);
    score[2] = add(row[2], column[2], fours[0], &eights[0]);
    score[2] = add(score[2], fours[1], fours[2], &eights[1]);
    score[3] = eights[0] ^ eights[1];
    score[4] = eights[0] & eights[1];
}

/* Marks each cell that is at least as good as all before it. */
static void mark_crowded(board *b, plane marks[9][9]) {
    plane best[SCORE_BITS] = {0};
    for (unsigned box = 0; box < 9; box++)
        for (unsigned i = 0; i < 9; i++) {
            digit_count count = count_digits(b, box, i);
            b->open[box][i] = count.two;
            marks[box][i] = ~count.three;
        }
    for (unsigned box = 0; box < 9; box++) {
        unsigned band = box / 3 * 3;
        plane rows[3][3], columns[3][3];
        UNROLL
        for (unsigned i = 0; i < 3; i++) {
            count_line(&b->open[band + (box + 1) % 3][3 * i], &b->open[band + (box + 2) % 3][3 * i],
                       1, rows[i]);
            count_line(&b->open[(box + 3) % 9][i], &b->open[(box + 6) % 9][i], 3, columns[i]);
        }
        UNROLL
        for (unsigned i = 0; i < 9; i++) {
            plane score[SCORE_BITS], better = ~(plane){0};
            score_cell(b->open[box], i, rows[i / 3], columns[i % 3], score);
            score[SCORE_BITS - 1] = marks[box][i];
            UNROLL
            for (unsigned bit = 0; bit < SCORE_BITS; bit++)
                better = lanes_logic(better, score[bit], best[bit],
                                     (LANES_B & ~LANES_C) | (LANES_A & (LANES_B | ~LANES_C)));
            marks[box][i] = better &= b->open[box][i];
            UNROLL
            for (unsigned bit = 0; bit < SCORE_BITS; bit++)
                best[bit] = choose(better, score[bit], best[bit]);
        }
    }
}

static void mark_first(board *b, plane marks[9][9]) {
    plane seen = {0};
    for (unsigned cell = 0; cell < CELLS; cell++) {
        plane open = count_digits(b, CELL_BOX(cell), CELL_PLACE(cell)).two;
        marks[CELL_BOX(cell)][CELL_PLACE(cell)] = open & ~seen;
        seen |= open;
    }
}

/* Writes the left branch on the last marked cell, in the wanted lanes. Returns those that had one.
 */
static plane write_branches(board *b, plane marks[9][9], plane wanted) {
    plane *branch = branch_planes(b), waiting = wanted, places[9] = {0};
    for (unsigned box = 9; box-- > 0;) {
        plane before = waiting;
        UNROLL
        for (int i = 8; i >= 0; i--) {
            places[i] = or_both(places[i], marks[box][i], waiting);
            waiting &= ~marks[box][i];
        }
        branch[BRANCH_BOX_SHIFT + box] = before & ~waiting;
    }
    for (unsigned i = 0; i < 9; i++)
        branch[BRANCH_PLACE_SHIFT + i] = places[i];
    branch[BRANCH_SIDE_SHIFT] = (plane){0};
    return wanted & ~waiting;
}

#endif
