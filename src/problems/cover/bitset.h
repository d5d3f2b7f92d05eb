/* The bitset engine, for dense instances: a node is a bit an option, and a move is one AND.
 *
 * Sizes of items are counted afresh at each node, in one of two layouts:
 *
 *     across   a lane is an item:  sizes[items] += popcount(live[word] & holders[word][items]),
 *              over the words that are not zero. Best where options have several primary items.
 *     along    a lane is a word:   sizes[item] = popcount(live[span] & columns[item][span]),
 *              over the span of the item's options. Best where the spans hardly overlap. */
#ifndef BKT_COVER_BITSET_H
#define BKT_COVER_BITSET_H

#include "problems/cover/engine.h"

/* The across layout counts this many items in one pass over the live words. */
enum { BKT_COVER_CHUNK = 80 };

typedef struct {
    uint32_t from, to; /* words */
} bkt_cover_span;

struct bkt_cover_bitsets {
    const bkt_cover_matrix *matrix;
    uint32_t words; /* in a bitset; a multiple of BKT_COVER_PAD */
    bool along;
    uint64_t few_words;    /* a bit for each word in use, where skipping empty ones would not pay */
    uint32_t *partners;    /* [option][word]: the options that can join it */
    uint32_t *columns;     /* [primary item][word]: the options that hold it */
    uint32_t *holders;     /* [word][padded primary item]: the same, transposed */
    bkt_cover_span *spans; /* of each primary item's column */
    bkt_cover_span *chunk_spans; /* of the columns of each chunk, in whole vectors of any width */
    /* Each option's items that may be covered more than once; NULL if the matrix has none. */
    uint32_t *repeat_starts, *repeat_items;
    bkt_pool pool;
};

typedef struct {
    bkt_cover_engine engine;
    const bkt_cover_bitsets *bitsets;
    /* Each level is a live bitset and then the needs. The engine points at the deepest. */
    uint32_t *levels;
    size_t stride;
    uint32_t *chosen_counts; /* as each level was entered */
    uint32_t depth;
    uint32_t *sizes;
} bkt_cover_bitset_engine;

BKT_DECLARE_KERNEL(const bkt_cover_engine_ops, bkt_cover_bitset_ops, );

/* The bytes of the tables, or SIZE_MAX if the matrix is too large for this engine. */
size_t bkt_cover_bitsets_size(const bkt_cover_matrix *matrix);

/* About the work of one move. */
uint64_t bkt_cover_bitsets_move_work(const bkt_cover_matrix *matrix);

/* False after a failure or a stop; free them either way. */
bool bkt_cover_bitsets_init(bkt_cover_bitsets *bitsets, bkt_run *run,
                            const bkt_cover_matrix *matrix);
void bkt_cover_bitsets_free(bkt_cover_bitsets *bitsets);

#endif
