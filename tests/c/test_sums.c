/* Every method of sums against the plain model, and the model against brute force. */
#include <stdio.h>
#include <stdlib.h>

#include "problems/sums/sums.h"
#include "support/check.h"

enum { MAX_COUNT = 400, MAX_BRUTE = 12 };

typedef struct sample {
    bkt_sums_spec spec;
    int64_t amounts[MAX_COUNT];
    uint8_t roles[MAX_COUNT];
    char bounds[2][BKT_DECIMAL_CHARS];
    int64_t low, high; /* for `closest`, both are the target */
} sample;

static int64_t between(bkt_random *random, int64_t low, int64_t high) {
    return low + (int64_t)bkt_random_below(random, (uint64_t)(high - low + 1));
}

static const char *write_bound(sample *self, int which, int64_t units) {
    return bkt_decimal_write((bkt_decimal){units, 2, 2}, self->bounds[which]);
}

static void draw_condition(bkt_random *random, int64_t reach, sample *self) {
    bkt_sums_spec *spec = &self->spec;
    int64_t target = between(random, 0, 3) ? 0 : between(random, -3, 3);
    for (size_t i = 0; i < spec->count; i++)
        target += between(random, 0, 1) * self->amounts[i];
    int64_t slack = between(random, 0, reach / 2);
    self->low = self->high = target;
    switch (between(random, 0, 7)) {
    case 0:
        spec->closest = write_bound(self, 0, self->low = self->high = target + slack);
        break;
    case 1:
        spec->less_than = write_bound(self, 0, self->high--);
        self->low = INT64_MIN;
        break;
    case 2:
        spec->at_least = write_bound(self, 0, target);
        self->high = INT64_MAX;
        break;
    case 3:
        spec->at_least = write_bound(self, 0, target);
        spec->at_most = write_bound(self, 1, self->high += slack);
        break;
    case 4:
        spec->tolerance = write_bound(self, 1, slack / 4);
        self->low -= slack / 4;
        self->high += slack / 4;
        /* fall through */
    default:
        spec->equal = write_bound(self, 0, target);
    }
}

static void draw_sample(uint64_t seed, size_t most, sample *self) {
    static const int64_t reaches[] = {3, 12, 100, 3000, 20000000000000000};
    bkt_random stream = bkt_random_stream(4, seed), *random = &stream;
    int64_t reach = reaches[between(random, 0, 4)], factor = between(random, 0, 3) ? 1 : 5;
    int64_t signs = between(random, 0, 5);
    *self = (sample){.spec = {.scaled = self->amounts, .decimals = 2}};
    bkt_sums_spec *spec = &self->spec;
    spec->repeat = between(random, 0, 3) == 0;
    spec->distinct = between(random, 0, 1);
    spec->count = (size_t)between(random, 0, spec->repeat ? 5 : (int64_t)most);
    for (size_t i = 0; i < spec->count; i++) {
        int64_t amount = between(random, signs < 3 ? reach / 4 + 1 : -reach / 3, reach);
        amount -= between(random, 0, 6) ? amount % factor : 0;
        self->amounts[i] = signs == 0 || signs == 5 ? -amount : amount;
        self->roles[i] = between(random, 0, 5) ? BKT_SUMS_FREE : (uint8_t)between(random, 1, 2);
    }
    spec->roles = spec->distinct && between(random, 0, 1) ? self->roles : NULL;
    spec->sized = between(random, 0, 1);
    spec->min_size = (size_t)between(random, 0, 3);
    spec->max_size = spec->min_size + (size_t)between(random, 0, 4);
    draw_condition(random, reach, self);
}

/* NULL where repeats are endless. */
static bkt_sums_problem *make(const bkt_sums_spec *spec) {
    bkt_problem *problem;
    bkt_error error;
    if (bkt_sums(spec, NULL, &problem, &error)) {
        assert_true(spec->repeat && !spec->sized);
        assert_true(strstr(error.message, "-k") || strstr(error.message, "out of range"));
    }
    return (bkt_sums_problem *)problem;
}

typedef struct census {
    int64_t distance;
    uint64_t count, by_size[64], holders[MAX_BRUTE];
} census;

static bool allowed(const sample *self, const unsigned *copies, size_t size) {
    const bkt_sums_spec *spec = &self->spec;
    for (size_t i = 0; i < spec->count; i++) {
        if (spec->roles && spec->roles[i] == (copies[i] ? BKT_SUMS_EXCLUDED : BKT_SUMS_INCLUDED))
            return false;
        for (size_t j = 0; j < i && copies[i] && !spec->distinct; j++)
            if (self->amounts[j] == self->amounts[i] && (spec->repeat || !copies[j]))
                return false;
    }
    return spec->sized ? size >= spec->min_size && size <= spec->max_size : size > 0;
}

/* Tries every number of copies of every amount. */
static census brute_force(const sample *self) {
    const bkt_sums_spec *spec = &self->spec;
    census result = {.distance = spec->closest ? INT64_MAX : 0};
    unsigned copies[MAX_BRUTE + 1] = {0}, most = spec->repeat ? (unsigned)spec->max_size : 1;
    while (!copies[spec->count]) {
        int64_t sum = 0;
        size_t size = 0;
        for (size_t i = 0; i < spec->count; i++) {
            sum += copies[i] * self->amounts[i];
            size += copies[i];
        }
        int64_t distance = sum < self->low    ? self->low - sum
                           : sum > self->high ? sum - self->high
                                              : 0;
        if (distance <= result.distance && allowed(self, copies, size)) {
            if (distance < result.distance)
                result = (census){.distance = distance};
            result.count++;
            result.by_size[size]++;
            for (size_t i = 0; i < spec->count; i++)
                result.holders[i] += copies[i] > 0;
        }
        for (size_t i = 0; ++copies[i] > most && i < spec->count; i++)
            copies[i] = 0;
    }
    return result;
}

static void check_explanation(const sample *self, const bkt_problem *problem, const census *truth) {
    bkt_sums_explanation found;
    assert_int_equal(bkt_sums_explain(problem, NULL, &found, NULL), BKT_OK);
    assert_int_equal(strtoull(found.count, NULL, 10), truth->count);
    for (size_t i = 0; i < found.size_count; i++)
        assert_int_equal(strtoull(found.sizes[i].count, NULL, 10),
                         truth->by_size[found.sizes[i].size]);
    for (size_t i = 0; i < self->spec.count; i++)
        assert_int_equal(found.roles[i], truth->holders[i] == 0              ? BKT_SUMS_EXCLUDED
                                         : truth->holders[i] == truth->count ? BKT_SUMS_INCLUDED
                                                                             : BKT_SUMS_FREE);
    bkt_sums_explanation_clear(&found);
}

static void counts_and_explanations_agree_with_brute_force(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < test_cases(1000); seed++) {
        sample self;
        draw_sample(seed, MAX_BRUTE - 2, &self);
        self.spec.sized |= self.spec.repeat;
        bkt_sums_problem *problem = make(&self.spec);
        census truth = brute_force(&self);
        assert_int_equal(test_count(&problem->base, &(bkt_options){.check = true}), truth.count);
        for (int method = BKT_SUMS_AUTOMATIC; method <= BKT_SUMS_TABLE; method++) {
            problem->method = (bkt_sums_method)method;
            assert_int_equal(test_count(&problem->base, NULL), truth.count);
            check_explanation(&self, &problem->base, &truth);
        }
        bkt_problem_free(&problem->base);
    }
}

static void check_methods(bkt_sums_problem *problem) {
    problem->method = BKT_SUMS_BOUNDS;
    test_rows expected = test_list(&problem->base, NULL);
    for (size_t row = 0, length, previous = 0; row < expected.count; row++, previous = length) {
        test_row(&expected, row, &length);
        assert_true(length >= previous);
    }
    for (int method = BKT_SUMS_AUTOMATIC; method <= BKT_SUMS_TABLE; method++) {
        problem->method = (bkt_sums_method)method;
        test_rows rows = test_list(&problem->base, NULL);
        assert_same_rows(&rows, &expected);
        assert_int_equal(test_count(&problem->base, NULL), expected.count);
        test_rows_free(&rows);
    }
    test_rows_free(&expected);
}

static void the_order_does_not_depend_on_the_method(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < test_cases(500); seed++) {
        sample self;
        draw_sample(seed + 1000000, 16, &self);
        bkt_sums_problem *problem = make(&self.spec);
        if (problem)
            check_methods(problem);
        bkt_problem_free((bkt_problem *)problem);
    }
}

/* Past 255 positions, starts share marks, and rows are put in order another way. */
static void long_lists_agree_too(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < test_cases(6); seed++) {
        bkt_random random = bkt_random_stream(5, seed);
        sample self = {.spec = {.count = 300, .sized = true, .min_size = 1, .max_size = 3}};
        for (size_t i = 0; i < self.spec.count; i++)
            self.amounts[i] = between(&random, -500, 4000);
        self.spec.scaled = self.amounts;
        self.spec.equal = "5000";
        self.spec.tolerance = seed % 3 ? NULL : "2";
        self.spec.distinct = seed % 2;
        bkt_sums_problem *problem = make(&self.spec);
        check_methods(problem);
        if (seed == 0)
            assert_int_equal(test_count(&problem->base, &(bkt_options){.plain = true}),
                             test_count(&problem->base, NULL));
        bkt_problem_free(&problem->base);
    }
}

/* Enough rows for the join to take many slabs, and for a listing to take many slices. */
static void larger_pools_agree_too(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < test_cases(8); seed++) {
        bkt_random random = bkt_random_stream(6, seed);
        sample self = {.spec = {.count = 26, .decimals = 2, .distinct = seed % 2}};
        int64_t target = 0, reach = seed % 4 < 2 ? 300000 : 6000;
        for (size_t i = 0; i < self.spec.count; i++) {
            self.amounts[i] =
                i % 9 == 8 ? self.amounts[i - 1] : between(&random, -reach / 8, reach);
            target += i % 3 ? 0 : self.amounts[i];
        }
        self.spec.scaled = self.amounts;
        self.spec.equal = write_bound(&self, 0, target);
        self.spec.tolerance =
            write_bound(&self, 1, seed % 3 ? between(&random, 1, reach / 2000) : 0);
        bkt_sums_problem *problem = make(&self.spec);
        check_methods(problem);
        bkt_problem_free(&problem->base);
    }
}

/* A wide window is counted by lookups that each cover many matches. */
static void wide_windows_are_counted_without_visiting(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < test_cases(8); seed++) {
        bkt_random random = bkt_random_stream(7, seed);
        sample self = {
            .spec = {.count = seed % 2 ? 14 : 30, .at_most = "30000", .repeat = seed % 2}};
        for (size_t i = 0; i < self.spec.count; i++)
            self.amounts[i] = i % 7 == 6 ? self.amounts[i - 1] : between(&random, 1000, 4000);
        self.spec.scaled = self.amounts;
        bkt_sums_problem *problem = make(&self.spec);
        problem->method = BKT_SUMS_TABLE;
        uint64_t expected = test_count(&problem->base, NULL);
        problem->method = BKT_SUMS_SPARSE;
        assert_int_equal(test_count(&problem->base, NULL), expected);
        bkt_problem_free(&problem->base);
    }
}

static void the_solvers_follow_the_model_in_every_mode(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < test_cases(60); seed++) {
        sample self;
        draw_sample(seed + 2000000, 11, &self);
        bkt_sums_problem *problem = make(&self.spec);
        if (!problem)
            continue;
        problem->method = (bkt_sums_method)(seed % (BKT_SUMS_TABLE + 1));
        check_against_model(&problem->base, false);
        bkt_problem_free(&problem->base);
    }
}

static void assert_count(const bkt_sums_spec *spec, const mpz_t expected) {
    bkt_sums_problem *problem = make(spec);
    problem->method = BKT_SUMS_TABLE;
    for (const char *const *set = test_instruction_sets(); *set; set++) {
        bkt_result result;
        mpz_t count;
        assert_int_equal(
            bkt_count(&problem->base, &(bkt_options){.instruction_set = *set}, &result, NULL),
            BKT_OK);
        mpz_init_set_str(count, result.count, 10);
        assert_int_equal(mpz_cmp(count, expected), 0);
        mpz_clear(count);
        bkt_result_clear(&result);
    }
    bkt_problem_free(&problem->base);
}

static void counts_carry_beyond_machine_words(void **state) {
    (void)state;
    int64_t amounts[MAX_COUNT];
    for (int i = 0; i < MAX_COUNT; i++)
        amounts[i] = i % 2 ? 7 : -7;
    bkt_sums_spec spec = {.count = MAX_COUNT, .scaled = amounts, .equal = "14", .distinct = true};
    mpz_t expected, other;
    mpz_inits(expected, other, NULL);
    mpz_bin_uiui(expected, MAX_COUNT, MAX_COUNT / 2 + 2);
    assert_count(&spec, expected);

    spec.sized = true;
    spec.min_size = spec.max_size = 100;
    mpz_bin_uiui(expected, MAX_COUNT / 2, 51);
    mpz_bin_uiui(other, MAX_COUNT / 2, 49);
    mpz_mul(expected, expected, other);
    assert_count(&spec, expected);

    spec.repeat = true;
    mpz_bin_uiui(expected, MAX_COUNT / 2 + 50, 51);
    mpz_bin_uiui(other, MAX_COUNT / 2 + 48, 49);
    mpz_mul(expected, expected, other);
    assert_count(&spec, expected);

    /* The partitions of 400. */
    for (int i = 0; i < MAX_COUNT; i++)
        amounts[i] = i + 1;
    spec = (bkt_sums_spec){.count = MAX_COUNT, .scaled = amounts, .equal = "400", .repeat = true};
    mpz_set_str(expected, "6727090051741041926", 10);
    assert_count(&spec, expected);
    mpz_clears(expected, other, NULL);
}

/* Rows this long are cut into columns for the threads. Pairs of equal amounts add several copies.
 */
static void large_tables_agree_on_any_threads(void **state) {
    (void)state;
    enum { COUNT = 28 };
    bkt_random random = {7};
    int64_t amounts[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        amounts[i] = i % 7 == 1 ? amounts[i - 1] : between(&random, -40000, 150000);
    for (int sized = 0; sized < 2; sized++) {
        bkt_sums_problem *problem = make(&(bkt_sums_spec){.count = COUNT,
                                                          .scaled = amounts,
                                                          .equal = "700000",
                                                          .tolerance = "50000",
                                                          .sized = sized,
                                                          .min_size = 8,
                                                          .max_size = 12});
        uint64_t expected = 0;
        for (unsigned threads = 0; threads < 4; threads++) {
            bkt_result result;
            problem->method = threads ? BKT_SUMS_TABLE : BKT_SUMS_SPARSE;
            assert_int_equal(bkt_count(&problem->base,
                                       &(bkt_options){.threads = threads ? threads : 3}, &result,
                                       NULL),
                             BKT_OK);
            expected = threads ? expected : result.count64;
            assert_true(expected > 0);
            assert_int_equal(result.count64, expected);
            bkt_result_clear(&result);
        }
        bkt_problem_free(&problem->base);
    }
}

static void what_is_out_of_range_is_refused(void **state) {
    (void)state;
    const char *const big[] = {"600000000000000000", "600000000000000000"};
    const char *const fine[] = {"1000000000000", "0.0000001"};
    const char *const odd[] = {"1e5"}, *const one[] = {"1"};
    const int64_t least[] = {INT64_MIN};
    const bkt_sums_spec specs[] = {
        {.count = 2, .amounts = big, .equal = "1"},
        {.count = 2, .amounts = fine, .equal = "1"},
        {.count = 1, .amounts = odd, .equal = "1"},
        {.count = 1, .scaled = least, .equal = "1"},
        {.count = 1, .amounts = one, .equal = "18446744073709551617"},
        {.count = 1, .amounts = one, .equal = "1", .tolerance = "-1"},
        {.count = 1, .amounts = one, .equal = "1", .at_most = "1"},
        {.count = 1, .amounts = one, .equal = "1000001", .repeat = true},
        {.count = 1, .amounts = one, .at_least = "1", .repeat = true},
        {.count = 1,
         .amounts = big,
         .at_least = "1",
         .repeat = true,
         .sized = true,
         .max_size = 99},
        {.count = 1, .equal = "1"},
    };
    for (size_t i = 0; i < sizeof specs / sizeof *specs; i++) {
        bkt_problem *problem;
        assert_int_equal(bkt_sums(&specs[i], NULL, &problem, NULL), BKT_BAD_INPUT);
        assert_null(problem);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_and_explanations_agree_with_brute_force),
        cmocka_unit_test(the_order_does_not_depend_on_the_method),
        cmocka_unit_test(long_lists_agree_too),
        cmocka_unit_test(larger_pools_agree_too),
        cmocka_unit_test(wide_windows_are_counted_without_visiting),
        cmocka_unit_test(the_solvers_follow_the_model_in_every_mode),
        cmocka_unit_test(counts_carry_beyond_machine_words),
        cmocka_unit_test(large_tables_agree_on_any_threads),
        cmocka_unit_test(what_is_out_of_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
