/* The sparse-set engine, for large instances: a move costs only the options that it removes.
 *
 * Each item keeps its entries in an array with the live ones in front. Removing an option swaps its
 * entries behind the live ones, where they stay, so undoing only has to restore the sizes. Where
 * items have few options the swaps cost more than they save, and lists of rivals are sifted. */
#ifndef BKT_COVER_SPARSE_H
#define BKT_COVER_SPARSE_H

#include "problems/cover/engine.h"
#include "problems/cover/window.h"

typedef struct {
    uint32_t removed, chosen, first_open, forced_done, forced_count;
    bool failed, solved;
} level;

/* See sparse_batches.c. */
typedef struct {
    uint32_t item, size; /* the size is 0 in other nodes */
    uint32_t first, end; /* the options that the present batch spans */
    level start;
} batches;

typedef struct {
    bkt_cover_engine engine;
    __typeof__(bkt_cover_least_key_plain) *least_key;
    const bkt_cover_rivals *rivals; /* or NULL, to keep sets */
    uint32_t *sets;                 /* entries, laid out as the matrix's columns */
    uint32_t *places;               /* of each entry in `sets` */
    uint32_t *xors; /* in place of those two: of each primary item, its live options XORed */
    uint32_t *sizes;
    uint32_t *removed; /* the options that are not live, oldest first */
    uint32_t removed_count;
    uint32_t *forced; /* items that have no option to spare */
    uint32_t forced_done, forced_count;
    uint32_t first_open; /* no earlier item has a need */
    bool failed, solved;
    level *levels;
    uint32_t depth;
    batches *batches;  /* at each depth; NULL where no column is long */
    uint32_t *colours; /* scratch, for a batch */
    uint64_t next_poll;
} sparse;

static inline level level_of(const sparse *s) {
    return (level){s->removed_count, s->engine.chosen_count, s->first_open,
                   s->forced_done,   s->forced_count,        s->failed,
                   s->solved};
}

void bkt_sparse_rewind(sparse *s, level to);

/* One move of a huge cover can outlast a stop. After one the engine drops its move, and every node
 * is dead from then on. */
bool bkt_sparse_poll(sparse *s);

/* Leaves `batches` NULL unless some column is long. */
void bkt_sparse_allocate_batches(sparse *s, bkt_pool *pool, const bkt_cover_matrix *m);

/* For a node that has just removed the `size` options that it will try, and then before each try.
 */
void bkt_sparse_start_batches(sparse *s, uint32_t item, uint32_t size);
void bkt_sparse_enter_batch(sparse *s, uint32_t option);

static inline bool halts(sparse *s) {
    return __builtin_expect(s->engine.work >= s->next_poll, 0) && bkt_sparse_poll(s);
}

static inline void shrink(sparse *s, uint32_t item, uint32_t *forced_count) {
    int32_t size = (int32_t)--s->sizes[item];
    int32_t need = s->engine.needs[item];
    s->forced[*forced_count] = item;
    *forced_count += (size == need) & (need > 0);
    if (__builtin_expect(size < need, 0)) {
        s->failed = true;
        s->engine.culprit = item;
    }
}

/* Where the entries end that have sizes to keep. */
static inline const uint32_t *sized_ends(const sparse *s) {
    return s->rivals ? s->engine.matrix->primary_ends : s->engine.matrix->starts + 1;
}

/* Takes the removed options from a place on out of their items' sizes and sets. */
static inline void unlink_removed(sparse *s, uint32_t from, const bool sifts) {
    const bkt_cover_matrix *m = s->engine.matrix;
    const uint32_t *ends = sized_ends(s);
    uint32_t forced = s->forced_count;
    uint32_t entries = 0;
    for (uint32_t k = from, count = s->removed_count; k < count; k++) {
        uint32_t option = s->removed[k];
        entries += ends[option] - m->starts[option];
        for (uint32_t e = m->starts[option], end = ends[option]; e < end; e++) {
            uint32_t item = m->entry_items[e];
            shrink(s, item, &forced);
            if (sifts) {
                s->xors[item] ^= option;
                continue;
            }
            uint32_t last = m->column_starts[item] + s->sizes[item];
            uint32_t other = s->sets[last];
            uint32_t place = s->places[e];
            s->sets[place] = other;
            s->places[other] = place;
            s->sets[last] = e;
            s->places[e] = last;
        }
    }
    s->forced_count = forced;
    s->engine.work += (sifts ? 4 : 5) * (uint64_t)entries;
}

static inline void remove_option(sparse *s, uint32_t option, const bool sifts) {
    s->engine.live[option / 32] &= ~(1U << option % 32);
    s->removed[s->removed_count++] = option;
    unlink_removed(s, s->removed_count - 1, sifts);
}

#endif
