/* Counts the covers below a node that has few options left, with a node in each vector lane.
 *
 * The node's live options and open items are numbered afresh, so that a whole state is a few words
 * and a move has no branch to mispredict. That loses on small subtrees, and where remembered counts
 * pay, so now and then the tree searches the same node, and the endgame rests if it was not clearly
 * the faster. Counts never depend on it. No item may repeat or have slack. */
#ifndef BKT_COVER_ENDGAME_H
#define BKT_COVER_ENDGAME_H

#include "lanes/isa.h"
#include "problems/cover/engine.h"

enum {
    BKT_ENDGAME_OPTIONS = 128,
    BKT_ENDGAME_ITEMS = 64,
    BKT_ENDGAME_LIVE_WORDS = BKT_ENDGAME_OPTIONS / 32,
    /* A state is a bit for each live option, and then one for each open item. */
    BKT_ENDGAME_WORDS = BKT_ENDGAME_LIVE_WORDS + BKT_ENDGAME_ITEMS / 32,
    BKT_ENDGAME_STACK = 1040,
};

/* A node in its own numbers, and room to search it. */
typedef struct bkt_endgame_board {
    uint32_t columns[BKT_ENDGAME_LIVE_WORDS][BKT_ENDGAME_ITEMS]; /* each item's options */
    uint32_t removes[BKT_ENDGAME_WORDS][BKT_ENDGAME_OPTIONS];    /* from a state, by each option */
    uint32_t stack[BKT_ENDGAME_WORDS + 1][BKT_ENDGAME_STACK];    /* states, and their keys */
    uint32_t root[BKT_ENDGAME_WORDS];
    uint32_t items;
    uint64_t count, nodes, work; /* of the latest search */
} bkt_endgame_board;

/* False if that would take more than `budget` work. */
BKT_DECLARE_KERNEL(bool, bkt_endgame_search, (bkt_endgame_board * board, uint64_t budget));

/* Whether an engine has at most that many live options, and few enough open items. */
BKT_DECLARE_KERNEL(bool, bkt_endgame_fits, (const bkt_cover_engine *engine, uint32_t options));

typedef struct bkt_cover_endgame {
    bkt_endgame_board board;
    struct bkt_endgame_scratch *scratch;
    __typeof__(bkt_endgame_search_plain) *search;
    __typeof__(bkt_endgame_fits_plain) *fits;
    uint32_t most_options; /* it falls when a node proves too large for one go */
    uint32_t misfits;      /* in a row */

    /* Times are in the engine's work. */
    uint64_t rest_until, next_race;
    uint32_t losses;    /* in a row */
    uint64_t race_work; /* the endgame's, on the node that the tree is now searching; or 0 */
    uint64_t race_start;
    uint32_t race_depth;
} bkt_cover_endgame;

/* NULL after a failure. */
bkt_cover_endgame *bkt_cover_endgame_new(bkt_pool *pool, const bkt_cover_matrix *matrix);

/* Call it before the engine's work goes back to 0. */
void bkt_cover_endgame_rewind(bkt_cover_endgame *endgame, uint64_t work);

static inline bool bkt_cover_endgame_awake(const bkt_cover_endgame *endgame, uint64_t work) {
    return endgame && work >= endgame->rest_until;
}

/* Whether it has counted the engine's node, which lies `depth` frames down and is not solved. */
bool bkt_cover_endgame_count(bkt_cover_endgame *endgame, bkt_cover_engine *engine, uint32_t depth);

#endif
