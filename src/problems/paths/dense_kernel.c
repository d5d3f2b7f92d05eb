#include "problems/paths/dense_kernel.h"

#include "lanes/lanes.h"
#include "problems/paths/strip.h"

LANES_INLINE void add_row(const bkt_dense_step *step, uint32_t to, uint32_t from, size_t stride) {
    bkt_counts *counts = step->counts;
    if (!counts->live[from])
        return;
    uint32_t *sums = counts->rows[to];
    const uint32_t *terms = counts->rows[from];
    if (!counts->live[to]) {
        counts->live[to] = true;
        memcpy(sums, terms, stride * sizeof *sums);
        return;
    }
    lanes_u32 prime = lanes_splat(step->prime);
    for (size_t i = 0; i < stride; i += LANES) {
        lanes_u32 over = lanes_load(sums + i) + lanes_load(terms + i) - prime;
        lanes_store(sums + i, over + ((lanes_u32)((lanes_i32)over >> 31) & prime));
    }
}

/* Adds a row times the step's weight. By Shoup's method, a quotient that is at most 1 too small
 * comes from one multiplication. */
LANES_INLINE void add_weighted(const bkt_dense_step *step, uint32_t to, uint32_t from,
                               size_t stride) {
    bkt_counts *counts = step->counts;
    if (step->weight == 1)
        add_row(step, to, from, stride);
    if (step->weight <= 1 || !counts->live[from])
        return;
    uint32_t *restrict sums = counts->rows[to];
    const uint32_t *restrict terms = counts->rows[from];
    const uint32_t prime = step->prime, weight = step->weight;
    const uint32_t ratio = (uint32_t)(((uint64_t)weight << 32) / prime);
    const uint32_t kept = counts->live[to] ? UINT32_MAX : 0;
    counts->live[to] = true;
    for (size_t i = 0; i < stride; i++) {
        uint32_t sum = terms[i] * weight - (uint32_t)((uint64_t)terms[i] * ratio >> 32) * prime;
        sum = (sum - prime < sum ? sum - prime : sum) + (sums[i] & kept);
        sums[i] = sum - prime < sum ? sum - prime : sum;
    }
}

static void add_reranked(const bkt_dense_step *step, uint32_t to, bkt_row_join join,
                         size_t stride) {
    bkt_counts *counts = step->counts;
    if (!counts->live[join.row])
        return;
    uint32_t *sums = counts->rows[to];
    if (!counts->live[to])
        memset(sums, 0, stride * sizeof *sums);
    counts->live[to] = true;
    const uint32_t *terms = counts->rows[join.row], *ranks = counts->half.reranks + join.rerank;
    const uint32_t prime = step->prime,
                   columns = counts->half.columns[counts->half.height[join.row]];
    for (size_t i = 0; i < columns; i++) {
        uint32_t sum = sums[ranks[i]] + terms[i];
        sums[ranks[i]] = sum >= prime ? sum - prime : sum;
    }
}

LANES_INLINE void swap_rows(bkt_counts *counts, uint32_t a, uint32_t b) {
    uint32_t *row = counts->rows[a];
    bool live = counts->live[a];
    counts->rows[a] = counts->rows[b];
    counts->live[a] = counts->live[b];
    counts->rows[b] = row;
    counts->live[b] = live;
}

/* With the cell first and its neighbour second, and # for a full cell:
 *     ..  stays, leaving the cell out; or an edge begins a piece, ()
 *     #.  becomes ..
 *     xy  stays, as x goes down; or an edge joins two pieces, .#  */
LANES_INLINE void step_blank(const bkt_dense_step *step, const bkt_row_group *group,
                             size_t stride) {
    bkt_counts *counts = step->counts;
    if (step->cell & BKT_STRIP_RIGHT && step->cell & BKT_STRIP_DOWN)
        add_row(step, group->inner, group->outer, stride);
    if (step->weight == 1) {
        add_row(step, group->outer, group->full, stride);
    } else {
        swap_rows(counts, group->outer, group->full);
        add_weighted(step, group->outer, group->full, stride);
    }
    counts->live[group->full] = false;
    if (!(step->cell & BKT_STRIP_RIGHT))
        return;
    const bkt_row_join *joins = counts->half.steps[step->at].joins;
    for (uint32_t i = group[0].joins; i < group[1].joins; i++) {
        if (joins[i].rerank == BKT_NO_ROW)
            add_row(step, group->full, joins[i].row, stride);
        else
            add_reranked(step, group->full, joins[i], stride);
    }
}

/*     x.  stays, as x goes down; or an edge takes it right, .x
 *     .x  stays, leaving the cell out; or an edge takes it left and down, x#
 *     #x  becomes .x  */
LANES_INLINE void step_bracket(const bkt_dense_step *step, const bkt_row_group *group,
                               size_t stride) {
    uint32_t here = step->at_outer ? group->outer : group->inner;
    uint32_t beside = step->at_outer ? group->inner : group->outer;
    if (step->cell & BKT_STRIP_RIGHT)
        add_row(step, group->full, here, stride);
    add_weighted(step, group->full, beside, stride);
    swap_rows(step->counts, group->full, beside);
    if (!(step->cell & BKT_STRIP_RIGHT))
        step->counts->live[group->full] = false;
}

/* Groups write only their own rows, and the rows that they join are in no group's writes. */
void BKT_KERNEL(bkt_dense_step_part)(void *user, size_t part, unsigned thread) {
    (void)thread;
    const bkt_dense_step step = *(const bkt_dense_step *)user;
    const bkt_half *half = &step.counts->half;
    const bkt_row_group *groups = half->steps[step.at].groups;
    const bkt_row_group *end = groups + half->groups * (part + 1) / step.parts;
    for (const bkt_row_group *group = groups + half->groups * part / step.parts; group < end;
         group++) {
        size_t stride = half->stride[half->height[group->full]];
        if (bkt_word_symbol(half->words[group->full], step.at) == BKT_BLANK)
            step_blank(&step, group, stride);
        else
            step_bracket(&step, group, stride);
    }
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

/* Makes LANES rows, or as many as the matrix has left, from the columns at `column`. */
LANES_INLINE void turn_columns(const bkt_dense_turn *turn, const bkt_dense_matrix *matrix,
                               uint32_t column) {
    uint32_t *const *from = turn->from->rows + matrix->from;
    uint32_t *const *to = turn->to->rows + matrix->to + column;
    const bool *live = turn->from->live + matrix->from;
    const uint32_t rows = matrix->from_count, made = matrix->to_count - column;
    const uint32_t stride = turn->to->half.stride[turn->to->half.height[matrix->to]];
    lanes_u32 seen = lanes_splat(0);
    for (uint32_t row = 0; row < stride; row += LANES) {
        lanes_u32 square[LANES];
#pragma GCC unroll 16
        for (uint32_t i = 0; i < LANES; i++) {
            square[i] = row + i < rows && live[row + i] ? lanes_load(from[row + i] + column)
                                                        : lanes_splat(0);
            seen |= square[i];
        }
        transpose(square);
#pragma GCC unroll 16
        for (uint32_t i = 0; i < LANES; i++)
            if (i < made)
                lanes_store(to[i] + row, square[i]);
    }
    for (uint32_t i = 0; i < LANES && i < made; i++)
        turn->to->live[matrix->to + column + i] = seen[i] != 0;
}

void BKT_KERNEL(bkt_dense_turn_part)(void *user, size_t part, unsigned thread) {
    (void)thread;
    const bkt_dense_turn *turn = user;
    const bkt_dense_matrix *matrix = turn->matrices;
    while (matrix[1].first_part <= part)
        matrix++;
    uint32_t first = (uint32_t)(part - matrix->first_part) * BKT_ROW_ALIGN;
    for (uint32_t column = first; column < first + BKT_ROW_ALIGN && column < matrix->to_count;
         column += LANES)
        turn_columns(turn, matrix, column);
}
