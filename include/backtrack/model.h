/* Your own problem, written as choose, apply, undo. See docs/your-own-problem.md. */
#ifndef BACKTRACK_MODEL_H
#define BACKTRACK_MODEL_H

#include "backtrack/picture.h"
#include "backtrack/search.h"

typedef uint32_t bkt_choice;

/* The size of the buffers that `refuse` and `name` write to. */
enum { BKT_LABEL_SIZE = 128 };

struct bkt_walk;

/* The first six callbacks and `max_choices` are required. Each thread has a state of its own, and
 * the same choices from the root must always lead to the same list of choices. */
typedef struct bkt_model {
    /* Makes a state at the root of the tree, or returns NULL if there is no memory. */
    void *(*open)(void *user);
    void (*close)(void *state);

    /* Writes the choices at this node, at most `max_choices`, and returns how many there are. It
     * is also called at solutions, since one solution may lead on to others. */
    size_t (*choices)(void *state, bkt_choice *choices);
    void (*apply)(void *state, bkt_choice choice);
    void (*undo)(void *state, bkt_choice choice);
    bool (*solved)(void *state);

    /* Returns true to pass over a choice. `reason` is NULL unless a trace wants to know why. */
    bool (*refuse)(void *state, bkt_choice choice, char *reason);

    /* Writes the row that stands for this solution, at most `max_row` values, and returns its
     * length. Without it, a row is the choices made. */
    size_t (*row)(void *state, uint32_t *values);

    /* For traces: names a choice before it is applied, and shows the state. The check mode
     * compares pictures, so it sees every fault of `undo` that `describe` shows. */
    void (*name)(void *state, bkt_choice choice, char *name);
    void (*describe)(void *state, bkt_picture *picture);

    size_t max_choices;
    size_t max_row;

    /* For the check mode: how many bytes at the start of a state `undo` must restore exactly. */
    size_t state_size;

    /* For checkpoints: text that changes whenever the tree does, such as "tour v2 8x8". */
    const char *fingerprint;

    /* A copy of the search loop with these callbacks inlined; see backtrack/walk.h. */
    void (*walk)(struct bkt_walk *walk);
} bkt_model;

/* Makes a problem of a model. The model is copied; `user` must outlive the problem. */
BKT_API bkt_status bkt_model_problem(const bkt_model *model, void *user, bkt_problem **problem,
                                     bkt_error *error);

#endif
