#include "search/tasks.h"

#include "search/random.h"

bool bkt_tasks_add(bkt_tasks *tasks, bkt_task task, double share) {
    bkt_task_slot slot = {tasks->words.size / sizeof(uint32_t), task.size,
                          share > 0 && share < 1e300 ? share : 0};
    if (!bkt_buffer_append(&tasks->words, task.words, task.size * sizeof(uint32_t)) ||
        !bkt_buffer_append(&tasks->slots, &slot, sizeof slot))
        return false;
    tasks->count++;
    return true;
}

bool bkt_tasks_add_all(bkt_tasks *tasks, const bkt_tasks *more) {
    for (size_t i = 0; i < more->count; i++)
        bkt_tasks_add(tasks, bkt_tasks_at(more, i), bkt_tasks_slot(more, i)->share);
    return !bkt_tasks_failed(tasks);
}

double bkt_tasks_share(const bkt_tasks *tasks) {
    double sum = 0;
    for (size_t i = 0; i < tasks->count; i++)
        sum += bkt_tasks_slot(tasks, i)->share;
    return sum;
}

void bkt_tasks_rescale(bkt_tasks *tasks, double total) {
    double sum = bkt_tasks_share(tasks);
    for (size_t i = 0; i < tasks->count; i++) {
        double *share = &bkt_tasks_slot(tasks, i)->share;
        *share = total * (sum > 0 ? *share / sum : 1 / (double)tasks->count);
    }
}

void bkt_tasks_shuffle(bkt_tasks *tasks, size_t count, bkt_random *random) {
    for (size_t i = 0; i < count; i++) {
        bkt_task_slot *here = bkt_tasks_slot(tasks, i), kept = *here;
        bkt_task_slot *drawn = here + bkt_random_below(random, tasks->count - i);
        *here = *drawn;
        *drawn = kept;
    }
}

void bkt_tasks_reset(bkt_tasks *tasks) {
    tasks->count = tasks->words.size = tasks->slots.size = 0;
}

void bkt_tasks_free(bkt_tasks *tasks) {
    bkt_buffer_free(&tasks->words);
    bkt_buffer_free(&tasks->slots);
    tasks->count = 0;
}
