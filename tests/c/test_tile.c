#include "backtrack/tile.h"
#include "support/check.h"

static bkt_problem *make(bkt_tile_shape board, const char *drawings, bkt_tile_rules rules) {
    bkt_tile_pieces pieces;
    if (bkt_tile_pieces_named(drawings, &pieces, NULL) != BKT_OK)
        assert_int_equal(bkt_tile_pieces_parse(drawings, strlen(drawings), &pieces, NULL), BKT_OK);
    bkt_problem *problem;
    assert_int_equal(bkt_tile_problem(&board, &pieces, &rules, &problem, NULL), BKT_OK);
    bkt_tile_pieces_clear(&pieces);
    return problem;
}

static uint64_t count(bkt_tile_shape board, const char *drawings, bkt_tile_rules rules) {
    bkt_problem *problem = make(board, drawings, rules);
    uint64_t found = test_count(problem, NULL);
    bkt_problem_free(problem);
    return found;
}

static bkt_tile_shape box(uint32_t rows, uint32_t columns, uint32_t layers) {
    return (bkt_tile_shape){rows, columns, layers, NULL};
}

static void gives_the_published_counts(void **state) {
    (void)state;
    const bkt_tile_rules all = {0}, unique = {.unique = true}, repeat = {.repeat = true};
    assert_int_equal(count(box(3, 20, 1), "pentominoes", all), 8);
    assert_int_equal(count(box(4, 15, 1), "pentominoes", unique), 368);
    assert_int_equal(count(box(2, 3, 10), "pentominoes", unique), 12);
    assert_int_equal(count(box(3, 3, 3), "soma", all), 11520);
    assert_int_equal(count(box(3, 3, 3), "soma", unique), 240);
    assert_int_equal(count(box(8, 8, 1), "dominoes", repeat), 12988816);
    assert_int_equal(count(box(4, 4, 1), "tetrominoes", repeat), 117);
    assert_int_equal(count(box(4, 4, 1), "tetrominoes", (bkt_tile_rules){true, false, true}), 22);

    uint8_t cells[64] = {[27] = 1, [28] = 1, [35] = 1, [36] = 1};
    assert_int_equal(count((bkt_tile_shape){8, 8, 1, cells}, "pentominoes", unique), 65);
}

static void counting_cells_settles_hopeless_boards(void **state) {
    (void)state;
    static uint8_t cells[60 * 60] = {[0] = BKT_MAZE_WALL, [60 * 60 - 1] = BKT_MAZE_WALL};
    const bkt_tile_rules repeat = {.repeat = true};
    assert_int_equal(count((bkt_tile_shape){60, 60, 1, cells}, "dominoes", repeat), 0);
    assert_int_equal(count(box(61, 61, 1), "pentominoes", repeat), 0);
    assert_int_equal(count(box(30, 30, 1), "pentominoes", (bkt_tile_rules){0}), 0);
}

static void no_piece_crosses_a_fence(void **state) {
    (void)state;
    uint8_t cells[6] = {BKT_MAZE_FENCE_RIGHT};
    bkt_tile_shape board = {2, 3, 1, cells};
    assert_int_equal(count(board, "dominoes", (bkt_tile_rules){.repeat = true}), 2);
    assert_int_equal(count(board, "dominoes", (bkt_tile_rules){true, false, true}), 2);
    cells[0] = BKT_MAZE_FENCE_BELOW;
    assert_int_equal(count(board, "dominoes", (bkt_tile_rules){.repeat = true}), 1);
}

/* Draws random pieces into `text`, with about as many cells as the board has. */
static void draw_pieces(bkt_random *random, uint32_t area, bool solid, bkt_buffer *text) {
    static const char *const shapes[] = {"A",      "AA",      "AAA",      "AA/A",
                                         "AAA/A",  "AAA/..A", "AA/AA",    "AAA/.A",
                                         "AA/.AA", "A.A",     "AA/A//.A", "AA/A//./A"};
    for (uint32_t left = area; left > 0;) {
        const char *shape = shapes[bkt_random_below(random, solid ? 12 : 10)];
        uint32_t size = 0;
        for (const char *c = shape; *c; c++)
            size += *c == 'A';
        if (size <= left) {
            bkt_buffer_printf(text, "%s\n\n", shape);
            left -= size;
        }
    }
}

static void agrees_with_the_model(void **state) {
    (void)state;
    uint64_t solutions = 0;
    for (uint64_t seed = 0; seed < test_cases(64); seed++) {
        bkt_random random = bkt_random_stream(seed, 0);
        bool solid = seed % 4 == 3;
        uint8_t cells[12] = {0};
        bkt_tile_shape board = solid ? box(2, 2, 2) : box(3, 2 + (uint32_t)(seed % 4), 1);
        uint32_t area = board.rows * board.columns * board.layers;
        if (bkt_random_below(&random, 3) == 0) {
            cells[bkt_random_below(&random, area--)] = BKT_MAZE_WALL;
            cells[bkt_random_below(&random, area)] |= BKT_MAZE_FENCE_RIGHT;
        }
        board.cells = cells;
        bkt_tile_rules rules = {seed & 4, !solid && seed & 8, seed & 16};
        bkt_buffer text = {0};
        draw_pieces(&random, rules.repeat ? 5 : area, solid, &text);
        bkt_problem *problem = make(board, text.data, rules);
        solutions += check_against_model(problem, false);
        bkt_problem_free(problem);
        bkt_buffer_free(&text);
    }
    assert_true(solutions > 0);
}

static void refuses_what_is_past_the_limits(void **state) {
    (void)state;
    bkt_tile_piece piece = {box(40, 40, 1), 'A'};
    bkt_tile_pieces pieces = {&piece, 1};
    const bkt_tile_shape boards[] = {box(0, 4, 1), box(1 << 16, 1 << 16, 1), box(1000, 1000, 1)};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        bkt_problem *problem;
        assert_int_equal(bkt_tile_problem(&boards[i], &pieces, NULL, &problem, NULL),
                         BKT_BAD_INPUT);
        assert_null(problem);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_published_counts),
        cmocka_unit_test(counting_cells_settles_hopeless_boards),
        cmocka_unit_test(no_piece_crosses_a_fence),
        cmocka_unit_test(agrees_with_the_model),
        cmocka_unit_test(refuses_what_is_past_the_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
