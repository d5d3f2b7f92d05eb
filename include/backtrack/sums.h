/* Selections of amounts whose sum meets a condition, in exact decimal arithmetic. */
#ifndef BACKTRACK_SUMS_H
#define BACKTRACK_SUMS_H

#include "backtrack/search.h"

/* Limits. Counted in the last decimal place that any amount or bound uses, each bound, and the
 * sum of all the amounts' magnitudes, is at most BKT_SUMS_MAX_TOTAL. With `repeat`, so is the
 * largest magnitude times the most items that a match may have. */
#define BKT_SUMS_MAX_AMOUNTS 1000000
#define BKT_SUMS_MAX_SIZE 1000000 /* items in a match */
#define BKT_SUMS_MAX_DECIMALS 18
#define BKT_SUMS_MAX_TOTAL INT64_C(1000000000000000000)

typedef enum bkt_sums_role {
    BKT_SUMS_FREE,     /* in some matches and not in others */
    BKT_SUMS_INCLUDED, /* in every match */
    BKT_SUMS_EXCLUDED, /* in none */
} bkt_sums_role;

/* Zero is the default of every field. A decimal is text such as "12", "-0.50" or ".5". */
typedef struct bkt_sums_spec {
    /* The amounts: decimals, or else integers that stand for scaled[i] / 10^decimals. */
    size_t count;
    const char *const *amounts;
    const int64_t *scaled;
    unsigned decimals;

    /* The condition, in decimals: `equal` with an optional `tolerance`, or `closest`, or any of
     * the last three together. */
    const char *equal, *tolerance, *closest, *less_than, *at_most, *at_least;

    /* With `sized`, a match has from `min_size` to `max_size` items, where SIZE_MAX is no bound.
     * Without it, a match has at least one. */
    bool sized;
    size_t min_size, max_size;

    bool repeat;   /* an amount may be used again */
    bool distinct; /* equal amounts are different items, as the rows of a ledger are */

    const uint8_t *roles;      /* optional, with `distinct`: a bkt_sums_role for each amount */
    const char *const *labels; /* optional: names of the amounts, for traces and drawings */
} bkt_sums_spec;

/* Rows are ragged. They hold indices of amounts, from 0, in order of first appearance; of equal
 * amounts that are not distinct, a match uses the earliest. Matches come fewest items first, and
 * within a size those with the larger amounts first. The spec is copied.
 *
 * `closest` has to search for the least distance here, under the threads, limits and cancelling of
 * `options`. Other conditions do not read `options`, which may be NULL. */
BKT_API bkt_status bkt_sums(const bkt_sums_spec *spec, const bkt_options *options,
                            bkt_problem **problem, bkt_error *error);

typedef struct bkt_sums_size {
    size_t size;
    char *count; /* exact, in decimal */
} bkt_sums_size;

typedef struct bkt_sums_explanation {
    char *count;          /* of all matches */
    bkt_sums_size *sizes; /* those that have matches, smallest first */
    size_t size_count;
    uint8_t *roles;  /* the bkt_sums_role that each amount turns out to have */
    bkt_result work; /* the statistics of its searches together, with no count */
} bkt_sums_explanation;

/* Counts the matches of a problem from bkt_sums by size, and finds the amounts that are in all of
 * them or in none. Clear the explanation afterwards, even after a failure. */
BKT_API bkt_status bkt_sums_explain(const bkt_problem *problem, const bkt_options *options,
                                    bkt_sums_explanation *explanation, bkt_error *error);
BKT_API void bkt_sums_explanation_clear(bkt_sums_explanation *explanation);

#endif
