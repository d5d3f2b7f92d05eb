/* Shared by the C tests: cmocka, and the comparison of a solver with its plain model. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "backtrack/search.h"
#include "search/buffer.h"
#include "search/random.h"

/* `usual` times the BACKTRACK_TEST_SCALE variable (default 1), and at least 1. Every seeded loop
 * takes its length from here, so that slow builds run fewer cases and soak tests more. */
size_t test_cases(size_t usual);

/* The names of the instruction sets that this processor has, then NULL. */
const char *const *test_instruction_sets(void);

/* Names a file of this process's own that does not exist. */
enum { TEST_PATH_SIZE = 64 };
void test_scratch_path(char path[TEST_PATH_SIZE], unsigned number);

/* All rows of a listing, as 32-bit values. The search must succeed. */
typedef struct test_rows {
    size_t count;
    bkt_buffer values, starts;
} test_rows;
test_rows test_list(const bkt_problem *problem, const bkt_options *options);
void test_rows_add(test_rows *rows, const uint32_t *values, size_t length);
bool test_rows_add_batch(void *rows, const bkt_batch *batch);
const uint32_t *test_row(const test_rows *rows, size_t row, size_t *length);
void test_rows_sort(test_rows *rows);
void test_rows_free(test_rows *rows);
void assert_same_rows(const test_rows *a, const test_rows *b);

uint64_t test_count(const bkt_problem *problem, const bkt_options *options);

/* Lists the plain model with the undo check on, and demands that the solver agrees: listing,
 * counting and with limits, on every instruction set and on 1, 2 and 7 threads, in shards, and
 * stopped and resumed. With `same_order` the order must be the model's; otherwise only the same
 * each time. Returns the number of solutions. */
uint64_t check_against_model(const bkt_problem *problem, bool same_order);

#endif
