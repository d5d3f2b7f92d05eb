/* The driver on users' models. */
#include <math.h>
#include <stdlib.h>

#include "search/request.h"
#include "support/random_tree.h"

static void expect_tree(random_tree tree) {
    bkt_problem *problem = random_tree_problem(&tree);
    test_rows expected = random_tree_solutions(&tree), found = test_list(problem, NULL);
    assert_same_rows(&found, &expected);
    assert_int_equal(check_against_model(problem, true), expected.count);
    test_rows_free(&expected);
    test_rows_free(&found);
    bkt_problem_free(problem);
}

static void random_trees_match_plain_recursion(void **unused) {
    (void)unused;
    for (unsigned seed = 0; seed < test_cases(80); seed++)
        expect_tree((random_tree){seed, seed % 8, 1 + seed % 5});
    expect_tree((random_tree){1, 2, 200});
    expect_tree((random_tree){2, 9, 8});
}

/* A chain of `length` steps with a dead end beside each. */
typedef struct chain {
    size_t depth, length;
    bool astray, forgets;
} chain;

static void *open_chain(void *user) {
    chain *state = malloc(sizeof *state);
    if (state)
        memcpy(state, user, sizeof *state);
    return state;
}

static size_t chain_choices(void *state, bkt_choice *out) {
    const chain *at = state;
    out[0] = 0;
    out[1] = 1;
    return at->astray || at->depth == at->length ? 0 : 2;
}

static void chain_apply(void *state, bkt_choice choice) {
    chain *at = state;
    at->depth++;
    at->astray = choice;
}

static void chain_undo(void *state, bkt_choice choice) {
    (void)choice;
    chain *at = state;
    at->astray &= at->forgets && at->depth == 3;
    at->depth--;
}

static bool chain_solved(void *state) {
    const chain *at = state;
    return at->depth == at->length && !at->astray;
}

static bkt_problem *chain_problem(chain *start) {
    bkt_model model = {open_chain, free,         chain_choices,   chain_apply,
                       chain_undo, chain_solved, .max_choices = 2};
    bkt_problem *problem;
    assert_int_equal(bkt_model_problem(&model, start, &problem, NULL), BKT_OK);
    return problem;
}

static bkt_status count_status(const bkt_problem *problem, bkt_options options, bkt_error *error) {
    bkt_result result;
    bkt_status status = bkt_count(problem, &options, &result, error);
    bkt_result_clear(&result);
    return status;
}

static void depth_is_bounded_by_memory_alone(void **unused) {
    (void)unused;
    chain start = {.length = 1000000};
    bkt_problem *problem = chain_problem(&start);
    test_rows rows = test_list(problem, NULL);
    assert_int_equal(rows.count, 1);
    assert_int_equal(rows.values.size, start.length * sizeof(uint32_t));
    assert_int_equal(count_status(problem, (bkt_options){.memory_limit = 1 << 20}, NULL),
                     BKT_MEMORY_LIMIT);
    test_rows_free(&rows);
    bkt_problem_free(problem);
}

static void the_check_names_the_first_faulty_undo(void **unused) {
    (void)unused;
    chain start = {.length = 5, .forgets = true};
    bkt_problem *problem = chain_problem(&start);
    bkt_error error;
    assert_int_equal(count_status(problem, (bkt_options){.check = true}, &error), BKT_BAD_MODEL);
    assert_string_equal(error.message, "undo of \"choice 1\" did not restore the choices (step 8, "
                                       "depth 3, after choice 0; choice 0)");
    bkt_problem_free(problem);
}

static bool give_up(void *calls, const bkt_progress *progress) {
    assert_true(progress->share >= 0 && progress->share <= 1);
    return ++*(int *)calls < 2;
}

static void an_endless_search_stops_when_told(void **unused) {
    (void)unused;
    random_tree tree = {3, 60, 6};
    bkt_problem *problem = random_tree_problem(&tree);
    assert_int_equal(count_status(problem, (bkt_options){.time_limit = 0.02}, NULL),
                     BKT_TIME_LIMIT);
    int calls = 0;
    assert_int_equal(
        count_status(problem, (bkt_options){.progress = give_up, .user = &calls}, NULL),
        BKT_CANCELLED);
    assert_int_equal(calls, 2);
    assert_int_equal(test_count(problem, &(bkt_options){.limit = 12345}), 12345);

    bkt_options options = {.cancel = bkt_cancel_new(), .threads = 3};
    bkt_search *search;
    bkt_batch batch;
    assert_int_equal(bkt_search_open(problem, &options, &search, NULL), BKT_OK);
    for (int i = 0; i < 5; i++)
        assert_int_equal(bkt_search_next(search, &batch, NULL), BKT_OK);
    bkt_cancel_request(options.cancel);
    assert_int_equal(bkt_search_next(search, &batch, NULL), BKT_CANCELLED);
    assert_int_equal(batch.count, 0);
    bkt_search_close(search, NULL);
    bkt_cancel_free(options.cancel);
    bkt_problem_free(problem);
}

static void bad_options_and_models_are_refused(void **unused) {
    (void)unused;
    bkt_problem *problem;
    assert_int_equal(bkt_model_problem(&(bkt_model){0}, NULL, &problem, NULL), BKT_BAD_MODEL);
    chain start = {.length = 2};
    problem = chain_problem(&start);
    const bkt_options bad[] = {{.shard = 2, .shards = 2},  {.shards = 2, .limit = 1},
                               {.time_limit = NAN},        {.threads = 100000},
                               {.instruction_set = "sse"}, {.checkpoint = "has-no-fingerprint"}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_int_equal(count_status(problem, bad[i], NULL), BKT_BAD_INPUT);
    bkt_problem_free(problem);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_trees_match_plain_recursion),
        cmocka_unit_test(depth_is_bounded_by_memory_alone),
        cmocka_unit_test(the_check_names_the_first_faulty_undo),
        cmocka_unit_test(an_endless_search_stops_when_told),
        cmocka_unit_test(bad_options_and_models_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
