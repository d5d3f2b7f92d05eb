/* A model's state with the stack of choices that led to it, on the heap. */
#ifndef BKT_SEARCH_WALKER_H
#define BKT_SEARCH_WALKER_H

#include "backtrack/walk.h"
#include "search/solver.h"

typedef struct bkt_walker {
    bkt_model model;
    bool checked;
    bkt_walk walk;
    bkt_frame *frames;
    bkt_choice *choices;
    size_t frame_capacity, choice_capacity;
} bkt_walker;

/* Calls that return a bool fail the run first. Close a walker even if opening it failed. */
bool bkt_walker_open(bkt_walker *walker, bkt_run *run, bool checked);
void bkt_walker_close(bkt_walker *walker);

static inline size_t bkt_walker_depth(const bkt_walker *walker) {
    return (size_t)(walker->walk.top - walker->frames);
}

static inline bkt_choice *bkt_walker_first_choice(const bkt_walker *walker, size_t level) {
    return level ? walker->frames[level - 1].end : walker->choices;
}

/* Makes room for one more level. */
bool bkt_walker_make_room(bkt_walker *walker, bkt_run *run);

/* Lists the present node's choices afresh, all untried. */
bool bkt_walker_list(bkt_walker *walker, bkt_run *run);

/* Applies the top frame's next choice, and lists the new node's. */
bool bkt_walker_descend(bkt_walker *walker, bkt_run *run);
void bkt_walker_ascend(bkt_walker *walker);

/* Whether the check has found no fault. */
bool bkt_walker_sound(const bkt_walker *walker, bkt_run *run);

#endif
