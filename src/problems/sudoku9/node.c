/* Between grids and nodes, one at a time. */
#include "problems/sudoku9/node.h"

void bkt_sudoku9_node_read(node *n, const uint8_t *grid, uint8_t zero) {
    uint32_t words[10][3] = {{0}}; /* the last gathers the blanks */
    UNROLL
    for (unsigned at = 0; at < 27; at++) {
        UNROLL
        for (unsigned band = 0; band < 3; band++) {
            unsigned digit = grid[27 * band + at] - zero - 1U;
            words[digit < 9 ? digit : 9][band] |= 1U << CELL_BIT(at);
        }
    }
    UNROLL
    for (unsigned word = 0; word < NODE_WORDS; word++)
        n->words[word] = words[word / 3][word % 3] | words[9][word % 3];
    n->branch = 0;
}

void bkt_sudoku9_node_write(const node *n, uint8_t *grid, uint8_t zero) {
#define BOX(c) (c), (c) + 1, (c) + 2, (c) + 9, (c) + 10, (c) + 11, (c) + 18, (c) + 19, (c) + 20, 0
    static const uint8_t cell_of_bit[3 * BOX_BITS] = {BOX(0), BOX(3), BOX(6)};
#undef BOX
    UNROLL
    for (unsigned word = 0; word < NODE_WORDS; word++) {
        uint32_t bits = n->words[word];
        UNROLL
        for (unsigned box = 0; box < 3; box++, bits &= bits - 1)
            grid[27 * (word % 3) + cell_of_bit[__builtin_ctz(bits)]] = zero + 1 + word / 3;
    }
}
