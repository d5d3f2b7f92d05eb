/* Phases of parallel parts, on threads that last as long as the search. */
#include <stdlib.h>

#include "search/engine.h"

/* Phases follow each other closely, so a thread looks for the next this often before it sleeps. */
enum { SPINS = 20000 };

typedef struct member {
    struct bkt_crew *crew;
    pthread_t thread;
    unsigned number;
} member;

typedef struct bkt_crew {
    bkt_search *search;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    atomic_uint phase;   /* changes under the lock */
    atomic_uint working; /* members inside the phase; rises under the lock */
    bool open, dismissed;

    void (*work)(void *user, size_t part, unsigned thread);
    void *user;
    size_t parts;
    atomic_size_t next_part;

    unsigned size;
    member members[];
} bkt_crew;

static void *serve_phases(void *argument) {
    member *self = argument;
    bkt_crew *crew = self->crew;
    for (unsigned seen = 0;;) {
        for (int spin = 0; spin < SPINS && crew->phase == seen; spin++)
            continue;
        pthread_mutex_lock(&crew->lock);
        while (crew->phase == seen)
            pthread_cond_wait(&crew->changed, &crew->lock);
        seen = crew->phase;
        bool joins = crew->open, dismissed = crew->dismissed;
        crew->working += joins;
        pthread_mutex_unlock(&crew->lock);
        if (dismissed)
            return NULL;
        if (!joins)
            continue;
        for (size_t part; !crew->search->stopping && (part = crew->next_part++) < crew->parts;)
            crew->work(crew->user, part, self->number);
        pthread_mutex_lock(&crew->lock);
        if (--crew->working == 0 && !crew->open)
            pthread_cond_broadcast(&crew->changed);
        pthread_mutex_unlock(&crew->lock);
    }
}

/* With fewer threads than asked for, or none, phases only take longer. */
static bkt_crew *hire(bkt_search *search, unsigned size) {
    bkt_crew *crew = calloc(1, sizeof *crew + size * sizeof(member));
    if (!crew)
        return NULL;
    crew->search = search;
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->changed, NULL);
    for (; crew->size < size; crew->size++) {
        member *hired = &crew->members[crew->size];
        *hired = (member){.crew = crew, .number = crew->size + 1};
        if (pthread_create(&hired->thread, NULL, serve_phases, hired) != 0)
            break;
    }
    if (search->most_threads <= crew->size)
        search->most_threads = crew->size + 1;
    return crew;
}

static void announce(bkt_crew *crew, bool *flag) {
    pthread_mutex_lock(&crew->lock);
    *flag = true;
    crew->phase++;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
}

static void close_phase(bkt_crew *crew) {
    for (int spin = 0; spin < SPINS && crew->working; spin++)
        continue;
    pthread_mutex_lock(&crew->lock);
    crew->open = false;
    while (crew->working)
        pthread_cond_wait(&crew->changed, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}

void bkt_crew_dismiss(bkt_crew *crew) {
    if (!crew)
        return;
    announce(crew, &crew->dismissed);
    for (unsigned i = 0; i < crew->size; i++)
        pthread_join(crew->members[i].thread, NULL);
    pthread_cond_destroy(&crew->changed);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}

unsigned bkt_run_threads(bkt_run *run) {
    return bkt_search_threads(bkt_worker_of(run)->search);
}

bool bkt_run_parallel(bkt_run *run, size_t parts,
                      void (*work)(void *user, size_t part, unsigned thread), void *user) {
    bkt_search *search = bkt_worker_of(run)->search;
    bool shared = parts > 1 && bkt_worker_of(run)->may_phase && bkt_run_threads(run) > 1;
    if (shared && !search->crew)
        search->crew = hire(search, bkt_run_threads(run) - 1);
    if (!shared || !search->crew) {
        for (size_t part = 0; part < parts && !bkt_run_stopped(run); part++)
            work(user, part, 0);
        return !bkt_run_stopped(run);
    }
    bkt_crew *crew = search->crew;
    crew->work = work;
    crew->user = user;
    crew->parts = parts;
    crew->next_part = 0;
    announce(crew, &crew->open);
    for (size_t part; !bkt_run_stopped(run) && (part = crew->next_part++) < parts;)
        work(user, part, 0);
    close_phase(crew);
    return !bkt_run_stopped(run);
}
