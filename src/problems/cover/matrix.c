#include "problems/cover/matrix.h"

#include <string.h>

static uint32_t *numbers(bkt_pool *pool, size_t count) {
    return bkt_pool_array(pool, count, sizeof(uint32_t));
}

/* Numbers the items that matter, given how many options hold each. */
static void number_items(bkt_cover_matrix *m, const bkt_cover_instance *instance,
                         const uint32_t *order, const uint32_t *uses) {
    for (uint32_t number = 0; number < instance->item_count; number++) {
        m->item_indices[number] = BKT_COVER_NONE;
        if (!instance->items[number].secondary) {
            m->item_numbers[m->primaries] = order ? order[m->primaries] : number;
            m->primaries++;
        }
    }
    m->items = m->primaries;
    for (uint32_t number = 0; number < instance->item_count; number++) {
        if (instance->items[number].secondary && uses[number] > 1)
            m->item_numbers[m->items++] = number;
    }
    m->padded = (m->primaries + BKT_COVER_PAD - 1) / BKT_COVER_PAD * BKT_COVER_PAD;

    uint64_t depth = 0;
    for (uint32_t item = 0; item < m->items; item++) {
        uint32_t number = m->item_numbers[item];
        bkt_cover_item bounds = instance->items[number];
        uint32_t high = bounds.high < uses[number] ? bounds.high : uses[number];
        m->item_indices[number] = item;
        m->low[item] = (int32_t)(bounds.low <= uses[number] ? bounds.low : uses[number] + 1);
        high = high > (uint32_t)m->low[item] ? high : (uint32_t)m->low[item];
        m->high[item] = high > 1 ? (int32_t)high : 1;
        m->repeats |= high > 1;
        m->slack |= !bounds.secondary && m->high[item] > m->low[item];
        depth += bounds.secondary ? 0 : high;
    }
    m->max_depth = depth < instance->option_count ? (uint32_t)depth : instance->option_count;
}

/* An option's least primary item, or BKT_COVER_NONE if it can never be chosen. */
static uint32_t first_item(const bkt_cover_matrix *m, const bkt_cover_instance *instance,
                           uint32_t number) {
    uint32_t first = BKT_COVER_NONE;
    for (uint32_t e = instance->starts[number]; e < instance->starts[number + 1]; e++) {
        uint32_t item = m->item_indices[instance->entry_items[e]];
        if (instance->items[instance->entry_items[e]].high == 0)
            return BKT_COVER_NONE;
        first = item < first ? item : first;
    }
    return first < m->primaries ? first : BKT_COVER_NONE;
}

/* A counting sort by first item. `next` is zeroed scratch, one longer than the items. */
static bool number_options(bkt_cover_matrix *m, const bkt_cover_instance *instance,
                           uint32_t *next) {
    for (uint32_t number = 0; number < instance->option_count; number++) {
        if (bkt_pool_stopped(&m->pool, number))
            return false;
        uint32_t first = first_item(m, instance, number);
        m->option_indices[number] = first;
        if (first != BKT_COVER_NONE) {
            next[first + 1]++;
            m->options++;
        }
    }
    for (uint32_t item = 0; item < m->primaries; item++)
        next[item + 1] += next[item];
    for (uint32_t number = 0; number < instance->option_count; number++) {
        if (m->option_indices[number] != BKT_COVER_NONE) {
            uint32_t option = next[m->option_indices[number]]++;
            m->option_indices[number] = option;
            m->option_numbers[option] = number;
        }
    }
    return true;
}

/* Appends, from entry `end` on, those of the option's items that lie in [from, to). */
static uint32_t copy_entries(bkt_cover_matrix *m, const bkt_cover_instance *instance,
                             uint32_t option, uint32_t from, uint32_t to, uint32_t end) {
    uint32_t number = m->option_numbers[option];
    for (uint32_t e = instance->starts[number]; e < instance->starts[number + 1]; e++) {
        uint32_t item = m->item_indices[instance->entry_items[e]];
        if (item >= from && item < to) {
            m->entry_items[end] = item;
            m->entry_colours[end] = instance->entry_colours[e];
            m->entry_options[end++] = option;
            m->column_starts[item + 1]++;
        }
    }
    return end;
}

static bool fill_entries(bkt_cover_matrix *m, const bkt_cover_instance *instance, uint32_t *next) {
    uint32_t end = 0;
    for (uint32_t option = 0; option < m->options; option++) {
        if (bkt_pool_stopped(&m->pool, option))
            return false;
        m->primary_ends[option] = end = copy_entries(m, instance, option, 0, m->primaries, end);
        if (m->items > m->primaries)
            end = copy_entries(m, instance, option, m->primaries, m->items, end);
        m->starts[option + 1] = end;
    }
    for (uint32_t item = 0; item < m->items; item++) {
        next[item] = m->column_starts[item];
        m->column_starts[item + 1] += m->column_starts[item];
    }
    for (uint32_t e = 0; e < end; e++) {
        if (bkt_pool_stopped(&m->pool, e))
            return false;
        m->columns[next[m->entry_items[e]]++] = e;
    }
    return true;
}

bool bkt_cover_matrix_init(bkt_cover_matrix *m, bkt_run *run, const bkt_cover_instance *instance,
                           const uint32_t *order) {
    size_t items = instance->item_count;
    size_t options = instance->option_count;
    size_t entries = instance->starts[options];
    *m = (bkt_cover_matrix){.instance_items = instance->item_count,
                            .instance_options = instance->option_count,
                            .pool = {.run = run}};
    bkt_pool *pool = &m->pool;
    m->low = bkt_pool_array(pool, items + BKT_COVER_PAD, sizeof *m->low);
    m->high = bkt_pool_array(pool, items, sizeof *m->high);
    m->starts = numbers(pool, options + 1);
    m->primary_ends = numbers(pool, options);
    m->entry_items = numbers(pool, entries);
    m->entry_colours = numbers(pool, entries);
    m->entry_options = numbers(pool, entries);
    m->column_starts = numbers(pool, items + 1);
    m->columns = numbers(pool, entries);
    m->item_numbers = numbers(pool, items);
    m->option_numbers = numbers(pool, options);
    m->item_indices = numbers(pool, items);
    m->option_indices = numbers(pool, options);
    uint32_t *scratch = numbers(pool, items + 1);
    if (pool->failed)
        return false;
    for (size_t e = 0; e < entries; e++)
        scratch[instance->entry_items[e]]++;
    number_items(m, instance, order, scratch);
    memset(scratch, 0, (items + 1) * sizeof *scratch);
    return number_options(m, instance, scratch) && fill_entries(m, instance, scratch);
}

void bkt_cover_matrix_free(bkt_cover_matrix *matrix) {
    bkt_pool_free(&matrix->pool);
}
