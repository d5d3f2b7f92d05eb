#include <stdio.h>
#include <stdlib.h>

#include <gmp.h>

#include "backtrack/arrangements.h"
#include "support/check.h"

enum { MOST_KEYS = 300 };

typedef struct request {
    uint64_t keys[MOST_KEYS];
    bkt_items items;
    bool ordered;
    size_t least, most;
} request;

static bkt_problem *make(request *asked) {
    bkt_problem *problem;
    asked->items.keys = asked->keys;
    assert_int_equal((asked->ordered ? bkt_permutations : bkt_subsets)(&asked->items, asked->least,
                                                                       asked->most, &problem, NULL),
                     BKT_OK);
    return problem;
}

/* Any shape of up to that many items, with a count in a range. */
static request random_request(bkt_random *random, size_t items, uint64_t fewest, uint64_t most) {
    for (;;) {
        request asked = {.items.count = bkt_random_below(random, items + 1),
                         .items.repeat = bkt_random_below(random, 5) == 0,
                         .items.positions = bkt_random_below(random, 3) == 0,
                         .ordered = bkt_random_below(random, 2)};
        size_t count = asked.items.count, kinds = 1 + bkt_random_below(random, count);
        for (size_t item = 0; item < count; item++)
            asked.keys[item] = bkt_random_below(random, kinds);
        asked.most = bkt_random_below(random, 3) ? bkt_random_below(random, count + 2) : count;
        asked.least =
            bkt_random_below(random, 2) ? asked.most : bkt_random_below(random, asked.most);
        bkt_problem *problem = make(&asked);
        uint64_t rows = test_count(problem, &(bkt_options){.threads = 1});
        bkt_problem_free(problem);
        if (rows >= fewest && rows <= most)
            return asked;
    }
}

static bool sum_is_no_multiple(void *user, const uint32_t *prefix, size_t size) {
    uint32_t sum = 1;
    for (size_t i = 0; i < size; i++)
        sum += prefix[i];
    return sum % *(const uint32_t *)user != 0;
}

/* Pulls all rows through buffers of random sizes, which cmocka guards against overruns. */
static test_rows fill_all(const bkt_problem *problem, bkt_random *random) {
    bkt_filler *filler;
    assert_int_equal(bkt_filler_open(problem, &filler, NULL), BKT_OK);
    test_rows rows = {0};
    for (size_t room = 0, filled = 0; filled == room;) {
        room = 1 + bkt_random_below(random, 1500);
        unsigned value_size = bkt_filler_value_size(filler);
        void *values = test_malloc(room * bkt_filler_width(filler) * value_size);
        size_t *starts = test_malloc((room + 1) * sizeof *starts);
        filled = bkt_fill(filler, values, room, starts);
        test_rows_add_batch(&rows, &(bkt_batch){filled, values, value_size, 0, starts});
        test_free(values);
        test_free(starts);
    }
    bkt_filler_close(filler);
    return rows;
}

static void assert_rank(const bkt_problem *problem, const uint32_t *row, size_t size,
                        const char *expected) {
    bkt_result result;
    assert_int_equal(bkt_arrangement_rank(problem, row, size, NULL, &result, NULL), BKT_OK);
    assert_string_equal(result.count, expected);
    bkt_result_clear(&result);
}

static void assert_seek(bkt_filler *filler, const char *rank, const uint32_t *row, size_t size) {
    uint8_t values[MOST_KEYS];
    size_t starts[2];
    assert_int_equal(bkt_filler_seek(filler, rank, NULL, NULL), BKT_OK);
    assert_int_equal(bkt_fill(filler, values, 1, starts), 1);
    assert_int_equal(starts[1], size);
    for (size_t i = 0; i < size; i++)
        assert_int_equal(values[i], row[i]);
}

static test_rows first_after(request asked, const char *skip) {
    asked.items.skip = skip;
    bkt_problem *problem = make(&asked);
    test_rows rows = test_list(problem, &(bkt_options){.limit = 2, .threads = 1});
    bkt_problem_free(problem);
    return rows;
}

static void small_shapes_agree_with_the_model(void **state) {
    (void)state;
    bkt_random random = {1};
    for (size_t i = 0; i < test_cases(45); i++) {
        request asked = random_request(&random, 8, 0, 400);
        uint32_t modulus = 3 + i % 5;
        char skip[24];
        snprintf(skip, sizeof skip, "%zu", (size_t)bkt_random_below(&random, 30));
        asked.items.accept = i % 3 == 1 ? sum_is_no_multiple : NULL;
        asked.items.user = &modulus;
        asked.items.skip = i % 3 == 2 ? skip : NULL;
        bkt_problem *problem = make(&asked);
        check_against_model(problem, true);
        bkt_problem_free(problem);
    }
}

/* Long enough for blocks to be written and used, with short rows and long ones. */
static void larger_shapes_list_fill_and_rank_as_the_model_does(void **state) {
    (void)state;
    bkt_random random = {2};
    for (size_t i = 0; i < test_cases(90); i++) {
        request asked = random_request(&random, i % 6 ? 18 : 90, 2000, i % 6 ? 40000 : 5000);
        bkt_problem *problem = make(&asked);
        test_rows plain = test_list(problem, &(bkt_options){.plain = true, .threads = 1});
        test_rows listed = test_list(problem, NULL), filled = fill_all(problem, &random);
        assert_same_rows(&plain, &listed);
        assert_same_rows(&plain, &filled);
        assert_int_equal(test_count(problem, NULL), plain.count);
        bkt_filler *filler;
        assert_int_equal(bkt_filler_open(problem, &filler, NULL), BKT_OK);
        for (int probe = 0; probe < 8; probe++) {
            size_t rank =
                probe < 2 ? probe * (plain.count - 1) : bkt_random_below(&random, plain.count);
            char digits[24];
            snprintf(digits, sizeof digits, "%zu", rank);
            size_t size, found_size;
            const uint32_t *row = test_row(&plain, rank, &size);
            assert_rank(problem, row, size, digits);
            test_rows rest = first_after(asked, digits);
            const uint32_t *found = test_row(&rest, 0, &found_size);
            assert_int_equal(found_size, size);
            assert_memory_equal(found, row, size * sizeof *row);
            test_rows_free(&rest);
            assert_seek(filler, digits, row, size);
        }
        bkt_filler_close(filler);
        test_rows_free(&plain);
        test_rows_free(&listed);
        test_rows_free(&filled);
        bkt_problem_free(problem);
    }
}

/* Where no model can go: a row and the one after it have neighbouring ranks. */
static void huge_ranks_go_there_and_back(void **state) {
    (void)state;
    bkt_random random = {3};
    for (size_t i = 0; i < test_cases(40); i++) {
        request asked = random_request(&random, i % 2 ? 30 : 60, 1U << 30, UINT64_MAX);
        bkt_problem *problem = make(&asked);
        bkt_result result;
        assert_int_equal(bkt_count(problem, NULL, &result, NULL), BKT_OK);
        mpz_t rank;
        mpz_init_set_str(rank, result.count, 10);
        mpz_mul_ui(rank, rank, bkt_random_below(&random, 1000003));
        mpz_fdiv_q_ui(rank, rank, 1000003);
        test_rows rows = first_after(asked, mpz_get_str(result.count, 10, rank));
        for (size_t row = 0, size; row < 2; row++) {
            char digits[512];
            const uint32_t *values = test_row(&rows, row, &size);
            assert_rank(problem, values, size, mpz_get_str(digits, 10, rank));
            mpz_add_ui(rank, rank, 1);
        }
        mpz_clear(rank);
        test_rows_free(&rows);
        bkt_result_clear(&result);
        bkt_problem_free(problem);
    }
}

/* Past the length at which numbers are converted by halves. */
static void long_sequences_have_the_ranks_of_their_digits(void **state) {
    (void)state;
    enum { COUNT = 290, SIZE = 277 };
    bkt_random random = {5};
    for (int repeat = 0; repeat < 2; repeat++) {
        request asked = {.items = {.count = COUNT, .positions = true, .repeat = repeat},
                         .ordered = true,
                         .least = SIZE,
                         .most = SIZE};
        uint32_t row[COUNT];
        for (uint32_t i = 0; i < COUNT; i++)
            row[i] = i;
        mpz_t rank;
        mpz_init(rank);
        for (uint32_t i = 0; i < SIZE; i++) {
            uint32_t radix = repeat ? COUNT : COUNT - i;
            uint32_t digit = (uint32_t)bkt_random_below(&random, radix);
            uint32_t item = repeat ? digit : row[i + digit];
            memmove(row + i + 1, row + i, repeat ? 0 : digit * sizeof *row);
            row[i] = item;
            mpz_mul_ui(rank, rank, radix);
            mpz_add_ui(rank, rank, digit);
        }
        char digits[1024];
        bkt_problem *problem = make(&asked);
        assert_rank(problem, row, SIZE, mpz_get_str(digits, 10, rank));
        test_rows rest = first_after(asked, digits);
        size_t size;
        assert_memory_equal(test_row(&rest, 0, &size), row, SIZE * sizeof *row);
        test_rows_free(&rest);
        mpz_clear(rank);
        bkt_problem_free(problem);
    }
}

/* Rows too long to rank quickly are cut along the tree. */
static void long_rows_split_into_shards(void **state) {
    (void)state;
    for (int ordered = 0; ordered < 2; ordered++) {
        request asked = {.items.count = 70, .ordered = ordered, .least = 68, .most = 69};
        asked.keys[3] = 1;
        asked.keys[ordered ? 3 : 9] = 2;
        asked.keys[ordered ? 3 : 11] = 3;
        bkt_problem *problem = make(&asked);
        assert_int_equal(check_against_model(problem, true), ordered ? 69 + 70 : 4 + 7);
        bkt_problem_free(problem);
    }
}

static void a_whole_sample_is_a_shuffle(void **state) {
    (void)state;
    bkt_random random = {4};
    for (size_t i = 0; i < test_cases(100); i++) {
        request asked = random_request(&random, 12, 0, 600);
        bkt_problem *all = make(&asked);
        asked.items.sample = 1000;
        asked.items.seed = i;
        bkt_problem *sample = make(&asked);
        test_rows expected = test_list(all, NULL), drawn = test_list(sample, NULL);
        test_rows again = test_list(sample, &(bkt_options){.threads = 3});
        assert_same_rows(&drawn, &again);
        assert_int_equal(test_count(sample, NULL), expected.count);
        test_rows_sort(&drawn);
        test_rows_sort(&expected);
        assert_same_rows(&drawn, &expected);
        test_rows_free(&expected);
        test_rows_free(&drawn);
        test_rows_free(&again);
        bkt_problem_free(all);
        bkt_problem_free(sample);
    }
}

static void samples_are_uniform(void **state) {
    (void)state;
    enum { ITEMS = 5, DRAWS = 4000 };
    unsigned seen[ITEMS][ITEMS] = {0};
    for (uint64_t seed = 0; seed < DRAWS; seed++) {
        request asked = {
            .items = {ITEMS, .positions = true, .sample = 2, .seed = seed}, .least = 1, .most = 1};
        bkt_problem *problem = make(&asked);
        test_rows rows = test_list(problem, &(bkt_options){.threads = 1});
        size_t size;
        seen[*test_row(&rows, 0, &size)][*test_row(&rows, 1, &size)]++;
        test_rows_free(&rows);
        bkt_problem_free(problem);
    }
    for (int first = 0; first < ITEMS; first++)
        for (int second = 0; second < ITEMS; second++)
            assert_in_range(seen[first][second], first == second ? 0 : 150,
                            first == second ? 0 : 250);
}

static bool check_tested_prefix(void *user, const uint32_t *prefix, size_t size) {
    for (size_t i = 0; i + 1 < size; i++)
        if (prefix[i] == i)
            *(bool *)user = false;
    return prefix[size - 1] != size - 1;
}

static void a_test_of_prefixes_counts_derangements(void **state) {
    (void)state;
    bool only_after_accepted = true;
    request asked = {.items = {10, .positions = true, .accept = check_tested_prefix,
                               .user = &only_after_accepted},
                     .ordered = true,
                     .least = 10,
                     .most = 10};
    bkt_problem *problem = make(&asked);
    assert_int_equal(test_count(problem, &(bkt_options){.threads = 3}), 1334961);
    assert_true(only_after_accepted);
    bkt_problem_free(problem);
}

static void values_are_as_narrow_as_fits(void **state) {
    (void)state;
    static const size_t counts[] = {256, 257, 65536, 65537};
    static const unsigned sizes[] = {1, 2, 2, 4};
    for (int i = 0; i < 4; i++) {
        bkt_problem *problem;
        bkt_filler *filler;
        assert_int_equal(bkt_combinations(&(bkt_items){.count = counts[i]}, 1, &problem, NULL),
                         BKT_OK);
        assert_int_equal(bkt_filler_open(problem, &filler, NULL), BKT_OK);
        assert_int_equal(bkt_filler_value_size(filler), sizes[i]);
        test_rows rows = test_list(problem, NULL);
        size_t size;
        assert_int_equal(rows.count, counts[i]);
        assert_int_equal(*test_row(&rows, counts[i] - 1, &size), counts[i] - 1);
        test_rows_free(&rows);
        bkt_filler_close(filler);
        bkt_problem_free(problem);
    }
}

static void a_filler_keeps_its_place_when_a_seek_fails(void **state) {
    (void)state;
    bkt_problem *problem;
    bkt_filler *filler;
    uint8_t row[3];
    assert_int_equal(bkt_permutations(&(bkt_items){.count = 3}, 3, 3, &problem, NULL), BKT_OK);
    assert_int_equal(bkt_filler_open(problem, &filler, NULL), BKT_OK);
    assert_int_equal(bkt_filler_seek(filler, "6", NULL, NULL), BKT_OK);
    assert_int_equal(bkt_fill(filler, row, 1, NULL), 0);
    assert_int_equal(bkt_filler_seek(filler, "4", NULL, NULL), BKT_OK);
    bkt_options cancelled = {.cancel = bkt_cancel_new()};
    bkt_cancel_request(cancelled.cancel);
    assert_int_equal(bkt_filler_seek(filler, "1", &cancelled, NULL), BKT_CANCELLED);
    assert_int_equal(bkt_filler_seek(filler, "x", NULL, NULL), BKT_BAD_INPUT);
    assert_int_equal(bkt_fill(filler, row, 1, NULL), 1);
    assert_memory_equal(row, ((uint8_t[]){2, 0, 1}), 3);
    bkt_cancel_free(cancelled.cancel);
    bkt_filler_close(filler);
    bkt_problem_free(problem);
}

static void bad_requests_are_refused(void **state) {
    (void)state;
    const bkt_items bad[] = {{.count = BKT_MAX_ITEMS + 1},
                             {.count = 2, .repeat = true},
                             {.count = 2, .skip = "-1"},
                             {.count = 2, .skip = ""},
                             {.count = 2, .skip = "1", .sample = 1},
                             {.count = 2, .skip = "1", .accept = sum_is_no_multiple},
                             {.count = 300000, .skip = "1"}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        bkt_problem *problem;
        assert_int_equal(bkt_permutations(&bad[i], 0, BKT_ANY_SIZE, &problem, NULL), BKT_BAD_INPUT);
        assert_null(problem);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_shapes_agree_with_the_model),
        cmocka_unit_test(larger_shapes_list_fill_and_rank_as_the_model_does),
        cmocka_unit_test(huge_ranks_go_there_and_back),
        cmocka_unit_test(long_sequences_have_the_ranks_of_their_digits),
        cmocka_unit_test(long_rows_split_into_shards),
        cmocka_unit_test(a_whole_sample_is_a_shuffle),
        cmocka_unit_test(samples_are_uniform),
        cmocka_unit_test(a_test_of_prefixes_counts_derangements),
        cmocka_unit_test(values_are_as_narrow_as_fits),
        cmocka_unit_test(a_filler_keeps_its_place_when_a_seek_fails),
        cmocka_unit_test(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
