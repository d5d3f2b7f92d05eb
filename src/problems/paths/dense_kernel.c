#include "problems/paths/dense_kernel.h"

#include "lanes/lanes.h"
#include "problems/paths/strip.h"

/* A step on a panel. It is a copy, so that the stores to rows cannot be thought to change it. */
typedef struct task {
    const bkt_counts *counts;
    bkt_panel panel;
    bkt_dense_step step;
    uint32_t prime;
    const bkt_rerank *reranks[BKT_HEIGHTS][2]; /* by level: the range of those into the panel */
} task;

LANES_INLINE void add_row(const task *t, uint32_t to, uint32_t from) {
    const bkt_panel panel = t->panel;
    if (!panel.live[from])
        return;
    uint32_t *sums = panel.rows[to];
    const uint32_t *terms = panel.rows[from];
    if (!panel.live[to]) {
        panel.live[to] = true;
        memcpy(sums, terms, panel.stride * sizeof *sums);
        return;
    }
    lanes_u32 prime = lanes_splat(t->prime);
    for (size_t i = 0; i < panel.stride; i += LANES) {
        lanes_u32 sum = lanes_load(sums + i) + lanes_load(terms + i);
        lanes_store(sums + i, lanes_min(sum, sum - prime));
    }
}

/* Adds a row times the step's weight. By Shoup's method, a quotient that is at most 1 too small
 * comes from one multiplication. */
LANES_INLINE void add_weighted(const task *t, uint32_t to, uint32_t from) {
    const bkt_panel panel = t->panel;
    const uint32_t prime = t->prime, weight = t->step.weight;
    if (weight == 1)
        add_row(t, to, from);
    if (weight <= 1 || !panel.live[from])
        return;
    uint32_t *restrict sums = panel.rows[to];
    const uint32_t *restrict terms = panel.rows[from];
    const uint32_t ratio = (uint32_t)(((uint64_t)weight << 32) / prime);
    const uint32_t kept = panel.live[to] ? UINT32_MAX : 0;
    panel.live[to] = true;
    for (size_t i = 0; i < panel.stride; i++) {
        uint32_t sum = terms[i] * weight - (uint32_t)((uint64_t)terms[i] * ratio >> 32) * prime;
        sum = (sum - prime < sum ? sum - prime : sum) + (sums[i] & kept);
        sums[i] = sum - prime < sum ? sum - prime : sum;
    }
}

static void save_rows(const task *t) {
    const bkt_panel panel = t->panel;
    const bkt_half_step *tables = &t->counts->half.steps[t->step.at];
    const size_t stride = t->counts->half.stride[panel.height];
    for (uint32_t i = tables->first_save[panel.height]; i < tables->first_save[panel.height + 1];
         i++) {
        bkt_row_save save = tables->saves[i];
        uint32_t *to = t->counts->saved[panel.height] + save.place * stride + panel.first_column;
        if ((panel.saved_live[save.place] = panel.live[save.row]))
            memcpy(to, panel.rows[save.row], panel.stride * sizeof *to);
        else
            memset(to, 0, panel.stride * sizeof *to);
    }
}

static void add_saved(const task *t, uint32_t to, bkt_row_join join) {
    const bkt_counts *counts = t->counts;
    const unsigned above = t->panel.height + 2;
    const bkt_panel *source = counts->panels + counts->first_panel[above];
    while (!source->saved_live[join.row])
        if (++source == counts->panels + counts->first_panel[above + 1])
            return;
    uint32_t *sums = t->panel.rows[to];
    if (!t->panel.live[to])
        memset(sums, 0, t->panel.stride * sizeof *sums);
    t->panel.live[to] = true;
    const uint32_t *terms = counts->saved[above] + (size_t)join.row * counts->half.stride[above];
    /* Rows are wanted in about the order of their places, and have left the cache since. */
    const uint32_t *ahead = terms + 2 * (size_t)counts->half.stride[above];
    const uint32_t prime = t->prime, first = t->panel.first_column;
    for (const bkt_rerank *at = t->reranks[join.level][0], *end = t->reranks[join.level][1];
         at < end; at++) {
        __builtin_prefetch(ahead + at->from);
        uint32_t sum = sums[at->to - first] + terms[at->from];
        sums[at->to - first] = sum - prime < sum ? sum - prime : sum;
    }
}

LANES_INLINE void swap_rows(const task *t, uint32_t a, uint32_t b) {
    const bkt_panel panel = t->panel;
    uint32_t *row = panel.rows[a];
    bool live = panel.live[a];
    panel.rows[a] = panel.rows[b];
    panel.live[a] = panel.live[b];
    panel.rows[b] = row;
    panel.live[b] = live;
}

/* With the cell first and its neighbour second, and # for a full cell:
 *     ..  stays, leaving the cell out; or an edge begins a piece, ()
 *     #.  becomes ..
 *     xy  stays, as x goes down; or an edge joins two pieces, .#  */
LANES_INLINE void step_blank(const task *t, const bkt_row_group *group, uint32_t full) {
    if (t->step.cell & BKT_STRIP_RIGHT && t->step.cell & BKT_STRIP_DOWN)
        add_row(t, group->inner, group->outer);
    if (t->step.weight == 1) {
        add_row(t, group->outer, full);
    } else {
        swap_rows(t, group->outer, full);
        add_weighted(t, group->outer, full);
    }
    t->panel.live[full] = false;
    if (!(t->step.cell & BKT_STRIP_RIGHT))
        return;
    const bkt_row_join *joins = t->counts->half.steps[t->step.at].joins;
    for (uint32_t i = group[0].joins; i < group[1].joins; i++) {
        if (joins[i].level)
            add_saved(t, full, joins[i]);
        else
            add_row(t, full, joins[i].row);
    }
}

/*     x.  stays, as x goes down; or an edge takes it right, .x
 *     .x  stays, leaving the cell out; or an edge takes it left and down, x#
 *     #x  becomes .x  */
LANES_INLINE void step_bracket(const task *t, const bkt_row_group *group, uint32_t full) {
    uint32_t here = t->step.at_outer ? group->outer : group->inner;
    uint32_t beside = t->step.at_outer ? group->inner : group->outer;
    if (t->step.cell & BKT_STRIP_RIGHT)
        add_row(t, full, here);
    add_weighted(t, full, beside);
    swap_rows(t, full, beside);
    if (!(t->step.cell & BKT_STRIP_RIGHT))
        t->panel.live[full] = false;
}

/* Groups write only their own rows, and the rows that they join are in no group's writes. */
LANES_INLINE void take_step(const task *t) {
    const bkt_half *half = &t->counts->half;
    const unsigned height = t->panel.height, at = t->step.at;
    const bkt_word *words = half->words + half->first_row[height];
    const bkt_row_group *group = half->steps[at].groups + half->first_group[height];
    const uint32_t first_full = bkt_half_first_full(half, height),
                   rows = bkt_half_rows(half, height);
    if (t->step.cell & BKT_STRIP_RIGHT)
        save_rows(t);
    for (uint32_t full = first_full; full < rows; full++, group++) {
        if (bkt_word_symbol(words[full], at) == BKT_BLANK)
            step_blank(t, group, full);
        else
            step_bracket(t, group, full);
    }
    if (t->step.cell & BKT_STRIP_DOWN)
        return;
    for (uint32_t row = 0; row < rows; row++) /* no piece may go down from the cell */
        t->panel.live[row] &=
            bkt_word_symbol(words[row], at + (row < first_full && !t->step.at_outer)) == BKT_BLANK;
}

#if LANES == 16
#define LOW_HALVES 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
#define HIGH_HALVES 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31
#elif LANES == 8
#define LOW_HALVES 0, 8, 1, 9, 2, 10, 3, 11
#define HIGH_HALVES 4, 12, 5, 13, 6, 14, 7, 15
#else
#define LOW_HALVES 0, 4, 1, 5
#define HIGH_HALVES 2, 6, 3, 7
#endif

/* A perfect shuffle rotates the bits of an entry's index by one, so log2(LANES) of them swap its
 * row with its column. */
LANES_INLINE void transpose(lanes_u32 square[LANES]) {
#pragma GCC unroll 4
    for (int round = 1; round < LANES; round *= 2) {
        lanes_u32 shuffled[LANES];
#pragma GCC unroll 8
        for (int i = 0; i < LANES / 2; i++) {
            shuffled[2 * i] = __builtin_shufflevector(square[i], square[i + LANES / 2], LOW_HALVES);
            shuffled[2 * i + 1] =
                __builtin_shufflevector(square[i], square[i + LANES / 2], HIGH_HALVES);
        }
#pragma GCC unroll 16
        for (int i = 0; i < LANES; i++)
            square[i] = shuffled[i];
    }
}

/* Makes `made` rows of a panel, at most LANES, from the columns at `column` of another's rows.
 * Neither is in the cache yet, so it asks for what the next call needs. */
LANES_INLINE void turn_columns(bkt_panel to, uint32_t made, bkt_panel from, uint32_t rows,
                               uint32_t column) {
    static const uint32_t zeros[2 * BKT_ROW_ALIGN];
    lanes_u32 seen = lanes_splat(0);
    for (uint32_t row = 0; row < to.stride; row += LANES) {
        lanes_u32 square[LANES];
#pragma GCC unroll 16
        for (uint32_t i = 0; i < LANES; i++) {
            const uint32_t *at =
                row + i < rows && from.live[row + i] ? from.rows[row + i] + column : zeros;
            seen |= square[i] = lanes_load(at);
            __builtin_prefetch(at + BKT_ROW_ALIGN, 0, 2);
        }
        transpose(square);
#pragma GCC unroll 16
        for (uint32_t i = 0; i < LANES; i++)
            if (i < made) {
                lanes_store(to.rows[i] + row, square[i]);
                __builtin_prefetch(to.rows[i] + row + BKT_ROW_ALIGN * to.stride, 1, 2);
            }
    }
    for (uint32_t i = 0; i < LANES && i < made; i++)
        to.live[i] = seen[i] != 0;
}

LANES_INLINE bkt_panel from_row(bkt_panel panel, uint32_t row) {
    panel.rows += row;
    panel.live += row;
    return panel;
}

/* The rows that end in one symbol, at the middle column, are a matrix of the other half. */
static void turn(const bkt_dense_phase *phase, const bkt_panel *panel, unsigned symbol) {
    const bkt_counts *from = phase->from;
    const bkt_half *half = &phase->to->half;
    unsigned height = panel->height + (unsigned)bkt_symbol_rise(symbol);
    if (height >= from->half.heights)
        return;
    unsigned mirrored = bkt_symbol_rise(symbol) ? bkt_word_flip(symbol, 0) : symbol;
    uint32_t first_made = bkt_half_first_ending(half, panel->height, mirrored);
    uint32_t first = bkt_half_first_ending(&from->half, height, symbol) + panel->first_column;
    uint32_t rows = half->columns[panel->height] - panel->first_column;
    rows = rows < panel->stride ? rows : panel->stride;
    for (uint32_t i = from->first_panel[height]; i < from->first_panel[height + 1]; i++) {
        const bkt_panel source = from_row(from->panels[i], first);
        uint32_t left = from->half.columns[height] - source.first_column;
        if (!memchr(source.live, true, rows))
            continue;
        for (uint32_t column = 0; column < source.stride && column < left; column += LANES)
            turn_columns(from_row(*panel, first_made + source.first_column + column), left - column,
                         source, rows, column);
    }
}

static void sweep_panel(const bkt_dense_phase *phase, const bkt_panel *panel) {
    const bkt_half *half = &phase->to->half;
    bkt_panel_clear(half, panel);
    for (unsigned symbol = BKT_BLANK; symbol <= BKT_FULL; symbol++)
        turn(phase, panel, symbol);
    task t = {.counts = phase->to, .panel = *panel, .prime = phase->prime};
    unsigned above = panel->height + 2;
    for (unsigned level = 1; above < half->heights && level < above; level++)
        for (unsigned end = 0; end < 2; end++)
            t.reranks[level][end] = bkt_half_first_rerank(
                half, above, level, panel->first_column + end * panel->stride);
    for (unsigned i = 0; i < phase->step_count; i++) {
        t.step = phase->steps[i];
        take_step(&t);
    }
}

void BKT_KERNEL(bkt_dense_part)(void *user, size_t part, unsigned thread) {
    (void)thread;
    const bkt_dense_phase *phase = user;
    const bkt_panel *first = phase->to->panels + phase->first_panel + part * phase->panels_a_part;
    for (size_t i = 0; i < phase->panels_a_part; i++)
        sweep_panel(phase, first + i);
}
