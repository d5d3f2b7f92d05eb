#include "commands/puzzles.h"

static int answer_empty(cli_puzzles *puzzles, const char *operand) {
    uint64_t order;
    if (!bkt_parse_number(bkt_text_of(operand), &order) || !order || order > BKT_LATIN_MAX_ORDER)
        return cli_usage_error(puzzles->call, "the order is from 1 to %d, not %s",
                               BKT_LATIN_MAX_ORDER, operand);
    if (puzzles->shape.size && puzzles->shape.size != order)
        return cli_usage_error(puzzles->call, "the order is %s, but --size gives %u", operand,
                               puzzles->shape.size);
    uint8_t cells[BKT_LATIN_MAX_ORDER * BKT_LATIN_MAX_ORDER] = {0};
    cli_puzzles_answer(
        puzzles,
        &(bkt_read_puzzles){.size = (unsigned)order, .count = 1, .cells = cells, .alone = true});
    return puzzles->code;
}

static int run_latin(cli_call *call) {
    cli_puzzles puzzles = {.call = call,
                           .shape = {.latin = true},
                           .all = cli_flag(call, "all"),
                           .reduced = cli_flag(call, "reduced")};
    uint64_t size = 0;
    int code = cli_number(call, "size", 1, BKT_LATIN_MAX_ORDER, &size);
    if (code || (code = cli_puzzles_read_symbols(&puzzles)))
        return code;
    puzzles.shape.size = (unsigned)size;
    /* Anything that looks like a number is one; a file of such a name is ./8. */
    const char *operand = call->operand_count == 1 ? call->operands[0] : "";
    const char *digits = operand + (*operand == '-');
    if (*digits && !digits[strspn(digits, "0123456789")])
        return answer_empty(&puzzles, operand);
    return cli_puzzles_read(&puzzles);
}

const cli_command cli_command_latin = {
    .name = "latin",
    .usage = "N | FILE...",
    .summary = "complete, list or count Latin squares",
    .details = "No number repeats in a row or a column. N is the empty square. FILE holds rows\n"
               "of numbers with spaces or commas between them, and . 0 or -1 for blanks.\n"
               "\n"
               "Prints one line a square: its solution, followed by a tab and `multiple` if\n"
               "there are others; or `none`, or `invalid`.\n",
    .examples = "backtrack latin 5 --first\n"
                "backtrack latin 4 --all\n"
                "backtrack latin 8 --reduced --count\n"
                "printf '%s\\n' '2 1 3 4' '1 3 . 2' '. 2 . 3' '. . 2 1' | backtrack latin\n",
    .options =
        (const cli_option[]){
            {"all", 0, NULL, "list every solution"},
            {"reduced", 0, NULL, "fix the first row and column in order"},
            {"symbols", 0, "RANGE", "the symbols in order; 0-9 for squares numbered from 0"},
            {"size", 0, "N", "the order of the squares in FILE, where it is in doubt"},
            {0},
        },
    .run = run_latin,
};
