/* Solutions as pictures. */
#include "session.h"
#include "views/terminal.h"

static bool add_to_sheet(cli_call *call, const bkt_picture *picture) {
    cli_session *session = call->session;
    bkt_error error;
    if (!session->drawing_code && bkt_sheet_add(&session->sheet, picture, &error))
        session->drawing_code = cli_report(call, NULL, &error);
    return session->drawing_code == CLI_OK;
}

bool cli_draw(cli_call *call, const bkt_picture *picture) {
    cli_session *session = call->session;
    bkt_buffer *pending = &session->output.pending;
    if (bkt_picture_failed(picture)) {
        session->drawing_code = cli_out_of_memory(call);
        return false;
    }
    if (call->format == BKT_FORMAT_SVG)
        return add_to_sheet(call, picture);
    if (session->pictures++ && picture->rows)
        bkt_buffer_puts(pending, "\n");
    bkt_draw_terminal(picture, call->colour, pending);
    return cli_write(call, bkt_text_of(""));
}

static void draw_values(const bkt_spelling *spelling, const bkt_batch *batch, size_t row,
                        bkt_picture *picture) {
    for (size_t i = 0; i < bkt_batch_length(batch, row); i++) {
        char text[BKT_SPELLED_SIZE];
        bkt_text word = bkt_spell_value(spelling, bkt_batch_value(batch, row, i), text);
        bkt_picture_item(picture, BKT_MARK_CHOSEN, "%.*s", (int)word.size, word.data);
    }
}

bool cli_draw_row(cli_call *call, const bkt_problem *problem, const bkt_spelling *spelling,
                  const bkt_batch *batch, size_t row) {
    bkt_picture picture = {0};
    if (problem->kind->draw)
        problem->kind->draw(problem, batch, row, &picture);
    else
        draw_values(spelling, batch, row, &picture);
    bool drawn = cli_draw(call, &picture);
    bkt_picture_free(&picture);
    return drawn;
}

int cli_finish_drawing(cli_call *call, int code) {
    cli_session *session = call->session;
    if (session->drawing_code) {
        code = session->drawing_code;
    } else if (call->format == BKT_FORMAT_SVG && (code <= CLI_NONE || session->sheet.count)) {
        bkt_sheet_write(&session->sheet, &session->output.pending);
        cli_write(call, bkt_text_of(""));
    }
    bkt_sheet_clear(&session->sheet);
    return code;
}
