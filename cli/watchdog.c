/* The time limit, for the parts of a run that are not searches. */
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

#include "search/store.h"
#include "session.h"

/* A search stops by itself at the limit, and says more than the timer can, so it gets a start. */
#define GRACE_SECONDS 0.1
enum { REPEAT_MICROSECONDS = 20000 };

static atomic_bool may_end;
static char last_record[BKT_LABEL_SIZE];

static void on_timer(int number) {
    (void)number;
    if (!may_end)
        return;
    bkt_write_all(STDOUT_FILENO, bkt_text_of(last_record));
    bkt_write_all(STDERR_FILENO, bkt_text_of("backtrack: stopped at the time limit\n"));
    _exit(CLI_STOPPED);
}

void cli_set_idle(const cli_call *call, bool idle) {
    const cli_session *session = call->session;
    may_end = false;
    if (!idle || !call->options.time_limit || session->searching || session->output.target ||
        session->sheet.count || session->count)
        return;
    if (call->format == BKT_FORMAT_JSONL && !session->output.path)
        snprintf(last_record, sizeof last_record,
                 "{\"status\": \"stopped\", \"count\": \"%llu\"}\n",
                 (unsigned long long)call->solutions);
    may_end = true;
}

void cli_start_watchdog(cli_call *call) {
    if (!call->options.time_limit || call->estimate || call->session->cluster)
        return;
    cli_set_idle(call, true);
    double seconds = call->options.time_limit + GRACE_SECONDS;
    struct timeval first = {(time_t)seconds,
                            (suseconds_t)((seconds - (double)(time_t)seconds) * 1e6)};
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_timer, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, REPEAT_MICROSECONDS}, first}, NULL);
}

void cli_stop_watchdog(void) {
    may_end = false;
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
}
