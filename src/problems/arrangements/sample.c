/* Uniform samples: distinct ranks are drawn one after another, and tasks are ranges of draws. */
#include <stdlib.h>

#include "problems/arrangements/arrangements.h"
#include "problems/arrangements/numbering.h"
#include "search/random.h"

enum { SLICE_VALUES = 4096 };

typedef struct draws {
    uint64_t count;
    size_t words;     /* in a rank */
    uint64_t ranks[]; /* each with its low word first */
} draws;

static void import_rank(mpz_t rank, const uint64_t *words, size_t count) {
    mpz_import(rank, count, -1, sizeof *words, 0, 0, words);
}

/* Draws bits until they are below the total, which has no bias. */
static void draw_rank(bkt_random *random, const mpz_t total, uint64_t *words, size_t count,
                      mpz_t rank) {
    unsigned spare_bits = (unsigned)(64 * count - mpz_sizeinbase(total, 2));
    do {
        for (size_t i = 0; i < count; i++)
            words[i] = bkt_random_next(random);
        words[count - 1] >>= spare_bits;
        import_rank(rank, words, count);
    } while (mpz_cmp(rank, total) >= 0);
}

static void draw_distinct(bkt_run *run, draws *sample, const mpz_t total) {
    size_t slots = 2 * sample->count + 1, words = sample->words;
    const uint64_t **seen = bkt_run_alloc(run, slots, sizeof *seen);
    bkt_random random = bkt_random_stream(bkt_arrangements_of(run)->seed, 0);
    mpz_t rank;
    mpz_init(rank);
    for (uint64_t kept = 0; seen && kept < sample->count && !bkt_run_stopped(run);) {
        uint64_t *drawn = sample->ranks + kept * words;
        draw_rank(&random, total, drawn, words, rank);
        size_t slot = bkt_mix(*drawn) % slots;
        while (seen[slot] && memcmp(seen[slot], drawn, words * sizeof *drawn) != 0)
            slot = (slot + 1) % slots;
        if (!seen[slot]) {
            seen[slot] = drawn;
            kept++;
        }
    }
    mpz_clear(rank);
    bkt_run_free(seen);
}

static void *prepare(bkt_run *run) {
    const bkt_arrangements *arrangements = bkt_arrangements_of(run);
    bkt_numbering *numbering = bkt_numbering_new(&arrangements->shape, run);
    if (!numbering)
        return NULL;
    mpz_srcptr total = bkt_numbering_total(numbering);
    uint64_t count =
        arrangements->sample < run->job->limit ? arrangements->sample : run->job->limit;
    if (mpz_cmp_ui(total, count) < 0)
        count = mpz_get_ui(total);
    size_t words = (mpz_sizeinbase(total, 2) + 63) / 64;
    draws *sample = NULL;
    if (bkt_run_needs(run, (double)count * (double)(words + 2) * sizeof(uint64_t)))
        sample = bkt_run_alloc(run, 1, sizeof *sample + count * words * sizeof(uint64_t));
    if (sample) {
        sample->count = count;
        sample->words = words;
        draw_distinct(run, sample, total);
    }
    bkt_numbering_free(numbering);
    return sample;
}

static void plan(bkt_run *run) {
    const draws *sample = run->job->shared;
    bkt_run_defer_range(run, (bkt_range){0, sample->count}, sample->count);
}

static void *open_numbering(bkt_run *run) {
    return bkt_numbering_new(&bkt_arrangements_of(run)->shape, run);
}

static void close_numbering(void *numbering) {
    bkt_numbering_free(numbering);
}

static void run_draws(bkt_run *run, void *numbering, bkt_task task) {
    const bkt_arrangements *arrangements = bkt_arrangements_of(run);
    const draws *sample = run->job->shared;
    uint32_t *items = malloc((arrangements->shape.most + 1) * sizeof *items);
    if (!items) {
        bkt_run_out_of_memory(run);
        return;
    }
    mpz_t rank;
    mpz_init(rank);
    bkt_range range = bkt_task_range(task);
    uint64_t piece = SLICE_VALUES / (arrangements->shape.most + 1) + 1;
    bool going = true;
    for (uint64_t done = 0; going && done < piece && range.begin < range.end; done++) {
        bkt_prefix row;
        import_rank(rank, sample->ranks + range.begin++ * sample->words, sample->words);
        going = !bkt_run_stopped(run) && bkt_unrank(numbering, run, rank, &row);
        for (uint32_t i = 0; going && i < row.size; i++)
            items[i] = arrangements->item_of_kind[row.kinds[i]];
        going = going && bkt_run_solution(run, items, row.size);
    }
    if (going)
        bkt_run_defer_range(run, range, piece);
    mpz_clear(rank);
    free(items);
}

static bool valid(const bkt_job *job, bkt_task task) {
    return bkt_task_is_range(task, ((const draws *)job->shared)->count);
}

const bkt_solver bkt_arrangements_sample = {.method = "drawn ranks",
                                            .tasks = "arrangements/draws",
                                            .prepare = prepare,
                                            .release = bkt_run_free,
                                            .plan = plan,
                                            .open = open_numbering,
                                            .close = close_numbering,
                                            .run = run_draws,
                                            .split = bkt_range_split,
                                            .valid = valid};
