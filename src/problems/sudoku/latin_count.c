/* Counts the Latin squares of an order without visiting them.
 *
 * Numbers are placed one at a time, each everywhere. What can follow depends only on the shape of
 * the graph of empty cells. So the first rounds keep one graph of each shape, with the number of
 * ways to reach it, and each graph that they end with is a task. Tasks count the ways to finish
 * their graphs, and share those of smaller graphs. Each number must take the first empty cell,
 * which counts the squares up to the order of their numbers: those with the first row in order. */
#include <stdatomic.h>

#include "problems/sudoku/latin_graph.h"
#include "search/random.h"

enum {
    TASK_DEGREE = 6, /* empty cells in each row of a task's graph */
    WIDE_WORDS = 4,
    TASK_WORDS = 2 * WIDE_WORDS,
    FIRST_SLOTS = 256,
    MOST_PROBES = 64,
    COUNT_BITS = 28, /* enough for the ways to finish a graph below TASK_DEGREE */
};

typedef unsigned __int128 wide; /* order 10 has fewer than 2^102 squares with a given first row */

typedef struct {
    bkt_latin_graph graph;
    wide ways; /* 0 in an empty slot */
} shape;

typedef struct {
    shape *slots;
    size_t capacity, count;
} shape_table;

/* The ways to finish graphs, for all threads. A slot is claimed by writing `low`, and is of use
 * once it has `high`. */
typedef struct {
    size_t capacity;
    struct memo_slot {
        _Atomic uint64_t low;  /* the graph's first 64 bits, which are never 0 */
        _Atomic uint64_t high; /* its other bits, above COUNT_BITS of count */
    } slots[];
} memo;

static unsigned order_of(const bkt_job *job) {
    return ((const bkt_puzzle *)job->problem)->rules.size;
}

static bool is_reduced(const bkt_job *job) {
    return ((const bkt_puzzle *)job->problem)->givens[0] != 0;
}

static unsigned task_degree(unsigned order) {
    return order < TASK_DEGREE ? order : TASK_DEGREE;
}

static size_t hash_of(bkt_latin_graph graph) {
    return bkt_mix((uint64_t)graph + bkt_mix((uint64_t)(graph >> 64)));
}

static unsigned next_matchings(bkt_run *run, bkt_matchings *walk, bkt_latin_graph *left) {
    unsigned count = bkt_matchings_next(run->job->isa, walk, left);
    run->nodes += count;
    return count;
}

static shape *find_slot(const shape_table *table, bkt_latin_graph packed) {
    size_t at = hash_of(packed);
    shape *slot;
    do
        slot = &table->slots[at++ & (table->capacity - 1)];
    while (slot->ways && slot->graph != packed);
    return slot;
}

static bool add_ways(bkt_run *run, shape_table *table, bkt_latin_graph packed, wide ways) {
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

/* A graph and its transpose have the same count, so the lesser of their names serves both. */
static shape_table join_transposes(bkt_run *run, shape_table *from) {
    unsigned order = order_of(run->job);
    shape_table joined = {0};
    for (size_t i = 0; i < from->capacity && !bkt_run_stopped(run); i++) {
        const shape *own = &from->slots[i];
        bkt_latin_graph other = own->ways ? bkt_latin_name(run->job->isa, own->graph, order) : 0;
        if (own->ways)
            add_ways(run, &joined, other < own->graph ? other : own->graph, own->ways);
    }
    bkt_run_free(from->slots);
    return joined;
}

/* The graphs of the tasks. Free the slots after a stop too. */
static shape_table first_rounds(bkt_run *run) {
    unsigned order = order_of(run->job);
    shape_table now = {0};
    add_ways(run, &now, bkt_latin_full_graph(order), 1);
    for (unsigned degree = order; degree > TASK_DEGREE; degree--) {
        shape_table next = {0};
        for (size_t i = 0; i < now.capacity && !bkt_run_stopped(run); i++) {
            bkt_matchings walk = bkt_matchings_of(now.slots[i].graph, order);
            bkt_latin_graph left[BKT_LATIN_BATCH];
            for (unsigned count;
                 !bkt_run_stopped(run) && (count = next_matchings(run, &walk, left));)
                while (count--)
                    add_ways(run, &next, left[count], now.slots[i].ways);
        }
        bkt_run_free(now.slots);
        now = join_transposes(run, &next);
    }
    return now;
}

/* 0 if it is not known. */
static uint64_t recall(const memo *known, bkt_latin_graph graph) {
    for (size_t at = hash_of(graph), end = at + MOST_PROBES; at != end; at++) {
        const struct memo_slot *slot = &known->slots[at & (known->capacity - 1)];
        uint64_t low = slot->low, high = slot->high;
        if (!low)
            break;
        if (low == (uint64_t)graph && high >> COUNT_BITS == graph >> 64)
            return high % (1U << COUNT_BITS);
    }
    return 0;
}

static void remember(memo *known, bkt_latin_graph graph, uint64_t ways) {
    if (ways >> COUNT_BITS || recall(known, graph))
        return;
    for (size_t at = hash_of(graph), end = at + MOST_PROBES; at != end; at++) {
        struct memo_slot *slot = &known->slots[at & (known->capacity - 1)];
        if (atomic_compare_exchange_strong(&slot->low, &(uint64_t){0}, (uint64_t)graph)) {
            slot->high = (uint64_t)(graph >> 64) << COUNT_BITS | ways;
            return;
        }
    }
}

/* It calls itself at most TASK_DEGREE deep. It gives 0 after a stop. */
static uint64_t ways_to_finish(bkt_run *run, bkt_latin_graph graph, unsigned degree) {
    memo *known = run->job->shared;
    unsigned order = order_of(run->job);
    uint64_t ways = degree == 1 ? 1 : recall(known, graph);
    if (ways)
        return ways;
    bkt_matchings walk = bkt_matchings_of(graph, order);
    bkt_latin_graph left[BKT_LATIN_BATCH];
    for (unsigned count; (count = next_matchings(run, &walk, left));) {
        for (unsigned i = 0; i < count; i++)
            __builtin_prefetch(&known->slots[hash_of(left[i]) & (known->capacity - 1)]);
        for (unsigned i = 0; i < count; i++) {
            uint64_t part = ways_to_finish(run, left[i], degree - 1);
            if (!part)
                return 0;
            ways += part;
        }
    }
    if (bkt_run_stopped(run))
        return 0;
    if (degree < TASK_DEGREE) {
        remember(known, graph, ways);
        remember(known, bkt_latin_name(run->job->isa, graph, order), ways);
    }
    return ways;
}

/* There are about 40 times as many shapes with each order. */
static void *prepare(bkt_run *run) {
    unsigned order = order_of(run->job);
    size_t capacity = (size_t)1 << (order <= 7 ? 8 : 5 * order - 28);
    memo *known = bkt_run_alloc(run, 1, sizeof *known + capacity * sizeof *known->slots);
    if (known)
        known->capacity = capacity;
    return known;
}

/* Reduced squares are the sum over all tasks, divided. A shard or a limit cannot wait for that. */
static bool must_stay_whole(const bkt_job *job) {
    return order_of(job) <= BKT_LATIN_QUICK_ORDER ||
           (is_reduced(job) && (job->sharded || job->limit != UINT64_MAX));
}

static uint32_t factorial(unsigned number) {
    uint32_t product = 1;
    while (number)
        product *= number--;
    return product;
}

static void plan(bkt_run *run) {
    if (must_stay_whole(run->job)) {
        bkt_run_defer(run, NULL, 0, 1);
        return;
    }
    if (is_reduced(run->job))
        bkt_run_divisor(run, factorial(order_of(run->job) - 1));
    shape_table shapes = first_rounds(run);
    for (size_t i = 0; i < shapes.capacity; i++) {
        uint32_t words[TASK_WORDS];
        for (unsigned word = 0; word < WIDE_WORDS; word++) {
            words[word] = (uint32_t)(shapes.slots[i].graph >> 32 * word);
            words[WIDE_WORDS + word] = (uint32_t)(shapes.slots[i].ways >> 32 * word);
        }
        if (shapes.slots[i].ways)
            bkt_run_defer(run, words, TASK_WORDS, 0);
    }
    bkt_run_free(shapes.slots);
}

static wide read_wide(const uint32_t *words) {
    wide number = 0;
    for (unsigned word = WIDE_WORDS; word--;)
        number = number << 32 | words[word];
    return number;
}

static wide count_whole(bkt_run *run) {
    unsigned degree = task_degree(order_of(run->job));
    shape_table shapes = first_rounds(run);
    wide ways = 0;
    for (size_t i = 0; i < shapes.capacity && !bkt_run_stopped(run); i++) {
        bkt_run_progress(run, (double)i / (double)shapes.capacity);
        if (shapes.slots[i].ways)
            ways += shapes.slots[i].ways * ways_to_finish(run, shapes.slots[i].graph, degree);
    }
    bkt_run_free(shapes.slots);
    return is_reduced(run->job) ? ways / factorial(order_of(run->job) - 1) : ways;
}

static void run_task(bkt_run *run, void *state, bkt_task task) {
    (void)state;
    wide ways = task.size ? read_wide(task.words + WIDE_WORDS) *
                                ways_to_finish(run, read_wide(task.words), TASK_DEGREE)
                          : count_whole(run);
    mpz_t count;
    mpz_init(count);
    mpz_import(count, 1, 1, sizeof ways, 0, 0, &ways);
    mpz_mul_ui(count, count, is_reduced(run->job) ? 1 : factorial(order_of(run->job)));
    bkt_run_count_big(run, count);
    mpz_clear(count);
}

static bool is_valid(const bkt_job *job, bkt_task task) {
    if (task.size != TASK_WORDS)
        return task.size == 0;
    unsigned order = order_of(job);
    bkt_latin_graph graph = read_wide(task.words);
    bool valid = graph <= bkt_latin_full_graph(order);
    for (unsigned row = 0; row < order; row++)
        valid &= __builtin_popcount(bkt_latin_row(graph, order, row)) == TASK_DEGREE;
    return valid;
}

const bkt_solver bkt_latin_count_solver = {
    .method = "graphs up to symmetry",
    .tasks = "latin/graphs",
    .prepare = prepare,
    .release = bkt_run_free,
    .plan = plan,
    .run = run_task,
    .valid = is_valid,
};
