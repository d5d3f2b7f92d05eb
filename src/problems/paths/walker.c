/* Lists paths depth first, and takes no step from which the goal cannot be reached.
 *
 * A task has a word for each cell of a path from the start. Its low byte is the set of moves still
 * to try from that cell, and the next byte is the move that led to it. */
#include "problems/paths/endings.h"

enum {
    SLICE_WORK = 1 << 17,
    WINDOW_RATIO = 16,   /* the work between reviews of the window, for each cell */
    NEAR_TASKS = 8,      /* how many levels are handed back one by one */
    LONG_TASK = 1 << 12, /* past this many words, a task is not worth copying so often */
};

typedef struct walker {
    bkt_trail trail;
    bkt_endings *endings;
    bkt_buffer words;
    bool local; /* see bkt_situations_are_local */

    /* Since the window was last reviewed. */
    uint64_t work_before, unhelped_work;
} walker;

static void close_walker(void *state) {
    walker *w = state;
    bkt_trail_close(&w->trail);
    bkt_endings_free(w->endings);
    bkt_buffer_free(&w->words);
    bkt_run_free(w);
}

static void *open_walker(bkt_run *run) {
    const bkt_survey *survey = run->job->shared;
    walker *w = bkt_run_alloc(run, 1, sizeof *w);
    if (w && bkt_trail_open(run, &w->trail, survey)) {
        w->endings = bkt_endings_new(run, &w->trail);
        w->local = bkt_situations_are_local(survey);
    }
    return w;
}

static void plan(bkt_run *run) {
    const bkt_survey *survey = run->job->shared;
    if (!survey->none)
        bkt_run_defer(run, &(uint32_t){BKT_MOVES_8}, 1, 1);
}

/* Follows a task's path, from where it parts with the trail or wants a move that is not known to be
 * open. The window lasts only while its part of the trail stays. False after a failure. */
static bool enter_task(bkt_run *run, bkt_trail *trail, bkt_task task) {
    bkt_footstep *steps = bkt_trail_steps(trail);
    size_t shared = 0;
    while (shared < trail->length && shared + 1 < task.size &&
           task.words[shared + 1] >> 8 == steps[shared + 1].move &&
           !(task.words[shared] & BKT_MOVES_8 & ~steps[shared].untried) &&
           steps[shared + 1].cell != trail->survey->paths->goal) {
        steps[shared].untried = (uint8_t)task.words[shared];
        shared++;
    }
    while (trail->length > shared)
        bkt_trail_retreat(trail);
    bool valid = task.size > 0 && !trail->survey->none;
    for (size_t i = shared; valid; i++) {
        unsigned exits = bkt_trail_exits(trail);
        bkt_footstep *head = bkt_trail_head(trail);
        head->untried = (uint8_t)(task.words[i] & exits);
        head->all_lead_on = false;
        if (i + 1 == task.size)
            return true;
        uint32_t move = task.words[i + 1] >> 8;
        valid = move < BKT_MOVE_COUNT && exits >> move & 1;
        if (bkt_paths_interrupted(run, i) || (valid && !bkt_trail_advance(run, trail, move)))
            return false;
        valid = valid && bkt_trail_head(trail)->cell != trail->survey->paths->goal;
    }
    bkt_run_bad_task(run);
    return false;
}

/* Hands back the untried moves of the cells from `first` to `last` of the path. */
static void defer_levels(bkt_run *run, walker *w, size_t first, size_t last, double share) {
    const bkt_footstep *steps = bkt_trail_steps(&w->trail);
    uint32_t *words = bkt_buffer_reserve(&w->words, (last + 1) * sizeof *words);
    if (!words) {
        bkt_run_out_of_memory(run);
        return;
    }
    for (size_t i = 0; i <= last; i++)
        words[i] = (uint32_t)steps[i].move << 8 | (i >= first ? steps[i].untried : 0);
    bkt_run_defer(run, words, last + 1, share);
}

/* The slice has not been above `highest`, so what is left below it is about a slice more. */
static void defer_rest(bkt_run *run, walker *w, size_t highest) {
    const bkt_footstep *steps = bkt_trail_steps(&w->trail);
    unsigned tasks = w->trail.length < LONG_TASK ? NEAR_TASKS : 0;
    for (size_t end = w->trail.length + 1; end > 0;) {
        size_t last = --end;
        if (!steps[last].untried)
            continue;
        end = tasks == 0 ? 0 : highest < last ? highest + 1 : last;
        defer_levels(run, w, end, last, 1.0 / (2U << tasks));
        tasks -= tasks > 0;
    }
}

static unsigned take_untried(const bkt_trail *trail) {
    bkt_footstep *head = bkt_trail_head(trail);
    unsigned move = bkt_trail_must_wander(trail)
                        ? bkt_trail_tightest(trail, head->untried)
                        : bkt_survey_nearest(trail->survey, head->cell, head->untried);
    head->untried &= (uint8_t) ~(1U << move);
    return move;
}

/* Gives the head those of some moves that are open, unless none of them can lead to a path. */
static void branch(bkt_run *run, bkt_trail *trail, unsigned moves) {
    bkt_footstep *head = bkt_trail_head(trail);
    moves &= bkt_trail_exits(trail);
    if (trail->survey->hamiltonian)
        moves &= bkt_trail_stranding_none(trail);
    if (moves && bkt_trail_must_wander(trail)) {
        head->untried = bkt_trail_has_room(run, trail) ? (uint8_t)moves : 0;
    } else if (moves && (head[-1].all_lead_on || bkt_trail_reaches_goal(run, trail))) {
        head->untried = (uint8_t)moves;
        head->leads_on = true;
        head->all_lead_on = (moves & (moves - 1)) == 0;
    }
}

/* False if the paths from the head may leave the window. */
static bool branch_in_window(bkt_run *run, walker *w, unsigned place) {
    const uint64_t outside = bkt_window_bit(BKT_OUTSIDE);
    bkt_trail *trail = &w->trail;
    const bkt_survey *survey = trail->survey;
    const bkt_window *window = &trail->window;
    bkt_footstep *head = bkt_trail_head(trail);
    uint64_t free = trail->free | outside;
    uint64_t before = trail->regions[window->ends[place][bkt_move_opposite(head->move)]];
    uint64_t region = bkt_window_region(window, place, free & before), matter = region;
    if (region & outside)
        return false;
    trail->regions[place] = region;
    bool wanders = bkt_trail_must_wander(trail);
    if (survey->hamiltonian && (region | outside) != free)
        return true;
    if (wanders && !survey->hamiltonian) /* the order of moves looks one step further */
        matter |= bkt_window_border(window, region) & free;
    if (!(matter & outside) && bkt_endings_recall(run, w->endings, bkt_situation_of(trail, matter)))
        return true;
    unsigned moves = bkt_window_exits(window, place, region);
    if (wanders || survey->bounded || survey->paths->moves != survey->paths->reversed_moves) {
        branch(run, trail, moves);
    } else {
        head->untried = (uint8_t)moves;
        head->all_lead_on = true;
        head->leads_on = moves != 0;
    }
    return true;
}

/* Moves the window if much of the work has had no help from it. False after a failure or a stop. */
static bool review_window(bkt_run *run, walker *w) {
    bkt_trail *trail = &w->trail;
    uint64_t work = trail->work - w->work_before;
    if (w->unhelped_work < (uint64_t)WINDOW_RATIO * trail->survey->paths->size)
        return true;
    bool moves = !trail->window.count || 2 * w->unhelped_work > work;
    w->work_before = trail->work;
    w->unhelped_work = 0;
    if (moves)
        return bkt_trail_move_window(run, trail);
    trail->least_length = trail->length;
    return true;
}

/* Reports the paths that end at the new head, or gives it moves to try. */
static void arrive(bkt_run *run, walker *w) {
    bkt_trail *trail = &w->trail;
    const bkt_footstep *head = bkt_trail_head(trail);
    bkt_situation situation;
    if (head->cell == trail->survey->paths->goal) {
        if (trail->length >= trail->survey->least)
            bkt_endings_report(run, w->endings);
    } else if (w->local) {
        if (head[-1].all_lead_on || !bkt_situation_near_head(trail, &situation) ||
            !bkt_endings_recall(run, w->endings, situation))
            branch(run, trail, BKT_MOVES_8);
    } else if (review_window(run, w)) {
        const bkt_window *window = &trail->window;
        unsigned place = window->places[head->cell];
        if (place != BKT_OUTSIDE && branch_in_window(run, w, place))
            return;
        uint64_t work = trail->work;
        branch(run, trail, window->count ? window->links[head->cell] : BKT_MOVES_8);
        w->unhelped_work += trail->work - work + (!window->count || !head->all_lead_on);
    }
}

static void run_task(bkt_run *run, void *state, bkt_task task) {
    walker *w = state;
    bkt_trail *trail = &w->trail;
    if (!enter_task(run, trail, task))
        return;
    if (trail->survey->paths->start == trail->survey->paths->goal) {
        bkt_endings_report(run, w->endings);
        return;
    }
    bkt_endings_interrupt(w->endings);
    uint64_t budget = trail->work + SLICE_WORK + 4 * (uint64_t)task.size;
    size_t highest = trail->length, top = 0; /* the trail stays at the top, for the next task */
    while (top < trail->length && !bkt_trail_steps(trail)[top].untried)
        top++;
    do {
        while (!bkt_trail_head(trail)->untried) {
            if (trail->length == top)
                return;
            bkt_endings_leave(w->endings);
            bkt_trail_retreat(trail);
        }
        highest = trail->length < highest ? trail->length : highest;
        run->nodes++;
        if (bkt_paths_interrupted(run, ++trail->work) ||
            !bkt_trail_advance(run, trail, take_untried(trail)))
            return;
        arrive(run, w);
    } while (trail->work < budget && !bkt_run_full(run));
    if (run->found < run->wanted)
        defer_rest(run, w, highest);
}

/* Parts the highest cell's moves from the rest, or else those moves from each other, after
 * following any corridor to its fork. */
static void split(bkt_run *run, void *state, bkt_task task) {
    walker *w = state;
    bkt_trail *trail = &w->trail;
    if (!enter_task(run, trail, task))
        return;
    while (trail->length > 0 && !bkt_trail_head(trail)->untried)
        bkt_trail_retreat(trail);
    for (size_t level = 0; level < trail->length; level++) {
        if (bkt_trail_steps(trail)[level].untried) {
            defer_levels(run, w, level + 1, trail->length, 0);
            defer_levels(run, w, level, level, 0);
            return;
        }
    }
    while (bkt_count_moves(bkt_trail_head(trail)->untried) == 1) {
        if (bkt_paths_interrupted(run, trail->length) ||
            !bkt_trail_advance(run, trail, take_untried(trail)) ||
            bkt_trail_head(trail)->cell == trail->survey->paths->goal)
            return;
        bkt_trail_head(trail)->untried = (uint8_t)bkt_trail_exits(trail);
    }
    bkt_footstep *head = bkt_trail_head(trail);
    while (head->untried) {
        unsigned move = take_untried(trail), rest = head->untried;
        head->untried = (uint8_t)(1U << move);
        defer_levels(run, w, trail->length, trail->length, 0);
        head->untried = (uint8_t)rest;
    }
}

const bkt_solver bkt_paths_walker = {
    .method = "depth-first search",
    .tasks = "paths/moves",
    .prepare = bkt_survey_new,
    .release = bkt_survey_free,
    .plan = plan,
    .open = open_walker,
    .close = close_walker,
    .run = run_task,
    .split = split,
};
