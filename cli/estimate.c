/* --estimate. */
#include <jansson.h>
#include <math.h>
#include <stdlib.h>

#include "session.h"

static const char *const names[] = {"solutions", "nodes", "seconds"};
static const char *const error_names[] = {"solutions_error", "nodes_error", "seconds_error"};
enum { SECONDS = 2, QUANTITIES };

static json_t *number_or_null(double number) {
    return isfinite(number) ? json_real(number) : json_null();
}

static int print_record(cli_call *call, const bkt_guess *guesses) {
    json_t *record = json_object();
    int failed = 0;
    for (int i = 0; i < QUANTITIES; i++) {
        failed |= json_object_set_new(record, names[i], number_or_null(guesses[i].value));
        failed |= json_object_set_new(record, error_names[i], number_or_null(guesses[i].error));
    }
    char *text = failed ? NULL : json_dumps(record, JSON_REAL_PRECISION(15));
    json_decref(record);
    if (!text)
        return cli_out_of_memory(call);
    cli_print(call, "%s\n", text);
    free(text);
    return CLI_OK;
}

static void print_line(cli_call *call, int quantity, bkt_guess guess) {
    if (call->format == BKT_FORMAT_CSV) {
        cli_print(call, isnan(guess.value) ? "%s,,\n" : "%s,%.15g,%.3g\n", names[quantity],
                  guess.value, guess.error);
        return;
    }
    cli_print(call, "%-10s", names[quantity]);
    if (isnan(guess.value))
        cli_print(call, "unknown\n");
    else if (guess.error == 0 && quantity != SECONDS)
        cli_print(call, "%.15g\n", guess.value);
    else if (quantity != SECONDS || guess.value < 60)
        cli_print(call, "%.3g ± %.2g\n", guess.value, guess.error);
    else
        cli_print(call, "%.3g ± %.2g (%s)\n", guess.value, guess.error,
                  cli_spell_time(guess.value).text);
}

int cli_print_estimate(cli_call *call, const bkt_problem *problem, const bkt_request *request) {
    call->session->estimated = true;
    bkt_request quiet = *request;
    quiet.options.progress = NULL;
    quiet.options.time_limit = call->options.time_limit; /* reading took none of it */
    bkt_estimate estimate;
    bkt_error error;
    if (bkt_estimate_request(problem, &quiet, &estimate, &error))
        return cli_report(call, NULL, &error);
    const bkt_guess guesses[] = {estimate.solutions, estimate.nodes, estimate.seconds};
    if (call->format == BKT_FORMAT_JSONL)
        return print_record(call, guesses);
    for (int i = 0; i < QUANTITIES; i++)
        print_line(call, i, guesses[i]);
    cli_note(call,
             "Nodes are the plain search's; seconds are for %s here. ± is one standard error.",
             request->counting ? "counting" : "listing");
    return CLI_OK;
}
