/* The solver that lists boards of up to 32 rows. A task is a set of columns for one row, as a mask,
 * followed by the column of the queen in each row above it. */
#include <stdlib.h>

#include "problems/queens/symmetry.h"
#include "problems/queens/tree.h"

enum {
    SLICE_STEPS = 4 << 20,
    WALK_STEPS = 64, /* what a node costs here, in the kernel's steps */
    BATCH_SOLUTIONS = TREE_SOLUTIONS / 4,

    /* Roots move up or down the board to keep their subtrees between these sizes. */
    SMALL_SUBTREE = 1000,
    LARGE_SUBTREE = 10000,
    FIRST_LEVELS = 10,
};

/* The path from a task's row down to the present one. */
typedef struct walk {
    uint32_t top, row;
    tree_node nodes[QUEENS_TREE_MAX];
    uint8_t columns[QUEENS_TREE_MAX];
} walk;

typedef struct tree {
    uint32_t usable[QUEENS_TREE_MAX];
    uint32_t levels; /* left to the kernel; no result depends on it */
    tree_batch batch;
} tree;

static void *open_tree(bkt_run *run) {
    const queens_problem *queens = queens_of(run->job);
    /* Not zeroed as a whole, since a small search touches little of it. */
    tree *state = aligned_alloc(_Alignof(tree), sizeof *state);
    if (!state) {
        bkt_run_out_of_memory(run);
        return NULL;
    }
    memset(state, 0, offsetof(tree, batch.levels) + sizeof(tree_level) * TREE_LEVELS);
    for (uint32_t row = 0; row < queens->size; row++)
        for (uint32_t column = 0; column < queens->size; column++)
            state->usable[row] |= (uint32_t)queens_usable(queens, row, column) << column;
    state->levels = FIRST_LEVELS;
    state->batch.size = queens->size;
    state->batch.keyed = !run->job->counting || queens->symmetries;
    return state;
}

static uint32_t squares_left(const tree_batch *batch, tree_node node, uint32_t row,
                             uint32_t ahead) {
    return batch->usable[row + ahead] & node.unused &
           ~(node.rightward << ahead | node.leftward >> ahead);
}

/* The node of `row` under a queen in the row above. It has nothing untried unless every row and
 * column still has a square. */
static tree_node child_of(const tree_batch *batch, tree_node parent, uint32_t queen, uint32_t row) {
    tree_node child = {parent.unused ^ queen, (parent.rightward | queen) << 1,
                       (parent.leftward | queen) >> 1, 0};
    uint32_t reached = 0;
    for (uint32_t ahead = 0; row + ahead < batch->size; ahead++) {
        uint32_t squares = squares_left(batch, child, row, ahead);
        if (!squares)
            return child;
        reached |= squares;
    }
    if (reached == child.unused)
        child.untried = squares_left(batch, child, row, 0);
    return child;
}

/* In the least of all eight images, no queen on an edge is nearer a corner than the first row's. */
static void keep_from_corners(tree_batch *batch, uint32_t distance) {
    uint32_t last = batch->size - 1;
    for (uint32_t near = 0; near < distance; near++) {
        batch->usable[near] &= ~(1U | 1U << last);
        batch->usable[last - near] &= ~(1U | 1U << last);
        batch->usable[last] &= ~(1U << near | 1U << (last - near));
    }
}

static walk start_walk(const bkt_run *run, tree *state, bkt_task task) {
    tree_batch *batch = &state->batch;
    memcpy(batch->usable, state->usable, sizeof state->usable);
    if (queens_of(run->job)->symmetries == ALL_SYMMETRIES && task.size > 1)
        keep_from_corners(batch, task.words[1]);

    walk path = {.top = (uint32_t)task.size - 1, .row = (uint32_t)task.size - 1};
    tree_node node = {.unused = UINT32_MAX >> (32 - batch->size), .untried = batch->usable[0]};
    for (uint32_t row = 0; row < path.top && node.untried; row++) {
        uint32_t queen = node.untried & 1U << task.words[row + 1];
        path.columns[row] = (uint8_t)task.words[row + 1];
        node = queen ? child_of(batch, node, queen, row + 1) : (tree_node){0};
    }
    node.untried &= task.words[0];
    path.nodes[path.top] = node;
    return path;
}

/* Tries the next square of the present row, and goes down if that may lead anywhere. */
static void step_down(const tree_batch *batch, walk *path) {
    tree_node *node = &path->nodes[path->row];
    uint32_t queen = node->untried & -node->untried;
    node->untried ^= queen;
    path->columns[path->row] = (uint8_t)__builtin_ctz(queen);
    node[1] = child_of(batch, *node, queen, path->row + 1);
    path->row += node[1].untried != 0;
}

/* Goes up to a row with an untried square. False at the end of the task. */
static bool has_more(walk *path) {
    while (!path->nodes[path->row].untried && path->row > path->top)
        path->row--;
    return path->nodes[path->row].untried != 0;
}

static void add_root(tree_batch *batch, walk *path) {
    tree_node *node = &path->nodes[path->row];
    tree_level *roots = &batch->levels[0];
    size_t at = roots->count++;
    roots->unused[at] = node->unused;
    roots->rightward[at] = node->rightward;
    roots->leftward[at] = node->leftward;
    roots->untried[at] = node->untried;
    roots->keys[0][at] = (uint32_t)batch->roots << TREE_ROOT_SHIFT;
    node->untried = 0;

    uint8_t *prefix = batch->prefixes[batch->roots++];
    if (!batch->keyed)
        return;
    uint32_t sum = batch->size * (batch->size - 1) / 2;
    for (uint32_t row = 0; row < path->row; row++)
        sum -= path->columns[row];
    memcpy(prefix, path->columns, QUEENS_TREE_MAX);
    prefix[QUEENS_TREE_MAX - 1] = (uint8_t)sum;
}

static bool wants_roots(const bkt_run *run, const tree_batch *batch) {
    return batch->roots < TREE_ROOTS && batch->steps < SLICE_STEPS &&
           batch->found < run->wanted - run->found &&
           (!batch->keyed || batch->found < BATCH_SOLUTIONS);
}

/* Searches under the next roots of the walk. False if they prove too much for one batch. */
static bool search_batch(bkt_run *run, tree_batch *batch, walk *path) {
    bool (*advance)(tree_batch *, bool) = BKT_PICK_KERNEL(run->job->isa, bkt_queens_advance);
    batch->roots = batch->steps = batch->found = 0;
    batch->most_steps = 4 * (uint64_t)SLICE_STEPS;
    for (size_t level = 0; level < TREE_LEVELS; level++)
        batch->levels[level].count = 0;
    while (wants_roots(run, batch) && has_more(path)) {
        if (path->row < batch->root_row) {
            step_down(batch, path);
            batch->steps += WALK_STEPS;
            continue;
        }
        add_root(batch, path);
        if (batch->levels[0].count == TREE_PASS && !advance(batch, false))
            return false;
    }
    return advance(batch, true);
}

static void adapt_levels(tree *state) {
    const tree_batch *batch = &state->batch;
    if (batch->roots < TREE_PASS && batch->steps < SLICE_STEPS)
        return;
    if (batch->steps < batch->roots * SMALL_SUBTREE && state->levels < TREE_LEVELS)
        state->levels++;
    else if (batch->steps > batch->roots * LARGE_SUBTREE && state->levels > FIRST_LEVELS)
        state->levels--;
}

static void defer_row(bkt_run *run, const walk *path, uint32_t row, double share) {
    uint32_t words[QUEENS_TREE_MAX] = {path->nodes[row].untried};
    for (uint32_t above = 0; above < row; above++)
        words[above + 1] = path->columns[above];
    bkt_run_defer(run, words, row + 1, share);
}

/* Guesses that the squares of a row lead to equal amounts of work. */
static void defer_rest(bkt_run *run, const tree_batch *batch, const walk *path, uint32_t first) {
    double shares[QUEENS_TREE_MAX], each = 1;
    for (uint32_t row = path->top; row <= path->row; row++) {
        tree_node node = path->nodes[row];
        each /= __builtin_popcount(row == path->top ? first : squares_left(batch, node, row, 0));
        shares[row] = each * __builtin_popcount(node.untried);
    }
    for (uint32_t row = path->row + 1; row-- > path->top;)
        if (path->nodes[row].untried)
            defer_row(run, path, row, shares[row]);
}

static bool is_hopeless(const tree_batch *batch, const walk *path) {
    tree_node node = path->nodes[path->top];
    uint32_t rows = batch->size - path->top, squares[QUEENS_TREE_MAX] = {node.untried};
    for (uint32_t ahead = 1; ahead < rows; ahead++)
        squares[ahead] = squares_left(batch, node, path->top, ahead);
    return bkt_queens_refute(squares, rows, node.unused);
}

static void run_tree(bkt_run *run, void *opened, bkt_task task) {
    tree *state = opened;
    tree_batch *batch = &state->batch;
    const walk start = start_walk(run, state, task);
    uint32_t rows = batch->size - start.top;
    if (rows > state->levels && queens_of(run->job)->squares && is_hopeless(batch, &start))
        return;
    walk path;
    for (;;) {
        path = start;
        batch->root_row = rows > state->levels ? batch->size - state->levels : start.top;
        if (search_batch(run, batch, &path))
            break;
        state->levels = batch->size - batch->root_row - 1;
    }
    run->nodes += batch->steps;
    adapt_levels(state);
    if (bkt_queens_report(run, batch) && has_more(&path))
        defer_rest(run, batch, &path, start.nodes[start.top].untried);
}

static void split_tree(bkt_run *run, void *state, bkt_task task) {
    const tree_batch *batch = &((tree *)state)->batch;
    walk path = start_walk(run, state, task);
    while (path.top + 1 < batch->size && path.nodes[path.top].untried) {
        step_down(batch, &path);
        if (path.row > path.top)
            defer_row(run, &path, path.row--, 0);
    }
}

/* With all the symmetries, each first queen in the left half gets a task, whose edges it narrows.
 */
static void plan_tree(bkt_run *run) {
    const queens_problem *queens = queens_of(run->job);
    uint32_t words[2] = {UINT32_MAX, 0};
    if (queens->symmetries != ALL_SYMMETRIES || queens->size == 1)
        bkt_run_defer(run, words, 1, 0);
    else
        for (; 2 * words[1] < queens->size; words[1]++)
            bkt_run_defer(run, words, 2, 0);
}

static bool is_tree_task(const bkt_job *job, bkt_task task) {
    uint32_t size = queens_of(job)->size;
    for (size_t i = 1; i < task.size; i++)
        if (task.words[i] >= size)
            return false;
    return task.size >= 1 && task.size <= size;
}

const bkt_solver bkt_queens_tree_solver = {
    .method = "row by row in vector lanes",
    .tasks = "queens/rows",
    .plan = plan_tree,
    .open = open_tree,
    .close = free,
    .run = run_tree,
    .split = split_tree,
    .valid = is_tree_task,
};
