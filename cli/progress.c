/* The line that a terminal shows during a long search. */
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "search/machine.h"
#include "session.h"

#define QUIET_SECONDS 1.0
#define REDRAW_SECONDS 0.25

void cli_erase_progress(const cli_call *call) {
    if (call->session->progress_shown)
        fputs("\r\033[K", stderr);
    call->session->progress_shown = false;
}

static void draw_line(const bkt_progress *progress) {
    bkt_buffer line = {0};
    if (progress->seconds_left >= 0)
        bkt_buffer_printf(&line, "%.1f%%, %s left", 99.9 * progress->share,
                          cli_spell_time(progress->seconds_left).text);
    else
        bkt_buffer_printf(&line, "%s so far", cli_spell_time(progress->seconds).text);
    if (progress->solutions >= 0)
        bkt_buffer_printf(&line, ", %s found", cli_spell_amount(progress->solutions).text);
    if (progress->nodes_per_second >= 1)
        bkt_buffer_printf(&line, ", %.3g nodes/s", progress->nodes_per_second);
    struct winsize window;
    int columns =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : 80;
    if (!line.failed)
        fprintf(stderr, "\r%.*s\033[K", columns - 1, line.data);
    bkt_buffer_free(&line);
}

/* Also sends on solutions that would otherwise wait in the buffer for rare successors. */
bool cli_show_progress(void *user, const bkt_progress *progress) {
    cli_call *call = user;
    cli_session *session = call->session;
    bool writing = cli_flush(call);
    double now = bkt_now();
    if (call->chatty && progress->seconds >= QUIET_SECONDS && now >= session->next_progress) {
        draw_line(progress);
        session->progress_shown = true;
        session->next_progress = now + REDRAW_SECONDS;
    }
    return writing;
}
