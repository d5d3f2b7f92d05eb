#include <gmp.h>
#include <stdlib.h>

#include "problems/cover/problem.h"
#include "problems/cover/solver.h"
#include "problems/cover/sort.h"
#include "support/check.h"

enum { MAX_ITEMS = 12, MAX_OPTIONS = 14 };

static const unsigned METHODS[] = {
    0,
    BKT_COVER_SPARSE | BKT_COVER_SHORT_SLICES,
    BKT_COVER_BITSETS | BKT_COVER_SHORT_SLICES,
    BKT_COVER_SPARSE | BKT_COVER_WEIGHTS | BKT_COVER_SHORTCUTS | BKT_COVER_SHORT_SLICES,
    BKT_COVER_BITSETS | BKT_COVER_WEIGHTS | BKT_COVER_SHORTCUTS,
    BKT_COVER_RIVALS | BKT_COVER_SHORTCUTS,
    BKT_COVER_RIVALS | BKT_COVER_WEIGHTS | BKT_COVER_SHORT_SLICES,
    BKT_COVER_SWEEP,
};
enum { METHOD_COUNT = sizeof METHODS / sizeof *METHODS };

static bkt_problem *problem_of(const bkt_cover *cover, unsigned methods) {
    bkt_problem *problem;
    assert_int_equal(bkt_cover_problem(cover, &problem, NULL), BKT_OK);
    ((bkt_cover_puzzle *)problem)->methods = methods;
    return problem;
}

static void add_option(bkt_cover *cover, const uint32_t *items, size_t count) {
    assert_int_equal(bkt_cover_add_option(cover, items, NULL, count, NULL), BKT_OK);
}

static void assert_count(const bkt_cover *cover, unsigned methods, const char *count) {
    bkt_problem *problem = problem_of(cover, methods);
    bkt_result result;
    assert_int_equal(bkt_count(problem, NULL, &result, NULL), BKT_OK);
    assert_string_equal(result.count, count);
    bkt_result_clear(&result);
    bkt_problem_free(problem);
}

/* Primary and secondary items are mixed. Half of the covers have bounds other than 1 and 1. */
static bkt_cover *random_cover(bkt_random *random, uint32_t items, uint32_t options) {
    bkt_cover *cover = bkt_cover_new();
    bool bounded = bkt_random_below(random, 2);
    for (uint32_t item = 0; item < items; item++) {
        bool plain = !bounded || bkt_random_below(random, 2);
        uint32_t low = plain ? 1 : bkt_random_below(random, 3);
        if (bkt_random_below(random, 3) == 0)
            bkt_cover_add_secondary(cover, 1, NULL);
        else
            bkt_cover_add_primary(cover, 1, low, plain ? 1 : low + bkt_random_below(random, 4),
                                  NULL);
    }
    bkt_cover_instance instance = bkt_cover_view(cover);
    for (uint32_t option = 0; option < options; option++) {
        uint32_t held[MAX_ITEMS];
        uint32_t colours[MAX_ITEMS];
        size_t count = 0;
        for (uint32_t item = 0; item < items; item++) {
            held[count] = item;
            colours[count] = instance.items[item].secondary ? bkt_random_below(random, 3) : 0;
            count += bkt_random_below(random, items) < 2;
        }
        assert_int_equal(bkt_cover_add_option(cover, held, colours, count, NULL), BKT_OK);
    }
    return cover;
}

static bool is_solution(const bkt_cover_instance *instance, const uint32_t *options, size_t count) {
    uint32_t covers[MAX_ITEMS] = {0};
    uint32_t colours[MAX_ITEMS] = {0};
    for (size_t k = 0; k < count; k++) {
        bool primary = false;
        for (uint32_t e = instance->starts[options[k]]; e < instance->starts[options[k] + 1]; e++) {
            uint32_t item = instance->entry_items[e];
            covers[item] += !colours[item] || colours[item] != instance->entry_colours[e];
            colours[item] = instance->entry_colours[e];
            primary |= !instance->items[item].secondary;
        }
        if (!primary)
            return false;
    }
    for (uint32_t item = 0; item < instance->item_count; item++) {
        if (covers[item] < instance->items[item].low || covers[item] > instance->items[item].high)
            return false;
    }
    return true;
}

static test_rows brute_force(const bkt_cover *cover) {
    bkt_cover_instance instance = bkt_cover_view(cover);
    test_rows rows = {0};
    for (uint32_t set = 0; set < 1U << instance.option_count; set++) {
        uint32_t options[MAX_OPTIONS];
        size_t count = 0;
        for (uint32_t rest = set; rest; rest &= rest - 1)
            options[count++] = __builtin_ctz(rest);
        if (is_solution(&instance, options, count))
            test_rows_add(&rows, options, count);
    }
    test_rows_sort(&rows);
    return rows;
}

static void assert_solutions(const bkt_cover *cover, unsigned methods, const bkt_options *options,
                             const test_rows *expected) {
    bkt_problem *problem = problem_of(cover, methods);
    test_rows rows = test_list(problem, options);
    test_rows_sort(&rows);
    assert_same_rows(&rows, expected);
    assert_int_equal(test_count(problem, options), expected->count);
    test_rows_free(&rows);
    bkt_problem_free(problem);
}

static void every_method_agrees_with_brute_force(void **unused) {
    (void)unused;
    for (size_t seed = 0; seed < test_cases(1500); seed++) {
        bkt_random random = bkt_random_stream(1, seed);
        uint32_t items = bkt_random_below(&random, 8);
        bkt_cover *cover = random_cover(&random, items, bkt_random_below(&random, MAX_OPTIONS));
        test_rows expected = brute_force(cover);
        assert_solutions(cover, 0, &(bkt_options){.threads = 1, .plain = true}, &expected);
        for (size_t method = 0; method < METHOD_COUNT; method++)
            assert_solutions(cover, METHODS[method], &(bkt_options){.threads = 1}, &expected);
        test_rows_free(&expected);
        bkt_cover_free(cover);
    }
}

static void every_method_keeps_the_drivers_promises(void **unused) {
    (void)unused;
    for (size_t seed = 0, checked = 0; checked < test_cases(32); seed++) {
        bkt_random random = bkt_random_stream(2, seed);
        bkt_cover *cover = random_cover(&random, MAX_ITEMS, 32);
        bkt_problem *problem = problem_of(cover, METHODS[checked % METHOD_COUNT]);
        uint64_t count = test_count(problem, &(bkt_options){.limit = 1000});
        if (count > 10 && count < 1000) {
            assert_int_equal(check_against_model(problem, false), count);
            checked++;
        }
        bkt_problem_free(problem);
        bkt_cover_free(cover);
    }
}

/* Cells are numbered in a scattered order, which the solver must see through. */
static bkt_cover *dominoes(uint32_t rows, uint32_t columns) {
    const uint64_t prime = 100003;
    uint32_t cells = rows * columns;
    bkt_cover *cover = bkt_cover_new();
    bkt_cover_add_primary(cover, cells, 1, 1, NULL);
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint32_t item = cell * prime % cells;
        if (cell % columns + 1 < columns)
            add_option(cover, (uint32_t[]){item, (cell + 1) * prime % cells}, 2);
        if (cell + columns < cells)
            add_option(cover, (uint32_t[]){item, (cell + columns) * prime % cells}, 2);
    }
    return cover;
}

static void wide_bitsets_agree_with_the_model(void **unused) {
    (void)unused;
    /* Each of `slots` items has a long run of options, and neighbours must agree on a colour. */
    for (uint32_t slots = 3; slots <= 303; slots += 100) {
        bkt_random random = bkt_random_stream(3, slots);
        bkt_cover *cover = bkt_cover_new();
        uint32_t width = slots == 3 ? 900 : 8;
        bkt_cover_add_primary(cover, slots, 1, 1, NULL);
        bkt_cover_add_secondary(cover, slots, NULL);
        for (uint32_t k = 0; k < slots * width; k++) {
            uint32_t slot = k / width;
            uint32_t left = k % width < 2 ? k % width : bkt_random_below(&random, width / 2) + 2;
            uint32_t right = k % width < 2 ? left : bkt_random_below(&random, width * 2) + 2;
            bkt_cover_add_option(cover,
                                 (uint32_t[]){slot, slots + slot, slots + (slot + 1) % slots},
                                 (uint32_t[]){0, left + 1, right + 1}, 3, NULL);
        }
        bkt_problem *problem = problem_of(cover, BKT_COVER_SPARSE);
        test_rows expected = test_list(problem, &(bkt_options){.plain = slots == 3});
        assert_true(expected.count >= 2);
        test_rows_sort(&expected);
        assert_solutions(cover, BKT_COVER_SPARSE | BKT_COVER_WEIGHTS | BKT_COVER_SHORTCUTS, NULL,
                         &expected);
        for (const char *const *set = test_instruction_sets(); *set; set++)
            assert_solutions(cover, BKT_COVER_BITSETS, &(bkt_options){.instruction_set = *set},
                             &expected);
        test_rows_free(&expected);
        bkt_problem_free(problem);
        bkt_cover_free(cover);
    }
}

/* Queens, each of which also paints a wall; a queen with no colour needs its wall to itself. */
static bkt_cover *painting_queens(bkt_random *random, uint32_t n, uint32_t walls) {
    bkt_cover *cover = bkt_cover_new();
    bkt_cover_add_primary(cover, 4 * n, 1, 1, NULL);
    bkt_cover_add_secondary(cover, 4 * n + walls, NULL);
    for (uint32_t k = 0; k < n * n + n; k++) {
        uint32_t r = k % n;
        uint32_t c = k < n * n ? k / n : bkt_random_below(random, n);
        uint32_t items[] = {r,
                            n + c,
                            2 * n + r,
                            3 * n + c,
                            4 * n + r + c,
                            7 * n + r - c,
                            8 * n + bkt_random_below(random, walls)};
        uint32_t colours[7] = {[6] = bkt_random_below(random, 4)};
        assert_int_equal(bkt_cover_add_option(cover, items, colours, 7, NULL), BKT_OK);
    }
    return cover;
}

static void the_endgame_counts_as_the_tree_does(void **unused) {
    (void)unused;
    for (size_t seed = 0; seed < test_cases(12); seed++) {
        bkt_random random = bkt_random_stream(4, seed);
        bkt_cover *cover = painting_queens(&random, 9 + seed % 4, 20 + 10 * (seed % 5));
        bkt_problem *tree = problem_of(cover, BKT_COVER_BITSETS);
        bkt_problem *endgame = problem_of(
            cover, BKT_COVER_SHORTCUTS | (seed % 3 ? BKT_COVER_BITSETS : BKT_COVER_SPARSE));
        uint64_t count = test_count(tree, NULL);
        assert_true(count > 0);
        for (const char *const *set = test_instruction_sets(); *set; set++)
            assert_int_equal(test_count(endgame, &(bkt_options){.instruction_set = *set}), count);
        bkt_problem_free(tree);
        bkt_problem_free(endgame);
        bkt_cover_free(cover);
    }
}

static void both_engines_list_in_one_order(void **unused) {
    (void)unused;
    bkt_cover *cover = dominoes(6, 6);
    bkt_problem *sparse = problem_of(cover, BKT_COVER_SPARSE | BKT_COVER_SHORT_SLICES);
    bkt_problem *bitsets = problem_of(cover, BKT_COVER_BITSETS);
    test_rows a = test_list(sparse, NULL);
    test_rows b = test_list(bitsets, NULL);
    assert_int_equal(a.count, 6728);
    assert_same_rows(&a, &b);
    test_rows_free(&a);
    test_rows_free(&b);
    bkt_problem_free(sparse);
    bkt_problem_free(bitsets);
    bkt_cover_free(cover);
}

static void counts_outgrow_machine_words(void **unused) {
    (void)unused;
    /* A strip of 2 by n has Fibonacci's number n + 1 of tilings. */
    const struct {
        uint32_t length;
        unsigned methods;
    } strips[] = {{3000, 0}, {110, BKT_COVER_SPARSE | BKT_COVER_SHORTCUTS}};
    for (size_t k = 0; k < 2; k++) {
        char digits[1000];
        mpz_t count;
        mpz_init(count);
        mpz_fib_ui(count, strips[k].length + 1);
        bkt_cover *cover = dominoes(2, strips[k].length);
        assert_count(cover, strips[k].methods, mpz_get_str(digits, 10, count));
        bkt_cover_free(cover);
        mpz_clear(count);
    }
    bkt_cover *cover = bkt_cover_new();
    bkt_cover_add_primary(cover, 1, 1, UINT32_MAX, NULL);
    for (int option = 0; option < 100; option++)
        add_option(cover, &(uint32_t){0}, 1);
    assert_count(cover, 0, "1267650600228229401496703205375");
    bkt_cover_free(cover);
}

static void a_large_cover_gives_its_first_solutions(void **unused) {
    (void)unused;
    bkt_cover *cover = dominoes(100, 100);
    bkt_problem *problem = problem_of(cover, 0);
    test_rows rows = test_list(problem, &(bkt_options){.limit = 100});
    assert_int_equal(rows.count, 100);
    size_t length;
    test_row(&rows, 99, &length);
    assert_int_equal(length, 5000);
    test_rows_free(&rows);
    bkt_problem_free(problem);
    bkt_cover_free(cover);
}

static void a_long_column_is_listed_in_linear_time(void **unused) {
    (void)unused;
    for (uint32_t low = 0; low <= 1; low++) {
        bkt_cover *cover = bkt_cover_new();
        bkt_cover_add_primary(cover, 1, low, 1, NULL);
        bkt_cover_add_primary(cover, 1, 1, 1, NULL);
        for (uint32_t option = 0; option < 200000; option++)
            add_option(cover, &(uint32_t){0}, 1);
        add_option(cover, &(uint32_t){1}, 1);
        bkt_problem *problem = problem_of(cover, 0);
        test_rows rows = test_list(problem, &(bkt_options){.time_limit = 60});
        assert_int_equal(rows.count, 200001 - low);
        test_rows_free(&rows);
        bkt_problem_free(problem);
        bkt_cover_free(cover);
    }
}

/* Two items with `rows` options each, which must agree on a key of many colours. */
static bkt_cover *two_tables(uint32_t rows, uint32_t keys, uint64_t *pairs) {
    bkt_cover *cover = bkt_cover_new();
    bkt_cover_add_primary(cover, 2, 1, 1, NULL);
    bkt_cover_add_secondary(cover, 1, NULL);
    bkt_random random = bkt_random_stream(5, rows);
    uint64_t *firsts = calloc(keys, sizeof *firsts);
    *pairs = 0;
    for (uint32_t k = 0; k < 2 * rows; k++) {
        uint32_t table = k / rows, key = bkt_random_below(&random, keys);
        bkt_cover_add_option(cover, (uint32_t[]){table, 2}, (uint32_t[]){0, key}, 2, NULL);
        firsts[key] += table == 0 && key > 0; /* 0 is no colour, and agrees with nothing */
        *pairs += table == 1 ? firsts[key] : 0;
    }
    free(firsts);
    return cover;
}

static void many_colours_are_tried_in_batches(void **unused) {
    (void)unused;
    for (uint32_t keys = 100; keys <= 10000; keys *= 10) {
        uint64_t pairs;
        bkt_cover *cover = two_tables(1500, keys, &pairs);
        bkt_problem *problem = problem_of(cover, BKT_COVER_BITSETS);
        test_rows expected = test_list(problem, NULL);
        assert_int_equal(expected.count, pairs);
        test_rows_sort(&expected);
        assert_solutions(cover, BKT_COVER_SPARSE, NULL, &expected);
        assert_solutions(cover, BKT_COVER_SPARSE | BKT_COVER_WEIGHTS, NULL, &expected);
        test_rows_free(&expected);
        bkt_problem_free(problem);
        bkt_cover_free(cover);
    }
}

/* Wherever the limit falls, a move that it cuts short must not pass for a dead end. */
static void a_stop_inside_a_move_gives_no_count(void **unused) {
    (void)unused;
    uint64_t pairs;
    bkt_cover *cover = two_tables(150000, 1000, &pairs);
    bkt_problem *problem = problem_of(cover, 0);
    for (int step = 1; step <= 12; step++) {
        bkt_result result;
        bkt_status status =
            bkt_count(problem, &(bkt_options){.time_limit = 0.003 * step}, &result, NULL);
        assert_true(status == BKT_TIME_LIMIT ||
                    (status == BKT_OK && strtoull(result.count, NULL, 10) == pairs));
        bkt_result_clear(&result);
    }
    bkt_problem_free(problem);
    bkt_cover_free(cover);
}

static void rows_of_any_length_are_sorted(void **unused) {
    (void)unused;
    const size_t bound = 200000;
    uint32_t *numbers = calloc(bound, sizeof *numbers);
    uint32_t *sorted = calloc(bkt_cover_sort_room(bound), sizeof *sorted);
    const size_t counts[] = {0, 1, 20, 300, 1000, bound};
    for (size_t k = 0; k < sizeof counts / sizeof *counts; k++) {
        size_t count = counts[k];
        for (size_t place = 0; place < count; place++)
            numbers[place] = place * 7 % count * (bound / count);
        bkt_cover_sort(numbers, count, bound, sorted);
        for (size_t place = 0; place < count; place++)
            assert_int_equal(sorted[place], place * (bound / count));
    }
    free(numbers);
    free(sorted);
}

static void the_builder_refuses_and_carries_on(void **unused) {
    (void)unused;
    bkt_cover *cover = bkt_cover_new();
    bkt_error error;
    assert_int_equal(bkt_cover_add_primary(cover, 1, 2, 1, &error), BKT_BAD_INPUT);
    assert_int_equal(bkt_cover_add_secondary(cover, SIZE_MAX, &error), BKT_BAD_INPUT);
    assert_int_equal(bkt_cover_label_option(cover, "a", 1, &error), BKT_BAD_INPUT);
    assert_int_equal(bkt_cover_add_primary(cover, 2, 1, 1, &error), BKT_OK);
    const uint32_t items[][2] = {{0, 2}, {1, 1}, {0, 1}};
    const char *messages[] = {"item 2 of option 0 has not been added",
                              "item 1 of option 0 appears twice",
                              "item 1 of option 0 is primary, so it takes no colour"};
    for (uint32_t k = 0; k < 3; k++) {
        assert_int_equal(bkt_cover_add_option(cover, items[k], (uint32_t[]){0, k / 2}, 2, &error),
                         BKT_BAD_INPUT);
        assert_string_equal(error.message, messages[k]);
    }
    add_option(cover, items[2], 2);
    assert_count(cover, 0, "1");
    bkt_cover_free(cover);
    assert_int_equal(bkt_cover_add_secondary(NULL, 1, &error), BKT_MEMORY_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_agrees_with_brute_force),
        cmocka_unit_test(every_method_keeps_the_drivers_promises),
        cmocka_unit_test(wide_bitsets_agree_with_the_model),
        cmocka_unit_test(the_endgame_counts_as_the_tree_does),
        cmocka_unit_test(both_engines_list_in_one_order),
        cmocka_unit_test(counts_outgrow_machine_words),
        cmocka_unit_test(a_large_cover_gives_its_first_solutions),
        cmocka_unit_test(a_long_column_is_listed_in_linear_time),
        cmocka_unit_test(many_colours_are_tried_in_batches),
        cmocka_unit_test(a_stop_inside_a_move_gives_no_count),
        cmocka_unit_test(rows_of_any_length_are_sorted),
        cmocka_unit_test(the_builder_refuses_and_carries_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
