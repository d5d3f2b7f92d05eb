#include "search/queue.h"

#include <stdlib.h>

/* How far each thread may work ahead of the reader. Outputs that lie far beyond the next task get
 * an allowance of their own, or they would stop all threads but one until their turn came. */
#define NEAR_BYTES ((size_t)8 << 20)
#define ALL_BYTES ((size_t)16 << 20)
enum { NEAR_ENTRIES = 128 };

static size_t output_bytes(const bkt_output *output) {
    return output->values.capacity + output->starts.capacity + output->text.capacity;
}

static void link_after(bkt_queue *queue, bkt_entry *previous, bkt_entry *entry) {
    bkt_entry **link = previous ? &previous->next : &queue->first;
    entry->previous = previous;
    entry->next = *link;
    *(entry->next ? &entry->next->previous : &queue->last) = entry;
    *link = entry;
}

static void unlink_entry(bkt_queue *queue, bkt_entry *entry) {
    if (queue->last_aside == entry)
        queue->last_aside = entry->previous;
    *(entry->previous ? &entry->previous->next : &queue->first) = entry->next;
    *(entry->next ? &entry->next->previous : &queue->last) = entry->previous;
}

bool bkt_queue_insert(bkt_queue *queue, bkt_entry *after, const bkt_tasks *tasks,
                      uint64_t generation) {
    bkt_entry *previous = after;
    for (size_t i = 0; i < tasks->count; i++) {
        bkt_task task = bkt_tasks_at(tasks, i);
        bkt_entry *entry = malloc(sizeof *entry + task.size * sizeof(uint32_t));
        if (!entry) {
            while (previous != after) {
                bkt_entry *added = previous;
                previous = added->previous;
                bkt_queue_remove(queue, added);
            }
            return false;
        }
        *entry = (bkt_entry){
            .generation = generation, .share = bkt_tasks_slot(tasks, i)->share, .size = task.size};
        memcpy(entry->words, task.words, task.size * sizeof(uint32_t));
        link_after(queue, previous, entry);
        previous = entry;
        queue->waiting++;
        queue->share += entry->share;
    }
    return true;
}

void bkt_queue_remove(bkt_queue *queue, bkt_entry *entry) {
    unlink_entry(queue, entry);
    queue->waiting -= !entry->taken;
    queue->share -= entry->share;
    free(entry);
}

bkt_entry *bkt_queue_earliest(const bkt_queue *queue, unsigned threads) {
    bkt_entry *entry = queue->last_aside ? queue->last_aside->next : queue->first;
    if (queue->waiting == 0)
        return NULL;
    if (entry->taken && queue->held_bytes >= threads * ALL_BYTES)
        return NULL;
    for (size_t bytes = 0, held = 0; entry->taken; entry = entry->next)
        if (entry->output && ((bytes += output_bytes(entry->output)) >= threads * NEAR_BYTES ||
                              ++held >= threads * (size_t)NEAR_ENTRIES))
            return NULL;
    return entry;
}

void bkt_queue_take(bkt_queue *queue, bkt_entry *entry) {
    entry->taken = true;
    queue->waiting--;
}

void bkt_queue_set_aside(bkt_queue *queue, bkt_entry *entry) {
    unlink_entry(queue, entry);
    link_after(queue, queue->last_aside, entry);
    queue->last_aside = entry;
}

void bkt_queue_put_back(bkt_queue *queue, bkt_entry *entry) {
    entry->taken = false;
    queue->waiting++;
}

void bkt_queue_hold(bkt_queue *queue, bkt_entry *entry, bkt_output *output) {
    queue->share -= entry->share;
    entry->share = 0;
    entry->output = output;
    queue->held_bytes += output_bytes(output);
}

bkt_output *bkt_queue_release(bkt_queue *queue, bkt_entry *entry) {
    bkt_output *output = entry->output;
    entry->output = NULL;
    queue->held_bytes -= output_bytes(output);
    return output;
}

bkt_output *bkt_queue_new_output(bkt_queue *queue) {
    bkt_output *output = queue->spare;
    if (!output)
        return calloc(1, sizeof *output);
    queue->spare = output->next_spare;
    output->rows = output->values.size = output->starts.size = output->text.size = 0;
    return output;
}

void bkt_queue_recycle(bkt_queue *queue, bkt_output *output) {
    if (!output)
        return;
    output->next_spare = queue->spare;
    queue->spare = output;
}

bool bkt_queue_snapshot(const bkt_queue *queue, bkt_tasks *tasks) {
    for (const bkt_entry *entry = queue->first, *next; entry; entry = next) {
        double share = entry->share;
        for (next = entry->next; entry->output && next && next->generation > entry->generation;
             next = next->next)
            share += next->share;
        bkt_tasks_add(tasks, bkt_entry_task(entry), share);
    }
    return !bkt_tasks_failed(tasks);
}

void bkt_queue_drop_entries(bkt_queue *queue) {
    for (bkt_entry *entry = queue->first, *next; entry; entry = next) {
        next = entry->next;
        bkt_queue_recycle(queue, entry->output);
        free(entry);
    }
    *queue = (bkt_queue){.spare = queue->spare};
}

void bkt_output_clear(bkt_output *output) {
    bkt_buffer_free(&output->values);
    bkt_buffer_free(&output->starts);
    bkt_buffer_free(&output->text);
}

void bkt_queue_clear(bkt_queue *queue) {
    bkt_queue_drop_entries(queue);
    while (queue->spare) {
        bkt_output *output = queue->spare;
        queue->spare = output->next_spare;
        bkt_output_clear(output);
        free(output);
    }
}
