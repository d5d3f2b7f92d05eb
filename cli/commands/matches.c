#include "commands/matches.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "problems/sums/sums.h"
#include "search/memory.h"
#include "views/matches.h"

enum { FIRST_FEW = 5 };

/* What to spend on looking for more matches than were asked for. A larger table would not be
 * filled in that time anyway. */
#define SIDE_SECONDS 2.0
#define SIDE_MEMORY ((size_t)512 << 20)

typedef struct question {
    cli_call *call;
    const char *file;
    const bkt_sums_spec *spec;
    const bkt_problem *problem;
    uint64_t *shown; /* matches so far, in tables */
} question;

/* A side search that runs out of time or memory is no failure. */
static bool gave_up(bkt_status status) {
    return status == BKT_TIME_LIMIT || status == BKT_MEMORY_LIMIT;
}

static bkt_status count_briefly(const question *self, uint64_t limit, bkt_result *result,
                                bkt_error *error) {
    cli_flush(self->call);
    bkt_options side = cli_side_options(self->call);
    side.limit = limit;
    if (side.time_limit == 0 || side.time_limit > SIDE_SECONDS)
        side.time_limit = SIDE_SECONDS;
    if (limit == 0 && bkt_account_limit(&(bkt_account){.limit = side.memory_limit}) > SIDE_MEMORY)
        side.memory_limit = SIDE_MEMORY;
    return bkt_count(self->problem, &side, result, error);
}

static int warn_of_others(const question *self) {
    bkt_result result = {0};
    bkt_error error;
    bool seen = self->call->marks & BKT_SUMS_MORE;
    bkt_status status = seen ? BKT_OK : count_briefly(self, 2, &result, &error);
    if (gave_up(status))
        cli_warn(self->call, self->file, 0, "there may be other matches; --count finds out");
    else if (seen || (!status && result.count64 > 1))
        cli_warn(self->call, self->file, 0,
                 "there are other matches, so this one may be a coincidence; see --explain");
    bkt_result_clear(&result);
    return status && !gave_up(status) ? cli_report(self->call, NULL, &error) : CLI_OK;
}

static void print_verdict(const question *self, const char *count, bool exact) {
    cli_call *call = self->call;
    uint64_t shown = *self->shown;
    if (strcmp(count, "1") == 0) {
        cli_print(call, exact ? "This is the only match.\n"
                              : "There may be other matches: --count finds out.\n");
        return;
    }
    cli_print(call, "There are %s%s matches", exact ? "" : "at least ", count);
    if (!exact || strtoull(count, NULL, 10) > shown)
        cli_print(call, ", fewest items first; %" PRIu64 " %s shown.\n%s", shown,
                  shown == 1 ? "is" : "are",
                  "-n N shows more, and --format text lists them all, one a line");
    cli_print(call, ".\n");
    if (self->file)
        cli_print(call,
                  "Any one may be a coincidence, even the shortest. Narrow them with --where,\n"
                  "--include, --exclude or -k; --explain shows what they have in common.\n");
}

/* Says whether the matches that were shown are all. */
static int conclude(const question *self, bool more) {
    char at_least[24];
    uint64_t known = *self->shown;
    bkt_result result = {0};
    bkt_error error;
    bkt_status status = more ? count_briefly(self, 0, &result, &error) : BKT_OK;
    if (gave_up(status) && result.count64 <= known) {
        enum { SAMPLE = 1000 };
        bkt_result_clear(&result);
        status = count_briefly(self, SAMPLE, &result, &error);
        more = status || result.count64 == SAMPLE;
    } else {
        more = status != BKT_OK;
    }
    snprintf(at_least, sizeof at_least, "%" PRIu64, known);
    if (!status || gave_up(status))
        print_verdict(self, result.count && result.count64 > known ? result.count : at_least,
                      !more);
    bkt_result_clear(&result);
    return status && !gave_up(status) ? cli_report(self->call, NULL, &error) : CLI_OK;
}

static bool render_tables(const void *user, const bkt_batch *batch, bkt_buffer *text) {
    const question *self = user;
    for (size_t row = 0; row < batch->count; row++)
        bkt_match_table(self->problem, batch, row, ++*self->shown, self->call->colour, text);
    return !text->failed;
}

static int show_tables(const question *self, cli_view *view) {
    cli_call *call = self->call;
    uint64_t limit = call->options.limit ? call->options.limit : FIRST_FEW;
    view->render = render_tables;
    view->user = self;
    int code = cli_trace(call, self->problem);
    if (code > CLI_NONE || (code = cli_list(call, self->problem, view, limit)) > CLI_NONE)
        return code;
    call->no_summary = true;
    if (code == CLI_OK)
        return conclude(self, *self->shown == limit);
    cli_print(call, "There is no match.%s\n",
              self->spec->equal ? " --closest shows the nearest." : "");
    return code;
}

int cli_solve_sums(cli_call *call, const char *file, const bkt_sums_spec *spec,
                   bkt_problem *problem) {
    bkt_text *labels = calloc(spec->count + 1, sizeof *labels);
    if (!labels)
        return cli_out_of_memory(call);
    for (size_t i = 0; i < spec->count; i++)
        labels[i] = bkt_text_of(spec->labels[i]);
    cli_view view = {.spelling = {.count = spec->count, .labels = labels}};
    uint64_t shown = 0;
    question self = {call, file, spec, problem, &shown};
    bool listing = !call->count && !call->estimate && !call->whole;
    bool tables = listing && call->format == BKT_FORMAT_PRETTY;
    bool warns = listing && !tables && file && call->options.limit == 1;
    ((bkt_sums_problem *)problem)->peeks = warns;
    int code = tables ? show_tables(&self, &view) : cli_solve(call, problem, &view);
    if (code == CLI_OK && warns)
        code = warn_of_others(&self);
    free(labels);
    return code;
}
