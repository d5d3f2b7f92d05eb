/* An exact cover instance as it was stated. Items and options keep the builder's numbers. */
#ifndef BKT_COVER_INSTANCE_H
#define BKT_COVER_INSTANCE_H

#include "backtrack/cover.h"
#include "search/buffer.h"

typedef struct bkt_cover_item {
    uint32_t low, high; /* how often it is covered; 0 and 1 for a secondary item */
    bool secondary;
} bkt_cover_item;

/* Option o is entries starts[o] up to starts[o + 1]. No option repeats an item, and only secondary
 * items have colours. An option without a primary item is never chosen. */
typedef struct bkt_cover_instance {
    uint32_t item_count, option_count;
    const bkt_cover_item *items;
    const uint32_t *starts;
    const uint32_t *entry_items;
    const uint32_t *entry_colours; /* 0 is no colour */
} bkt_cover_instance;

/* Whether the builder is NULL or has run out of memory. The calls below need one that has not. */
bool bkt_cover_failed(const bkt_cover *cover);

/* A view, valid until the builder changes. */
bkt_cover_instance bkt_cover_view(const bkt_cover *cover);

/* Empty for an option that has none. */
bkt_text bkt_cover_label(const bkt_cover *cover, uint32_t option);

/* The copy may have failed. */
bkt_cover *bkt_cover_copy(const bkt_cover *cover);

#endif
