#include <unistd.h>

#include "command.h"
#include "formats/queens.h"

/* A wider board would wrap on a terminal, which then gets the columns as numbers. */
enum { WIDEST_DRAWN = 64 };

/* Anything that looks like a number is one; a file of such a name is ./8. */
static bool is_size(const char *operand) {
    const char *digits = operand + (*operand == '-' || *operand == '+');
    return *digits && !digits[strspn(digits, "0123456789")];
}

static int make_empty(cli_call *call, const char *operand, bkt_problem **problem) {
    uint64_t size;
    if (!bkt_parse_number(bkt_text_of(operand + (*operand == '+')), &size))
        size = 0;
    bkt_error error;
    if (bkt_queens(size, cli_flag(call, "unique"), problem, &error) != BKT_OK)
        return cli_report(call, NULL, &error);
    return CLI_OK;
}

static int read_board(cli_call *call, const char *path, bkt_problem **problem) {
    bkt_input *input;
    int code = cli_open(call, path, &input);
    if (code != CLI_OK)
        return code;
    bkt_error error;
    if (bkt_queens_read(input, cli_flag(call, "unique"), problem, &error) != BKT_OK)
        code = cli_report(call, bkt_input_name(input), &error);
    bkt_input_close(input);
    return code;
}

static int run_queens(cli_call *call) {
    if (call->operand_count > 1)
        return cli_usage_error(call, "give one size or one board file");
    if (call->operand_count == 0 && isatty(STDIN_FILENO))
        return cli_usage_error(call, "give a size, such as 8, or a board file");
    const char *operand = call->operand_count ? call->operands[0] : "-";
    bkt_problem *problem = NULL;
    int code = (is_size(operand) ? make_empty : read_board)(call, operand, &problem);
    if (code != CLI_OK)
        return code;

    size_t size = bkt_queens_size(problem), clash[2];
    if (bkt_queens_clash(problem, clash))
        cli_note(call, "the queens at %zu,%zu and %zu,%zu attack each other", clash[0] / size + 1,
                 clash[0] % size + 1, clash[1] / size + 1, clash[1] % size + 1);
    if (call->format == BKT_FORMAT_PRETTY && size > WIDEST_DRAWN)
        call->format = BKT_FORMAT_TEXT;
    code = cli_solve(call, problem, &(cli_view){.spelling = {.count = size}});
    bkt_problem_free(problem);
    return code;
}

const cli_command cli_command_queens = {
    .name = "queens",
    .usage = "N | FILE",
    .summary = "place queens so that no two attack each other",
    .details = "Prints the column of the queen in each row of an N by N board, in\n"
               "lexicographic order for N up to 32. --first is immediate for N in the\n"
               "millions.\n"
               "\n"
               "FILE is a square board, a row a line: . is free, # is blocked, and Q is a\n"
               "queen that is already placed.\n",
    .examples = "backtrack queens 8\n"
                "backtrack queens 16 --count\n"
                "backtrack queens 8 --unique\n"
                "backtrack queens 1000000 --first\n"
                "printf '%s\\n' .Q.. .... ..#. .... | backtrack queens -\n",
    .options =
        (const cli_option[]){
            {"unique", 0, NULL, "keep the least of each class under rotation and reflection"},
            {0},
        },
    .run = run_queens,
};
