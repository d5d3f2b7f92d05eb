/* --help, from the tables. */
#include <stdio.h>

#include "session.h"

enum { HELP_COLUMN = 26, LINE_WIDTH = 80 };

/* Prints from the help column on, breaking lines at spaces. */
static void print_wrapped(cli_call *call, const char *text) {
    for (size_t room = LINE_WIDTH - HELP_COLUMN; strlen(text) > room;) {
        size_t length = room;
        while (length && text[length] != ' ')
            length--;
        if (length == 0)
            break;
        cli_print(call, "%.*s\n%*s", (int)length, text, HELP_COLUMN, "");
        text += length + 1;
    }
    cli_print(call, "%s\n", text);
}

static void print_options(cli_call *call, const char *title, const cli_option *options) {
    if (options && options->name)
        cli_print(call, "\n%s:\n", title);
    for (const cli_option *option = options; option && option->name; option++) {
        char letter[] = {'-', option->letter, ',', '\0'}, left[LINE_WIDTH * 2];
        int width = snprintf(left, sizeof left, "  %3s --%s %s", option->letter ? letter : "",
                             option->name, option->argument ? option->argument : "");
        if (width < HELP_COLUMN)
            cli_print(call, "%-*s", HELP_COLUMN, left);
        else
            cli_print(call, "%s\n%*s", left, HELP_COLUMN, "");
        print_wrapped(call, option->help);
    }
}

static void print_examples(cli_call *call, const cli_command *command, size_t most) {
    bkt_text examples = bkt_text_of(command->examples), line;
    while (most-- && bkt_take_line(&examples, &line))
        cli_print(call, "  %.*s\n", (int)line.size, line.data);
}

void cli_print_help(cli_call *call, const cli_command *command) {
    cli_print(call, "Usage: backtrack %s %s [OPTIONS]\n\n", command->name, command->usage);
    const char *details = command->details ? command->details : command->summary;
    cli_print(call, "%s%s", details, details[strlen(details) - 1] == '\n' ? "" : "\n");
    cli_print(call, "\nExamples:\n");
    print_examples(call, command, SIZE_MAX);
    print_options(call, "Options", command->options);
    print_options(call, "Options of every command", cli_common_options);
}

void cli_print_overview(cli_call *call) {
    cli_print(call, "Usage: backtrack COMMAND [ARGUMENTS] [OPTIONS]\n\n"
                    "Finds, lists and counts the solutions of combinatorial problems.\n\n"
                    "Commands:\n");
    for (const cli_command *const *command = cli_commands; *command; command++)
        cli_print(call, "  %-14s%s\n", (*command)->name, (*command)->summary);
    cli_print(call, "\nExamples:\n");
    for (const cli_command *const *command = cli_commands; *command; command++)
        print_examples(call, *command, 1);
    print_options(call, "Options of every command", cli_common_options);
    cli_print(call, "\nExit codes: 0 solved, 1 no solution, 2 bad usage or input, 3 stopped by a "
                    "limit\non time or memory, 4 a write failed.\n\n"
                    "`backtrack COMMAND --help` describes a command; `backtrack --version` names "
                    "the\ninstruction set in use.\n");
}
