/* What is being arranged. Equal items are one kind, and kinds are numbered by first appearance.
 * Inside this folder a row is a sequence of kinds; rows are ordered by kind, a prefix first. */
#ifndef BKT_ARRANGEMENTS_SHAPE_H
#define BKT_ARRANGEMENTS_SHAPE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct bkt_shape {
    uint32_t kinds;
    uint32_t *copies;     /* of each kind, capped at `most`; with repetition, `most` */
    uint64_t *supply;     /* supply[k] adds up the copies of the kinds from k on; kinds + 1 long */
    uint32_t least, most; /* row sizes; most <= supply[0], and least > most means no rows */
    uint32_t fewest_copies, most_copies;
    bool ordered; /* permutations; otherwise a row never descends */
} bkt_shape;

/* Whether no kind can run out within a row. */
static inline bool bkt_shape_endless(const bkt_shape *shape) {
    return shape->fewest_copies >= shape->most;
}

/* The start of some rows. As a bound, it lies just before them. */
typedef struct bkt_prefix {
    const uint32_t *kinds;
    uint32_t size;
} bkt_prefix;

static inline bool bkt_prefix_before(bkt_prefix a, bkt_prefix b) {
    for (uint32_t i = 0; i < a.size && i < b.size; i++)
        if (a.kinds[i] != b.kinds[i])
            return a.kinds[i] < b.kinds[i];
    return a.size < b.size;
}

/* The bound after all rows: one kind past the last. */
static inline bkt_prefix bkt_prefix_end(const bkt_shape *shape) {
    return (bkt_prefix){&shape->kinds, 1};
}

#endif
