#include <stdlib.h>

#include "lanes/isa.h"
#include "support/check.h"

size_t test_cases(size_t usual) {
    const char *scale = getenv("BACKTRACK_TEST_SCALE");
    double cases = (double)usual * (scale ? strtod(scale, NULL) : 1);
    return cases < 1 ? 1 : (size_t)cases;
}

const char *const *test_instruction_sets(void) {
    static const char *names[BKT_ISA_COUNT + 1];
    for (int isa = 0, count = 0; isa < BKT_ISA_COUNT; isa++)
        if (bkt_isa_supported((bkt_isa)isa))
            names[count++] = bkt_isa_name((bkt_isa)isa);
    return names;
}

void test_rows_add(test_rows *rows, const uint32_t *values, size_t length) {
    size_t span[] = {rows->values.size / sizeof *values, length};
    assert_true(bkt_buffer_append(&rows->values, values, length * sizeof *values));
    assert_true(bkt_buffer_append(&rows->starts, span, sizeof span));
    rows->count++;
}

bool test_rows_add_batch(void *rows, const bkt_batch *batch) {
    bkt_buffer scratch = {0};
    for (size_t row = 0; row < batch->count; row++) {
        size_t length = bkt_batch_length(batch, row);
        uint32_t *values = bkt_buffer_reserve(&scratch, length * sizeof *values);
        for (size_t i = 0; i < length; i++)
            values[i] = bkt_batch_value(batch, row, i);
        test_rows_add(rows, values, length);
    }
    bkt_buffer_free(&scratch);
    return true;
}

const uint32_t *test_row(const test_rows *rows, size_t row, size_t *length) {
    const size_t *span = (const size_t *)rows->starts.data + 2 * row;
    *length = span[1];
    return (const uint32_t *)rows->values.data + span[0];
}

static int compare_spans(const void *a, const void *b, void *values) {
    const size_t *first = a, *second = b;
    const uint32_t *x = (uint32_t *)values + first[0], *y = (uint32_t *)values + second[0];
    for (size_t i = 0; i < first[1] && i < second[1]; i++)
        if (x[i] != y[i])
            return x[i] < y[i] ? -1 : 1;
    return (first[1] > second[1]) - (first[1] < second[1]);
}

void test_rows_sort(test_rows *rows) {
    if (rows->count)
        qsort_r(rows->starts.data, rows->count, 2 * sizeof(size_t), compare_spans,
                rows->values.data);
}

void test_rows_free(test_rows *rows) {
    bkt_buffer_free(&rows->values);
    bkt_buffer_free(&rows->starts);
    rows->count = 0;
}

void assert_same_rows(const test_rows *a, const test_rows *b) {
    assert_int_equal(a->count, b->count);
    for (size_t row = 0; row < a->count; row++) {
        size_t length, other_length;
        const uint32_t *values = test_row(a, row, &length);
        const uint32_t *others = test_row(b, row, &other_length);
        if (length != other_length || memcmp(values, others, length * sizeof *values) != 0)
            fail_msg("row %zu of %zu differs", row, a->count);
    }
}

test_rows test_list(const bkt_problem *problem, const bkt_options *options) {
    test_rows rows = {0};
    bkt_error error;
    if (bkt_list(problem, options, test_rows_add_batch, &rows, NULL, &error))
        fail_msg("%s", error.message);
    return rows;
}

uint64_t test_count(const bkt_problem *problem, const bkt_options *options) {
    bkt_result result;
    bkt_error error;
    if (bkt_count(problem, options, &result, &error))
        fail_msg("%s", error.message);
    uint64_t count = result.count64;
    bkt_result_clear(&result);
    return count;
}
