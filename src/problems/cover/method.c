#include "problems/cover/method.h"

#include <math.h>
#include <string.h>

#include "problems/cover/guess.h"
#include "problems/cover/learning/attempt.h"
#include "problems/cover/order.h"
#include "problems/cover/window.h"
#include "search/random.h"

enum {
    /* A first plain search gets about the work that the other methods take to set up. */
    TRIAL_WORK = 60000,
    TRIAL_WORK_PER_ENTRY = 16,
    TRIAL_WORK_PER_CHOICE = 300, /* among many items, ranking them is most of one descent */
    TRIAL_STRIDE = 20000,
    REACH_SAMPLES = 48,
    REACH_WORK = 50000000, /* choices that cost this much together are not local */
    WEIGHTED_DEPTH = 16,
    /* Where the engine shapes the order, bitsets are used up to this size whatever the memory. */
    SURE_BITSET_BYTES = 32 << 20,
};

/* Where a choice rules out less than this share of the options, a mistake shows up far below its
 * cause, and failure weights pay. Elsewhere they cost up to twice the nodes. */
static const double LOCAL_REACH = 0.08;

/* A sweep within these limits runs while the method is chosen, so that shards, ranks and estimates
 * all know whether there is a tree to cut up. */
static const bkt_sweep_limits TRIAL_SWEEP = {.work = 1e11, .bytes = 2e9};

/* Against a tree of more work than this the sweep gets all memory, and is a task, with progress. */
static const double LONG_WORK = 1e12;

/* Work that would take thousands of years. */
static const double ENDLESS_WORK = 1e20;

void bkt_cover_import_count(mpz_t to, unsigned __int128 count) {
    uint64_t limbs[] = {(uint64_t)count, (uint64_t)(count >> 64)};
    mpz_import(to, 2, -1, sizeof *limbs, 0, 0, limbs);
}

bool bkt_cover_searcher_init(bkt_cover_searcher *searcher, bkt_run *run,
                             const bkt_cover_method *method) {
    bkt_cover_tree *tree = &searcher->tree;
    bkt_cover_engine *engine =
        method->use_bitsets ? bkt_cover_bitset_open(run, &method->bitsets)
                            : bkt_cover_sparse_open(run, &method->matrix,
                                                    method->use_rivals ? &method->rivals : NULL);
    searcher->method = method;
    if (!bkt_cover_tree_init(tree, run, engine, method->use_weights, method->use_shortcuts))
        return false;
    if (method->visits) {
        searcher->numbers = bkt_pool_array(&tree->pool, method->matrix.max_depth, sizeof(uint32_t));
        searcher->row = bkt_pool_array(&tree->pool, method->job.max_row, sizeof(uint32_t));
    }
    return !tree->pool.failed;
}

size_t bkt_cover_searcher_row(bkt_cover_searcher *searcher) {
    bkt_cover_engine *engine = searcher->tree.engine;
    const bkt_cover_job *job = &searcher->method->job;
    for (uint32_t k = 0; k < engine->chosen_count; k++)
        searcher->numbers[k] = engine->matrix->option_numbers[engine->chosen[k]];
    engine->work += 4 * engine->chosen_count;
    return job->row(job->user, searcher->numbers, engine->chosen_count, searcher->row);
}

void bkt_cover_keep_row(bkt_cover_method *method, bkt_run *run, const uint32_t *row,
                        size_t length) {
    bkt_buffer *rows = &method->rows;
    if (!bkt_run_needs(run, (double)(rows->size + length * sizeof *row)))
        return;
    bkt_buffer_append(rows, &(uint32_t){length}, sizeof *row);
    bkt_buffer_append(rows, row, length * sizeof *row);
    if (rows->failed)
        bkt_run_out_of_memory(run);
}

/* How many covers are enough. */
static uint64_t covers_wanted(const bkt_cover_method *method, const bkt_job *job) {
    if (!job->counting || job->limit == UINT64_MAX || mpz_sgn(method->weight) == 0)
        return job->limit;
    return mpz_fits_ulong_p(method->weight) ? (job->limit - 1) / mpz_get_ui(method->weight) + 1 : 1;
}

/* Searches from the root within a budget, and keeps the answer if that was enough. */
static void try_search(bkt_cover_method *method, bkt_run *run, bkt_cover_searcher *searcher,
                       uint64_t budget) {
    bkt_cover_tree *tree = &searcher->tree;
    uint64_t wanted = covers_wanted(method, run->job);
    bkt_cover_event event = BKT_COVER_PAUSED;
    bkt_cover_tree_reset(tree);
    bkt_cover_tree_begin(tree);
    while (event != BKT_COVER_FINISHED && tree->count < wanted && tree->engine->work < budget &&
           !bkt_run_stopped(run)) {
        /* With few wanted, see each solution, so as to stop at the last. */
        event = bkt_cover_tree_walk(tree, run, tree->engine->work + TRIAL_STRIDE,
                                    method->visits || wanted < 16);
        if (event != BKT_COVER_FOUND)
            continue;
        size_t length = method->visits ? bkt_cover_searcher_row(searcher) : 0;
        tree->count += length != BKT_COVER_REJECT;
        if (length != BKT_COVER_REJECT && !run->job->counting) {
            bkt_cover_keep_row(method, run, searcher->row, length);
            tree->engine->work += length;
        }
    }
    run->nodes += tree->nodes;
    if (event == BKT_COVER_FINISHED || tree->count >= wanted) {
        method->start = BKT_COVER_ANSWERED;
        bkt_cover_import_count(method->count, tree->count);
    } else {
        bkt_buffer_free(&method->rows);
    }
}

/* About how many options a solution has. */
static double likely_depth(const bkt_cover_matrix *m) {
    double needs = 0;
    double entries = 0;
    for (uint32_t item = 0; item < m->primaries; item++) {
        needs += m->low[item];
        entries += bkt_cover_column_size(m, item);
    }
    return fmax(1, needs * m->options / fmax(1, entries));
}

static uint32_t live_options(const bkt_cover_engine *engine) {
    uint32_t live = 0;
    for (uint32_t w = 0; w <= engine->matrix->options / 32; w++)
        live += __builtin_popcount(engine->live[w]);
    return live;
}

/* Whether many first choices, each for a random item, rule out few of the options. */
static bool choices_are_local(bkt_cover_engine *engine, bkt_run *run) {
    const bkt_cover_matrix *m = engine->matrix;
    bkt_random random = {0};
    int local = 0;
    uint64_t until = engine->work + REACH_WORK;
    for (int sample = 0; sample < REACH_SAMPLES && engine->work < until && !bkt_run_stopped(run);
         sample++) {
        uint32_t item = bkt_random_below(&random, m->primaries);
        uint32_t size = bkt_cover_column_size(m, item);
        if (size == 0)
            continue;
        uint32_t entry = m->columns[m->column_starts[item] + bkt_random_below(&random, size)];
        engine->ops->reset(engine);
        engine->ops->put(engine, m->entry_options[entry]);
        local += m->options - live_options(engine) < LOCAL_REACH * m->options;
    }
    /* An item that repeats ties distant choices together in a way that no one choice shows. */
    return local > REACH_SAMPLES * (m->repeats ? 3 : 1) / 4;
}

/* Most covers are easy, and are done before anything else could be set up. */
static void try_plain_search(bkt_cover_method *method, bkt_run *run) {
    const bkt_cover_matrix *m = &method->matrix;
    bkt_cover_searcher searcher;
    if (bkt_cover_searcher_init(&searcher, run, method)) {
        uint64_t budget = TRIAL_WORK + (uint64_t)TRIAL_WORK_PER_ENTRY * m->starts[m->options];
        if (m->padded > BKT_COVER_WINDOW)
            budget += (uint64_t)(TRIAL_WORK_PER_CHOICE * likely_depth(m));
        try_search(method, run, &searcher, budget);
        method->use_weights = method->start != BKT_COVER_ANSWERED &&
                              likely_depth(m) >= WEIGHTED_DEPTH &&
                              choices_are_local(searcher.tree.engine, run);
    }
    bkt_cover_tree_free(&searcher.tree);
}

static bool reorder(bkt_cover_matrix *matrix, bkt_run *run, const bkt_cover_instance *instance) {
    uint32_t *order = bkt_run_alloc(run, matrix->primaries + 1, sizeof *order);
    bool ordered = order && bkt_cover_order(run, matrix, order);
    if (ordered && memcmp(order, matrix->item_numbers, matrix->primaries * sizeof *order) != 0) {
        bkt_cover_matrix_free(matrix);
        ordered = bkt_cover_matrix_init(matrix, run, instance, order);
    }
    bkt_run_free(order);
    return ordered;
}

static bool bitsets_pay(const bkt_cover_method *method, bkt_run *run) {
    const bkt_cover_matrix *m = &method->matrix;
    size_t bytes = bkt_cover_bitsets_size(m);
    if (bytes == SIZE_MAX)
        return false;
    if (method->job.methods)
        return method->job.methods & BKT_COVER_BITSETS;
    /* Sparse sets remove every entry once on the way down, but less of them near the leaves. */
    if ((double)bkt_cover_bitsets_move_work(m) > m->starts[m->options] / likely_depth(m))
        return false;
    /* The engines blame failures on different items, and measure their work differently. */
    bool shows =
        run->job->sharded || ((method->use_weights || method->use_learning) && !run->job->counting);
    return shows ? bytes <= SURE_BITSET_BYTES : bkt_run_affords(run, 2.0 * (double)bytes);
}

const char *bkt_cover_tree_name(const bkt_cover_method *method) {
    if (method->use_bitsets)
        return method->use_weights ? "bitsets, failure weights" : "bitsets";
    return method->use_weights ? "sparse sets, failure weights" : "sparse sets";
}

/* The work that the tree search is likely to take for this job. */
static double guess_tree_work(const bkt_cover_method *method, bkt_run *run) {
    bkt_cover_searcher searcher;
    bkt_cover_guess guess = {0};
    if (bkt_cover_searcher_init(&searcher, run, method))
        guess = bkt_cover_guess_tree(&searcher.tree, run);
    bkt_cover_tree_free(&searcher.tree);
    /* The deeper the tree, the more of it hides behind paths that a sample seldom takes. */
    guess.work *= fmin(fmax(likely_depth(&method->matrix) - 16, 1), 32);
    uint64_t wanted = covers_wanted(method, run->job);
    bool limited = wanted != UINT64_MAX && (double)wanted < guess.solutions;
    return limited ? guess.work * (double)wanted / guess.solutions : guess.work;
}

bkt_sweep_end bkt_cover_sweep(const bkt_cover_method *method, bkt_run *run, bkt_sweep_limits limits,
                              mpz_t count) {
    limits.rival = method->tree_work;
    bkt_sweep_end end = bkt_sweep_count(run, &method->sweep, limits, count);
    if (end != BKT_SWEEP_NO_MEMORY)
        return end;
    /* The tree cannot stand in if it would never end, or if other shards may have swept. */
    bool endless = isfinite(limits.rival) && limits.rival > ENDLESS_WORK;
    if (run->job->sharded || (endless && run->job->limit == UINT64_MAX)) {
        bkt_run_fail(run, BKT_MEMORY_LIMIT, "this count needs more memory than it may have");
        return BKT_SWEEP_STOPPED;
    }
    return end;
}

static void try_sweep(bkt_cover_method *method, bkt_run *run) {
    bkt_sweep_end end = BKT_SWEEP_OUTRUN;
    if (bkt_sweep_plan_init(&method->sweep, run, &method->matrix) && method->sweep.fits) {
        method->tree_work = method->job.methods ? INFINITY : guess_tree_work(method, run);
        if (method->tree_work > LONG_WORK && !run->job->sharded && !method->use_learning)
            method->start = BKT_COVER_BY_SWEEP;
        else
            end = bkt_cover_sweep(method, run, TRIAL_SWEEP, method->count);
    }
    if (end == BKT_SWEEP_COUNTED)
        method->start = BKT_COVER_ANSWERED;
    if (method->start != BKT_COVER_BY_TREE || end == BKT_SWEEP_STOPPED)
        method->name = "frontier sweep";
    if (method->start != BKT_COVER_BY_SWEEP)
        bkt_sweep_plan_free(&method->sweep);
}

/* The tree, now at its best, gets about the work that learning had. Then learning goes on. */
static void try_tree_then_learning(bkt_cover_method *method, bkt_run *run) {
    bkt_cover_searcher searcher;
    if (bkt_cover_searcher_init(&searcher, run, method))
        try_search(method, run, &searcher, bkt_cover_short_attempt(&method->matrix));
    bkt_cover_tree_free(&searcher.tree);
    if (method->start == BKT_COVER_BY_TREE)
        bkt_cover_try_learning(method, run, covers_wanted(method, run->job), true);
}

void bkt_cover_method_choose(bkt_cover_method *method, bkt_run *run) {
    unsigned named = method->job.methods;
    bkt_cover_instance instance = bkt_cover_view(method->job.cover);
    bkt_cover_matrix *matrix = &method->matrix;
    if (!bkt_cover_matrix_init(matrix, run, &instance, NULL))
        return;
    method->use_weights = named & BKT_COVER_WEIGHTS;
    method->name = bkt_cover_tree_name(method);
    if (!named)
        try_plain_search(method, run);
    uint64_t wanted = covers_wanted(method, run->job);
    method->use_learning = method->start == BKT_COVER_BY_TREE &&
                           bkt_cover_learning_suits(method, wanted, likely_depth(matrix));
    if (method->use_learning)
        bkt_cover_try_learning(method, run, wanted, false);
    if (method->start == BKT_COVER_ANSWERED || bkt_run_stopped(run) ||
        !reorder(matrix, run, &instance))
        return;

    method->use_shortcuts = !method->visits && (!named || named & BKT_COVER_SHORTCUTS);
    method->use_bitsets = bitsets_pay(method, run);
    method->name = bkt_cover_tree_name(method);
    if (method->use_bitsets && !bkt_cover_bitsets_init(&method->bitsets, run, matrix))
        return;
    method->use_rivals = !method->use_bitsets && !matrix->repeats &&
                         (named ? named & BKT_COVER_RIVALS : bkt_cover_rivals_pay(matrix));
    if (method->use_rivals && !bkt_cover_rivals_init(&method->rivals, run, matrix))
        return;
    if (!method->visits && (!named || named & BKT_COVER_SWEEP))
        try_sweep(method, run);
    if (method->use_learning && method->start == BKT_COVER_BY_TREE)
        try_tree_then_learning(method, run);
}

void bkt_cover_method_free(bkt_cover_method *method) {
    bkt_cover_matrix_free(&method->matrix);
    bkt_cover_bitsets_free(&method->bitsets);
    bkt_cover_rivals_free(&method->rivals);
    bkt_sweep_plan_free(&method->sweep);
    bkt_buffer_free(&method->rows);
}
