/* The exact cover method that learns from conflicts. */
#include <stdlib.h>

#include "problems/cover/problem.h"
#include "problems/cover/solver.h"
#include "support/check.h"

/* Frees the builder. */
static bkt_problem *problem_of(bkt_cover *cover, unsigned methods) {
    bkt_problem *problem;
    assert_int_equal(bkt_cover_problem(cover, &problem, NULL), BKT_OK);
    ((bkt_cover_puzzle *)problem)->methods = methods;
    bkt_cover_free(cover);
    return problem;
}

static bkt_cover *random_cover(uint64_t seed) {
    bkt_random random = bkt_random_stream(seed, 0);
    uint32_t primaries = (uint32_t)bkt_random_below(&random, 14);
    uint32_t secondaries = (uint32_t)bkt_random_below(&random, 6);
    uint64_t palette = 1 + seed % 3;
    bkt_cover *cover = bkt_cover_new();
    bkt_cover_add_primary(cover, primaries, 1, 1, NULL);
    bkt_cover_add_secondary(cover, secondaries, NULL);
    for (uint64_t left = bkt_random_below(&random, 4 * primaries + 2); left > 0; left--) {
        uint32_t items[20], colours[20], count = 0;
        for (uint32_t item = 0; item < primaries + secondaries; item++) {
            items[count] = item;
            colours[count] = item < primaries ? 0 : (uint32_t)bkt_random_below(&random, palette);
            count += bkt_random_below(&random, item < primaries ? primaries : 8) < 2;
        }
        bkt_cover_add_option(cover, items, colours, count, NULL);
    }
    return cover;
}

static void agrees_with_the_model(void **state) {
    (void)state;
    uint64_t solutions = 0;
    for (uint64_t seed = 0; seed < test_cases(60); seed++) {
        bkt_problem *problem = problem_of(random_cover(seed), BKT_COVER_LEARNING);
        solutions += check_against_model(problem, false);
        bkt_problem_free(problem);
    }
    assert_true(solutions > 0);
}

/* With `coloured`, the options of two rows on one diagonal clash by colour, not by sharing it. */
static bkt_cover *blocked_queens(uint32_t n, uint64_t open_percent, bool coloured, uint64_t seed) {
    bkt_random random = bkt_random_stream(seed, 1);
    bkt_cover *cover = bkt_cover_new();
    bkt_cover_add_primary(cover, 2 * n, 1, 1, NULL);
    bkt_cover_add_secondary(cover, 4 * n, NULL);
    for (uint32_t row = 0; row < n; row++)
        for (uint32_t column = 0; column < n; column++) {
            uint32_t items[] = {row, n + column, 2 * n + row + column, 5 * n + row - column};
            uint32_t colours[] = {0, 0, 1 + row / 2, 1 + row / 2};
            if (bkt_random_below(&random, 100) < open_percent)
                bkt_cover_add_option(cover, items, coloured ? colours : NULL, 4, NULL);
        }
    return cover;
}

/* These take thousands of conflicts, and so restart and cull clauses. */
static void lists_what_the_tree_does_on_hard_boards(void **state) {
    (void)state;
    size_t solutions = 0;
    for (uint64_t seed = 0; seed < test_cases(6); seed++) {
        test_rows rows[2];
        for (unsigned side = 0; side < 2; side++) {
            bkt_problem *problem = problem_of(blocked_queens(30, 23, seed % 2, seed),
                                              side ? BKT_COVER_LEARNING : BKT_COVER_BITSETS);
            rows[side] = test_list(problem, NULL);
            test_rows_sort(&rows[side]);
            bkt_problem_free(problem);
        }
        assert_same_rows(&rows[0], &rows[1]);
        solutions += rows[0].count;
        test_rows_free(&rows[0]);
        test_rows_free(&rows[1]);
    }
    assert_true(solutions > 0);
}

/* A sudoku with boxes of this side, and that share of the cells of a patterned solution given. */
static bkt_cover *sudoku(uint32_t box, uint64_t given_percent) {
    bkt_random random = bkt_random_stream(given_percent, 2);
    uint32_t n = box * box, cells = n * n;
    bkt_cover *cover = bkt_cover_new();
    bkt_cover_add_primary(cover, 4 * cells, 1, 1, NULL);
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint32_t row = cell / n, column = cell % n, region = row / box * box + column / box;
        bool given = bkt_random_below(&random, 100) < given_percent;
        for (uint32_t digit = 0; digit < n; digit++) {
            uint32_t items[] = {cell, cells + row * n + digit, 2 * cells + column * n + digit,
                                3 * cells + region * n + digit};
            if (!given || digit == (row % box * box + row / box + column) % n)
                bkt_cover_add_option(cover, items, NULL, 4, NULL);
        }
    }
    return cover;
}

static void assert_covers(const bkt_problem *problem, const test_rows *rows, size_t row) {
    bkt_cover_instance instance = bkt_cover_view(((const bkt_cover_puzzle *)problem)->cover);
    uint32_t *times = calloc(instance.item_count, sizeof *times);
    size_t length;
    const uint32_t *options = test_row(rows, row, &length);
    for (size_t i = 0; i < length; i++)
        for (uint32_t e = instance.starts[options[i]]; e < instance.starts[options[i] + 1]; e++)
            times[instance.entry_items[e]]++;
    for (uint32_t item = 0; item < instance.item_count; item++)
        assert_int_equal(times[item], 1);
    free(times);
}

static void is_chosen_for_large_grids_and_is_the_same_anywhere(void **state) {
    (void)state;
    static const uint32_t grids[][2] = {{5, 42}, {6, 0}, {6, 35}};
    for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
        bkt_problem *problem = problem_of(sudoku(grids[i][0], grids[i][1]), 0);
        test_rows rows = test_list(problem, &(bkt_options){.limit = 2});
        test_rows again = test_list(
            problem, &(bkt_options){.limit = 2, .threads = 7, .instruction_set = "plain"});
        assert_int_equal(rows.count, 2);
        assert_same_rows(&rows, &again);
        assert_covers(problem, &rows, 0);
        assert_covers(problem, &rows, 1);
        size_t length;
        const uint32_t *first = test_row(&rows, 0, &length);
        assert_memory_not_equal(first, test_row(&rows, 1, &length), length * sizeof *first);
        test_rows_free(&rows);
        test_rows_free(&again);
        bkt_problem_free(problem);
    }
}

/* 31 pigeons do not fit 30 holes, and no short proof by clauses exists. */
static void stops_at_the_time_limit(void **state) {
    (void)state;
    bkt_cover *cover = bkt_cover_new();
    bkt_cover_add_primary(cover, 31, 1, 1, NULL);
    bkt_cover_add_secondary(cover, 30, NULL);
    for (uint32_t option = 0; option < 31 * 30; option++)
        bkt_cover_add_option(cover, (uint32_t[]){option / 30, 31 + option % 30}, NULL, 2, NULL);
    bkt_problem *problem = problem_of(cover, BKT_COVER_LEARNING);
    bkt_result result;
    assert_int_equal(
        bkt_count(problem, &(bkt_options){.limit = 1, .time_limit = 0.05}, &result, NULL),
        BKT_TIME_LIMIT);
    bkt_result_clear(&result);
    bkt_problem_free(problem);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_the_model),
        cmocka_unit_test(lists_what_the_tree_does_on_hard_boards),
        cmocka_unit_test(is_chosen_for_large_grids_and_is_the_same_anywhere),
        cmocka_unit_test(stops_at_the_time_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
