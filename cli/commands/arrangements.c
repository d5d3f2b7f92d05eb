/* subsets, combinations and permutations, which differ only in order and in their default size. */
#include "backtrack/arrangements.h"
#include "command.h"
#include "formats/items.h"

static int read_items(cli_call *call, bkt_item_list *list) {
    const char *path = cli_value(call, "file");
    bkt_error error;
    if (path && call->operand_count)
        return cli_usage_error(call, "give the items as arguments or in --file, not both");
    if (path) {
        bkt_input *input;
        int code = cli_open(call, path, &input);
        if (code)
            return code;
        if (bkt_item_list_read(list, input, call->options.memory_limit, &error))
            code = cli_report(call, bkt_input_name(input), &error);
        bkt_input_close(input);
        if (code)
            return code;
    }
    for (size_t i = 0; i < call->operand_count; i++) {
        bkt_text item = bkt_text_of(call->operands[i]);
        if (bkt_check_text(item, 0, NULL))
            return cli_usage_error(call, "item %zu is not UTF-8 text", i + 1);
        if (bkt_item_list_add(list, item, &error))
            return cli_report(call, NULL, &error);
    }
    return bkt_item_list_finish(list, &error) ? cli_report(call, NULL, &error) : CLI_OK;
}

static int read_choices(cli_call *call, bkt_items *items) {
    items->positions = cli_flag(call, "positions");
    items->repeat = cli_flag(call, "repeat");
    items->skip = cli_value(call, "skip");
    if (items->repeat && !cli_value(call, "size"))
        return cli_usage_error(call, "--repeat needs -k, or the results would never end");
    if (cli_value(call, "seed") && !cli_value(call, "sample"))
        return cli_usage_error(call, "--seed needs --sample");
    if (cli_value(call, "rank") && (items->skip || cli_value(call, "sample") || call->count))
        return cli_usage_error(call, "--rank does not go with --skip, --sample or --count");
    int code = cli_number(call, "sample", 1, UINT64_MAX, &items->sample);
    return code || !items->sample ? code : cli_seed(call, &items->seed);
}

static int print_rank(cli_call *call, const bkt_problem *problem, const bkt_item_list *list,
                      const char *separator) {
    bkt_options options = cli_side_options(call);
    bkt_buffer row = {0};
    bkt_result result = {0};
    bkt_error error;
    int code = CLI_OK;
    if (bkt_item_row_read(list, bkt_text_of(cli_value(call, "rank")), bkt_text_of(separator),
                          cli_flag(call, "positions"), &row, &error) ||
        bkt_arrangement_rank(problem, (const uint32_t *)row.data, row.size / sizeof(uint32_t),
                             &options, &result, &error))
        code = cli_report(call, "--rank", &error);
    else
        cli_print(call, call->format == BKT_FORMAT_JSONL ? "{\"rank\": \"%s\"}\n" : "%s\n",
                  result.count);
    call->solutions = !code;
    call->no_summary = true;
    bkt_result_clear(&result);
    bkt_buffer_free(&row);
    return code;
}

/* A sample makes no search, so its trace shows the tree that it is drawn from. */
static int trace_unsampled(cli_call *call, bool ordered, bkt_items items, uint64_t least,
                           uint64_t most) {
    bkt_problem *problem;
    bkt_error error;
    items.sample = 0;
    if ((ordered ? bkt_permutations : bkt_subsets)(&items, least, most, &problem, &error))
        return cli_report(call, NULL, &error);
    int code = cli_trace(call, problem);
    call->trace = NULL;
    bkt_problem_free(problem);
    return code;
}

static int solve(cli_call *call, bool ordered, bkt_items *items, const bkt_item_list *list,
                 uint64_t least, uint64_t most) {
    items->count = list->count;
    items->names = list->names;
    if (ordered && !cli_value(call, "size"))
        least = most = list->count;
    int code =
        call->trace && items->sample ? trace_unsampled(call, ordered, *items, least, most) : CLI_OK;
    if (code)
        return code;
    bkt_problem *problem;
    bkt_error error;
    if ((ordered ? bkt_permutations : bkt_subsets)(items, least, most, &problem, &error))
        return cli_report(call, NULL, &error);
    const char *separator = cli_value(call, "separator");
    cli_view view = {
        .spelling = {.count = list->count, .labels = list->texts, .separator = separator}};
    code = cli_value(call, "rank") ? print_rank(call, problem, list, separator ? separator : " ")
                                   : cli_solve(call, problem, &view);
    bkt_problem_free(problem);
    return code;
}

static int arrange(cli_call *call, bool ordered, const char *noun) {
    call->noun = noun;
    uint64_t least = 0, most = BKT_ANY_SIZE;
    bkt_items items = {0};
    bkt_item_list list = {0};
    int code = cli_range(call, "size", &least, &most);
    if (!code)
        code = read_choices(call, &items);
    if (!code)
        code = read_items(call, &list);
    if (!code)
        code = solve(call, ordered, &items, &list, least, most);
    bkt_item_list_free(&list);
    return code;
}

static int run_subsets(cli_call *call) {
    return arrange(call, false, "subset");
}

static int run_combinations(cli_call *call) {
    if (!cli_value(call, "size"))
        return cli_usage_error(call,
                               "say how many items to take with -k; `subsets` takes any number");
    return arrange(call, false, "combination");
}

static int run_permutations(cli_call *call) {
    return arrange(call, true, "permutation");
}

static const cli_option options[] = {
    {"size", 'k', "K", "take K items, or from A to B with A..B"},
    {"file", 0, "FILE", "read the items, one a line"},
    {"positions", 0, NULL, "tell equal items apart"},
    {"repeat", 0, NULL, "let an item be used any number of times; needs -k"},
    {"separator", 0, "S", "put S between items, in place of a space"},
    {"skip", 0, "N", "start at result N, from 0, without visiting earlier ones"},
    {"rank", 0, "ROW", "print the number of that result"},
    {"sample", 0, "N", "draw N distinct results uniformly"},
    {"seed", 0, "S", "make the sample the same on every run"},
    {0},
};

#define DETAILS                                                                                    \
    "Items are any text. Equal items are interchangeable, so no result appears\n"                  \
    "twice. Items rank by first appearance, and results come in lexicographic\n"                   \
    "order of rank, a prefix first. Counts are exact and need no search.\n"

const cli_command cli_command_subsets = {
    .name = "subsets",
    .usage = "[-k A..B] ITEM...",
    .summary = "list the selections of any number of items",
    .details = DETAILS "The empty set is an empty line.\n",
    .examples = "backtrack subsets 1 2 2\n"
                "backtrack subsets -k 2..3 red green blue black --separator +\n",
    .options = options,
    .run = run_subsets,
};

const cli_command cli_command_combinations = {
    .name = "combinations",
    .usage = "-k K ITEM...",
    .summary = "list the selections of K items",
    .details = DETAILS,
    .examples = "backtrack combinations -k 3 1 2 3 4\n"
                "backtrack combinations -k 2 --repeat heads tails\n"
                "backtrack combinations -k 3 a b c d e f --sample 5 --seed 1\n",
    .options = options,
    .run = run_combinations,
};

const cli_command cli_command_permutations = {
    .name = "permutations",
    .usage = "[-k K] ITEM...",
    .summary = "list the orders of all the items, or of K of them",
    .details = DETAILS,
    .examples = "backtrack permutations a a b --separator ''\n"
                "backtrack permutations -k 4 m i s s i s s i p p i --count\n"
                "backtrack permutations a b c d --rank 'c a d b'\n",
    .options = options,
    .run = run_permutations,
};
