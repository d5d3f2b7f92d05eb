/* The man page. */
#include "manual.h"

static const char opening[] =
    ".SH NAME\n"
    "backtrack \\- find, list and count the solutions of combinatorial problems\n"
    ".SH SYNOPSIS\n"
    ".B backtrack\n.I COMMAND\n.RI [ ARGUMENTS ]\n.RI [ OPTIONS ]\n.br\n"
    ".B backtrack \\-\\-version\n.br\n"
    ".B mpiexec \\-n\n.I K\n.B backtrack\\-mpi\n.I COMMAND\n.RI [ ARGUMENTS ]\n.RI [ OPTIONS ]\n"
    ".SH DESCRIPTION\n"
    "A command lists all solutions, one a line, as it finds them.\n"
    "The same command gives the same bytes on any number of threads and any processor.\n"
    ".PP\nThe file\n.B \\-\nis standard input, which is also the default where a file is needed.\n"
    "Positions are\n.IR row , column ,\nfrom 1, from the top left.\n"
    "Standard error carries errors and warnings, and on a terminal progress and a summary.\n"
    ".PP\n.B backtrack\\-mpi\nspreads one search over MPI ranks.\n"
    "It takes the same arguments and prints the same output.\n";

static const char closing[] =
    ".SH EXIT STATUS\n"
    ".TP\n.B 0\nFinished, or reached the limit, with at least one solution.\n"
    ".TP\n.B 1\nProved that there is no solution.\n"
    ".TP\n.B 2\nBad usage or bad input.\n"
    ".TP\n.B 3\nStopped by the limit on time or memory.\n"
    ".TP\n.B 4\nA write failed, or an internal error.\n"
    ".PP\nSIGINT and SIGTERM save the checkpoint, if there is one, and end the process.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.B BACKTRACK_ISA\nCaps the instruction set: avx512, avx2, neon or plain.\n"
    ".TP\n.B NO_COLOR\nTurns colours off.\n";

/* Escaped so that what a reader copies from the page is the ASCII of the table. */
static void put_text(bkt_text text) {
    static const char special[] = "\\-'`\"^~";
    static const char *const escapes[] = {"\\e",   "\\-",   "\\(aq", "\\(ga",
                                          "\\(dq", "\\(ha", "\\(ti"};
    for (size_t i = 0; i < text.size; i++) {
        const char *found = strchr(special, text.data[i]);
        if (found)
            fputs(escapes[found - special], stdout);
        else
            putchar(text.data[i]);
    }
}

static void put_lines(const char *lines) {
    while (*lines) {
        bkt_text line = {lines, strcspn(lines, "\n")};
        lines += line.size + (lines[line.size] != '\0');
        fputs(line.size == 0 ? ".PP" : line.data[0] == '.' ? "\\&" : "", stdout);
        put_text(line);
        putchar('\n');
    }
}

static void put_options(const cli_option *options) {
    EACH_OPTION (option, options) {
        puts(".TP");
        if (option->letter)
            printf("\\fB\\-%c\\fR, ", option->letter);
        fputs("\\fB\\-\\-", stdout);
        put_text(bkt_text_of(option->name));
        if (option->argument) {
            fputs(" \\fI", stdout);
            put_text(bkt_text_of(option->argument));
        }
        puts("\\fR");
        put_lines(option->help);
    }
}

void manual_write_man(void) {
    printf(".TH BACKTRACK 1 \"\" \"backtrack %s\" \"User Commands\"\n.nh\n.ad l\n%s", bkt_version(),
           opening);
    puts(".SH OPTIONS OF EVERY COMMAND");
    put_options(cli_common_options);
    puts(".SH COMMANDS");
    EACH_COMMAND (command) {
        printf(".SS %s ", command->name);
        put_lines(command->usage);
        put_lines(command->details ? command->details : command->summary);
        put_options(command->options);
        puts(".PP\n.EX");
        put_lines(command->examples);
        puts(".EE");
    }
    fputs(closing, stdout);
}
