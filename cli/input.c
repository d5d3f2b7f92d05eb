/* Opening a command's input files. */
#include "session.h"

int cli_protect(const cli_call *call, const char *path) {
    const char *const written[] = {call->session->output.path, call->options.checkpoint,
                                   call->trace};
    for (int i = 0; i < 3; i++)
        if (written[i] && cli_same_file(strcmp(path, "-") == 0 ? "/dev/stdin" : path, written[i]))
            return cli_usage_error(call, "%s is the input, and writing to it would destroy it",
                                   written[i]);
    return CLI_OK;
}

/* The leader alone reads the file, and every process parses the same bytes. After a failure the
 * leader shares nothing, and the others end with it. */
static bkt_status share_file(const cli_call *call, const char *path, bkt_input **input,
                             bkt_error *error) {
    const cli_session *session = call->session;
    bkt_buffer message = {0};
    bkt_status status = BKT_OK;
    if (session->cluster->leads) {
        bkt_input *file;
        bkt_text bytes;
        status = bkt_input_open(path, NULL, &file, error);
        if (!status && !(status = bkt_input_bytes(file, &bytes, error))) {
            bkt_buffer_append(&message, bkt_input_name(file), strlen(bkt_input_name(file)) + 1);
            if (!bkt_buffer_append(&message, bytes.data, bytes.size))
                status = bkt_out_of_memory(error);
        }
        bkt_input_close(file);
    }
    if (!status) {
        session->cluster->share(&message);
        size_t skip = strlen(message.data) + 1; // NOLINT(clang-analyzer-core.NonNullParamChecker)
        status =
            bkt_input_from_bytes(message.data, (bkt_text){message.data + skip, message.size - skip},
                                 session->encoding, input, error);
    }
    bkt_buffer_free(&message);
    return status;
}

int cli_open(cli_call *call, const char *path, bkt_input **input) {
    *input = NULL;
    int code = cli_follows(call) ? CLI_OK : cli_protect(call, path);
    if (code)
        return code;
    bkt_error error;
    bkt_status status = call->session->cluster
                            ? share_file(call, path, input, &error)
                            : bkt_input_open(path, call->session->encoding, input, &error);
    return status ? cli_report(call, path, &error) : CLI_OK;
}
