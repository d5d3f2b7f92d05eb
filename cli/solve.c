/* Running a problem as the options ask. */
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "search/machine.h"
#include "session.h"

#define FLUSH_SECONDS 0.02

/* A checkpoint counts on all of a batch, so a stop waits for it, and large boards draw slowly. */
enum { VALUES_DRAWN_BETWEEN_STOPS = 256 };

bkt_options cli_side_options(const cli_call *call) {
    bkt_options options = {.threads = call->options.threads,
                           .memory_limit = call->options.memory_limit};
    if (call->options.time_limit)
        options.time_limit =
            fmax(call->session->start + call->options.time_limit - bkt_now(), 1e-9);
    return options;
}

static bkt_request make_request(cli_call *call, bool counting, uint64_t limit) {
    bkt_request request = {.options = call->options, .counting = counting};
    request.options.time_limit = cli_side_options(call).time_limit;
    request.options.limit = limit;
    request.options.user = call;
    request.marks = &call->marks;
    if (call->chatty || !counting)
        request.options.progress = cli_show_progress;
    request.resumable = call->session->cluster != NULL;
    return request;
}

bkt_options cli_watched_options(cli_call *call) {
    bkt_options options = cli_side_options(call);
    options.progress = call->chatty ? cli_show_progress : NULL;
    options.user = call;
    return options;
}

void cli_add_work(cli_call *call, const bkt_result *result) {
    bkt_result *work = &call->session->work;
    cli_erase_progress(call);
    work->nodes += result->nodes;
    work->threads = result->threads > work->threads ? result->threads : work->threads;
    work->method = result->method;
    work->instruction_set = result->instruction_set;
}

static bool keep_count(cli_call *call, const char *count) {
    free(call->session->count);
    call->session->count = strdup(count);
    if (!bkt_parse_number(bkt_text_of(count), &call->solutions))
        call->solutions = UINT64_MAX;
    return call->session->count != NULL;
}

/* How rows that are not yet text reach the output. */
typedef struct listing {
    const bkt_problem *problem;
    const cli_view *view;
    bkt_buffer text;
    uint64_t unshown; /* found, but not reached by the time limit */
} listing;

static bkt_batch one_row(const bkt_batch *batch, size_t row) {
    bkt_batch one = *batch;
    one.count = 1;
    if (batch->starts)
        one.starts += row;
    else
        one.values = (const char *)batch->values + row * batch->width * batch->value_size;
    return one;
}

static bool show_row(cli_call *call, listing *rows, const bkt_batch *batch, size_t row) {
    if (!rows->view->render || call->format == BKT_FORMAT_SVG)
        return cli_draw_row(call, rows->problem, &rows->view->spelling, batch, row);
    bkt_batch one = one_row(batch, row);
    rows->text.size = 0;
    if (!rows->view->render(rows->view->user, &one, &rows->text))
        call->session->output.pending.failed = true;
    return cli_write(call, bkt_buffer_text(&rows->text));
}

/* Without a checkpoint, a batch may be left half drawn. */
static bool out_of_time(const cli_call *call) {
    return call->options.time_limit && !call->options.checkpoint &&
           bkt_now() >= call->session->start + call->options.time_limit;
}

/* `rows` is NULL when the search makes the text itself, or counts. */
static int pull_all(cli_call *call, bkt_search *search, listing *rows, bkt_error *error) {
    for (;;) {
        bkt_batch batch;
        bkt_text text;
        if (bkt_search_pull(search, &batch, &text, error) || batch.count == 0)
            return CLI_OK;
        bool written = rows || cli_write(call, text);
        for (size_t row = 0; rows && written && row < batch.count; row++) {
            if (out_of_time(call)) {
                rows->unshown = batch.count - row;
                bkt_error_set(error, BKT_TIME_LIMIT, 0, "stopped at the time limit");
                return CLI_OK;
            }
            written = show_row(call, rows, &batch, row);
        }
        if (written && bkt_now() > call->session->output.last_flush + FLUSH_SECONDS)
            written = cli_flush(call);
        if (!written)
            return call->session->output.failure ? CLI_FAILED : call->session->drawing_code;
    }
}

static int report_end(cli_call *call, const bkt_error *error, bool saved) {
    if (call->session->output.failure)
        return CLI_FAILED;
    int code = cli_report(call, NULL, error);
    if (code == CLI_STOPPED && saved)
        cli_warn(call, NULL, 0, "progress is saved in %s; run the same command to go on",
                 call->options.checkpoint);
    return code;
}

static int drive(cli_call *call, const bkt_problem *problem, const bkt_request *request,
                 listing *rows, bkt_result *result) {
    cli_session *session = call->session;
    const cli_cluster *cluster = session->searched ? NULL : session->cluster;
    session->searched = true;
    if (cluster && !cluster->leads)
        cluster->serve(problem, request);
    cli_set_idle(call, false);
    session->searching = true;
    bkt_error error = {0};
    bkt_search *search;
    if (bkt_search_start(problem, request, &search, &error)) {
        session->work.method = error.status == BKT_BAD_INPUT ? NULL : "stopped while setting out";
        return report_end(call, &error, false);
    }
    int code = request->options.store ? cli_output_resume(call, bkt_search_position(search)) : 0;
    if (!code) {
        if (cluster)
            cluster->start_lending(search);
        code = pull_all(call, search, rows, &error);
        if (cluster)
            cluster->stop_lending();
    }
    bool reported = bkt_search_finish(search, result);
    session->searching = false;
    cli_add_work(call, result);
    if (!code && error.status)
        code = report_end(call, &error, request->options.checkpoint);
    return code || reported ? code : cli_out_of_memory(call);
}

static int run_search(cli_call *call, const bkt_problem *problem, bkt_request *request,
                      listing *rows, bkt_result *result) {
    *result = (bkt_result){0};
    if (!request->options.checkpoint)
        return drive(call, problem, request, rows, result);
    if (call->session->searched)
        return cli_usage_error(call, "a checkpoint serves one search, and this run has several");
    request->options.cancel = bkt_cancel_new();
    if (!request->options.cancel)
        return cli_out_of_memory(call);
    cli_cancel_on_signal(request->options.cancel);
    int code = drive(call, problem, request, rows, result);
    cli_cancel_on_signal(NULL);
    bkt_cancel_free(request->options.cancel);
    return code;
}

int cli_count(cli_call *call, const bkt_problem *problem, uint64_t limit, bkt_result *result) {
    bkt_request request = make_request(call, true, limit);
    return run_search(call, problem, &request, NULL, result);
}

/* Changes with anything that would change the text of rows. */
static uint64_t style_of(const cli_call *call, const bkt_tokens *tokens) {
    bkt_fingerprint style = {0};
    bkt_fingerprint_number(&style, call->format);
    if (tokens) {
        bkt_fingerprint_bytes(&style, tokens->separator.data, tokens->separator.size);
        bkt_fingerprint_bytes(&style, tokens->pool,
                              tokens->count ? tokens->starts[tokens->count] : 0);
    }
    return style.hash;
}

static int tie_output_to_checkpoint(cli_call *call, bkt_request *request) {
    cli_output *output = &call->session->output;
    struct stat status;
    if (!output->path || (stat(output->path, &status) == 0 && !S_ISREG(status.st_mode)))
        return cli_usage_error(
            call, "to resume lines of results, --checkpoint needs an ordinary file as --output");
    if (call->format == BKT_FORMAT_SVG)
        return cli_usage_error(call, "--format svg makes one sheet, so it cannot be resumed");
    request->options.store = cli_output_store;
    request->witness = &output->witness;
    request->style = style_of(call, request->tokens);
    return CLI_OK;
}

static int list(cli_call *call, const bkt_problem *problem, bkt_request *request, listing *rows) {
    if (call->estimate)
        return cli_print_estimate(call, problem, request);
    int code = request->options.checkpoint ? tie_output_to_checkpoint(call, request) : CLI_OK;
    if (code)
        return code;
    bkt_result result;
    code = run_search(call, problem, request, rows, &result);
    call->solutions += result.count64 - (rows ? rows->unshown : 0);
    call->limited |= result.limited;
    if (!code && result.count64 == 0 && !call->options.shards)
        code = CLI_NONE;
    bkt_result_clear(&result);
    return code;
}

int cli_list(cli_call *call, const bkt_problem *problem, const cli_view *view, uint64_t limit) {
    bkt_request request = make_request(call, false, limit);
    bool pretty = call->format == BKT_FORMAT_PRETTY;
    if (call->format == BKT_FORMAT_SVG || (pretty && (view->render || problem->kind->draw))) {
        listing rows = {.problem = problem, .view = view};
        request.room = request.options.checkpoint ? VALUES_DRAWN_BETWEEN_STOPS : 0;
        int code = list(call, problem, &request, &rows);
        bkt_buffer_free(&rows.text);
        return code;
    }
    if (view->render) {
        request.render = view->render;
        request.render_user = view->user;
        return list(call, problem, &request, NULL);
    }
    bkt_speller speller;
    request.tokens = &speller.tokens;
    int code = bkt_speller_init(&speller, &view->spelling, call->format)
                   ? list(call, problem, &request, NULL)
                   : cli_out_of_memory(call);
    bkt_speller_clear(&speller);
    return code;
}

int cli_print_count(cli_call *call, const char *count) {
    if (!keep_count(call, count))
        return cli_out_of_memory(call);
    if (call->format != BKT_FORMAT_JSONL)
        cli_print(call, "%s\n", count);
    return call->solutions || call->options.shards ? CLI_OK : CLI_NONE;
}

static int count(cli_call *call, const bkt_problem *problem) {
    bkt_result result;
    int code = cli_count(call, problem, call->options.limit, &result);
    call->limited = result.limited;
    call->session->residue = !result.count;
    if (!code && result.count) {
        code = cli_print_count(call, result.count);
    } else if (!code) {
        call->no_summary = true;
        cli_note(call,
                 "This shard is finished; `backtrack merge` gives the count from all of them.");
    } else if (code == CLI_STOPPED && result.count) {
        keep_count(call, result.count);
    }
    bkt_result_clear(&result);
    return code;
}

int cli_solve(cli_call *call, const bkt_problem *problem, const cli_view *view) {
    int code = cli_trace(call, problem);
    if (code)
        return code;
    if (!call->count)
        return cli_list(call, problem, view, call->options.limit);
    if (!call->estimate)
        return count(call, problem);
    bkt_request request = make_request(call, true, call->options.limit);
    return cli_print_estimate(call, problem, &request);
}
