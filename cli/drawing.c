/* Solutions as pictures. */
#include "session.h"
#include "views/terminal.h"

bool cli_draw(cli_call *call, const bkt_picture *picture) {
    cli_session *session = call->session;
    bkt_buffer *pending = &session->output.pending;
    pending->failed |= bkt_picture_failed(picture);
    if (session->pictures++ && picture->rows)
        bkt_buffer_puts(pending, "\n");
    if (!pending->failed)
        bkt_draw_terminal(picture, call->colour, pending);
    return cli_write(call, bkt_text_of(""));
}

bool cli_draw_row(cli_call *call, const bkt_problem *problem, const bkt_batch *batch, size_t row) {
    bkt_picture picture = {0};
    problem->kind->draw(problem, batch, row, &picture);
    bool drawn = cli_draw(call, &picture);
    bkt_picture_free(&picture);
    return drawn;
}

int cli_finish_drawing(cli_call *call, int code) {
    (void)call;
    return code;
}

int cli_trace(cli_call *call, const bkt_problem *problem) {
    (void)problem;
    return call->trace ? cli_usage_error(call, "this build cannot draw traces") : CLI_OK;
}
