#include <stdlib.h>

#include "problems/cover/instance.h"
#include "search/error.h"

enum {
    ITEMS,
    STARTS,
    ENTRY_ITEMS,
    ENTRY_COLOURS,
    LABELS,
    LABEL_ENDS, /* of each option, up to the last that has a label */
    MARKS,      /* a bool an item, false between calls */
    ARRAY_COUNT
};

struct bkt_cover {
    bkt_buffer arrays[ARRAY_COUNT];
    uint32_t item_count, option_count;
    bool failed;
};

static void *extend(bkt_cover *cover, int array, size_t size) {
    void *room = bkt_buffer_extend(&cover->arrays[array], size);
    cover->failed |= !room;
    return room;
}

static void append(bkt_cover *cover, int array, const void *bytes, size_t size) {
    cover->failed |= !bkt_buffer_append(&cover->arrays[array], bytes, size);
}

static const void *contents(const bkt_cover *cover, int array) {
    return cover->arrays[array].data;
}

bool bkt_cover_failed(const bkt_cover *cover) {
    return !cover || cover->failed;
}

bkt_cover *bkt_cover_new(void) {
    bkt_cover *cover = calloc(1, sizeof *cover);
    if (cover)
        append(cover, STARTS, &(uint32_t){0}, sizeof(uint32_t));
    return cover;
}

bkt_cover *bkt_cover_copy(const bkt_cover *cover) {
    bkt_cover *copy = malloc(sizeof *copy);
    if (!copy)
        return NULL;
    *copy = (bkt_cover){.item_count = cover->item_count, .option_count = cover->option_count};
    for (int array = 0; array < ARRAY_COUNT; array++)
        append(copy, array, contents(cover, array), cover->arrays[array].size);
    return copy;
}

void bkt_cover_free(bkt_cover *cover) {
    for (int array = 0; cover && array < ARRAY_COUNT; array++)
        bkt_buffer_free(&cover->arrays[array]);
    free(cover);
}

static bkt_status add_items(bkt_cover *cover, size_t count, bkt_cover_item item, bkt_error *error) {
    if (bkt_cover_failed(cover))
        return bkt_out_of_memory(error);
    if (count > BKT_COVER_MAX_ITEMS - cover->item_count)
        return bkt_fail(error, BKT_BAD_INPUT, "a cover has at most %d items", BKT_COVER_MAX_ITEMS);
    bkt_cover_item *items = extend(cover, ITEMS, count * sizeof item);
    bool *marks = extend(cover, MARKS, count * sizeof *marks);
    if (!items || !marks)
        return bkt_out_of_memory(error);
    for (size_t i = 0; i < count; i++) {
        items[i] = item;
        marks[i] = false;
    }
    cover->item_count += count;
    return BKT_OK;
}

bkt_status bkt_cover_add_primary(bkt_cover *cover, size_t count, uint32_t low, uint32_t high,
                                 bkt_error *error) {
    if (low > high)
        return bkt_fail(error, BKT_BAD_INPUT, "the lower bound %u is above the upper bound %u", low,
                        high);
    return add_items(cover, count, (bkt_cover_item){low, high, false}, error);
}

bkt_status bkt_cover_add_secondary(bkt_cover *cover, size_t count, bkt_error *error) {
    return add_items(cover, count, (bkt_cover_item){0, 1, true}, error);
}

static bkt_status check_option(bkt_cover *cover, const uint32_t *items, const uint32_t *colours,
                               size_t count, bkt_error *error) {
    const bkt_cover_item *known = contents(cover, ITEMS);
    bool *marks = (bool *)cover->arrays[MARKS].data;
    const char *fault = NULL;
    size_t k = 0;
    while (k < count && !fault) {
        if (items[k] >= cover->item_count)
            fault = "has not been added";
        else if (marks[items[k]])
            fault = "appears twice";
        else if (colours && colours[k] && !known[items[k]].secondary)
            fault = "is primary, so it takes no colour";
        else
            marks[items[k++]] = true;
    }
    for (size_t marked = 0; marked < k; marked++)
        marks[items[marked]] = false;
    if (fault)
        return bkt_fail(error, BKT_BAD_INPUT, "item %u of option %u %s", items[k],
                        cover->option_count, fault);
    return BKT_OK;
}

bkt_status bkt_cover_add_option(bkt_cover *cover, const uint32_t *items, const uint32_t *colours,
                                size_t count, bkt_error *error) {
    if (bkt_cover_failed(cover))
        return bkt_out_of_memory(error);
    size_t entries = cover->arrays[ENTRY_ITEMS].size / sizeof *items;
    if (cover->option_count == BKT_COVER_MAX_OPTIONS || count > BKT_COVER_MAX_ENTRIES - entries)
        return bkt_fail(error, BKT_BAD_INPUT,
                        "a cover has at most %d options, which hold at most %d items in all",
                        BKT_COVER_MAX_OPTIONS, BKT_COVER_MAX_ENTRIES);
    bkt_status status = check_option(cover, items, colours, count, error);
    if (status != BKT_OK)
        return status;
    append(cover, ENTRY_ITEMS, items, count * sizeof *items);
    append(cover, STARTS, &(uint32_t){entries + count}, sizeof(uint32_t));
    uint32_t *room = extend(cover, ENTRY_COLOURS, count * sizeof *room);
    if (!room || cover->failed)
        return bkt_out_of_memory(error);
    for (size_t k = 0; k < count; k++)
        room[k] = colours ? colours[k] : 0;
    cover->option_count++;
    return BKT_OK;
}

static size_t labelled(const bkt_cover *cover) {
    return cover->arrays[LABEL_ENDS].size / sizeof(size_t);
}

bkt_status bkt_cover_label_option(bkt_cover *cover, const char *label, size_t size,
                                  bkt_error *error) {
    if (bkt_cover_failed(cover))
        return bkt_out_of_memory(error);
    if (labelled(cover) == cover->option_count)
        return bkt_fail(error, BKT_BAD_INPUT, "there is no new option to label");
    while (labelled(cover) < cover->option_count && !cover->failed) {
        if (labelled(cover) + 1 == cover->option_count)
            append(cover, LABELS, label, size);
        append(cover, LABEL_ENDS, &cover->arrays[LABELS].size, sizeof(size_t));
    }
    return cover->failed ? bkt_out_of_memory(error) : BKT_OK;
}

bkt_text bkt_cover_label(const bkt_cover *cover, uint32_t option) {
    if (option >= labelled(cover))
        return bkt_text_of("");
    const size_t *ends = contents(cover, LABEL_ENDS);
    size_t start = option ? ends[option - 1] : 0;
    return (bkt_text){cover->arrays[LABELS].data + start, ends[option] - start};
}

bkt_cover_instance bkt_cover_view(const bkt_cover *cover) {
    return (bkt_cover_instance){
        .item_count = cover->item_count,
        .option_count = cover->option_count,
        .items = contents(cover, ITEMS),
        .starts = contents(cover, STARTS),
        .entry_items = contents(cover, ENTRY_ITEMS),
        .entry_colours = contents(cover, ENTRY_COLOURS),
    };
}
