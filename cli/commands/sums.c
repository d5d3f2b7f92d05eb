#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "command.h"
#include "formats/ledger/ledger.h"
#include "search/memory.h"
#include "views/matches.h"

enum { FIRST_FEW = 5 };

/* What to spend on looking for more matches than were asked for. A larger table would not be
 * filled in that time anyway. */
#define SIDE_SECONDS 2.0
#define SIDE_MEMORY ((size_t)512 << 20)

static const cli_option options[] = {
    {"equal", 0, "T", "matches add up to T"},
    {"tolerance", 0, "D", "with --equal: or to within D of it"},
    {"closest", 0, "T", "matches are as near to T as any can be"},
    {"less-than", 0, "S", "matches add up to less than S"},
    {"at-most", 0, "S", "matches add up to S or less"},
    {"at-least", 0, "S", "matches add up to S or more"},
    {"size", 'k', "A..B", "matches have K items, or from A to B"},
    {"repeat", 0, NULL, "a number may be used again"},
    {"explain", 0, NULL, "count by size, and name the rows in every match or in none"},
    {"file", 0, "FILE", "read a ledger: a CSV, or one amount a line"},
    {"id", 0, "NAME", "the column of ids, by name or number"},
    {"column", 0, "NAME", "the column of amounts, or two as DEBIT-CREDIT or IN+OUT"},
    {"decimal", 0, "point|comma", "the file's decimal mark"},
    {"where", 0, "CONDITION", "keep the rows where, say, Customer=Acme or Date<=2026-03-31"},
    {"dates", 0, "dmy|mdy|ymd", "the order of day, month and year in the file"},
    {"include", 0, "ID", "put this row in every match"},
    {"exclude", 0, "ID", "put this row in no match"},
    {0},
};

static const char *const file_options[] = {"id",    "column",  "decimal", "where",
                                           "dates", "include", "exclude", NULL};

typedef struct question {
    cli_call *call;
    const char *file; /* NULL for numbers given as arguments */
    bkt_sums_spec spec;
    bkt_problem *problem;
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
    bkt_result result;
    bkt_error error;
    bkt_status status = count_briefly(self, 2, &result, &error);
    if (gave_up(status))
        cli_warn(self->call, self->file, 0, "there may be other matches; --count finds out");
    else if (!status && result.count64 > 1)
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
              self->spec.equal ? " --closest shows the nearest." : "");
    return code;
}

static int solve(const question *self) {
    cli_call *call = self->call;
    bkt_text *labels = calloc(self->spec.count + 1, sizeof *labels);
    if (!labels)
        return cli_out_of_memory(call);
    for (size_t i = 0; i < self->spec.count; i++)
        labels[i] = bkt_text_of(self->spec.labels[i]);
    cli_view view = {.spelling = {.count = self->spec.count, .labels = labels}};
    bool listing = !call->count && !call->estimate && !call->whole;
    bool tables = listing && call->format == BKT_FORMAT_PRETTY;
    int code = tables ? show_tables(self, &view) : cli_solve(call, self->problem, &view);
    if (code == CLI_OK && listing && !tables && self->file && call->options.limit == 1)
        code = warn_of_others(self);
    free(labels);
    return code;
}

static int explain(const question *self) {
    cli_call *call = self->call;
    int code = cli_trace(call, self->problem);
    if (code > CLI_NONE)
        return code;
    bkt_options side = cli_watched_options(call);
    bkt_sums_explanation explanation;
    bkt_error error;
    bkt_buffer text = {0};
    bkt_status status = bkt_sums_explain(self->problem, &side, &explanation, &error);
    cli_add_work(call, &explanation.work);
    if (status) {
        code = cli_report(call, NULL, &error);
    } else if (!bkt_match_explanation(self->problem, &explanation, call->format, &text)) {
        code = cli_out_of_memory(call);
    } else {
        cli_write(call, bkt_buffer_text(&text));
        call->no_summary = true;
        code = explanation.size_count ? CLI_OK : CLI_NONE;
        if (call->format == BKT_FORMAT_JSONL)
            code = cli_print_count(call, explanation.count);
    }
    bkt_sums_explanation_clear(&explanation);
    bkt_buffer_free(&text);
    return code;
}

static int answer(question *self) {
    bkt_options side = cli_watched_options(self->call);
    bkt_error error;
    uint64_t shown = 0;
    if (bkt_sums(&self->spec, &side, &self->problem, &error))
        return cli_report(self->call, NULL, &error);
    self->shown = &shown;
    int code = cli_flag(self->call, "explain") ? explain(self) : solve(self);
    self->shown = NULL;
    bkt_problem_free(self->problem);
    return code;
}

static void warn(void *user, size_t line, const char *message) {
    const question *self = user;
    cli_warn(self->call, self->file, line, "%s", message);
}

static bool gather(const cli_call *call, const char *name, bkt_ledger_words *list) {
    while (cli_nth_value(call, name, list->count))
        list->count++;
    list->words = calloc(list->count + 1, sizeof *list->words);
    for (size_t i = 0; list->words && i < list->count; i++)
        list->words[i] = cli_nth_value(call, name, i);
    return list->words != NULL;
}

static int read_ledger(question *self, bkt_input *input, bkt_ledger *ledger) {
    cli_call *call = self->call;
    int decimal = -1, dates = -1, code;
    if ((code = cli_choice(call, "decimal", &decimal)) ||
        (code = cli_choice(call, "dates", &dates)))
        return code;
    bkt_ledger_options wishes = {
        .id = cli_value(call, "id"),
        .column = cli_value(call, "column"),
        .decimal = (char)(decimal < 0 ? '\0' : ".,"[decimal]),
        .dates_stated = dates >= 0,
        .dates = dates < 0 ? BKT_DAY_FIRST : (bkt_date_order)dates,
        .memory_limit = call->options.memory_limit,
        .warn = warn,
        .user = self,
    };
    bkt_error error;
    if (!gather(call, "where", &wishes.where) || !gather(call, "include", &wishes.include) ||
        !gather(call, "exclude", &wishes.exclude))
        code = cli_out_of_memory(call);
    else if (bkt_ledger_read(input, &wishes, ledger, &error))
        code = cli_report(call, self->file, &error);
    free(wishes.where.words);
    free(wishes.include.words);
    free(wishes.exclude.words);
    return code;
}

static int answer_for_file(question *self, const char *path) {
    bkt_input *input;
    int code = cli_open(self->call, path, &input);
    if (code)
        return code;
    bkt_ledger ledger = {0};
    self->file = bkt_input_name(input);
    if (!(code = read_ledger(self, input, &ledger))) {
        cli_note(self->call, "%s: %zu row%s in use; %s", self->file, ledger.count,
                 ledger.count == 1 ? "" : "s", ledger.source);
        self->spec.count = ledger.count;
        self->spec.amounts = ledger.amounts;
        self->spec.labels = ledger.ids;
        self->spec.roles = ledger.roles;
        self->spec.distinct = true;
        code = answer(self);
    }
    bkt_ledger_free(&ledger);
    bkt_input_close(input);
    return code;
}

static int answer_for_arguments(question *self) {
    cli_call *call = self->call;
    for (const char *const *name = file_options; *name; name++)
        if (cli_value(call, *name))
            return cli_usage_error(call, "--%s applies to the rows of a --file", *name);
    const char *first = call->operands[0];
    if (first[strspn(first, "+-.0123456789")] && access(first, R_OK) == 0)
        return cli_usage_error(call, "to read a file, give --file %s", first);
    self->spec.count = call->operand_count;
    self->spec.amounts = self->spec.labels = (const char *const *)call->operands;
    return answer(self);
}

static int read_condition(const cli_call *call, bkt_sums_spec *spec) {
    uint64_t low = 1, high = UINT64_MAX;
    int code = cli_range(call, "size", &low, &high);
    *spec = (bkt_sums_spec){
        .equal = cli_value(call, "equal"),
        .tolerance = cli_value(call, "tolerance"),
        .closest = cli_value(call, "closest"),
        .less_than = cli_value(call, "less-than"),
        .at_most = cli_value(call, "at-most"),
        .at_least = cli_value(call, "at-least"),
        .sized = true,
        .min_size = low,
        .max_size = high,
        .repeat = cli_flag(call, "repeat"),
    };
    int conditions = (spec->equal != NULL) + (spec->closest != NULL) +
                     (spec->less_than || spec->at_most || spec->at_least);
    if (!code && conditions != 1)
        return cli_usage_error(call, "give one condition: --equal, --closest, or any of "
                                     "--less-than, --at-most and --at-least together");
    return code;
}

static int run(cli_call *call) {
    question self = {.call = call};
    call->noun = "match";
    int code = read_condition(call, &self.spec);
    if (code)
        return code;
    if (cli_flag(call, "explain") && (call->count || call->estimate || call->whole ||
                                      call->options.limit || call->format == BKT_FORMAT_SVG))
        return cli_usage_error(call, "--explain describes all the matches, so it takes no count, "
                                     "limit, estimate, checkpoint, shard or drawing");
    const char *path = cli_value(call, "file");
    if (path && call->operand_count)
        return cli_usage_error(call, "give numbers or --file, not both");
    if (call->operand_count == 1 && strcmp(call->operands[0], "-") == 0)
        return answer_for_file(&self, "-");
    if (call->operand_count)
        return answer_for_arguments(&self);
    if (!path && isatty(STDIN_FILENO))
        return cli_usage_error(call, "give some numbers, or --file");
    return answer_for_file(&self, path ? path : "-");
}

const cli_command cli_command_sums = {
    .name = "sums",
    .usage = "CONDITION (NUMBER... | --file FILE)",
    .summary = "find the numbers or invoices that add up to an amount",
    .details = "Lists the selections whose sum meets the condition, fewest items first, in\n"
               "exact decimal arithmetic. Equal numbers among the arguments are\n"
               "interchangeable. The rows of a file are distinct, and print as their ids.\n"
               "\n"
               "A match in a ledger is often a coincidence. Narrow the rows with --where,\n"
               "--include and --exclude, and see with --explain what the matches share.\n",
    .examples = "backtrack sums --equal 7 --repeat 2 3 6 7\n"
                "backtrack sums --less-than 13 -k 2 3 5 8 10\n"
                "backtrack sums --equal 1234.56 --file open-items.csv --where Customer=Acme\n",
    .options = options,
    .run = run,
};
