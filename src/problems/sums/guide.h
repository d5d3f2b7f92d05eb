/* A thread's layers, which grow with the work that the search wastes in dead branches. So an easy
 * question builds none, and a hard one spends about as long on them as on searching. */
#ifndef BKT_PROBLEMS_SUMS_GUIDE_H
#define BKT_PROBLEMS_SUMS_GUIDE_H

#include "problems/sums/join.h"
#include "problems/sums/layer.h"

/* Tests pin the method, which then starts at once. */
typedef enum bkt_sums_method {
    BKT_SUMS_AUTOMATIC,
    BKT_SUMS_BOUNDS,
    BKT_SUMS_SPARSE,
    BKT_SUMS_DENSE,
    BKT_SUMS_JOIN,
    BKT_SUMS_TABLE,
} bkt_sums_method;

enum { BKT_SUMS_MAX_LAYERS = 1024 };

typedef struct bkt_sums_guide {
    bkt_sums_method method;
    bool tally; /* the search counts by lookup, which takes sparse layers */

    uint32_t sizes;         /* of layers[1] on; layers[0] is never built */
    bkt_sums_layer *layers; /* room for the pool's max_size, up to BKT_SUMS_MAX_LAYERS */
    size_t entries;         /* the budget that they were built with */
    int64_t waste;          /* steps since then, less a fair number for each match */

    uint64_t join_cost;       /* 0 until it is measured, and UINT64_MAX once a join was tried */
    bkt_sums_matches matches; /* from the join, after which there is nothing to search for */
} bkt_sums_guide;

bool bkt_sums_guide_open(bkt_run *run, const bkt_sums_pool *pool, bkt_sums_guide *guide);
void bkt_sums_guide_close(bkt_sums_guide *guide);

/* The waste at which to call bkt_sums_guide_grow, with the size of the matches being sought. */
int64_t bkt_sums_guide_patience(const bkt_sums_guide *guide);
void bkt_sums_guide_grow(bkt_run *run, const bkt_sums_pool *pool, uint32_t size,
                         bkt_sums_guide *guide);

static inline const bkt_sums_layer *bkt_sums_guide_layer(const bkt_sums_guide *guide,
                                                         uint32_t size) {
    return &guide->layers[size <= guide->sizes ? size : 0];
}

#endif
