/* Counts paths without visiting them. A least length is met by taking away the shorter paths.
 *
 * A task is {index, primes}: the count modulo one of that many primes; or {0, 0}: all of it. */
#include "problems/paths/sweep.h"
#include "problems/paths/table.h"

/* A sweep is split by prime from this guess at its time, and up to this many primes. */
#define WORTH_SPLITTING 2e7
enum { MOST_PRIME_TASKS = 2048 };

typedef struct counter {
    bkt_survey *survey;
    bkt_paths_sweep sweep; /* up to the greatest length, unless the table does that */
} counter;

static void *prepare(bkt_run *run) {
    counter *c = bkt_run_alloc(run, 1, sizeof *c);
    const bkt_survey *survey = c ? c->survey = bkt_survey_new(run) : NULL;
    if (survey && !survey->none && !bkt_paths_table_applies(survey, survey->most))
        bkt_paths_sweep_plan(run, survey, survey->most, &c->sweep);
    return c;
}

static void release(void *shared) {
    counter *c = shared;
    bkt_paths_sweep_clear(&c->sweep);
    if (c->survey)
        bkt_survey_free(c->survey);
    bkt_run_free(c);
}

static bool must_subtract(const counter *c) {
    return c->survey->least > c->survey->shortest && !c->sweep.rules.hamiltonian;
}

static bool splits_by_prime(const counter *c) {
    return c->sweep.primes > 1 && c->sweep.primes <= MOST_PRIME_TASKS && !must_subtract(c);
}

static void plan(bkt_run *run) {
    const counter *c = run->job->shared;
    if (c->survey->none)
        return;
    if (!run->job->resumable || run->job->limit != UINT64_MAX || !splits_by_prime(c) ||
        c->sweep.nanoseconds < WORTH_SPLITTING) {
        bkt_run_defer(run, (const uint32_t[]){0, 0}, 2, 1);
        return;
    }
    mpz_t modulus;
    mpz_init(modulus);
    bkt_paths_sweep_modulus(&c->sweep, modulus);
    bkt_run_modulus(run, modulus);
    mpz_clear(modulus);
    for (uint32_t index = 0; index < c->sweep.primes; index++)
        bkt_run_defer(run, (const uint32_t[]){index, c->sweep.primes}, 2, 0);
}

static bool valid(const bkt_job *job, bkt_task task) {
    const counter *c = job->shared;
    if (task.size != 2 || c->survey->none)
        return false;
    uint32_t index = task.words[0], primes = task.words[1];
    return primes ? splits_by_prime(c) && primes == c->sweep.primes && index < primes : index == 0;
}

static bool subtract_shorter(bkt_run *run, const bkt_survey *survey, mpz_t count) {
    uint32_t most = survey->least - (survey->paths->moves & ~BKT_MOVES_4 ? 1 : 2);
    bkt_paths_sweep sweep = {0};
    mpz_t shorter;
    mpz_init(shorter);
    bool counted = bkt_paths_table_applies(survey, most)
                       ? bkt_paths_table_count(run, survey, most, shorter)
                       : bkt_paths_sweep_plan(run, survey, most, &sweep) &&
                             bkt_paths_sweep_count(run, &sweep, shorter);
    mpz_sub(count, count, shorter);
    mpz_clear(shorter);
    bkt_paths_sweep_clear(&sweep);
    return counted;
}

static bool count_all(bkt_run *run, const counter *c, mpz_t count) {
    const bkt_survey *survey = c->survey;
    bool counted = bkt_paths_table_applies(survey, survey->most)
                       ? bkt_paths_table_count(run, survey, survey->most, count)
                       : bkt_paths_sweep_count(run, &c->sweep, count);
    return counted && (!must_subtract(c) || subtract_shorter(run, survey, count));
}

static void run_task(bkt_run *run, void *state, bkt_task task) {
    (void)state;
    const counter *c = run->job->shared;
    mpz_t count;
    mpz_init(count);
    if (task.words[1] ? bkt_paths_sweep_count_modulo(run, &c->sweep, task.words[0], count)
                      : count_all(run, c, count))
        bkt_run_count_big(run, count);
    mpz_clear(count);
}

const bkt_solver bkt_paths_counter = {
    .method = "reachability",
    .tasks = "paths/primes",
    .prepare = prepare,
    .release = release,
    .plan = plan,
    .run = run_task,
    .valid = valid,
    .phased = true,
};
