/* The plain search for a cover. It branches on an item that is not covered often enough, and a
 * choice rules out that item's earlier options, so no set of options is reached twice. Once every
 * item has enough, any option that still fits may be added in the same way. */
#include <stdio.h>
#include <stdlib.h>

#include "problems/cover/problem.h"
#include "problems/cover/sort.h"

#define NO_ITEM UINT32_MAX

typedef struct {
    const bkt_cover *cover;
    bkt_cover_instance instance;
    uint32_t depth;
    uint32_t *chosen;
    uint32_t *closed_at; /* of each option: the depth that used it or ruled it out, or 0 */
    uint32_t *covers;    /* of each item: the chosen options that hold it */
    uint32_t *colours;   /* of each covered item */
    uint32_t *sizes;     /* scratch, for each item */
    uint32_t numbers[];
} state;

static void *open_state(void *user) {
    const bkt_cover *cover = ((const bkt_cover_puzzle *)user)->cover;
    bkt_cover_instance instance = bkt_cover_view(cover);
    size_t options = instance.option_count;
    size_t items = instance.item_count;
    state *s = calloc(1, sizeof *s + (2 * options + 3 * items) * sizeof *s->numbers);
    if (s) {
        s->cover = cover;
        s->instance = instance;
        s->chosen = s->numbers;
        s->closed_at = s->chosen + options;
        s->covers = s->closed_at + options;
        s->colours = s->covers + items;
        s->sizes = s->colours + items;
    }
    return s;
}

/* An item of the option that cannot take it, or NO_ITEM. */
static uint32_t clash(const state *s, uint32_t option) {
    for (uint32_t e = s->instance.starts[option]; e < s->instance.starts[option + 1]; e++) {
        uint32_t item = s->instance.entry_items[e];
        uint32_t colour = s->instance.entry_colours[e];
        if (s->covers[item] >= s->instance.items[item].high &&
            (!colour || colour != s->colours[item]))
            return item;
    }
    return NO_ITEM;
}

/* Whether an option holds an item; for NO_ITEM, any primary one. */
static bool holds(const state *s, uint32_t option, uint32_t item) {
    for (uint32_t e = s->instance.starts[option]; e < s->instance.starts[option + 1]; e++) {
        uint32_t held = s->instance.entry_items[e];
        if (item == NO_ITEM ? !s->instance.items[held].secondary : held == item)
            return true;
    }
    return false;
}

static int64_t need(const state *s, uint32_t item) {
    return (int64_t)s->instance.items[item].low - s->covers[item];
}

/* The item in need that has the fewest options to spare, or NO_ITEM. */
static uint32_t branching_item(state *s) {
    const bkt_cover_instance *instance = &s->instance;
    memset(s->sizes, 0, instance->item_count * sizeof *s->sizes);
    for (uint32_t option = 0; option < instance->option_count; option++) {
        if (s->closed_at[option] || clash(s, option) != NO_ITEM)
            continue;
        for (uint32_t e = instance->starts[option]; e < instance->starts[option + 1]; e++)
            s->sizes[instance->entry_items[e]]++;
    }
    uint32_t best = NO_ITEM;
    for (uint32_t item = 0; item < instance->item_count; item++) {
        if (need(s, item) > 0 &&
            (best == NO_ITEM || s->sizes[item] - need(s, item) < s->sizes[best] - need(s, best)))
            best = item;
    }
    return best;
}

static size_t list_choices(void *opened, bkt_choice *choices) {
    state *s = opened;
    uint32_t item = branching_item(s);
    size_t count = 0;
    for (uint32_t option = 0; option < s->instance.option_count; option++) {
        /* At a solution, the options that clash would be nearly all of them. */
        bool shown = item != NO_ITEM || clash(s, option) == NO_ITEM;
        if (shown && !s->closed_at[option] && holds(s, option, item))
            choices[count++] = option;
    }
    return count;
}

static bool refuse(void *opened, bkt_choice option, char *reason) {
    const state *s = opened;
    uint32_t item = clash(s, option);
    if (item != NO_ITEM && reason) {
        uint32_t k = s->depth;
        while (k > 0 && !holds(s, s->chosen[k - 1], item))
            k--;
        if (k == 0)
            snprintf(reason, BKT_LABEL_SIZE, "holds an item that is never covered");
        else if (s->instance.items[item].high > 1)
            snprintf(reason, BKT_LABEL_SIZE, "option %u filled an item", s->chosen[k - 1] + 1);
        else
            snprintf(reason, BKT_LABEL_SIZE, "clashes with option %u", s->chosen[k - 1] + 1);
    }
    return item != NO_ITEM;
}

static void apply(void *opened, bkt_choice option) {
    state *s = opened;
    uint32_t item = branching_item(s);
    s->chosen[s->depth++] = option;
    for (uint32_t other = 0; other <= option; other++) {
        bool repeats = item == NO_ITEM || s->instance.items[item].high > 1;
        if (!s->closed_at[other] && (other == option || (repeats && holds(s, other, item))))
            s->closed_at[other] = s->depth;
    }
    for (uint32_t e = s->instance.starts[option]; e < s->instance.starts[option + 1]; e++) {
        s->covers[s->instance.entry_items[e]]++;
        s->colours[s->instance.entry_items[e]] = s->instance.entry_colours[e];
    }
}

static void undo(void *opened, bkt_choice option) {
    state *s = opened;
    for (uint32_t e = s->instance.starts[option]; e < s->instance.starts[option + 1]; e++)
        s->covers[s->instance.entry_items[e]]--;
    for (uint32_t other = 0; other <= option; other++) {
        if (s->closed_at[other] == s->depth)
            s->closed_at[other] = 0;
    }
    s->depth--;
}

static uint32_t items_in_need(const state *s) {
    uint32_t count = 0;
    for (uint32_t item = 0; item < s->instance.item_count; item++)
        count += need(s, item) > 0;
    return count;
}

static bool solved(void *opened) {
    return items_in_need(opened) == 0;
}

static size_t write_row(void *opened, uint32_t *values) {
    const state *s = opened;
    bkt_cover_sort(s->chosen, s->depth, s->instance.option_count, values);
    return s->depth;
}

static void name_option(void *opened, bkt_choice option, char *name) {
    bkt_text label = bkt_cover_label(((const state *)opened)->cover, option);
    int size = label.size < BKT_LABEL_SIZE ? (int)label.size : BKT_LABEL_SIZE;
    snprintf(name, BKT_LABEL_SIZE, "option %u%s%.*s", option + 1, size ? ": " : "", size,
             label.data);
    bkt_drop_cut_character(name);
}

void bkt_cover_draw_option(const bkt_cover *cover, uint32_t option, bkt_picture *picture) {
    bkt_text label = bkt_cover_label(cover, option);
    bkt_picture_item(picture, BKT_MARK_CHOSEN, "%u%s%.*s%s", option + 1, label.size ? " (" : "",
                     (int)label.size, label.data, label.size ? ")" : "");
}

static void describe(void *opened, bkt_picture *picture) {
    const state *s = opened;
    for (uint32_t k = 0; k < s->depth; k++)
        bkt_cover_draw_option(s->cover, s->chosen[k], picture);
    bkt_picture_caption(picture, "items left to cover: %u", items_in_need(s));
}

bkt_model bkt_cover_model(const bkt_cover *cover) {
    size_t options = bkt_cover_view(cover).option_count;
    return (bkt_model){
        .open = open_state,
        .close = free,
        .choices = list_choices,
        .apply = apply,
        .undo = undo,
        .solved = solved,
        .refuse = refuse,
        .row = write_row,
        .name = name_option,
        .describe = describe,
        .max_choices = options + 1,
        .max_row = bkt_cover_sort_room(options),
    };
}
