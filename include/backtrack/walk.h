/* The search loop over a model, in a form that a compiler can merge with the model's callbacks:
 *
 *     static void walk(bkt_walk *walk);
 *     static const bkt_model model = {.choices = ..., .walk = walk};
 *     static void walk(bkt_walk *walk) { bkt_walk_model(walk, &model); }
 *
 * Nothing else changes: threads, limits and checkpoints work as for any model. */
#ifndef BACKTRACK_WALK_H
#define BACKTRACK_WALK_H

#include "backtrack/model.h"

/* A node's untried choices. The one before `next` leads to the next frame, whose choices start at
 * this one's `end`. */
typedef struct bkt_frame {
    bkt_choice *next, *end;
} bkt_frame;

/* The library's; a model never touches it. */
typedef struct bkt_walk {
    void *state;
    bkt_frame *top;          /* the frame of the state's node */
    bkt_frame *floor;        /* the walk ends when this frame has no more choices */
    bkt_frame *last_frame;   /* the walk pauses on reaching it, */
    bkt_choice *last_choice; /* or when choices reach beyond this, */
    int64_t budget;          /* or when it has seen this many choices, */
    bool listing;            /* or, if this is set, at a solution */
    uint64_t solutions;
} bkt_walk;

static inline __attribute__((always_inline)) void bkt_walk_model(bkt_walk *walk,
                                                                 const bkt_model *model) {
    void *const state = walk->state;
    bkt_frame *top = walk->top;
    bkt_choice *next = top->next, *end = top->end;
    int64_t budget = walk->budget;
    for (;;) {
        if (next == end) {
            if (top == walk->floor)
                break;
            top--;
            next = top->next;
            end = top->end;
            model->undo(state, next[-1]);
            continue;
        }
        bkt_choice choice = *next++;
        if (model->refuse && model->refuse(state, choice, NULL))
            continue;
        model->apply(state, choice);
        bool pause = false;
        if (__builtin_expect(model->solved(state), 0)) {
            walk->solutions++;
            pause = walk->listing;
        }
        size_t count = model->choices(state, end);
        if (count == 0 && !pause) {
            model->undo(state, choice);
            continue;
        }
        top->next = next;
        top->end = end;
        top++;
        next = end;
        end += count;
        budget -= (int64_t)count;
        if (__builtin_expect(
                pause || budget <= 0 || top == walk->last_frame || end > walk->last_choice, 0))
            break;
    }
    top->next = next;
    top->end = end;
    walk->top = top;
    walk->budget = budget;
}

#endif
