#include <stdlib.h>

#include "problems/sums/questions.h"

static const bkt_solver *choose(const bkt_job *job) {
    const bkt_sums_problem *problem = bkt_sums_of(job->problem);
    bool table = problem->by_size || (job->counting && job->limit > BKT_SUMS_FEW &&
                                      bkt_sums_table_wins(problem, false));
    return table ? &bkt_sums_table_solver : &bkt_sums_search_solver;
}

static bool fingerprint(const bkt_problem *problem, bkt_fingerprint *print) {
    const bkt_sums_terms *terms = &bkt_sums_of(problem)->terms;
    const int64_t stated[] = {(int64_t)terms->count, terms->places,   terms->low,
                              terms->high,           terms->min_size, terms->max_size,
                              terms->repeat,         terms->distinct};
    for (size_t i = 0; i < sizeof stated / sizeof *stated; i++)
        bkt_fingerprint_number(print, (uint64_t)stated[i]);
    for (size_t i = 0; i < terms->count; i++)
        bkt_fingerprint_number(print, (uint64_t)terms->amounts[i]);
    for (uint32_t i = 0; i < terms->item_count; i++)
        bkt_fingerprint_number(print, (uint64_t)terms->items[i].least << 32 | terms->items[i].most);
    return true;
}

static void destroy(bkt_problem *base) {
    bkt_sums_problem *problem = (bkt_sums_problem *)base;
    for (size_t i = 0; problem->labels && i < problem->terms.count; i++)
        free(problem->labels[i]);
    free(problem->labels);
    bkt_sums_pool_free(&problem->pool);
    bkt_sums_terms_free(&problem->terms);
    free(problem);
}

static const bkt_problem_kind kind = {
    .name = "sums",
    .choose = choose,
    .fingerprint = fingerprint,
    .draw = bkt_sums_draw,
    .destroy = destroy,
};

const bkt_sums_problem *bkt_sums_checked(const bkt_problem *problem) {
    return problem->kind == &kind ? bkt_sums_of(problem) : NULL;
}

int64_t bkt_sums_total(const bkt_sums_problem *problem, const bkt_batch *batch, size_t row) {
    int64_t total = 0;
    for (size_t i = 0; i < bkt_batch_length(batch, row); i++)
        total += problem->terms.amounts[bkt_batch_value(batch, row, i)];
    return total;
}

static bool copy_labels(const bkt_sums_spec *spec, bkt_sums_problem *problem) {
    problem->labels = calloc(spec->count + 1, sizeof *problem->labels);
    for (size_t i = 0; problem->labels && i < spec->count; i++)
        if (!(problem->labels[i] = strdup(spec->labels[i])))
            return false;
    return problem->labels != NULL;
}

static bkt_status fill(const bkt_sums_spec *spec, const bkt_options *options,
                       bkt_sums_problem *problem, bkt_error *error) {
    problem->base = (bkt_problem){
        .kind = &kind, .value_size = bkt_value_size(spec->count), .width = BKT_RAGGED};
    bkt_status status = bkt_sums_terms_read(spec, &problem->terms, error);
    if (status || (spec->closest && (status = bkt_sums_find_closest(problem, options, error))) ||
        (status = bkt_sums_pool_make(&problem->terms, &problem->pool, error)))
        return status;
    problem->base.model = bkt_sums_model(problem);
    return !spec->labels || copy_labels(spec, problem) ? BKT_OK : bkt_out_of_memory(error);
}

bkt_status bkt_sums(const bkt_sums_spec *spec, const bkt_options *options, bkt_problem **problem,
                    bkt_error *error) {
    *problem = NULL;
    bkt_sums_problem *made = calloc(1, sizeof *made);
    if (!made)
        return bkt_out_of_memory(error);
    bkt_status status = fill(spec, options, made, error);
    if (status)
        destroy(&made->base);
    else
        *problem = &made->base;
    return status;
}
