/* The state of a tree search as tasks, in the instance's own numbers. See docs/cover.md. */
#ifndef BKT_COVER_TASK_H
#define BKT_COVER_TASK_H

#include "problems/cover/tree.h"

/* A word is a number times 8, plus one of these. */
enum {
    BKT_COVER_CHOOSE,     /* an option */
    BKT_COVER_EXCLUDE,    /* an option */
    BKT_COVER_LEVEL,      /* on an item plus 1, or 0 for none; only its tries are in the task */
    BKT_COVER_OPEN_LEVEL, /* the same, and then come the item's other live options */
    BKT_COVER_TRY,        /* an option; a level that follows lies inside the first try */
    BKT_COVER_HINT,       /* an item; the next word is how often it failed */
    BKT_COVER_ANSWER,     /* never saved, and no tree's: see solver.c */
};

/* Puts the tree where a task stands. False after a failure or a stop. */
bool bkt_cover_task_load(bkt_cover_tree *tree, bkt_run *run, bkt_task task);

/* The same, for a tree that has done nothing since its latest task but split it. Neighbours in a
 * plan share most of their choices, so it goes back only as far as they differ. `path` has the
 * choices that the engine has descended by; empty it when anything else moves the engine. */
bool bkt_cover_task_reach(bkt_cover_tree *tree, bkt_run *run, bkt_task task, bkt_buffer *path);

/* Hands back all that a paused tree has left of the task that it loaded, cutting what is far off
 * into pieces that start at about `slice` of work. `words` is scratch. */
void bkt_cover_task_hand_back(bkt_cover_tree *tree, bkt_run *run, bkt_task task, uint64_t slice,
                              bkt_buffer *words);

/* Hands back the parts of a task that has just been loaded. */
void bkt_cover_task_split(bkt_cover_tree *tree, bkt_run *run, bkt_task task, bkt_buffer *words);

#endif
