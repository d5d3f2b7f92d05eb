#include "search/checked_model.h"

#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

#include "search/error.h"
#include "search/picture.h"

/* Room to catch a model that writes more than `max_choices`, before it does harm. */
enum { SPARE_CHOICES = 1024, STEPS_SHOWN = 6 };

typedef struct digest {
    uint64_t choices, bytes, picture;
    bool solved;
} digest;

typedef struct step {
    digest before;
    uint64_t number;
    char name[BKT_LABEL_SIZE];
} step;

typedef struct checked {
    const bkt_model *model;
    void *state;
    bkt_choice *choices;
    bkt_picture picture;
    bkt_buffer steps;
    uint64_t step_count;
    digest present;
    bool present_known, too_large;
    bkt_error fault;
} checked;

static void close_checked(void *state) {
    checked *self = state;
    if (self->state)
        self->model->close(self->state);
    bkt_picture_free(&self->picture);
    bkt_buffer_free(&self->steps);
    free(self->choices);
    free(self);
}

static void *open_checked(void *user) {
    checked *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->model = &((const bkt_problem *)user)->model;
    self->choices = calloc(self->model->max_choices + SPARE_CHOICES, sizeof *self->choices);
    self->state = self->model->open(user);
    if (self->choices && self->state)
        return self;
    close_checked(self);
    return NULL;
}

static size_t list_choices(checked *self) {
    size_t count = self->fault.status ? 0 : self->model->choices(self->state, self->choices);
    if (count <= self->model->max_choices)
        return count;
    bkt_error_set(&self->fault, BKT_BAD_MODEL, 0, "a node has %zu choices, but max_choices is %zu",
                  count, self->model->max_choices);
    return 0;
}

static digest take_digest(checked *self) {
    const bkt_model *model = self->model;
    digest taken = {.solved = model->solved(self->state)};
    taken.choices = XXH3_64bits(self->choices, list_choices(self) * sizeof *self->choices);
    taken.bytes = XXH3_64bits(self->state, model->state_size);
    if (model->describe && !self->too_large) {
        bkt_picture_reset(&self->picture);
        model->describe(self->state, &self->picture);
        self->too_large =
            self->step_count == 0 && bkt_picture_size(&self->picture) > BKT_LARGEST_CHECKED_PICTURE;
        taken.picture = self->too_large ? 0 : bkt_picture_digest(&self->picture);
        if (bkt_picture_failed(&self->picture))
            (void)bkt_out_of_memory(&self->fault);
    }
    return taken;
}

static void name_choice(void *state, bkt_choice choice, char *name) {
    checked *self = state;
    *name = '\0';
    if (self->model->name)
        self->model->name(self->state, choice, name);
    else
        snprintf(name, BKT_LABEL_SIZE, "choice %u", choice);
    bkt_drop_cut_character(name);
}

static void apply(void *state, bkt_choice choice) {
    checked *self = state;
    step *next = self->fault.status ? NULL : bkt_buffer_extend(&self->steps, sizeof *next);
    if (next) {
        next->before = self->present_known ? self->present : take_digest(self);
        next->number = ++self->step_count;
        name_choice(self, choice, next->name);
        self->model->apply(self->state, choice);
        self->present_known = false;
    } else if (!self->fault.status) {
        (void)bkt_out_of_memory(&self->fault);
    }
}

static void blame(checked *self, const step *undone, const char *what) {
    const step *first = (const step *)self->steps.data;
    size_t depth = (size_t)(undone - first);
    bkt_buffer route = {0};
    for (size_t i = depth > STEPS_SHOWN ? depth - STEPS_SHOWN : 0; i < depth; i++)
        bkt_buffer_printf(&route, "%s%s",
                          route.size ? "; "
                          : i        ? "after ... "
                                     : "after ",
                          first[i].name);
    bkt_error_set(&self->fault, BKT_BAD_MODEL, 0,
                  "undo of \"%s\" did not restore %s (step %llu, depth %zu, %s)", undone->name,
                  what, (unsigned long long)undone->number, depth + 1,
                  route.size && !route.failed ? route.data : "at the root");
    bkt_buffer_free(&route);
}

static void undo(void *state, bkt_choice choice) {
    checked *self = state;
    if (self->fault.status)
        return;
    self->model->undo(self->state, choice);
    self->steps.size -= sizeof(step);
    const step *undone = (const step *)(self->steps.data + self->steps.size);
    digest now = self->present = take_digest(self), before = undone->before;
    self->present_known = true;
    const char *what = now.choices != before.choices   ? "the choices"
                       : now.solved != before.solved   ? "whether it is solved"
                       : now.bytes != before.bytes     ? "the state"
                       : now.picture != before.picture ? "the picture of the state"
                                                       : NULL;
    if (what && !self->fault.status)
        blame(self, undone, what);
}

static size_t choices(void *state, bkt_choice *out) {
    checked *self = state;
    size_t count = list_choices(self);
    memcpy(out, self->choices, count * sizeof *out);
    return count;
}

static bool solved(void *state) {
    checked *self = state;
    return !self->fault.status && self->model->solved(self->state);
}

static bool refuse(void *state, bkt_choice choice, char *reason) {
    checked *self = state;
    if (reason)
        *reason = '\0';
    bool refused = self->fault.status ||
                   (self->model->refuse && self->model->refuse(self->state, choice, reason));
    if (reason)
        bkt_drop_cut_character(reason);
    return refused;
}

static size_t row(void *state, uint32_t *values) {
    checked *self = state;
    return self->model->row(self->state, values);
}

static void describe(void *state, bkt_picture *picture) {
    checked *self = state;
    self->model->describe(self->state, picture);
}

bkt_model bkt_checked_model(const bkt_problem *problem) {
    const bkt_model *model = &problem->model;
    return (bkt_model){.open = open_checked,
                       .close = close_checked,
                       .choices = choices,
                       .apply = apply,
                       .undo = undo,
                       .solved = solved,
                       .refuse = refuse,
                       .row = model->row ? row : NULL,
                       .name = name_choice,
                       .describe = model->describe ? describe : NULL,
                       .max_choices = model->max_choices,
                       .max_row = model->max_row};
}

const bkt_error *bkt_checked_fault(const void *state) {
    const checked *self = state;
    return self->fault.status ? &self->fault : NULL;
}
