/* Sampling the size of a search. docs/long-runs.md gives the methods and their accuracy. */
#ifndef BKT_SEARCH_ESTIMATE_H
#define BKT_SEARCH_ESTIMATE_H

#include <math.h>

#include "search/engine.h"

/* Independent estimates of one quantity. The wide type holds the squares of huge counts. */
typedef struct bkt_samples {
    uint64_t count;
    long double sum, squares;
} bkt_samples;

static inline void bkt_samples_add(bkt_samples *samples, long double value) {
    samples->count++;
    samples->sum += value;
    samples->squares += value * value;
}

/* NaN if the samples say nothing: there are none, all are 0, or the mean outgrows a double. One
 * sample alone has an error as large as itself. */
static inline bkt_guess bkt_samples_guess(const bkt_samples *samples) {
    long double count = (long double)samples->count, mean = samples->sum / count;
    if (!(mean > 0) || !isfinite((double)mean))
        return (bkt_guess){NAN, NAN};
    long double variance = fmaxl(samples->squares / count - mean * mean, 0) / (count - 1);
    return (bkt_guess){(double)mean, (double)(samples->count > 1 ? sqrtl(variance) : mean)};
}

/* Each samples until the search stops, as at its time limit. */
void bkt_sample_model(bkt_search *search, bkt_samples *solutions, bkt_samples *nodes);

/* Sets *width to how many threads the tasks can keep busy. */
void bkt_sample_tasks(bkt_search *search, bkt_samples *solutions, bkt_samples *seconds,
                      double *width);

#endif
