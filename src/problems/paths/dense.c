#include "problems/paths/dense.h"

#include "problems/paths/dense_kernel.h"

/* A panel should fit the cache, but with few columns the work on each row would be too brief. */
enum { PANEL_ENTRIES = 1 << 21, FEWEST_COLUMNS = 64, MOST_COLUMNS = 256 };

/* The entries of a phase from which threads gain more than they lose in meeting. */
enum { WORTH_SHARING = 1 << 16 };

struct bkt_dense {
    const bkt_strip *strip;
    bkt_counts left, right; /* between the rows of the grid, the counts are in the right */
    uint32_t *memory;       /* of both, and of the saved rows, which serve each in turn */
};

static size_t parts_of(size_t whole, size_t part) {
    return (whole + part - 1) / part;
}

/* As far as it can, it gives each thread as many. */
static void count_panels(bkt_counts *counts, unsigned threads) {
    const bkt_half *half = &counts->half;
    for (unsigned height = 0; height < half->heights; height++) {
        size_t columns = PANEL_ENTRIES / bkt_half_rows(half, height) + 1;
        size_t panels =
            parts_of(half->stride[height], columns < MOST_COLUMNS ? columns : MOST_COLUMNS);
        size_t most = parts_of(half->stride[height], FEWEST_COLUMNS);
        panels = parts_of(panels, threads) * threads;
        counts->first_panel[height + 1] =
            counts->first_panel[height] + (uint32_t)(panels < most ? panels : most);
    }
}

/* A panel's pointers and flags, in whole cache lines, since each may have a thread of its own. */
static size_t index_bytes(const bkt_half *half, unsigned height) {
    size_t bytes =
        bkt_half_rows(half, height) * (sizeof(uint32_t *) + 1) + half->most_saved[height];
    return parts_of(bytes, 64) * 64;
}

static size_t panel_bytes(const bkt_counts *counts) {
    size_t bytes = 0;
    for (unsigned height = 0; height < counts->half.heights; height++)
        bytes += (counts->first_panel[height + 1] - counts->first_panel[height]) *
                 (sizeof(bkt_panel) + index_bytes(&counts->half, height));
    return bytes;
}

/* The panels of a height are as nearly equal as can be. */
static void lay_out(bkt_counts *counts, uint32_t *memory, uint32_t *saved) {
    const bkt_half *half = &counts->half;
    bkt_panel *panel = counts->panels;
    char *index = (char *)(panel + counts->first_panel[half->heights]);
    for (unsigned height = 0; height < half->heights; height++) {
        size_t rows = bkt_half_rows(half, height), units = half->stride[height] / BKT_ROW_ALIGN;
        size_t count = counts->first_panel[height + 1] - counts->first_panel[height];
        for (size_t i = 0; i < count; i++, index += index_bytes(half, height)) {
            uint32_t first = (uint32_t)(units * i / count * BKT_ROW_ALIGN);
            uint32_t stride = (uint32_t)(units * (i + 1) / count * BKT_ROW_ALIGN) - first;
            bool *live = (bool *)(index + rows * sizeof(uint32_t *));
            *panel++ = (bkt_panel){height, first, stride, memory, (void *)index, live, live + rows};
            memory += rows * stride;
        }
        counts->saved[height] = saved;
        saved += (size_t)half->most_saved[height] * half->stride[height];
    }
}

static bool build(bkt_run *run, bkt_counts *counts, uint32_t *memory, uint32_t *saved) {
    bkt_half *half = &counts->half;
    counts->panels = bkt_run_alloc(run, 1, panel_bytes(counts));
    if (!counts->panels)
        return false;
    lay_out(counts, memory, saved);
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
    bkt_counts *left = &dense->left, *right = &dense->right;
    size_t entries = 0, saved = 0, tables = 0;
    for (int side = 0; side < 2; side++) {
        bkt_counts *counts = side ? right : left;
        bkt_half_measure(&counts->half, strip->width, counts == left);
        count_panels(counts, bkt_run_threads(run));
        entries += counts->half.entries;
        saved = counts->half.saved_entries > saved ? counts->half.saved_entries : saved;
        tables += panel_bytes(counts) + bkt_half_table_bytes(&counts->half);
    }
    if (bkt_run_needs(run, (double)((entries + saved) * sizeof(uint32_t) + tables)))
        dense->memory = bkt_run_alloc(run, entries + saved, sizeof(uint32_t));
    if (dense->memory && build(run, left, dense->memory, dense->memory + entries) &&
        build(run, right, dense->memory + left->half.entries, dense->memory + entries))
        return dense;
    bkt_paths_dense_free(dense);
    return NULL;
}

void bkt_paths_dense_free(bkt_dense *dense) {
    if (!dense)
        return;
    bkt_half_free(&dense->left.half);
    bkt_half_free(&dense->right.half);
    bkt_run_free(dense->left.panels);
    bkt_run_free(dense->right.panels);
    bkt_run_free(dense->memory);
    bkt_run_free(dense);
}

/* The count of the frontier that only the piece from the start crosses, at this column. */
static uint32_t *lone_piece(const bkt_dense *dense, unsigned column) {
    const bkt_half *half = &dense->right.half;
    bool near = column >= half->far_length; /* which is also its height */
    bkt_word near_word = near ? (bkt_word)BKT_OPEN << 2 * (dense->strip->width - 1 - column) : 0;
    bkt_word far_word = near ? 0 : (bkt_word)BKT_CLOSE << 2 * column;
    uint32_t row = bkt_brackets_rank(&half->near, near_word, half->length);
    uint32_t rank = bkt_brackets_rank(&half->far, far_word, half->far_length);
    const bkt_panel *panel = dense->right.panels + dense->right.first_panel[near];
    while (rank >= panel->first_column + panel->stride)
        panel++;
    if (!panel->live[row])
        memset(panel->rows[row], 0, panel->stride * sizeof(uint32_t));
    panel->live[row] = true;
    return panel->rows[row] + (rank - panel->first_column);
}

/* A height needs only the one that is two above it, so a phase takes two. */
static bool pass_half(bkt_run *run, bkt_dense_phase *phase) {
    const bkt_counts *to = phase->to;
    run->nodes += to->half.entries * phase->step_count;
    for (unsigned end = to->half.heights, first; end > 0; end = first) {
        first = (end - 1) / 2 * 2;
        phase->first_panel = to->first_panel[first];
        size_t panels = to->first_panel[end] - phase->first_panel;
        size_t entries = (size_t)bkt_half_rows(&to->half, first) * to->half.stride[first];
        phase->panels_a_part = entries < WORTH_SHARING ? panels : 1;
        if (!bkt_run_parallel(run, panels / phase->panels_a_part,
                              BKT_PICK_KERNEL(run->job->isa, bkt_dense_part), phase))
            return false;
    }
    return true;
}

static void add_step(bkt_dense_phase *phase, unsigned at, bool at_outer, unsigned cell,
                     uint32_t weight) {
    phase->steps[phase->step_count++] =
        (bkt_dense_step){at, at_outer, cell, cell & BKT_STRIP_USABLE ? weight : 1};
}

static bool pass_row(bkt_run *run, const bkt_dense *dense, const uint8_t *cells,
                     const bkt_dense_pass *pass) {
    bkt_dense_phase left = {.from = &dense->right, .to = &dense->left, .prime = pass->prime};
    bkt_dense_phase right = {.from = &dense->left, .to = &dense->right, .prime = pass->prime};
    for (unsigned at = 0; at + 1 < dense->left.half.length; at++)
        add_step(&left, at, true, *cells++, pass->weight);
    for (unsigned at = dense->right.half.length - 1; at-- > 0;)
        add_step(&right, at, false, *cells++, pass->weight);
    /* The last cell has no edge to the right, so its left neighbour can stand in for that one. */
    add_step(&right, 0, true, *cells, pass->weight);
    return pass_half(run, &left) && pass_half(run, &right);
}

bool bkt_paths_dense_count(bkt_run *run, bkt_dense *dense, const bkt_dense_pass *pass,
                           uint32_t *residue) {
    const bkt_strip *strip = dense->strip;
    const bkt_counts *right = &dense->right;
    bkt_run_method(run, "dense frontier sweep");
    for (uint32_t i = 0; i < right->first_panel[right->half.heights]; i++)
        bkt_panel_clear(&right->half, &right->panels[i]);
    *lone_piece(dense, strip->entry) = 1;
    for (size_t row = 0; row < strip->height; row++) {
        bkt_run_progress(run, pass->done + pass->share * (double)row / strip->height);
        if (!pass_row(run, dense, strip->cells + row * strip->width, pass))
            return false;
    }
    *residue = *lone_piece(dense, strip->exit);
    return true;
}
