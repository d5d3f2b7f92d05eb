/* Checks the items, groups the equal ones, and picks the solver. */
#include "problems/arrangements/arrangements.h"

#include <stdlib.h>
#include <xxhash.h>

#include "problems/arrangements/numbering.h"
#include "search/random.h"

static const bkt_solver *choose(const bkt_job *job) {
    const bkt_arrangements *arrangements = (const bkt_arrangements *)job->problem;
    if (arrangements->accept)
        return &bkt_arrangements_testing;
    if (job->counting)
        return &bkt_arrangements_formula;
    return arrangements->sample ? &bkt_arrangements_sample : &bkt_arrangements_listing;
}

static bool fingerprint(const bkt_problem *problem, bkt_fingerprint *print) {
    const bkt_arrangements *arrangements = (const bkt_arrangements *)problem;
    const bkt_shape *shape = &arrangements->shape;
    const uint64_t stated[] = {shape->ordered,    arrangements->repeat,     shape->least,
                               shape->most,       arrangements->item_count, arrangements->sample,
                               arrangements->seed};
    for (size_t i = 0; i < sizeof stated / sizeof *stated; i++)
        bkt_fingerprint_number(print, stated[i]);
    for (uint32_t item = 0; item < arrangements->item_count; item++)
        bkt_fingerprint_number(print, arrangements->kind_of_item[item]);
    for (size_t i = 0; i < mpz_size(arrangements->skip); i++)
        bkt_fingerprint_number(print, mpz_getlimbn(arrangements->skip, (mp_size_t)i));
    bkt_fingerprint_bytes(print, arrangements->names.data, arrangements->names.size);
    return !arrangements->accept;
}

static void destroy(bkt_problem *problem) {
    bkt_arrangements *arrangements = (bkt_arrangements *)problem;
    free(arrangements->shape.copies);
    free(arrangements->shape.supply);
    free(arrangements->kind_of_item);
    free(arrangements->item_of_kind);
    free(arrangements->name_starts);
    bkt_buffer_free(&arrangements->names);
    mpz_clear(arrangements->skip);
    free(arrangements);
}

static const bkt_problem_kind problem_kind = {
    .name = "arrangements", .choose = choose, .fingerprint = fingerprint, .destroy = destroy};

bkt_status bkt_check_arrangements(const bkt_problem *problem, bkt_error *error) {
    if (problem && problem->kind == &problem_kind)
        return BKT_OK;
    return bkt_fail(error, BKT_BAD_INPUT, "this needs subsets, combinations or permutations");
}

static uint64_t hash_item(const bkt_items *items, size_t item) {
    return items->keys ? bkt_mix(items->keys[item])
                       : XXH3_64bits(items->names[item], strlen(items->names[item]));
}

static bool same_item(const bkt_items *items, size_t a, size_t b) {
    return items->keys ? items->keys[a] == items->keys[b]
                       : strcmp(items->names[a], items->names[b]) == 0;
}

static bool group_items(bkt_arrangements *arrangements, const bkt_items *items) {
    bkt_shape *shape = &arrangements->shape;
    bool distinct = items->positions || (!items->keys && !items->names);
    size_t slots = 1;
    while (!distinct && slots < 2 * items->count)
        slots *= 2;
    uint32_t *firsts = calloc(slots, sizeof *firsts); /* an item plus one */
    if (!firsts)
        return false;
    for (uint32_t item = 0; item < items->count; item++) {
        size_t slot = distinct ? 0 : hash_item(items, item) & (slots - 1);
        while (!distinct && firsts[slot] && !same_item(items, firsts[slot] - 1, item))
            slot = (slot + 1) & (slots - 1);
        if (distinct || !firsts[slot]) {
            firsts[slot] = item + 1;
            arrangements->item_of_kind[shape->kinds] = item;
            arrangements->kind_of_item[item] = shape->kinds++;
        }
        arrangements->kind_of_item[item] = arrangements->kind_of_item[firsts[slot] - 1];
        shape->copies[arrangements->kind_of_item[item]]++;
    }
    free(firsts);
    return true;
}

static bool copy_names(bkt_arrangements *arrangements, const char *const *names) {
    arrangements->name_starts = calloc(arrangements->shape.kinds + 1, sizeof(size_t));
    for (uint32_t kind = 0; arrangements->name_starts && kind < arrangements->shape.kinds; kind++) {
        const char *name = names[arrangements->item_of_kind[kind]];
        arrangements->name_starts[kind] = arrangements->names.size;
        bkt_buffer_append(&arrangements->names, name, strlen(name) + 1);
    }
    return arrangements->name_starts && !arrangements->names.failed;
}

static void set_sizes(bkt_shape *shape, const bkt_items *items, size_t least, size_t most) {
    if (most > items->count && (!items->repeat || items->count == 0))
        most = items->count;
    shape->most = least > most ? 0 : (uint32_t)most;
    shape->least = least > most ? 1 : (uint32_t)least;
    shape->fewest_copies = shape->most;
    for (uint32_t kind = shape->kinds; kind-- > 0;) {
        uint32_t *copies = &shape->copies[kind];
        if (items->repeat || *copies > shape->most)
            *copies = shape->most;
        shape->supply[kind] = shape->supply[kind + 1] + *copies;
        if (shape->fewest_copies > *copies)
            shape->fewest_copies = *copies;
        if (shape->most_copies < *copies)
            shape->most_copies = *copies;
    }
}

static bkt_status check_request(const bkt_items *items, size_t least, size_t most,
                                bkt_error *error) {
    if (items->count > BKT_MAX_ITEMS)
        return bkt_fail_at(error, 0, "there are %zu items, and the limit is %d", items->count,
                           BKT_MAX_ITEMS);
    if (least > most)
        return bkt_fail_at(error, 0, "the least size, %zu, is above the greatest, %zu", least,
                           most);
    if (items->repeat && most == BKT_ANY_SIZE)
        return bkt_fail_at(error, 0, "items that repeat need a greatest size");
    if (items->repeat && most > BKT_MAX_ITEMS)
        return bkt_fail_at(error, 0, "a size of %zu is above the limit of %d", most, BKT_MAX_ITEMS);
    if (items->accept && (items->skip || items->sample))
        return bkt_fail_at(error, 0,
                           "results under a test of prefixes cannot be skipped or sampled");
    if (items->skip && items->sample)
        return bkt_fail_at(error, 0, "a sample is drawn from all results, so it takes no skip");
    for (size_t item = 0; items->names && item < items->count; item++)
        if (!items->names[item])
            return bkt_fail_at(error, 0, "item %zu has no name", item);
    return BKT_OK;
}

bkt_status bkt_read_skip(const bkt_shape *shape, const char *text, mpz_t skip, bkt_error *error) {
    if (!*text || text[strspn(text, "0123456789")])
        return bkt_fail_at(error, 0, "the number to skip must be a whole number in digits");
    if (strlen(text) > BKT_MAX_COUNT_DIGITS)
        return bkt_fail_at(error, 0, "the number to skip is longer than the limit of %d digits",
                           BKT_MAX_COUNT_DIGITS);
    mpz_set_str(skip, text, 10);
    return mpz_sgn(skip) ? bkt_check_countable(shape, error) : BKT_OK;
}

static bkt_status build(bkt_arrangements *arrangements, const bkt_items *items, size_t least,
                        size_t most, bkt_error *error) {
    bkt_shape *shape = &arrangements->shape;
    size_t room = items->count + 1;
    shape->copies = calloc(room, sizeof *shape->copies);
    shape->supply = calloc(room, sizeof *shape->supply);
    arrangements->kind_of_item = calloc(room, sizeof(uint32_t));
    arrangements->item_of_kind = calloc(room, sizeof(uint32_t));
    if (!shape->copies || !shape->supply || !arrangements->kind_of_item ||
        !arrangements->item_of_kind || !group_items(arrangements, items) ||
        (items->names && !copy_names(arrangements, items->names)))
        return bkt_out_of_memory(error);
    set_sizes(shape, items, least, most);

    bkt_problem *problem = &arrangements->problem;
    problem->value_size =
        bkt_value_size(shape->kinds ? arrangements->item_of_kind[shape->kinds - 1] + 1 : 0);
    problem->width = least == most ? shape->most : BKT_RAGGED;
    if (!items->sample)
        problem->model = bkt_arrangements_model(arrangements);
    if (items->skip)
        return bkt_read_skip(shape, items->skip, arrangements->skip, error);
    return items->sample ? bkt_check_countable(shape, error) : BKT_OK;
}

static bkt_status arrange(const bkt_items *items, bool ordered, size_t least, size_t most,
                          bkt_problem **problem, bkt_error *error) {
    *problem = NULL;
    bkt_status status = check_request(items, least, most, error);
    if (status)
        return status;
    bkt_arrangements *arrangements = malloc(sizeof *arrangements);
    if (!arrangements)
        return bkt_out_of_memory(error);
    *arrangements = (bkt_arrangements){.problem.kind = &problem_kind,
                                       .shape.ordered = ordered,
                                       .repeat = items->repeat,
                                       .item_count = (uint32_t)items->count,
                                       .accept = items->accept,
                                       .user = items->user,
                                       .sample = items->sample,
                                       .seed = items->sample ? items->seed : 0};
    mpz_init(arrangements->skip);
    status = build(arrangements, items, least, most, error);
    if (status)
        destroy(&arrangements->problem);
    else
        *problem = &arrangements->problem;
    return status;
}

bkt_status bkt_subsets(const bkt_items *items, size_t least, size_t most, bkt_problem **problem,
                       bkt_error *error) {
    return arrange(items, false, least, most, problem, error);
}

bkt_status bkt_combinations(const bkt_items *items, size_t size, bkt_problem **problem,
                            bkt_error *error) {
    return arrange(items, false, size, size, problem, error);
}

bkt_status bkt_permutations(const bkt_items *items, size_t least, size_t most,
                            bkt_problem **problem, bkt_error *error) {
    return arrange(items, true, least, most, problem, error);
}
