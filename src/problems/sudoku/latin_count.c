/* Counts the Latin squares of an order without visiting them.
 *
 * Join each row to the columns where its cells are still empty. Placing one number everywhere
 * takes a perfect matching out of that graph, and what can follow depends only on the graph that is
 * left, whatever the names of its rows and columns. So each round keeps one graph of each shape,
 * with the number of ways to reach it. Each matching must take the first empty cell, which counts
 * the squares up to the order of their numbers: those with the first row in order. */
#include "problems/sudoku/puzzle.h"
#include "search/random.h"

enum { MAX_ORDER = BKT_LATIN_COUNTED_ORDER, FIRST_SLOTS = 256, POLL_GRAPHS = 1024 };

typedef unsigned __int128 wide; /* order 10 has fewer than 2^102 squares with a given first row */

typedef struct {
    wide graph; /* `order` bits a line; rows and columns may be swapped */
    wide ways;  /* 0 in an empty slot */
} shape;

typedef struct {
    shape *slots;
    size_t capacity, count;
} shape_table;

typedef struct {
    unsigned order;
    uint16_t rows[MAX_ORDER];
} graph;

/* Mixes into each row's colour the colours of the rows that it shares columns with. */
static void refine(const graph *g, uint64_t *colours) {
    uint64_t columns[MAX_ORDER] = {0};
    for (unsigned row = 0; row < g->order; row++)
        for (unsigned rest = g->rows[row]; rest; rest &= rest - 1)
            columns[__builtin_ctz(rest)] += colours[row];
    for (unsigned column = 0; column < g->order; column++)
        columns[column] = bkt_mix(columns[column]);
    for (unsigned row = 0; row < g->order; row++) {
        for (unsigned rest = g->rows[row]; rest; rest &= rest - 1)
            colours[row] += columns[__builtin_ctz(rest)];
        colours[row] = bkt_mix(colours[row]);
    }
}

/* Ranks rows by colour, then by place. Returns the first row whose colour is shared, or `order`. */
static unsigned rank_rows(unsigned order, const uint64_t *colours, unsigned *ranks) {
    unsigned tied = order;
    for (unsigned row = 0; row < order; row++) {
        unsigned below = 0, equal = 0;
        for (unsigned other = 0; other < order; other++) {
            below += colours[other] < colours[row];
            equal += other < row && colours[other] == colours[row];
        }
        ranks[row] = below + equal;
        if (equal && (tied == order || colours[row] < colours[tied]))
            tied = row;
    }
    return tied;
}

/* The graph under new names that depend, nearly always, on its shape alone. Where they do not, two
 * slots hold one shape, which costs time and never changes the count. */
static wide rename_graph(const graph *g) {
    unsigned order = g->order;
    uint64_t colours[MAX_ORDER] = {0};
    for (unsigned row = 0; row < order; row++) {
        for (unsigned other = 0; other < row; other++) {
            uint64_t overlap = 1ULL << 4 * __builtin_popcount(g->rows[row] & g->rows[other]);
            colours[row] += overlap;
            colours[other] += overlap;
        }
    }
    unsigned ranks[MAX_ORDER];
    for (unsigned round = 0; round < order; round++) {
        refine(g, colours);
        refine(g, colours);
        unsigned tied = rank_rows(order, colours, ranks);
        if (tied == order)
            break;
        colours[tied]++;
    }
    uint64_t columns[MAX_ORDER] = {0};
    for (unsigned row = 0; row < order; row++)
        for (unsigned rest = g->rows[row]; rest; rest &= rest - 1)
            columns[__builtin_ctz(rest)] |= 1U << ranks[row];
    rank_rows(order, columns, ranks);
    wide packed = 0;
    for (unsigned column = 0; column < order; column++)
        packed |= (wide)columns[column] << order * ranks[column];
    return packed;
}

static shape *find_slot(const shape_table *table, wide packed) {
    size_t at = bkt_mix((uint64_t)packed + bkt_mix((uint64_t)(packed >> 64)));
    shape *slot;
    do
        slot = &table->slots[at++ & (table->capacity - 1)];
    while (slot->ways && slot->graph != packed);
    return slot;
}

static bool add_ways(bkt_run *run, shape_table *table, wide packed, wide ways) {
    if (2 * table->count >= table->capacity) {
        shape_table larger = *table;
        larger.capacity = table->capacity ? 2 * table->capacity : FIRST_SLOTS;
        larger.slots = bkt_run_alloc(run, larger.capacity, sizeof(shape));
        if (!larger.slots)
            return false;
        for (size_t i = 0; i < table->capacity; i++)
            if (table->slots[i].ways)
                *find_slot(&larger, table->slots[i].graph) = table->slots[i];
        bkt_run_free(table->slots);
        *table = larger;
    }
    shape *slot = find_slot(table, packed);
    table->count += !slot->ways;
    *slot = (shape){packed, slot->ways + ways};
    return true;
}

/* Adds to `next` what is left after each perfect matching that has the first edge. */
static bool remove_matchings(bkt_run *run, unsigned order, const shape *from, shape_table *next) {
    unsigned rows[MAX_ORDER] = {0}, untried[MAX_ORDER], used[MAX_ORDER] = {0};
    for (unsigned row = 0; row < order; row++)
        rows[row] = (unsigned)(from->graph >> order * row) & ((1U << order) - 1);
    graph left = {.order = order};
    untried[0] = rows[0] & -rows[0];
    for (int row = 0; row >= 0;) {
        if (!untried[row]) {
            row--;
            continue;
        }
        unsigned column = untried[row] & -untried[row];
        untried[row] ^= column;
        left.rows[row] = (uint16_t)(rows[row] ^ column);
        if ((unsigned)row + 1 < order) {
            used[row + 1] = used[row] | column;
            row++;
            untried[row] = rows[row] & ~used[row];
        } else if (!add_ways(run, next, rename_graph(&left), from->ways) ||
                   (++run->nodes % POLL_GRAPHS == 0 && bkt_run_stopped(run))) {
            return false;
        }
    }
    return true;
}

/* The squares whose first row is in order, or 0 after a stop or a failure. */
static wide count_with_first_row(bkt_run *run, unsigned order) {
    shape_table now = {0};
    bool going = add_ways(run, &now, ((wide)1 << order * order) - 1, 1);
    for (unsigned round = 0; going && round < order; round++) {
        shape_table next = {0};
        for (size_t i = 0; going && i < now.capacity; i++) {
            if (now.slots[i].ways) {
                bkt_run_progress(run, (round + (double)i / (double)now.capacity) / order);
                going = remove_matchings(run, order, &now.slots[i], &next);
            }
        }
        bkt_run_free(now.slots);
        now = next;
    }
    wide ways = going && now.slots ? find_slot(&now, 0)->ways : 0;
    bkt_run_free(now.slots);
    return ways;
}

static void count_squares(bkt_run *run, void *state, bkt_task task) {
    (void)state;
    (void)task;
    const bkt_puzzle *puzzle = (const bkt_puzzle *)run->job->problem;
    unsigned order = puzzle->rules.size;
    wide ways = count_with_first_row(run, order);
    mpz_t count, orders;
    mpz_inits(count, orders, NULL);
    mpz_import(count, 1, 1, sizeof ways, 0, 0, &ways);
    bool reduced = puzzle->givens[0] != 0;
    mpz_fac_ui(orders, reduced ? order - 1 : order);
    (reduced ? mpz_divexact : mpz_mul)(count, count, orders);
    bkt_run_count_big(run, count);
    mpz_clears(count, orders, NULL);
}

/* The only task, of no words, is the whole count. */
static void plan(bkt_run *run) {
    bkt_run_defer(run, NULL, 0, 1);
}

static bool is_valid(const bkt_job *job, bkt_task task) {
    (void)job;
    return task.size == 0;
}

const bkt_solver bkt_latin_count_solver = {
    .method = "graphs up to symmetry",
    .tasks = "latin/whole",
    .plan = plan,
    .run = count_squares,
    .valid = is_valid,
};
