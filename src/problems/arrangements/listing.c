/* Listing on the driver. A task is a range of ranks whose ends are written as prefixes, so that it
 * can be resumed with no arithmetic however large the ranks are. docs/arrangements.md has its
 * words.
 *
 * One thread writes rows faster than anything can take them, so what a slice leaves stays one task.
 * Under a test of prefixes the work is in the tests, and it is halved for other threads. */
#include <stdlib.h>

#include "problems/arrangements/lister.h"
#include "problems/arrangements/numbering.h"

enum { HEADER_WORDS = 3, TESTS_IN_SLICE = 1 << 17, TESTS_BETWEEN_POLLS = 64 };

typedef struct span {
    uint64_t rows; /* before any test; 0 if unknown. Only progress depends on it. */
    bkt_prefix from, to;
} span;

typedef struct worker {
    bkt_lister *lister;
    bkt_numbering *numbering; /* made when first needed */
    bkt_buffer words;
} worker;

static const bkt_tokens *token_table(const bkt_job *job) {
    return job->tokens && job->tokens->count ? job->tokens : NULL;
}

static void *prepare(bkt_run *run) {
    bkt_alphabet *alphabet = bkt_alphabet_new(bkt_arrangements_of(run), token_table(run->job));
    if (!alphabet)
        bkt_run_out_of_memory(run);
    else
        bkt_run_needs(run, 2.0 * (double)alphabet->longest_start);
    return alphabet;
}

static void release(void *alphabet) {
    bkt_alphabet_free(alphabet);
}

static void *open_worker(bkt_run *run) {
    worker *worker = calloc(1, sizeof *worker);
    if (!worker || !(worker->lister = bkt_lister_new(bkt_arrangements_of(run), run->job->shared)))
        bkt_run_out_of_memory(run);
    return worker;
}

static void close_worker(void *state) {
    worker *worker = state;
    bkt_lister_free(worker->lister);
    bkt_numbering_free(worker->numbering);
    bkt_buffer_free(&worker->words);
    free(worker);
}

static void defer(bkt_run *run, bkt_buffer *words, span part, double share) {
    const uint32_t header[HEADER_WORDS] = {(uint32_t)part.rows, (uint32_t)(part.rows >> 32),
                                           part.from.size};
    words->size = 0;
    bkt_buffer_append(words, header, sizeof header);
    bkt_buffer_append(words, part.from.kinds, part.from.size * sizeof(uint32_t));
    bkt_buffer_append(words, part.to.kinds, part.to.size * sizeof(uint32_t));
    if (words->failed)
        bkt_run_out_of_memory(run);
    else
        bkt_run_defer(run, (const uint32_t *)words->data, words->size / sizeof(uint32_t), share);
}

static bool read_span(bkt_run *run, worker *worker, bkt_task task, span *part) {
    if (task.size > HEADER_WORDS && task.size <= UINT32_MAX &&
        task.words[2] < task.size - HEADER_WORDS) {
        part->rows = task.words[0] | (uint64_t)task.words[1] << 32;
        part->from = (bkt_prefix){task.words + HEADER_WORDS, task.words[2]};
        part->to = (bkt_prefix){part->from.kinds + part->from.size,
                                (uint32_t)task.size - HEADER_WORDS - part->from.size};
        bkt_prefix end = bkt_prefix_end(&bkt_arrangements_of(run)->shape);
        bool to_end = part->to.size == 1 && part->to.kinds[0] == end.kinds[0];
        if (bkt_prefix_before(part->from, part->to) &&
            (to_end || bkt_lister_allows(worker->lister, part->to)) &&
            bkt_lister_allows(worker->lister, part->from))
            return true;
    }
    bkt_run_bad_task(run);
    return false;
}

static uint64_t known_rows(const mpz_t rows) {
    return mpz_fits_ulong_p(rows) ? mpz_get_ui(rows) : 0;
}

static void plan(bkt_run *run) {
    const bkt_arrangements *arrangements = bkt_arrangements_of(run);
    const bkt_shape *shape = &arrangements->shape;
    bkt_buffer start = {0}, words = {0};
    if (shape->least <= shape->most && bkt_row_after(shape, arrangements->skip, run, &start)) {
        span all = {0, bkt_prefix_in(&start), bkt_prefix_end(shape)};
        bkt_numbering *numbering =
            bkt_numbering_is_quick(shape) ? bkt_numbering_new(shape, run) : NULL;
        if (numbering && (all.rows = known_rows(bkt_numbering_total(numbering))))
            all.rows -= known_rows(arrangements->skip);
        bkt_numbering_free(numbering);
        if (bkt_prefix_before(all.from, all.to))
            defer(run, &words, all, 1);
    }
    bkt_buffer_free(&start);
    bkt_buffer_free(&words);
}

/* Hands back the two halves by rank, as shares of `whole` rows, or returns false for one row. */
static bool halve(bkt_run *run, worker *worker, span part, uint64_t whole) {
    if (!worker->numbering)
        worker->numbering = bkt_numbering_new(&bkt_arrangements_of(run)->shape, run);
    mpz_t first, half;
    mpz_inits(first, half, NULL);
    bkt_prefix middle;
    bool halved = worker->numbering && bkt_rank(worker->numbering, run, part.from, first) &&
                  bkt_rank(worker->numbering, run, part.to, half);
    mpz_sub(half, half, first);
    uint64_t rows = known_rows(half);
    mpz_fdiv_q_2exp(half, half, 1);
    mpz_add(first, first, half);
    halved = halved && mpz_sgn(half) > 0 && bkt_unrank(worker->numbering, run, first, &middle);
    if (halved) {
        double share = rows && whole > rows ? 0.5 * (double)rows / (double)whole : 0.5;
        defer(run, &worker->words, (span){rows / 2, part.from, middle}, share);
        defer(run, &worker->words, (span){rows - rows / 2, middle, part.to}, share);
    }
    mpz_clears(first, half, NULL);
    return halved;
}

static bool divide(bkt_run *run, worker *worker, span part, uint64_t whole) {
    if (bkt_numbering_is_quick(&bkt_arrangements_of(run)->shape))
        return halve(run, worker, part, whole);
    bkt_prefix cut;
    if (!bkt_lister_cut(worker->lister, part.from, part.to, &cut))
        return false;
    defer(run, &worker->words, (span){0, part.from, cut}, 0);
    defer(run, &worker->words, (span){0, cut, part.to}, 0);
    return true;
}

static void split(bkt_run *run, void *state, bkt_task task) {
    span part;
    if (read_span(run, state, task, &part))
        divide(run, state, part, part.rows);
}

static bool report_ragged(bkt_run *run, const bkt_rows *rows) {
    for (uint32_t i = 0; i < rows->endings.rows; i++) {
        bkt_rows one = {rows->prefix, bkt_block_part(rows->endings, i, 1)};
        char *out = bkt_run_row(run, bkt_rows_size(&one, 1) >> run->job->problem->value_size / 2);
        if (!out)
            return false;
        bkt_rows_write(&one, out);
    }
    return true;
}

static bool report(bkt_run *run, bkt_rows *rows) {
    if (rows->endings.rows > run->wanted - run->found)
        rows->endings.rows = (uint32_t)(run->wanted - run->found);
    uint32_t count = rows->endings.rows;
    if (run->job->counting) {
        bkt_run_count(run, count);
        return true;
    }
    const bkt_tokens *tokens = token_table(run->job);
    if (!tokens && run->job->problem->width == BKT_RAGGED)
        return report_ragged(run, rows);
    char *out = tokens ? bkt_buffer_extend(bkt_run_text(run), bkt_rows_size(rows, count))
                       : bkt_run_rows(run, count);
    if (!out) {
        bkt_run_out_of_memory(run);
        return false;
    }
    bkt_rows_write(rows, out);
    if (tokens)
        bkt_run_wrote(run, count);
    return true;
}

static void defer_rest(bkt_run *run, worker *worker, span part) {
    uint64_t whole = part.rows;
    if (run->found >= run->wanted || !bkt_lister_rest(worker->lister, &part.from))
        return;
    if (!bkt_arrangements_of(run)->accept) {
        part.rows = whole > run->found ? whole - run->found : 0;
        defer(run, &worker->words, part, part.rows ? (double)part.rows / (double)whole : 1);
        return;
    }
    bkt_buffer from = {0};
    if (bkt_buffer_append(&from, part.from.kinds, part.from.size * sizeof(uint32_t))) {
        part.from = bkt_prefix_in(&from);
        if (!divide(run, worker, part, whole))
            defer(run, &worker->words, part, 1);
    } else {
        bkt_run_out_of_memory(run);
    }
    bkt_buffer_free(&from);
}

static void run_span(bkt_run *run, void *state, bkt_task task) {
    worker *worker = state;
    span part;
    if (!read_span(run, worker, task, &part))
        return;
    bool tested = bkt_arrangements_of(run)->accept != NULL;
    bkt_lister_start(worker->lister, part.from, part.to);
    for (size_t step = 1; step <= TESTS_IN_SLICE; step++) {
        bkt_rows rows;
        if (!bkt_lister_next(worker->lister, &rows) || (rows.endings.rows && !report(run, &rows)))
            return;
        run->nodes++;
        if (tested && step % TESTS_BETWEEN_POLLS == 0 && bkt_run_stopped(run))
            return;
        if (bkt_run_full(run))
            break;
    }
    defer_rest(run, worker, part);
}

#define LISTING_SOLVER(name, is_solitary)                                                          \
    {                                                                                              \
        .method = (name), .tasks = "arrangements/spans", .prepare = prepare, .release = release,   \
        .plan = plan, .open = open_worker, .close = close_worker, .run = run_span, .split = split, \
        .solitary = (is_solitary)                                                                  \
    }

const bkt_solver bkt_arrangements_listing = LISTING_SOLVER("blocks of endings", true);
const bkt_solver bkt_arrangements_testing = LISTING_SOLVER("tested prefixes", false);
