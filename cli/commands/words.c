#include <math.h>
#include <stdlib.h>

#include "command.h"
#include "formats/words.h"

/* On a terminal, each word is drawn on its board only if there cannot be more than this. */
enum { MOST_DRAWN = 50 };

static int read_rules(cli_call *call, bkt_word_rules *rules) {
    int moves = -1;
    uint64_t min_length = 0;
    int code = cli_choice(call, "moves", &moves);
    if (!code)
        code = cli_number(call, "min-length", 1, SIZE_MAX, &min_length);
    *rules = (bkt_word_rules){.straight = cli_flag(call, "straight"),
                              .boggle = cli_flag(call, "boggle"),
                              .min_length = min_length};
    if (moves >= 0)
        rules->moves = moves ? BKT_MOVES_8 : BKT_MOVES_4;
    return code;
}

static int check_usage(cli_call *call) {
    const char *list = cli_value(call, "dict"), *board = cli_value(call, "board");
    if (!cli_value(call, "word") == !list)
        return cli_usage_error(call, "give either --word WORD or --dict FILE");
    if (call->operand_count + (board != NULL) > 1)
        return cli_usage_error(call, "give one board: a file, or --board ROW/ROW");
    if (cli_flag(call, "score") && (!list || call->count))
        return cli_usage_error(call, "--score needs --dict, and does not go with --count");
    if (list && strcmp(list, "-") == 0 && !board &&
        (call->operand_count == 0 || strcmp(call->operands[0], "-") == 0))
        return cli_usage_error(call, "the board and the list cannot both be standard input");
    return CLI_OK;
}

static int open_boards(cli_call *call, bkt_input **input) {
    const char *board = cli_value(call, "board");
    bkt_error error;
    if (!board)
        return cli_open(call, call->operand_count ? call->operands[0] : "-", input);
    return bkt_input_from_bytes("--board", bkt_text_of(board), NULL, input, &error)
               ? cli_report(call, NULL, &error)
               : CLI_OK;
}

static int read_list(cli_call *call, bkt_word_list **list) {
    bkt_input *input;
    int code = cli_open(call, cli_value(call, "dict"), &input);
    if (code)
        return code;
    bkt_error error;
    if (bkt_word_list_read(input, list, &error))
        code = cli_report(call, bkt_input_name(input), &error);
    else if (bkt_word_list_size(*list) == 0)
        cli_warn(call, bkt_input_name(input), 0, "the list has no words");
    bkt_input_close(input);
    return code;
}

static int list_paths(cli_call *call, const bkt_board *board, const bkt_word_rules *rules) {
    bkt_problem *problem;
    bkt_error error;
    if (bkt_word_paths(board, cli_value(call, "word"), rules, &problem, &error))
        return cli_report(call, NULL, &error);
    uint32_t columns = (uint32_t)board->columns;
    cli_view view = {
        .spelling = {.count = board->rows * columns, .spell = bkt_spell_cell, .user = &columns}};
    call->noun = "path";
    int code = cli_solve(call, problem, &view);
    bkt_problem_free(problem);
    return code;
}

typedef struct word_view {
    const bkt_word_list *list;
    bkt_format format;
} word_view;

/* Only the words found are quoted, where a table of tokens would quote the whole list. */
static bool render_words(const void *user, const bkt_batch *batch, bkt_buffer *text) {
    const word_view *view = user;
    for (size_t row = 0; row < batch->count; row++) {
        bkt_text word = bkt_text_of(bkt_word_list_word(view->list, bkt_batch_value(batch, row, 0)));
        if (view->format == BKT_FORMAT_JSONL) {
            bkt_buffer_puts(text, "{\"solution\": ");
            bkt_append_json_string(text, word);
            bkt_buffer_puts(text, "}");
        } else if (view->format == BKT_FORMAT_CSV) {
            bkt_append_csv_field(text, word);
        } else {
            bkt_buffer_append(text, word.data, word.size);
        }
        bkt_buffer_puts(text, "\n");
    }
    return !text->failed;
}

static int list_words(cli_call *call, const bkt_board *board, const bkt_word_list *list,
                      const bkt_word_rules *rules) {
    bkt_problem *problem;
    bkt_error error;
    if (bkt_words_on_board(board, list, rules, &problem, &error))
        return cli_report(call, NULL, &error);
    bool few = bkt_word_list_size(list) <= MOST_DRAWN ||
               (call->options.limit && call->options.limit <= MOST_DRAWN);
    word_view words = {list, call->format};
    cli_view view = {.render = few && call->format == BKT_FORMAT_PRETTY ? NULL : render_words,
                     .user = &words};
    call->noun = "word";
    int code = cli_solve(call, problem, &view);
    bkt_problem_free(problem);
    return code;
}

static int search_board(cli_call *call, bkt_input *input, const bkt_word_list *list,
                        const bkt_word_rules *rules) {
    bkt_board *board;
    bkt_error error;
    if (bkt_board_of_input(input, &board, &error))
        return cli_report(call, bkt_input_name(input), &error);
    int code = list ? list_words(call, board, list, rules) : list_paths(call, board, rules);
    bkt_board_free(board);
    return code;
}

static bool render_scores(const void *user, const bkt_batch *batch, bkt_buffer *text) {
    bool json = *(const bkt_format *)user == BKT_FORMAT_JSONL;
    for (size_t row = 0; row < batch->count; row++) {
        char digits[BKT_SPELLED_SIZE];
        if (json)
            bkt_buffer_puts(text, "{\"solution\": ");
        bkt_buffer_append(text, digits, bkt_spell_number(bkt_batch_value(batch, row, 0), digits));
        bkt_buffer_puts(text, json ? "}\n" : "\n");
    }
    return !text->failed;
}

/* Returns the first `most` lines, and adds how many they are to *count. */
static bkt_text first_lines(bkt_text text, size_t most, size_t *count) {
    bkt_text rest = text, line;
    for (; most && bkt_take_line(&rest, &line); most--)
        ++*count;
    return (bkt_text){text.data, text.size - rest.size};
}

/* Scoring has no tree of its own, so a trace shows the search for the first board's words. The
 * lines are known to be boards. */
static int trace_first_board(cli_call *call, bkt_text lines, const bkt_word_list *list,
                             const bkt_word_rules *rules) {
    bkt_board *board = NULL;
    bkt_error error;
    bkt_text line = {0};
    while (!board && bkt_take_line(&lines, &line))
        if (bkt_board_read(line.data, line.size, &board, &error) == BKT_MEMORY_LIMIT)
            return cli_report(call, NULL, &error);
    if (!board)
        return CLI_OK;
    if (board->rows == 1 && !memchr(line.data, '/', line.size))
        board->rows = board->columns = (size_t)sqrt((double)board->columns);
    bkt_problem *problem;
    int code = bkt_words_on_board(board, list, rules, &problem, &error)
                   ? cli_report(call, NULL, &error)
                   : cli_trace(call, problem);
    call->trace = NULL;
    bkt_problem_free(problem);
    bkt_board_free(board);
    return code;
}

/* Four lines of four letters are four boards to score, but were most likely meant as one. */
static void warn_of_one_board(cli_call *call, const char *file, bkt_text block) {
    enum { SIDE = 4, MOST_BYTES = 256 };
    bkt_board *board = NULL;
    if (block.size <= MOST_BYTES && !memchr(block.data, '/', block.size) &&
        !bkt_board_read(block.data, block.size, &board, NULL) && board->rows == SIDE &&
        board->columns == SIDE)
        cli_warn(call, file, 1,
                 "each line is scored as a board of 2x2; if they are the rows of one board, put "
                 "them on one line");
    bkt_board_free(board);
}

/* Scores the boards before the first bad line, so that the output does not depend on the blocks. */
static int score_block(cli_call *call, const char *file, bkt_text block, size_t *lines,
                       const bkt_word_list *list, const bkt_word_rules *rules) {
    bkt_problem *problem;
    bkt_error error = {0};
    size_t before = *lines;
    bkt_scores_of_lines(block, list, rules, &problem, &error);
    block = first_lines(block, error.line ? error.line - 1 : SIZE_MAX, lines);
    if (error.line && !call->whole)
        bkt_scores_of_lines(block, list, rules, &problem, NULL);
    cli_view view = {.render = render_scores, .user = &call->format};
    int code = problem && call->trace ? trace_first_board(call, block, list, rules) : CLI_OK;
    if (problem && !code)
        code = cli_list(call, problem, &view,
                        call->options.limit ? call->options.limit - call->solutions : 0);
    bkt_problem_free(problem);
    error.line += error.line ? before : 0;
    if (code <= CLI_NONE && error.status && !call->limited)
        return cli_report(call, file, &error);
    return code == CLI_NONE ? CLI_OK : code;
}

static int score_boards(cli_call *call, bkt_input *input, const bkt_word_list *list,
                        const bkt_word_rules *rules) {
    bool whole = call->whole || call->estimate;
    int code = CLI_OK;
    call->noun = "board";
    for (size_t lines = 0;
         !code && (!call->options.limit || call->solutions < call->options.limit);) {
        bkt_text block;
        bkt_error error;
        if (bkt_input_would_wait(input) && !cli_flush(call))
            return CLI_FAILED;
        if ((whole ? bkt_input_all : bkt_input_block)(input, &block, &error))
            return cli_report(call, bkt_input_name(input), &error);
        if (block.size == 0 && !whole)
            break;
        if (lines == 0)
            warn_of_one_board(call, bkt_input_name(input), block);
        code = score_block(call, bkt_input_name(input), block, &lines, list, rules);
        if (whole)
            return code;
    }
    if (!code && call->solutions == 0)
        return cli_report(call, bkt_input_name(input),
                          &(bkt_error){BKT_BAD_INPUT, 0, "there are no boards"});
    return code;
}

static int run(cli_call *call) {
    bkt_word_rules rules;
    bkt_input *input = NULL;
    bkt_word_list *list = NULL;
    int code = check_usage(call);
    if (!code)
        code = read_rules(call, &rules);
    if (!code)
        code = open_boards(call, &input);
    if (!code && cli_value(call, "dict"))
        code = read_list(call, &list);
    if (!code)
        code = (cli_flag(call, "score") ? score_boards : search_board)(call, input, list, &rules);
    bkt_word_list_free(list);
    bkt_input_close(input);
    return code;
}

static const cli_option options[] = {
    {"board", 0, "ROW/ROW", "the board, in place of a file"},
    {"word", 0, "WORD", "list the paths of this word"},
    {"dict", 0, "FILE", "list the words of this file that are on the board"},
    {"moves", 0, "4|8", "the neighbours of a cell; default 4"},
    {"straight", 0, NULL, "only straight lines, in eight directions"},
    {"min-length", 0, "N", "only words of at least N letters"},
    {"boggle", 0, NULL, "eight neighbours, at least three letters, and q reads qu"},
    {"score", 0, NULL, "read one board a line, and print the Boggle score of each"},
    {0},
};

const cli_command cli_command_words = {
    .name = "words",
    .usage = "(FILE | --board ROW/ROW/...) (--word WORD | --dict FILE)",
    .summary = "find words on a board of letters, and score Boggle boards",
    .details = "A word is a path of neighbouring cells that uses no cell twice. Letter case is\n"
               "ignored, in any script. A ? cell stands for any letter. FILE holds one row a\n"
               "line, with or without spaces.\n",
    .examples = "backtrack words --board ca/bt --word cat\n"
                "backtrack words puzzle.txt --dict list.txt --straight\n"
                "backtrack words --boggle --board pers/late/sind/ters --dict list.txt\n"
                "backtrack words --boggle --score boards.txt --dict list.txt\n",
    .options = options,
    .run = run,
};
