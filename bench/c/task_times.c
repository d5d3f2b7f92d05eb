/* Cuts the count of N queens into about PIECES tasks, and prints the seconds that each takes. */
#include <stdlib.h>

#include "backtrack/queens.h"
#include "search/engine.h"

static bool run_to_the_end(bkt_worker *worker, bkt_task task) {
    bkt_tasks left = {0};
    bool fine = bkt_tasks_add(&left, task, 0);
    while (fine && left.count) {
        fine = bkt_worker_run(worker, bkt_tasks_at(&left, --left.count), UINT64_MAX);
        left.slots.size -= sizeof(bkt_task_slot);
        fine = fine && bkt_tasks_add_all(&left, &worker->deferred);
    }
    bkt_tasks_free(&left);
    return fine;
}

int main(int argc, char **argv) {
    bkt_problem *problem;
    bkt_search *search;
    bkt_request request = {.options.threads = 1, .counting = true, .resumable = true};
    if (argc != 3 || bkt_queens(atoi(argv[1]), false, &problem, NULL) ||
        bkt_search_start(problem, &request, &search, NULL))
        return 2;
    bkt_tasks tasks = {0};
    bool fine = bkt_queue_snapshot(&search->queue, &tasks) &&
                bkt_plan_cut(&search->caller, &tasks, (size_t)atoi(argv[2]), 0);
    for (size_t i = 0; fine && i < tasks.count; i++) {
        double start = bkt_now();
        fine = run_to_the_end(&search->caller, bkt_tasks_at(&tasks, i));
        printf("%.9f\n", bkt_now() - start);
    }
    bkt_tasks_free(&tasks);
    bkt_search_close(search, NULL);
    bkt_problem_free(problem);
    return fine ? 0 : 4;
}
