/* --trace. */
#include "backtrack/trace.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "session.h"

enum { LONGEST_TITLE = 90 };

/* The command line, without the options of every command. */
static bool make_title(const cli_call *call, char title[LONGEST_TITLE + 4]) {
    bkt_buffer line = {0};
    bkt_buffer_printf(&line, "backtrack %s", call->command->name);
    for (size_t i = 0; i < call->operand_count && line.size <= LONGEST_TITLE; i++)
        bkt_buffer_printf(&line, " %s", call->operands[i]);
    for (const cli_option *option = call->command->options; option && option->name; option++) {
        const char *value = cli_value(call, option->name);
        if (value)
            bkt_buffer_printf(&line, *value ? " --%s %s" : " --%s%s", option->name, value);
    }
    bool made = !line.failed;
    snprintf(title, LONGEST_TITLE + 1, "%s", made ? line.data : "");
    bkt_drop_cut_character(title);
    if (line.size > LONGEST_TITLE)
        memcpy(title + strlen(title), "...", 4);
    bkt_buffer_free(&line);
    return made;
}

static int save(const cli_call *call, const char *document) {
    FILE *file = fopen(call->trace, "we");
    bool written = file && fputs(document, file) >= 0;
    if ((file && fclose(file) != 0) || !written) {
        cli_warn(call, NULL, 0, "cannot write %s: %s", call->trace, strerror(errno));
        return CLI_FAILED;
    }
    cli_note(call, "The tree of the plain search is in %s.", call->trace);
    return CLI_OK;
}

int cli_trace(cli_call *call, const bkt_problem *problem) {
    cli_session *session = call->session;
    if (!call->trace || session->traced || cli_follows(call))
        return CLI_OK;
    session->traced = true;
    char title[LONGEST_TITLE + 4], *document;
    if (!make_title(call, title))
        return cli_out_of_memory(call);
    bkt_trace_options trace = {session->trace_format, session->trace_nodes, title};
    bkt_options options = cli_side_options(call);
    options.limit = call->options.limit;
    bkt_error error;
    int code = bkt_trace(problem, &options, &trace, &document, &error)
                   ? cli_report(call, NULL, &error)
                   : save(call, document);
    free(document);
    return code;
}
