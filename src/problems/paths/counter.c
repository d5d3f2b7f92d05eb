/* Counts paths without visiting them. Where a method knows no least length, the shorter paths are
 * counted too, and taken away.
 *
 * A task is {index, passes}: one of that many passes of the dense sweep; or {0, 0}: all of it. */
#include "problems/paths/sweep.h"
#include "problems/paths/table.h"

/* A sweep is split from this guess at its time, and into at most this many tasks. */
#define WORTH_SPLITTING 2e7
enum { MOST_TASKS = 1 << 14 };

enum { NANOSECONDS_A_VISIT = 20 };

typedef struct counter {
    bkt_survey *survey;
    bkt_paths_sweep sweep, shorter;
    bool visits; /* the limit comes sooner than a sweep would end */
} counter;

static double nanoseconds(const counter *c) {
    return c->sweep.nanoseconds + c->shorter.nanoseconds;
}

static bool plan_sweeps(bkt_run *run, counter *c) {
    const bkt_survey *survey = c->survey;
    if (!bkt_paths_sweep_plan(run, survey, survey->most, &c->sweep))
        return false;
    if (survey->least == survey->shortest || (survey->hamiltonian && !survey->one_way))
        return true;
    uint32_t most = survey->least - (bkt_paths_has_diagonals(survey->paths) ? 1 : 2);
    if (!bkt_paths_sweep_plan(run, survey, most, &c->shorter))
        return false;
    if (bkt_paths_sweep_raise_least(&c->sweep, survey->least, 2 * nanoseconds(c)))
        bkt_paths_sweep_clear(&c->shorter);
    return true;
}

static void *prepare(bkt_run *run) {
    counter *c = bkt_run_alloc(run, 1, sizeof *c);
    if (c && run->job->limit == UINT64_MAX &&
        !bkt_paths_sweep_may_plan(run, (const bkt_paths *)run->job->problem))
        return c;
    const bkt_survey *survey = c ? c->survey = bkt_survey_new(run) : NULL;
    if (!survey || survey->none || !plan_sweeps(run, c))
        return c;
    c->visits = (double)run->job->limit * NANOSECONDS_A_VISIT < nanoseconds(c);
    if (!c->visits && bkt_paths_sweep_may_fit(run, &c->sweep))
        bkt_paths_sweep_may_fit(run, &c->shorter);
    return c;
}

static void release(void *shared) {
    counter *c = shared;
    bkt_paths_sweep_clear(&c->sweep);
    bkt_paths_sweep_clear(&c->shorter);
    if (c->survey)
        bkt_survey_free(c->survey);
    bkt_run_free(c);
}

/* How many tasks the count can be split into, or 0. */
static uint32_t separate_passes(const counter *c) {
    size_t passes = bkt_passes_total(&c->sweep.passes);
    bool alone = c->sweep.method == BKT_SWEEP_DENSE && c->shorter.method == BKT_SWEEP_NOTHING;
    return alone && passes > 1 && passes <= MOST_TASKS ? (uint32_t)passes : 0;
}

static void plan(bkt_run *run) {
    const counter *c = run->job->shared;
    if (c->survey->none)
        return;
    uint32_t passes = separate_passes(c);
    if (!passes || !run->job->resumable || run->job->limit != UINT64_MAX ||
        nanoseconds(c) < WORTH_SPLITTING) {
        bkt_run_defer(run, (const uint32_t[]){0, 0}, 2, 1);
        return;
    }
    mpz_t modulus;
    mpz_init(modulus);
    bkt_passes_modulus(&c->sweep.passes, modulus);
    bkt_run_modulus(run, modulus);
    mpz_clear(modulus);
    for (uint32_t index = 0; index < passes; index++)
        bkt_run_defer(run, (const uint32_t[]){index, passes}, 2, 0);
}

static bool valid(const bkt_job *job, bkt_task task) {
    const counter *c = job->shared;
    if (task.size != 2 || c->survey->none)
        return false;
    uint32_t index = task.words[0], passes = task.words[1];
    return passes ? passes == separate_passes(c) && index < passes : index == 0;
}

static const bkt_solver *choose_walker(const bkt_job *job) {
    (void)job;
    return &bkt_paths_walker;
}

/* On open ground, the shortest paths alone are often enough. */
static bool count_to_limit(bkt_run *run, const counter *c, mpz_t count) {
    const bkt_survey *survey = c->survey;
    if (survey->least == survey->shortest &&
        !bkt_paths_table_count(run, survey, survey->shortest, count))
        return false;
    if (mpz_cmp_ui(count, run->job->limit) >= 0)
        return true;
    bkt_paths walked = *survey->paths;
    bkt_problem_kind kind = *walked.base.kind;
    kind.choose = choose_walker;
    walked.base.kind = &kind;
    bkt_run_method(run, bkt_paths_walker.method);
    return bkt_run_nested_count(run, &walked.base, run->job->limit, count);
}

static bool count_all(bkt_run *run, const counter *c, mpz_t count) {
    if (c->visits)
        return count_to_limit(run, c, count);
    mpz_t shorter;
    mpz_init(shorter);
    bool counted = bkt_paths_sweep_count(run, &c->shorter, shorter) &&
                   bkt_paths_sweep_count(run, &c->sweep, count);
    mpz_sub(count, count, shorter);
    mpz_clear(shorter);
    return counted;
}

static void run_task(bkt_run *run, void *state, bkt_task task) {
    (void)state;
    const counter *c = run->job->shared;
    bkt_range pass = {task.words[0], task.words[0] + 1};
    mpz_t count;
    mpz_init(count);
    if (task.words[1] ? bkt_passes_count(run, &c->sweep.strip, &c->sweep.passes, pass, count)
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
