#include "command.h"
#include "formats/dlx.h"
#include "problems/cover/problem.h"

static int read_problem(cli_call *call, bkt_input *input, bkt_problem **problem, size_t *options) {
    const char *file = bkt_input_name(input);
    bkt_error error;
    bkt_dlx dlx;
    bkt_status status = bkt_dlx_read(input, &dlx, &error);
    if (status == BKT_OK)
        status = bkt_cover_adopt(dlx.cover, problem, &error);
    else
        bkt_cover_free(dlx.cover);
    if (status != BKT_OK)
        return cli_report(call, file, &error);
    if (dlx.idle_count == 1)
        cli_warn(call, file, dlx.idle_line, "this option has no primary item, and is never chosen");
    if (dlx.idle_count > 1)
        cli_warn(call, file, dlx.idle_line,
                 "this option and %zu more have no primary item, and are never chosen",
                 dlx.idle_count - 1);
    *options = dlx.option_count;
    return CLI_OK;
}

static int run(cli_call *call) {
    if (call->operand_count > 1)
        return cli_usage_error(call, "give one file");
    bkt_input *input;
    int code = cli_open(call, call->operand_count ? call->operands[0] : "-", &input);
    if (code != CLI_OK)
        return code;
    bkt_problem *problem = NULL;
    cli_view view = {0};
    code = read_problem(call, input, &problem, &view.spelling.count);
    bkt_input_close(input);
    if (code == CLI_OK)
        code = cli_solve(call, problem, &view);
    bkt_problem_free(problem);
    return code;
}

const cli_command cli_command_cover = {
    .name = "cover",
    .usage = "[FILE]",
    .summary = "solve exact cover, in Knuth's DLX format",
    .details = "Prints the numbers of the chosen options, from 1 in file order.\n"
               "\n"
               "The first line names the items: primary ones, covered exactly once, then |\n"
               "and secondary ones, covered at most once. V|name or U:V|name asks for a\n"
               "primary item V times, or U to V times. Each later line is an option, a list\n"
               "of items. Options may share a secondary item if all write it with the same\n"
               "colour, as name:colour. Lines that start with | or // are comments.\n",
    .examples = "printf '%s\\n' 'a b c' 'a b' c a 'b c' | backtrack cover\n"
                "backtrack cover puzzle.dlx --count\n",
    .options = (const cli_option[]){{0}},
    .run = run,
};
