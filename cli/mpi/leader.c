/* Rank 0 runs the command as one process would, while a thread of its own lends out tasks. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "mpi/post.h"
#include "search/lending.h"
#include "session.h"

static struct {
    int ranks;
    bkt_search *search;
    bkt_loan *loans;
    int *idle, idle_count;
    pthread_t thread;
    atomic_bool lending;
} leader;

static void send_to_all(tag kind, bkt_text bytes) {
    for (int rank = 1; rank < leader.ranks; rank++)
        post_send(rank, kind, bytes);
}

static void share(bkt_buffer *bytes) {
    send_to_all(TAG_INPUT, bkt_buffer_text(bytes));
}

static void take_message(bkt_buffer *bytes, uint64_t identity) {
    envelope from = post_receive(bytes);
    if (from.tag == TAG_READY &&
        !bkt_text_equal(bkt_buffer_text(bytes), (bkt_text){(char *)&identity, sizeof identity}))
        post_abort("the ranks disagree about the problem; they must all run the same release");
    if (from.tag == TAG_REPLY || from.tag == TAG_LAST_REPLY)
        bkt_search_settle(leader.search, &leader.loans[from.rank], bkt_buffer_text(bytes));
    if (from.tag == TAG_READY || from.tag == TAG_REPLY)
        leader.idle[leader.idle_count++] = from.rank;
}

static void *lend(void *unused) {
    (void)unused;
    bkt_buffer bytes = {0};
    uint64_t identity = leader.lending ? bkt_search_identity(leader.search) : 0;
    while (leader.lending) {
        int rank = leader.idle_count ? leader.idle[leader.idle_count - 1] : LEADER;
        if (rank != LEADER && bkt_search_lend(leader.search, &leader.loans[rank],
                                              (unsigned)leader.ranks - 1, &bytes)) {
            post_send(rank, TAG_LOAN, bkt_buffer_text(&bytes));
            leader.idle_count--;
        } else if (post_waiting()) {
            take_message(&bytes, identity);
        } else {
            post_nap();
        }
    }
    bkt_buffer_free(&bytes);
    return NULL;
}

static void start_lending(bkt_search *search) {
    leader.search = search;
    leader.loans = calloc((size_t)leader.ranks, sizeof *leader.loans);
    leader.idle = calloc((size_t)leader.ranks, sizeof *leader.idle);
    leader.lending = leader.ranks > 1;
    if (!leader.loans || !leader.idle || pthread_create(&leader.thread, NULL, lend, NULL) != 0)
        post_abort("out of memory");
}

static void stop_lending(void) {
    leader.lending = false;
    pthread_join(leader.thread, NULL);
    for (int rank = 0; rank < leader.ranks; rank++)
        bkt_buffer_free(&leader.loans[rank].entries);
    free(leader.loans);
    free(leader.idle);
}

/* A follower may be in the middle of sending, so the leader listens while it says the end. */
static void dismiss(void) {
    bkt_buffer bytes = {0};
    // NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): a freed request needs no wait
    for (int rank = 1; rank < leader.ranks; rank++) {
        MPI_Request request;
        MPI_Isend(NULL, 0, MPI_BYTE, rank, TAG_END, MPI_COMM_WORLD, &request);
        MPI_Request_free(&request);
    }
    for (int present = leader.ranks - 1; present;)
        present -= post_receive(&bytes).tag == TAG_GOODBYE;
    bkt_buffer_free(&bytes);
}

int lead(int argc, char **argv, int ranks) {
    leader.ranks = ranks;
    cli_cluster cluster = {.leads = true,
                           .share = share,
                           .start_lending = start_lending,
                           .stop_lending = stop_lending};
    int code = cli_main(argc, argv, &cluster);
    dismiss();
    MPI_Finalize();
    return code;
}
