#include "backtrack/latin.h"
#include "problems/sudoku/puzzle.h"
#include "support/check.h"

enum { MAX_CELLS = BKT_LATIN_MAX_ORDER * BKT_LATIN_MAX_ORDER };

static const uint32_t JIGSAW[25] = {1, 1, 1, 2, 2, 1, 1, 3, 2, 2, 4, 3, 3,
                                    3, 2, 4, 4, 3, 5, 5, 4, 4, 5, 5, 5};

static const bkt_sudoku_shape SMALL_SHAPES[] = {
    {.size = 4},
    {.size = 4, .diagonal = true},
    {.size = 5, .regions = JIGSAW},
    {.size = 5, .latin = true},
    {.size = 6},
    {.size = 6, .box_rows = 3, .box_columns = 2},
    {.size = 9, .box_rows = 3, .box_columns = 3},
    {.size = 9, .box_rows = 3, .box_columns = 3, .diagonal = true},
};
enum { SHAPE_COUNT = sizeof SMALL_SHAPES / sizeof *SMALL_SHAPES };

/* The rules, stated again without the product's tables. */
static bool are_peers(const bkt_sudoku_shape *shape, unsigned a, unsigned b) {
    unsigned n = shape->size, ra = a / n, ca = a % n, rb = b / n, cb = b % n;
    unsigned height = shape->box_rows ? shape->box_rows : 2;
    if (ra == rb || ca == cb)
        return true;
    if (shape->diagonal && ((ra == ca && rb == cb) || (ra + ca == n - 1 && rb + cb == n - 1)))
        return true;
    if (shape->regions)
        return shape->regions[a] == shape->regions[b];
    return !shape->latin && ra / height == rb / height && ca / (n / height) == cb / (n / height);
}

static void assert_solves(const bkt_sudoku_shape *shape, const uint8_t *givens,
                          const uint32_t *grid) {
    for (unsigned a = 0; a < shape->size * shape->size; a++) {
        assert_in_range(grid[a], 1, shape->size);
        assert_true(!givens[a] || givens[a] == grid[a]);
        for (unsigned b = 0; b < a; b++)
            if (grid[a] == grid[b])
                assert_false(are_peers(shape, a, b));
    }
}

static bkt_problem *make(const bkt_sudoku_shape *shape, const uint8_t *grid) {
    bkt_problem *problem;
    assert_int_equal(bkt_sudoku(shape, grid, &problem, NULL), BKT_OK);
    return problem;
}

static uint64_t count_plainly(const bkt_sudoku_shape *shape, const uint8_t *grid, uint64_t limit) {
    bkt_problem *problem = make(shape, grid);
    uint64_t count = test_count(problem, &(bkt_options){.plain = true, .limit = limit});
    bkt_problem_free(problem);
    return count;
}

/* Keeps about `percent` of some full grid. */
static void thin_grid(const bkt_sudoku_shape *shape, bkt_random *random, unsigned percent,
                      uint8_t *grid) {
    bkt_problem *empty = make(shape, NULL);
    test_rows rows = test_list(empty, &(bkt_options){.limit = 1});
    size_t cells;
    const uint32_t *full = test_row(&rows, 0, &cells);
    for (size_t cell = 0; cell < cells; cell++)
        grid[cell] = bkt_random_below(random, 100) < percent ? (uint8_t)full[cell] : 0;
    test_rows_free(&rows);
    bkt_problem_free(empty);
}

/* One in four has a wrong given, which mostly leaves no solution. */
static void random_puzzle(const bkt_sudoku_shape *shape, bkt_random *random, uint8_t *grid) {
    thin_grid(shape, random, shape->size < 9 ? 30 : 42, grid);
    if (bkt_random_below(random, 4) == 0)
        grid[bkt_random_below(random, shape->size * shape->size)] =
            (uint8_t)(1 + bkt_random_below(random, shape->size));
}

static void solvers_agree_with_the_model(void **state) {
    (void)state;
    for (size_t i = 0; i < test_cases(3 * SHAPE_COUNT); i++) {
        const bkt_sudoku_shape *shape = &SMALL_SHAPES[i % SHAPE_COUNT];
        bkt_random random = bkt_random_stream(1, i);
        uint8_t grid[81] = {0};
        random_puzzle(shape, &random, grid);
        bkt_problem *problem = make(shape, grid);
        check_against_model(problem, false);
        test_rows rows = test_list(problem, &(bkt_options){.limit = 20});
        for (size_t row = 0, length; row < rows.count; row++)
            assert_solves(shape, grid, test_row(&rows, row, &length));
        test_rows_free(&rows);
        bkt_problem_free(problem);
    }
}

static const bkt_solver *choose_guided(const bkt_job *job) {
    (void)job;
    return &bkt_sudoku_guided_solver;
}

/* The product keeps this method for grids that the model could never finish. */
static void guided_lists_agree_with_the_model(void **state) {
    (void)state;
    for (size_t i = 0; i < test_cases(4); i++) {
        const bkt_sudoku_shape *shape = &SMALL_SHAPES[2 + i % 4];
        bkt_random random = bkt_random_stream(4, i);
        uint8_t grid[81] = {0};
        do
            thin_grid(shape, &random, 20, grid);
        while (count_plainly(shape, grid, 600) / 300 != 1);
        bkt_problem *problem = make(shape, grid);
        bkt_problem_kind guided = *problem->kind;
        guided.choose = choose_guided;
        problem->kind = &guided;
        check_against_model(problem, false);
        bkt_problem_free(problem);
    }
}

static test_rows ask(const bkt_sudoku_shape *shape, bkt_sudoku_puzzles puzzles) {
    bkt_problem *set;
    assert_int_equal(bkt_sudoku_set(shape, &puzzles, &set, NULL), BKT_OK);
    test_rows rows = test_list(set, &(bkt_options){.threads = 2});
    assert_int_equal(rows.count, puzzles.count);
    bkt_problem_free(set);
    return rows;
}

static void assert_answer(const bkt_sudoku_shape *shape, bkt_sudoku_puzzles asked,
                          const uint8_t *grid, const uint32_t *row, size_t length) {
    uint32_t verdict = row[length - 1];
    if (grid[0] > shape->size) {
        assert_int_equal(verdict, BKT_SUDOKU_INVALID);
        return;
    }
    uint64_t limit = asked.question == BKT_SUDOKU_COUNT   ? asked.limit
                     : asked.question == BKT_SUDOKU_FIRST ? 1
                                                          : 2;
    uint64_t count = count_plainly(shape, grid, limit), spelled = 0;
    if (asked.question == BKT_SUDOKU_RATE && count == 1)
        assert_in_range(verdict, BKT_SUDOKU_EASY, BKT_SUDOKU_EXPERT);
    else
        assert_int_equal(verdict, count < 2 ? count : BKT_SUDOKU_MULTIPLE);
    if (asked.question == BKT_SUDOKU_COUNT) {
        for (size_t i = 0; i + 1 < length; i++)
            spelled = 10 * spelled + row[i];
        assert_int_equal(spelled, count);
    } else if (asked.question != BKT_SUDOKU_RATE && count) {
        assert_solves(shape, grid, row);
    }
}

static void sets_answer_each_question(void **state) {
    (void)state;
    enum { COUNT = 24 };
    static const bkt_sudoku_puzzles questions[] = {
        {.question = BKT_SUDOKU_PROVE},
        {.question = BKT_SUDOKU_FIRST},
        {.question = BKT_SUDOKU_RATE},
        {.question = BKT_SUDOKU_COUNT},
        {.question = BKT_SUDOKU_COUNT, .limit = 2},
        {.question = BKT_SUDOKU_COUNT, .limit = 11},
    };
    for (size_t i = 0; i < test_cases(SHAPE_COUNT); i++) {
        const bkt_sudoku_shape *shape = &SMALL_SHAPES[i % SHAPE_COUNT];
        size_t cells = shape->size * shape->size;
        bkt_random random = bkt_random_stream(2, i);
        uint8_t grids[COUNT * 81] = {0};
        for (size_t k = 0; k < COUNT; k++)
            random_puzzle(shape, &random, grids + k * cells);
        grids[3 * cells] = (uint8_t)(shape->size + 1);
        for (size_t q = 0; q < sizeof questions / sizeof *questions; q++) {
            bkt_sudoku_puzzles asked = {grids, COUNT, questions[q].question, questions[q].limit};
            test_rows rows = ask(shape, asked);
            for (size_t k = 0, length; k < COUNT; k++) {
                const uint32_t *row = test_row(&rows, k, &length);
                assert_answer(shape, asked, grids + k * cells, row, length);
            }
            test_rows_free(&rows);
        }
    }
}

static void sparse_large_grids_are_solved(void **state) {
    (void)state;
    static const bkt_sudoku_shape shapes[] = {
        {.size = 25, .box_rows = 5, .box_columns = 5, .diagonal = true},
        {.size = 36, .box_rows = 6, .box_columns = 6},
        {.size = 50, .latin = true},
    };
    static uint8_t grid[MAX_CELLS];
    for (size_t i = 0; i < test_cases(6); i++) {
        const bkt_sudoku_shape *shape = &shapes[i % 3];
        bkt_random random = bkt_random_stream(3, i);
        uint64_t limit = i % 2 ? 2 : 40;
        thin_grid(shape, &random, 15, grid);
        bkt_problem *problem = make(shape, grid);
        test_rows rows = test_list(problem, &(bkt_options){.limit = limit});
        assert_int_equal(rows.count, limit);
        size_t cells;
        const uint32_t *first = test_row(&rows, 0, &cells),
                       *last = test_row(&rows, limit - 1, &cells);
        assert_solves(shape, grid, first);
        assert_solves(shape, grid, last);
        assert_memory_not_equal(first, last, cells * sizeof *first);
        test_rows_free(&rows);
        bkt_problem_free(problem);
    }
}

static void assert_latin_count(unsigned order, bool reduced, const char *expected) {
    bkt_problem *problem;
    bkt_result result;
    assert_int_equal(bkt_latin(order, NULL, reduced, &problem, NULL), BKT_OK);
    assert_int_equal(bkt_count(problem, NULL, &result, NULL), BKT_OK);
    assert_string_equal(result.count, expected);
    if (result.count64 < 1000)
        assert_int_equal(check_against_model(problem, false), result.count64);
    bkt_result_clear(&result);
    bkt_problem_free(problem);
}

/* OEIS A002860 and A000315. */
static void empty_squares_are_counted(void **state) {
    (void)state;
    static const char *const all[] = {
        "1", "2", "12", "576", "161280", "812851200", "61479419904000", "108776032459082956800"};
    static const char *const reduced[] = {"1", "1", "1", "4", "56", "9408", "16942080"};
    for (unsigned order = 1; order <= 8; order++)
        assert_latin_count(order, false, all[order - 1]);
    for (unsigned order = 1; order <= 7; order++)
        assert_latin_count(order, true, reduced[order - 1]);
    assert_latin_count(9, true, "377597570964258816");
}

static void givens_out_of_order_leave_no_reduced_square(void **state) {
    (void)state;
    for (unsigned cell = 0; cell < 9; cell++) {
        for (uint8_t value = 1; value <= 3; value++) {
            uint8_t grid[9] = {0};
            grid[cell] = value;
            bkt_problem *problem;
            assert_int_equal(bkt_latin(3, grid, true, &problem, NULL), BKT_OK);
            assert_int_equal(test_count(problem, NULL), value == (cell / 3 + cell % 3) % 3 + 1);
            bkt_problem_free(problem);
        }
    }
}

static unsigned count_clues(const bkt_sudoku_shape *shape, bkt_sudoku_symmetry symmetry,
                            const uint8_t *grid) {
    unsigned n = shape->size, clues = 0;
    for (unsigned cell = 0; cell < n * n; cell++) {
        unsigned image = symmetry == BKT_SUDOKU_ROTATE   ? n * n - 1 - cell
                         : symmetry == BKT_SUDOKU_MIRROR ? cell / n * n + n - 1 - cell % n
                                                         : cell;
        assert_int_equal(!grid[cell], !grid[image]);
        clues += grid[cell] != 0;
    }
    return clues;
}

static void assert_minimal(const bkt_sudoku_shape *shape, uint8_t *grid) {
    for (unsigned cell = 0; cell < shape->size * shape->size; cell++) {
        uint8_t clue = grid[cell];
        grid[cell] = 0;
        bkt_problem *problem = make(shape, grid);
        assert_int_equal(test_count(problem, &(bkt_options){.limit = 2}), clue ? 2 : 1);
        bkt_problem_free(problem);
        grid[cell] = clue;
    }
}

static void check_generator(const bkt_sudoku_shape *shape, bkt_sudoku_wishes wishes) {
    bkt_problem *generator;
    assert_int_equal(bkt_sudoku_generator(shape, &wishes, &generator, NULL), BKT_OK);
    test_rows rows = test_list(generator, NULL);
    test_rows again =
        test_list(generator, &(bkt_options){.instruction_set = "plain", .threads = 3});
    assert_int_equal(rows.count, wishes.count);
    assert_same_rows(&rows, &again);
    for (size_t row = 0, cells; row < rows.count; row++) {
        const uint32_t *values = test_row(&rows, row, &cells);
        uint8_t grid[81] = {0};
        for (size_t cell = 0; cell < cells; cell++)
            grid[cell] = (uint8_t)values[cell];
        assert_int_equal(count_plainly(shape, grid, 2), 1);
        assert_in_range(count_clues(shape, wishes.symmetry, grid), wishes.least_clues,
                        wishes.most_clues ? wishes.most_clues : cells);
        if (!wishes.symmetry && !wishes.difficulty && !wishes.least_clues)
            assert_minimal(shape, grid);
        test_rows rating = ask(shape, (bkt_sudoku_puzzles){grid, 1, BKT_SUDOKU_RATE, 0});
        assert_true(!wishes.difficulty || *test_row(&rating, 0, &cells) == wishes.difficulty);
        test_rows_free(&rating);
    }
    test_rows_free(&rows);
    test_rows_free(&again);
    bkt_problem_free(generator);
}

static void generated_puzzles_meet_the_wishes(void **state) {
    (void)state;
    const bkt_sudoku_shape *classic = &SMALL_SHAPES[6];
    for (size_t i = 0; i < test_cases(SHAPE_COUNT); i++) {
        bkt_sudoku_symmetry symmetry = 1 + i % 2;
        check_generator(&SMALL_SHAPES[i % SHAPE_COUNT], (bkt_sudoku_wishes){.count = 2, .seed = i});
        check_generator(&SMALL_SHAPES[i % SHAPE_COUNT],
                        (bkt_sudoku_wishes){.count = 2, .seed = i, .symmetry = symmetry});
        check_generator(classic, (bkt_sudoku_wishes){
                                     .count = 2, .seed = i, .difficulty = BKT_SUDOKU_EASY + i % 4});
        unsigned clues = 22 + 3 * (i % 16);
        check_generator(
            classic,
            (bkt_sudoku_wishes){.count = 1, .seed = i, .least_clues = clues, .most_clues = clues});
    }
}

static void generated_grids_are_random(void **state) {
    (void)state;
    bkt_problem *generator;
    bkt_sudoku_wishes full_grids = {.count = 5000, .least_clues = 16};
    assert_int_equal(bkt_sudoku_generator(&SMALL_SHAPES[0], &full_grids, &generator, NULL), BKT_OK);
    test_rows rows = test_list(generator, NULL);
    test_rows_sort(&rows);
    size_t distinct = 1, cells;
    for (size_t row = 1; row < rows.count; row++)
        distinct += memcmp(test_row(&rows, row - 1, &cells), test_row(&rows, row, &cells),
                           16 * sizeof(uint32_t)) != 0;
    assert_in_range(distinct, 280, 288);
    test_rows_free(&rows);
    bkt_problem_free(generator);
}

static void clashes_are_named(void **state) {
    (void)state;
    uint8_t grid[81] = {[0] = 5, [10] = 5};
    bkt_sudoku_clash clash;
    assert_int_equal(bkt_sudoku_find_clash(NULL, grid, &clash, NULL), BKT_OK);
    assert_string_equal(clash.message, "5 is at both 1,1 and 2,2, in one box");
    assert_true(clash.found && clash.only_boxes);
    grid[73] = 5;
    bkt_sudoku_find_clash(NULL, grid, &clash, NULL);
    assert_string_equal(clash.message, "5 is at both 2,2 and 9,2, in one column");
    assert_false(clash.only_boxes);
    grid[10] = 0;
    bkt_sudoku_find_clash(NULL, grid, &clash, NULL);
    assert_false(clash.found);
}

static void one_call_solves_text(void **state) {
    (void)state;
    char puzzle[] =
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    char solution[82] = {0};
    assert_int_equal(bkt_sudoku_solve(puzzle, true, solution), 1);
    assert_string_equal(
        solution,
        "812753649943682175675491283154237896369845721287169534521974368438526917796318452");
    puzzle[1] = '8';
    assert_int_equal(bkt_sudoku_solve(puzzle, true, solution), 0);
    puzzle[0] = puzzle[1] = '0';
    assert_int_equal(bkt_sudoku_solve(puzzle, true, solution), 2);
    assert_int_equal(bkt_sudoku_solve(puzzle, false, solution), 1);
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    static const uint32_t uneven[16] = {1};
    static const bkt_sudoku_shape shapes[] = {
        {.size = 3},
        {.size = 65},
        {.size = 7},
        {.size = 101, .latin = true},
        {.size = 6, .box_rows = 2, .box_columns = 2},
        {.size = 4, .regions = uneven},
        {.size = 5, .regions = JIGSAW, .latin = true},
    };
    bkt_problem *problem;
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        assert_int_equal(bkt_sudoku(&shapes[i], NULL, &problem, NULL), BKT_BAD_INPUT);
    assert_int_equal(bkt_sudoku(NULL, (uint8_t[81]){10}, &problem, NULL), BKT_BAD_INPUT);
    assert_int_equal(bkt_latin(0, NULL, false, &problem, NULL), BKT_BAD_INPUT);
    bkt_sudoku_wishes wishes = {.count = 1, .most_clues = 16};
    assert_int_equal(bkt_sudoku_generator(NULL, &wishes, &problem, NULL), BKT_BAD_INPUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solvers_agree_with_the_model),
        cmocka_unit_test(guided_lists_agree_with_the_model),
        cmocka_unit_test(sets_answer_each_question),
        cmocka_unit_test(sparse_large_grids_are_solved),
        cmocka_unit_test(empty_squares_are_counted),
        cmocka_unit_test(givens_out_of_order_leave_no_reduced_square),
        cmocka_unit_test(generated_puzzles_meet_the_wishes),
        cmocka_unit_test(generated_grids_are_random),
        cmocka_unit_test(clashes_are_named),
        cmocka_unit_test(one_call_solves_text),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
