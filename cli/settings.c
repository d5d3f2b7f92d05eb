/* What the options of every command mean. */
#include <ctype.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "search/machine.h"
#include "session.h"

typedef struct unit {
    const char *name;
    double factor;
} unit;

static const unit times[] = {{"ms", 1e-3}, {"s", 1},    {"", 1},      {"m", 60},
                             {"min", 60},  {"h", 3600}, {"d", 86400}, {0}};
static const unit sizes[] = {{"", 1},         {"K", 0x1p10},
                             {"KB", 0x1p10},  {"KiB", 0x1p10},
                             {"M", 0x1p20},   {"MB", 0x1p20},
                             {"MiB", 0x1p20}, {"G", 0x1p30},
                             {"GB", 0x1p30},  {"GiB", 0x1p30},
                             {"T", 0x1p40},   {"TB", 0x1p40},
                             {"TiB", 0x1p40}, {0}};

static int read_quantity(const cli_call *call, const char *name, const unit *units,
                         double *quantity) {
    const char *value = cli_value(call, name);
    if (!value)
        return CLI_OK;
    char *rest;
    double number = strtod(value, &rest);
    for (const unit *each = units; each->name; each++)
        if (strcasecmp(rest + (*rest == ' '), each->name) == 0) {
            *quantity = number * each->factor;
            if (*quantity >= (units == sizes ? 1 : 1e-9) && *quantity < 0x1p62)
                return CLI_OK;
        }
    return cli_usage_error(call, "--%s takes %s, not '%s'", name,
                           units == sizes ? "a size such as 500M or 2G"
                                          : "a time such as 500ms, 30s, 5m or 2h",
                           value);
}

static int read_shard(cli_call *call) {
    const char *value = cli_value(call, "shard");
    if (!value)
        return CLI_OK;
    const char *slash = strchr(value, '/');
    uint64_t shard, shards;
    if (!slash || !bkt_parse_number((bkt_text){value, (size_t)(slash - value)}, &shard) ||
        !bkt_parse_number(bkt_text_of(slash + 1), &shards) || shard >= shards ||
        shards > BKT_MAX_SHARDS)
        return cli_usage_error(call,
                               "--shard takes I/N, with I from 0 to N - 1 and N up to %d, not '%s'",
                               BKT_MAX_SHARDS, value);
    if (call->options.limit)
        return cli_usage_error(call, "a shard cannot have a limit: it cannot see the others");
    call->options.shard = (uint32_t)shard;
    call->options.shards = (uint32_t)shards;
    return CLI_OK;
}

static int read_numbers(cli_call *call) {
    bkt_options *options = &call->options;
    uint64_t threads = 0, trace_nodes = 0;
    double memory = 0;
    int code;
    if ((code = cli_number(call, "limit", 1, UINT64_MAX - 1, &options->limit)) ||
        (code = cli_number(call, "threads", 1, BKT_MAX_THREADS, &threads)) ||
        (code = cli_number(call, "trace-nodes", 1, BKT_TRACE_MAX_NODES, &trace_nodes)) ||
        (code = read_quantity(call, "time-limit", times, &options->time_limit)) ||
        (code = read_quantity(call, "checkpoint-every", times, &options->checkpoint_every)) ||
        (code = read_quantity(call, "memory-limit", sizes, &memory)))
        return code;
    if (cli_flag(call, "first") && options->limit > 1)
        return cli_usage_error(call, "--first is --limit 1, so give only one of them");
    if (cli_flag(call, "first"))
        options->limit = 1;
    options->threads = (unsigned)threads;
    options->memory_limit = (size_t)memory;
    call->session->trace_nodes = trace_nodes;
    return read_shard(call);
}

static int choose_format(cli_call *call) {
    cli_output *output = &call->session->output;
    output->terminal = !output->path && isatty(STDOUT_FILENO);
    int format = output->terminal && !call->session->cluster ? BKT_FORMAT_PRETTY : BKT_FORMAT_TEXT;
    int code = cli_choice(call, "format", &format);
    call->format = (bkt_format)format;
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    call->colour = output->terminal && !(no_colour && *no_colour) &&
                   !(terminal && strcmp(terminal, "dumb") == 0);
    if (!code && call->format == BKT_FORMAT_SVG && (call->count || call->estimate))
        return cli_usage_error(call, "--format svg draws solutions, not a count or an estimate");
    return code;
}

static int check_files(const cli_call *call) {
    static const char *const names[] = {"output", "checkpoint", "trace"};
    for (int i = 0; i < 3; i++) {
        const char *path = cli_value(call, names[i]), *other = cli_value(call, names[(i + 1) % 3]);
        if (path && !*path)
            return cli_usage_error(call, "--%s needs a file name", names[i]);
        if (path && other && cli_same_file(path, other))
            return cli_usage_error(call, "--%s and --%s name the same file", names[i],
                                   names[(i + 1) % 3]);
    }
    if (cli_flag(call, "checkpoint-every") && !call->options.checkpoint)
        return cli_usage_error(call, "--checkpoint-every needs --checkpoint");
    if (cli_flag(call, "trace-nodes") && !call->trace)
        return cli_usage_error(call, "--trace-nodes needs --trace");
    bkt_error error;
    if (call->trace && bkt_trace_format_of(call->trace, &call->session->trace_format, &error))
        return cli_usage_error(call, "%s", error.message);
    return CLI_OK;
}

int cli_apply_settings(cli_call *call) {
    cli_session *session = call->session;
    call->count = cli_flag(call, "count");
    call->stats = cli_flag(call, "stats");
    call->estimate = cli_flag(call, "estimate");
    call->trace = cli_value(call, "trace");
    call->options.unordered = cli_flag(call, "unordered");
    call->options.checkpoint = cli_value(call, "checkpoint");
    session->encoding = cli_value(call, "encoding");
    const char *output = cli_value(call, "output");
    session->output.path = output && strcmp(output, "-") != 0 ? output : NULL;
    int code;
    if ((code = read_numbers(call)) || (code = choose_format(call)) || (code = check_files(call)))
        return code;
    call->whole = call->options.checkpoint || call->options.shards || session->cluster;
    return cli_follows(call) ? CLI_OK : cli_output_check(call);
}
