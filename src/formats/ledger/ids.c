/* Gives each entry an id of its own, and applies the options that name ids. */
#include <stdlib.h>
#include <xxhash.h>

#include "formats/ledger/reading.h"

/* Sets `repeated` for the entries whose ids are not unique, and returns whether there are any.
 * `slots` is a hash table of entries, counted from 1, with twice the room that they need. */
static bool find_repeats(const bkt_ledger_reading *reading, uint32_t *slots, bool *repeated) {
    size_t size = 2 * reading->entry_count;
    bool any = false;
    memset(slots, 0, size * sizeof *slots);
    for (size_t i = 0; i < reading->entry_count; i++) {
        const char *id = bkt_ledger_id(reading, i);
        size_t at = XXH3_64bits(id, strlen(id)) % size;
        while (slots[at] && strcmp(bkt_ledger_id(reading, slots[at] - 1), id) != 0)
            at = (at + 1) % size;
        if (slots[at])
            any = repeated[slots[at] - 1] = repeated[i] = true;
        slots[at] = (uint32_t)i + 1;
    }
    return any;
}

static bool write_ids(bkt_ledger_reading *reading, const bool *repeated) {
    reading->ids.size = 0;
    for (size_t i = 0; i < reading->entry_count; i++) {
        bkt_ledger_entry *entry = &reading->entries[i];
        const char *text = bkt_ledger_cell(reading, entry->row, reading->id);
        entry->id = reading->ids.size;
        bkt_buffer_puts(&reading->ids, text);
        if (repeated[i] || !*text)
            bkt_buffer_printf(&reading->ids, "%s%zu", repeated[i] ? "@" : "",
                              bkt_ledger_line(reading, entry->row));
        bkt_buffer_append(&reading->ids, "", 1);
    }
    return !reading->ids.failed;
}

/* A type, such as QuickBooks' Invoice or Payment, is a poor name where documents have numbers. */
static size_t naming_column(const bkt_ledger_reading *reading) {
    if (reading->options->id || reading->id == BKT_NOWHERE ||
        !bkt_names_type(reading->columns[reading->id].name))
        return reading->id;
    for (size_t i = reading->id + 1; i < reading->width; i++) {
        const bkt_ledger_column *column = &reading->columns[i];
        if (column->kind == BKT_COLUMN_ID && i != reading->amount && !column->dates &&
            2 * column->numbered >= reading->entry_count)
            return i;
    }
    return reading->id;
}

bkt_status bkt_ledger_name_entries(bkt_ledger_reading *reading) {
    reading->id = naming_column(reading);
    uint32_t *slots = calloc(2 * reading->entry_count, sizeof *slots);
    bool *repeated = calloc(reading->entry_count, sizeof *repeated);
    /* Ids with line numbers differ from each other, so each round settles some more for good. */
    bool written = slots && repeated && write_ids(reading, repeated);
    while (written && find_repeats(reading, slots, repeated))
        written = write_ids(reading, repeated);
    free(slots);
    free(repeated);
    return written ? BKT_OK : bkt_out_of_memory(reading->error);
}

static bkt_status find_entry(bkt_ledger_reading *reading, const char *option, const char *id,
                             bkt_ledger_entry **found) {
    const char *near = NULL;
    for (size_t i = 0; i < reading->entry_count; i++) {
        *found = &reading->entries[i];
        if (strcmp(bkt_ledger_id(reading, i), id) == 0)
            return BKT_OK;
        if (!near && strcasecmp(bkt_ledger_cell(reading, (*found)->row, reading->id), id) == 0)
            near = bkt_ledger_id(reading, i);
    }
    return bkt_fail_at(reading->error, 0, "%s: no row has the id '%s'; %s '%s'", option, id,
                       near ? "there is" : "ids look like",
                       near ? near : bkt_ledger_id(reading, 0));
}

bkt_status bkt_ledger_select(bkt_ledger_reading *reading) {
    const bkt_ledger_options *options = reading->options;
    bkt_ledger_entry *entry;
    for (size_t i = 0; i < options->include.count; i++) {
        bkt_status status = find_entry(reading, "--include", options->include.words[i], &entry);
        if (status)
            return status;
        entry->included = true;
    }
    for (size_t i = 0; i < options->exclude.count; i++) {
        bkt_status status = find_entry(reading, "--exclude", options->exclude.words[i], &entry);
        if (status)
            return status;
        if (entry->included)
            return bkt_fail_at(reading->error, 0, "'%s' is given to both --include and --exclude",
                               options->exclude.words[i]);
        entry->used = false;
    }
    return bkt_ledger_filter(reading);
}
