/* What a fast method gives the driver, and what it may ask of it. search/model_solver.c is a
 * complete example.
 *
 * A task is an array of words in the problem's own terms, which checkpoints store and which other
 * threads, machines and releases finish. `run` works on one for a slice of 2 to 5 ms, reports the
 * solutions that it met in order, and hands back all the rest as tasks, in order. A slice must
 * outweigh the cost of reaching the task's node, and always get further. Where slices end must not
 * change the order of solutions, unless they are measured in work, and so end at the same places on
 * every machine. Hand back the nearest work in a few small tasks, and far work in a few large ones:
 * threads take the earliest. */
#ifndef BKT_SEARCH_SOLVER_H
#define BKT_SEARCH_SOLVER_H

#include <stdio.h>

#include <gmp.h>

#include "lanes/isa.h"
#include "search/error.h"
#include "search/problem.h"
#include "search/tokens.h"

typedef struct bkt_task {
    const uint32_t *words;
    size_t size;
} bkt_task;

struct bkt_job {
    const bkt_problem *problem;
    bool counting;  /* else rows are wanted */
    uint64_t limit; /* UINT64_MAX for none */
    bool sharded;   /* a shard prints its own count, so avoid a divisor */
    bool resumable; /* a checkpoint, shards, MPI or an estimate: prefer a method with many tasks */
    bkt_isa isa;

    /* Not NULL when rows will only become this text; a solver may then write the text itself. */
    const bkt_tokens *tokens;

    void *shared; /* from `prepare` */
};

/* One thread's call of a solver. */
typedef struct bkt_run {
    const bkt_job *job;

    /* With this many solutions the search is over, so return and hand back nothing. More are
     * harmless, except in text. It varies from run to run, so no order may depend on it. */
    uint64_t wanted;

    uint64_t found; /* rows reported by this call; when counting, the count up to UINT64_MAX */
    uint64_t nodes; /* the solver adds to it, for statistics */

    size_t room; /* values of rows in a slice; a solver's own text fills one at BKT_SLICE_BYTES */
    size_t used;
} bkt_run;

enum { BKT_SLICE_BYTES = 256 << 10 };

/* Only `method`, `tasks`, `plan` and `run` are required. Failures go to bkt_run_fail. */
struct bkt_solver {
    const char *method; /* for --stats */
    const char *tasks;  /* names what task words mean, in checkpoints: "queens/rows" */

    /* Makes job->shared, which threads only read, or share through atomics. `release` gets any
     * result but NULL, even after a failure. */
    void *(*prepare)(bkt_run *run);
    void (*release)(void *shared);

    /* Hands back the first tasks; one will do. It may add a count that takes no time, but no
     * rows. It is not called when a checkpoint resumes. */
    void (*plan)(bkt_run *run);

    /* A thread's own state, kept from task to task. `close` gets any result but NULL. */
    void *(*open)(bkt_run *run);
    void (*close)(void *state);

    void (*run)(bkt_run *run, void *state, bkt_task task);

    /* Hands back smaller tasks that together are this one, such as a node's children or a range's
     * halves, the same on every machine. It reports no solutions; handing back nothing leaves the
     * task whole. Shards, progress and estimates cut the search with it. */
    void (*split)(bkt_run *run, void *state, bkt_task task);

    /* Whether words from a file are safe to give to `run` and `split`. Without it, those two must
     * check, and call bkt_run_bad_task. */
    bool (*valid)(const bkt_job *job, bkt_task task);

    /* One task at a time, and the threads go to bkt_run_parallel. */
    bool phased;

    /* Slices take less time than handing them to another thread would, so none is started. */
    bool solitary;
};

/* Walks the problem's plain model. */
extern const bkt_solver bkt_model_solver;

/* Stopping. After a failure or a stop, return: the call's results are dropped, and the task stays
 * as it was. Work that outlasts a slice asks every few milliseconds; asking costs about 30 ns. */
bool bkt_run_stopped(bkt_run *run);
void bkt_run_fail(bkt_run *run, bkt_status status, const char *format, ...) BKT_PRINTF(3, 4);
void bkt_run_out_of_memory(bkt_run *run);
void bkt_run_bad_task(bkt_run *run);

/* Hands back a task. `share` guesses how much of the running task lies in it, from 0 to 1; if all
 * are 0 they count as equal. Only progress and balance depend on it. */
void bkt_run_defer(bkt_run *run, const uint32_t *words, size_t size, double share);

/* For tasks that are a range of numbers, as four words: begin and end, each low word first.
 * bkt_run_defer_range hands back pieces that start at `piece` numbers and grow, or nothing for an
 * empty range. bkt_range_split is a solver's `split`. */
typedef struct bkt_range {
    uint64_t begin, end;
} bkt_range;
bkt_range bkt_task_range(bkt_task task);
bool bkt_task_is_range(bkt_task task, uint64_t bound);
void bkt_run_defer_range(bkt_run *run, bkt_range range, uint64_t piece);
void bkt_range_split(bkt_run *run, void *state, bkt_task task);

/* Counting, when job->counting. */
void bkt_run_count(bkt_run *run, uint64_t count);
void bkt_run_count_big(bkt_run *run, const mpz_t count);

/* In `plan`: the count is the tasks' sum modulo, or divided by, this; `wanted` is then a part of
 * that sum. For prime moduli, which suit no limit, give their product, and let each task count its
 * residue times the number that is 1 modulo its prime and 0 modulo the others. */
void bkt_run_modulus(bkt_run *run, const mpz_t modulus);
void bkt_run_divisor(bkt_run *run, uint32_t divisor);

/* Listing. Each returns room for values of the problem's `value_size`, with BKT_SLACK bytes after
 * it, or NULL after a failure. bkt_run_rows is for problems of fixed width. */
void *bkt_run_rows(bkt_run *run, size_t count);
void *bkt_run_row(bkt_run *run, size_t length);

/* Reports one row from 32-bit values, or counts it when counting. False after a failure. */
bool bkt_run_solution(bkt_run *run, const uint32_t *values, size_t length);

/* When job->tokens is set, instead of rows: append text to this buffer, then say how many rows it
 * was. A call must not write more than `wanted` of them. */
bkt_buffer *bkt_run_text(bkt_run *run);
void bkt_run_wrote(bkt_run *run, uint64_t rows);

/* Whether the slice has all the solutions that it should. Handing back the rest is always right. */
static inline bool bkt_run_full(const bkt_run *run) {
    return run->used >= run->room || (run->found >= run->wanted && run->wanted != UINT64_MAX);
}

/* For a task that outlasts a slice: how much of it is done, from 0 to 1. */
void bkt_run_progress(bkt_run *run, double share);

/* Sets bits in a word that the whole search keeps, through checkpoints and across ranks, for facts
 * that the rows would otherwise have to be read again for, such as "some puzzle has no solution".
 */
void bkt_run_mark(bkt_run *run, uint64_t bits);

/* Names the method more exactly than the solver's table does. `method` is a literal. */
void bkt_run_method(bkt_run *run, const char *method);

/* Zeroed memory, aligned to 64 bytes, on huge pages when large, and counted against the memory
 * limit. Use it for whatever can grow large, and free it by `close` or `release`. bkt_run_alloc
 * fails the run when it returns NULL; bkt_run_try_alloc does not, which suits caches. */
void *bkt_run_alloc(bkt_run *run, size_t count, size_t size);
void *bkt_run_try_alloc(bkt_run *run, size_t count, size_t size);
void bkt_run_free(void *memory);

/* Whether that much more fits the limit now. bkt_run_needs also fails the run if not, naming the
 * size, so that a method can refuse before it starts. */
bool bkt_run_affords(bkt_run *run, double bytes);
bool bkt_run_needs(bkt_run *run, double bytes);

/* A phase: calls `work` once for each part, on threads numbered below bkt_run_threads, and returns
 * when all are done, or false on a stop. Parts take under 50 ms, and do not use `run`. Only
 * `prepare`, `plan` and a phased solver's `run` get more than one thread. */
unsigned bkt_run_threads(bkt_run *run);
bool bkt_run_parallel(bkt_run *run, size_t parts,
                      void (*work)(void *user, size_t part, unsigned thread), void *user);

/* Searches of another problem inside a call, on this thread and under the same limits. A `limit`
 * of 0 is none. They return false after a failure or a stop. */
bool bkt_run_nested_count(bkt_run *run, const bkt_problem *problem, uint64_t limit, mpz_t count);
bool bkt_run_nested_list(bkt_run *run, const bkt_problem *problem, uint64_t limit,
                         bool (*visit)(void *user, const bkt_batch *batch), void *user);

#endif
