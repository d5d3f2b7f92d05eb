/* The plain search: go through the amounts in the user's order, and take some. A choice is the
 * slot to take next. It knows nothing of the pool but how long a match can be. */
#include <stdlib.h>

#include "problems/sums/sums.h"

typedef struct slot {
    bkt_sums_item item;
    int64_t gain, loss; /* the most that the slots from here on can add, and take away */
    uint32_t required;  /* the first slot from here on that every match has, or slot_count */
} slot;

typedef struct state {
    int64_t sum;
    size_t size; /* what undo restores ends here */
    const bkt_sums_problem *problem;
    slot *slots;
    uint32_t *taken;
} state;

static size_t longest_match(const bkt_sums_problem *problem) {
    const bkt_sums_terms *terms = &problem->terms;
    if (terms->repeat)
        return (size_t)problem->pool.max_size + problem->pool.fixed_count;
    return (size_t)bkt_sums_min(terms->slot_count, terms->max_size);
}

static void fill_slots(const bkt_sums_terms *terms, slot *slots) {
    for (const bkt_sums_item *item = terms->items; item < terms->items + terms->item_count; item++)
        for (uint32_t copy = 0; copy < bkt_sums_slots(item); copy++)
            slots[item->slot + copy].item = *item;
    slots[terms->slot_count].required = terms->slot_count;
    for (uint32_t at = terms->slot_count; at-- > 0;) {
        const bkt_sums_item *item = &slots[at].item;
        int64_t amount = item->most ? item->amount : 0;
        if (terms->repeat && amount)
            amount = amount > 0 ? 2 * BKT_SUMS_MAX_TOTAL : -2 * BKT_SUMS_MAX_TOTAL;
        slots[at].gain = bkt_sums_min(slots[at + 1].gain + bkt_sums_max(amount, 0), BKT_SUMS_FAR);
        slots[at].loss = bkt_sums_min(slots[at + 1].loss - bkt_sums_min(amount, 0), BKT_SUMS_FAR);
        slots[at].required = item->least ? at : slots[at + 1].required;
    }
}

static void close_state(void *opaque) {
    state *self = opaque;
    free(self->slots);
    free(self->taken);
    free(self);
}

static void *open_state(void *user) {
    state *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->problem = user;
    self->slots = calloc(self->problem->terms.slot_count + 1, sizeof *self->slots);
    self->taken = calloc(longest_match(self->problem) + 1, sizeof *self->taken);
    if (!self->slots || !self->taken) {
        close_state(self);
        return NULL;
    }
    fill_slots(&self->problem->terms, self->slots);
    return self;
}

/* The first slot that is neither taken nor passed over. */
static uint32_t first_new(const state *self) {
    return self->size ? self->taken[self->size - 1] + 1 : 0;
}

static size_t list_choices(void *opaque, bkt_choice *choices) {
    const state *self = opaque;
    const bkt_sums_terms *terms = &self->problem->terms;
    size_t count = 0;
    if (self->size == longest_match(self->problem))
        return 0;
    for (uint32_t at = first_new(self) - (terms->repeat && self->size); at < terms->slot_count;
         at++)
        if (self->slots[at].item.most)
            choices[count++] = at;
    return count;
}

static const char *label_of(const bkt_sums_problem *problem, uint32_t index, char *text) {
    return problem->labels ? problem->labels[index]
                           : bkt_sums_write(&problem->terms, problem->terms.amounts[index], text);
}

static bool refuse_sum(const state *self, uint32_t at, char *reason) {
    const bkt_sums_terms *terms = &self->problem->terms;
    static const slot nothing = {0};
    bool last = self->size + 1 == longest_match(self->problem);
    const slot *rest = last ? &nothing : &self->slots[at + !terms->repeat];
    int64_t sum = self->sum + self->slots[at].item.amount;
    /* No part of a match goes this far, so repeats never overflow. */
    bool over = sum - rest->loss > terms->high || sum > 2 * BKT_SUMS_MAX_TOTAL;
    if (!over && sum + rest->gain >= terms->low && sum >= -2 * BKT_SUMS_MAX_TOTAL)
        return false;
    char text[BKT_DECIMAL_CHARS], bound[BKT_DECIMAL_CHARS];
    if (reason)
        snprintf(reason, BKT_LABEL_SIZE, "sum %s %s %s", bkt_sums_write(terms, sum, text),
                 !over           ? "cannot reach"
                 : terms->strict ? "is not below"
                                 : "is above",
                 bkt_sums_write(terms, over ? terms->high + terms->strict : terms->low, bound));
    return true;
}

static bool refuse(void *opaque, bkt_choice at, char *reason) {
    const state *self = opaque;
    const bkt_sums_terms *terms = &self->problem->terms;
    uint32_t start = first_new(self);
    const char *why = NULL;
    if (at > start && self->slots[at].item.slot != at)
        why = "same as its sibling";
    else if (at > self->slots[start].required)
        why = "passes over an included row";
    else if (!terms->repeat && self->size + (terms->slot_count - at) < terms->min_size)
        why = "too few items are left";
    if (why && reason)
        snprintf(reason, BKT_LABEL_SIZE, "%s", why);
    return why || refuse_sum(self, at, reason);
}

static void apply(void *opaque, bkt_choice at) {
    state *self = opaque;
    self->taken[self->size++] = at;
    self->sum += self->slots[at].item.amount;
}

static void undo(void *opaque, bkt_choice at) {
    state *self = opaque;
    self->size--;
    self->sum -= self->slots[at].item.amount;
}

static bool solved(void *opaque) {
    const state *self = opaque;
    const bkt_sums_terms *terms = &self->problem->terms;
    return self->sum >= terms->low && self->sum <= terms->high && self->size >= terms->min_size &&
           self->size <= terms->max_size &&
           self->slots[first_new(self)].required == terms->slot_count;
}

static size_t write_row(void *opaque, uint32_t *values) {
    const state *self = opaque;
    for (size_t i = 0; i < self->size; i++)
        values[i] = self->problem->terms.index[self->taken[i]];
    return self->size;
}

static void name(void *opaque, bkt_choice at, char *text) {
    const bkt_sums_problem *problem = ((const state *)opaque)->problem;
    char amount[BKT_DECIMAL_CHARS];
    snprintf(text, BKT_LABEL_SIZE, "take %s", label_of(problem, problem->terms.index[at], amount));
    bkt_drop_cut_character(text);
}

static void draw_item(const bkt_sums_problem *problem, uint32_t index, bkt_picture *picture) {
    char text[BKT_DECIMAL_CHARS];
    if (problem->labels && problem->terms.distinct)
        bkt_picture_item(picture, BKT_MARK_CHOSEN, "%s (%s)", problem->labels[index],
                         bkt_sums_write(&problem->terms, problem->terms.amounts[index], text));
    else
        bkt_picture_item(picture, BKT_MARK_CHOSEN, "%s", label_of(problem, index, text));
}

static void draw_sum(const bkt_sums_problem *problem, int64_t sum, bkt_picture *picture) {
    char text[BKT_DECIMAL_CHARS];
    bkt_picture_caption(picture, "sum %s", bkt_sums_write(&problem->terms, sum, text));
}

static void describe(void *opaque, bkt_picture *picture) {
    const state *self = opaque;
    for (size_t i = 0; i < self->size; i++)
        draw_item(self->problem, self->problem->terms.index[self->taken[i]], picture);
    draw_sum(self->problem, self->sum, picture);
}

void bkt_sums_draw(const bkt_problem *problem, const bkt_batch *batch, size_t row,
                   bkt_picture *picture) {
    for (size_t i = 0; i < bkt_batch_length(batch, row); i++)
        draw_item(bkt_sums_of(problem), bkt_batch_value(batch, row, i), picture);
    draw_sum(bkt_sums_of(problem), bkt_sums_total(bkt_sums_of(problem), batch, row), picture);
}

bkt_model bkt_sums_model(const bkt_sums_problem *problem) {
    return (bkt_model){
        .open = open_state,
        .close = close_state,
        .choices = list_choices,
        .apply = apply,
        .undo = undo,
        .solved = solved,
        .refuse = refuse,
        .row = write_row,
        .name = name,
        .describe = describe,
        .max_choices = problem->terms.slot_count + 1,
        .max_row = longest_match(problem) + 1,
        .state_size = offsetof(state, problem),
    };
}
