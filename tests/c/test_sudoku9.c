/* The fast 9x9 solver against a brute force that shares nothing with it. */
#include <stdlib.h>
#include <string.h>

#include "problems/sudoku9/single.h"
#include "sudoku9_oracle.h"

static grid parse(const char *text) {
    grid puzzle;
    for (unsigned cell = 0; cell < CELLS; cell++)
        puzzle.cells[cell] = text[cell] == '.' ? 0 : text[cell] - '0';
    return puzzle;
}

#define EACH_ISA(isa)                                                                              \
    for (bkt_isa isa = BKT_ISA_PLAIN; (int)(isa) < BKT_ISA_COUNT; (isa)++)                         \
        if (bkt_isa_supported(isa))

static bkt_sudoku9 *open_solver(bkt_isa isa) {
    bkt_sudoku9 *solver = bkt_sudoku9_init(isa, aligned_alloc(64, bkt_sudoku9_bytes(isa)));
    assert_non_null(solver);
    return solver;
}

/* Puzzles of every kind, with their answers. */
enum { SAMPLES = 900 };
static struct {
    grid puzzle, least;
    unsigned found;
} samples[SAMPLES];
static size_t sample_count;

static int make_samples(void **state) {
    (void)state;
    bkt_random random = bkt_random_stream(1, 0);
    bkt_sudoku9 *solver = open_solver(BKT_ISA_PLAIN);
    sample_count = test_cases(SAMPLES) < SAMPLES ? test_cases(SAMPLES) : SAMPLES;
    for (size_t i = 0; i < sample_count; i++) {
        grid *puzzle = &samples[i].puzzle;
        if (i % 2)
            *puzzle = random_puzzle(&random, 24 + bkt_random_below(&random, 58));
        else
            bkt_sudoku9_generate(solver, 1, i, 1, puzzle->cells);
        for (unsigned damage = 0; damage < i % 3; damage++)
            puzzle->cells[bkt_random_below(&random, CELLS)] = bkt_random_below(&random, 10);
        samples[i].found = brute_force(puzzle, 2, NULL);
        if (samples[i].found)
            samples[i].least = brute_least(*puzzle);
    }
    free(solver);
    return 0;
}

enum { GAP = 0xEE };

static void check_batch(bkt_sudoku9 *solver, bkt_random *random, size_t count) {
    uint8_t zero = bkt_random_below(random, 2) ? '0' : 0;
    size_t in = CELLS + bkt_random_below(random, 3), out = CELLS + bkt_random_below(random, 3);
    size_t first = bkt_random_below(random, sample_count);
    uint8_t *puzzles = test_malloc(count * in), *solutions = test_malloc(count * out);
    uint8_t *found = test_malloc(count);
    memset(solutions, GAP, count * out);
    for (size_t i = 0; i < count; i++)
        for (unsigned cell = 0; cell < CELLS; cell++) {
            unsigned digit = samples[(first + i) % sample_count].puzzle.cells[cell];
            puzzles[i * in + cell] = zero + (digit ? digit : 10 + bkt_random_below(random, 247));
        }
    unsigned limit = 1 + bkt_random_below(random, 2);
    bkt_sudoku9_solve(solver,
                      &(bkt_sudoku9_batch){puzzles, in, solutions, out, found, count, limit, zero});
    for (size_t i = 0; i < count; i++) {
        size_t sample = (first + i) % sample_count;
        assert_int_equal(found[i], samples[sample].found < limit ? samples[sample].found : limit);
        for (unsigned cell = 0; found[i] && cell < CELLS; cell++)
            assert_int_equal(solutions[i * out + cell], zero + samples[sample].least.cells[cell]);
        for (size_t byte = CELLS; byte < out; byte++)
            assert_int_equal(solutions[i * out + byte], GAP);
    }
    test_free(puzzles);
    test_free(solutions);
    test_free(found);
}

static void batches_of_any_size_give_the_least_solution(void **state) {
    (void)state;
    static const size_t sizes[] = {1, 7, 8, 31, 32, 127, 128, 129, 511, 512, 513, 1100, 20000};
    bkt_random random = bkt_random_stream(2, 0);
    EACH_ISA (isa) {
        bkt_sudoku9 *solver = open_solver(isa);
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
            check_batch(solver, &random, sizes[i]);
        free(solver);
    }
}

/* A run of puzzles with several solutions changes the order of the searches for what follows. */
static void answers_do_not_depend_on_earlier_puzzles(void **state) {
    (void)state;
    enum { COUNT = 100 };
    grid blanks[COUNT] = {0}, answers[COUNT];
    uint8_t found[COUNT];
    bkt_random random = bkt_random_stream(5, 0);
    EACH_ISA (isa) {
        bkt_sudoku9 *solver = open_solver(isa);
        bkt_sudoku9_solve(solver, &(bkt_sudoku9_batch){blanks->cells, CELLS, answers->cells, CELLS,
                                                       found, COUNT, 2, 0});
        check_batch(solver, &random, sample_count);
        free(solver);
    }
}

static void single_searches_agree(void **state) {
    (void)state;
    EACH_ISA (isa)
        for (size_t i = 0; i < sample_count; i++) {
            const uint8_t *puzzle = samples[i].puzzle.cells;
            grid answer = {0}, plain = {0};
            assert_int_equal(bkt_sudoku9_solve_one(isa, puzzle, 0, 1, answer.cells),
                             samples[i].found > 0);
            bkt_sudoku9_solve_one(BKT_ISA_PLAIN, puzzle, 0, 1, plain.cells);
            assert_memory_equal(&answer, &plain, CELLS);
            for (unsigned cell = 0; samples[i].found && cell < CELLS; cell++)
                assert_true(!puzzle[cell] || puzzle[cell] == answer.cells[cell]);
            assert_true(!samples[i].found || brute_force(&answer, 2, NULL) == 1);
            assert_int_equal(bkt_sudoku9_solve_one(isa, puzzle, 0, 2, answer.cells),
                             samples[i].found);
            if (samples[i].found)
                assert_memory_equal(&answer, &samples[i].least, CELLS);

            node root, solution;
            bkt_sudoku9_node_read(&root, puzzle, 0);
            const narrow_kernel *kernel = BKT_PICK_KERNEL(isa, &bkt_sudoku9_narrow);
            assert_int_equal(bkt_sudoku9_find_stubbornly(kernel, &root, 2, &solution),
                             samples[i].found);
            if (samples[i].found == 1) {
                bkt_sudoku9_node_write(&solution, answer.cells, 0);
                assert_memory_equal(&answer, &samples[i].least, CELLS);
            }
        }
}

/* Each of these sends a quick search, in one order or the other, through a vast empty tree. */
static const char *const traps[] = {
    "............4........................................7.............7...8...2.3...",
    "...................4...........................4......8..........................",
    "....3.4..4.7.6....3...........5.2..9...................25............2...9.......",
    "789...6.........7.5....7....7....1.58........15................3.................",
    "6........................2...6.........9....7........5.........1....8...34.1.....",
};
enum { TRAPS = sizeof traps / sizeof *traps, COPIES = 8 * TRAPS };

static void traps_are_escaped(void **state) {
    (void)state;
    grid puzzles[COPIES], answers[COPIES], expected[TRAPS];
    uint8_t found[COPIES];
    for (size_t i = 0; i < COPIES; i++)
        puzzles[i] = parse(traps[i % TRAPS]);
    for (size_t i = 0; i < TRAPS; i++) {
        assert_int_equal(
            bkt_sudoku9_solve_one(BKT_ISA_PLAIN, puzzles[i].cells, 0, 2, expected[i].cells), 2);
        assert_int_equal(brute_force(&expected[i], 2, NULL), 1);
        /* Brute force would be trapped too, so ask the solver whether any digit can be less. */
        grid prefix = puzzles[i];
        for (unsigned cell = 0; cell < CELLS; cell++) {
            uint8_t *digit = &prefix.cells[cell];
            if (!*digit)
                for (*digit = 1; !bkt_sudoku9_solve_one(BKT_ISA_PLAIN, prefix.cells, 0, 1, NULL);)
                    assert_true(++*digit <= 9);
        }
        assert_memory_equal(&prefix, &expected[i], CELLS);
    }
    EACH_ISA (isa) {
        bkt_sudoku9 *solver = open_solver(isa);
        bkt_sudoku9_solve(solver, &(bkt_sudoku9_batch){puzzles->cells, CELLS, answers->cells, CELLS,
                                                       found, COPIES, 2, 0});
        for (size_t i = 0; i < COPIES; i++) {
            assert_int_equal(found[i], 2);
            assert_memory_equal(&answers[i], &expected[i % TRAPS], CELLS);
        }
        free(solver);
    }
}

static void two_equal_givens_clash_in_any_unit(void **state) {
    (void)state;
    EACH_ISA (isa)
        for (unsigned a = 0; a < CELLS; a++)
            for (unsigned b = 0; b < a; b++) {
                grid puzzle = {0};
                puzzle.cells[a] = puzzle.cells[b] = 1 + (a + b) % 9;
                if (a / 9 == b / 9 || a % 9 == b % 9 || CELL_BOX(a) == CELL_BOX(b))
                    assert_int_equal(bkt_sudoku9_solve_one(isa, puzzle.cells, 0, 2, NULL), 0);
            }
}

static size_t list_in_parts(bkt_sudoku9 *solver, bkt_isa isa, const uint8_t *puzzle, size_t room,
                            grid *solutions) {
    size_t count;
    if (bkt_sudoku9_list(solver, puzzle, room, &count) && count < room) {
        bkt_sudoku9_write_list(solver, count, solutions->cells);
        return count;
    }
    uint8_t parts[9][CELLS];
    count = 0;
    for (unsigned i = 0, size = bkt_sudoku9_split(isa, puzzle, parts); i < size; i++)
        count += list_in_parts(solver, isa, parts[i], room, solutions + count);
    return count;
}

static int compare_grids(const void *a, const void *b) {
    return memcmp(a, b, CELLS);
}

static void counts_and_lists_agree(void **state) {
    (void)state;
    enum { MOST = 40000 };
    static grid expected[MOST], listed[2 * MOST];
    bkt_random random = bkt_random_stream(3, 0);
    for (size_t round = 0; round < test_cases(60); round++) {
        grid puzzle = round % 4 ? random_puzzle(&random, 23 + round % 10)
                                : samples[round % sample_count].puzzle;
        uint64_t total = brute_force(&puzzle, MOST, expected), count;
        qsort(expected, total, CELLS, compare_grids);
        EACH_ISA (isa) {
            bkt_sudoku9 *solver = open_solver(isa);
            uint64_t limit = 1 + bkt_random_below(&random, total < MOST ? 2 * total + 2 : MOST);
            assert_true(bkt_sudoku9_count(solver, puzzle.cells, limit, &count));
            assert_int_equal(count, total < limit ? total : limit);
            if (total < MOST) {
                assert_true(bkt_sudoku9_count(solver, puzzle.cells, UINT64_MAX, &count));
                assert_int_equal(count, total);
                size_t room = 2 + bkt_random_below(&random, round % 2 ? 20 : MOST), first;
                if (bkt_sudoku9_list(solver, puzzle.cells, room, &first)) {
                    assert_int_equal(first, total < room ? total : room);
                    bkt_sudoku9_write_list(solver, first, listed->cells);
                    assert_memory_equal(listed, expected, first * CELLS);
                }
                assert_int_equal(list_in_parts(solver, isa, puzzle.cells, room, listed), total);
                assert_memory_equal(listed, expected, total * CELLS);
            }
            free(solver);
        }
    }
}

static void many_counts_agree(void **state) {
    (void)state;
    enum { COUNT = 4200, LIMIT = 30 };
    static grid puzzles[COUNT];
    static uint64_t counts[COUNT], expected[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        puzzles[i] = samples[i % sample_count].puzzle;
        expected[i] =
            i < sample_count ? brute_force(&puzzles[i], LIMIT, NULL) : expected[i % sample_count];
    }
    EACH_ISA (isa) {
        bkt_sudoku9 *solver = open_solver(isa);
        bkt_sudoku9_count_many(solver, puzzles->cells, COUNT, LIMIT, counts);
        assert_memory_equal(counts, expected, sizeof counts);
        bkt_sudoku9_count_many(solver, (grid){0}.cells, 1, UINT64_MAX, counts);
        assert_int_equal(counts[0], BKT_SUDOKU9_UNFINISHED);
        free(solver);
    }
}

static uint64_t count_in_parts(bkt_sudoku9 *solver, bkt_isa isa, const uint8_t *puzzle) {
    uint64_t count;
    if (bkt_sudoku9_count(solver, puzzle, UINT64_MAX, &count))
        return count;
    uint8_t parts[9][CELLS];
    count = 0;
    for (unsigned i = 0, size = bkt_sudoku9_split(isa, puzzle, parts); i < size; i++)
        count += count_in_parts(solver, isa, parts[i]);
    return count;
}

/* Too many for brute force; but the transposed puzzle, whose search is quite different, must agree.
 */
static void large_counts_survive_transposing(void **state) {
    (void)state;
    bkt_random random = bkt_random_stream(4, 0);
    grid puzzle = random_solution(&random), transposed;
    for (unsigned cell = 27; cell < CELLS; cell++)
        if (CELL_BOX(cell) != 3)
            puzzle.cells[cell] = 0;
    for (unsigned cell = 0; cell < CELLS; cell++)
        transposed.cells[cell] = puzzle.cells[cell % 9 * 9 + cell / 9];
    bkt_isa isa;
    bkt_isa_choose(NULL, &isa);
    bkt_sudoku9 *solver = open_solver(isa);
    uint64_t count = count_in_parts(solver, isa, puzzle.cells);
    assert_true(count > 100000);
    assert_int_equal(count, count_in_parts(solver, isa, transposed.cells));
    assert_false(bkt_sudoku9_count(solver, (grid){0}.cells, UINT64_MAX, &count));
    free(solver);
}

static void generated_puzzles_are_minimal_and_the_same_everywhere(void **state) {
    (void)state;
    enum { COUNT = 2100, PIECE = 150 };
    static grid puzzles[COUNT], again[PIECE];
    bkt_sudoku9 *solver = open_solver(BKT_ISA_PLAIN);
    bkt_sudoku9_generate(solver, 7, 0, COUNT, puzzles->cells);
    free(solver);
    /* Users keep seeds, so this must not change unawares. */
    grid first =
        parse("..3.4.1..5....7...2..63...7...2....9....94.8...4.......9..164...8..7.6...3.8.....");
    assert_memory_equal(puzzles, &first, CELLS);
    EACH_ISA (isa) {
        solver = open_solver(isa);
        bkt_sudoku9_generate(solver, 7, COUNT - PIECE, PIECE, again->cells);
        assert_memory_equal(again, &puzzles[COUNT - PIECE], sizeof again);
        free(solver);
    }
    for (size_t i = 0; i < test_cases(60) && i < COUNT; i++) {
        assert_int_equal(brute_force(&puzzles[i], 2, NULL), 1);
        for (unsigned cell = 0; cell < CELLS; cell++) {
            grid fewer = puzzles[i];
            fewer.cells[cell] = 0;
            if (puzzles[i].cells[cell])
                assert_int_equal(brute_force(&fewer, 2, NULL), 2);
        }
    }
}

static bool always(void *user) {
    (void)user;
    return true;
}

static void a_stop_ends_a_long_batch(void **state) {
    (void)state;
    enum { COUNT = 4000 };
    static grid puzzles[COUNT], answers[COUNT];
    static uint8_t found[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        puzzles[i] = parse(traps[0]);
    bkt_sudoku9 *solver = open_solver(BKT_ISA_PLAIN);
    bkt_sudoku9_watch(solver, always, NULL);
    bkt_sudoku9_solve(solver, &(bkt_sudoku9_batch){puzzles->cells, CELLS, answers->cells, CELLS,
                                                   found, COUNT, 2, 0});
    assert_true(bkt_sudoku9_nodes(solver) < 5 * COUNT);
    free(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_of_any_size_give_the_least_solution),
        cmocka_unit_test(answers_do_not_depend_on_earlier_puzzles),
        cmocka_unit_test(single_searches_agree),
        cmocka_unit_test(traps_are_escaped),
        cmocka_unit_test(two_equal_givens_clash_in_any_unit),
        cmocka_unit_test(counts_and_lists_agree),
        cmocka_unit_test(many_counts_agree),
        cmocka_unit_test(large_counts_survive_transposing),
        cmocka_unit_test(generated_puzzles_are_minimal_and_the_same_everywhere),
        cmocka_unit_test(a_stop_ends_a_long_batch),
    };
    return cmocka_run_group_tests(tests, make_samples, NULL);
}
