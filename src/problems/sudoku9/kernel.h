/* The two kernels. The wide one works on hundreds of nodes at once, one in each bit of a vector;
 * the narrow one holds a single node in registers. They infer the same things, but may branch
 * differently, so no result depends on the shape of the tree. */
#ifndef BKT_SUDOKU9_KERNEL_H
#define BKT_SUDOKU9_KERNEL_H

#include "lanes/isa.h"
#include "problems/sudoku9/node.h"

enum { MAX_LANES = 512, LANE_WORDS = MAX_LANES / 64 };

typedef struct {
    uint64_t words[LANE_WORDS];
} lane_set;

static inline bool lane_has(const lane_set *set, unsigned lane) {
    return set->words[lane / 64] >> lane % 64 & 1;
}

static inline unsigned lane_count(const lane_set *set) {
    unsigned count = 0;
    for (unsigned word = 0; word < LANE_WORDS; word++)
        count += __builtin_popcountll(set->words[word]);
    return count;
}

/* Loops over the lanes in one word of a set. */
#define EACH_LANE(lane, word, set)                                                                 \
    for (uint64_t rest = (set), (lane);                                                            \
         rest && ((lane) = 64 * (word) + __builtin_ctzll(rest), true); rest &= rest - 1)

/* Which cell to branch on. */
typedef enum {
    BRANCH_CROWDED, /* two digits, and many open cells in sight: small trees */
    BRANCH_FIRST,   /* the first open cell: solutions come in lexicographic order */
} branch_rule;

/* One step of many searches. Each lane reads a node, takes its branch, infers, and writes a node
 * that has a new branch, or none if it should be run again. The two may be the same record. */
typedef struct {
    const uint8_t *from[MAX_LANES];
    uint8_t *to[MAX_LANES];
    branch_rule rule;
    lane_set ended, solved, branched; /* solved lanes have also ended */
} lane_step;

typedef struct {
    unsigned lanes;
    size_t scratch_bytes; /* aligned to 64 */

    void (*step)(void *scratch, lane_step *step);

    /* Infers on the grids at `from` until few still change, and sets `ended` and `solved`. The
     * results stay in the scratch for the two calls below. */
    void (*infer_grids)(void *scratch, lane_step *step, uint8_t zero);
    void (*write_grids)(void *scratch, uint8_t *const *to, uint8_t zero);
    void (*write_nodes)(void *scratch, uint8_t *const *to);

    /* Takes solved nodes into the scratch, for `write_grids`. */
    void (*read_nodes)(void *scratch, const uint8_t *const *from);
} wide_kernel;

enum { GAVE_UP = 255 };

typedef struct {
    /* As the wide step, for the busy lanes only. */
    void (*step)(lane_step *step, const lane_set *busy);

    /* Infers until nothing changes. False if that shows that there is no solution. */
    bool (*infer)(node *n);

    /* Looks for 1 or 2 solutions, and keeps the first. Returns how many it found, or GAVE_UP once
     * it has used up the nodes in `budget`. */
    unsigned (*search)(const node *root, branch_rule rule, unsigned limit, unsigned budget,
                       node *solution);

    /* These see only the cells that have several digits. */
    uint32_t (*hash_open_cells)(const node *n);
    bool (*same_open_cells)(const node *a, const node *b);
} narrow_kernel;

BKT_DECLARE_KERNEL(const wide_kernel, bkt_sudoku9_wide, );
BKT_DECLARE_KERNEL(const narrow_kernel, bkt_sudoku9_narrow, );

#endif
