#include "problems/cover/order.h"

#include <string.h>

enum {
    CANDIDATES = 128,      /* a step weighs this many of the oldest open items */
    MAX_PAIRS = 1 << 25,   /* beyond this many pairs of items in options, keep the given order */
    STEP_BUDGET = 1 << 22, /* for all the greedy orders after the first */
    STARTS = 4,
};

typedef enum { LEAST_GROWTH, FEWEST_OPTIONS, AS_GIVEN } rule;
enum { UNTOUCHED, OPEN, DONE };

typedef struct {
    const bkt_cover_matrix *matrix;
    bkt_run *run;
    /* The primary items that share an option with item i are neighbours[neighbour_starts[i]] and
     * on. */
    uint32_t *neighbour_starts, *neighbours;
    uint32_t *degrees; /* of each primary item: the items that share an option with it */

    uint8_t *states;        /* of each item */
    uint32_t *untouched;    /* of each primary item: its neighbours in that state */
    uint32_t *options_left; /* of each item: the options that hold no finished item */
    bool *options_done;
    uint32_t *queue; /* open primary items, oldest first, from `head` to `tail` */
    uint32_t head, tail;
    uint32_t width;          /* open items */
    uint32_t *order, length; /* the order so far */
    uint64_t steps;
    uint32_t turns;
    bool stopped;
} graph;

/* Call it for each option that is looked at. */
static bool stopped(graph *g) {
    g->stopped |= ++g->turns % 4096 == 0 && bkt_run_stopped(g->run);
    return g->stopped;
}

/* Lists the neighbours of every item. `seen` is scratch. */
static void link_items(graph *g, uint32_t *seen) {
    const bkt_cover_matrix *m = g->matrix;
    uint32_t count = 0;
    memset(seen, 0xFF, m->items * sizeof *seen);
    for (uint32_t item = 0; item < m->items && !g->stopped; item++) {
        seen[item] = item;
        for (uint32_t k = m->column_starts[item]; k < m->column_starts[item + 1] && !stopped(g);
             k++) {
            uint32_t option = m->entry_options[m->columns[k]];
            for (uint32_t e = m->starts[option]; e < m->primary_ends[option]; e++) {
                uint32_t other = m->entry_items[e];
                if (seen[other] != item) {
                    seen[other] = item;
                    g->neighbours[count++] = other;
                    g->degrees[other]++;
                }
            }
        }
        g->neighbour_starts[item + 1] = count;
    }
}

static void touch(graph *g, uint32_t item) {
    g->states[item] = OPEN;
    g->width++;
    if (item < g->matrix->primaries)
        g->queue[g->tail++] = item;
    for (uint32_t k = g->neighbour_starts[item]; k < g->neighbour_starts[item + 1]; k++)
        g->untouched[g->neighbours[k]]--;
    g->steps += g->neighbour_starts[item + 1] - g->neighbour_starts[item];
}

static void append(graph *g, uint32_t item) {
    g->states[item] = DONE;
    g->order[g->length++] = item;
}

/* Appends an item, and then those that it leaves without options: the sweep holds a primary item
 * open until its turn. */
static void finish(graph *g, uint32_t item) {
    const bkt_cover_matrix *m = g->matrix;
    if (g->states[item] == UNTOUCHED)
        touch(g, item);
    append(g, item);
    for (uint32_t k = m->column_starts[item]; k < m->column_starts[item + 1] && !stopped(g); k++) {
        uint32_t option = m->entry_options[m->columns[k]];
        if (g->options_done[option])
            continue;
        g->options_done[option] = true;
        g->steps += m->starts[option + 1] - m->starts[option];
        for (uint32_t e = m->starts[option]; e < m->starts[option + 1]; e++) {
            uint32_t other = m->entry_items[e];
            if (g->states[other] == UNTOUCHED)
                touch(g, other);
            if (--g->options_left[other] > 0)
                continue;
            g->width--;
            if (other < m->primaries && other != item)
                append(g, other);
        }
    }
}

/* Takes the best of the oldest open items off the queue. */
static uint32_t take_best(graph *g, rule by) {
    const uint32_t *scores = by == LEAST_GROWTH ? g->untouched : g->options_left;
    uint32_t end = g->tail - g->head < CANDIDATES ? g->tail : g->head + CANDIDATES;
    uint32_t best = g->head;
    uint32_t least = UINT32_MAX;
    for (uint32_t k = g->head; k < end; k++) {
        uint32_t score = scores[g->queue[k]];
        if (score < least) {
            least = score;
            best = k;
        }
    }
    g->steps += end - g->head;
    uint32_t item = g->queue[best];
    memmove(g->queue + g->head + 1, g->queue + g->head, (best - g->head) * sizeof *g->queue);
    g->head++;
    return item;
}

/* Writes one order, and returns its cost, which the widest stretches dominate. */
static double grow_order(graph *g, rule by, uint32_t start, uint32_t *order) {
    const bkt_cover_matrix *m = g->matrix;
    memset(g->states, UNTOUCHED, m->items);
    memset(g->options_done, 0, m->options);
    memcpy(g->untouched, g->degrees, m->primaries * sizeof *g->degrees);
    for (uint32_t item = 0; item < m->items; item++)
        g->options_left[item] = bkt_cover_column_size(m, item);
    g->head = g->tail = g->width = g->length = 0;
    g->order = order;
    double cost = 0;
    uint32_t unreached = 0;
    for (uint32_t turn = 0; g->length < m->primaries && !stopped(g); turn++) {
        if (by != AS_GIVEN && g->head == g->tail) {
            while (g->states[start] != UNTOUCHED)
                start = unreached++;
            touch(g, start);
        }
        uint32_t item = by == AS_GIVEN ? turn : take_best(g, by), before = g->length;
        if (g->states[item] != DONE)
            finish(g, item);
        cost += (double)g->width * g->width * g->width * g->width * (g->length - before);
    }
    return cost;
}

static uint32_t least_degree(const graph *g) {
    uint32_t best = 0;
    for (uint32_t item = 1; item < g->matrix->primaries; item++)
        best = g->degrees[item] < g->degrees[best] ? item : best;
    return best;
}

static void choose_order(graph *g, uint32_t *order, uint32_t *trial) {
    double least = grow_order(g, AS_GIVEN, 0, order);
    g->steps = 0;
    for (rule by = LEAST_GROWTH; by <= FEWEST_OPTIONS; by++) {
        uint32_t start = least_degree(g);
        for (int round = 0; round < STARTS && g->steps < STEP_BUDGET && !g->stopped; round++) {
            double cost = grow_order(g, by, start, trial);
            if (cost < least) {
                least = cost;
                memcpy(order, trial, g->matrix->primaries * sizeof *order);
            }
            start = trial[g->matrix->primaries - 1]; /* a far end makes a good start */
        }
    }
}

bool bkt_cover_order(bkt_run *run, const bkt_cover_matrix *m, uint32_t *order) {
    uint64_t pairs = 0;
    for (uint32_t option = 0; option < m->options; option++) {
        pairs += (uint64_t)(m->primary_ends[option] - m->starts[option]) *
                 (m->starts[option + 1] - m->starts[option]);
    }
    if (pairs > MAX_PAIRS || m->primaries == 0) {
        memcpy(order, m->item_numbers, m->primaries * sizeof *order);
        return true;
    }
    uint64_t all_pairs = (uint64_t)m->items * m->primaries;
    bkt_pool pool = {.run = run};
    graph g = {.matrix = m, .run = run};
    g.neighbour_starts = bkt_pool_array(&pool, m->items + 1, sizeof *g.neighbour_starts);
    g.neighbours = bkt_pool_array(&pool, pairs < all_pairs ? pairs : all_pairs, sizeof(uint32_t));
    g.degrees = bkt_pool_array(&pool, m->primaries, sizeof *g.degrees);
    g.states = bkt_pool_array(&pool, m->items, sizeof *g.states);
    g.untouched = bkt_pool_array(&pool, m->primaries, sizeof *g.untouched);
    g.options_left = bkt_pool_array(&pool, m->items, sizeof *g.options_left);
    g.options_done = bkt_pool_array(&pool, m->options, sizeof *g.options_done);
    g.queue = bkt_pool_array(&pool, m->primaries, sizeof *g.queue);
    uint32_t *scratch = bkt_pool_array(&pool, m->items, sizeof *scratch);
    bool made = !pool.failed;
    if (made) {
        link_items(&g, scratch);
        choose_order(&g, order, scratch);
        made = !g.stopped;
    }
    for (uint32_t k = 0; made && k < m->primaries; k++)
        order[k] = m->item_numbers[order[k]];
    bkt_pool_free(&pool);
    return made;
}
