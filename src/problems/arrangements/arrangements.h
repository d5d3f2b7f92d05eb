/* The problem that the files of this folder share. */
#ifndef BKT_ARRANGEMENTS_ARRANGEMENTS_H
#define BKT_ARRANGEMENTS_ARRANGEMENTS_H

#include "backtrack/arrangements.h"
#include "problems/arrangements/shape.h"
#include "search/solver.h"

typedef struct bkt_arrangements {
    bkt_problem problem;
    bkt_shape shape;
    bool repeat;

    uint32_t item_count;
    uint32_t *kind_of_item;
    uint32_t *item_of_kind; /* its first, which stands for it in rows */

    bkt_buffer names;    /* of the kinds, each ended by a NUL */
    size_t *name_starts; /* NULL if the items have no names */

    bool (*accept)(void *user, const uint32_t *prefix, size_t size);
    void *user;
    mpz_t skip;
    uint64_t sample, seed;
} bkt_arrangements;

static inline const bkt_arrangements *bkt_arrangements_of(const bkt_run *run) {
    return (const bkt_arrangements *)run->job->problem;
}

/* Fails unless the problem is one of these. */
bkt_status bkt_check_arrangements(const bkt_problem *problem, bkt_error *error);

bkt_status bkt_read_skip(const bkt_shape *shape, const char *text, mpz_t skip, bkt_error *error);

/* bkt_row_after, under the time limit, memory limit and cancelling of `options`. */
bkt_status bkt_find_row_after(const bkt_shape *shape, const mpz_t skip, const bkt_options *options,
                              bkt_buffer *kinds, bkt_error *error);

static inline bkt_prefix bkt_prefix_in(const bkt_buffer *kinds) {
    return (bkt_prefix){(const uint32_t *)kinds->data, (uint32_t)(kinds->size / sizeof(uint32_t))};
}

bkt_model bkt_arrangements_model(const bkt_arrangements *arrangements);

extern const bkt_solver bkt_arrangements_formula, bkt_arrangements_listing,
    bkt_arrangements_testing, bkt_arrangements_sample;

#endif
