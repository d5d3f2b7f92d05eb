/* The other ranks run the same command in silence, on the leader's input, as far as its first
 * search. There they borrow tasks until the leader ends the job. */
#include <signal.h>
#include <stdlib.h>

#include "mpi/post.h"
#include "search/lending.h"
#include "session.h"

static _Noreturn void leave(void) {
    post_send(LEADER, TAG_GOODBYE, bkt_text_of(""));
    MPI_Finalize();
    exit(CLI_OK);
}

static _Noreturn void wait_for_the_end(void) {
    bkt_buffer bytes = {0};
    while (post_receive(&bytes).tag != TAG_END)
        continue;
    bkt_buffer_free(&bytes);
    leave();
}

static void share(bkt_buffer *bytes) {
    if (post_receive(bytes).tag != TAG_INPUT)
        leave();
}

/* The only message that can come during a loan is the end. */
static bool still_wanted(void *unused, const bkt_progress *progress) {
    (void)unused;
    (void)progress;
    return !post_waiting();
}

/* Returns whether the leader has ended the job. */
static bool borrow(bkt_search *search, bkt_buffer *reply) {
    uint64_t identity = bkt_search_identity(search);
    post_send(LEADER, TAG_READY, (bkt_text){(char *)&identity, sizeof identity});
    bkt_buffer loan = {0};
    tag kind = TAG_LOAN;
    while (!bkt_search_is_over(search) && (kind = post_receive(&loan).tag) == TAG_LOAN) {
        if (!bkt_search_serve(search, bkt_buffer_text(&loan), reply))
            post_abort("out of memory");
        post_send(LEADER, bkt_search_is_over(search) ? TAG_LAST_REPLY : TAG_REPLY,
                  bkt_buffer_text(reply));
    }
    bkt_buffer_free(&loan);
    return kind == TAG_END;
}

static void serve(const bkt_problem *problem, const bkt_request *leaders) {
    bkt_request request = *leaders;
    request.borrows = true;
    request.options.checkpoint = NULL;
    request.options.store = NULL;
    request.options.time_limit = 0;
    request.options.progress = still_wanted;
    bkt_search *search;
    bkt_error error;
    bkt_buffer reply = {0};
    bool ended = false;
    if (bkt_search_start(problem, &request, &search, &error) == BKT_OK)
        ended = borrow(search, &reply);
    else if (bkt_reply_failure(&error, &reply))
        post_send(LEADER, TAG_LAST_REPLY, bkt_buffer_text(&reply));
    bkt_search_close(search, NULL);
    bkt_buffer_free(&reply);
    if (ended)
        leave();
    wait_for_the_end();
}

/* The launcher passes a signal to every rank, and kills all once one has ended. The leader must be
 * that one, after it has saved. */
void follow(int argc, char **argv) {
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    cli_main(argc, argv, &(cli_cluster){.share = share, .serve = serve});
    wait_for_the_end();
}
