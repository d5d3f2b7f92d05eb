#include "problems/cover/task.h"

typedef struct {
    bkt_cover_tree *tree;
    bkt_cover_engine *engine;
    const uint32_t *next, *end;
} reader;

/* Takes the next word if it is of this kind. */
static bool take(reader *r, uint32_t kind, uint32_t *number) {
    if (r->next == r->end || *r->next % 8 != kind)
        return false;
    *number = *r->next++ / 8;
    return true;
}

static uint32_t live_option(const reader *r, uint32_t number) {
    const bkt_cover_matrix *m = r->engine->matrix;
    uint32_t option = number < m->instance_options ? m->option_indices[number] : BKT_COVER_NONE;
    bool live =
        option != BKT_COVER_NONE && !r->engine->spent && bkt_cover_is_live(r->engine, option);
    return live ? option : BKT_COVER_NONE;
}

static uint32_t primary_item(const reader *r, uint32_t number) {
    const bkt_cover_matrix *m = r->engine->matrix;
    uint32_t item = number < m->instance_items ? m->item_indices[number] : BKT_COVER_NONE;
    return item < m->primaries ? item : BKT_COVER_NONE;
}

static bool read_hints(reader *r) {
    for (uint32_t number; take(r, BKT_COVER_HINT, &number); r->next++) {
        uint32_t item = primary_item(r, number);
        if (item == BKT_COVER_NONE || r->next == r->end)
            return false;
        if (r->tree->failures)
            bkt_cover_tree_weigh(r->tree, item, *r->next);
    }
    return true;
}

static bool read_node(reader *r, bkt_run *run) {
    for (uint32_t number, turn = 1; turn % 256 || !bkt_run_stopped(run); turn++) {
        bool chosen = take(r, BKT_COVER_CHOOSE, &number);
        if (!chosen && !take(r, BKT_COVER_EXCLUDE, &number))
            return true;
        uint32_t option = live_option(r, number);
        if (option == BKT_COVER_NONE)
            return false;
        (chosen ? r->engine->ops->put : r->engine->ops->exclude)(r->engine, option);
    }
    return false;
}

/* Adds the options of all the next words of a kind to a frame. They must be live and different. */
static bool read_options(reader *r, bkt_cover_frame *frame, uint32_t kind) {
    uint32_t *options = r->tree->options;
    uint32_t *live = r->engine->live;
    uint32_t start = frame->end;
    bool sound = true;
    for (uint32_t number; sound && take(r, kind, &number);) {
        uint32_t option = live_option(r, number);
        sound = option != BKT_COVER_NONE && frame->end < r->engine->matrix->options;
        if (sound) {
            options[frame->end++] = option;
            live[option / 32] ^= 1U << option % 32; /* for a moment, to show up a repeat */
        }
    }
    for (uint32_t k = start; k < frame->end; k++)
        live[options[k] / 32] ^= 1U << options[k] % 32;
    return sound;
}

static bool read_level(reader *r) {
    bkt_cover_tree *tree = r->tree;
    bkt_cover_engine *engine = r->engine;
    uint32_t number;
    bool open = take(r, BKT_COVER_OPEN_LEVEL, &number);
    if (!tree->unvisited || (!open && !take(r, BKT_COVER_LEVEL, &number)))
        return false;
    uint32_t item = number ? primary_item(r, number - 1) : BKT_COVER_ANY;
    if (item == BKT_COVER_NONE)
        return false;
    bkt_cover_frame *frame = bkt_cover_tree_push(tree, item);
    if (!read_options(r, frame, BKT_COVER_EXCLUDE))
        return false;
    for (; frame->next < frame->end; frame->next++)
        engine->ops->exclude(engine, tree->options[frame->next]);
    frame->own = frame->next;
    if (!read_options(r, frame, BKT_COVER_TRY))
        return false;
    bool inside = r->next < r->end;
    uint32_t tries = frame->end - frame->next;
    if (open ? !frame->excludes || tries != inside : tries < inside)
        return false;
    if (open)
        bkt_cover_tree_leave_open(tree);
    bkt_cover_tree_focus(tree);
    if (inside) {
        tree->verdict = engine->ops->descend(engine, tree->options[frame->next++]);
        tree->unvisited = tree->verdict != BKT_COVER_DEAD;
    }
    return true;
}

bool bkt_cover_task_load(bkt_cover_tree *tree, bkt_run *run, bkt_task task) {
    reader r = {tree, tree->engine, task.words, task.size ? task.words + task.size : task.words};
    bkt_cover_tree_reset(tree);
    bool sound = read_hints(&r) && read_node(&r, run);
    if (sound)
        bkt_cover_tree_begin(tree);
    while (sound && r.next < r.end)
        sound = read_level(&r) && (tree->depth % 256 || !bkt_run_stopped(run));
    if (!sound && !bkt_run_stopped(run))
        bkt_run_bad_task(run);
    return sound;
}

/* Descends by the rest of the words. False unless all choose live options, and only the last fails.
 */
static bool follow(reader *r, bkt_run *run, bkt_buffer *path) {
    for (uint32_t number; take(r, BKT_COVER_CHOOSE, &number);) {
        uint32_t option = live_option(r, number);
        if (option == BKT_COVER_NONE || !bkt_buffer_append(path, r->next - 1, sizeof *r->next))
            return false;
        r->tree->verdict = r->engine->ops->descend(r->engine, option);
        if (r->tree->verdict == BKT_COVER_DEAD)
            path->size -= sizeof *r->next;
        if (r->tree->verdict == BKT_COVER_DEAD || bkt_run_stopped(run))
            break;
    }
    return r->next == r->end;
}

bool bkt_cover_task_reach(bkt_cover_tree *tree, bkt_run *run, bkt_task task, bkt_buffer *path) {
    if (task.size == 0 || task.words[0] % 8 != BKT_COVER_CHOOSE) {
        path->size = 0;
        return bkt_cover_task_load(tree, run, task);
    }
    if (path->size == 0) {
        bkt_cover_tree_reset(tree);
        bkt_cover_tree_begin(tree);
    }
    bool rooted = path->size > 0 || tree->unvisited;
    const uint32_t *taken = (const uint32_t *)path->data;
    size_t depth = path->size / sizeof *taken, shared = 0;
    while (shared < depth && shared + 1 < task.size && taken[shared] == task.words[shared])
        shared++;
    for (; depth > shared; depth--)
        tree->engine->ops->ascend(tree->engine);
    path->size = shared * sizeof *taken;

    reader r = {tree, tree->engine, task.words + shared, task.words + task.size};
    if (rooted && follow(&r, run, path)) {
        tree->depth = 0;
        tree->unvisited = tree->verdict != BKT_COVER_DEAD;
        return true;
    }
    path->size = 0;
    return bkt_cover_task_load(tree, run, task);
}
