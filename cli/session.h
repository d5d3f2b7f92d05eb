/* The front end's own state for one run of the command. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "backtrack/trace.h"
#include "command.h"
#include "search/request.h"
#include "views/sheet.h"

/* Other processes that run the same command line and help with its search. */
typedef struct cli_cluster {
    bool leads;

    /* The leader sends the bytes and the others receive them. */
    void (*share)(bkt_buffer *bytes);

    /* The leader lends tasks from one call to the other. */
    void (*start_lending)(bkt_search *search);
    void (*stop_lending)(void);

    /* The others work on those tasks, and then end. */
    void (*serve)(const bkt_problem *problem, const bkt_request *request);
} cli_cluster;

typedef struct cli_given {
    const cli_option *option;
    const char *value;
} cli_given;

typedef struct cli_output {
    const char *path; /* NULL for standard output */
    int descriptor;   /* -1 until there is something to write */
    bkt_buffer pending;
    char *target; /* the earlier result that `draft` will replace */
    bkt_buffer draft;
    uint64_t size, witness;
    double last_flush;
    int failure; /* an errno */
    bool used, terminal, enlarged;
    bool hollow; /* the run was stopped before its first result */
} cli_output;

typedef struct cli_session {
    bkt_buffer given; /* cli_given */
    const cli_cluster *cluster;
    const char *encoding;
    bkt_trace_format trace_format;
    size_t trace_nodes;
    double start;
    cli_output output;

    bool searched; /* a checkpoint and a cluster serve the first search only */
    bool ran, searching, traced, estimated;
    bool stopped; /* an error left some of the job undone */
    bool starved; /* that error was a lack of memory */
    bool residue; /* a count ended with nothing to show */
    char *count;  /* printed as the whole answer, or reached before a stop */
    bool seed_drawn;
    uint64_t seed;
    bkt_result work; /* of all searches, without a count */

    size_t pictures;
    bkt_sheet sheet;
    int drawing_code; /* of a picture that could not be drawn */
    double next_progress;
    bool progress_shown;
} cli_session;

/* The whole program. `cluster` may be NULL. */
int cli_main(int argc, char **argv, const cli_cluster *cluster);

static inline bool cli_follows(const cli_call *call) {
    return call->session->cluster && !call->session->cluster->leads;
}

/* table.c; both lists end with a null entry. */
extern const cli_command *const cli_commands[];
extern const cli_option cli_common_options[];

/* arguments.c and settings.c */
int cli_parse(cli_call *call, int argc, char **argv);
int cli_apply_settings(cli_call *call);

/* help.c and manual.c */
void cli_print_overview(cli_call *call);
void cli_print_help(cli_call *call, const cli_command *command);

/* messages.c */
void cli_say(const cli_call *call, const char *format, ...) BKT_PRINTF(2, 3);
void cli_summarise(cli_call *call, int code);

/* Such as "3 h 20 min", and "1,234" or "2.3e+14". */
typedef struct cli_words {
    char text[40];
} cli_words;
cli_words cli_spell_time(double seconds);
cli_words cli_spell_amount(double amount);

/* output.c */
int cli_output_check(cli_call *call);
int cli_output_resume(cli_call *call, uint64_t position);
bool cli_output_store(void *call, uint64_t *position);
int cli_output_close(cli_call *call, int code);

/* Whether two paths name one file, or would once it exists. */
bool cli_same_file(const char *a, const char *b);

/* progress.c */
bool cli_show_progress(void *call, const bkt_progress *progress);
void cli_erase_progress(const cli_call *call);

/* signals.c. While a search with a checkpoint runs, a signal cancels it and is raised later. */
void cli_catch_signals(void);
void cli_remove_on_signal(const char *path);
void cli_cancel_on_signal(bkt_cancel *cancel);
void cli_raise_caught_signal(void);

/* watchdog.c. Reading, waiting for input and making a problem do not look at the clock. While
 * the run is `idle`, with no search under way and nothing unwritten, a timer ends it instead. */
void cli_start_watchdog(cli_call *call);
void cli_stop_watchdog(void);
void cli_set_idle(const cli_call *call, bool idle);

/* drawing.c */
bool cli_draw_row(cli_call *call, const bkt_problem *problem, const bkt_spelling *spelling,
                  const bkt_batch *batch, size_t row);
int cli_finish_drawing(cli_call *call, int code);

/* estimate.c */
int cli_print_estimate(cli_call *call, const bkt_problem *problem, const bkt_request *request);

#endif
