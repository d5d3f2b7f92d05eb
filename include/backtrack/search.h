/* Counting and listing the solutions of any problem. Each problem's header makes a bkt_problem. */
#ifndef BACKTRACK_SEARCH_H
#define BACKTRACK_SEARCH_H

#include "backtrack/status.h"

/* A problem never changes, so searches on any threads may share one. It must outlive them. */
typedef struct bkt_problem bkt_problem;
BKT_API void bkt_problem_free(bkt_problem *problem);

/* Stops searches from another thread or a signal handler. */
typedef struct bkt_cancel bkt_cancel;
BKT_API bkt_cancel *bkt_cancel_new(void);
BKT_API void bkt_cancel_request(bkt_cancel *cancel);
BKT_API void bkt_cancel_free(bkt_cancel *cancel);

typedef struct bkt_progress {
    double seconds;
    double share;        /* of the whole search that is done, from 0 to 1; an estimate */
    double seconds_left; /* negative while unknown */
    double solutions;    /* so far; negative for a method that learns the count only at its end */
    double nodes_per_second;
} bkt_progress;

/* Zero is the default of every field, and a NULL `bkt_options *` gives all the defaults. */
typedef struct bkt_options {
    uint64_t limit;      /* stop after this many solutions */
    unsigned threads;    /* default: the processors that the process may use */
    bool unordered;      /* give up the fixed order for speed */
    double time_limit;   /* seconds */
    size_t memory_limit; /* bytes; default: a safe share of the machine's or container's */
    bkt_cancel *cancel;

    bool plain;                  /* walk the plain model, not the fast solver */
    bool check;                  /* the same, and fail at the first undo that does not restore */
    const char *instruction_set; /* a cap; default: the BACKTRACK_ISA variable */

    uint32_t shard, shards;  /* do part `shard` of `shards`, from 0 */
    const char *checkpoint;  /* a file to save progress in, and to resume from if it exists */
    double checkpoint_every; /* seconds; default 30 */

    /* Callbacks run on the thread that called the library.
     * `progress` comes about 20 times a second, and cancels by returning false.
     * `store` comes before each checkpoint of a listing: make all rows received so far durable,
     * set *position to where they end (see bkt_search_position), and return false if that fails. */
    bool (*progress)(void *user, const bkt_progress *progress);
    bool (*store)(void *user, uint64_t *position);
    void *user;
} bkt_options;

/* What a search did. Clear it after every call that fills one in, even one that failed. */
typedef struct bkt_result {
    char *count;      /* exact, in decimal; so far, after a stop. NULL if only a part of the count
                         is known that means nothing alone, such as a residue */
    uint64_t count64; /* the same, or UINT64_MAX if it does not fit */
    bool limited;     /* ended at `limit`, so there may be more */
    uint64_t nodes;
    double seconds;
    unsigned threads; /* that took part */
    const char *method, *instruction_set;
} bkt_result;
BKT_API void bkt_result_clear(bkt_result *result);

BKT_API bkt_status bkt_count(const bkt_problem *problem, const bkt_options *options,
                             bkt_result *result, bkt_error *error);

/* Solutions, each a row of unsigned values whose meaning the problem's header gives. */
typedef struct bkt_batch {
    size_t count;
    const void *values;   /* the rows, end to end */
    unsigned value_size;  /* 1, 2 or 4 bytes */
    size_t width;         /* values in each row, if `starts` is NULL */
    const size_t *starts; /* else row i runs from starts[i] to starts[i + 1] */
} bkt_batch;

static inline size_t bkt_batch_start(const bkt_batch *batch, size_t row) {
    return batch->starts ? batch->starts[row] : row * batch->width;
}

static inline size_t bkt_batch_length(const bkt_batch *batch, size_t row) {
    return batch->starts ? batch->starts[row + 1] - batch->starts[row] : batch->width;
}

static inline uint32_t bkt_batch_value(const bkt_batch *batch, size_t row, size_t column) {
    size_t at = bkt_batch_start(batch, row) + column;
    return batch->value_size == 1   ? ((const uint8_t *)batch->values)[at]
           : batch->value_size == 2 ? ((const uint16_t *)batch->values)[at]
                                    : ((const uint32_t *)batch->values)[at];
}

/* Calls `visit` with each batch in order, on the calling thread, until it returns false. `result`
 * may be NULL. For the first solution alone, set `limit` to 1. */
BKT_API bkt_status bkt_list(const bkt_problem *problem, const bkt_options *options,
                            bool (*visit)(void *user, const bkt_batch *batch), void *user,
                            bkt_result *result, bkt_error *error);

/* A listing that the caller pulls from. Threads work only a bounded way ahead of the caller. */
typedef struct bkt_search bkt_search;
BKT_API bkt_status bkt_search_open(const bkt_problem *problem, const bkt_options *options,
                                   bkt_search **search, bkt_error *error);

/* Gives the next solutions, valid until the next call. A batch of none means the end. */
BKT_API bkt_status bkt_search_next(bkt_search *search, bkt_batch *batch, bkt_error *error);

/* What `store` reported for the checkpoint that the search resumed from, or 0. Drop what was
 * stored after that position, and each solution is stored exactly once. */
BKT_API uint64_t bkt_search_position(const bkt_search *search);

/* Stops the threads and frees the search. `result` may be NULL. */
BKT_API void bkt_search_close(bkt_search *search, bkt_result *result);

/* An expected value and its standard error. Both are NaN where sampling cannot tell. */
typedef struct bkt_guess {
    double value, error;
} bkt_guess;

typedef struct bkt_estimate {
    bkt_guess solutions;
    bkt_guess nodes;   /* of the plain model's tree */
    bkt_guess seconds; /* of the real solver, on the threads in the options */
    uint64_t probes;
} bkt_estimate;

/* Samples the search for `time_limit` seconds (default 3). `listing` times a list, not a count. */
BKT_API bkt_status bkt_estimate_search(const bkt_problem *problem, const bkt_options *options,
                                       bool listing, bkt_estimate *estimate, bkt_error *error);

/* Adds up the checkpoints of a finished set of shards, after checking that they are one. */
BKT_API bkt_status bkt_merge(const char *const *checkpoints, size_t count, bkt_result *result,
                             bkt_error *error);

#endif
