/* The solver for any model: its plain search, in tasks.
 *
 * A task is `floor`, `end` and a path, which gives the place of each choice in its node's list. It
 * is the nodes from that one on, in tree order, that keep the path's first `floor` choices and
 * whose next has a place below `end`. The order never depends on where slices end, so here the
 * clock may end them, which suits callbacks of any cost. */
#include <math.h>
#include <stdlib.h>

#include "search/engine.h"
#include "search/walker.h"

#define SLICE_SECONDS 3e-3
#define BURST_SECONDS 2e-4
#define NO_END UINT32_MAX
enum { FLOOR, END, PATH };
enum { YIELD_PIECES = 8, SPLIT_PIECES = 64, STEPS_BETWEEN_POLLS = 256 };

typedef struct solver_state {
    bkt_walker walker;
    size_t intact; /* frames above this level hold all their node's choices */
    int64_t burst; /* choices between looks at the clock */
    bkt_buffer words;
    uint32_t *row;
} solver_state;

static void close_state(void *state) {
    solver_state *self = state;
    bkt_walker_close(&self->walker);
    bkt_buffer_free(&self->words);
    bkt_run_free(self->row);
    free(self);
}

static void *open_state(bkt_run *run) {
    solver_state *self = calloc(1, sizeof *self);
    if (!self) {
        bkt_run_out_of_memory(run);
        return NULL;
    }
    self->burst = 4;
    bool checked = bkt_worker_of(run)->search->request.options.check;
    if (bkt_walker_open(&self->walker, run, checked) && self->walker.model.row)
        self->row = bkt_run_alloc(run, self->walker.model.max_row, sizeof *self->row);
    return self;
}

static void plan(bkt_run *run) {
    bkt_run_defer(run, (uint32_t[]){0, NO_END}, PATH, 1);
}

static bool valid(const bkt_job *job, bkt_task task) {
    (void)job;
    return task.size >= PATH && task.words[FLOOR] <= task.size - PATH;
}

static uint32_t place_of(const bkt_walker *walker, size_t level, const bkt_choice *choice) {
    return (uint32_t)(choice - bkt_walker_first_choice(walker, level));
}

static size_t untried(const bkt_walker *walker, size_t level) {
    return (size_t)(walker->frames[level].end - walker->frames[level].next);
}

/* Sets the top frame's untried choices to those from `place` on, within the task's bound. */
static bool aim(bkt_run *run, bkt_walker *walker, bkt_task task, uint32_t place, size_t needed) {
    bkt_frame *top = walker->walk.top;
    size_t level = bkt_walker_depth(walker);
    if (level == task.words[FLOOR] && task.words[END] < untried(walker, level))
        top->end = top->next + task.words[END];
    if (place + needed > untried(walker, level)) {
        if (!bkt_run_stopped(run) && bkt_walker_sound(walker, run))
            bkt_run_fail(run, BKT_BAD_MODEL,
                         "the same choices led to another list of choices: an undo is faulty "
                         "(the check mode finds it), or the model has changed");
        return false;
    }
    top->next += place;
    return true;
}

/* Goes to the node whose untried choices start the task, keeping what the last path shares. */
static bool seek(bkt_run *run, solver_state *self, bkt_task task) {
    bkt_walker *walker = &self->walker;
    const uint32_t *path = task.words + PATH;
    size_t length = task.size - PATH, floor = task.words[FLOOR];
    size_t depth = floor == length ? length : length - 1, shared = 0;
    while (shared < floor && shared < self->intact && shared < bkt_walker_depth(walker) &&
           place_of(walker, shared, walker->frames[shared].next - 1) == path[shared])
        shared++;
    while (bkt_walker_depth(walker) > shared)
        bkt_walker_ascend(walker);
    self->intact = floor;
    walker->walk.floor = walker->frames;
    if (!bkt_walker_list(walker, run))
        return false;
    for (size_t level = shared; level < depth; level++) {
        if (!aim(run, walker, task, path[level], 1))
            return false;
        if (walker->model.refuse &&
            walker->model.refuse(walker->walk.state, *walker->walk.top->next, NULL)) {
            if (bkt_walker_sound(walker, run))
                bkt_run_bad_task(run);
            return false;
        }
        if (!bkt_walker_descend(walker, run) ||
            ((level + 1) % STEPS_BETWEEN_POLLS == 0 && bkt_run_stopped(run)))
            return false;
    }
    walker->walk.floor = walker->frames + floor;
    return aim(run, walker, task, depth < length ? path[depth] : 0, 0);
}

static uint32_t *scratch(bkt_run *run, solver_state *self, size_t size) {
    uint32_t *words = bkt_buffer_reserve(&self->words, size * sizeof *words);
    if (!words)
        bkt_run_out_of_memory(run);
    return words;
}

static bool report(bkt_run *run, solver_state *self) {
    const bkt_walker *walker = &self->walker;
    if (run->job->counting)
        return bkt_run_solution(run, NULL, 0);
    if (walker->model.row)
        return bkt_run_solution(run, self->row, walker->model.row(walker->walk.state, self->row));
    size_t depth = bkt_walker_depth(walker);
    uint32_t *row = scratch(run, self, depth);
    for (size_t level = 0; row && level < depth; level++)
        row[level] = walker->frames[level].next[-1];
    return row && bkt_run_solution(run, row, depth);
}

/* A task with the present path down to `level`, and a word after it for one more place. */
static uint32_t *spell_path(bkt_run *run, solver_state *self, size_t level) {
    const bkt_walker *walker = &self->walker;
    uint32_t *words = scratch(run, self, PATH + level + 1);
    for (size_t above = 0; words && above < level; above++)
        words[PATH + above] = place_of(walker, above, walker->frames[above].next - 1);
    return words;
}

/* Hands back a level's untried choices in at most `pieces` ranges; `share` is each choice's. */
static void defer_untried(bkt_run *run, solver_state *self, size_t level, size_t pieces,
                          double share) {
    uint32_t *words = spell_path(run, self, level);
    size_t count = untried(&self->walker, level), size = (count + pieces - 1) / pieces;
    uint32_t first = place_of(&self->walker, level, self->walker.frames[level].next);
    for (size_t done = 0; words && done < count; done += size) {
        size_t taken = count - done < size ? count - done : size;
        words[FLOOR] = (uint32_t)level;
        words[END] = (uint32_t)(first + done + taken);
        words[PATH + level] = (uint32_t)(first + done);
        bkt_run_defer(run, words, PATH + level + 1, share * (double)taken);
    }
}

/* Hands back all that is left: the work below the shallowest untried choices, and then those. */
static void defer_rest(bkt_run *run, solver_state *self, size_t pieces) {
    const bkt_walker *walker = &self->walker;
    size_t shallow = (size_t)(walker->walk.floor - walker->frames), deep = bkt_walker_depth(walker);
    while (deep > shallow && untried(walker, deep) == 0)
        deep--;
    while (shallow < deep && untried(walker, shallow) == 0)
        shallow++;
    uint32_t *words = deep > shallow ? spell_path(run, self, deep) : NULL;
    if (words) {
        double left = 0;
        for (size_t level = deep; level > shallow; level--)
            left = (left + (double)untried(walker, level)) /
                   place_of(walker, level, walker->frames[level].end);
        words[FLOOR] = (uint32_t)shallow + 1;
        words[END] = NO_END;
        words[PATH + deep] = place_of(walker, deep, walker->frames[deep].next);
        bkt_run_defer(run, words, PATH + deep + 1, 1e6 * left);
    }
    defer_untried(run, self, shallow, pieces, 1e6);
}

static bool includes_own_node(bkt_task task) {
    return task.words[FLOOR] == task.size - PATH;
}

/* Walks for one burst. False after a failure. */
static bool walk_burst(bkt_run *run, solver_state *self) {
    bkt_walker *walker = &self->walker;
    bkt_walk *walk = &walker->walk;
    walk->listing = !run->job->counting;
    walk->budget = self->burst;
    while (walk->budget > 0 && !bkt_run_full(run) &&
           (walk->top != walk->floor || walk->top->next != walk->top->end)) {
        walk->solutions = 0;
        if (walker->model.walk)
            walker->model.walk(walk);
        else
            bkt_walk_model(walk, &walker->model);
        if (!walk->listing)
            bkt_run_count(run, walk->solutions);
        else if (walk->solutions && !report(run, self))
            return false;
        if (!bkt_walker_make_room(walker, run))
            return false;
    }
    run->nodes += (uint64_t)(self->burst - walk->budget);
    return bkt_walker_sound(walker, run) && !bkt_run_stopped(run);
}

static void run_task(bkt_run *run, void *state, bkt_task task) {
    solver_state *self = state;
    bkt_walker *walker = &self->walker;
    bkt_walk *walk = &walker->walk;
    double start = bkt_now();
    if (!seek(run, self, task))
        return;
    run->nodes += untried(walker, bkt_walker_depth(walker));
    if (includes_own_node(task) && walker->model.solved(walk->state) && !report(run, self))
        return;
    double now = bkt_now(), until = now + fmax(SLICE_SECONDS, 8 * (now - start));
    size_t small_slice = bkt_worker_of(run)->search->request.room;
    for (;;) {
        double before = now;
        if (!walk_burst(run, self))
            return;
        if (walk->top == walk->floor && walk->top->next == walk->top->end)
            break;
        now = bkt_now();
        if (now >= until || bkt_run_full(run) || (small_slice && run->nodes >= small_slice)) {
            defer_rest(run, self, YIELD_PIECES);
            return;
        }
        if (now - before < BURST_SECONDS && !small_slice)
            self->burst *= 2;
        else if (now - before > 4 * BURST_SECONDS && self->burst > 1)
            self->burst /= 2;
    }
    while (walker->checked && bkt_walker_depth(walker))
        bkt_walker_ascend(walker);
    bkt_walker_sound(walker, run);
}

/* A node becomes itself, if it is a solution, and its choices; one choice becomes its node. */
static void split(bkt_run *run, void *state, bkt_task task) {
    solver_state *self = state;
    bkt_walker *walker = &self->walker;
    if (!seek(run, self, task))
        return;
    bool own_node = includes_own_node(task);
    if (!own_node && walker->walk.top == walker->walk.floor &&
        untried(walker, bkt_walker_depth(walker)) == 1) {
        if ((walker->model.refuse &&
             walker->model.refuse(walker->walk.state, *walker->walk.top->next, NULL)) ||
            !bkt_walker_descend(walker, run))
            return;
        walker->walk.floor = walker->walk.top;
        own_node = true;
    }
    size_t depth = bkt_walker_depth(walker);
    if (own_node && untried(walker, depth) && walker->model.solved(walker->walk.state)) {
        uint32_t *words = spell_path(run, self, depth);
        if (!words)
            return;
        words[FLOOR] = (uint32_t)depth;
        words[END] = 0;
        bkt_run_defer(run, words, PATH + depth, 0);
    }
    defer_rest(run, self, SPLIT_PIECES);
    if (bkt_walker_sound(walker, run))
        bkt_run_stopped(run);
}

const bkt_solver bkt_model_solver = {
    .method = "plain search",
    .tasks = "model/places",
    .plan = plan,
    .open = open_state,
    .close = close_state,
    .run = run_task,
    .split = split,
    .valid = valid,
};
