/* Counts and ranks, which need no search. They run as solvers so that limits can stop them. */
#include <stdlib.h>

#include "problems/arrangements/arrangements.h"
#include "problems/arrangements/numbering.h"

/* The whole job is one task, of no words. */
static void plan_whole(bkt_run *run) {
    bkt_run_defer(run, NULL, 0, 1);
}

static bool is_whole(const bkt_job *job, bkt_task task) {
    (void)job;
    return task.size == 0;
}

static void count_rows(bkt_run *run, void *state, bkt_task task) {
    (void)state, (void)task;
    const bkt_arrangements *arrangements = bkt_arrangements_of(run);
    if (run->job->limit != UINT64_MAX &&
        bkt_check_countable(&arrangements->shape, NULL) == BKT_BAD_INPUT) {
        /* Past the limit of digits, the count is far above any limit on solutions. */
        bkt_run_count(run, run->job->limit);
        return;
    }
    bkt_numbering *numbering = bkt_numbering_new(&arrangements->shape, run);
    if (!numbering)
        return;
    mpz_t count;
    mpz_init(count);
    mpz_sub(count, bkt_numbering_total(numbering), arrangements->skip);
    if (arrangements->sample && mpz_cmp_ui(count, arrangements->sample) > 0)
        bkt_run_count(run, arrangements->sample);
    else if (mpz_sgn(count) > 0)
        bkt_run_count_big(run, count);
    mpz_clear(count);
    bkt_numbering_free(numbering);
}

const bkt_solver bkt_arrangements_formula = {.method = "formula",
                                             .tasks = "arrangements/count",
                                             .plan = plan_whole,
                                             .run = count_rows,
                                             .valid = is_whole};

/* A row's rank, which comes out as the count of the rows before it; or else the row of a rank. */
typedef struct lookup {
    bkt_problem problem;
    const bkt_shape *shape;
    bkt_prefix row;
    mpz_srcptr rank;
    bkt_buffer *found;
} lookup;

static void run_lookup(bkt_run *run, void *state, bkt_task task) {
    (void)state, (void)task;
    const lookup *asked = (const lookup *)run->job->problem;
    if (asked->rank) {
        bkt_row_after(asked->shape, asked->rank, run, asked->found);
        return;
    }
    bkt_numbering *numbering = bkt_numbering_new(asked->shape, run);
    mpz_t rank;
    mpz_init(rank);
    if (numbering && bkt_rank(numbering, run, asked->row, rank))
        bkt_run_count_big(run, rank);
    mpz_clear(rank);
    bkt_numbering_free(numbering);
}

static const bkt_solver *choose_lookup(const bkt_job *job) {
    static const bkt_solver solver = {
        .method = "formula", .tasks = "arrangements/rank", .plan = plan_whole, .run = run_lookup};
    (void)job;
    return &solver;
}

static bkt_status look_up(lookup asked, const bkt_options *options, bkt_result *result,
                          bkt_error *error) {
    static const bkt_problem_kind kind = {.name = "rank", .choose = choose_lookup};
    asked.problem = (bkt_problem){.kind = &kind, .value_size = 1};
    bkt_options limits = {.threads = 1};
    if (options) {
        limits.time_limit = options->time_limit;
        limits.memory_limit = options->memory_limit;
        limits.cancel = options->cancel;
    }
    return bkt_count(&asked.problem, &limits, result, error);
}

bkt_status bkt_find_row_after(const bkt_shape *shape, const mpz_t skip, const bkt_options *options,
                              bkt_buffer *kinds, bkt_error *error) {
    bkt_result result;
    bkt_status status =
        look_up((lookup){.shape = shape, .rank = skip, .found = kinds}, options, &result, error);
    bkt_result_clear(&result);
    return status;
}

static int compare_kinds(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* Turns items into kinds, and checks that they make a row. `used` is zero for each kind. */
static bkt_status read_row(const bkt_arrangements *arrangements, const uint32_t *row, size_t size,
                           uint32_t *kinds, uint32_t *used, bkt_error *error) {
    for (size_t i = 0; i < size; i++) {
        if (row[i] >= arrangements->item_count)
            return bkt_fail_at(error, 0, "there is no item with the index %u", row[i]);
        kinds[i] = arrangements->kind_of_item[row[i]];
        if (++used[kinds[i]] > arrangements->shape.copies[kinds[i]])
            return bkt_fail_at(error, 0, "item %zu of the row is used more often than it is given",
                               i + 1);
    }
    if (!arrangements->shape.ordered)
        qsort(kinds, size, sizeof *kinds, compare_kinds);
    return BKT_OK;
}

bkt_status bkt_arrangement_rank(const bkt_problem *problem, const uint32_t *row, size_t size,
                                const bkt_options *options, bkt_result *result, bkt_error *error) {
    *result = (bkt_result){0};
    bkt_status status = bkt_check_arrangements(problem, error);
    if (status)
        return status;
    const bkt_arrangements *arrangements = (const bkt_arrangements *)problem;
    const bkt_shape *shape = &arrangements->shape;
    if (arrangements->accept)
        return bkt_fail_at(error, 0, "results under a test of prefixes have no ranks");
    if (size < shape->least || size > shape->most)
        return bkt_fail_at(error, 0, "no result has %zu item%s", size, size == 1 ? "" : "s");
    uint32_t *kinds = calloc(size + shape->kinds + 1, sizeof *kinds);
    if (!kinds)
        return bkt_out_of_memory(error);
    status = read_row(arrangements, row, size, kinds, kinds + size, error);
    if (!status)
        status = look_up((lookup){.shape = shape, .row = {kinds, (uint32_t)size}}, options, result,
                         error);
    free(kinds);
    return status;
}
