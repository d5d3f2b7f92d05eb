/* A user's model as a problem. */
#include <stdlib.h>

#include "search/solver.h"

#define MAX_CHOICES ((size_t)1 << 28)

typedef struct user_problem {
    bkt_problem base;
    void *(*open)(void *user);
    void *user;
    char *fingerprint;
} user_problem;

static void *open_state(void *problem) {
    const user_problem *self = problem;
    return self->open(self->user);
}

static const bkt_solver *choose(const bkt_job *job) {
    (void)job;
    return &bkt_model_solver;
}

static bool add_fingerprint(const bkt_problem *problem, bkt_fingerprint *fingerprint) {
    const char *text = ((const user_problem *)problem)->fingerprint;
    if (text)
        bkt_fingerprint_bytes(fingerprint, text, strlen(text));
    return text != NULL;
}

static void destroy(bkt_problem *problem) {
    free(((user_problem *)problem)->fingerprint);
    free(problem);
}

static const bkt_problem_kind kind = {
    .name = "model", .choose = choose, .fingerprint = add_fingerprint, .destroy = destroy};

bkt_status bkt_model_problem(const bkt_model *model, void *user, bkt_problem **problem,
                             bkt_error *error) {
    *problem = NULL;
    if (!model || !model->open || !model->close || !model->choices || !model->apply ||
        !model->undo || !model->solved)
        return bkt_fail(error, BKT_BAD_MODEL,
                        "a model needs open, close, choices, apply, undo and solved");
    if (model->max_choices == 0 || model->max_choices > MAX_CHOICES)
        return bkt_fail(error, BKT_BAD_MODEL, "max_choices must be from 1 to %zu", MAX_CHOICES);
    if (model->row && model->max_row == 0)
        return bkt_fail(error, BKT_BAD_MODEL, "a model with `row` needs max_row");
    user_problem *self = malloc(sizeof *self);
    if (!self)
        return bkt_out_of_memory(error);
    *self = (user_problem){
        .base = {.kind = &kind, .model = *model, .value_size = 4, .width = BKT_RAGGED},
        .open = model->open,
        .user = user,
        .fingerprint = model->fingerprint ? strdup(model->fingerprint) : NULL,
    };
    if (model->fingerprint && !self->fingerprint) {
        free(self);
        return bkt_out_of_memory(error);
    }
    self->base.model.open = open_state;
    self->base.model.fingerprint = self->fingerprint;
    *problem = &self->base;
    return BKT_OK;
}
