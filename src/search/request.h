/* A search with more than the public options: for the front ends, the driver itself and tests. */
#ifndef BKT_SEARCH_REQUEST_H
#define BKT_SEARCH_REQUEST_H

#include "search/problem.h"
#include "search/tokens.h"

enum { BKT_MAX_SHARDS = 100000 };

typedef struct bkt_request {
    bkt_options options;
    bool counting;

    /* With either, each thread turns its own rows into text. */
    const bkt_tokens *tokens;
    bool (*render)(const void *user, const bkt_batch *batch, bkt_buffer *text);
    const void *render_user;

    /* A checkpoint resumes only with the same style of output. It also keeps *witness, which
     * `store` may set and resuming restores, for the caller to recognise its own output by. */
    uint64_t style;
    uint64_t *witness;

    uint64_t *marks; /* gains the bits of bkt_run_mark when the search finishes */

    bool resumable; /* even with no checkpoint or shards */
    bool borrows;   /* no plan: tasks come through bkt_search_serve */

    struct bkt_run *parent; /* of a nested search */

    size_t room;     /* unless 0, slices end after so many values of rows, or nodes of a model */
    uint64_t slices; /* for tests: cancel after so many */
} bkt_request;

bkt_status bkt_search_start(const bkt_problem *problem, const bkt_request *request,
                            bkt_search **search, bkt_error *error);

/* As bkt_search_next. With text, only the batch's count is meaningful. When counting, one call
 * runs the whole search. */
bkt_status bkt_search_pull(bkt_search *search, bkt_batch *batch, bkt_text *text, bkt_error *error);

/* As bkt_search_close; false if there was no memory for the result. */
bool bkt_search_finish(bkt_search *search, bkt_result *result);

/* Start, pull until the end, and finish. `visit` and `result` may be NULL. */
bkt_status bkt_search_whole(const bkt_problem *problem, const bkt_request *request,
                            bool (*visit)(void *user, const bkt_batch *batch), void *user,
                            bkt_result *result, bkt_error *error);

/* As bkt_estimate_search. */
bkt_status bkt_estimate_request(const bkt_problem *problem, const bkt_request *request,
                                bkt_estimate *estimate, bkt_error *error);

#endif
