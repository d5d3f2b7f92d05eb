/* The command line, by getopt_long over the option tables, and the values of options. */
#include <ctype.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/random.h>

#include "session.h"

enum { MOST_OPTIONS = 64, FIRST_CODE = 256, OPERAND = 1 };

typedef struct grammar {
    const cli_option *options[MOST_OPTIONS];
    struct option longs[MOST_OPTIONS + 1];
    char shorts[2 * MOST_OPTIONS + 3];
    size_t count;
} grammar;

static void add_options(grammar *to, const cli_option *options) {
    for (const cli_option *option = options; option && option->name && to->count < MOST_OPTIONS;
         option++) {
        to->options[to->count] = option;
        to->longs[to->count] =
            (struct option){option->name, option->argument ? required_argument : no_argument, NULL,
                            option->letter ? option->letter : FIRST_CODE + (int)to->count};
        to->count++;
        char *end = to->shorts + strlen(to->shorts);
        end[0] = option->letter;
        end[1] = option->letter && option->argument ? ':' : '\0';
    }
}

static const cli_option *option_of(const grammar *from, int code) {
    for (size_t i = 0; i < from->count; i++)
        if (from->longs[i].val == code)
            return from->options[i];
    return NULL;
}

static bool is_negative_number(const char *word) {
    return word[0] == '-' && isdigit((unsigned char)word[word[1] == '.' ? 2 : 1]);
}

static int refuse_option(const cli_call *call, const grammar *from, int code, const char *word) {
    const cli_option *option = option_of(from, optopt);
    if (option)
        return cli_usage_error(call, code == ':' ? "--%s needs a value" : "--%s takes no value",
                               option->name);
    if (optopt)
        return cli_usage_error(call, "unknown option -%c; put -- before items that start with -",
                               isprint(optopt) ? optopt : '?');
    return cli_usage_error(call, "unknown or ambiguous option %s", word);
}

/* Operands move to the front of argv, which getopt_long has already passed. */
int cli_parse(cli_call *call, int argc, char **argv) {
    grammar words = {.shorts = "-:"};
    add_options(&words, call->command->options);
    add_options(&words, cli_common_options);
    call->operands = argv;
    optind = 0;
    getopt_long(1, argv, words.shorts, words.longs, NULL);
    while (optind < argc) {
        if (is_negative_number(argv[optind])) {
            argv[call->operand_count++] = argv[optind++];
            continue;
        }
        int code = getopt_long(argc, argv, words.shorts, words.longs, NULL);
        if (code == -1)
            break;
        cli_given given = {option_of(&words, code), optarg ? optarg : ""};
        if (code == OPERAND)
            argv[call->operand_count++] = optarg;
        else if (!given.option)
            return refuse_option(call, &words, code, argv[optind - 1]);
        else if (!bkt_buffer_append(&call->session->given, &given, sizeof given))
            return cli_out_of_memory(call);
    }
    while (optind < argc)
        argv[call->operand_count++] = argv[optind++];
    return CLI_OK;
}

/* The index-th use of an option, or with SIZE_MAX the last. */
static const cli_given *find_given(const cli_call *call, const char *name, size_t index) {
    const cli_given *given = (const cli_given *)call->session->given.data, *last = NULL;
    for (size_t i = 0, seen = 0; i < call->session->given.size / sizeof *given; i++)
        if (strcmp(given[i].option->name, name) == 0) {
            last = &given[i];
            if (seen++ == index)
                return last;
        }
    return index == SIZE_MAX ? last : NULL;
}

const char *cli_nth_value(const cli_call *call, const char *name, size_t index) {
    const cli_given *given = find_given(call, name, index);
    return given ? given->value : NULL;
}

const char *cli_value(const cli_call *call, const char *name) {
    return cli_nth_value(call, name, SIZE_MAX);
}

bool cli_flag(const cli_call *call, const char *name) {
    return cli_value(call, name) != NULL;
}

int cli_number(const cli_call *call, const char *name, uint64_t least, uint64_t most,
               uint64_t *number) {
    const char *value = cli_value(call, name);
    uint64_t parsed;
    if (!value)
        return CLI_OK;
    if (!bkt_parse_number(bkt_text_of(value), &parsed) || parsed < least || parsed > most)
        return cli_usage_error(
            call, "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name,
            least, most, value);
    *number = parsed;
    return CLI_OK;
}

int cli_range(const cli_call *call, const char *name, uint64_t *low, uint64_t *high) {
    const cli_given *given = find_given(call, name, SIZE_MAX);
    if (!given)
        return CLI_OK;
    const char *value = given->value, *dots = strstr(value, "..");
    bkt_text from = dots ? (bkt_text){value, (size_t)(dots - value)} : bkt_text_of(value);
    bkt_text to = dots ? bkt_text_of(dots + 2) : from;
    uint64_t first = *low, last = *high;
    if (from.size + to.size == 0 || (from.size && !bkt_parse_number(from, &first)) ||
        (to.size && !bkt_parse_number(to, &last)) || (from.size && to.size && first > last))
        return cli_usage_error(call, "--%s takes a number or a rising range such as 2..5, not '%s'",
                               name, value);
    *low = first;
    *high = last;
    return CLI_OK;
}

int cli_choice(const cli_call *call, const char *name, int *index) {
    const cli_given *given = find_given(call, name, SIZE_MAX);
    if (!given)
        return CLI_OK;
    const char *choice = given->option->argument;
    for (int place = 0; *choice; place++) {
        size_t length = strcspn(choice, "|");
        if (strlen(given->value) == length && strncasecmp(given->value, choice, length) == 0) {
            *index = place;
            return CLI_OK;
        }
        choice += length + (choice[length] != '\0');
    }
    return cli_usage_error(call, "--%s takes one of %s, not '%s'", name, given->option->argument,
                           given->value);
}

int cli_seed(cli_call *call, uint64_t *seed) {
    cli_session *session = call->session;
    if (cli_flag(call, "seed"))
        return cli_number(call, "seed", 0, UINT64_MAX, seed);
    if (call->whole)
        return cli_usage_error(call, "checkpoints, shards and ranks must agree, so give a --seed");
    uint32_t drawn;
    if (getentropy(&drawn, sizeof drawn) != 0) {
        cli_warn(call, NULL, 0, "cannot draw a seed; give one with --seed");
        return CLI_FAILED;
    }
    session->seed_drawn = true;
    *seed = session->seed = drawn;
    return CLI_OK;
}
