/* Ranking and unranking both walk down the tree of prefixes, and count the rows of the branches
 * that they pass by. This is the walk's position, and its steps. */
#ifndef BKT_ARRANGEMENTS_DESCENT_H
#define BKT_ARRANGEMENTS_DESCENT_H

#include "problems/arrangements/numbering.h"
#include "problems/arrangements/product.h"

struct bkt_numbering {
    const bkt_shape *shape;
    mpz_t total;

    uint32_t *row, size;
    uint32_t *left; /* copies of each kind that the row has not used */
    bkt_pool pool;  /* those copies, of the kinds from `first` on */
    uint32_t first;

    uint32_t *tree; /* even sequences: a Fenwick tree over `left` */

    /* Other sequences: the rows after taking a kind that has branch_copies[i] left. */
    mpz_t *branches;
    uint32_t *branch_copies, branch_count;
    bkt_product *product; /* of `left`; made at the first rank */

    mpz_t rest, rows, probe, beyond;
};

/* Sequences in which each copy that is left starts equally many rows. */
static inline bool bkt_shape_even(const bkt_shape *shape) {
    return shape->ordered && (bkt_shape_endless(shape) || shape->most_copies == 1 ||
                              shape->least == shape->supply[0]);
}

static inline bool bkt_numbering_at_row(const bkt_numbering *numbering) {
    return numbering->size >= numbering->shape->least;
}

static inline bool bkt_numbering_stopped(bkt_numbering *numbering) {
    return bkt_pool_stopped(&numbering->pool, numbering->total, numbering->size);
}

/* Adds a kind to the row. */
void bkt_numbering_take(bkt_numbering *numbering, uint32_t kind);

/* Takes or puts back copies of a kind, and leaves the row alone. */
void bkt_numbering_change(bkt_numbering *numbering, uint32_t kind, int32_t change);

/* Makes the pool start at a kind. */
void bkt_numbering_seek(bkt_numbering *numbering, uint32_t kind);

/* These start from the empty row. To unrank, put the rank in `rest`. */
void bkt_rank_subset(bkt_numbering *numbering, bkt_prefix prefix, mpz_t rank);
void bkt_unrank_subset(bkt_numbering *numbering);
void bkt_rank_sequence(bkt_numbering *numbering, bkt_prefix prefix, mpz_t rank);
void bkt_unrank_sequence(bkt_numbering *numbering);

#endif
