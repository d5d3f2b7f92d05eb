/* The state of a running search, shared by the files of the driver. */
#ifndef BKT_SEARCH_ENGINE_H
#define BKT_SEARCH_ENGINE_H

#include <pthread.h>
#include <stdatomic.h>

#include "search/machine.h"
#include "search/memory.h"
#include "search/queue.h"
#include "search/request.h"

struct bkt_cancel {
    atomic_bool requested;
};

/* What finished tasks add up to. */
typedef struct bkt_tally {
    mpz_t sum;
    mpz_t modulus; /* 0 for none */
    uint32_t divisor;
    uint64_t nodes, marks;
} bkt_tally;

/* A thread's side of the search, and the results of its present call of the solver. */
typedef struct bkt_worker {
    bkt_run run; /* first, so that a solver's `run` is its worker */
    bkt_search *search;
    struct bkt_worker *next;
    pthread_t thread;
    void *state;
    bool opened;

    bool aborted; /* the call saw a stop, so its results are incomplete */
    bool may_phase;
    unsigned __int128 small_count;
    mpz_t big_count;
    bkt_tasks deferred;
    bkt_output *output;
    bkt_output scratch; /* holds rows that only become text, so that waiting outputs are small */

    bkt_entry *entry; /* under the lock */
    _Atomic double done_share;
} bkt_worker;

#define BKT_REPORT_EVERY 0.04

/* A reading of the work left. */
typedef struct bkt_pace_mark {
    double time, left;
} bkt_pace_mark;

typedef struct bkt_pace {
    double next_report;
    bkt_pace_mark marks[2]; /* the rate is measured from the older */
} bkt_pace;

struct bkt_search {
    bkt_request request;
    bkt_job job;
    const bkt_solver *solver;
    _Atomic(const char *) method;
    bkt_account own_account, *account;
    double start, deadline;
    double earlier_seconds; /* of the runs before a checkpoint */
    uint64_t fingerprint, plan_hash, position;

    /* The calling thread's alone. */
    bkt_worker caller;
    bkt_worker *helpers;
    unsigned helper_count, most_threads;
    struct bkt_crew *crew;
    struct bkt_store *store;
    double next_save;
    bkt_pace pace;
    bkt_output *delivered; /* what the reader is looking at */
    bool has_delivered, ended;
    bool unordered;

    atomic_uint threads; /* 0 until it matters */
    atomic_bool stopping;

    /* Under the lock. */
    pthread_mutex_t lock;
    pthread_cond_t work_ready, slice_done;
    bkt_queue queue;
    bkt_tally tally;
    uint64_t goal; /* the solutions to stop at */
    uint64_t slices;
    unsigned running;
    bool paused; /* no task may start */
    bool limited;
    bkt_error failure;
};

static inline bkt_worker *bkt_worker_of(bkt_run *run) {
    return (bkt_worker *)run;
}

/* tally.c */
void bkt_tally_init(bkt_tally *tally);
void bkt_tally_clear(bkt_tally *tally);
uint64_t bkt_saturate(const mpz_t number);

/* Whether the sum is a count only once every task is in it. */
bool bkt_tally_is_indirect(const bkt_tally *tally);

/* Sets the result's count, where there is one. False if there is no memory. */
bool bkt_tally_report(const bkt_tally *tally, bool complete, uint64_t limit, bkt_result *result);

/* worker.c. The calls return false if they were cut short. */
void bkt_worker_init(bkt_worker *worker, bkt_search *search);
void bkt_worker_clear(bkt_worker *worker);
bool bkt_worker_renew_output(bkt_worker *worker); /* under the lock, before each run */
bool bkt_worker_prepare(bkt_worker *worker);
bool bkt_worker_plan(bkt_worker *worker);
bool bkt_worker_run(bkt_worker *worker, bkt_task task, uint64_t wanted);
bool bkt_worker_split(bkt_worker *worker, bkt_task task);
void bkt_worker_add_count(const bkt_worker *worker, mpz_t sum);
bkt_batch bkt_output_batch(const bkt_output *output, const bkt_problem *problem);

/* schedule.c. The first stop wins; those marked so need the lock. */
void bkt_search_stop(bkt_search *search, const bkt_error *failure);
void bkt_search_stop_locked(bkt_search *search, const bkt_error *failure);
void bkt_search_fail_locked(bkt_search *search, bkt_status status, const char *message);
uint64_t bkt_search_wanted_locked(const bkt_search *search);
void bkt_search_commit_locked(bkt_search *search, bkt_entry *entry, bkt_output **output,
                              const bkt_tasks *deferred);
void bkt_search_check_goal_locked(bkt_search *search);
unsigned bkt_search_threads(bkt_search *search);

/* The calling thread's chores: threads, progress and checkpoints. */
void bkt_search_tend(bkt_search *search, double now);

/* Works until rows are ready, the search is over or `until` passes. NULL for no rows. */
bkt_output *bkt_search_advance(bkt_search *search, double until);

/* Lets running tasks end and starts no more. */
void bkt_search_pause(bkt_search *search);
void bkt_search_join(bkt_search *search);

/* crew.c */
void bkt_crew_dismiss(struct bkt_crew *crew);

/* plan.c. bkt_plan_cut splits tasks that have more than `small` of the work, a level at a time,
 * until about `pieces` can be split further. */
bool bkt_plan_make(bkt_search *search);
bool bkt_plan_cut(bkt_worker *worker, bkt_tasks *tasks, size_t pieces, double small);

/* progress.c. bkt_progress_spread runs the first moments of a watched count, and then arranges
 * the rest so that the share done means something. */
void bkt_progress_report(bkt_search *search, double now);
void bkt_progress_spread(bkt_search *search);

/* resume.c. bkt_resume returns whether there was a checkpoint to load. Failures stop the search. */
bool bkt_resume(bkt_search *search);
void bkt_save(bkt_search *search);

#endif
