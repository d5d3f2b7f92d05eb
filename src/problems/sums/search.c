/* The tasks of the search bounded by size. One is either [first, last], all matches of those
 * sizes, or [size, floor, next, path...], as in a bkt_sums_walk. */
#include "problems/sums/rows.h"
#include "problems/sums/walk.h"

enum { TASK_SIZE, TASK_FLOOR, TASK_NEXT, TASK_PATH };
enum { MAX_LEVEL_TASKS = 24 };

static const bkt_sums_pool *pool_of(const bkt_job *job) {
    return &bkt_sums_of(job->problem)->pool;
}

static void start_size(bkt_sums_walk *walk, uint32_t size) {
    walk->size = size;
    walk->floor = walk->depth = walk->next = 0;
    walk->need = walk->pool->low;
}

static void resume(bkt_sums_walk *walk, bkt_task task) {
    start_size(walk, task.words[TASK_SIZE]);
    walk->floor = task.words[TASK_FLOOR];
    walk->next = task.words[TASK_NEXT];
    for (; TASK_PATH + walk->depth < task.size; walk->depth++) {
        walk->path[walk->depth] = task.words[TASK_PATH + walk->depth];
        walk->need -= walk->pool->places[walk->path[walk->depth]].value;
    }
}

static void defer_node(bkt_run *run, bkt_sums_walk *walk, uint32_t floor, uint32_t depth,
                       uint32_t next, double share) {
    walk->task[TASK_SIZE] = walk->size;
    walk->task[TASK_FLOOR] = floor;
    walk->task[TASK_NEXT] = next;
    bkt_run_defer(run, walk->task, TASK_PATH + depth, share);
}

/* Hands back the untried choices of each level, deepest first. Of a long path, only the levels
 * nearest the root get a task each, since every task holds a copy of it. */
static void defer_rest(bkt_run *run, bkt_sums_walk *walk, double share) {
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
    bkt_sums_walk *walk = state;
    walk->steps = 0;
    if (task.size >= TASK_PATH) {
        resume(walk, task);
        if (bkt_sums_walk_on(run, walk) == BKT_SUMS_PAUSED)
            defer_rest(run, walk, 1);
        return;
    }
    for (uint32_t size = task.words[0], last = task.words[1]; size <= last; size++) {
        if (!bkt_sums_size_may_match(walk->pool, size))
            continue;
        start_size(walk, size);
        if (size == 0 && !bkt_sums_report(run, walk->path, 0, walk->row, walk->scratch))
            return;
        bkt_sums_outcome result = size ? bkt_sums_walk_on(run, walk) : BKT_SUMS_FINISHED;
        if (result == BKT_SUMS_PAUSED) {
            double share = 1.0 / (last - size + 1);
            defer_rest(run, walk, share);
            defer_sizes(run, size + 1, last, share);
        }
        if (result != BKT_SUMS_FINISHED)
            return;
    }
}

/* Uses bounds alone, since layers differ from run to run. */
static void split_node(bkt_run *run, bkt_sums_walk *walk) {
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
    bkt_sums_walk *walk = state;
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

static void *open_guide(bkt_run *run) {
    const bkt_job *job = run->job;
    return bkt_sums_guide_open(run, pool_of(job), bkt_sums_of(job->problem)->method,
                               job->counting && job->limit > BKT_SUMS_FEW);
}

static void close_guide(void *guide) {
    bkt_sums_guide_close(guide);
}

static void *open_walker(bkt_run *run) {
    const bkt_sums_pool *pool = pool_of(run->job);
    bkt_sums_walk *walk = bkt_run_alloc(run, 1, sizeof *walk);
    if (!walk)
        return NULL;
    size_t longest = (size_t)pool->max_size + pool->fixed_count + 1;
    walk->pool = pool;
    walk->guide = run->job->shared;
    if ((walk->task = bkt_run_alloc(run, TASK_PATH + longest, sizeof *walk->task)) &&
        (walk->row = bkt_run_alloc(run, longest, sizeof *walk->row)) &&
        (walk->scratch = bkt_run_alloc(run, longest, sizeof *walk->scratch)))
        walk->path = walk->task + TASK_PATH;
    return walk;
}

static void close_walker(void *state) {
    bkt_sums_walk *walk = state;
    bkt_run_free(walk->task);
    bkt_run_free(walk->row);
    bkt_run_free(walk->scratch);
    bkt_run_free(walk);
}

const bkt_solver bkt_sums_search_solver = {
    .method = "search bounded by size",
    .tasks = "sums/positions",
    .prepare = open_guide,
    .release = close_guide,
    .plan = plan,
    .open = open_walker,
    .close = close_walker,
    .run = run_task,
    .split = split_task,
    .valid = valid_task,
};
