/* The unfinished tasks of a search, in the order of their solutions. The caller locks. */
#ifndef BKT_SEARCH_QUEUE_H
#define BKT_SEARCH_QUEUE_H

#include "search/tasks.h"

/* The solutions of one slice. */
typedef struct bkt_output {
    struct bkt_output *next_spare;
    uint64_t rows;
    bkt_buffer values, starts, text;
} bkt_output;

void bkt_output_clear(bkt_output *output);

typedef struct bkt_entry {
    struct bkt_entry *previous, *next;
    bool taken;         /* running, lent to another machine, or held */
    bkt_output *output; /* not NULL while held: the slice is done, and its rows wait their turn */

    /* What a held entry handed back is the entries after it that have a higher generation. */
    uint64_t generation;

    double share;
    size_t size;
    uint32_t words[];
} bkt_entry;

typedef struct bkt_queue {
    bkt_entry *first, *last, *last_aside;
    size_t waiting; /* entries not taken */
    size_t held_bytes;
    double share; /* of all entries */
    bkt_output *spare;
} bkt_queue;

static inline bkt_task bkt_entry_task(const bkt_entry *entry) {
    return (bkt_task){entry->words, entry->size};
}

/* Adds all the tasks after an entry, or at the front. With no memory it adds none. */
bool bkt_queue_insert(bkt_queue *queue, bkt_entry *after, const bkt_tasks *tasks,
                      uint64_t generation);
void bkt_queue_remove(bkt_queue *queue, bkt_entry *entry);

/* The earliest waiting entry, or NULL if `threads` threads are already far enough ahead of the
 * reader. */
bkt_entry *bkt_queue_earliest(const bkt_queue *queue, unsigned threads);
void bkt_queue_take(bkt_queue *queue, bkt_entry *entry);
void bkt_queue_put_back(bkt_queue *queue, bkt_entry *entry);

/* Where order does not matter: moves a taken entry to the front, where looking for a waiting one
 * need not pass it. It may then only be removed. */
void bkt_queue_set_aside(bkt_queue *queue, bkt_entry *entry);

void bkt_queue_hold(bkt_queue *queue, bkt_entry *entry, bkt_output *output);
bkt_output *bkt_queue_release(bkt_queue *queue, bkt_entry *entry);

/* An empty output, or NULL; and the way back for one, which may be NULL. */
bkt_output *bkt_queue_new_output(bkt_queue *queue);
void bkt_queue_recycle(bkt_queue *queue, bkt_output *output);

/* Appends the tasks whose solutions are exactly those that have not left the queue. */
bool bkt_queue_snapshot(const bkt_queue *queue, bkt_tasks *tasks);

void bkt_queue_drop_entries(bkt_queue *queue);
void bkt_queue_clear(bkt_queue *queue);

#endif
