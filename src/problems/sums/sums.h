/* The problem that bkt_sums makes, and its parts. */
#ifndef BKT_PROBLEMS_SUMS_SUMS_H
#define BKT_PROBLEMS_SUMS_SUMS_H

#include "problems/sums/guide.h"

enum { BKT_SUMS_MORE = 1 };

typedef struct bkt_sums_problem {
    bkt_problem base;
    bkt_sums_terms terms;
    bkt_sums_pool pool;
    char **labels; /* of the amounts, or NULL */
    bkt_sums_method method;

    /* A listing goes on a little past its limit, while its layers are at hand, and marks the run
     * with BKT_SUMS_MORE if it meets another match. */
    bool peeks;

    /* Not NULL when a count by table is to leave here the count of each of the pool's sizes. */
    mpz_t *by_size;
} bkt_sums_problem;

static inline const bkt_sums_problem *bkt_sums_of(const bkt_problem *problem) {
    return (const bkt_sums_problem *)problem;
}

/* NULL if it is another kind of problem. */
const bkt_sums_problem *bkt_sums_checked(const bkt_problem *problem);

/* The sum of a match. */
int64_t bkt_sums_total(const bkt_sums_problem *problem, const bkt_batch *batch, size_t row);

bkt_model bkt_sums_model(const bkt_sums_problem *problem);
void bkt_sums_draw(const bkt_problem *problem, const bkt_batch *batch, size_t row,
                   bkt_picture *picture);

/* Searches size by size, guided by layers. */
extern const bkt_solver bkt_sums_search_solver;

/* Up to this limit, a count visits the matches, so that it can use dense layers. */
enum { BKT_SUMS_FEW = 1 << 16 };

/* Counts with a table of the number of ways to make each sum. */
extern const bkt_solver bkt_sums_table_solver;
double bkt_sums_table_cells(const bkt_sums_pool *pool, bool by_size);
bool bkt_sums_table_wins(const bkt_sums_problem *problem, bool by_size);

/* Whether counting by search would not end, in practice, given that there are many matches. */
bool bkt_sums_search_is_hopeless(const bkt_sums_pool *pool);

#endif
