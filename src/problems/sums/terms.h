/* A question about sums as the user put it, checked and in whole units. */
#ifndef BKT_PROBLEMS_SUMS_TERMS_H
#define BKT_PROBLEMS_SUMS_TERMS_H

#include "problems/sums/decimal.h"

/* No bound on the copies of an item, or on the size of a match. */
#define BKT_SUMS_ANY UINT32_MAX

/* Stands for a missing bound on the sum; it is beyond every total. */
#define BKT_SUMS_FAR (4 * BKT_SUMS_MAX_TOTAL)

/* Amounts that are interchangeable. Slots put the amounts in the order of rows: item after item,
 * by first appearance. A match that has c copies of an item holds its first c slots, or with
 * `repeat` its only slot c times. */
typedef struct bkt_sums_item {
    int64_t amount;
    uint32_t slot;        /* the first */
    uint32_t least, most; /* copies in a match */
} bkt_sums_item;

static inline uint32_t bkt_sums_slots(const bkt_sums_item *item) {
    return item->most == 0 || item->most == BKT_SUMS_ANY ? 1 : item->most;
}

typedef struct bkt_sums_terms {
    size_t count; /* of amounts */
    int64_t *amounts;
    unsigned places, typed; /* of the unit, and for display */

    uint32_t item_count, slot_count;
    bkt_sums_item *items; /* largest amount first, then by first appearance */
    uint32_t *index;      /* of the amount in each slot */

    int64_t low, high; /* the sums that match */
    int64_t target;    /* what differences are measured from */
    bool strict;       /* the user said less than high + 1 */
    uint32_t min_size, max_size;
    bool repeat, distinct;
} bkt_sums_terms;

/* For `closest` the window is the target alone. Free the terms either way. */
bkt_status bkt_sums_terms_read(const bkt_sums_spec *spec, bkt_sums_terms *terms, bkt_error *error);
void bkt_sums_terms_free(bkt_sums_terms *terms);

/* Writes a sum or an amount into BKT_DECIMAL_CHARS bytes, and returns `text`. */
static inline const char *bkt_sums_write(const bkt_sums_terms *terms, int64_t units, char *text) {
    return bkt_decimal_write((bkt_decimal){units, terms->places, terms->typed}, text);
}

static inline int64_t bkt_sums_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t bkt_sums_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

#endif
