/* An instance renumbered for search. Primary items come first, in a given order; options are
 * sorted by their first item, so that neighbours in the order share words of a bitset. Options that
 * can never be chosen, and secondary items that can never clash, are left out. */
#ifndef BKT_COVER_MATRIX_H
#define BKT_COVER_MATRIX_H

#include "problems/cover/instance.h"
#include "problems/cover/pool.h"

#define BKT_COVER_NONE UINT32_MAX

/* Arrays over primary items are padded to a multiple of this, the widest vector. */
enum { BKT_COVER_PAD = 16 };

typedef struct {
    uint32_t primaries, items, options;
    uint32_t padded;    /* primaries, rounded up */
    uint32_t max_depth; /* no solution has more options */
    bool repeats;       /* some item may be covered more than once */
    bool slack;         /* some primary item may be covered more often than it must */
    int32_t *low;       /* of each item; 0 for secondary items and padding */
    int32_t *high;      /* of each item; at least 1 */

    /* Option o is entries starts[o] to starts[o + 1] - 1; those before primary_ends[o] are primary.
     */
    uint32_t *starts, *primary_ends;
    uint32_t *entry_items, *entry_colours, *entry_options;
    /* The entries of item i, by ascending option, are columns[column_starts[i]] and on. */
    uint32_t *column_starts, *columns;

    uint32_t *item_numbers, *option_numbers;   /* ours to the instance's */
    uint32_t *item_indices, *option_indices;   /* the instance's to ours, or BKT_COVER_NONE */
    uint32_t instance_items, instance_options; /* the lengths of those two */
    bkt_pool pool;
} bkt_cover_matrix;

/* `order` lists the instance's primary items; NULL keeps their order. False after a failure or a
 * stop; free it either way. */
bool bkt_cover_matrix_init(bkt_cover_matrix *matrix, bkt_run *run,
                           const bkt_cover_instance *instance, const uint32_t *order);
void bkt_cover_matrix_free(bkt_cover_matrix *matrix);

static inline uint32_t bkt_cover_column_size(const bkt_cover_matrix *matrix, uint32_t item) {
    return matrix->column_starts[item + 1] - matrix->column_starts[item];
}

#endif
