/* Walks a plain model and keeps its tree. */
#include <jansson.h>

#include "search/checked_model.h"
#include "search/engine.h"
#include "search/walker.h"
#include "views/terminal.h"
#include "views/tree.h"

#define THRIFTY_ENTRIES 5000000
enum { LONGEST_LABEL = 200 };

typedef struct recorder {
    bkt_tree *tree;
    bkt_run *run;
    bkt_walker walker;
    bkt_picture before, after;
    bkt_buffer scratch;
    uint32_t node; /* the walker's */
    uint64_t solutions, entries_drawn;
} recorder;

static uint32_t intern(recorder *self, const char *string) {
    bkt_tree *tree = self->tree;
    char head[LONGEST_LABEL + 1];
    bool shortened = snprintf(head, sizeof head, "%s", string) > LONGEST_LABEL;
    bkt_drop_cut_character(head);
    self->scratch.size = 0;
    bkt_append_visible(&self->scratch, bkt_text_of(head));
    if (!bkt_buffer_printf(&self->scratch, "%s", shortened ? "…" : ""))
        return 0;
    const char *text = self->scratch.data;
    json_t *known = json_object_get(tree->numbers, text);
    if (known)
        return (uint32_t)json_integer_value(known);
    size_t number = json_array_size(tree->strings);
    if (json_array_append_new(tree->strings, json_string(text)) != 0 ||
        json_object_set_new(tree->numbers, text, json_integer((json_int_t)number)) != 0)
        self->scratch.failed = true;
    return (uint32_t)number;
}

static void describe(recorder *self, bkt_picture *picture) {
    bkt_picture_reset(picture);
    if (self->tree->has_pictures)
        self->walker.model.describe(self->walker.walk.state, picture);
    self->entries_drawn += bkt_picture_size(picture);
}

static bool same_entry(const bkt_picture *before, const bkt_picture *after, size_t index) {
    bkt_picture_entry now = bkt_picture_at(after, index);
    bkt_picture_entry was =
        index < bkt_picture_size(before) ? bkt_picture_at(before, index) : (bkt_picture_entry){0};
    return was.mark == now.mark && was.region == now.region && was.shaded == now.shaded &&
           strcmp(bkt_picture_label(before, was.label), bkt_picture_label(after, now.label)) == 0;
}

static void add_change(recorder *self) {
    const bkt_picture *before = &self->before, *after = &self->after;
    const size_t *old_steps = (size_t *)before->steps.data, *steps = (size_t *)after->steps.data;
    size_t step_count = after->steps.size / sizeof *steps, kept = 0;
    while (kept < step_count && kept < before->steps.size / sizeof *steps &&
           old_steps[kept] == steps[kept])
        kept++;
    uint32_t header[BKT_CHANGE_HEADER] = {
        [BKT_CHANGE_COLUMNS] = (uint32_t)after->columns,
        [BKT_CHANGE_STYLE] = after->style,
        [BKT_CHANGE_SIZE] = (uint32_t)bkt_picture_size(after),
        [BKT_CHANGE_STEPS_KEPT] = (uint32_t)kept,
        [BKT_CHANGE_STEPS] = (uint32_t)(step_count - kept),
    };
    bkt_buffer *changes = &self->tree->changes;
    size_t start = changes->size;
    bkt_buffer_extend(changes, sizeof header);
    for (uint32_t index = 0; index < header[BKT_CHANGE_SIZE]; index++)
        if (!same_entry(before, after, index)) {
            bkt_picture_entry entry = bkt_picture_at(after, index);
            uint32_t words[BKT_CHANGE_ENTRY_WORDS] = {
                index, intern(self, bkt_picture_label(after, entry.label)), entry.mark,
                entry.region, entry.shaded};
            bkt_buffer_append(changes, words, sizeof words);
            header[BKT_CHANGE_ENTRIES]++;
        }
    for (size_t step = kept; step < step_count; step++)
        bkt_buffer_append(changes, &(uint32_t){(uint32_t)steps[step]}, sizeof(uint32_t));
    if (!changes->failed)
        memcpy(changes->data + start, header, sizeof header);
}

static bool add_node(recorder *self, bkt_node node) {
    bkt_tree *tree = self->tree;
    if (!bkt_buffer_append(&tree->nodes, &node, sizeof node) || tree->changes.failed ||
        self->scratch.failed || bkt_picture_failed(&self->before) ||
        bkt_picture_failed(&self->after)) {
        bkt_run_out_of_memory(self->run);
        return false;
    }
    tree->count++;
    return true;
}

/* Records the node that the walker has just reached. */
static bool add_state(recorder *self, const char *name) {
    bkt_tree *tree = self->tree;
    describe(self, &self->after);
    if (tree->count == 0 && bkt_picture_size(&self->after) > BKT_LARGEST_CHECKED_PICTURE) {
        tree->has_pictures = false;
        bkt_picture_reset(&self->after);
    }
    bool solved = self->walker.model.solved(self->walker.walk.state);
    bkt_node node = {.parent = self->node,
                     .depth = (uint32_t)bkt_walker_depth(&self->walker),
                     .kind = solved ? BKT_NODE_SOLUTION : BKT_NODE_BRANCH,
                     .change = tree->changes.size / sizeof(uint32_t)};
    node.name = intern(self, name);
    node.note = intern(self, bkt_picture_label(&self->after, self->after.caption));
    add_change(self);
    self->solutions += solved;
    self->node = (uint32_t)tree->count;
    return add_node(self, node);
}

static bool try_choice(recorder *self) {
    bkt_walker *walker = &self->walker;
    bkt_choice choice = *walker->walk.top->next;
    char name[BKT_LABEL_SIZE], reason[BKT_LABEL_SIZE];
    walker->model.name(walker->walk.state, choice, name);
    if (!walker->model.refuse(walker->walk.state, choice, reason)) {
        describe(self, &self->before);
        return bkt_walker_descend(walker, self->run) && add_state(self, name);
    }
    walker->walk.top->next++;
    bkt_node node = {self->node, (uint32_t)bkt_walker_depth(walker) + 1, .kind = BKT_NODE_PRUNED};
    node.name = intern(self, name);
    node.note = intern(self, *reason ? reason : "refused");
    return add_node(self, node);
}

static void walk(recorder *self, uint64_t limit, size_t most_nodes, bool thrifty) {
    bkt_tree *tree = self->tree;
    bkt_walker *walker = &self->walker;
    intern(self, "");
    if (!bkt_walker_list(walker, self->run) || !add_state(self, "start"))
        return;
    while (bkt_walker_sound(walker, self->run) && !bkt_run_stopped(self->run)) {
        const bkt_frame *top = walker->walk.top;
        if (top->next == top->end) {
            if (top == walker->frames)
                return;
            bkt_walker_ascend(walker);
            self->node = bkt_tree_node(tree, self->node)->parent;
        } else if (limit && self->solutions >= limit) {
            bkt_buffer_printf(&tree->ending, "It ends at the limit of %llu solution%s.",
                              (unsigned long long)limit, limit == 1 ? "" : "s");
            return;
        } else if (tree->count >= most_nodes ||
                   (thrifty && self->entries_drawn > THRIFTY_ENTRIES)) {
            bkt_tree_cut(tree, tree->count);
            return;
        } else if (!try_choice(self)) {
            return;
        }
    }
}

bkt_status bkt_tree_record(bkt_tree *tree, const bkt_problem *problem, const bkt_options *options,
                           size_t most_nodes, bool thrifty, bkt_error *error) {
    tree->strings = json_array();
    tree->numbers = json_object();
    if (!tree->strings || !tree->numbers)
        return bkt_out_of_memory(error);
    bkt_request request = {.options = {.check = true,
                                       .time_limit = options->time_limit,
                                       .memory_limit = options->memory_limit,
                                       .cancel = options->cancel,
                                       .progress = options->progress,
                                       .user = options->user}};
    bkt_search *search;
    bkt_status status = bkt_search_start(problem, &request, &search, error);
    if (status)
        return status;
    recorder self = {.tree = tree, .run = &search->caller.run};
    tree->has_pictures = problem->model.describe != NULL;
    if (bkt_walker_open(&self.walker, self.run, true))
        walk(&self, options->limit, most_nodes, thrifty);
    bkt_walker_close(&self.walker);
    bkt_picture_free(&self.before);
    bkt_picture_free(&self.after);
    bkt_buffer_free(&self.scratch);
    status = search->failure.status;
    if (status && error)
        *error = search->failure;
    if (status == BKT_BAD_MODEL) {
        bkt_buffer_puts(&tree->ending, "It ends at a fault in the model: ");
        bkt_append_visible(&tree->ending, bkt_text_of(search->failure.message));
    }
    bkt_search_close(search, NULL);
    return status;
}
