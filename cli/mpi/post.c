#include "mpi/post.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "command.h"

enum { NAP_NANOSECONDS = 200000 };

void post_abort(const char *reason) {
    fprintf(stderr, "backtrack: %s\n", reason);
    MPI_Abort(MPI_COMM_WORLD, CLI_FAILED);
    exit(CLI_FAILED);
}

void post_send(int rank, tag kind, bkt_text bytes) {
    if (bytes.size > INT_MAX)
        post_abort("a message between ranks is larger than the limit of 2 GB");
    MPI_Send(bytes.data, (int)bytes.size, MPI_BYTE, rank, (int)kind, MPI_COMM_WORLD);
}

bool post_waiting(void) {
    int waiting;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &waiting, MPI_STATUS_IGNORE);
    return waiting;
}

void post_nap(void) {
    nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
}

envelope post_receive(bkt_buffer *bytes) {
    while (!post_waiting())
        post_nap();
    MPI_Status status;
    int size;
    MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
    MPI_Get_count(&status, MPI_BYTE, &size);
    bytes->size = 0;
    if (!bkt_buffer_extend(bytes, (size_t)size))
        post_abort("out of memory");
    MPI_Recv(bytes->data, size, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return (envelope){status.MPI_SOURCE, (tag)status.MPI_TAG};
}
