/* One run of the program: pick the command, run it, and close its output. */
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "lanes/isa.h"
#include "search/machine.h"
#include "session.h"

static const cli_command *find_command(const char *name) {
    const cli_command *const *command = cli_commands;
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}

static void print_last_record(cli_call *call, int code) {
    const cli_session *session = call->session;
    if (call->format != BKT_FORMAT_JSONL || session->estimated || code == CLI_FAILED ||
        (code == CLI_BAD_INPUT && !session->output.used))
        return;
    bool stopped = code == CLI_STOPPED || (code == CLI_BAD_INPUT && session->stopped);
    cli_print(call, "{\"status\": \"%s\", \"count\": ",
              stopped         ? "stopped"
              : call->limited ? "limit"
                              : "complete");
    if (session->count)
        cli_print(call, "\"%s\"}\n", session->count);
    else if (session->residue)
        cli_print(call, "null}\n");
    else
        cli_print(call, "\"%" PRIu64 "\"}\n", call->solutions);
}

static int run_command(cli_call *call, int argc, char **argv) {
    int code = cli_parse(call, argc, argv);
    if (code)
        return code;
    if (cli_flag(call, "help")) {
        cli_print_help(call, call->command);
        return CLI_OK;
    }
    if ((code = cli_apply_settings(call)))
        return code;
    call->session->ran = true;
    cli_start_watchdog(call);
    code = call->command->run(call);
    cli_stop_watchdog();
    code = cli_finish_drawing(call, code);
    call->session->output.hollow = code == CLI_STOPPED && !call->session->output.used;
    print_last_record(call, code);
    return code;
}

static int dispatch(cli_call *call, int argc, char **argv) {
    bkt_isa isa;
    if (!bkt_isa_choose(NULL, &isa))
        return cli_usage_error(call, "BACKTRACK_ISA must be avx512, avx2, neon or plain");
    if (argc < 2)
        return cli_usage_error(call, "name a command, as in `backtrack queens 8`; "
                                     "`backtrack --help` lists them");
    const char *word = argv[1];
    if (strcmp(word, "--version") == 0) {
        cli_print(call, "backtrack %s (%s)\n", bkt_version(), bkt_isa_name(isa));
    } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 ||
               strcmp(word, "help") == 0) {
        if (argc > 2 && find_command(argv[2]))
            cli_print_help(call, find_command(argv[2]));
        else
            cli_print_overview(call);
    } else if ((call->command = find_command(word))) {
        return run_command(call, argc - 1, argv + 1);
    } else {
        return cli_usage_error(call, "'%s' is not a command; `backtrack --help` lists them", word);
    }
    return CLI_OK;
}

int cli_main(int argc, char **argv, const cli_cluster *cluster) {
    cli_session session = {.cluster = cluster, .start = bkt_now(), .output.descriptor = -1};
    cli_call call = {.session = &session, .chatty = !cluster && isatty(STDERR_FILENO)};
    cli_catch_signals();
    int code = cli_output_close(&call, dispatch(&call, argc, argv));
    if (session.ran)
        cli_summarise(&call, code);
    free(session.count);
    bkt_buffer_free(&session.given);
    cli_raise_caught_signal();
    return code;
}
