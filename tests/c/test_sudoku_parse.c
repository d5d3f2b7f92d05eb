/* Reading puzzles through the public interface. The forms of text are tested on the command. */
#include <string.h>

#include "backtrack/sudoku.h"
#include "support/check.h"

static bkt_status parse(const char *text, const bkt_sudoku_notation *notation,
                        bkt_sudoku_grids *grids, bkt_error *error) {
    return bkt_sudoku_parse(text, strlen(text), notation, grids, error);
}

static void gives_the_grids_end_to_end(void **state) {
    (void)state;
    bkt_sudoku_grids grids;
    assert_int_equal(parse("1..4.4..2..3..2.\r\n\r\n.2..\n....\n....\n...3", NULL, &grids, NULL),
                     BKT_OK);
    const uint8_t cells[32] = {
        1, [3] = 4, [5] = 4, [8] = 2, [11] = 3, [14] = 2, [17] = 2, [31] = 3};
    assert_int_equal(grids.size, 4);
    assert_int_equal(grids.count, 2);
    assert_memory_equal(grids.cells, cells, sizeof cells);
    bkt_sudoku_grids_clear(&grids);

    bkt_sudoku_notation latin = {.symbols = "0-1", .latin = true};
    assert_int_equal(parse("0 .\n. 1", &latin, &grids, NULL), BKT_OK);
    assert_memory_equal(grids.cells, ((uint8_t[]){1, 0, 0, 2}), 4);
    bkt_sudoku_grids_clear(&grids);
}

static void fails_at_the_first_fault(void **state) {
    (void)state;
    bkt_sudoku_grids grids;
    bkt_error error;
    assert_int_equal(parse("1..4.4..2..3..2.\n1..4.4..2..3..2\n", NULL, &grids, &error),
                     BKT_BAD_INPUT);
    assert_int_equal(error.line, 2);
    assert_null(grids.cells);
    assert_int_equal(parse("", NULL, &grids, NULL), BKT_BAD_INPUT);
    assert_int_equal(parse("1..4.4..2..3..2.", &(bkt_sudoku_notation){.size = 65}, &grids, NULL),
                     BKT_BAD_INPUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(gives_the_grids_end_to_end),
                                       cmocka_unit_test(fails_at_the_first_fault)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
