#include "problems/queens/queens.h"
#include <stdlib.h>

#include "problems/queens/seed.h"
#include "problems/queens/symmetry.h"
#include "support/check.h"

static bkt_problem *empty_board(size_t size, bool unique) {
    bkt_problem *problem;
    assert_int_equal(bkt_queens(size, unique, &problem, NULL), BKT_OK);
    return problem;
}

static bkt_problem *board_of(size_t size, const uint8_t *squares, bool unique) {
    bkt_problem *problem;
    assert_int_equal(bkt_queens_board(size, squares, unique, &problem, NULL), BKT_OK);
    return problem;
}

static void assert_solution(size_t size, const uint8_t *squares, const uint32_t *columns) {
    uint8_t *lines = test_calloc(5, size);
    for (size_t row = 0; row < size; row++) {
        size_t column = columns[row];
        assert_true(column < size);
        assert_false(lines[column]++ || lines[size + row + column]++ ||
                     lines[4 * size + row - column]++);
        for (size_t other = 0; squares && other < size; other++)
            assert_int_not_equal(squares[row * size + other],
                                 other == column ? BKT_QUEENS_BLOCKED : BKT_QUEENS_PLACED);
    }
    test_free(lines);
}

/* Takes the first `limit` rows, which must be distinct solutions and the same on any threads. */
static void check_first_rows(size_t size, const uint8_t *squares, bool unique, uint64_t limit) {
    bkt_problem *problem = squares ? board_of(size, squares, unique) : empty_board(size, unique);
    test_rows rows = test_list(problem, &(bkt_options){.limit = limit, .threads = 1});
    test_rows again = test_list(problem, &(bkt_options){.limit = limit, .threads = 3});
    assert_int_equal(rows.count, limit);
    assert_same_rows(&rows, &again);
    assert_int_equal(test_count(problem, &(bkt_options){.limit = limit}), limit);
    test_rows_sort(&rows);
    if (size <= QUEENS_TREE_MAX)
        assert_same_rows(&rows, &again);
    uint32_t *scratch = test_calloc(size, sizeof *scratch);
    for (size_t i = 0, length; i < rows.count; i++) {
        const uint32_t *row = test_row(&rows, i, &length);
        assert_solution(size, squares, row);
        assert_true(!unique || bkt_queens_is_least(size, row, ALL_SYMMETRIES, scratch));
        if (i)
            assert_memory_not_equal(row, test_row(&rows, i - 1, &length), size * sizeof *row);
    }
    test_free(scratch);
    test_rows_free(&rows);
    test_rows_free(&again);
    bkt_problem_free(problem);
}

/* Blocks each square with some chance, but not those of `spared`, a solution, if it is given. */
static uint8_t *random_squares(bkt_random *random, size_t size, double blocked,
                               const uint32_t *spared) {
    uint8_t *squares = test_calloc(size, size);
    for (size_t square = 0; square < size * size; square++)
        if (bkt_random_unit(random) < blocked &&
            !(spared && spared[square / size] == square % size))
            squares[square] = BKT_QUEENS_BLOCKED;
    return squares;
}

static void empty_boards_match_the_model(void **state) {
    (void)state;
    static const uint64_t known[2][10] = {
        {1, 0, 0, 2, 10, 4, 40, 92, 352, 724}, /* OEIS A000170 */
        {1, 0, 0, 1, 2, 1, 6, 12, 46, 92},     /* OEIS A002562 */
    };
    for (size_t size = 1; size <= 10; size++)
        for (int unique = 0; unique < 2; unique++) {
            bkt_problem *problem = empty_board(size, unique);
            assert_int_equal(check_against_model(problem, true), known[unique][size - 1]);
            bkt_problem_free(problem);
        }
}

static void small_boards_match_the_model(void **state) {
    (void)state;
    uint64_t solutions = 0;
    for (size_t trial = 0; trial < test_cases(40); trial++) {
        bkt_random random = bkt_random_stream(1, trial);
        size_t size = 1 + bkt_random_below(&random, 13);
        uint8_t *squares = random_squares(&random, size, (double)size / 30, NULL);
        for (uint64_t placed = bkt_random_below(&random, 3); placed > 0; placed--)
            squares[bkt_random_below(&random, size * size)] = BKT_QUEENS_PLACED;
        bkt_problem *problem = board_of(size, squares, false);
        solutions += check_against_model(problem, true);
        bkt_problem_free(problem);
        test_free(squares);
    }
    assert_true(solutions > 0);
}

/* Completions reach the full width of a word, and the translation to exact cover. */
static void completions_match_the_model(void **state) {
    (void)state;
    static const uint32_t sizes[] = {32, 33, 18, 25, 31, 40};
    for (size_t trial = 0; trial < test_cases(12); trial++) {
        bkt_random random = bkt_random_stream(2, trial);
        uint32_t size = sizes[trial % 6], planted[40];
        uint64_t scratch[64] = {0};
        queens_problem empty = {.size = size};
        assert_true(bkt_queens_find_seed(&empty, NULL, UINT64_MAX, planted, scratch));
        uint8_t *squares = random_squares(&random, size, 0.2, planted);
        for (uint32_t row = 0; row < size; row++)
            if (row % 3 != 1 && row + 2 < size)
                squares[row * size + planted[row]] = BKT_QUEENS_PLACED;
        bkt_problem *problem = board_of(size, squares, trial % 4 == 1);
        assert_true(check_against_model(problem, size <= QUEENS_TREE_MAX) > 0);
        bkt_problem_free(problem);
        test_free(squares);
    }
}

static uint64_t count_board(size_t size, const uint8_t *squares, bool unique) {
    bkt_problem *problem = board_of(size, squares, unique);
    uint64_t count = check_against_model(problem, true);
    bkt_problem_free(problem);
    return count;
}

/* A mirror keeps no solution, so a board with just that symmetry has half as many classes. */
static void classes_use_the_symmetries_of_the_board(void **state) {
    (void)state;
    uint8_t squares[9][9] = {0};
    squares[2][1] = BKT_QUEENS_BLOCKED;
    assert_int_equal(count_board(9, *squares, true), count_board(9, *squares, false));
    squares[2][7] = BKT_QUEENS_BLOCKED;
    assert_int_equal(2 * count_board(9, *squares, true), count_board(9, *squares, false));
    memset(squares, 0, sizeof squares);
    squares[4][4] = BKT_QUEENS_BLOCKED;
    uint64_t off_centre = count_board(9, *squares, true);
    squares[4][4] = BKT_QUEENS_PLACED;
    assert_int_equal(off_centre + count_board(9, *squares, true), 46);
}

/* A limit keeps a count of classes off the join, and a blocked corner does so for any count. */
static uint64_t count_by_tree(size_t size, bool unique) {
    bkt_options options = {.limit = UINT64_MAX - 1};
    uint8_t squares[QUEENS_JOIN_MAX * QUEENS_JOIN_MAX] = {0};
    uint64_t count = 0;
    for (int corner = unique ? BKT_QUEENS_FREE : BKT_QUEENS_BLOCKED;
         corner <= (unique ? BKT_QUEENS_FREE : BKT_QUEENS_PLACED); corner++) {
        squares[0] = (uint8_t)corner;
        bkt_problem *problem = board_of(size, squares, unique);
        count += test_count(problem, &options);
        bkt_problem_free(problem);
    }
    return count;
}

/* A test scale of 100 takes this up to 18 queens. */
static void the_join_agrees_with_the_tree(void **state) {
    (void)state;
    size_t largest = test_cases(1) >= 100 ? 18 : test_cases(2) >= 2 ? 15 : 13;
    for (size_t size = QUEENS_JOIN_MIN; size <= largest; size++)
        for (int unique = 0; unique < 2; unique++) {
            uint64_t expected = count_by_tree(size, unique);
            bkt_problem *problem = empty_board(size, unique);
            for (const char *const *set = test_instruction_sets(); *set; set++) {
                bkt_result result;
                bkt_options options = {.instruction_set = *set};
                assert_int_equal(bkt_count(problem, &options, &result, NULL), BKT_OK);
                assert_string_equal(result.method, bkt_queens_join_solver.method);
                assert_int_equal(result.count64, expected);
                bkt_result_clear(&result);
            }
            uint64_t sum = 0;
            for (uint32_t shard = 0; shard < 3; shard++)
                sum += test_count(problem, &(bkt_options){.shard = shard, .shards = 3});
            assert_int_equal(sum, expected);
            bkt_problem_free(problem);
        }
}

static void the_staircase_is_a_solution(void **state) {
    (void)state;
    uint32_t columns[200];
    for (uint32_t size = 4; size <= 200; size++) {
        bkt_queens_staircase(size, columns);
        assert_solution(size, NULL, columns);
    }
}

static void large_boards_give_distinct_solutions(void **state) {
    (void)state;
    check_first_rows(20, NULL, false, test_cases(5000));
    check_first_rows(27, NULL, true, 20);
    for (size_t size = 33; size < 33 + test_cases(12); size++)
        check_first_rows(size, NULL, size % 2, 200);
    check_first_rows(257, NULL, false, test_cases(5000));
    check_first_rows(70000, NULL, true, 5);
    for (size_t trial = 0; trial < test_cases(6); trial++) {
        bkt_random random = bkt_random_stream(3, trial);
        size_t size = 40 + bkt_random_below(&random, 60);
        uint8_t *squares = random_squares(&random, size, trial % 2 ? 0.6 : 0.2, NULL);
        squares[bkt_random_below(&random, size * size)] = BKT_QUEENS_PLACED;
        check_first_rows(size, squares, false, trial % 2 ? 2 : 50);
        test_free(squares);
    }
}

/* Each row has few squares, so that the search from a seed comes to its end. */
static void the_search_from_a_seed_misses_nothing(void **state) {
    (void)state;
    enum { SIZE = 70 };
    uint32_t seed[SIZE];
    bkt_queens_staircase(SIZE, seed);
    for (size_t first = 0; first < 4; first++) {
        uint8_t *squares = random_squares(&(bkt_random){0}, SIZE, 1, seed);
        for (size_t row = first; row < SIZE; row += 5)
            for (size_t other = first; other < SIZE; other += 5)
                squares[row * SIZE + seed[other]] = BKT_QUEENS_FREE;
        bkt_problem *problem = board_of(SIZE, squares, false);
        test_rows expected = test_list(problem, NULL);
        ((queens_problem *)problem)->seed = memcpy(malloc(sizeof seed), seed, sizeof seed);
        test_rows rows = test_list(problem, NULL);
        test_rows_sort(&expected);
        test_rows_sort(&rows);
        assert_true(rows.count > 1);
        assert_same_rows(&rows, &expected);
        test_rows_free(&expected);
        test_rows_free(&rows);
        bkt_problem_free(problem);
        test_free(squares);
    }
}

/* Row by row, this would be met again under every way to fill the thirty rows above. */
static void a_contradiction_at_the_bottom_is_found_at_once(void **state) {
    (void)state;
    uint8_t squares[32][32] = {0};
    memset(squares[30], BKT_QUEENS_BLOCKED, 2 * sizeof *squares);
    squares[30][7] = squares[30][8] = squares[31][7] = squares[31][8] = BKT_QUEENS_FREE;
    bkt_problem *problem = board_of(32, *squares, false);
    assert_int_equal(test_count(problem, &(bkt_options){.time_limit = 20}), 0);
    bkt_problem_free(problem);
}

static void bad_sizes_and_squares_are_refused(void **state) {
    (void)state;
    bkt_problem *problem;
    const uint8_t square = BKT_QUEENS_PLACED + 1;
    assert_int_equal(bkt_queens(0, false, &problem, NULL), BKT_BAD_INPUT);
    assert_int_equal(bkt_queens(BKT_QUEENS_MAX_SIZE + 1, false, &problem, NULL), BKT_BAD_INPUT);
    assert_int_equal(bkt_queens_board(1, &square, false, &problem, NULL), BKT_BAD_INPUT);
    assert_int_equal(bkt_queens_board(BKT_QUEENS_MAX_BOARD + 1, &square, false, &problem, NULL),
                     BKT_BAD_INPUT);
    assert_null(problem);
}

static void a_clash_is_named(void **state) {
    (void)state;
    static const char text[] = "....\n.Q..\n....\n...Q\n";
    bkt_problem *problem;
    size_t clash[2];
    assert_int_equal(bkt_queens_parse(text, strlen(text), false, &problem, NULL), BKT_OK);
    assert_true(bkt_queens_clash(problem, clash));
    assert_int_equal(clash[0], 5);
    assert_int_equal(clash[1], 15);
    assert_int_equal(check_against_model(problem, true), 0);
    bkt_problem_free(problem);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_boards_match_the_model),
        cmocka_unit_test(small_boards_match_the_model),
        cmocka_unit_test(completions_match_the_model),
        cmocka_unit_test(classes_use_the_symmetries_of_the_board),
        cmocka_unit_test(the_join_agrees_with_the_tree),
        cmocka_unit_test(the_staircase_is_a_solution),
        cmocka_unit_test(large_boards_give_distinct_solutions),
        cmocka_unit_test(the_search_from_a_seed_misses_nothing),
        cmocka_unit_test(a_contradiction_at_the_bottom_is_found_at_once),
        cmocka_unit_test(bad_sizes_and_squares_are_refused),
        cmocka_unit_test(a_clash_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
