#include <stdlib.h>

#include "backtrack/paths.h"
#include "backtrack/words.h"
#include "problems/words/pattern.h"
#include "support/check.h"

enum { MOST_CELLS = 81 };

typedef struct alphabet {
    size_t size;
    const char *letters[40];
} alphabet;

static const alphabet alphabets[] = {
    {5, {"a", "a", "a", "a", "b"}},
    {4, {"a", "b", "c", "d"}},
    {5, {"q", "u", "a", "qu", "t"}},
    {5, {"é", "e", "ß", "s", "नि"}},
    /* More letters than the trie has bits. */
    {36,
     {"а", "б", "в", "г", "д", "е", "ж", "з", "и", "й", "к", "л", "м", "н", "о", "п", "р", "с",
      "т", "у", "ф", "х", "ц", "ч", "ш", "щ", "ъ", "ы", "ь", "э", "ю", "я", "ё", "q", "u", "ґ"}},
};

typedef struct game {
    const char *cells[MOST_CELLS];
    bkt_board board;
    bkt_word_rules rules;
} game;

static void deal(game *game, bkt_random *random, const alphabet *letters, size_t longest_side) {
    game->board = (bkt_board){1 + bkt_random_below(random, longest_side),
                              1 + bkt_random_below(random, longest_side), game->cells};
    bool wild = bkt_random_below(random, 4) == 0;
    for (size_t cell = 0; cell < MOST_CELLS; cell++)
        game->cells[cell] = wild && bkt_random_below(random, 8) == 0
                                ? "?"
                                : letters->letters[bkt_random_below(random, letters->size)];
    game->rules = (bkt_word_rules){bkt_random_below(random, 2) ? BKT_MOVES_4 : BKT_MOVES_8,
                                   bkt_random_below(random, 8) == 0, bkt_random_below(random, 2),
                                   bkt_random_below(random, 4)};
}

static void append_word(bkt_buffer *text, bkt_random *random, const alphabet *letters,
                        size_t longest) {
    for (size_t left = 1 + bkt_random_below(random, longest); left; left--)
        bkt_buffer_printf(text, "%s", letters->letters[bkt_random_below(random, letters->size)]);
}

static bkt_word_list *random_list(bkt_random *random, const alphabet *letters, size_t count) {
    bkt_buffer text = {0};
    for (; count; count--) {
        append_word(&text, random, letters, letters->size > 5 ? 4 : 9);
        bkt_buffer_puts(&text, "\n");
    }
    bkt_word_list *list;
    assert_int_equal(bkt_word_list_new(text.data, text.size, &list, NULL), BKT_OK);
    bkt_buffer_free(&text);
    return list;
}

static bkt_problem *paths_of(const game *game, const char *word) {
    bkt_problem *problem;
    assert_int_equal(bkt_word_paths(&game->board, word, &game->rules, &problem, NULL), BKT_OK);
    return problem;
}

static void paths_agree_with_the_model(void **state) {
    (void)state;
    bkt_random random = {1};
    uint64_t paths = 0;
    for (size_t i = 0; i < test_cases(80); i++) {
        game game;
        bkt_buffer word = {0};
        deal(&game, &random, &alphabets[i % 4], 4);
        append_word(&word, &random, &alphabets[i % 4], i % 4 ? 3 : 7);
        bkt_problem *problem = paths_of(&game, word.data);
        paths += check_against_model(problem, false);
        bkt_problem_free(problem);
        bkt_buffer_free(&word);
    }
    assert_true(paths > 0 || test_cases(80) < 80);
}

/* Words that nearly fill their board meet enough dead ends for the checks of room to run. */
static void long_words_lose_no_path(void **state) {
    (void)state;
    bkt_random random = {2};
    for (size_t i = 0; i < test_cases(40); i++) {
        game game = {.rules.moves = i % 4 ? BKT_MOVES_4 : BKT_MOVES_8};
        game.board = (bkt_board){i % 4 ? 5 : 2, i % 4 ? 5 : 6, game.cells};
        size_t cells = game.board.rows * game.board.columns;
        size_t length = cells - bkt_random_below(&random, 5);
        char word[MOST_CELLS + 1] = "";
        memset(word, 'a', length);
        for (size_t cell = 0; cell < cells; cell++)
            game.cells[cell] = "a";
        for (size_t odd = bkt_random_below(&random, 3); odd; odd--) {
            game.cells[bkt_random_below(&random, cells)] = bkt_random_below(&random, 4) ? "b" : "?";
            word[bkt_random_below(&random, length)] = 'b';
        }
        bkt_problem *problem = paths_of(&game, word);
        assert_int_equal(test_count(problem, NULL),
                         test_count(problem, &(bkt_options){.plain = true}));
        bkt_problem_free(problem);
    }
}

/* It has branches left at more levels than are handed back one by one. */
static void a_very_long_word_loses_no_path(void **state) {
    (void)state;
    enum { LETTERS = 79 };
    game game = {.board = {2, 40, game.cells}};
    char word[LETTERS + 1] = "b";
    memset(word + 1, 'a', LETTERS - 1);
    for (size_t cell = 0; cell < MOST_CELLS; cell++)
        game.cells[cell] = cell ? "a" : "b";
    bkt_problem *problem = paths_of(&game, word);
    uint64_t expected = 0;
    for (uint32_t cell = 1; cell < 80; cell++) {
        bkt_maze maze = {2, 40, .has_goal = true, .goal = bkt_grid_cell(cell, 40)};
        bkt_paths_rules rules = {
            .min_length = LETTERS - 1, .max_length = LETTERS - 1, .has_max_length = true};
        bkt_problem *paths;
        assert_int_equal(bkt_paths_problem(&maze, &rules, &paths, NULL), BKT_OK);
        expected += test_count(paths, NULL);
        bkt_problem_free(paths);
    }
    test_rows one = test_list(problem, &(bkt_options){.threads = 1});
    test_rows many = test_list(problem, &(bkt_options){.threads = 3});
    assert_int_equal(one.count, expected);
    assert_same_rows(&one, &many);
    test_rows_free(&one);
    test_rows_free(&many);
    bkt_problem_free(problem);
}

static void assert_list_agrees_with_single_words(const game *game, const bkt_word_list *list,
                                                 const char *set) {
    bkt_problem *problem;
    assert_int_equal(bkt_words_on_board(&game->board, list, &game->rules, &problem, NULL), BKT_OK);
    test_rows expected = {0}, found = test_list(problem, &(bkt_options){.instruction_set = set});
    for (uint32_t word = 0; word < bkt_word_list_size(list); word++) {
        bkt_problem *paths = paths_of(game, bkt_word_list_word(list, word));
        if (test_count(paths, &(bkt_options){.plain = true, .limit = 1, .threads = 1}))
            test_rows_add(&expected, &word, 1);
        bkt_problem_free(paths);
    }
    assert_same_rows(&found, &expected);
    test_rows_free(&expected);
    test_rows_free(&found);
    bkt_problem_free(problem);
}

static void lists_agree_with_the_model_and_with_single_words(void **state) {
    (void)state;
    bkt_random random = {3};
    for (size_t i = 0; i < test_cases(25); i++) {
        game game;
        deal(&game, &random, &alphabets[i % 5], 4);
        bkt_word_list *list = random_list(&random, &alphabets[i % 5], 80);
        bkt_problem *problem;
        assert_int_equal(bkt_words_on_board(&game.board, list, &game.rules, &problem, NULL),
                         BKT_OK);
        check_against_model(problem, true);
        assert_list_agrees_with_single_words(&game, list, NULL);
        bkt_problem_free(problem);
        bkt_word_list_free(list);
    }
}

/* Each word is a walk on the board that may cross itself, so many are nearly there. */
static void long_words_of_a_list_agree_with_single_words(void **state) {
    (void)state;
    static const char *const letters[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "qu"};
    const char *const *sets = test_instruction_sets();
    bkt_random random = {7};
    for (size_t i = 0, set = 0; i < test_cases(60); i++, set = sets[set + 1] ? set + 1 : 0) {
        game game = {.rules = {.moves = i % 2 ? BKT_MOVES_4 : BKT_MOVES_8, .boggle = i % 5}};
        uint32_t rows = i % 3 ? 9 : 3, columns = MOST_CELLS / rows;
        game.board = (bkt_board){rows, columns, game.cells};
        for (size_t cell = 0; cell < MOST_CELLS; cell++)
            game.cells[cell] = letters[bkt_random_below(&random, 10)];
        bkt_buffer text = {0};
        for (size_t word = 0; word < 60; word++) {
            uint32_t cell = (uint32_t)bkt_random_below(&random, MOST_CELLS), move = 0;
            for (size_t left = 3 + bkt_random_below(&random, i % 4 ? 14 : 20); left; left--) {
                bkt_buffer_puts(&text, game.cells[cell]);
                unsigned open = bkt_grid_moves_inside(bkt_grid_cell(cell, columns), rows, columns) &
                                game.rules.moves & ~(1U << bkt_move_opposite(move));
                while (!(open >> move & 1) || bkt_random_below(&random, 3) == 0)
                    move = (uint32_t)bkt_random_below(&random, BKT_MOVE_COUNT);
                cell += (uint32_t)bkt_move_offset(move, columns);
            }
            bkt_buffer_puts(&text, "\n");
        }
        bkt_word_list *list;
        assert_int_equal(bkt_word_list_new(text.data, text.size, &list, NULL), BKT_OK);
        assert_list_agrees_with_single_words(&game, list, sets[set]);
        bkt_word_list_free(list);
        bkt_buffer_free(&text);
    }
}

static void text_may_have_any_line_endings(void **state) {
    (void)state;
    static const char rows[] = "\xEF\xBB\xBF"
                               "ca\rxt\r\n",
                      words[] = "\xEF\xBB\xBF"
                                "cat\rtax";
    static const char boards[] = "\xEF\xBB\xBF"
                                 "caxt\rxxxx";
    bkt_board *board;
    bkt_word_list *list;
    bkt_problem *problem;
    assert_int_equal(bkt_board_read(rows, strlen(rows), &board, NULL), BKT_OK);
    assert_true(board->rows == 2 && board->columns == 2);
    assert_int_equal(bkt_word_list_new(words, strlen(words), &list, NULL), BKT_OK);
    assert_string_equal(bkt_word_list_word(list, 0), "cat");
    assert_int_equal(bkt_board_scores(boards, strlen(boards), list, NULL, &problem, NULL), BKT_OK);
    assert_int_equal(test_count(problem, NULL), 2);
    bkt_problem_free(problem);
    bkt_word_list_free(list);
    bkt_board_free(board);
}

static uint32_t score_by_listing(const game *game, const bkt_word_list *list) {
    static const uint32_t points[] = {0, 0, 0, 1, 1, 2, 3, 5, 11};
    bkt_problem *problem;
    assert_int_equal(bkt_words_on_board(&game->board, list, &game->rules, &problem, NULL), BKT_OK);
    test_rows rows = test_list(problem, &(bkt_options){.threads = 1});
    uint32_t score = 0;
    for (size_t row = 0, size; row < rows.count; row++) {
        bkt_pattern word;
        assert_true(bkt_pattern_init(
            &word, bkt_text_of(bkt_word_list_word(list, *test_row(&rows, row, &size)))));
        score += points[word.length < 8 ? word.length : 8];
        bkt_pattern_free(&word);
    }
    test_rows_free(&rows);
    bkt_problem_free(problem);
    return score;
}

/* Enough boards for the kernel's stamps to wrap round, of every size that it takes and beyond. */
static void scores_are_those_of_the_words_found(void **state) {
    (void)state;
    bkt_random random = {4};
    for (size_t i = 0; i < test_cases(10); i++) {
        const alphabet *letters = &alphabets[i % 5];
        bkt_word_list *list = random_list(&random, letters, i % 5 == 4 ? 5000 : 200);
        bkt_word_rules rules = {i % 3 ? BKT_MOVES_8 : BKT_MOVES_4, false, i % 2, i % 6};
        bkt_buffer text = {0};
        test_rows expected = {0};
        for (int boards = i % 5 ? 400 : 20; boards; boards--) {
            game game;
            deal(&game, &random, letters, boards % 4 ? 4 : 9);
            game.rules = rules;
            for (size_t cell = 0; cell < game.board.rows * game.board.columns; cell++) {
                /* Alone in its row, a cell of two letters would read as two cells. */
                if (game.board.columns == 1 && strcmp(game.cells[cell], "qu") == 0)
                    game.cells[cell] = "q";
                bkt_buffer_printf(&text, "%s%c", game.cells[cell],
                                  (cell + 1) % game.board.columns ? ' ' : '/');
            }
            bkt_buffer_puts(&text, "\n");
            test_rows_add(&expected, &(uint32_t){score_by_listing(&game, list)}, 1);
        }
        bkt_problem *problem;
        assert_int_equal(bkt_board_scores(text.data, text.size, list, &rules, &problem, NULL),
                         BKT_OK);
        unsigned threads = 1;
        for (const char *const *set = test_instruction_sets(); *set; set++) {
            test_rows scores =
                test_list(problem, &(bkt_options){.instruction_set = *set, .threads = threads++});
            assert_same_rows(&scores, &expected);
            test_rows_free(&scores);
        }
        test_rows_free(&expected);
        bkt_problem_free(problem);
        bkt_buffer_free(&text);
        bkt_word_list_free(list);
    }
}

static void bad_input_is_refused(void **state) {
    (void)state;
    bkt_problem *problem;
    bkt_word_list *list;
    bkt_error error;
    const char *cells[] = {"a", ""};
    assert_int_equal(bkt_word_paths(&(bkt_board){1, 2, cells}, "a", NULL, &problem, NULL),
                     BKT_BAD_INPUT);
    assert_int_equal(bkt_word_paths(&(bkt_board){0, 2, cells}, "a", NULL, &problem, NULL),
                     BKT_BAD_INPUT);
    assert_int_equal(bkt_word_paths(&(bkt_board){5000, 5000, cells}, "a", NULL, &problem, NULL),
                     BKT_BAD_INPUT);
    assert_int_equal(bkt_word_paths(&(bkt_board){1, 1, cells}, "\xff", NULL, &problem, NULL),
                     BKT_BAD_INPUT);
    assert_int_equal(bkt_word_list_new("a\nb\xff\n", 5, &list, &error), BKT_BAD_INPUT);
    assert_int_equal(error.line, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_agree_with_the_model),
        cmocka_unit_test(long_words_lose_no_path),
        cmocka_unit_test(a_very_long_word_loses_no_path),
        cmocka_unit_test(lists_agree_with_the_model_and_with_single_words),
        cmocka_unit_test(long_words_of_a_list_agree_with_single_words),
        cmocka_unit_test(text_may_have_any_line_endings),
        cmocka_unit_test(scores_are_those_of_the_words_found),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
