/* The exact cover solver, for any problem that can state itself as a cover. Tasks, threads, shards
 * and checkpoints all work. Give the problem a solver of its own:
 *
 *     static void *prepare(bkt_run *run) {
 *         bkt_cover *cover = translate(run->job);
 *         return bkt_cover_prepare(run, &(bkt_cover_job){.cover = cover, .owned = cover, ...});
 *     }
 *     static const bkt_solver solver = BKT_COVER_SOLVER("latin/cover", prepare);
 *
 * Tasks name the cover's items and options, so a translation that changes needs a new task name. */
#ifndef BKT_COVER_SOLVER_H
#define BKT_COVER_SOLVER_H

#include "problems/cover/instance.h"
#include "search/solver.h"

/* From `row`: these options are not a solution after all. */
#define BKT_COVER_REJECT SIZE_MAX

/* Tests name methods, to reach them with small instances. Each flag applies where it can. */
enum {
    BKT_COVER_SPARSE = 1,
    BKT_COVER_BITSETS = 2,
    BKT_COVER_WEIGHTS = 4,
    BKT_COVER_SHORTCUTS = 8,
    BKT_COVER_SWEEP = 16,
    BKT_COVER_SHORT_SLICES = 32,
    BKT_COVER_LEARNING = 64,
    BKT_COVER_RIVALS = 128,
};

/* It is copied. Only `cover` and `row` are required, and a plain count needs no `row`. */
typedef struct bkt_cover_job {
    const bkt_cover *cover; /* NULL, or one that ran out of memory, fails the run */
    bkt_cover *owned;       /* freed with the job, even if that fails */

    /* Turns chosen options, in no special order, into the problem's row, and returns its length.
     * `values` has room for `max_row`, scratch included. It runs on any thread. */
    size_t (*row)(const void *user, const uint32_t *options, size_t count, uint32_t *values);
    size_t max_row;
    bool rejects; /* `row` may return BKT_COVER_REJECT, so a count must visit every solution */

    void *user;
    void (*free_user)(void *user); /* called with the job's end, even if that fails */

    /* When counting, each cover stands for this many solutions. It is copied; NULL is 1. */
    mpz_srcptr weight;

    unsigned methods; /* 0 lets the solver choose */
} bkt_cover_job;

void *bkt_cover_prepare(bkt_run *run, const bkt_cover_job *job);
void bkt_cover_release(void *shared);
void bkt_cover_plan(bkt_run *run);
void *bkt_cover_open(bkt_run *run);
void bkt_cover_close(void *state);
void bkt_cover_run(bkt_run *run, void *state, bkt_task task);
void bkt_cover_split(bkt_run *run, void *state, bkt_task task);

#define BKT_COVER_SOLVER(task_name, prepare_function)                                              \
    BKT_COVER_PLANNED_SOLVER(task_name, prepare_function, bkt_cover_plan)

/* For a problem that adds to the count, or divides it, and then calls bkt_cover_plan. */
#define BKT_COVER_PLANNED_SOLVER(task_name, prepare_function, plan_function)                       \
    {                                                                                              \
        .method = "exact cover", .tasks = (task_name), .prepare = (prepare_function),              \
        .release = bkt_cover_release, .plan = (plan_function), .open = bkt_cover_open,             \
        .close = bkt_cover_close, .run = bkt_cover_run, .split = bkt_cover_split,                  \
    }

#endif
