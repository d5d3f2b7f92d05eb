/* The search bounded by size: for each size in turn, choose that many positions in rising order.
 * The greatest and least sums of the items still to come bound each choice, and the guide's layers
 * rule out the rest of the dead branches. They only remove branches, so the order is fixed.
 *
 * A task is either [first, last], all matches of those sizes, or [size, floor, next, path...]: the
 * matches of that size which share the path's first `floor` positions, from the one on that
 * continues the whole path at `next` or later. */
#include "problems/sums/rows.h"

enum { SLICE_STEPS = 1 << 20, NODE_STEPS = 4, LOOKUP_STEPS = 8 };
enum { SHORT_SCAN = 64, MAX_LEVEL_TASKS = 24 };
enum { TASK_SIZE, TASK_FLOOR, TASK_NEXT, TASK_PATH };

typedef struct walker {
    const bkt_sums_pool *pool;
    bkt_sums_guide guide;
    uint32_t *task, *path; /* the path lies in the task, ready to be handed back */
    uint32_t *row;
    uint64_t *scratch;

    uint32_t size, floor, depth, next;
    int64_t need; /* the least that the items still to come must add */
    int64_t steps;
    uint64_t tallied;
} walker;

static const bkt_sums_pool *pool_of(const bkt_job *job) {
    return &bkt_sums_of(job->problem)->pool;
}

/* The earliest position from `start` on with which a sparse layer can go on, or the pool's count.
 * With many candidates it does not look, since one of them is likely to do. */
static uint32_t look_up(walker *walk, const bkt_sums_layer *layer, uint32_t start, int64_t need) {
    const bkt_sums_pool *pool = walk->pool;
    size_t begin = bkt_sums_keys_below(layer, need);
    size_t end = layer->buckets[(layer->span >> layer->bucket_shift) + 1];
    int64_t last = need + (pool->high - pool->low) - layer->base;
    uint32_t first = pool->count;
    for (size_t key = begin;
         key < end && (int64_t)(layer->keys[key] >> layer->position_bits) <= last; key++) {
        if (key - begin == SHORT_SCAN)
            return start;
        uint32_t position = bkt_sums_key_position(layer, key);
        first = position >= start && position < first ? position : first;
    }
    walk->steps += LOOKUP_STEPS;
    return first == pool->count ? first : (uint32_t)bkt_sums_max(start, pool->places[first].begin);
}

/* Counts all the ways to go on from `start` at once, unless that is slower than searching. */
static bool tally(walker *walk, const bkt_sums_layer *layer, uint32_t start, int64_t need) {
    const bkt_sums_pool *pool = walk->pool;
    size_t begin = bkt_sums_keys_below(layer, need);
    size_t end = bkt_sums_keys_below(layer, need + (pool->high - pool->low) + 1);
    walk->steps += LOOKUP_STEPS;
    if (start == layer->from) {
        walk->tallied += end - begin;
        return true;
    }
    if (end - begin > SHORT_SCAN + 16 * (size_t)(pool->count - start))
        return false;
    uint64_t count = 0;
    for (size_t key = begin; key < end; key++)
        count += bkt_sums_key_position(layer, key) >= start;
    walk->tallied += count;
    walk->steps += (int64_t)(end - begin) / 4;
    return true;
}

/* The first position from `start` up to `end` that is large enough, and after which the layer for
 * one item fewer does not rule a match out. Returns the pool's count once they are too small. */
static inline uint32_t scan(walker *walk, uint32_t start, uint32_t end, uint32_t left,
                            int64_t need) {
    const bkt_sums_pool *pool = walk->pool;
    const bkt_sums_layer *shorter = bkt_sums_guide_layer(&walk->guide, left - 1);
    uint32_t at = start;
    for (; at < end; at = pool->places[at].end) {
        if (bkt_sums_most(pool, at, left) < need) {
            walk->steps += at - start;
            return pool->count;
        }
        uint32_t after = bkt_sums_after(pool, at);
        if (after < shorter->from ||
            bkt_sums_may_make(shorter, after, need - pool->places[at].value))
            break;
    }
    walk->steps += at - start;
    return at;
}

/* The next position from `start` on that is worth taking, with `left` items to choose, or the
 * pool's count. When counting, it may tally what is left in place of finding one. */
static inline uint32_t next_choice(walker *walk, uint32_t start, uint32_t left, int64_t need) {
    const bkt_sums_pool *pool = walk->pool;
    uint32_t none = pool->count, end = pool->repeat ? none : none - left + 1;
    if (start >= end)
        return none;
    int64_t limit = need + (pool->high - pool->low) - bkt_sums_least(pool, left - 1);
    if (pool->places[start].value > limit &&
        (start = bkt_sums_first_within(pool, start, limit)) >= end)
        return none;
    if (left == 1 && !walk->guide.tally)
        return pool->places[start].value >= need ? start : none;
    if (left == 1) {
        uint32_t beyond = bkt_sums_first_within(pool, start, need - 1);
        walk->tallied += pool->places[beyond].rank - pool->places[start].rank;
        return none;
    }

    const bkt_sums_layer *layer = bkt_sums_guide_layer(&walk->guide, left);
    if (start < layer->from) {
        uint32_t known = end < layer->from ? end : layer->from;
        start = scan(walk, start, known, left, need);
        if (start < known)
            return start;
    }
    if (start >= end || !bkt_sums_may_make(layer, start, need))
        return none;
    if (layer->keys && !walk->guide.tally)
        return look_up(walk, layer, start, need);
    if (layer->keys && tally(walk, layer, start, need))
        return none;
    start = scan(walk, start, end, left, need);
    return start < end ? start : none;
}

typedef enum outcome { FINISHED, PAUSED, FAILED } outcome;

/* Searches until the task is finished, the slice is full or the steps reach `pause`. */
static outcome descend(bkt_run *run, walker *walk, int64_t pause) {
    const bkt_sums_pool *pool = walk->pool;
    const bkt_sums_place *places = pool->places;
    uint32_t *path = walk->path, depth = walk->depth, next = walk->next, size = walk->size;
    int64_t need = walk->need;
    bool full = false;
    do {
        uint32_t choice = next_choice(walk, next, size - depth, need);
        walk->steps += NODE_STEPS;
        if (choice == pool->count) {
            if (depth == walk->floor)
                return FINISHED;
            choice = path[--depth];
            need += places[choice].value;
            next = places[choice].end;
            continue;
        }
        run->nodes++;
        path[depth] = choice;
        if (depth + 1 < size) {
            depth++;
            need -= places[choice].value;
            next = bkt_sums_after(pool, choice);
            continue;
        }
        if (!bkt_sums_report(run, path, size, walk->row, walk->scratch))
            return FAILED;
        full = bkt_run_full(run);
        next = places[choice].end;
    } while (!full && walk->steps < pause);
    walk->depth = depth;
    walk->next = next;
    walk->need = need;
    return PAUSED;
}

/* Descends for the rest of a slice, with pauses in which the guide grows. */
static outcome search(bkt_run *run, walker *walk) {
    bkt_sums_guide *guide = &walk->guide;
    int64_t fair = guide->tally ? 0 : 4 * NODE_STEPS * (int64_t)walk->size + walk->pool->count / 2;
    outcome result = PAUSED;
    while (result == PAUSED && walk->steps < SLICE_STEPS && !bkt_run_full(run)) {
        if (guide->waste >= bkt_sums_guide_patience(guide)) {
            bkt_sums_guide_grow(run, walk->pool, walk->size, guide);
            if (bkt_run_stopped(run))
                return FAILED;
        }
        int64_t before = walk->steps;
        uint64_t found = run->found;
        int64_t patience = bkt_sums_guide_patience(guide) - guide->waste;
        result = descend(run, walk, before + bkt_sums_min(patience, SLICE_STEPS - before));
        guide->waste = bkt_sums_max(0, guide->waste + (walk->steps - before) -
                                           fair * (int64_t)(run->found - found));
        if (walk->tallied)
            bkt_run_count(run, walk->tallied);
        walk->tallied = 0;
    }
    return result;
}

static void start_size(walker *walk, uint32_t size) {
    walk->size = size;
    walk->floor = walk->depth = walk->next = 0;
    walk->need = walk->pool->low;
}

static void resume(walker *walk, bkt_task task) {
    start_size(walk, task.words[TASK_SIZE]);
    walk->floor = task.words[TASK_FLOOR];
    walk->next = task.words[TASK_NEXT];
    for (; TASK_PATH + walk->depth < task.size; walk->depth++) {
        walk->path[walk->depth] = task.words[TASK_PATH + walk->depth];
        walk->need -= walk->pool->places[walk->path[walk->depth]].value;
    }
}

static void defer_node(bkt_run *run, walker *walk, uint32_t floor, uint32_t depth, uint32_t next,
                       double share) {
    walk->task[TASK_SIZE] = walk->size;
    walk->task[TASK_FLOOR] = floor;
    walk->task[TASK_NEXT] = next;
    bkt_run_defer(run, walk->task, TASK_PATH + depth, share);
}

/* Hands back the untried choices of each level, deepest first. Of a long path, only the levels
 * nearest the root get a task each, since every task holds a copy of it. */
static void defer_rest(bkt_run *run, walker *walk, double share) {
    uint32_t level = (uint32_t)bkt_sums_min(walk->depth, walk->floor + MAX_LEVEL_TASKS);
    share /= (double)(UINT64_C(1) << (level - walk->floor));
    defer_node(run, walk, level, walk->depth, walk->next, share);
    for (; level-- > walk->floor; share *= 2)
        defer_node(run, walk, level, level, walk->pool->places[walk->path[level]].end, share);
}

/* The next few sizes get a task each. */
static void defer_sizes(bkt_run *run, uint32_t first, uint32_t last, double share) {
    for (uint32_t alone = 0; first <= last; first++) {
        uint32_t range[2] = {first, alone++ < MAX_LEVEL_TASKS ? first : last};
        bkt_run_defer(run, range, 2, share * (range[1] - first + 1));
        first = range[1];
    }
}

static void run_task(bkt_run *run, void *state, bkt_task task) {
    walker *walk = state;
    walk->steps = 0;
    if (task.size >= TASK_PATH) {
        resume(walk, task);
        if (search(run, walk) == PAUSED)
            defer_rest(run, walk, 1);
        return;
    }
    for (uint32_t size = task.words[0], last = task.words[1]; size <= last; size++) {
        walk->steps += NODE_STEPS;
        if (!bkt_sums_size_may_match(walk->pool, size))
            continue;
        start_size(walk, size);
        if (size == 0 && !bkt_sums_report(run, walk->path, 0, walk->row, walk->scratch))
            return;
        outcome result = size ? search(run, walk) : FINISHED;
        if (result == PAUSED) {
            double share = 1.0 / (last - size + 1);
            defer_rest(run, walk, share);
            defer_sizes(run, size + 1, last, share);
        }
        if (result != FINISHED)
            return;
    }
}

/* Uses bounds alone, since layers differ from thread to thread. */
static void split_node(bkt_run *run, walker *walk) {
    const bkt_sums_pool *pool = walk->pool;
    uint32_t depth = walk->depth, left = walk->size - depth;
    uint32_t end = pool->repeat ? pool->count : pool->count - left + 1;
    if (left < 2)
        return;
    int64_t limit = walk->need + (pool->high - pool->low) - bkt_sums_least(pool, left - 1);
    for (uint32_t at = bkt_sums_first_within(pool, walk->next, limit);
         at < end && bkt_sums_most(pool, at, left) >= walk->need; at = pool->places[at].end) {
        walk->path[depth] = at;
        defer_node(run, walk, depth + 1, depth + 1, bkt_sums_after(pool, at), 0);
    }
}

static void split_task(bkt_run *run, void *state, bkt_task task) {
    walker *walk = state;
    if (task.size >= TASK_PATH) {
        resume(walk, task);
    } else if (task.words[0] == task.words[1]) {
        start_size(walk, task.words[0]);
    } else {
        uint32_t middle = task.words[0] + (task.words[1] - task.words[0]) / 2;
        bkt_run_defer(run, (uint32_t[]){task.words[0], middle}, 2, 0);
        bkt_run_defer(run, (uint32_t[]){middle + 1, task.words[1]}, 2, 0);
        return;
    }
    if (walk->floor < walk->depth)
        defer_rest(run, walk, 1);
    else
        split_node(run, walk);
}

static bool valid_task(const bkt_job *job, bkt_task task) {
    const bkt_sums_pool *pool = pool_of(job);
    if (task.size < 2 || task.words[0] < pool->min_size || task.words[0] > pool->max_size)
        return false;
    if (task.size == 2)
        return task.words[0] <= task.words[1] && task.words[1] <= pool->max_size;
    size_t depth = task.size - TASK_PATH;
    if (depth >= task.words[TASK_SIZE] || task.words[TASK_FLOOR] > depth)
        return false;
    uint32_t start = 0;
    for (const uint32_t *at = task.words + TASK_PATH; at < task.words + task.size; at++) {
        if (*at < start || *at >= pool->count)
            return false;
        start = bkt_sums_after(pool, *at);
    }
    return task.words[TASK_NEXT] >= start && task.words[TASK_NEXT] <= pool->count;
}

static void plan(bkt_run *run) {
    const bkt_sums_pool *pool = pool_of(run->job);
    if (pool->min_size <= pool->max_size)
        bkt_run_defer(run, (uint32_t[]){pool->min_size, pool->max_size}, 2, 1);
}

static void *open_walker(bkt_run *run) {
    const bkt_sums_pool *pool = pool_of(run->job);
    walker *walk = bkt_run_alloc(run, 1, sizeof *walk);
    if (!walk)
        return NULL;
    size_t longest = (size_t)pool->max_size + pool->fixed_count + 1;
    walk->pool = pool;
    walk->guide.method = bkt_sums_of(run->job->problem)->method;
    walk->guide.tally = run->job->counting && run->job->limit > BKT_SUMS_FEW;
    if ((walk->task = bkt_run_alloc(run, TASK_PATH + longest, sizeof *walk->task)) &&
        (walk->row = bkt_run_alloc(run, longest, sizeof *walk->row)) &&
        (walk->scratch = bkt_run_alloc(run, longest, sizeof *walk->scratch)) &&
        bkt_sums_guide_open(run, pool, &walk->guide))
        walk->path = walk->task + TASK_PATH;
    return walk;
}

static void close_walker(void *state) {
    walker *walk = state;
    bkt_sums_guide_close(&walk->guide);
    bkt_run_free(walk->task);
    bkt_run_free(walk->row);
    bkt_run_free(walk->scratch);
    bkt_run_free(walk);
}

const bkt_solver bkt_sums_search_solver = {
    .method = "search bounded by size",
    .tasks = "sums/positions",
    .plan = plan,
    .open = open_walker,
    .close = close_walker,
    .run = run_task,
    .split = split_task,
    .valid = valid_task,
};
