#include "problems/cover/problem.h"

#include <stdlib.h>

#include "problems/cover/solver.h"
#include "problems/cover/sort.h"

static size_t sorted_row(const void *user, const uint32_t *options, size_t count,
                         uint32_t *values) {
    bkt_cover_sort(options, count, bkt_cover_view(user).option_count, values);
    return count;
}

static void *prepare(bkt_run *run) {
    const bkt_cover_puzzle *puzzle = (const bkt_cover_puzzle *)run->job->problem;
    return bkt_cover_prepare(run, &(bkt_cover_job){.cover = puzzle->cover,
                                                   .row = sorted_row,
                                                   .user = puzzle->cover,
                                                   .max_row = puzzle->problem.model.max_row,
                                                   .methods = puzzle->methods});
}

static const bkt_solver *choose(const bkt_job *job) {
    static const bkt_solver solver = BKT_COVER_SOLVER("cover/options", prepare);
    (void)job;
    return &solver;
}

static bool identify(const bkt_problem *problem, bkt_fingerprint *fingerprint) {
    bkt_cover_instance instance = bkt_cover_view(((const bkt_cover_puzzle *)problem)->cover);
    bkt_fingerprint_number(fingerprint,
                           (uint64_t)instance.item_count << 32 | instance.option_count);
    for (uint32_t item = 0; item < instance.item_count; item++) {
        bkt_cover_item bounds = instance.items[item];
        /* No primary item has its lower bound above its upper. */
        bkt_fingerprint_number(fingerprint, bounds.secondary
                                                ? (uint64_t)1 << 32
                                                : (uint64_t)bounds.low << 32 | bounds.high);
    }
    for (uint32_t option = 0; option < instance.option_count; option++) {
        bkt_fingerprint_number(fingerprint, instance.starts[option + 1]);
        for (uint32_t e = instance.starts[option]; e < instance.starts[option + 1]; e++)
            bkt_fingerprint_number(fingerprint, (uint64_t)instance.entry_colours[e] << 32 |
                                                    instance.entry_items[e]);
    }
    return true;
}

static void draw(const bkt_problem *problem, const bkt_batch *batch, size_t row,
                 bkt_picture *picture) {
    for (size_t k = 0; k < bkt_batch_length(batch, row); k++)
        bkt_cover_draw_option(((const bkt_cover_puzzle *)problem)->cover,
                              bkt_batch_value(batch, row, k), picture);
}

static void destroy(bkt_problem *problem) {
    bkt_cover_free(((bkt_cover_puzzle *)problem)->cover);
    free(problem);
}

static const bkt_problem_kind kind = {
    .name = "cover", .choose = choose, .fingerprint = identify, .draw = draw, .destroy = destroy};

bkt_status bkt_cover_adopt(bkt_cover *cover, bkt_problem **problem, bkt_error *error) {
    *problem = NULL;
    bkt_cover_puzzle *puzzle = bkt_cover_failed(cover) ? NULL : calloc(1, sizeof *puzzle);
    if (!puzzle) {
        bkt_cover_free(cover);
        return bkt_out_of_memory(error);
    }
    puzzle->cover = cover;
    puzzle->problem = (bkt_problem){
        .kind = &kind,
        .model = bkt_cover_model(cover),
        .value_size = bkt_value_size(bkt_cover_view(cover).option_count),
        .width = BKT_RAGGED,
    };
    *problem = &puzzle->problem;
    return BKT_OK;
}

bkt_status bkt_cover_problem(const bkt_cover *cover, bkt_problem **problem, bkt_error *error) {
    return bkt_cover_adopt(bkt_cover_failed(cover) ? NULL : bkt_cover_copy(cover), problem, error);
}
