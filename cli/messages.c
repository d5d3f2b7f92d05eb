/* All that goes to standard error, apart from progress. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "search/machine.h"
#include "session.h"
#include "views/terminal.h"

/* Messages quote users' text, which must not steer the terminal. */
static void say_at(const cli_call *call, const char *file, size_t line, const char *format,
                   va_list arguments) BKT_PRINTF(4, 0);
static void say_at(const cli_call *call, const char *file, size_t line, const char *format,
                   va_list arguments) {
    if (cli_follows(call))
        return;
    cli_erase_progress(call);
    bkt_buffer message = {0}, visible = {0};
    if (file)
        bkt_buffer_printf(&message, line ? "%s:%zu: " : "%s: ", file, line);
    bkt_buffer_vprintf(&message, format, arguments);
    bkt_buffer_append(&message, "\n", 1);
    for (bkt_text rest = bkt_buffer_text(&message), part; bkt_take_line(&rest, &part);) {
        bkt_append_visible(&visible, part);
        bkt_buffer_append(&visible, "\n", 1);
    }
    if (message.failed || visible.failed)
        fputs("backtrack: out of memory\n", stderr);
    else
        fwrite(visible.data, 1, visible.size, stderr);
    bkt_buffer_free(&message);
    bkt_buffer_free(&visible);
}

void cli_warn(const cli_call *call, const char *file, size_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_at(call, file ? file : "backtrack", file ? line : 0, format, arguments);
    va_end(arguments);
}

void cli_say(const cli_call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_at(call, NULL, 0, format, arguments);
    va_end(arguments);
}

void cli_note(const cli_call *call, const char *format, ...) {
    if (!call->chatty)
        return;
    if (call->session->output.terminal)
        cli_flush((cli_call *)call);
    va_list arguments;
    va_start(arguments, format);
    say_at(call, NULL, 0, format, arguments);
    va_end(arguments);
}

int cli_usage_error(const cli_call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_at(call, "backtrack", 0, format, arguments);
    va_end(arguments);
    cli_note(call, "See `backtrack %s%s--help`.", call->command ? call->command->name : "",
             call->command ? " " : "");
    return CLI_BAD_INPUT;
}

int cli_report(const cli_call *call, const char *file, const bkt_error *error) {
    if (call->session->output.terminal)
        cli_flush((cli_call *)call);
    bool about_input = error->status == BKT_BAD_INPUT;
    cli_warn(call, about_input ? file : NULL, error->line, "%s", error->message);
    call->session->stopped = true;
    call->session->starved |= error->status == BKT_MEMORY_LIMIT;
    if (about_input)
        return CLI_BAD_INPUT;
    bool stopped = error->status == BKT_TIME_LIMIT || error->status == BKT_MEMORY_LIMIT ||
                   error->status == BKT_CANCELLED;
    return stopped ? CLI_STOPPED : CLI_FAILED;
}

int cli_out_of_memory(const cli_call *call) {
    bkt_error error;
    (void)bkt_out_of_memory(&error);
    return cli_report(call, NULL, &error);
}

cli_words cli_spell_time(double seconds) {
    cli_words words;
    char *text = words.text;
    size_t size = sizeof words.text;
    double minutes = floor(seconds / 60), hours = floor(seconds / 3600), days = seconds / 86400;
    if (seconds < 0.9995)
        snprintf(text, size, "%.3g ms", seconds * 1e3);
    else if (seconds < 60)
        snprintf(text, size, seconds < 10 ? "%.1f s" : "%.0f s", seconds);
    else if (seconds < 3600)
        snprintf(text, size, "%.0f min %.0f s", minutes, floor(seconds - 60 * minutes));
    else if (days < 2)
        snprintf(text, size, "%.0f h %.0f min", hours, minutes - 60 * hours);
    else if (days < 730)
        snprintf(text, size, "%.3g days", days);
    else
        snprintf(text, size, "%.3g years", days / 365.25);
    return words;
}

cli_words cli_spell_amount(double amount) {
    cli_words words;
    char digits[sizeof words.text], *out = words.text;
    int length = snprintf(digits, sizeof digits, amount < 1e12 ? "%.0f" : "%.3g", amount);
    for (int i = 0; i <= length; i++) {
        if (amount < 1e12 && i && i < length && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return words;
}

static void print_statistics(const cli_call *call, double seconds) {
    const bkt_result *work = &call->session->work;
    cli_say(call, "nodes: %" PRIu64 "\ntime: %.3f s\nmethod: %s\ninstruction set: %s\nthreads: %u",
            work->nodes, seconds, work->method ? work->method : "no search",
            work->instruction_set ? work->instruction_set : bkt_instruction_set(),
            work->threads ? work->threads : 1);
}

void cli_summarise(cli_call *call, int code) {
    const cli_session *session = call->session;
    double seconds = bkt_now() - session->start;
    if (call->stats && (code != CLI_BAD_INPUT || session->searched))
        print_statistics(call, seconds);
    if (!call->chatty || session->estimated || code == CLI_FAILED ||
        (code == CLI_BAD_INPUT && call->solutions == 0))
        return;
    const char *noun = call->noun ? call->noun : "solution";
    size_t length = strlen(noun);
    const char *plural = length > 2 && strcmp(noun + length - 2, "ch") == 0 ? "es" : "s";
    if (call->no_summary || (code == CLI_STOPPED && call->solutions == 0))
        ;
    else if (call->solutions == 0)
        cli_say(call, "no %s (%s)", noun, cli_spell_time(seconds).text);
    else if (session->count && code != CLI_STOPPED && !call->limited)
        cli_say(call, "counted in %s", cli_spell_time(seconds).text);
    else
        cli_say(call, "%s %s%s in %s%s", cli_spell_amount((double)call->solutions).text, noun,
                call->solutions == 1 ? "" : plural, cli_spell_time(seconds).text,
                code == CLI_STOPPED ? ", unfinished"
                : call->limited     ? "; there may be more"
                                    : "");
    if (session->seed_drawn)
        cli_say(call, "for the same again, add --seed %" PRIu64, session->seed);
}
