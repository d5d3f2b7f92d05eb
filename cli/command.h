/* What a command is, and all that the front end does for it. A command reads its input, makes a
 * problem and calls cli_solve. Functions that return an int give an exit code, and have already
 * printed the reason for one above CLI_NONE. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "formats/input.h"
#include "formats/spelling.h"
#include "search/problem.h"

enum { CLI_OK, CLI_NONE, CLI_BAD_INPUT, CLI_STOPPED, CLI_FAILED };

/* Help, the man page and shell completions are made from these. A table ends with {0}. */
typedef struct cli_option {
    const char *name;
    char letter;
    const char *argument; /* NULL for a flag; "FILE" and "a|b|c" are completed */
    const char *help;
} cli_option;

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *name;
    const char *usage;    /* what follows the name: "N | FILE" */
    const char *summary;  /* one short line */
    const char *details;  /* a paragraph or two, in lines of under 80 columns */
    const char *examples; /* whole command lines, each ended by a newline */
    const cli_option *options;
    int (*run)(cli_call *call);
} cli_command;

struct cli_call {
    const cli_command *command;
    char **operands; /* negative numbers among them */
    size_t operand_count;

    /* The options of every command. */
    bkt_options options;
    bool count, stats, estimate;
    const char *trace;
    bkt_format format;

    bool chatty; /* standard error is a terminal, so notes and a summary go there */
    bool colour; /* results may have colours */

    /* Whole jobs only: a checkpoint, shards or MPI name tasks of one problem, so a command that
     * streams must then put all of its input into one. */
    bool whole;

    /* A command sets this when it goes on past bad input, so that no earlier result is lost. */
    bool flawed;

    /* What has been listed or counted, for the summary and the last record of `jsonl`. cli_list
     * and cli_solve keep these; a command that prints answers itself may set them. */
    uint64_t solutions;
    bool limited;
    uint64_t marks;   /* from bkt_run_mark */
    const char *noun; /* singular; default "solution" */
    bool no_summary;  /* the command has said it all */

    struct cli_session *session;
};

/* The command's own options, by long name. cli_value gives the last, and NULL if there is none. */
bool cli_flag(const cli_call *call, const char *name);
const char *cli_value(const cli_call *call, const char *name);
const char *cli_nth_value(const cli_call *call, const char *name, size_t index);

/* These leave their results alone when the option is absent. A range is K, A..B, A.. or ..B. */
int cli_number(const cli_call *call, const char *name, uint64_t least, uint64_t most,
               uint64_t *number);
int cli_range(const cli_call *call, const char *name, uint64_t *low, uint64_t *high);

/* Sets *index to the place of the value among the "a|b|c" of the option's table entry. */
int cli_choice(const cli_call *call, const char *name, int *index);

/* The --seed option, or else a fresh seed that the summary gives. */
int cli_seed(cli_call *call, uint64_t *seed);

/* Messages. `file` may be NULL, and `line` 0. A note shows only on a terminal. */
int cli_usage_error(const cli_call *call, const char *format, ...) BKT_PRINTF(2, 3);
int cli_report(const cli_call *call, const char *file, const bkt_error *error);
int cli_out_of_memory(const cli_call *call);
void cli_warn(const cli_call *call, const char *file, size_t line, const char *format, ...)
    BKT_PRINTF(4, 5);
void cli_note(const cli_call *call, const char *format, ...) BKT_PRINTF(2, 3);

/* Refuses an input file that the run would also write to. */
int cli_protect(const cli_call *call, const char *path);

/* Protects a file, or "-", and opens it in the --encoding. */
int cli_open(cli_call *call, const char *path, bkt_input **input);

/* How rows are shown. By default `text`, `csv` and `jsonl` use the spelling, and `pretty` and `svg`
 * use the problem's `draw`; without one, `pretty` is `text` and `svg` shows the spelled values. */
typedef struct cli_view {
    bkt_spelling spelling;

    /* Optional, in place of all that for the present format: appends the rows' text, and returns
     * false if there is no memory. It runs on any thread, except that for `pretty` it runs on the
     * main thread, in order, a row at a time. */
    bool (*render)(const void *user, const bkt_batch *batch, bkt_buffer *text);
    const void *user;
} cli_view;

/* Does what the options ask with a problem: trace, and estimate, count or list. */
int cli_solve(cli_call *call, const bkt_problem *problem, const cli_view *view);

/* The parts of cli_solve, for commands with several problems or output of their own. They may be
 * called many times; the time limit covers them all. `limit` replaces --limit, and 0 is none.
 * cli_list returns CLI_NONE for no rows. cli_count prints nothing; clear its result. */
int cli_trace(cli_call *call, const bkt_problem *problem);
int cli_list(cli_call *call, const bkt_problem *problem, const cli_view *view, uint64_t limit);
int cli_count(cli_call *call, const bkt_problem *problem, uint64_t limit, bkt_result *result);

/* The options with what is left of the time limit, and with no checkpoint or shard, for a
 * command's own side searches. */
bkt_options cli_side_options(const cli_call *call);

/* The same for one that is the main work, so that a terminal shows its progress. Afterwards
 * cli_add_work takes that line away, and keeps the figures for --stats. */
bkt_options cli_watched_options(cli_call *call);
void cli_add_work(cli_call *call, const bkt_result *result);

/* Results go through these, which buffer. A failed write is remembered and reported at the end;
 * they return false from then on. cli_draw shows a picture as `pretty` or `svg`. */
bool cli_write(cli_call *call, bkt_text text);
bool cli_print(cli_call *call, const char *format, ...) BKT_PRINTF(2, 3);
bool cli_draw(cli_call *call, const bkt_picture *picture);
bool cli_flush(cli_call *call);

/* Prints a count as the whole answer, in any format. Returns CLI_NONE for "0". */
int cli_print_count(cli_call *call, const char *count);

#endif
