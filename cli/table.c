/* The commands, and the options that all of them take. */
#include "session.h"

#define COMMAND(name) extern const cli_command cli_command_##name;
#include "commands.def"
#undef COMMAND

#define COMMAND(name) &cli_command_##name,
const cli_command *const cli_commands[] = {
#include "commands.def" // NOLINT(readability-duplicate-include)
    NULL,
};

const cli_option cli_common_options[] = {
    {"count", 'c', NULL, "print only the number of solutions"},
    {"limit", 'n', "N", "stop after N solutions"},
    {"first", 0, NULL, "the same as --limit 1"},
    {"threads", 'j', "N", "default: the processors that the process may use"},
    {"unordered", 0, NULL, "give up the fixed order for speed"},
    {"format", 0, "text|pretty|jsonl|csv|svg", "default: pretty on a terminal, else text"},
    {"output", 'o', "FILE", "write the results there"},
    {"encoding", 0, "NAME", "the encoding of input files; default UTF-8"},
    {"time-limit", 0, "TIME", "stop after, say, 500ms, 30s, 5m or 2h"},
    {"memory-limit", 0, "SIZE", "stop before using, say, 500M or 2G"},
    {"stats", 0, NULL, "report nodes, time, method and instruction set"},
    {"estimate", 0, NULL, "sample the search, and predict its size and time"},
    {"trace", 0, "FILE", "draw the search tree: .html, .svg, .dot or .txt"},
    {"trace-nodes", 0, "N", "the most nodes to draw"},
    {"checkpoint", 0, "FILE", "save progress there, and resume from it"},
    {"checkpoint-every", 0, "TIME", "default 30s"},
    {"shard", 0, "I/N", "do part I of N, from 0"},
    {"help", 'h', NULL, "show the command's options and examples"},
    {0},
};
