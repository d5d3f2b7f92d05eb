#include "search/walker.h"

#include "search/checked_model.h"

enum { FIRST_FRAMES = 32 };

static bool resize(bkt_walker *walker, bkt_run *run, size_t frame_capacity,
                   size_t choice_capacity) {
    bkt_frame *frames = bkt_run_alloc(run, frame_capacity, sizeof *frames);
    bkt_choice *choices = frames ? bkt_run_alloc(run, choice_capacity, sizeof *choices) : NULL;
    if (!choices) {
        bkt_run_free(frames);
        return false;
    }
    bkt_walk *walk = &walker->walk;
    size_t depth = 0, floor = 0;
    frames[0] = (bkt_frame){choices, choices};
    if (walker->frames) {
        depth = bkt_walker_depth(walker);
        floor = (size_t)(walk->floor - walker->frames);
        memcpy(choices, walker->choices,
               (size_t)(walk->top->end - walker->choices) * sizeof *choices);
        for (size_t level = 0; level <= depth; level++)
            frames[level] = (bkt_frame){choices + (walker->frames[level].next - walker->choices),
                                        choices + (walker->frames[level].end - walker->choices)};
    }
    bkt_run_free(walker->frames);
    bkt_run_free(walker->choices);
    walker->frames = frames;
    walker->choices = choices;
    walker->frame_capacity = frame_capacity;
    walker->choice_capacity = choice_capacity;
    walk->top = frames + depth;
    walk->floor = frames + floor;
    walk->last_frame = frames + frame_capacity - 1;
    walk->last_choice = choices + choice_capacity - walker->model.max_choices;
    return true;
}

bool bkt_walker_open(bkt_walker *walker, bkt_run *run, bool checked) {
    const bkt_problem *problem = run->job->problem;
    *walker = (bkt_walker){.model = checked ? bkt_checked_model(problem) : problem->model,
                           .checked = checked};
    if (!resize(walker, run, FIRST_FRAMES, 2 * walker->model.max_choices + 256))
        return false;
    walker->walk.state = walker->model.open((void *)problem);
    if (!walker->walk.state && !bkt_run_stopped(run))
        bkt_run_out_of_memory(run);
    return walker->walk.state != NULL;
}

void bkt_walker_close(bkt_walker *walker) {
    if (walker->walk.state)
        walker->model.close(walker->walk.state);
    bkt_run_free(walker->frames);
    bkt_run_free(walker->choices);
}

bool bkt_walker_make_room(bkt_walker *walker, bkt_run *run) {
    const bkt_walk *walk = &walker->walk;
    bool frames_full = walk->top == walk->last_frame;
    bool choices_full = walk->top->end > walk->last_choice;
    return !(frames_full || choices_full) ||
           resize(walker, run, walker->frame_capacity << frames_full,
                  walker->choice_capacity << choices_full);
}

bool bkt_walker_list(bkt_walker *walker, bkt_run *run) {
    bkt_frame *top = walker->walk.top;
    top->next = bkt_walker_first_choice(walker, bkt_walker_depth(walker));
    top->end = top->next + walker->model.choices(walker->walk.state, top->next);
    return bkt_walker_make_room(walker, run);
}

bool bkt_walker_descend(bkt_walker *walker, bkt_run *run) {
    walker->model.apply(walker->walk.state, *walker->walk.top->next++);
    walker->walk.top++;
    return bkt_walker_list(walker, run);
}

void bkt_walker_ascend(bkt_walker *walker) {
    walker->walk.top--;
    walker->model.undo(walker->walk.state, walker->walk.top->next[-1]);
}

bool bkt_walker_sound(const bkt_walker *walker, bkt_run *run) {
    const bkt_error *fault = walker->checked ? bkt_checked_fault(walker->walk.state) : NULL;
    if (fault)
        bkt_run_fail(run, fault->status, "%s", fault->message);
    return !fault;
}
