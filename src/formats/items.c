#include "formats/items.h"

#include <stdlib.h>

#include "backtrack/arrangements.h"
#include "search/memory.h"

bkt_status bkt_item_list_add(bkt_item_list *list, bkt_text item, bkt_error *error) {
    bkt_buffer_append(&list->bytes, item.data, item.size);
    bkt_buffer_append(&list->bytes, "", 1);
    list->count++;
    return list->bytes.failed ? bkt_out_of_memory(error) : BKT_OK;
}

/* Refuses at once a text with too many items, or items that would not fit as they are listed. */
static bkt_status check_size(bkt_text text, size_t memory_limit, bkt_error *error) {
    enum { BYTES_PER_ITEM = 80, BYTES_PER_BYTE = 5 };
    double bytes = BYTES_PER_BYTE * (double)text.size;
    size_t count = 0;
    for (bkt_text line; bkt_take_line(&text, &line);)
        count += bkt_trim_end(line).size > 0;
    if (count > BKT_MAX_ITEMS)
        return bkt_fail_at(error, 0, "%zu items are more than the limit of %d", count,
                           BKT_MAX_ITEMS);
    bytes += BYTES_PER_ITEM * (double)count;
    return bkt_check_memory(bytes, memory_limit, "these items need", error);
}

bkt_status bkt_item_list_read(bkt_item_list *list, bkt_input *input, size_t memory_limit,
                              bkt_error *error) {
    bkt_text text, line;
    bkt_status status = bkt_input_all(input, &text, error);
    if (!status)
        status = check_size(text, memory_limit, error);
    while (!status && bkt_take_line(&text, &line))
        if (bkt_trim_end(line).size)
            status = bkt_item_list_add(list, bkt_trim_end(line), error);
    return status;
}

bkt_status bkt_item_list_finish(bkt_item_list *list, bkt_error *error) {
    list->texts = calloc(list->count + 1, sizeof *list->texts);
    list->names = calloc(list->count + 1, sizeof *list->names);
    if (!list->texts || !list->names)
        return bkt_out_of_memory(error);
    for (size_t item = 0, at = 0; item < list->count; at += list->texts[item++].size + 1) {
        list->names[item] = list->bytes.data + at;
        list->texts[item] = bkt_text_of(list->names[item]);
    }
    return BKT_OK;
}

void bkt_item_list_free(bkt_item_list *list) {
    bkt_buffer_free(&list->bytes);
    free(list->texts);
    free(list->names);
}

typedef struct entry {
    bkt_text text;
    uint32_t item;
} entry;

static int compare_entries(const void *first, const void *second) {
    bkt_text a = ((const entry *)first)->text, b = ((const entry *)second)->text;
    return a.size != b.size ? (a.size > b.size) - (a.size < b.size)
                            : memcmp(a.data, b.data, a.size);
}

/* How the text reads from one place on: in how many ways, up to 2, and the first item of one. */
typedef struct reading {
    unsigned ways;
    uint32_t item;
} reading;

static reading read_from(const entry *sorted, size_t count, bkt_text rest, bkt_text separator,
                         bool positions, const reading *later) {
    reading result = {0};
    size_t longest = count ? sorted[count - 1].text.size : 0;
    for (size_t size = separator.size == 0; size <= longest && size <= rest.size; size++) {
        unsigned ways = size == rest.size;
        if (!ways && rest.size - size >= separator.size &&
            memcmp(rest.data + size, separator.data, separator.size) == 0)
            ways = later[size + separator.size].ways;
        entry key = {{rest.data, size}, 0};
        const entry *found =
            ways ? bsearch(&key, sorted, count, sizeof key, compare_entries) : NULL;
        if (!found)
            continue;
        bool twice = (found > sorted && compare_entries(found - 1, found) == 0) ||
                     (found + 1 < sorted + count && compare_entries(found + 1, found) == 0);
        result = (reading){result.ways || (positions && twice) ? 2 : ways, found->item};
    }
    return result;
}

static bkt_status read_row(const bkt_item_list *list, bkt_text text, bkt_text separator,
                           bool positions, entry *sorted, reading *readings, bkt_error *error) {
    for (uint32_t item = 0; item < list->count; item++)
        sorted[item] = (entry){list->texts[item], item};
    qsort(sorted, list->count, sizeof *sorted, compare_entries);
    for (size_t at = text.size + 1; at-- > 0;)
        if (at == 0 || (at >= separator.size && memcmp(text.data + at - separator.size,
                                                       separator.data, separator.size) == 0))
            readings[at] =
                read_from(sorted, list->count, (bkt_text){text.data + at, text.size - at},
                          separator, positions, readings + at);
    if (readings[0].ways == 0)
        return bkt_fail_at(error, 0, "the row is not made of the items with '%.*s' between them",
                           (int)separator.size, separator.data);
    if (readings[0].ways > 1)
        return bkt_fail_at(error, 0,
                           "the row can be read in two ways; give a --separator that "
                           "no item contains%s",
                           positions ? ", and with --positions no equal items" : "");
    return BKT_OK;
}

bkt_status bkt_item_row_read(const bkt_item_list *list, bkt_text text, bkt_text separator,
                             bool positions, bkt_buffer *row, bkt_error *error) {
    if (text.size == 0)
        return BKT_OK;
    entry *sorted = calloc(list->count + 1, sizeof *sorted);
    reading *readings = calloc(text.size + 1, sizeof *readings);
    bkt_status status = sorted && readings
                            ? read_row(list, text, separator, positions, sorted, readings, error)
                            : bkt_out_of_memory(error);
    for (size_t at = 0; !status; at += separator.size) {
        if (!bkt_buffer_append(row, &readings[at].item, sizeof(uint32_t)))
            status = bkt_out_of_memory(error);
        at += list->texts[readings[at].item].size;
        if (at == text.size)
            break;
    }
    free(sorted);
    free(readings);
    return status;
}
