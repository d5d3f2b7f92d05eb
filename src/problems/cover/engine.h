/* The interface between the tree search and the two ways to hold a node: bitsets and sparse sets.
 *
 * A node is a set of chosen options and a set of live ones, which can still join them. An item's
 * need is how many more times it must be covered. Both engines make every forced move and then
 * branch on the same item, so they walk the same tree and differ only in speed. */
#ifndef BKT_COVER_ENGINE_H
#define BKT_COVER_ENGINE_H

#include "problems/cover/rivals.h"

/* What an engine says of a node when it does not name an item to branch on. */
#define BKT_COVER_DEAD UINT32_MAX         /* an item's need cannot be met */
#define BKT_COVER_SOLVED (UINT32_MAX - 1) /* no need is left; live options may still be added */

typedef struct bkt_cover_engine bkt_cover_engine;

typedef struct {
    /* Returns to the root, with nothing chosen. */
    void (*reset)(bkt_cover_engine *engine);
    /* Chooses a live option in this node. `settle` must follow before any branching. */
    void (*put)(bkt_cover_engine *engine, uint32_t option);
    /* Rules a live option out of this node, and so out of its later children. */
    void (*exclude)(bkt_cover_engine *engine, uint32_t option);
    /* Makes the forced moves, and judges the node. */
    uint32_t (*settle)(bkt_cover_engine *engine);
    /* Enters the child that has a live option, settled. A dead child is left again at once. */
    uint32_t (*descend)(bkt_cover_engine *engine, uint32_t option);
    void (*ascend)(bkt_cover_engine *engine);
    /* Writes an item's live options in ascending order, and returns their number. */
    uint32_t (*list)(const bkt_cover_engine *engine, uint32_t item, uint32_t *options);
    /* How many live options a primary item has. */
    uint32_t (*size)(const bkt_cover_engine *engine, uint32_t item);
    /* Optional, where no item repeats: removes the options of the item that this node branches on,
     * once for all its children. Only `descend` to one of them, or leaving the node, may follow. */
    void (*focus)(bkt_cover_engine *engine, uint32_t item);
} bkt_cover_engine_ops;

struct bkt_cover_engine {
    const bkt_cover_engine_ops *ops;
    const bkt_cover_matrix *matrix;
    /* Of each primary item, 1 over its failure weight. NULL weighs all items alike. */
    const float *scales;
    uint32_t *live; /* a bit an option */
    int32_t *needs; /* of each primary item; zero or less once met */
    uint32_t *chosen;
    uint32_t chosen_count;
    bool spent; /* the node is solved, and no option is live whatever `live` says */

    /* After a dead child: the item that failed, and those whose forced moves led there. */
    uint32_t culprit;
    uint32_t *suspects, suspect_count;

    uint64_t work; /* about a nanosecond a unit, and the same on every processor */
    bkt_pool pool; /* holds the engine itself */
};

/* What an engine turns into when a stop cuts a move short: it does nothing, and finds nothing. */
extern const bkt_cover_engine_ops bkt_cover_halted_ops;

/* The tables of the bitset engine, which all threads share. */
typedef struct bkt_cover_bitsets bkt_cover_bitsets;

/* The openers return NULL after a failure or a stop. `rivals` may be NULL. */
bkt_cover_engine *bkt_cover_sparse_open(bkt_run *run, const bkt_cover_matrix *matrix,
                                        const bkt_cover_rivals *rivals);
bkt_cover_engine *bkt_cover_bitset_open(bkt_run *run, const bkt_cover_bitsets *bitsets);

static inline void bkt_cover_engine_close(bkt_cover_engine *engine) {
    if (engine) {
        bkt_pool pool = engine->pool;
        bkt_pool_free(&pool);
    }
}

static inline bool bkt_cover_is_live(const bkt_cover_engine *engine, uint32_t option) {
    return engine->live[option / 32] >> (option % 32) & 1;
}

#endif
