/* Messages between rank 0 and the others. Any failure of MPI ends the whole job. */
#ifndef CLI_MPI_POST_H
#define CLI_MPI_POST_H

#include <mpi.h>

#include "search/buffer.h"

enum { LEADER = 0 };

typedef enum tag {
    /* From the leader. */
    TAG_INPUT,
    TAG_LOAN,
    TAG_END,

    /* To the leader. */
    TAG_READY, /* carries the identity of the rank's search */
    TAG_REPLY, /* settles a loan, and asks for another */
    TAG_LAST_REPLY,
    TAG_GOODBYE,
} tag;

typedef struct envelope {
    int rank;
    tag tag;
} envelope;

void post_send(int rank, tag kind, bkt_text bytes);

/* Whether a message is waiting. */
bool post_waiting(void);

/* Waits for the next message, asleep: MPI's own waiting would take a processor from the search. */
envelope post_receive(bkt_buffer *bytes);
void post_nap(void);

_Noreturn void post_abort(const char *reason);

/* leader.c and follower.c */
int lead(int argc, char **argv, int ranks);
_Noreturn void follow(int argc, char **argv);

#endif
