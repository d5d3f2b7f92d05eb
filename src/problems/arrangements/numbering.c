#include "problems/arrangements/numbering.h"

#include <stdlib.h>

#include "backtrack/arrangements.h"
#include "problems/arrangements/descent.h"

/* With up to this many kinds, counting afresh is less work than keeping a product. */
enum { FEW_KINDS = 3 };

bool bkt_numbering_is_quick(const bkt_shape *shape) {
    return shape->kinds <= 1 << 20 &&
           shape->most <= (shape->ordered && !bkt_shape_even(shape) ? 12 : 64);
}

static void tree_add(bkt_numbering *numbering, uint32_t kind, int32_t change) {
    for (uint32_t at = kind + 1; at <= numbering->shape->kinds; at += at & -at)
        numbering->tree[at] += (uint32_t)change;
}

void bkt_numbering_change(bkt_numbering *numbering, uint32_t kind, int32_t change) {
    bkt_pool_add(&numbering->pool, numbering->left[kind], -1);
    numbering->left[kind] += (uint32_t)change;
    bkt_pool_add(&numbering->pool, numbering->left[kind], 1);
    if (numbering->tree)
        tree_add(numbering, kind, change);
}

void bkt_numbering_seek(bkt_numbering *numbering, uint32_t kind) {
    const bkt_shape *shape = numbering->shape;
    bool alike = shape->fewest_copies == shape->most_copies;
    while (numbering->first < kind) {
        uint32_t first = numbering->first, copies = numbering->left[first];
        numbering->first = alike && copies == shape->most_copies ? kind : first + 1;
        bkt_pool_add(&numbering->pool, copies, (int64_t)first - numbering->first);
    }
    while (numbering->first > kind) {
        /* Only the row's own kinds have lost copies, and none comes after its last. */
        uint32_t used = numbering->size ? numbering->row[numbering->size - 1] + 1 : 0;
        uint32_t first = numbering->first, fresh = kind > used ? kind : used;
        numbering->first = alike && fresh < first ? fresh : first - 1;
        bkt_pool_add(&numbering->pool, numbering->left[first - 1], first - numbering->first);
    }
}

void bkt_numbering_take(bkt_numbering *numbering, uint32_t kind) {
    if (!numbering->shape->ordered)
        bkt_numbering_seek(numbering, kind);
    if (numbering->product)
        bkt_product_take(numbering->product, &numbering->pool, numbering->left[kind]);
    bkt_numbering_change(numbering, kind, -1);
    numbering->row[numbering->size++] = kind;
    numbering->branch_count = 0;
}

static void restart(bkt_numbering *numbering, bkt_run *run) {
    for (; numbering->size; numbering->size--) {
        uint32_t kind = numbering->row[numbering->size - 1];
        if (!numbering->shape->ordered)
            bkt_numbering_seek(numbering, kind);
        bkt_numbering_change(numbering, kind, 1);
    }
    bkt_numbering_seek(numbering, 0);
    numbering->branch_count = 0;
    numbering->pool.run = run;
    const bkt_shape *shape = numbering->shape;
    if (numbering->product)
        bkt_product_restart(numbering->product);
    else if (shape->ordered && !bkt_shape_even(shape) && shape->kinds > FEW_KINDS)
        numbering->product = bkt_product_new(&numbering->pool, shape);
}

bool bkt_rank(bkt_numbering *numbering, bkt_run *run, bkt_prefix prefix, mpz_t rank) {
    restart(numbering, run);
    if (!bkt_prefix_before(prefix, bkt_prefix_end(numbering->shape)))
        mpz_set(rank, numbering->total);
    else if (numbering->shape->ordered)
        bkt_rank_sequence(numbering, prefix, rank);
    else
        bkt_rank_subset(numbering, prefix, rank);
    return !numbering->pool.failed;
}

bool bkt_unrank(bkt_numbering *numbering, bkt_run *run, const mpz_t rank, bkt_prefix *row) {
    restart(numbering, run);
    mpz_set(numbering->rest, rank);
    if (numbering->shape->ordered)
        bkt_unrank_sequence(numbering);
    else
        bkt_unrank_subset(numbering);
    *row = (bkt_prefix){numbering->row, numbering->size};
    return !numbering->pool.failed;
}

static bkt_status check_digits(const bkt_pool *pool, const bkt_shape *shape, bkt_error *error) {
    double digits = bkt_count_digits(pool, shape);
    if (digits <= BKT_MAX_COUNT_DIGITS)
        return BKT_OK;
    return bkt_fail(error, BKT_BAD_INPUT,
                    "the count could have %.0f digits, and the limit is %d; the results can still "
                    "be listed from the start",
                    digits, BKT_MAX_COUNT_DIGITS);
}

bkt_status bkt_check_countable(const bkt_shape *shape, bkt_error *error) {
    bkt_pool pool;
    bkt_status status =
        bkt_pool_init(&pool, shape) ? check_digits(&pool, shape, error) : bkt_out_of_memory(error);
    bkt_pool_clear(&pool);
    return status;
}

static bool allocate(bkt_numbering *numbering) {
    const bkt_shape *shape = numbering->shape;
    if (!bkt_pool_init(&numbering->pool, shape))
        return false;
    size_t classes = numbering->pool.class_room, kinds = shape->kinds;
    numbering->row = calloc(shape->most + 2 * kinds + 1 + classes, sizeof(uint32_t));
    numbering->branches = numbering->row ? malloc(classes * sizeof(mpz_t)) : NULL;
    if (!numbering->branches)
        return false;
    for (size_t i = 0; i < classes; i++)
        mpz_init(numbering->branches[i]);
    numbering->left = numbering->row + shape->most;
    numbering->branch_copies = numbering->left + kinds;
    memcpy(numbering->left, shape->copies, kinds * sizeof(uint32_t));
    if (bkt_shape_even(shape) && !bkt_shape_endless(shape)) {
        numbering->tree = numbering->branch_copies + classes;
        for (uint32_t at = 1; at <= kinds; at++)
            numbering->tree[at] = (uint32_t)(shape->supply[at & (at - 1)] - shape->supply[at]);
    }
    return true;
}

bkt_numbering *bkt_numbering_new(const bkt_shape *shape, bkt_run *run) {
    bkt_numbering *numbering = calloc(1, sizeof *numbering);
    if (numbering) {
        numbering->shape = shape;
        mpz_inits(numbering->total, numbering->rest, numbering->rows, numbering->probe,
                  numbering->beyond, NULL);
    }
    bkt_error error;
    if (numbering && allocate(numbering) ? check_digits(&numbering->pool, shape, &error)
                                         : bkt_out_of_memory(&error)) {
        if (run)
            bkt_run_fail(run, error.status, "%s", error.message);
    } else if (!run || bkt_run_needs(run, bkt_count_bytes(&numbering->pool, shape))) {
        numbering->pool.run = run;
        bkt_pool_count(&numbering->pool, shape->ordered, shape->least, shape->most,
                       numbering->total);
        if (!numbering->pool.failed)
            return numbering;
    }
    bkt_numbering_free(numbering);
    return NULL;
}

void bkt_numbering_free(bkt_numbering *numbering) {
    if (!numbering)
        return;
    for (size_t i = 0; numbering->branches && i < numbering->pool.class_room; i++)
        mpz_clear(numbering->branches[i]);
    mpz_clears(numbering->total, numbering->rest, numbering->rows, numbering->probe,
               numbering->beyond, NULL);
    bkt_pool_clear(&numbering->pool);
    bkt_product_free(numbering->product);
    free(numbering->branches);
    free(numbering->row);
    free(numbering);
}

mpz_srcptr bkt_numbering_total(const bkt_numbering *numbering) {
    return numbering->total;
}

bool bkt_row_after(const bkt_shape *shape, const mpz_t skip, bkt_run *run, bkt_buffer *kinds) {
    if (mpz_sgn(skip) == 0)
        return true;
    bkt_numbering *numbering = bkt_numbering_new(shape, run);
    bkt_prefix row = bkt_prefix_end(shape);
    bool found = numbering &&
                 (mpz_cmp(skip, numbering->total) >= 0 || bkt_unrank(numbering, run, skip, &row));
    if (found && !bkt_buffer_append(kinds, row.kinds, row.size * sizeof *row.kinds) && run)
        bkt_run_out_of_memory(run);
    bkt_numbering_free(numbering);
    return found && !kinds->failed;
}
