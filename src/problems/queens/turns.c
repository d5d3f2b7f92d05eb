/* The solutions that rotations keep. No reflection keeps any, so by Burnside's lemma the classes
 * number (all + kept by the half turn + 2 * kept by a quarter turn) / 8. */
#include "problems/queens/join.h"

enum { GIVEN_ROWS = 3 };

/* The lines that are taken: bit x, bit row + x, and bit size - 1 - row + x. */
typedef struct lines {
    uint64_t columns, rising, falling;
} lines;

static uint32_t safe_columns(lines taken, uint32_t size, uint32_t row) {
    uint64_t attacked = taken.columns | taken.rising >> row | taken.falling >> (size - 1 - row);
    return ~(uint32_t)attacked & ((1U << size) - 1);
}

static lines with_queen(lines taken, uint32_t size, uint32_t row, uint32_t column) {
    uint64_t queen = (uint64_t)1 << column;
    return (lines){taken.columns | queen, taken.rising | queen << row,
                   taken.falling | queen << (size - 1 - row)};
}

/* `columns` has the top half, and gets the rest. */
static bool kept_by_quarter_turn(uint32_t size, uint32_t *columns) {
    columns[size / 2] = size / 2;
    for (uint32_t row = 0; row < size / 2; row++)
        columns[size - 1 - row] = size - 1 - columns[row];
    for (uint32_t row = 0; row < size; row++)
        if (columns[columns[row]] != size - 1 - row)
            return false;
    return true;
}

uint64_t bkt_queens_count_turns(uint32_t size, uint32_t number, uint64_t *work) {
    uint32_t allowed[JOIN_MAX_HALF], untried[JOIN_MAX_HALF], columns[QUEENS_JOIN_MAX] = {0};
    for (uint32_t row = 0; row < JOIN_MAX_HALF; row++, number /= size)
        allowed[row] = row < GIVEN_ROWS ? 1U << number % size : UINT32_MAX;

    /* A queen attacks its own image just where a queen in the centre would attack it. */
    uint64_t long_diagonal = (uint64_t)1 << (size - 1);
    lines taken[JOIN_MAX_HALF] = {{(uint64_t)(size % 2) << size / 2, long_diagonal, long_diagonal}};
    untried[0] = safe_columns(taken[0], size, 0) & allowed[0];
    uint64_t count = 0;
    for (uint32_t row = 0; row || untried[0];) {
        if (!untried[row]) {
            row--;
            continue;
        }
        uint32_t column = columns[row] = (uint32_t)__builtin_ctz(untried[row]);
        untried[row] &= untried[row] - 1;
        *work += 8;
        if (row + 1 == size / 2) {
            count += kept_by_quarter_turn(size, columns) ? 3 : 1;
            continue;
        }
        taken[row + 1] = with_queen(with_queen(taken[row], size, row, column), size, size - 1 - row,
                                    size - 1 - column);
        row++;
        untried[row] = safe_columns(taken[row], size, row) & allowed[row];
    }
    return count;
}
