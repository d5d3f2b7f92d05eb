#include "mpi/post.h"

int main(int argc, char **argv) {
    int threading, rank, ranks;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &threading);
    if (threading < MPI_THREAD_SERIALIZED)
        post_abort("this MPI library does not allow threads");
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (rank != LEADER)
        follow(argc, argv);
    return lead(argc, argv, ranks);
}
