/* Counting and listing, breadth first in reading order. A grid whose frontier grows too broad is
 * given up early, for the caller to split. */
#include <string.h>

#include "problems/sudoku9/forest.h"
#include "problems/sudoku9/single.h"

enum {
    BROADEST_LIST = 1 << 14,
    /* Listing this many solutions too many costs less than splitting a grid again. */
    SPARE_SOLUTIONS = 500,
    MAX_FRONTIER = 2 * BROADEST_LIST,
    /* Fewer solutions than this share of the lanes are quicker written one by one. */
    SINGLE_SHARE = 8,
    TABLE_SIZE = 1 << 16,
    NODE_BUDGET = 1 << 19,
    /* Breadth first meets no solution until late, so a limit below this is sought depth first. */
    SMALL_LIMIT = 1 << 16,
    /* With more solutions than this, a count seldom fits the frontier. */
    LARGEST_COUNT = 1 << 21,
    PROBES = 16,
};

enum { OPEN, DEAD, SOLVED };

typedef uint16_t slot; /* of the pool; 0 is none */

typedef struct {
    bkt_sudoku9 *solver;
    unsigned fresh; /* slots from here on were never used */
    slot freed;
    slot next[POOL_NODES]; /* links the freed slots, and those of a bucket */

    union {
        struct {
            /* Waiting nodes, by the cell that they branch on. Only they have a weight: the number
             * of ways to reach their open cells. */
            slot buckets[CELLS + 1];
            struct entry {
                slot slot;
                uint16_t tag; /* the rest of the hash */
            } table[TABLE_SIZE];
            uint64_t weights[POOL_NODES];
        };
        struct {
            slot levels[2][POOL_NODES];
            uint8_t fates[POOL_NODES];
            const slot *listed; /* the last level */
        };
    };
} frontier;

_Static_assert(sizeof(frontier) <= WORK_BYTES, "the tables fit");
_Static_assert(MAX_FRONTIER + 2 * MAX_LANES < POOL_NODES && POOL_NODES <= UINT16_MAX, "slots fit");

/* Knuth's estimate of the solutions, from random descents. It spares most attempts that would fail.
 */
static bool seems_more_than(const narrow_kernel *kernel, const node *root, double solutions) {
    bkt_random random = {0};
    double sum = 0;
    for (unsigned probe = 0; probe < PROBES && sum <= PROBES * solutions; probe++) {
        node n = *root;
        double ways = kernel->infer(&n);
        for (unsigned cell = 0; cell < CELLS && ways > 0; cell++) {
            unsigned digits = node_digits(&n, cell);
            if (digits & (digits - 1)) {
                node_set(&n, cell, random_digit(&random, digits));
                ways *= __builtin_popcount(digits) * kernel->infer(&n);
            }
        }
        sum += ways;
    }
    return sum > PROBES * solutions;
}

static slot new_slot(frontier *f) {
    slot s = f->freed;
    if (!s)
        return f->fresh++;
    f->freed = f->next[s];
    return s;
}

static void free_slot(frontier *f, slot s) {
    f->next[s] = f->freed;
    f->freed = s;
}

/* Slot 1 holds the root. */
static frontier *open_frontier(bkt_sudoku9 *solver, const node *root) {
    frontier *f = solver->work;
    f->solver = solver;
    f->fresh = 2;
    f->freed = 0;
    solver->pool[1] = *root;
    solver->step.rule = BRANCH_FIRST;
    return f;
}

/* Appends a node's children, or the node itself if it has no branch yet. Returns how many. */
static unsigned add_children(frontier *f, slot parent, slot *children) {
    node *pool = f->solver->pool;
    children[0] = parent;
    if (!pool[parent].branch)
        return 1;
    children[1] = new_slot(f);
    pool[children[1]] = pool[parent];
    pool[children[1]].branch |= BRANCH_RIGHT;
    return 2;
}

static void step_slots(bkt_sudoku9 *solver, const slot *slots, unsigned count) {
    lane_step *step = &solver->step;
    lane_set busy = {0};
    for (unsigned lane = 0; lane < count; lane++)
        step->from[lane] = step->to[lane] = (uint8_t *)&solver->pool[slots[lane]];
    for (unsigned lane = count; lane < solver->wide->lanes; lane++)
        step->from[lane] = step->to[lane] = (uint8_t *)&solver->nowhere;
    for (unsigned word = 0; 64 * word < count; word++)
        busy.words[word] = count - 64 * word >= 64 ? UINT64_MAX : (1ULL << count % 64) - 1;
    bkt_sudoku9_step(solver, &busy);
    for (unsigned word = 0; word < LANE_WORDS; word++) {
        step->solved.words[word] &= busy.words[word];
        step->branched.words[word] &= busy.words[word];
    }
}

static unsigned branch_cell(const node *n) {
    return box_cell(__builtin_ctz(n->branch >> BRANCH_BOX_SHIFT),
                    __builtin_ctz(n->branch >> BRANCH_PLACE_SHIFT));
}

static void wait_in(frontier *f, unsigned bucket, slot s, uint64_t weight) {
    f->weights[s] = weight;
    f->next[s] = f->buckets[bucket];
    f->buckets[bucket] = s;
}

/* A node that has branched has nothing left to infer from its settled cells. So nodes with the same
 * open cells, holding the same digits, have equal counts, and one can stand for all. The table may
 * name any slot, since a hit is checked. False on overflow. */
static bool merge_or_wait(frontier *f, slot s, uint64_t weight, uint32_t hash) {
    const node *pool = f->solver->pool;
    struct entry *entry = &f->table[hash % TABLE_SIZE];
    slot twin = entry->slot;
    if (entry->tag == (uint16_t)(hash / TABLE_SIZE) && f->weights[twin] &&
        pool[twin].branch == pool[s].branch &&
        f->solver->narrow->same_open_cells(&pool[twin], &pool[s])) {
        free_slot(f, s);
        return !__builtin_add_overflow(f->weights[twin], weight, &f->weights[twin]);
    }
    *entry = (struct entry){s, hash / TABLE_SIZE};
    wait_in(f, 1 + branch_cell(&pool[s]), s, weight);
    return true;
}

/* Takes the earliest nodes, so that all the twins of a node have usually arrived before it goes. */
static unsigned take_earliest(frontier *f, slot *slots, uint64_t *weights) {
    unsigned count = 0, lanes = f->solver->wide->lanes;
    for (unsigned bucket = 0; bucket <= CELLS; bucket++)
        for (slot s; (s = f->buckets[bucket]) && count + 2 <= lanes;) {
            f->buckets[bucket] = f->next[s];
            weights[count] = weights[count + 1] = f->weights[s];
            f->weights[s] = 0;
            count += add_children(f, s, &slots[count]);
        }
    return count;
}

static bool count_merging(bkt_sudoku9 *solver, const node *root, uint64_t *total) {
    frontier *f = open_frontier(solver, root);
    const lane_step *step = &solver->step;
    memset(f->buckets, 0, sizeof f->buckets);
    memset(f->table, 0, sizeof f->table);
    f->weights[0] = *total = 0;
    wait_in(f, 0, 1, 1);
    for (uint64_t start = solver->nodes;;) {
        slot slots[MAX_LANES];
        uint64_t weights[MAX_LANES];
        uint32_t hashes[MAX_LANES];
        unsigned count = take_earliest(f, slots, weights);
        if (count == 0)
            return true;
        if (f->fresh > MAX_FRONTIER || solver->nodes - start > NODE_BUDGET)
            return false;
        step_slots(solver, slots, count);
        bool fits = true;
        for (unsigned word = 0; 64 * word < count; word++) {
            uint64_t busy = count - 64 * word >= 64 ? UINT64_MAX : (1ULL << count % 64) - 1;
            uint64_t ended = step->ended.words[word] & busy, branched = step->branched.words[word];
            EACH_LANE (lane, word, branched) {
                hashes[lane] = solver->narrow->hash_open_cells(&solver->pool[slots[lane]]);
                __builtin_prefetch(&f->table[hashes[lane] % TABLE_SIZE]);
            }
            EACH_LANE (lane, word, step->solved.words[word])
                fits &= !__builtin_add_overflow(*total, weights[lane], total);
            EACH_LANE (lane, word, ended)
                free_slot(f, slots[lane]);
            EACH_LANE (lane, word, busy & ~ended & ~branched)
                wait_in(f, 0, slots[lane], weights[lane]);
            EACH_LANE (lane, word, branched)
                fits &= merge_or_wait(f, slots[lane], weights[lane], hashes[lane]);
        }
        if (!fits)
            return false;
    }
}

bool bkt_sudoku9_count(bkt_sudoku9 *solver, const uint8_t *grid, uint64_t limit, uint64_t *count) {
    node root, solution;
    bkt_sudoku9_node_read(&root, grid, 0);
    solver->nodes++;
    *count = bkt_sudoku9_find(solver->narrow, &root, limit > 1 ? 2 : 1, &solution);
    if (*count == 2 && limit > SMALL_LIMIT) {
        if (seems_more_than(solver->narrow, &root, LARGEST_COUNT) ||
            !count_merging(solver, &root, count))
            return false;
    } else if (*count == 2 && limit > 2) {
        forest job = {.count = 1,
                      .roots = &root,
                      .found = count,
                      .limit = limit,
                      .budget = NODE_BUDGET / 2,
                      .rule = BRANCH_CROWDED};
        if (!bkt_sudoku9_search_forest(solver, &job) || *count == UNFINISHED)
            return false;
    }
    *count = *count < limit ? *count : limit;
    return true;
}

/* Steps every node of a level that is not yet a solution, and closes the gaps of the dead. */
static size_t step_level(frontier *f, slot *level, size_t size) {
    const lane_step *step = &f->solver->step;
    size_t kept = 0;
    for (size_t begin = 0, end = 0; begin < size; begin = end) {
        slot slots[MAX_LANES];
        unsigned count = 0;
        for (; end < size && count < f->solver->wide->lanes; end++) {
            slots[count] = level[end];
            count += f->fates[level[end]] == OPEN;
        }
        step_slots(f->solver, slots, count);
        for (unsigned lane = 0; lane < count; lane++)
            f->fates[slots[lane]] = lane_has(&step->ended, lane) + lane_has(&step->solved, lane);
        for (; begin < end; begin++) {
            slot s = level[kept] = level[begin];
            if (f->fates[s] == DEAD)
                free_slot(f, s);
            else
                kept++;
        }
    }
    return kept;
}

bool bkt_sudoku9_list(bkt_sudoku9 *solver, const uint8_t *grid, uint64_t limit, size_t *count) {
    node root, solution;
    bkt_sudoku9_node_read(&root, grid, 0);
    solver->nodes++;
    *count = bkt_sudoku9_find(solver->narrow, &root, 2, &solution);
    frontier *f = open_frontier(solver, *count == 1 ? &solution : &root);
    slot *level = f->levels[0], *next = f->levels[1];
    level[0] = 1;
    f->listed = level;
    if (*count < 2)
        return true;

    size_t size = 1, broadest = BROADEST_LIST;
    if (limit < (BROADEST_LIST - SPARE_SOLUTIONS) / 2)
        broadest = 2 * limit + SPARE_SOLUTIONS;
    if (seems_more_than(solver->narrow, &root, 0.75 * broadest))
        return false;
    f->fates[1] = OPEN;
    for (uint64_t start = solver->nodes;;) {
        size = step_level(f, level, size);
        if (size > broadest || solver->nodes - start > NODE_BUDGET)
            return false;
        size_t children = 0, open = 0;
        for (size_t i = 0; i < size; i++) {
            if (f->fates[level[i]] == SOLVED) {
                next[children++] = level[i];
                continue;
            }
            open++;
            children += add_children(f, level[i], &next[children]);
            f->fates[next[children - 1]] = OPEN;
        }
        if (open == 0)
            break;
        slot *spare = level;
        level = next;
        next = spare;
        size = children;
    }
    f->listed = level;
    *count = size < limit ? size : limit;
    return true;
}

void bkt_sudoku9_write_list(bkt_sudoku9 *solver, size_t count, uint8_t *solutions) {
    const slot *listed = ((const frontier *)solver->work)->listed;
    lane_step *step = &solver->step;
    size_t lanes = solver->wide->lanes, done = 0;
    for (; done + lanes / SINGLE_SHARE <= count; done += lanes) {
        for (size_t lane = 0, at = done; lane < lanes; lane++, at++) {
            step->from[lane] =
                (uint8_t *)(at < count ? &solver->pool[listed[at]] : &solver->nowhere);
            step->to[lane] = at < count ? solutions + at * CELLS : (uint8_t *)&solver->nowhere;
        }
        solver->wide->read_nodes(solver->scratch, step->from);
        solver->wide->write_grids(solver->scratch, step->to, 0);
    }
    for (; done < count; done++)
        bkt_sudoku9_node_write(&solver->pool[listed[done]], solutions + done * CELLS, 0);
}

unsigned bkt_sudoku9_split(bkt_isa isa, const uint8_t *grid, uint8_t parts[9][CELLS]) {
    const narrow_kernel *kernel = BKT_PICK_KERNEL(isa, &bkt_sudoku9_narrow);
    node root;
    bkt_sudoku9_node_read(&root, grid, 0);
    if (!kernel->infer(&root))
        return 0;
    uint8_t settled[CELLS];
    unsigned first_open = CELLS - 1, count = 0;
    for (unsigned cell = CELLS; cell-- > 0;) {
        unsigned digits = node_digits(&root, cell);
        settled[cell] = digits & (digits - 1) ? 0 : 1 + __builtin_ctz(digits);
        first_open = settled[cell] ? first_open : cell;
    }
    for (unsigned digits = node_digits(&root, first_open); digits; digits &= digits - 1) {
        settled[first_open] = 1 + __builtin_ctz(digits);
        memcpy(parts[count++], settled, CELLS);
    }
    return count;
}
