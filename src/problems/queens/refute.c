/* Lexicographic order fills rows from the top, and would meet a contradiction among the bottom rows
 * again under every prefix. This search takes the tightest row or column first, and finds it once.
 */
#include "problems/queens/matching.h"
#include "problems/queens/tree.h"

enum { MOST_NODES = 500 };

typedef struct frame {
    uint32_t squares[QUEENS_TREE_MAX];
    uint32_t rows, unused; /* those still to fill */
    uint32_t row, untried;
} frame;

/* Leaves nothing untried if a row or a column has no square. */
static void choose_branch(frame *node) {
    uint32_t once = 0, twice = 0;
    int fewest = QUEENS_TREE_MAX + 1;
    for (uint32_t rest = node->rows; rest; rest &= rest - 1) {
        uint32_t row = (uint32_t)__builtin_ctz(rest), squares = node->squares[row];
        twice |= once & squares;
        once |= squares;
        int count = __builtin_popcount(squares);
        node->row = count < fewest ? row : node->row;
        fewest = count < fewest ? count : fewest;
    }
    node->untried = once == node->unused ? node->squares[node->row] : 0;
    uint32_t lone = once & ~twice;
    if (!node->untried || fewest == 1 || !lone)
        return;
    node->untried = lone & -lone;
    uint32_t rest = node->rows;
    while (!(node->squares[__builtin_ctz(rest)] & node->untried))
        rest &= rest - 1;
    node->row = (uint32_t)__builtin_ctz(rest);
}

static void place_next(frame *node, frame *child) {
    uint32_t queen = node->untried & -node->untried;
    node->untried ^= queen;
    child->rows = node->rows ^ 1U << node->row;
    child->unused = node->unused ^ queen;
    child->row = 0;
    for (uint32_t rest = child->rows; rest; rest &= rest - 1) {
        uint32_t row = (uint32_t)__builtin_ctz(rest);
        uint32_t distance = row > node->row ? row - node->row : node->row - row;
        child->squares[row] = node->squares[row] & ~(queen | queen << distance | queen >> distance);
    }
}

bool bkt_queens_refute(const uint32_t *squares, uint32_t rows, uint32_t unused) {
    for (queens_line kind = 0; kind < QUEENS_LINES; kind++) {
        uint64_t reach[QUEENS_TREE_MAX];
        for (uint32_t row = 0; row < rows; row++)
            reach[row] = (uint64_t)squares[row] << queens_first_line(kind, rows, row);
        if (!bkt_queens_can_match(reach, rows, 1))
            return true;
    }
    frame stack[QUEENS_TREE_MAX + 1], *node = stack;
    *node = (frame){.rows = (uint32_t)(((uint64_t)1 << rows) - 1), .unused = unused};
    memcpy(node->squares, squares, rows * sizeof *squares);
    choose_branch(node);
    for (int nodes = 0; nodes < MOST_NODES; nodes++) {
        for (; !node->untried; node--)
            if (node == stack)
                return true;
        place_next(node, node + 1);
        if (!(++node)->rows)
            break;
        choose_branch(node);
    }
    return false;
}
