#include "command.h"

static int run(cli_call *call) {
    if (call->operand_count == 0)
        return cli_usage_error(call, "name the checkpoints of the shards");
    if (call->options.checkpoint || call->options.shards || call->options.limit || call->trace ||
        call->estimate || call->format == BKT_FORMAT_SVG)
        return cli_usage_error(call, "merge only adds up checkpoints, and takes no search options");
    for (size_t i = 0; i < call->operand_count; i++) {
        int code = cli_protect(call, call->operands[i]);
        if (code)
            return code;
    }
    bkt_result result;
    bkt_error error;
    int code = bkt_merge((const char *const *)call->operands, call->operand_count, &result, &error)
                   ? cli_report(call, NULL, &error)
                   : cli_print_count(call, result.count);
    if (code <= CLI_NONE)
        cli_note(call, "%zu shards took %.3g s in all", call->operand_count, result.seconds);
    call->no_summary = true;
    bkt_result_clear(&result);
    return code;
}

const cli_command cli_command_merge = {
    .name = "merge",
    .usage = "CHECKPOINT...",
    .summary = "add up a finished set of shards",
    .details = "Prints the total of a finished set of shards. It refuses a set with a shard\n"
               "missing, unfinished, repeated or from another problem.\n",
    .examples = "backtrack queens 12 --count --shard 0/2 --checkpoint part0\n"
                "backtrack queens 12 --count --shard 1/2 --checkpoint part1\n"
                "backtrack merge part0 part1\n",
    .run = run,
};
