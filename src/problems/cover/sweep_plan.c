/* Turns a matrix into the steps of a sweep, and lends each item a field while it is open. */
#include "problems/cover/sweep.h"

enum { STATE_BITS = 64 };

typedef struct {
    const bkt_cover_matrix *matrix;
    bkt_sweep_plan *plan;
    uint64_t used;          /* bits of the state */
    uint64_t *fields;       /* of each item; 0 until it opens */
    uint64_t *colour_bits;  /* of each entry: its colour's bit in its item's field, or 0 */
    uint32_t *options_left; /* of each item, after the steps made so far */
    uint32_t *checked_at;   /* of each item: one more than the latest step that checks it */
    uint32_t move_count, check_count;
} planner;

static bool saturates(const bkt_cover_matrix *m, uint32_t item) {
    return (uint32_t)m->high[item] == bkt_cover_column_size(m, item);
}

static uint64_t counter_top(const bkt_cover_matrix *m, uint32_t item) {
    return (uint64_t)(saturates(m, item) ? m->low[item] : m->high[item]);
}

/* Gives each colour of an item a bit, from bit 0. Returns how many, or more than fit. */
static uint32_t spread_colours(planner *p, uint32_t item) {
    const bkt_cover_matrix *m = p->matrix;
    uint32_t colours[STATE_BITS];
    uint32_t count = 0;
    for (uint32_t k = m->column_starts[item]; k < m->column_starts[item + 1]; k++) {
        uint32_t entry = m->columns[k];
        uint32_t bit = 0;
        if (!m->entry_colours[entry])
            continue;
        while (bit < count && colours[bit] != m->entry_colours[entry])
            bit++;
        if (bit == STATE_BITS / 2)
            return STATE_BITS;
        colours[bit] = m->entry_colours[entry];
        count += bit == count;
        p->colour_bits[entry] = 1ULL << bit;
    }
    /* A lone colour would be blind to an uncoloured use, which sets the whole field. */
    return count == 1 ? 2 : count;
}

/* The item's field, opened if need be. 0 if there is no room. */
static uint64_t field_of(planner *p, uint32_t item) {
    const bkt_cover_matrix *m = p->matrix;
    if (p->fields[item])
        return p->fields[item];
    /* A counter goes one over its top before it is checked. */
    uint32_t bits = m->high[item] > 1
                        ? STATE_BITS - (uint32_t)__builtin_clzll(counter_top(m, item) + 1)
                        : spread_colours(p, item);
    bits += bits == 0;
    for (uint32_t shift = 0; bits < STATE_BITS && shift + bits <= STATE_BITS; shift++) {
        uint64_t field = ((1ULL << bits) - 1) << shift;
        if (!(field & p->used)) {
            p->used |= field;
            return p->fields[item] = field;
        }
    }
    p->plan->fits = false;
    return 0;
}

static uint64_t unit_of(uint64_t field) {
    return field & -field;
}

static void add_move(planner *p) {
    const bkt_cover_matrix *m = p->matrix;
    uint32_t option = p->move_count++;
    bkt_sweep_move *move = &p->plan->moves[option];
    for (uint32_t e = m->starts[option]; e < m->starts[option + 1]; e++) {
        uint32_t item = m->entry_items[e];
        uint64_t field = field_of(p, item);
        uint64_t colour = p->colour_bits[e] * unit_of(field);
        p->options_left[item]--;
        if (m->high[item] > 1) {
            move->add |= unit_of(field);
        } else {
            move->test |= field & ~colour;
            move->set |= colour ? colour : field;
        }
    }
}

static void add_check(planner *p, uint32_t item) {
    const bkt_cover_matrix *m = p->matrix;
    uint64_t field = field_of(p, item);
    int64_t least = (int64_t)m->low[item] - p->options_left[item];
    if (p->checked_at[item] > p->plan->step_count)
        return;
    p->checked_at[item] = p->plan->step_count + 1;
    p->plan->checks[p->check_count++] = (bkt_sweep_check){
        .mask = field,
        .least = least > 0 ? (uint64_t)least * unit_of(field) : 0,
        .most = counter_top(m, item) * unit_of(field),
        .saturates = saturates(m, item),
    };
}

/* Adds a step for the options up to `end`. It closes a primary item, unless that is NONE. */
static void add_step(planner *p, uint32_t end, uint32_t closed) {
    const bkt_cover_matrix *m = p->matrix;
    bkt_sweep_step step = {p->move_count, p->check_count, .optional = true};
    uint64_t freed = 0;
    while (p->move_count < end && p->plan->fits)
        add_move(p);
    if (!p->plan->fits)
        return;
    for (uint32_t e = m->starts[step.first_move]; e < m->starts[end]; e++) {
        uint32_t item = m->entry_items[e];
        if (m->high[item] > 1) {
            add_check(p, item);
        } else if (item >= m->primaries && p->options_left[item] == 0) {
            freed |= p->fields[item];
        }
    }
    if (closed != BKT_COVER_NONE) {
        freed |= field_of(p, closed);
        if (m->high[closed] > 1) {
            add_check(p, closed);
        } else {
            step.covered = p->fields[closed];
            step.optional = m->low[closed] == 0;
        }
    }
    p->used &= ~freed;
    step.keep = ~freed;
    p->plan->steps[p->plan->step_count++] = step;
}

bool bkt_sweep_plan_init(bkt_sweep_plan *plan, bkt_run *run, const bkt_cover_matrix *m) {
    size_t entries = m->starts[m->options];
    size_t steps = (size_t)m->primaries + (m->repeats ? m->options : 0);
    *plan = (bkt_sweep_plan){.fits = true, .pool = {.run = run}};
    plan->steps = bkt_pool_array(&plan->pool, steps + 1, sizeof *plan->steps);
    plan->moves = bkt_pool_array(&plan->pool, m->options, sizeof *plan->moves);
    plan->checks =
        bkt_pool_array(&plan->pool, m->repeats ? entries + m->primaries : 0, sizeof *plan->checks);
    planner p = {.matrix = m, .plan = plan};
    p.fields = bkt_pool_array(&plan->pool, m->items, sizeof *p.fields);
    p.colour_bits = bkt_pool_array(&plan->pool, entries, sizeof *p.colour_bits);
    p.options_left = bkt_pool_array(&plan->pool, m->items, sizeof *p.options_left);
    p.checked_at = bkt_pool_array(&plan->pool, m->items, sizeof *p.checked_at);
    if (plan->pool.failed)
        return false;
    for (uint32_t item = 0; item < m->items; item++)
        p.options_left[item] = bkt_cover_column_size(m, item);
    for (uint32_t item = 0; item < m->primaries && plan->fits; item++) {
        if (bkt_pool_stopped(&plan->pool, item))
            return false;
        /* Options are sorted by first item, so this item's remaining options come next. */
        uint32_t end = p.move_count + p.options_left[item];
        while (m->high[item] > 1 && p.move_count < end && plan->fits)
            add_step(&p, p.move_count + 1, BKT_COVER_NONE);
        add_step(&p, end, item);
    }
    plan->steps[plan->step_count] = (bkt_sweep_step){p.move_count, p.check_count, .keep = 0};
    return true;
}

void bkt_sweep_plan_free(bkt_sweep_plan *plan) {
    bkt_pool_free(&plan->pool);
}
