/* Checkpoints and loans, on random trees. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "search/lending.h"
#include "search/store.h"
#include "support/random_tree.h"

static char path[TEST_PATH_SIZE];

static bkt_status run(const bkt_problem *problem, bkt_request request, test_rows *rows,
                      uint64_t *count) {
    bkt_result result;
    request.options.checkpoint = path;
    bkt_status status =
        bkt_search_whole(problem, &request, test_rows_add_batch, rows, &result, NULL);
    *count = result.count64;
    bkt_result_clear(&result);
    return status;
}

static void stopping_at_every_boundary_loses_nothing(void **unused) {
    (void)unused;
    uint64_t stops = 0;
    for (unsigned seed = 0; seed < test_cases(12); seed++) {
        random_tree tree = {seed, 6, 5};
        bkt_problem *problem = random_tree_problem(&tree);
        test_rows expected = random_tree_solutions(&tree), rows = {0};
        bkt_request request = {.counting = seed % 2, .slices = 1, .room = 1 + seed % 7};
        test_scratch_path(path, 0);
        uint64_t count;
        bkt_status status;
        while ((status = run(problem, request, &rows, &count)) == BKT_CANCELLED)
            request.options.threads = 1 + ++stops % 3;
        assert_int_equal(status, BKT_OK);
        assert_int_equal(count, expected.count);
        if (!request.counting)
            assert_same_rows(&rows, &expected);
        test_rows_free(&expected);
        test_rows_free(&rows);
        bkt_problem_free(problem);
    }
    assert_true(stops > 5 * test_cases(12));
    unlink(path);
}

static void write_checkpoint(bkt_text bytes) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    assert_true(bkt_write_all(file, bytes));
    close(file);
}

static void a_model_saved_by_the_first_release_resumes(void **unused) {
    (void)unused;
    random_tree tree = {2, 7, 5};
    bkt_problem *problem = random_tree_problem(&tree);
    test_rows expected = random_tree_solutions(&tree);
    test_scratch_path(path, 0);
    bkt_buffer saved = {0};
    uint64_t count;
    assert_int_equal(bkt_store_read(TEST_DATA "/checkpoints/model-places.saved", &saved, NULL),
                     BKT_OK);
    write_checkpoint(bkt_buffer_text(&saved));
    assert_int_equal(run(problem, (bkt_request){.counting = true}, NULL, &count), BKT_OK);
    assert_int_equal(count, expected.count);
    unlink(path);
    bkt_buffer_free(&saved);
    test_rows_free(&expected);
    bkt_problem_free(problem);
}

static void expect_refused_and_untouched(const bkt_problem *problem, bkt_text bytes) {
    write_checkpoint(bytes);
    uint64_t count;
    assert_int_equal(run(problem, (bkt_request){.counting = true}, NULL, &count), BKT_BAD_INPUT);
    bkt_buffer after = {0};
    assert_int_equal(bkt_store_read(path, &after, NULL), BKT_OK);
    assert_true(bkt_text_equal(bkt_buffer_text(&after), bytes));
    bkt_buffer_free(&after);
}

static void every_truncation_and_changed_byte_is_refused(void **unused) {
    (void)unused;
    random_tree tree = {1, 6, 3};
    bkt_problem *problem = random_tree_problem(&tree);
    test_scratch_path(path, 0);
    uint64_t count;
    assert_int_equal(
        run(problem, (bkt_request){.counting = true, .slices = 1, .room = 4}, NULL, &count),
        BKT_CANCELLED);
    bkt_buffer saved = {0};
    assert_int_equal(bkt_store_read(path, &saved, NULL), BKT_OK);
    size_t changes = test_cases(255) < 255 ? test_cases(255) : 255;
    for (size_t at = 0; at < saved.size; at++) {
        expect_refused_and_untouched(problem, (bkt_text){saved.data, at});
        for (size_t change = 1; change <= changes; change++) {
            saved.data[at] ^= (char)change;
            expect_refused_and_untouched(problem, bkt_buffer_text(&saved));
            saved.data[at] ^= (char)change;
        }
    }
    unlink(path);
    bkt_buffer_free(&saved);
    bkt_problem_free(problem);
}

static void a_checkpoint_in_use_is_refused(void **unused) {
    (void)unused;
    random_tree tree = {1, 6, 3};
    bkt_problem *problem = random_tree_problem(&tree);
    test_scratch_path(path, 0);
    bkt_search *first, *second;
    bkt_error error;
    assert_int_equal(bkt_search_open(problem, &(bkt_options){.checkpoint = path}, &first, NULL),
                     BKT_OK);
    assert_int_equal(bkt_search_open(problem, &(bkt_options){.checkpoint = path}, &second, &error),
                     BKT_BAD_INPUT);
    assert_non_null(strstr(error.message, "another run"));
    bkt_search_close(first, NULL);
    unlink(path);
    bkt_problem_free(problem);
}

/* Before each pull, a second search does a few loans, as another machine would. */
static uint64_t run_with_borrower(const bkt_problem *problem, bkt_request request,
                                  test_rows *rows) {
    bkt_search *lender, *borrower;
    assert_int_equal(bkt_search_start(problem, &request, &lender, NULL), BKT_OK);
    request.borrows = true;
    request.options.threads = 3;
    assert_int_equal(bkt_search_start(problem, &request, &borrower, NULL), BKT_OK);
    assert_int_equal(bkt_search_identity(lender), bkt_search_identity(borrower));
    bkt_loan loan = {0};
    bkt_buffer message = {0}, reply = {0};
    bkt_batch batch;
    size_t loans = 0;
    do {
        for (int i = 0;
             i < 3 && !bkt_search_is_over(borrower) && bkt_search_lend(lender, &loan, 1, &message);
             i++) {
            assert_true(bkt_search_serve(borrower, bkt_buffer_text(&message), &reply));
            bkt_search_settle(lender, &loan, bkt_buffer_text(&reply));
            loans++;
        }
        assert_int_equal(bkt_search_next(lender, &batch, NULL), BKT_OK);
    } while (batch.count && test_rows_add_batch(rows, &batch));
    assert_true(loans > 0);
    bkt_result result;
    bkt_search_close(lender, &result);
    bkt_search_close(borrower, NULL);
    uint64_t count = result.count64;
    bkt_result_clear(&result);
    bkt_buffer_free(&loan.entries);
    bkt_buffer_free(&message);
    bkt_buffer_free(&reply);
    return count;
}

static void loans_change_no_result(void **unused) {
    (void)unused;
    for (unsigned seed = 0; seed < test_cases(12); seed++) {
        random_tree tree = {seed, 9, 7};
        bkt_problem *problem = random_tree_problem(&tree);
        test_rows expected = random_tree_solutions(&tree), rows = {0};
        if (seed % 3 == 2)
            expected.count = expected.count / 2 + 1;
        bkt_request request = {.counting = seed % 2, .room = 8, .options.threads = 1};
        request.options.limit = seed % 3 == 2 ? expected.count : 0;
        assert_int_equal(run_with_borrower(problem, request, &rows), expected.count);
        if (!request.counting)
            assert_same_rows(&rows, &expected);
        test_rows_free(&expected);
        test_rows_free(&rows);
        bkt_problem_free(problem);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stopping_at_every_boundary_loses_nothing),
        cmocka_unit_test(every_truncation_and_changed_byte_is_refused),
        cmocka_unit_test(a_model_saved_by_the_first_release_resumes),
        cmocka_unit_test(a_checkpoint_in_use_is_refused),
        cmocka_unit_test(loans_change_no_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
