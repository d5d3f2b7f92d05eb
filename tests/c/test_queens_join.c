/* The join's kernels at sizes whose whole count is out of a test's reach. */
#include "problems/queens/join.h"
#include "support/check.h"

/* A problem whose one task is a check, so that the kernels get a run and a state. It counts 1 if
 * the check holds. */
typedef struct trial {
    queens_problem queens;
    bool (*check)(bkt_run *run, join_state *state);
    bkt_solver solver;
} trial;

static void plan_trial(bkt_run *run) {
    bkt_run_defer_range(run, (bkt_range){0, 1}, 1);
}

static void run_trial(bkt_run *run, void *state, bkt_task task) {
    (void)task;
    bkt_run_count(run, ((const trial *)run->job->problem)->check(run, state));
}

static const bkt_solver *choose_trial(const bkt_job *job) {
    return &((const trial *)job->problem)->solver;
}

static void assert_holds(uint32_t size, bool (*check)(bkt_run *run, join_state *state)) {
    static const bkt_problem_kind kind = {.name = "trial", .choose = choose_trial};
    trial test = {{.base = {.kind = &kind, .value_size = 1, .width = size}, .size = size},
                  check,
                  bkt_queens_join_solver};
    test.solver.plan = plan_trial;
    test.solver.run = run_trial;
    for (const char *const *set = test_instruction_sets(); *set; set++) {
        bkt_options options = {.threads = 1, .instruction_set = *set};
        assert_int_equal(test_count(&test.queens.base, &options), 1);
    }
}

static bool fill_randomly(bkt_run *run, bkt_random *random, uint32_t size, join_list *list) {
    size_t count = 1 + bkt_random_below(random, 2500), tied = bkt_random_below(random, 3) * 20;
    list->count = 0;
    if (!join_reserve(run, list, count))
        return false;
    for (; list->count < count; list->count++) {
        for (int word = 0; word < 2; word++) {
            uint64_t bits = bkt_random_next(random);
            list->words[word][list->count] = (uint32_t)(bits & bits >> 32) >> (33 - size);
        }
        list->words[0][list->count] |= list->count < tied ? JOIN_TIED : 0;
    }
    return true;
}

static uint64_t match_plainly(uint32_t crossings, const join_list *held, const join_list *probes) {
    uint64_t pairs = 0;
    for (size_t i = 0; i < held->count; i++) {
        uint32_t taken[2] = {0};
        for (int word = 0; word < 2; word++)
            for (uint32_t bit = 0; bit < crossings; bit++)
                taken[!word] |= (held->words[word][i] >> bit & 1) << (crossings - 1 - bit);
        for (size_t j = 0; j < probes->count; j++)
            if (!((taken[0] & probes->words[0][j]) | (taken[1] & probes->words[1][j])))
                pairs += (held->words[0][i] | probes->words[0][j]) & JOIN_TIED ? 1 : 2;
    }
    return pairs;
}

static bool matching_is_right(bkt_run *run, join_state *state) {
    for (size_t round = 0; round < test_cases(2); round++) {
        bkt_random random = bkt_random_stream(state->size, round);
        if (!fill_randomly(run, &random, state->size, state->held) ||
            !fill_randomly(run, &random, state->size, state->probes))
            return false;
        uint64_t expected = match_plainly(2 * state->half - 1, state->held, state->probes);
        uint64_t pairs = 0;
        if (!BKT_PICK_KERNEL(run->job->isa, bkt_queens_match)(run, state, &pairs) ||
            pairs != expected)
            return false;
    }
    return true;
}

static void matching_agrees_with_trying_every_pair(void **state) {
    (void)state;
    for (uint32_t size = QUEENS_JOIN_MIN; size <= QUEENS_JOIN_MAX; size++)
        assert_holds(size, matching_is_right);
}

/* The sum of a hash of each placement in these rows and columns, the latter from the left edge. */
static uint64_t digest_plainly(uint32_t size, uint32_t rows, uint32_t columns, uint64_t first,
                               uint64_t second) {
    uint64_t on_board = (1U << (size - 1)) - 1, sum = 0;
    if (!rows)
        return bkt_mix((first & on_board) << 32 | (second & on_board));
    uint32_t row = (uint32_t)__builtin_ctz(rows);
    for (uint32_t x = 0; x < size; x++) {
        uint64_t a = (uint64_t)1 << (x + row), b = (uint64_t)1 << (size - 1 - x + row);
        if ((columns >> x & 1) && !(first & a) && !(second & b))
            sum +=
                digest_plainly(size, rows & (rows - 1), columns ^ 1U << x, first | a, second | b);
    }
    return sum;
}

/* Eight queens are enough to reach the outermost rows and columns, in little time. */
static bool halves_are_right(bkt_run *run, join_state *state) {
    uint32_t outermost = 1U << (state->half - 1), sets[2] = {outermost | 0x13, outermost | 0x0D};
    uint32_t rows = 3 * (outermost / 2) | 0x3F, columns = 0;
    for (uint32_t column = 0; column < state->half; column++)
        columns |= (sets[0] >> column & 1) << (state->half - 1 - column) |
                   (sets[1] >> column & 1) << (state->size - state->half + column);
    for (int side = 0; side < 2; side++) {
        join_quadrant *quadrant = &state->quadrants[side];
        quadrant->columns = sets[side];
        if (!BKT_PICK_KERNEL(run->job->isa, bkt_queens_fill_quadrant)(run, state, sets[side],
                                                                      quadrant))
            return false;
    }
    join_request request = {
        .left = state->quadrants, .right = state->quadrants + 1, .rows = rows, .bound = UINT32_MAX};
    join_list *halves = state->held;
    if (!BKT_PICK_KERNEL(run->job->isa, bkt_queens_list_halves)(run, state, &request, halves))
        return false;
    uint64_t sum = 0;
    for (size_t i = 0; i < halves->count; i++)
        sum += bkt_mix((uint64_t)halves->words[0][i] << 32 | halves->words[1][i]);
    return halves->count > 0 && sum == digest_plainly(state->size, rows, columns, 0, 0);
}

static void halves_agree_with_a_plain_search(void **state) {
    (void)state;
    for (uint32_t size = 16; size <= QUEENS_JOIN_MAX; size++)
        assert_holds(size, halves_are_right);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matching_agrees_with_trying_every_pair),
        cmocka_unit_test(halves_agree_with_a_plain_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
