/* A sample of the matches settles most amounts, as being in some and out of others. Each of the
 * rest takes one search: for a match that has it, or for one that does not. */
#include <stdlib.h>

#include "problems/sums/questions.h"

enum { SAMPLE = 1 << 14 };

typedef struct survey {
    bkt_sums_asker asker;
    const bkt_sums_problem *problem;
    uint64_t matches;
    uint64_t *holders; /* for each amount, the matches seen that have it */
    mpz_t *by_size;    /* indexed by the pool's sizes */
} survey;

static bool note_matches(void *user, const bkt_batch *batch) {
    survey *self = user;
    for (size_t row = 0; row < batch->count; row++) {
        size_t length = bkt_batch_length(batch, row);
        for (size_t i = 0; i < length; i++) {
            uint32_t index = bkt_batch_value(batch, row, i);
            self->holders[index] += i == 0 || index != bkt_batch_value(batch, row, i - 1);
        }
    }
    self->matches += batch->count;
    return true;
}

static bool note_sample(void *user, const bkt_batch *batch) {
    survey *self = user;
    for (size_t row = 0; row < batch->count; row++) {
        mpz_ptr count =
            self->by_size[bkt_batch_length(batch, row) - self->problem->pool.fixed_count];
        mpz_add_ui(count, count, 1);
    }
    return note_matches(user, batch);
}

static bkt_status ask(survey *self, uint64_t limit, bool (*visit)(void *, const bkt_batch *),
                      mpz_ptr count) {
    bkt_result result;
    bkt_status status = bkt_sums_ask(&self->asker, limit, visit, self, &result);
    if (!status && count)
        mpz_set_str(count, result.count, 10);
    bkt_result_clear(&result);
    return status;
}

static bkt_status advise(bkt_error *error) {
    bkt_error cause = error ? *error : (bkt_error){0};
    return bkt_fail(error, BKT_MEMORY_LIMIT,
                    "too many matches to count by size: %s; keep fewer amounts, or bound the size "
                    "with -k",
                    cause.message);
}

static bkt_status count_sizes(survey *self) {
    const bkt_sums_pool *pool = &self->problem->pool;
    bkt_sums_problem *variant = &self->asker.variant;
    bkt_status status = BKT_OK;
    /* A table that is too large is refused at once, which a search without end would not be. */
    if (bkt_sums_table_wins(self->problem, true) || bkt_sums_search_is_hopeless(pool)) {
        for (uint32_t size = 0; size <= pool->max_size; size++)
            mpz_set_ui(self->by_size[size], 0);
        variant->by_size = self->by_size;
        status = ask(self, 0, NULL, NULL);
        variant->by_size = NULL;
        return status == BKT_MEMORY_LIMIT ? advise(self->asker.error) : status;
    }
    for (uint32_t size = pool->min_size; !status && size <= pool->max_size; size++) {
        variant->terms.min_size = variant->terms.max_size = size + pool->fixed_count;
        status = ask(self, 0, NULL, self->by_size[size]);
    }
    variant->terms = self->problem->terms;
    return status;
}

/* Looks for a match that would show each copy of an item to be free. */
static bkt_status settle_item(survey *self, bkt_sums_item *item) {
    const bkt_sums_item stated = *item;
    uint32_t slots = stated.most ? bkt_sums_slots(&stated) : 0;
    bkt_status status = BKT_OK;
    for (uint32_t copy = stated.least; !status && copy < slots; copy++) {
        uint64_t holders = self->holders[self->problem->terms.index[stated.slot + copy]];
        if (holders == 0)
            item->least = copy + 1;
        else if (holders == self->matches)
            item->most = copy;
        else
            continue;
        status = ask(self, 1, note_matches, NULL);
        *item = stated;
    }
    return status;
}

static bkt_status settle_items(survey *self) {
    bkt_sums_terms *terms = &self->asker.variant.terms;
    bkt_sums_item *items = calloc(terms->item_count + 1, sizeof *items);
    if (!items)
        return bkt_out_of_memory(self->asker.error);
    terms->items = memcpy(items, terms->items, terms->item_count * sizeof *items);
    bkt_status status = BKT_OK;
    for (uint32_t i = 0; !status && i < terms->item_count; i++)
        status = settle_item(self, &items[i]);
    free(items);
    return status;
}

static char *write_count(const mpz_t count) {
    char *text = malloc(mpz_sizeinbase(count, 10) + 2);
    if (text)
        mpz_get_str(text, 10, count);
    return text;
}

static bool write_explanation(const survey *self, bkt_sums_explanation *explanation) {
    const bkt_sums_problem *problem = self->problem;
    explanation->roles = malloc(problem->terms.count + 1);
    explanation->sizes = calloc(problem->pool.max_size + 1, sizeof *explanation->sizes);
    if (!explanation->roles || !explanation->sizes)
        return false;
    for (size_t i = 0; i < problem->terms.count; i++)
        explanation->roles[i] = self->holders[i] == 0               ? BKT_SUMS_EXCLUDED
                                : self->holders[i] == self->matches ? BKT_SUMS_INCLUDED
                                                                    : BKT_SUMS_FREE;
    mpz_t total;
    mpz_init(total);
    bool written = true;
    for (uint32_t size = 0; written && size <= problem->pool.max_size; size++) {
        if (mpz_sgn(self->by_size[size]) == 0)
            continue;
        mpz_add(total, total, self->by_size[size]);
        bkt_sums_size line = {size + problem->pool.fixed_count, write_count(self->by_size[size])};
        explanation->sizes[explanation->size_count++] = line;
        written = line.count != NULL;
    }
    explanation->count = write_count(total);
    mpz_clear(total);
    return written && explanation->count;
}

static bkt_status explain(survey *self, bkt_sums_explanation *explanation) {
    uint64_t sample = self->problem->method == BKT_SUMS_AUTOMATIC ? SAMPLE : 1;
    bkt_status status = ask(self, sample, note_sample, NULL);
    if (!status && self->matches == sample && !(status = count_sizes(self)))
        status = settle_items(self);
    if (!status && !write_explanation(self, explanation))
        return bkt_out_of_memory(self->asker.error);
    return status;
}

bkt_status bkt_sums_explain(const bkt_problem *base, const bkt_options *options,
                            bkt_sums_explanation *explanation, bkt_error *error) {
    *explanation = (bkt_sums_explanation){0};
    const bkt_sums_problem *problem = bkt_sums_checked(base);
    if (!problem)
        return bkt_fail_at(error, 0, "only a problem of sums can be explained");
    survey self = {.asker = bkt_sums_asker_for(problem, options, error), .problem = problem};
    size_t sizes = problem->pool.max_size + 1;
    self.holders = calloc(problem->terms.count + 1, sizeof *self.holders);
    self.by_size = calloc(sizes, sizeof *self.by_size);
    bkt_status status = self.holders && self.by_size ? BKT_OK : bkt_out_of_memory(error);
    if (!status) {
        for (size_t size = 0; size < sizes; size++)
            mpz_init(self.by_size[size]);
        status = explain(&self, explanation);
        explanation->work = self.asker.work;
        for (size_t size = 0; size < sizes; size++)
            mpz_clear(self.by_size[size]);
    }
    free(self.holders);
    free(self.by_size);
    return status;
}

void bkt_sums_explanation_clear(bkt_sums_explanation *explanation) {
    for (size_t i = 0; i < explanation->size_count; i++)
        free(explanation->sizes[i].count);
    free(explanation->count);
    free(explanation->sizes);
    free(explanation->roles);
    *explanation = (bkt_sums_explanation){0};
}
