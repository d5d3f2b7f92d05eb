#include <stdlib.h>
#include <unistd.h>

#include "commands/matches.h"
#include "formats/ledger/ledger.h"
#include "views/matches.h"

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
} question;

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
    if (bkt_sums(&self->spec, &side, &self->problem, &error))
        return cli_report(self->call, NULL, &error);
    int code = cli_flag(self->call, "explain")
                   ? explain(self)
                   : cli_solve_sums(self->call, self->file, &self->spec, self->problem);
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
