/* Completions for bash, zsh and fish. */
#include "manual.h"

static bool operands_are_files(const cli_command *command) {
    const char *usage = command->usage;
    return (strstr(usage, "FILE") && !strstr(usage, "--file FILE")) || strstr(usage, "BOARD") ||
           strstr(usage, "CHECKPOINT");
}

static bool takes_file(const cli_option *option) {
    return strstr(option->argument, "FILE");
}

/* The words of an "a|b|c" argument, each followed by a space. FILE is not one. */
static void put_choices(const cli_option *option) {
    if (!strchr(option->argument, '|'))
        return;
    for (const char *choice = option->argument; *choice;) {
        int length = (int)strcspn(choice, "|");
        if (strncmp(choice, "FILE", 4) != 0)
            printf("%.*s ", length, choice);
        choice += length + (choice[length] != '\0');
    }
}

/* For use between single quotes, with a backslash before each of `special`. */
static void put_quoted(const char *text, const char *special) {
    for (; *text; text++)
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
}

static void put_bash_names(const cli_option *options) {
    EACH_OPTION (option, options)
        printf(" --%s", option->name);
}

static void put_bash_values(const char *command, const cli_option *options) {
    EACH_OPTION (option, options) {
        if (!option->argument)
            continue;
        printf("    %s:--%s", command, option->name);
        if (option->letter)
            printf(" | %s:-%c", command, option->letter);
        printf(") files=%s words='", takes_file(option) ? "yes" : "");
        put_choices(option);
        puts("' ;;");
    }
}

void manual_write_bash(void) {
    fputs("# shellcheck shell=bash\n"
          "_backtrack() {\n"
          "  local word=$2 before=$3 files='' words='",
          stdout);
    put_bash_names(cli_common_options);
    puts("'\n"
         "  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "  case ${COMP_WORDS[1]} in");
    EACH_COMMAND (command) {
        printf("    %s) files=%s words+='", command->name,
               operands_are_files(command) ? "yes" : "");
        put_bash_names(command->options);
        puts("' ;;");
    }
    puts("  esac\n"
         "  [[ $word == -* ]] || words=\n"
         "  case ${COMP_WORDS[1]}:$before in");
    put_bash_values("*", cli_common_options);
    EACH_COMMAND (command)
        put_bash_values(command->name, command->options);
    fputs("  esac\n"
          "  ((COMP_CWORD > 1)) || files='' words='--help --version",
          stdout);
    EACH_COMMAND (command)
        printf(" %s", command->name);
    puts("'\n"
         "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
         "  [[ -z $files ]] || compopt -o default\n"
         "}\n"
         "complete -F _backtrack backtrack backtrack-mpi");
}

/* Every option may be given again: the last one counts, or they add up. */
static void put_zsh_options(const cli_option *options) {
    EACH_OPTION (option, options) {
        const char *long_end = option->argument ? "=" : "";
        if (option->letter)
            printf("      '*'{-%c%s,--%s%s}'[", option->letter, option->argument ? "+" : "",
                   option->name, long_end);
        else
            printf("      '*--%s%s[", option->name, long_end);
        put_quoted(option->help, "[]:\\");
        putchar(']');
        if (option->argument) {
            printf(":%s:", option->argument);
            if (strchr(option->argument, '|')) {
                fputs("{compadd ", stdout);
                put_choices(option);
                fputs(takes_file(option) ? "; _files}" : "}", stdout);
            } else {
                fputs(takes_file(option) ? "_files" : " ", stdout);
            }
        }
        puts("'");
    }
}

void manual_write_zsh(void) {
    puts("#compdef backtrack backtrack-mpi\n"
         "local -a choices\n"
         "if ((CURRENT == 2)); then\n"
         "  choices=(");
    EACH_COMMAND (command) {
        printf("    '%s:", command->name);
        put_quoted(command->summary, "\\");
        puts("'");
    }
    puts("    '--help:list the commands' '--version:show the version and instruction set')\n"
         "  _describe command choices\n"
         "  return\n"
         "fi\n"
         "shift words\n"
         "((CURRENT--))\n"
         "case $words[1] in");
    EACH_COMMAND (command) {
        printf("  %s)\n    choices=(\n", command->name);
        put_zsh_options(command->options);
        printf("      '*:argument:%s') ;;\n", operands_are_files(command) ? "_files" : " ");
    }
    puts("esac\nchoices+=(");
    put_zsh_options(cli_common_options);
    puts(")\n_arguments -s -S $choices");
}

static void put_fish_options(const char *condition, const char *command,
                             const cli_option *options) {
    EACH_OPTION (option, options) {
        printf("complete -c backtrack -n '%s %s' -l %s", condition, command, option->name);
        if (option->letter)
            printf(" -s %c", option->letter);
        if (option->argument) {
            printf(" %s -a '", takes_file(option) ? "-r -F" : "-x");
            put_choices(option);
            putchar('\'');
        }
        fputs(" -d '", stdout);
        put_quoted(option->help, "\\");
        puts("'");
    }
}

void manual_write_fish(void) {
    static const char seen[] = "__fish_seen_subcommand_from";
    puts("complete -c backtrack -f\n"
         "complete -c backtrack -n __fish_use_subcommand -l help -d 'list the commands'\n"
         "complete -c backtrack -n __fish_use_subcommand -l version -d 'show the version'");
    put_fish_options("not", "__fish_use_subcommand", cli_common_options);
    EACH_COMMAND (command) {
        printf("complete -c backtrack -n __fish_use_subcommand -a %s -d '", command->name);
        put_quoted(command->summary, "\\");
        puts("'");
        if (operands_are_files(command))
            printf("complete -c backtrack -n '%s %s' -F\n", seen, command->name);
        put_fish_options(seen, command->name, command->options);
    }
}
