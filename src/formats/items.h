/* Lists of items, and rows of them as text. */
#ifndef BKT_FORMATS_ITEMS_H
#define BKT_FORMATS_ITEMS_H

#include "formats/input.h"

/* Zero one to start. `texts` and `names` are the same items, and are set by bkt_item_list_finish.
 */
typedef struct bkt_item_list {
    size_t count;
    bkt_buffer bytes;
    bkt_text *texts;
    const char **names;
} bkt_item_list;

bkt_status bkt_item_list_add(bkt_item_list *list, bkt_text item, bkt_error *error);

/* Adds an item for each line that is not blank, without its trailing spaces. `memory_limit` is as
 * in bkt_options. */
bkt_status bkt_item_list_read(bkt_item_list *list, bkt_input *input, size_t memory_limit,
                              bkt_error *error);
bkt_status bkt_item_list_finish(bkt_item_list *list, bkt_error *error);
void bkt_item_list_free(bkt_item_list *list);

/* Appends the indices, as uint32_t, of the items that the text joins by the separator. Items may
 * contain the separator, and it may be empty, so long as there is only one reading. With
 * `positions`, an item that is in the list twice has two. */
bkt_status bkt_item_row_read(const bkt_item_list *list, bkt_text text, bkt_text separator,
                             bool positions, bkt_buffer *row, bkt_error *error);

#endif
