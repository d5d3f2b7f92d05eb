#include "problems/sums/terms.h"

#include <stdlib.h>

#include "search/error.h"

enum { EQUAL, TOLERANCE, CLOSEST, LESS_THAN, AT_MOST, AT_LEAST, BOUNDS };

static bkt_status check_spec(const bkt_sums_spec *spec, bkt_error *error) {
    int conditions = (spec->equal != NULL) + (spec->closest != NULL) +
                     (spec->less_than || spec->at_most || spec->at_least);
    if (conditions != 1)
        return bkt_fail_at(error, 0,
                           "give one condition: equal, closest, or any of less-than, at-most and "
                           "at-least together");
    if (spec->tolerance && !spec->equal)
        return bkt_fail_at(error, 0, "a tolerance goes only with equal");
    if (spec->count > BKT_SUMS_MAX_AMOUNTS)
        return bkt_fail_at(error, 0, "%zu amounts are more than the limit of %d", spec->count,
                           BKT_SUMS_MAX_AMOUNTS);
    if (spec->count && !spec->amounts == !spec->scaled)
        return bkt_fail_at(error, 0, "give the amounts either as decimals or as scaled integers");
    if (spec->decimals > BKT_SUMS_MAX_DECIMALS)
        return bkt_fail_at(error, 0, "the limit is %d decimals", BKT_SUMS_MAX_DECIMALS);
    if (spec->sized && spec->min_size > spec->max_size)
        return bkt_fail_at(error, 0, "the least size is above the greatest");
    if (spec->roles && !spec->distinct)
        return bkt_fail_at(error, 0, "only distinct amounts can be included or excluded");
    for (size_t i = 0; spec->roles && i < spec->count; i++)
        if (spec->roles[i] > BKT_SUMS_EXCLUDED)
            return bkt_fail_at(error, 0, "amount %zu has an unknown role", i + 1);
    return BKT_OK;
}

static bkt_status read_number(const char *text, bkt_sums_terms *terms, bkt_decimal *number,
                              bkt_error *error) {
    bkt_status status = bkt_decimal_read(text, number, error);
    if (status)
        return status;
    terms->places = (unsigned)bkt_sums_max(terms->places, number->places);
    terms->typed = (unsigned)bkt_sums_max(terms->typed, number->typed);
    return BKT_OK;
}

static bkt_status out_of_range(const bkt_sums_terms *terms, const char *what, bkt_error *error) {
    return bkt_fail_at(error, 0, "%s is out of range: the limit is 18 digits, and %u are decimals",
                       what, terms->places);
}

static bkt_status scale_amounts(const bkt_decimal *numbers, bkt_sums_terms *terms,
                                bkt_error *error) {
    int64_t total = 0;
    for (size_t i = 0; i < terms->count; i++)
        if (!bkt_decimal_units(numbers[i], terms->places, &terms->amounts[i]) ||
            (total += llabs(terms->amounts[i])) > BKT_SUMS_MAX_TOTAL)
            return out_of_range(terms, "the total of the amounts", error);
    return BKT_OK;
}

static bkt_status read_amounts(const bkt_sums_spec *spec, bkt_sums_terms *terms, bkt_error *error) {
    terms->amounts = calloc(spec->count + 1, sizeof *terms->amounts);
    bkt_decimal *numbers = calloc(spec->count + 1, sizeof *numbers);
    bkt_status status = terms->amounts && numbers ? BKT_OK : bkt_out_of_memory(error);
    if (spec->scaled)
        terms->places = (unsigned)bkt_sums_max(terms->places, spec->decimals);
    for (size_t i = 0; !status && i < spec->count; i++) {
        if (spec->scaled)
            numbers[i] = (bkt_decimal){.units = spec->scaled[i], .places = spec->decimals};
        else
            status = read_number(spec->amounts[i], terms, &numbers[i], error);
    }
    if (!status)
        status = scale_amounts(numbers, terms, error);
    free(numbers);
    return status;
}

static bkt_status set_window(const char *const *texts, const bkt_decimal *numbers,
                             bkt_sums_terms *terms, bkt_error *error) {
    int64_t bound[BOUNDS] = {0};
    for (int i = 0; i < BOUNDS; i++)
        if (texts[i] && !bkt_decimal_units(numbers[i], terms->places, &bound[i]))
            return out_of_range(terms, texts[i], error);
    if (bound[TOLERANCE] < 0)
        return bkt_fail_at(error, 0, "the tolerance cannot be negative");
    if (texts[EQUAL] || texts[CLOSEST]) {
        terms->target = bound[texts[EQUAL] ? EQUAL : CLOSEST];
        terms->low = terms->target - bound[TOLERANCE];
        terms->high = terms->target + bound[TOLERANCE];
        return BKT_OK;
    }
    terms->low = texts[AT_LEAST] ? bound[AT_LEAST] : -BKT_SUMS_FAR;
    terms->high = texts[AT_MOST] ? bound[AT_MOST] : BKT_SUMS_FAR;
    terms->strict = texts[LESS_THAN] && bound[LESS_THAN] <= terms->high;
    if (terms->strict)
        terms->high = bound[LESS_THAN] - 1;
    terms->target = terms->high == BKT_SUMS_FAR ? terms->low : terms->high + terms->strict;
    return BKT_OK;
}

static int compare_items(const void *left, const void *right) {
    const bkt_sums_item *a = left, *b = right;
    if (a->amount != b->amount)
        return a->amount > b->amount ? -1 : 1;
    return a->slot < b->slot ? -1 : 1;
}

/* On entry there is an item for each amount, in order, and `slot` is the amount's index. */
static void merge_items(bkt_sums_terms *terms, uint32_t *item_of) {
    bkt_sums_item *items = terms->items;
    uint32_t count = 0;
    for (size_t i = 0; i < terms->count; i++) {
        bkt_sums_item item = items[i];
        if (terms->distinct || count == 0 || items[count - 1].amount != item.amount)
            items[count++] = item;
        else if (!terms->repeat)
            items[count - 1].most++;
        item_of[item.slot] = count - 1;
    }
    terms->item_count = count;
}

static void give_slots(bkt_sums_terms *terms, const uint32_t *item_of, uint32_t *placed) {
    for (uint32_t i = 0; i < terms->count; i++) {
        bkt_sums_item *item = &terms->items[item_of[i]];
        uint32_t slots = bkt_sums_slots(item);
        uint32_t copy = placed[item_of[i]]++;
        if (copy == 0) {
            item->slot = terms->slot_count;
            terms->slot_count += slots;
        }
        if (copy < slots)
            terms->index[item->slot + copy] = i;
    }
}

static bkt_status make_items(const uint8_t *roles, bkt_sums_terms *terms, bkt_error *error) {
    size_t count = terms->count;
    terms->items = calloc(count + 1, sizeof *terms->items);
    terms->index = calloc(count + 1, sizeof *terms->index);
    uint32_t *scratch = calloc(2 * count + 1, sizeof *scratch);
    if (!terms->items || !terms->index || !scratch) {
        free(scratch);
        return bkt_out_of_memory(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint8_t role = roles ? roles[i] : BKT_SUMS_FREE;
        uint32_t most = terms->repeat ? BKT_SUMS_ANY : 1;
        terms->items[i] = (bkt_sums_item){terms->amounts[i], i, role == BKT_SUMS_INCLUDED,
                                          role == BKT_SUMS_EXCLUDED ? 0 : most};
    }
    qsort(terms->items, count, sizeof *terms->items, compare_items);
    merge_items(terms, scratch);
    give_slots(terms, scratch, scratch + count);
    free(scratch);
    return BKT_OK;
}

bkt_status bkt_sums_terms_read(const bkt_sums_spec *spec, bkt_sums_terms *terms, bkt_error *error) {
    *terms = (bkt_sums_terms){
        .count = spec->count,
        .min_size = 1,
        .max_size = BKT_SUMS_ANY,
        .repeat = spec->repeat,
        .distinct = spec->distinct,
    };
    if (spec->sized) {
        terms->min_size = spec->min_size < BKT_SUMS_ANY ? (uint32_t)spec->min_size : BKT_SUMS_ANY;
        terms->max_size = spec->max_size < BKT_SUMS_ANY ? (uint32_t)spec->max_size : BKT_SUMS_ANY;
    }
    const char *texts[BOUNDS] = {spec->equal,     spec->tolerance, spec->closest,
                                 spec->less_than, spec->at_most,   spec->at_least};
    bkt_decimal bounds[BOUNDS] = {0};
    bkt_status status = check_spec(spec, error);
    for (int i = 0; !status && i < BOUNDS; i++)
        if (texts[i])
            status = read_number(texts[i], terms, &bounds[i], error);
    if (status || (status = read_amounts(spec, terms, error)) ||
        (status = set_window(texts, bounds, terms, error)))
        return status;
    return make_items(spec->roles, terms, error);
}

void bkt_sums_terms_free(bkt_sums_terms *terms) {
    free(terms->amounts);
    free(terms->items);
    free(terms->index);
}
