/* A build tool that writes the man page and the shell completions from the option tables. */
#ifndef CLI_MANUAL_H
#define CLI_MANUAL_H

#include <stdio.h>

#include "session.h"

// NOLINTBEGIN(bugprone-macro-parentheses): these declare their arguments.
#define EACH_COMMAND(command)                                                                      \
    for (const cli_command *const *place = cli_commands, *command; (command = *place); place++)
#define EACH_OPTION(option, table)                                                                 \
    for (const cli_option *option = (table); option && option->name; option++)
// NOLINTEND(bugprone-macro-parentheses)

/* Each writes to standard output. */
void manual_write_man(void);
void manual_write_bash(void);
void manual_write_zsh(void);
void manual_write_fish(void);

#endif
