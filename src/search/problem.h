/* What a built-in problem gives the driver. Its own struct has a bkt_problem as first member. */
#ifndef BKT_SEARCH_PROBLEM_H
#define BKT_SEARCH_PROBLEM_H

#include "backtrack/model.h"
#include "search/buffer.h"

typedef struct bkt_job bkt_job;
typedef struct bkt_solver bkt_solver;

/* The identity of a problem in checkpoints. Later releases must compute the same one, so add what
 * the user stated (sizes, cells, amounts), as numbers or plain bytes: never a struct or a table
 * that a solver derived. */
typedef struct bkt_fingerprint {
    uint64_t hash;
} bkt_fingerprint;
void bkt_fingerprint_bytes(bkt_fingerprint *fingerprint, const void *bytes, size_t size);
void bkt_fingerprint_number(bkt_fingerprint *fingerprint, uint64_t number);

typedef struct bkt_problem_kind {
    const char *name;

    /* Picks the method from the problem and the job's `counting`, `limit`, `sharded` and
     * `resumable`, never from the machine. May return &bkt_model_solver. */
    const bkt_solver *(*choose)(const bkt_job *job);

    /* Returns false if the problem has no identity, as when it depends on a callback. */
    bool (*fingerprint)(const bkt_problem *problem, bkt_fingerprint *fingerprint);

    /* Optional: draws one solution, for the `pretty` and `svg` formats. */
    void (*draw)(const bkt_problem *problem, const bkt_batch *batch, size_t row,
                 bkt_picture *picture);

    /* Optional: guesses the size of the tree under a state of the model, up to a constant factor.
     * Any positive guess keeps estimates unbiased, and a good one makes them steady. */
    double (*promise)(void *state);

    void (*destroy)(bkt_problem *problem);
} bkt_problem_kind;

#define BKT_RAGGED SIZE_MAX

struct bkt_problem {
    const bkt_problem_kind *kind;

    /* The plain search. Its `open` gets the problem as `user`, and its rows are the solver's rows,
     * perhaps in another order. A set of puzzles has no model, and leaves this zero. */
    bkt_model model;

    unsigned value_size; /* 1, 2 or 4 */
    size_t width;        /* values in each row, or BKT_RAGGED */
};

/* The narrowest `value_size` for values below `bound`. */
static inline unsigned bkt_value_size(size_t bound) {
    return bound <= 0x100 ? 1 : bound <= 0x10000 ? 2 : 4;
}

#endif
