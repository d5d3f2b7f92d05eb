#include "problems/cover/tree.h"

enum { FOCUS_OPTIONS = 3 };

bool bkt_cover_tree_init(bkt_cover_tree *tree, bkt_run *run, bkt_cover_engine *engine, bool weights,
                         bool shortcuts) {
    *tree = (bkt_cover_tree){.engine = engine, .pool = {.run = run}};
    if (!engine)
        return false;
    const bkt_cover_matrix *m = engine->matrix;
    bkt_pool *pool = &tree->pool;
    tree->frames = bkt_pool_array(pool, m->max_depth + 1, sizeof *tree->frames);
    /* Frames share no option, but a task may list as many again. */
    tree->options = bkt_pool_array(pool, 2 * (size_t)m->options + 1, sizeof *tree->options);
    if (weights) {
        tree->failures = bkt_pool_array(pool, m->padded, sizeof *tree->failures);
        engine->scales = tree->scales = bkt_pool_array(pool, m->padded, sizeof *tree->scales);
    }
    if (shortcuts && !m->repeats && m->options <= BKT_COVER_MEMO_OPTIONS) {
        tree->memo.key_words = (m->options + 63) / 64;
        /* Where choices are local, the memo saves more below a small node than lanes do. */
        tree->endgame = m->slack || weights ? NULL : bkt_cover_endgame_new(pool, m);
    }
    return !pool->failed;
}

void bkt_cover_tree_free(bkt_cover_tree *tree) {
    bkt_cover_engine_close(tree->engine);
    bkt_cover_memo_free(&tree->memo);
    bkt_pool_free(&tree->pool);
    *tree = (bkt_cover_tree){0};
}

void bkt_cover_tree_weigh(bkt_cover_tree *tree, uint32_t item, uint32_t failures) {
    tree->failures[item] = failures;
    tree->scales[item] = 1 / ((float)failures + 1);
}

void bkt_cover_tree_reset(bkt_cover_tree *tree) {
    bkt_cover_engine *engine = tree->engine;
    if (tree->endgame)
        bkt_cover_endgame_rewind(tree->endgame, engine->work);
    engine->work = engine->matrix->padded;
    engine->ops->reset(engine);
    tree->depth = 0;
    tree->count = 0;
    tree->nodes = 0;
    for (uint32_t item = 0; tree->failures && item < engine->matrix->padded; item++)
        bkt_cover_tree_weigh(tree, item, 0);
}

void bkt_cover_tree_begin(bkt_cover_tree *tree) {
    tree->verdict = tree->engine->ops->settle(tree->engine);
    tree->unvisited = tree->verdict != BKT_COVER_DEAD;
}

bkt_cover_frame *bkt_cover_tree_push(bkt_cover_tree *tree, uint32_t item) {
    bkt_cover_frame *frame = &tree->frames[tree->depth];
    frame->item = item;
    frame->first = frame->own = frame->next = frame->end = tree->depth ? frame[-1].end : 0;
    frame->unfound = frame->cursor = 0;
    frame->excludes = item == BKT_COVER_ANY || tree->engine->matrix->high[item] > 1;
    frame->remembered = false;
    frame->work = tree->engine->work;
    tree->depth++;
    tree->unvisited = false;
    return frame;
}

void bkt_cover_tree_leave_open(bkt_cover_tree *tree) {
    const bkt_cover_engine *engine = tree->engine;
    bkt_cover_frame *frame = &tree->frames[tree->depth - 1];
    int64_t worthwhile = engine->matrix->slack && !engine->spent ? UINT32_MAX : 0;
    /* The last few options of an item are too few to meet its need by themselves. */
    if (frame->item != BKT_COVER_ANY)
        worthwhile = (int64_t)engine->ops->size(engine, frame->item) - engine->needs[frame->item] +
                     1 - (frame->end - frame->next);
    frame->unfound = worthwhile > 0 ? (uint32_t)worthwhile : 0;
    if (tree->depth > 1 && frame[-1].item == frame->item)
        frame->cursor = frame[-1].cursor;
}

bkt_cover_frame *bkt_cover_tree_branch(bkt_cover_tree *tree) {
    bkt_cover_frame *frame = bkt_cover_tree_push(tree, tree->verdict);
    if (frame->excludes)
        bkt_cover_tree_leave_open(tree);
    else
        frame->end +=
            tree->engine->ops->list(tree->engine, frame->item, tree->options + frame->end);
    return frame;
}

void bkt_cover_tree_focus(bkt_cover_tree *tree) {
    bkt_cover_engine *engine = tree->engine;
    bkt_cover_frame *frame = &tree->frames[tree->depth - 1];
    if (frame->end - frame->next < FOCUS_OPTIONS || !engine->ops->focus || frame->excludes ||
        engine->matrix->repeats)
        return;
    engine->ops->focus(engine, frame->item);
    frame->remembered = false; /* its key is gone */
}

/* The frame's next live option, or BKT_COVER_NONE. */
static uint32_t scan(bkt_cover_engine *engine, bkt_cover_frame *frame) {
    const bkt_cover_matrix *m = engine->matrix;
    if (frame->item == BKT_COVER_ANY) {
        for (; frame->cursor < m->options; frame->cursor = (frame->cursor | 31) + 1) {
            uint32_t bits = engine->live[frame->cursor / 32] >> frame->cursor % 32;
            engine->work++;
            if (bits) {
                frame->cursor += (uint32_t)__builtin_ctz(bits);
                return frame->cursor++;
            }
        }
        return BKT_COVER_NONE;
    }
    const uint32_t *column = m->columns + m->column_starts[frame->item];
    while (frame->cursor < bkt_cover_column_size(m, frame->item)) {
        uint32_t option = m->entry_options[column[frame->cursor++]];
        engine->work++;
        if (bkt_cover_is_live(engine, option))
            return option;
    }
    return BKT_COVER_NONE;
}

static bool find_one(bkt_cover_tree *tree, bkt_cover_frame *frame) {
    uint32_t option = frame->unfound ? scan(tree->engine, frame) : BKT_COVER_NONE;
    if (option == BKT_COVER_NONE) {
        frame->unfound = 0;
        return false;
    }
    frame->unfound--;
    tree->options[frame->end++] = option;
    return true;
}

void bkt_cover_tree_find_all(bkt_cover_tree *tree) {
    while (find_one(tree, &tree->frames[tree->depth - 1]))
        continue;
}

/* Returns from a child to the last frame's node. */
static inline void leave_child(bkt_cover_tree *tree) {
    if (tree->depth == 0)
        return;
    bkt_cover_engine *engine = tree->engine;
    const bkt_cover_frame *frame = &tree->frames[tree->depth - 1];
    engine->ops->ascend(engine);
    if (frame->excludes)
        engine->ops->exclude(engine, tree->options[frame->next - 1]);
}

void bkt_cover_tree_pop(bkt_cover_tree *tree) {
    tree->depth--;
    leave_child(tree);
}

/* Whether the endgame has counted the covers below the node. If the node has a `hash`, the memo
 * keeps their number. */
static bool play_endgame(bkt_cover_tree *tree, const uint64_t *hash, uint64_t *count) {
    const bkt_endgame_board *board = &tree->endgame->board;
    if (!bkt_cover_endgame_count(tree->endgame, tree->engine, tree->depth))
        return false;
    *count = board->count;
    tree->nodes += board->nodes;
    if (hash)
        bkt_cover_memo_store(&tree->memo, tree->engine->live, *hash, board->count, board->work);
    return true;
}

/* Counts a solution, and gives the node a frame unless there is nothing to search below it. */
static inline void visit(bkt_cover_tree *tree, bkt_run *run) {
    const bkt_cover_engine *engine = tree->engine;
    bool solved = tree->verdict == BKT_COVER_SOLVED;
    bool remember = !solved && bkt_cover_memo_awake(&tree->memo);
    uint64_t hash = 0;
    uint64_t count = solved;
    bool known = remember ? bkt_cover_memo_find(&tree->memo, run, engine->live, &hash, &count)
                          : solved && !engine->matrix->slack;
    if (!known && !solved && bkt_cover_endgame_awake(tree->endgame, engine->work))
        known = play_endgame(tree, remember ? &hash : NULL, &count);
    tree->count += count;
    if (known) {
        tree->unvisited = false;
        leave_child(tree);
        return;
    }
    bkt_cover_frame *frame = bkt_cover_tree_branch(tree);
    frame->remembered = remember;
    frame->hash = hash;
    frame->count = tree->count;
    bkt_cover_tree_focus(tree);
}

/* Which item fails at the end of a chain of forced moves is mostly chance, so all share the blame.
 */
static void blame(bkt_cover_tree *tree) {
    bkt_cover_engine *engine = tree->engine;
    engine->work += 2 * engine->suspect_count;
    bkt_cover_tree_weigh(tree, engine->culprit, tree->failures[engine->culprit] + 1);
    for (uint32_t k = 0; k < engine->suspect_count; k++)
        bkt_cover_tree_weigh(tree, engine->suspects[k], tree->failures[engine->suspects[k]] + 1);
}

/* Enters the last frame's next child that is not dead. Without one, drops the frame. */
static inline void advance(bkt_cover_tree *tree, uint64_t until) {
    bkt_cover_engine *engine = tree->engine;
    bkt_cover_frame *frame = &tree->frames[tree->depth - 1];
    while (frame->next < frame->end || (frame->unfound && find_one(tree, frame))) {
        uint32_t option = tree->options[frame->next++];
        tree->nodes++;
        engine->work += BKT_COVER_NODE_WORK;
        tree->verdict = engine->ops->descend(engine, option);
        if (tree->verdict != BKT_COVER_DEAD) {
            tree->unvisited = true;
            return;
        }
        if (tree->failures)
            blame(tree);
        if (frame->excludes)
            engine->ops->exclude(engine, option);
        if (engine->work >= until)
            return;
    }
    if (frame->remembered && (tree->count - frame->count) >> 64 == 0)
        bkt_cover_memo_store(&tree->memo, engine->live, frame->hash,
                             (uint64_t)(tree->count - frame->count), engine->work - frame->work);
    bkt_cover_tree_pop(tree);
}

bkt_cover_event bkt_cover_tree_walk(bkt_cover_tree *tree, bkt_run *run, uint64_t until,
                                    bool visiting) {
    for (;;) {
        if (tree->unvisited) {
            if (visiting && tree->verdict == BKT_COVER_SOLVED) {
                bkt_cover_tree_branch(tree);
                return BKT_COVER_FOUND;
            }
            visit(tree, run);
        }
        if (tree->depth == 0)
            return BKT_COVER_FINISHED;
        if (tree->engine->work >= until)
            return BKT_COVER_PAUSED;
        advance(tree, until);
    }
}
