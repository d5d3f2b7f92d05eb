/* The layers of a search, which grow with the work that it wastes in dead branches. So an easy
 * question builds none, and a hard one spends about as long on them as on searching. All threads
 * read the same ones, and wait while one of them builds the next. */
#ifndef BKT_PROBLEMS_SUMS_GUIDE_H
#define BKT_PROBLEMS_SUMS_GUIDE_H

#include <pthread.h>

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
    pthread_rwlock_t lock;
    bkt_sums_method method;
    bool tally; /* the search counts by lookup, which takes sparse layers */

    uint32_t sizes;   /* of layers[1] on; layers[0] is never built */
    size_t entries;   /* the budget that they were built with */
    unsigned growths; /* so far */

    uint64_t join_cost;       /* 0 until it is measured, and UINT64_MAX once a join was tried */
    bkt_sums_matches matches; /* from the join, after which there is nothing to search for */

    bkt_sums_layer layers[]; /* room for the pool's max_size, up to BKT_SUMS_MAX_LAYERS */
} bkt_sums_guide;

/* NULL after a failure. */
bkt_sums_guide *bkt_sums_guide_open(bkt_run *run, const bkt_sums_pool *pool, bkt_sums_method method,
                                    bool tally);
void bkt_sums_guide_close(bkt_sums_guide *guide);

/* A thread reads the guide only between these two. Entering fails after a stop. */
bool bkt_sums_guide_enter(bkt_run *run, bkt_sums_guide *guide);
void bkt_sums_guide_leave(bkt_sums_guide *guide);

/* The steps that a thread may waste before it calls bkt_sums_guide_grow, with the size of the
 * matches being sought. After a stop that returns false, and has left the guide. */
int64_t bkt_sums_guide_patience(const bkt_sums_guide *guide);
bool bkt_sums_guide_grow(bkt_run *run, const bkt_sums_pool *pool, uint32_t size,
                         bkt_sums_guide *guide);

static inline const bkt_sums_layer *bkt_sums_guide_layer(const bkt_sums_guide *guide,
                                                         uint32_t size) {
    return &guide->layers[size <= guide->sizes ? size : 0];
}

#endif
