/* Every method of listing and counting paths, against the plain model and against each other. */
#include "problems/paths/problem.h"
#include "support/check.h"

enum { MOST_CELLS = 400 };
enum {
    UP = 1 << BKT_MOVE_UP,
    DOWN = 1 << BKT_MOVE_DOWN,
    RIGHT = 1 << BKT_MOVE_RIGHT,
    DOWN_RIGHT = 1 << BKT_MOVE_DOWN_RIGHT,
};

typedef struct sample {
    bkt_maze maze;
    bkt_paths_rules rules;
    uint8_t cells[MOST_CELLS];
} sample;

static uint32_t between(bkt_random *random, uint32_t least, uint32_t most) {
    return least + (uint32_t)bkt_random_below(random, most - least + 1);
}

static bool chance(bkt_random *random, unsigned percent) {
    return bkt_random_below(random, 100) < percent;
}

static bkt_cell open_some_cell(bkt_random *random, sample *s, bool on_border) {
    bkt_cell cell = {between(random, 0, s->maze.rows - 1), between(random, 0, s->maze.columns - 1)};
    if (on_border && chance(random, 50))
        cell.row = chance(random, 50) ? 0 : s->maze.rows - 1;
    else if (on_border)
        cell.column = chance(random, 50) ? 0 : s->maze.columns - 1;
    s->cells[cell.row * s->maze.columns + cell.column] &= (uint8_t)~BKT_MAZE_WALL;
    return cell;
}

/* `walls` and `fences` are percentages. */
static void make_maze(bkt_random *random, sample *s, uint32_t rows, uint32_t columns,
                      unsigned walls, unsigned fences, bool on_border) {
    *s = (sample){.maze = {rows, columns, s->cells, true, true, {0, 0}, {0, 0}}};
    for (size_t i = 0; i < rows * columns; i++)
        s->cells[i] = (chance(random, walls) ? BKT_MAZE_WALL : 0) |
                      (chance(random, fences) ? BKT_MAZE_FENCE_RIGHT : 0) |
                      (chance(random, fences) ? BKT_MAZE_FENCE_BELOW : 0);
    s->maze.start = open_some_cell(random, s, on_border);
    s->maze.goal = open_some_cell(random, s, on_border);
}

static void add_conditions(bkt_random *random, sample *s) {
    uint32_t cells = s->maze.rows * s->maze.columns;
    s->rules.shortest = chance(random, 10);
    s->rules.hamiltonian = chance(random, 15);
    s->rules.min_length = chance(random, 25) ? between(random, 0, cells) : 0;
    s->rules.has_max_length = chance(random, 30);
    s->rules.max_length = s->rules.min_length + between(random, 0, cells / 2);
    s->rules.cells = chance(random, 30);
}

/* Small enough for the plain model. */
static void make_small(bkt_random *random, sample *s) {
    unsigned moves = chance(random, 50)   ? BKT_MOVES_4
                     : chance(random, 25) ? BKT_MOVES_8
                                          : between(random, 1, BKT_MOVES_8);
    uint32_t cells = __builtin_popcount(moves) > 5 ? 12 : 24, side = between(random, 1, 6);
    make_maze(random, s, side, between(random, (cells / side + 1) / 2, cells / side),
              chance(random, 50) ? 12 : 0, chance(random, 30) ? 8 : 0, chance(random, 50));
    s->rules.moves = moves;
    add_conditions(random, s);
}

static bkt_problem *problem_of(const sample *s) {
    bkt_problem *problem;
    assert_int_equal(bkt_paths_problem(&s->maze, &s->rules, &problem, NULL), BKT_OK);
    return problem;
}

static bkt_result count_of(const sample *s, bkt_options options) {
    bkt_problem *problem = problem_of(s);
    bkt_result result;
    assert_int_equal(bkt_count(problem, &options, &result, NULL), BKT_OK);
    bkt_problem_free(problem);
    return result;
}

static void assert_count(const sample *s, bkt_options options, const char *count,
                         const char *method) {
    bkt_result result = count_of(s, options);
    assert_string_equal(result.count, count);
    assert_string_equal(result.method, method);
    bkt_result_clear(&result);
}

static bool agrees_with_model(const sample *s) {
    bkt_problem *problem = problem_of(s);
    test_rows plain = test_list(problem, &(bkt_options){.plain = true, .threads = 1});
    test_rows fast = test_list(problem, &(bkt_options){.threads = 1});
    assert_int_equal(test_count(problem, &(bkt_options){.threads = 1}), plain.count);
    test_rows_sort(&plain);
    test_rows_sort(&fast);
    assert_same_rows(&plain, &fast);
    bool solvable = plain.count > 0;
    test_rows_free(&plain);
    test_rows_free(&fast);
    bkt_problem_free(problem);
    return solvable;
}

static void small_mazes_agree_with_the_model(void **state) {
    (void)state;
    size_t cases = test_cases(3000), solvable = 0;
    for (size_t seed = 0; seed < cases; seed++) {
        bkt_random random = bkt_random_stream(1, seed);
        sample s;
        make_small(&random, &s);
        solvable += agrees_with_model(&s);
    }
    assert_true(solvable >= cases / 4);
}

/* These reach beyond the window round the goal, and are too large for the plain model. */
static void larger_mazes_list_as_many_paths_as_they_count(void **state) {
    (void)state;
    size_t cases = test_cases(600), listed = 0;
    for (size_t seed = 0; seed < cases; seed++) {
        bkt_random random = bkt_random_stream(2, seed);
        sample s;
        bool narrow = chance(&random, 25);
        make_maze(&random, &s, narrow ? 3 : 8, narrow ? 25 : 11, 3, narrow ? 12 : 27, false);
        s.rules.moves =
            chance(&random, 70) ? BKT_MOVES_4 : between(&random, 1, BKT_MOVES_8) | RIGHT | DOWN;
        add_conditions(&random, &s);
        s.rules.min_length /= 2;
        bkt_problem *problem = problem_of(&s);
        uint64_t count = test_count(problem, &(bkt_options){.threads = 1});
        if (count <= 5000) {
            test_rows rows = test_list(problem, &(bkt_options){.threads = 1});
            assert_int_equal(rows.count, count);
            test_rows_free(&rows);
            listed += count > 1;
        }
        bkt_problem_free(problem);
    }
    assert_true(listed >= cases / 20);
}

static void every_way_of_running_agrees(void **state) {
    (void)state;
    for (size_t seed = 0; seed < test_cases(25); seed++) {
        bkt_random random = bkt_random_stream(3, seed);
        sample s;
        make_small(&random, &s);
        bkt_problem *problem = problem_of(&s);
        check_against_model(problem, false);
        bkt_problem_free(problem);
    }
    bkt_problem *problem = problem_of(&(sample){.maze = {.rows = 5, .columns = 5}});
    assert_int_equal(check_against_model(problem, false), 8512);
    bkt_problem_free(problem);
}

static void order_does_not_depend_on_threads(void **state) {
    (void)state;
    const sample samples[] = {
        {.maze = {.rows = 6, .columns = 7}},
        {.maze = {.rows = 9, .columns = 9}},
        {.maze = {.rows = 9, .columns = 9}, .rules = {.hamiltonian = true}},
        {.maze = {.rows = 3, .columns = 60}},
        {.maze = {.rows = 9, .columns = 9}, .rules = {.min_length = 60}},
        {.maze = {.rows = 9, .columns = 9},
         .rules = {.min_length = 30, .max_length = 34, .has_max_length = true}},
    };
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        bkt_problem *problem = problem_of(&samples[i]);
        test_rows one = test_list(problem, &(bkt_options){.threads = 1, .limit = 20000});
        test_rows many = test_list(problem, &(bkt_options){.threads = 7, .limit = 20000});
        assert_int_equal(one.count, 20000);
        assert_same_rows(&one, &many);
        test_rows_free(&one);
        test_rows_free(&many);
        bkt_problem_free(problem);
    }
}

/* The dense sweep takes only the four moves. Allowing diagonals in a problem that was made with no
 * passages for them leaves the same paths, for the sparse one. */
static void assert_sparse_count(const sample *s, unsigned threads, const char *count) {
    bkt_problem *problem = problem_of(s);
    bkt_paths *paths = (bkt_paths *)problem;
    paths->moves = paths->reversed_moves = BKT_MOVES_8;
    bkt_result result;
    assert_int_equal(bkt_count(problem, &(bkt_options){.threads = threads}, &result, NULL), BKT_OK);
    assert_string_equal(result.count, count);
    assert_string_equal(result.method, "sparse frontier sweep");
    bkt_result_clear(&result);
    bkt_problem_free(problem);
}

static void the_two_sweeps_agree(void **state) {
    (void)state;
    const char *const *sets = test_instruction_sets();
    size_t cases = test_cases(120), dense = 0;
    for (size_t seed = 0, set = 0; seed < cases; seed++, set = sets[set + 1] ? set + 1 : 0) {
        bkt_random random = bkt_random_stream(4, seed);
        sample s;
        bool hamiltonian = chance(&random, 40);
        make_maze(&random, &s, between(&random, 6, 9), between(&random, 6, 9), hamiltonian ? 1 : 8,
                  3, true);
        s.rules.hamiltonian = hamiltonian;
        bkt_result first =
            count_of(&s, (bkt_options){.instruction_set = sets[set], .threads = 1 + seed % 3});
        if (strcmp(first.method, "dense frontier sweep") == 0) {
            dense++;
            assert_sparse_count(&s, 1, first.count);
        }
        bkt_result_clear(&first);
    }
    assert_true(dense >= cases / 4);
}

/* Between them these take lengths from the dense sweep's points, and from the table of detours. */
static void bounded_lengths_agree_with_visiting(void **state) {
    (void)state;
    const char *const *sets = test_instruction_sets();
    size_t cases = test_cases(200), dense = 0, detours = 0;
    for (size_t seed = 0, set = 0; seed < cases; seed++, set = sets[set + 1] ? set + 1 : 0) {
        bkt_random random = bkt_random_stream(5, seed);
        sample s;
        make_maze(&random, &s, between(&random, 5, 7), 6, 4, 1, true);
        s.rules.moves = chance(&random, 80) ? BKT_MOVES_4 : between(&random, 1, BKT_MOVES_8);
        s.rules.has_max_length = s.rules.moves != BKT_MOVES_4 || chance(&random, 80);
        s.rules.max_length = between(&random, 6, s.rules.moves == BKT_MOVES_4 ? 30 : 10);
        s.rules.min_length = chance(&random, 50) ? between(&random, 0, s.rules.max_length) : 0;
        bkt_result swept = count_of(&s, (bkt_options){.instruction_set = sets[set]});
        bkt_result visited = count_of(&s, (bkt_options){.limit = 1 << 20, .threads = 1});
        assert_int_equal(visited.count64, swept.count64 < 1 << 20 ? swept.count64 : 1 << 20);
        dense += strcmp(swept.method, "dense frontier sweep") == 0;
        detours += strcmp(swept.method, "table of detours") == 0;
        bkt_result_clear(&swept);
        bkt_result_clear(&visited);
    }
    assert_true(dense >= cases / 10 && detours >= cases / 10);
}

static void lengths_add_up_to_the_whole_count(void **state) {
    (void)state;
    const uint64_t cuts[] = {0, 23, 40, 41, 61, 81};
    uint64_t sum = 0;
    for (size_t i = 0; i + 1 < sizeof cuts / sizeof *cuts; i++) {
        sample s = {.maze = {.rows = 9, .columns = 9}};
        s.rules = (bkt_paths_rules){
            .min_length = cuts[i], .max_length = cuts[i + 1] - 1, .has_max_length = true};
        bkt_result result = count_of(&s, (bkt_options){0});
        sum += result.count64;
        bkt_result_clear(&result);
    }
    assert_int_equal(sum, 3266598486981642);
}

static void a_limit_is_reached_where_no_sweep_fits(void **state) {
    (void)state;
    sample s = {.maze = {.rows = 40, .columns = 40}};
    assert_count(&s, (bkt_options){.limit = 5000000000}, "5000000000", "table");
    s.rules.min_length = 100;
    assert_count(&s, (bkt_options){.limit = 5000000}, "5000000", "depth-first search");
}

/* OEIS A007764 and A001184. */
static void open_grids_have_their_published_counts(void **state) {
    (void)state;
    for (const char *const *set = test_instruction_sets(); *set; set++) {
        bkt_options options = {.instruction_set = *set, .threads = 3};
        assert_count(&(sample){.maze = {.rows = 13, .columns = 13}}, options,
                     "64528039343270018963357185158482118", "dense frontier sweep");
        assert_count(&(sample){.maze = {.rows = 11, .columns = 11}, .rules = {.hamiltonian = true}},
                     options, "1445778936756068", "dense frontier sweep");
    }
}

/* Threads cut the matrices into panels in different places, and the ends lie in different ones. */
static void panels_do_not_change_a_count(void **state) {
    (void)state;
    for (size_t seed = 0; seed < test_cases(6); seed++) {
        bkt_random random = bkt_random_stream(6, seed);
        sample s;
        make_maze(&random, &s, 14, 13 + seed % 2, seed % 3 * 4, 1, false);
        s.maze.start.row = 0;
        s.maze.goal.row = s.maze.rows - 1;
        s.cells[bkt_grid_number(s.maze.start, s.maze.columns)] = 0;
        s.cells[bkt_grid_number(s.maze.goal, s.maze.columns)] = 0;
        bkt_result whole = count_of(&s, (bkt_options){.threads = 1});
        assert_count(&s, (bkt_options){.threads = 3}, whole.count,
                     whole.count64 ? "dense frontier sweep" : whole.method);
        bkt_result_clear(&whole);
    }
}

/* Large enough for several buckets and limbs. */
static void the_sparse_sweep_counts_a_large_grid_on_threads(void **state) {
    (void)state;
    assert_sparse_count(&(sample){.maze = {.rows = 11, .columns = 11}}, 3,
                        "1568758030464750013214100");
}

static void the_table_counts_beyond_a_word(void **state) {
    (void)state;
    sample s = {.maze = {.rows = 40, .columns = 40}, .rules = {.shortest = true}};
    assert_count(&s, (bkt_options){0}, "27217014869199032015600", "table"); /* 78 choose 39 */
    s.rules = (bkt_paths_rules){.moves = RIGHT | DOWN | DOWN_RIGHT, .min_length = 78};
    assert_count(&s, (bkt_options){0}, "27217014869199032015600", "table");
    s.maze = (bkt_maze){.rows = 10, .columns = 31};
    s.rules = (bkt_paths_rules){.moves = RIGHT | UP | DOWN}; /* any row for each move right */
    assert_count(&s, (bkt_options){0}, "1000000000000000000000000000000", "table");
}

static void long_paths_are_found_or_ruled_out_quickly(void **state) {
    (void)state;
    const struct {
        sample wanted;
        uint64_t count;
    } cases[] = {
        {{.maze = {.rows = 31, .columns = 30}, .rules = {.hamiltonian = true}}, 1},
        {{.maze = {.rows = 30, .columns = 30}, .rules = {.hamiltonian = true}}, 0},
        {{.maze = {.rows = 30, .columns = 30},
          .rules = {.moves = BKT_MOVES_8, .hamiltonian = true}},
         1},
        {{.maze = {.rows = 30, .columns = 30},
          .rules = {.min_length = 500, .max_length = 500, .has_max_length = true}},
         1},
        {{.maze = {.rows = 30, .columns = 30},
          .rules = {.min_length = 501, .max_length = 501, .has_max_length = true}},
         0},
        {{.maze = {.rows = 30, .columns = 30}, .rules = {.moves = RIGHT | DOWN, .min_length = 60}},
         0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        bkt_result result = count_of(&cases[i].wanted, (bkt_options){.limit = 1, .time_limit = 20});
        assert_int_equal(result.count64, cases[i].count);
        bkt_result_clear(&result);
    }
}

/* The first few hundred paths wind through every cell, and a search of the ground at each step of
 * that would take minutes. */
static void listing_winds_through_wide_ground_quickly(void **state) {
    (void)state;
    assert_count(&(sample){.maze = {.rows = 400, .columns = 400}},
                 (bkt_options){.limit = 600, .threads = 1}, "600", "depth-first search");
}

/* The obstacles leave rooms whose colours do not balance unless they are entered in the right way.
 */
static void a_hamiltonian_path_is_found_among_obstacles(void **state) {
    (void)state;
    static const bkt_cell walls[] = {{2, 6}, {3, 6}, {3, 3}, {3, 4},  {5, 6},  {5, 7},
                                     {7, 3}, {8, 3}, {8, 9}, {8, 10}, {10, 5}, {11, 5}};
    sample s = {.maze = {.rows = 15, .columns = 15, .cells = s.cells},
                .rules = {.hamiltonian = true}};
    for (size_t i = 0; i < sizeof walls / sizeof *walls; i++)
        s.cells[bkt_grid_number(walls[i], s.maze.columns)] = BKT_MAZE_WALL;
    bkt_result result = count_of(&s, (bkt_options){.limit = 1, .threads = 1, .time_limit = 20});
    assert_int_equal(result.count64, 1);
    assert_in_range(result.nodes, 200, 10000);
    bkt_result_clear(&result);
}

static void a_count_that_cannot_fit_is_refused_before_it_starts(void **state) {
    (void)state;
    const sample samples[] = {
        {.maze = {.rows = 24, .columns = 24}},
        {.maze = {.rows = 24, .columns = 24}, .rules = {.moves = BKT_MOVES_8}},
        {.maze = {.rows = 200, .columns = 200}},
    };
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        bkt_problem *problem = problem_of(&samples[i]);
        bkt_result result;
        assert_int_equal(bkt_count(problem, &(bkt_options){.memory_limit = 1 << 30}, &result, NULL),
                         BKT_MEMORY_LIMIT);
        assert_int_equal(result.nodes, 0);
        bkt_result_clear(&result);
        bkt_problem_free(problem);
    }
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    const uint8_t wall[] = {BKT_MAZE_WALL, 0}, unknown[] = {0, 200};
    const sample samples[] = {
        {.maze = {.rows = 0, .columns = 3}},
        {.maze = {.rows = 1 << 16, .columns = 1 << 16}},
        {.maze = {.rows = 2, .columns = 2, .has_goal = true, .goal = {2, 0}}},
        {.maze = {.rows = 1, .columns = 2, .cells = wall, .has_start = true}},
        {.maze = {.rows = 1, .columns = 2, .cells = unknown}},
        {.maze = {.rows = 2, .columns = 2}, .rules = {.moves = 256}},
        {.maze = {.rows = 2, .columns = 2}, .rules = {.min_length = 1, .has_max_length = true}},
    };
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        bkt_problem *problem;
        assert_int_equal(bkt_paths_problem(&samples[i].maze, &samples[i].rules, &problem, NULL),
                         BKT_BAD_INPUT);
        assert_null(problem);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_mazes_agree_with_the_model),
        cmocka_unit_test(larger_mazes_list_as_many_paths_as_they_count),
        cmocka_unit_test(every_way_of_running_agrees),
        cmocka_unit_test(order_does_not_depend_on_threads),
        cmocka_unit_test(the_two_sweeps_agree),
        cmocka_unit_test(bounded_lengths_agree_with_visiting),
        cmocka_unit_test(lengths_add_up_to_the_whole_count),
        cmocka_unit_test(a_limit_is_reached_where_no_sweep_fits),
        cmocka_unit_test(open_grids_have_their_published_counts),
        cmocka_unit_test(panels_do_not_change_a_count),
        cmocka_unit_test(the_sparse_sweep_counts_a_large_grid_on_threads),
        cmocka_unit_test(the_table_counts_beyond_a_word),
        cmocka_unit_test(long_paths_are_found_or_ruled_out_quickly),
        cmocka_unit_test(listing_winds_through_wide_ground_quickly),
        cmocka_unit_test(a_hamiltonian_path_is_found_among_obstacles),
        cmocka_unit_test(a_count_that_cannot_fit_is_refused_before_it_starts),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
