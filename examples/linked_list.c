/* Lists the ways to take three items of a linked list, pulling them in batches. */
#include <stdio.h>
#include <stdlib.h>

#include <backtrack/model.h>

enum { TAKE = 3, MOST_ITEMS = 100 };

typedef struct node {
    const char *name;
    const struct node *next;
} node;

/* A choice is how many nodes to pass over before the next one taken. */
typedef struct selection {
    int taken;
    const node *rest[TAKE + 1];
} selection;

static const node *pass_over(const node *from, bkt_choice count) {
    while (count--)
        from = from->next;
    return from;
}

static void *open_selection(void *list) {
    selection *state = calloc(1, sizeof *state);
    if (state)
        state->rest[0] = list;
    return state;
}

static size_t choices(void *state, bkt_choice *out) {
    const selection *at = state;
    int left = 0, needed = TAKE - at->taken, count = 0;
    for (const node *item = at->rest[at->taken]; item; item = item->next)
        left++;
    for (; needed && left - count >= needed; count++)
        out[count] = count;
    return count;
}

static void apply(void *state, bkt_choice skip) {
    selection *at = state;
    at->rest[at->taken + 1] = pass_over(at->rest[at->taken], skip + 1);
    at->taken++;
}

static void undo(void *state, bkt_choice skip) {
    (void)skip;
    ((selection *)state)->taken--;
}

static bool solved(void *state) {
    return ((selection *)state)->taken == TAKE;
}

static void print_row(const node *item, const bkt_batch *batch, size_t row) {
    for (size_t i = 0; i < TAKE; i++, item = item->next) {
        item = pass_over(item, bkt_batch_value(batch, row, i));
        printf("%s%c", item->name, i + 1 < TAKE ? ' ' : '\n');
    }
}

int main(void) {
    node plum = {"plum", NULL}, pear = {"pear", &plum}, fig = {"fig", &pear};
    node list = {"apple", &fig};
    bkt_model model = {open_selection,           free, choices, apply, undo, solved,
                       .max_choices = MOST_ITEMS};
    bkt_problem *problem;
    bkt_search *search = NULL;
    bkt_batch batch;
    bkt_error error;
    bkt_status status = bkt_model_problem(&model, &list, &problem, &error);
    if (!status)
        status = bkt_search_open(problem, NULL, &search, &error);
    while (!status && !(status = bkt_search_next(search, &batch, &error)) && batch.count)
        for (size_t row = 0; row < batch.count; row++)
            print_row(&list, &batch, row);
    if (status)
        fprintf(stderr, "%s\n", error.message);
    bkt_search_close(search, NULL);
    bkt_problem_free(problem);
    return status != BKT_OK;
}
