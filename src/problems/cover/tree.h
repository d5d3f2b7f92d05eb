/* Depth-first search over an engine, which can pause anywhere and say what is left.
 *
 * A frame is a node's branching: its options are tried in turn, each with the earlier ones ruled
 * out. Where the item takes only one option the later choice rules them out by itself. */
#ifndef BKT_COVER_TREE_H
#define BKT_COVER_TREE_H

#include "problems/cover/endgame.h"
#include "problems/cover/memo.h"

/* A frame's item when all needs are met, so that any live option may be added. */
#define BKT_COVER_ANY BKT_COVER_SOLVED

/* The tree's own work for each node, in an engine's units. */
enum { BKT_COVER_NODE_WORK = 12 };

typedef struct bkt_cover_frame {
    uint32_t item;
    /* In the tree's `options`: those from `first` are tried, and those from `next` are not. */
    uint32_t first, next, end;
    uint32_t own; /* options before this place belong to other tasks */
    /* Where the item takes several options they are found one at a time, since lists of them could
     * take quadratic room: how many more to find, and where in its column to look. */
    uint32_t unfound, cursor;
    bool excludes;
    bool remembered; /* its count goes to the memo */
    uint64_t hash, work;
    unsigned __int128 count; /* like `work`, the tree's as the frame began */
} bkt_cover_frame;

typedef struct bkt_cover_tree {
    bkt_cover_engine *engine;
    bkt_cover_frame *frames;
    uint32_t depth; /* frames in use; the engine is at the node of the last */
    uint32_t *options;
    bool unvisited; /* the engine is at a node that has no frame yet, and this is its verdict */
    uint32_t verdict;
    unsigned __int128 count;
    uint64_t nodes;
    uint32_t *failures; /* of each primary item, or NULL without weights */
    float *scales;
    bkt_cover_memo memo;
    bkt_cover_endgame *endgame; /* or NULL */
    bkt_pool pool;
} bkt_cover_tree;

/* Takes the engine, which may be NULL after a failure. With `shortcuts`, the memo and the endgame
 * count covers unseen where they can. Free the tree even if this fails. */
bool bkt_cover_tree_init(bkt_cover_tree *tree, bkt_run *run, bkt_cover_engine *engine, bool weights,
                         bool shortcuts);
void bkt_cover_tree_free(bkt_cover_tree *tree);

/* Goes to the root with no weights and no count. Once any options are put or excluded, `begin`
 * makes that node the one to search. */
void bkt_cover_tree_reset(bkt_cover_tree *tree);
void bkt_cover_tree_begin(bkt_cover_tree *tree);
void bkt_cover_tree_weigh(bkt_cover_tree *tree, uint32_t item, uint32_t failures);

/* Gives the unvisited node a frame, with no options yet or with all of its own. */
bkt_cover_frame *bkt_cover_tree_push(bkt_cover_tree *tree, uint32_t item);
bkt_cover_frame *bkt_cover_tree_branch(bkt_cover_tree *tree);

/* Lets the last frame go on with its item's live options, after those that it lists. */
void bkt_cover_tree_leave_open(bkt_cover_tree *tree);

/* Readies the engine for the last frame, once that has its options. */
void bkt_cover_tree_focus(bkt_cover_tree *tree);

/* Lists all the options that the last frame has yet to find. */
void bkt_cover_tree_find_all(bkt_cover_tree *tree);

/* Drops the last frame, and returns to the node of the one before. */
void bkt_cover_tree_pop(bkt_cover_tree *tree);

typedef enum bkt_cover_event {
    BKT_COVER_FINISHED,
    BKT_COVER_PAUSED,
    BKT_COVER_FOUND, /* the engine's chosen options are a solution */
} bkt_cover_event;

/* Searches until the engine's work reaches `until`. Unless it is `visiting`, it only counts. */
bkt_cover_event bkt_cover_tree_walk(bkt_cover_tree *tree, bkt_run *run, uint64_t until,
                                    bool visiting);

#endif
