/* SIGINT and SIGTERM end the process by that signal, once nothing can be lost. */
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "session.h"

static _Atomic(const char *) draft;
static _Atomic(bkt_cancel *) saving_search;
static atomic_int caught;

static void end_by(int number) {
    const char *path = draft;
    if (path)
        unlink(path);
    signal(number, SIG_DFL);
    raise(number);
}

/* Launchers repeat a signal to the whole group, so a second one does not cut the saving short. */
static void on_signal(int number) {
    bkt_cancel *cancel = saving_search;
    if (cancel) {
        caught = number;
        bkt_cancel_request(cancel);
    } else if (!caught) {
        end_by(number);
    }
}

void cli_catch_signals(void) {
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, before;
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < 3; i++)
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
}

void cli_remove_on_signal(const char *path) {
    draft = path;
}

void cli_cancel_on_signal(bkt_cancel *cancel) {
    saving_search = cancel;
}

void cli_raise_caught_signal(void) {
    if (caught)
        end_by(caught);
}
