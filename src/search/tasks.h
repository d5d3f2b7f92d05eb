/* A list of tasks, each with its share of the work. Zero one to start. */
#ifndef BKT_SEARCH_TASKS_H
#define BKT_SEARCH_TASKS_H

#include "search/solver.h"

typedef struct bkt_task_slot {
    size_t start, size;
    double share;
} bkt_task_slot;

typedef struct bkt_tasks {
    size_t count;
    bkt_buffer words, slots;
} bkt_tasks;

static inline bkt_task_slot *bkt_tasks_slot(const bkt_tasks *tasks, size_t index) {
    return (bkt_task_slot *)tasks->slots.data + index;
}

static inline bkt_task bkt_tasks_at(const bkt_tasks *tasks, size_t index) {
    const bkt_task_slot *slot = bkt_tasks_slot(tasks, index);
    return (bkt_task){(const uint32_t *)tasks->words.data + slot->start, slot->size};
}

static inline bool bkt_tasks_failed(const bkt_tasks *tasks) {
    return tasks->words.failed || tasks->slots.failed;
}

bool bkt_tasks_add(bkt_tasks *tasks, bkt_task task, double share);
bool bkt_tasks_add_all(bkt_tasks *tasks, const bkt_tasks *more);
double bkt_tasks_share(const bkt_tasks *tasks);

/* Scales the shares so that they add up to `total`; if all are 0 they become equal. */
void bkt_tasks_rescale(bkt_tasks *tasks, double total);

/* Puts `count` tasks, drawn at random, first. */
struct bkt_random;
void bkt_tasks_shuffle(bkt_tasks *tasks, size_t count, struct bkt_random *random);

void bkt_tasks_reset(bkt_tasks *tasks);
void bkt_tasks_free(bkt_tasks *tasks);

#endif
