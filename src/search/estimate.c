/* An estimate from three sources: the search itself, in case it is short; the plain model's tree;
 * and the real solver's tasks. */
#include "search/estimate.h"

#include <stdlib.h>

#define DEFAULT_SECONDS 3.0

/* Shares of the time. */
#define TRIAL 0.1
#define MODEL 0.3
#define TASKS 0.6

/* Relative errors that are assumed: of the pace of a listing's start as that of the rest, and of a
 * shard as an even part. */
#define PACE_ERROR 0.4
#define SHARD_ERROR 0.15

static const bkt_guess unknown = {NAN, NAN};

/* Running out of time is how sampling ends, and a search too large for memory still has a size. */
static bkt_status serious(bkt_status status) {
    return status == BKT_TIME_LIMIT || status == BKT_MEMORY_LIMIT ? BKT_OK : status;
}

/* Keeps the guess with the smaller relative error. An error of half the value means that a few
 * samples carry the whole sum, and then the truth may be many times larger. */
static void offer(bkt_guess *best, bkt_guess guess) {
    if (guess.error < guess.value / 2 &&
        (isnan(best->value) || guess.error * best->value < best->error * guess.value))
        *best = guess;
}

/* If a listing is stopped, *pace is its seconds a solution. */
static bkt_status try_whole(const bkt_problem *problem, bkt_request request, bkt_estimate *estimate,
                            double *pace, bkt_error *error) {
    bkt_result result;
    bkt_status status = bkt_search_whole(problem, &request, NULL, NULL, &result, error);
    if (!status) {
        estimate->solutions = (bkt_guess){strtod(result.count, NULL), 0};
        estimate->seconds = (bkt_guess){result.seconds, 0};
    } else if (!request.counting && result.count64) {
        *pace = result.seconds / (double)result.count64;
    }
    bkt_result_clear(&result);
    return serious(status);
}

static bkt_status end_sampling(bkt_search *search, bkt_error *error) {
    if (error)
        *error = search->failure;
    bkt_status status = serious(search->failure.status);
    bkt_search_finish(search, NULL);
    return status;
}

static bkt_status from_model(const bkt_problem *problem, bkt_request request,
                             bkt_estimate *estimate, bkt_error *error) {
    request.options.plain = true;
    request.options.threads = 1;
    bkt_search *search;
    bkt_status status = bkt_search_start(problem, &request, &search, error);
    if (status)
        return serious(status);
    bkt_samples solutions = {0}, nodes = {0};
    bkt_sample_model(search, &solutions, &nodes);
    offer(&estimate->solutions, bkt_samples_guess(&solutions));
    offer(&estimate->nodes, bkt_samples_guess(&nodes));
    estimate->probes += nodes.count;
    return end_sampling(search, error);
}

/* Unless the caller has `limited` the time, a solver that is slow to set out takes none of the
 * samples' share. */
static bkt_status from_tasks(const bkt_problem *problem, bkt_request request, bool limited,
                             bkt_estimate *estimate, bkt_error *error) {
    unsigned threads = request.options.threads ? request.options.threads : bkt_machine_processors();
    request.options.threads = 1;
    request.resumable = true;
    double sampling = request.options.time_limit;
    if (!limited)
        request.options.time_limit = DEFAULT_SECONDS;
    bkt_search *search;
    bkt_status status = bkt_search_start(problem, &request, &search, error);
    if (status)
        return serious(status);
    double setting_out = bkt_now() - search->start, width;
    if (!limited)
        search->deadline = bkt_now() + sampling;
    bkt_samples solutions = {0}, seconds = {0};
    bkt_sample_tasks(search, &solutions, &seconds, &width);

    const bkt_tally *tally = &search->tally;
    bkt_guess guess = bkt_samples_guess(&solutions);
    if (mpz_sgn(tally->modulus) == 0)
        offer(&estimate->solutions,
              (bkt_guess){(mpz_get_d(tally->sum) + guess.value) / tally->divisor,
                          guess.error / tally->divisor});
    double busy = search->solver->phased ? threads : fmax(1, fmin(threads, width));
    busy = search->solver->solitary ? 1 : busy;
    guess = bkt_samples_guess(&seconds);
    estimate->seconds = (bkt_guess){setting_out + guess.value / busy, guess.error / busy};
    estimate->probes += seconds.count;
    return end_sampling(search, error);
}

static void scale(bkt_guess *guess, double factor) {
    guess->value *= factor;
    guess->error *= factor;
}

/* A limit and a shard are each taken for a fair part of the whole search. */
static void take_part(const bkt_options *options, bkt_estimate *estimate) {
    double part = options->shards ? 1.0 / options->shards : 1;
    bool limited = options->limit && (double)options->limit < estimate->solutions.value;
    if (limited)
        part = (double)options->limit / estimate->solutions.value;
    scale(&estimate->solutions, part);
    scale(&estimate->nodes, part);
    scale(&estimate->seconds, part);
    if (limited)
        estimate->solutions = (bkt_guess){(double)options->limit, 0};
    else if (options->shards > 1)
        estimate->solutions.error =
            hypot(estimate->solutions.error, SHARD_ERROR * estimate->solutions.value);
}

/* The pace at which a listing began tells more than samples that disagree, and more of its first
 * solutions than samples of the whole. */
static void use_pace(double pace, const bkt_options *options, bkt_estimate *estimate) {
    double seconds = pace * estimate->solutions.value;
    bool limited = (double)options->limit == estimate->solutions.value;
    if (seconds > 0 && (limited || isinf(seconds) ||
                        !(estimate->seconds.error < PACE_ERROR * estimate->seconds.value)))
        estimate->seconds = (bkt_guess){seconds, PACE_ERROR * seconds};
}

bkt_status bkt_estimate_request(const bkt_problem *problem, const bkt_request *request,
                                bkt_estimate *estimate, bkt_error *error) {
    *estimate = (bkt_estimate){unknown, unknown, unknown, 0};
    double seconds = request->options.time_limit ? request->options.time_limit : DEFAULT_SECONDS;
    bkt_request part = *request;
    part.options.checkpoint = NULL;
    part.options.limit = part.options.shard = part.options.shards = 0;
    part.options.check = false;
    part.options.time_limit = TRIAL * seconds;

    bkt_request count = {.options = part.options, .counting = true};
    double pace = NAN;
    bkt_status status = try_whole(problem, count, estimate, &pace, error);
    if (!status && !request->counting) {
        estimate->seconds = unknown;
        status = try_whole(problem, part, estimate, &pace, error);
    }
    count.options.time_limit = MODEL * seconds;
    if (!status && problem->model.open)
        status = from_model(problem, count, estimate, error);
    part.options.time_limit = TASKS * seconds;
    if (!status && isnan(estimate->seconds.value))
        status = from_tasks(problem, part, request->options.time_limit != 0, estimate, error);
    take_part(&request->options, estimate);
    use_pace(pace, &request->options, estimate);
    if (isinf(estimate->solutions.value))
        estimate->solutions = unknown;
    if (isinf(estimate->seconds.value))
        estimate->seconds = unknown;
    return status;
}

bkt_status bkt_estimate_search(const bkt_problem *problem, const bkt_options *options, bool listing,
                               bkt_estimate *estimate, bkt_error *error) {
    bkt_request request = {.options = options ? *options : (bkt_options){0}, .counting = !listing};
    return bkt_estimate_request(problem, &request, estimate, error);
}
