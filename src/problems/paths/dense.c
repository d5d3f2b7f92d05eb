#include "problems/paths/dense.h"

#include "problems/paths/dense_kernel.h"

enum { PART_ENTRIES = 1 << 16 };

/* In place of a symbol, for the rows whose middle cell is full. It leaves the height alone. */
enum { FULL = 3 };

struct bkt_dense {
    const bkt_strip *strip;
    bkt_counts left, right;
};

static double bytes_needed(const bkt_half *half) {
    return (double)half->entries * sizeof(uint32_t) +
           (double)half->rows * (sizeof(uint32_t *) + 1) + (double)bkt_half_table_bytes(half);
}

static bool build(bkt_run *run, bkt_counts *counts) {
    bkt_half *half = &counts->half;
    counts->memory = bkt_run_alloc(run, half->entries, sizeof *counts->memory);
    counts->rows = counts->memory ? bkt_run_alloc(run, half->rows, sizeof *counts->rows + 1) : NULL;
    if (!counts->rows)
        return false;
    counts->live = (bool *)(counts->rows + half->rows);
    bool built = bkt_half_build(half);
    for (unsigned at = 0; built && at + 1 < half->length; at++) {
        if (bkt_run_stopped(run))
            return false;
        built = bkt_half_build_step(half, at);
    }
    if (!built)
        bkt_run_out_of_memory(run);
    return built;
}

bkt_dense *bkt_paths_dense_new(bkt_run *run, const bkt_strip *strip) {
    bkt_dense *dense = bkt_run_alloc(run, 1, sizeof *dense);
    if (!dense)
        return NULL;
    dense->strip = strip;
    bkt_half_measure(&dense->left.half, strip->width, true);
    bkt_half_measure(&dense->right.half, strip->width, false);
    if (bkt_run_needs(run, bytes_needed(&dense->left.half) + bytes_needed(&dense->right.half)) &&
        build(run, &dense->left) && build(run, &dense->right))
        return dense;
    bkt_paths_dense_free(dense);
    return NULL;
}

void bkt_paths_dense_free(bkt_dense *dense) {
    if (!dense)
        return;
    bkt_counts *halves[] = {&dense->left, &dense->right};
    for (int i = 0; i < 2; i++) {
        bkt_half_free(&halves[i]->half);
        bkt_run_free(halves[i]->memory);
        bkt_run_free(halves[i]->rows);
    }
    bkt_run_free(dense);
}

static void clear(bkt_counts *counts) {
    uint32_t *memory = counts->memory;
    for (uint32_t row = 0; row < counts->half.rows; row++) {
        counts->rows[row] = memory;
        counts->live[row] = false;
        memory += counts->half.stride[counts->half.height[row]];
    }
}

/* The count of the frontier that only the piece from the start crosses, at this column. */
static uint32_t *lone_piece(bkt_dense *dense, unsigned column) {
    bkt_counts *counts = &dense->left;
    const bkt_half *half = &counts->half;
    bool near = column < half->length;
    bkt_word near_word = near ? (bkt_word)BKT_CLOSE << 2 * column : 0;
    bkt_word far_word = near ? 0 : (bkt_word)BKT_OPEN << 2 * (dense->strip->width - 1 - column);
    uint32_t row = half->first_row[!near] + bkt_brackets_rank(&half->near, near_word, half->length);
    if (!counts->live[row])
        memset(counts->rows[row], 0, half->stride[!near] * sizeof(uint32_t));
    counts->live[row] = true;
    return counts->rows[row] + bkt_brackets_rank(&half->far, far_word, half->far_length);
}

/* Drops the frontiers in which a piece goes down from the cell that was just passed. */
static void close_below(const bkt_dense_step *step) {
    const bkt_half *half = &step->counts->half;
    for (unsigned height = 0; height < half->heights; height++) {
        uint32_t first_full = bkt_half_first_full(half, height);
        for (uint32_t row = half->first_row[height]; row < half->first_row[height + 1]; row++) {
            unsigned at = step->at + (row < first_full && !step->at_outer);
            step->counts->live[row] &= bkt_word_symbol(half->words[row], at) == BKT_BLANK;
        }
    }
}

static bool pass_cell(bkt_run *run, bkt_dense_step step) {
    const bkt_half *half = &step.counts->half;
    step.weight = step.cell & BKT_STRIP_USABLE ? step.weight : 1;
    step.parts = half->entries / PART_ENTRIES + 1;
    run->nodes += half->entries;
    if (!bkt_run_parallel(run, step.parts, BKT_PICK_KERNEL(run->job->isa, bkt_dense_step_part),
                          &step))
        return false;
    if (!(step.cell & BKT_STRIP_DOWN))
        close_below(&step);
    return true;
}

static uint32_t first_row_ending(const bkt_half *half, unsigned height, unsigned symbol) {
    if (symbol == FULL)
        return bkt_half_first_full(half, height);
    return half->first_row[height] + bkt_brackets_first(&half->near, half->length, height, symbol);
}

/* There is one matrix for each symbol in the middle column and each height beside it. */
static bool turn(bkt_run *run, const bkt_counts *from, bkt_counts *to) {
    clear(to);
    bkt_dense_turn turn = {.from = from, .to = to};
    bkt_dense_matrix *matrix = turn.matrices;
    for (unsigned height = 0; height < to->half.heights; height++) {
        for (unsigned symbol = BKT_BLANK; symbol <= FULL; symbol++) {
            unsigned from_height = height + (unsigned)bkt_symbol_rise(symbol);
            if (from_height >= from->half.heights)
                continue;
            unsigned mirrored = bkt_symbol_rise(symbol) ? bkt_word_flip(symbol, 0) : symbol;
            matrix->from = first_row_ending(&from->half, from_height, symbol);
            matrix->from_count = to->half.columns[height];
            matrix->to = first_row_ending(&to->half, height, mirrored);
            matrix->to_count = from->half.columns[from_height];
            if (!memchr(from->live + matrix->from, true, matrix->from_count))
                continue;
            matrix[1].first_part =
                matrix->first_part + (matrix->to_count + BKT_ROW_ALIGN - 1) / BKT_ROW_ALIGN;
            matrix++;
        }
    }
    return bkt_run_parallel(run, matrix->first_part,
                            BKT_PICK_KERNEL(run->job->isa, bkt_dense_turn_part), &turn);
}

static bool pass_row(bkt_run *run, bkt_dense *dense, const uint8_t *cells,
                     const bkt_dense_pass *pass) {
    bkt_dense_step step = {
        .counts = &dense->left, .prime = pass->prime, .weight = pass->weight, .at_outer = true};
    for (step.at = 0; step.at + 1 < dense->left.half.length; step.at++) {
        step.cell = *cells++;
        if (!pass_cell(run, step))
            return false;
    }
    if (!turn(run, &dense->left, &dense->right))
        return false;
    step.counts = &dense->right;
    /* The last cell has no edge to the right, so its left neighbour can stand in for that one. */
    for (unsigned index = dense->right.half.length; index-- > 0;) {
        step.at_outer = index == 0;
        step.at = index - !step.at_outer;
        step.cell = *cells++;
        if (!pass_cell(run, step))
            return false;
    }
    return turn(run, &dense->right, &dense->left);
}

bool bkt_paths_dense_count(bkt_run *run, bkt_dense *dense, const bkt_dense_pass *pass,
                           uint32_t *residue) {
    const bkt_strip *strip = dense->strip;
    bkt_run_method(run, "dense frontier sweep");
    clear(&dense->left);
    *lone_piece(dense, strip->entry) = 1;
    for (size_t row = 0; row < strip->height; row++) {
        bkt_run_progress(run, pass->done + pass->share * (double)row / strip->height);
        if (!pass_row(run, dense, strip->cells + row * strip->width, pass))
            return false;
    }
    *residue = *lone_piece(dense, strip->exit);
    return true;
}
