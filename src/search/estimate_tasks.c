/* Times the real solver on a sample of its tasks.
 *
 * A population of tasks is split a level at a time, and thinned at random to a fixed size, with the
 * survivors' weight raised to match. At the depth where tasks take a slice or two, some are run. */
#include "search/estimate.h"
#include "search/random.h"

enum { POPULATION = 96, RUNS = 24, TRIALS = 8, DEEPEST = 4096 };

typedef struct sampler {
    bkt_worker *worker;
    bkt_random random;
    bkt_tasks plan, tasks, next, rest;
    long double weight; /* of each task in `tasks` */
    long double solutions, seconds;
    bool cut_short; /* `seconds` includes a guess at the rest of a task that was stopped */
} sampler;

static bool copy_tasks(sampler *self, bkt_tasks *to, const bkt_tasks *from) {
    bkt_tasks_reset(to);
    if (!bkt_tasks_add_all(to, from))
        bkt_run_out_of_memory(&self->worker->run);
    return !bkt_tasks_failed(to);
}

static void thin(sampler *self) {
    bkt_tasks *tasks = &self->tasks;
    size_t kept = tasks->count < POPULATION ? tasks->count : POPULATION;
    bkt_tasks_shuffle(tasks, kept, &self->random);
    self->weight *= (long double)tasks->count / kept;
    tasks->count = kept;
}

static bool start_population(sampler *self) {
    bkt_tasks *plan = &self->plan;
    size_t kept = plan->count < POPULATION ? plan->count : POPULATION;
    bkt_tasks_shuffle(plan, kept, &self->random);
    bkt_tasks drawn = *plan;
    drawn.count = kept;
    self->weight = (long double)plan->count / kept;
    return copy_tasks(self, &self->tasks, &drawn);
}

/* False after a stop, or if no task could be split. */
static bool deepen(sampler *self) {
    bkt_worker *worker = self->worker;
    bool deeper = false;
    bkt_tasks_reset(&self->next);
    for (size_t i = 0; i < self->tasks.count; i++) {
        bkt_task task = bkt_tasks_at(&self->tasks, i);
        if (bkt_run_stopped(&worker->run) || !bkt_worker_split(worker, task))
            return false;
        deeper |= worker->deferred.count != 0;
        if (worker->deferred.count ? !bkt_tasks_add_all(&self->next, &worker->deferred)
                                   : !bkt_tasks_add(&self->next, task, 0)) {
            bkt_run_out_of_memory(&worker->run);
            return false;
        }
    }
    bkt_tasks above = self->tasks;
    self->tasks = self->next;
    self->next = above;
    thin(self);
    return deeper;
}

static long double solutions_found(const bkt_worker *worker) {
    if (!worker->run.job->counting)
        return worker->run.found;
    return (long double)worker->small_count + mpz_get_d(worker->big_count);
}

/* Runs one slice, and adds what it stands for. */
static bool run_slice(sampler *self, bkt_task task, long double weight) {
    bkt_worker *worker = self->worker;
    if (!bkt_worker_renew_output(worker))
        bkt_run_out_of_memory(&worker->run);
    if (bkt_run_stopped(&worker->run))
        return false;
    double start = bkt_now();
    bool complete = bkt_worker_run(worker, task, UINT64_MAX);
    double seconds = bkt_now() - start;
    if (!complete && worker->done_share <= 0)
        return false;
    self->cut_short = !complete;
    self->seconds += weight * (complete ? seconds : seconds / worker->done_share);
    self->solutions += weight * solutions_found(worker);
    return complete;
}

/* Of what a slice hands back it follows one task, which then stands for them all. */
static bool run_task(sampler *self, bkt_task task, long double weight) {
    while (run_slice(self, task, weight)) {
        const bkt_tasks *deferred = &self->worker->deferred;
        if (deferred->count == 0)
            return true;
        if (!copy_tasks(self, &self->rest, deferred))
            return false;

        /* Half by the solver's guess and half evenly, in case the guess is poor. */
        bkt_tasks_rescale(&self->rest, 0.5);
        double draw = bkt_random_unit(&self->random), chance;
        size_t drawn = 0;
        for (;; drawn++) {
            chance = bkt_tasks_slot(&self->rest, drawn)->share + 0.5 / (double)self->rest.count;
            if ((draw -= chance) < 0 || drawn + 1 == self->rest.count)
                break;
        }
        task = bkt_tasks_at(&self->rest, drawn);
        weight /= chance;
    }
    return false;
}

/* Whether a few tasks of the population each end within a slice. */
static bool small_enough(sampler *self) {
    for (size_t i = 0; i < TRIALS && i < self->tasks.count; i++)
        if (!run_slice(self, bkt_tasks_at(&self->tasks, i), self->weight * self->tasks.count) ||
            self->worker->deferred.count)
            return false;
    return true;
}

/* The first two levels are skipped untried, since a solver may not slice so large a task. So are
 * the rest once trials have had their share of the time, as when even the smallest task is slow. */
static size_t find_depth(sampler *self) {
    size_t depth = 0;
    double now = bkt_now(), last_trial = now + (self->worker->search->deadline - now) / 5;
    if (start_population(self))
        while (depth < DEEPEST && deepen(self)) {
            self->seconds = 0;
            if (++depth > 2 && bkt_now() < last_trial && small_enough(self))
                break;
        }
    return depth;
}

static bool replicate(sampler *self, size_t depth, size_t runs) {
    if (!start_population(self))
        return false;
    for (size_t level = 0; level < depth && deepen(self); level++)
        continue;
    self->solutions = self->seconds = 0;
    size_t count = self->tasks.count < runs ? self->tasks.count : runs;
    for (size_t i = 0; i < count; i++)
        if (!run_task(self, bkt_tasks_at(&self->tasks, i),
                      self->weight * self->tasks.count / count))
            return false;
    return true;
}

void bkt_sample_tasks(bkt_search *search, bkt_samples *solutions, bkt_samples *seconds,
                      double *width) {
    sampler self = {.worker = &search->caller};
    if (!bkt_queue_snapshot(&search->queue, &self.plan))
        bkt_run_out_of_memory(&self.worker->run);
    size_t depth = self.plan.count ? find_depth(&self) : 0;
    *width = self.rest.count || depth ? INFINITY : (double)self.plan.count;

    /* One task at first, in case it is all that there is time for. */
    for (size_t runs = 1; self.plan.count && !search->stopping;) {
        double start = bkt_now();
        if (!replicate(&self, depth, runs))
            break;
        double left = search->deadline - bkt_now();
        if (runs < RUNS && seconds->count == 1 && (bkt_now() - start) * RUNS * 2 < left) {
            runs = RUNS;
            *seconds = *solutions = (bkt_samples){0};
            continue;
        }
        bkt_samples_add(solutions, self.solutions);
        bkt_samples_add(seconds, self.seconds);
    }
    if (seconds->count == 0 && self.cut_short)
        bkt_samples_add(seconds, self.seconds);
    if (self.rest.count)
        *width = INFINITY;
    bkt_tasks_free(&self.plan);
    bkt_tasks_free(&self.tasks);
    bkt_tasks_free(&self.next);
    bkt_tasks_free(&self.rest);
}
