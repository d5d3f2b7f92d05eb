#include "commands/puzzles.h"
#include "formats/maze.h"
#include "formats/sudoku/regions.h"
#include "formats/sudoku/writer.h"

enum { USUAL_SIZE = 9 };

static int read_regions(cli_call *call, const char *path, bkt_regions *regions) {
    bkt_input *input;
    int code = cli_open(call, path, &input);
    if (code)
        return code;
    bkt_error error;
    bkt_problem *empty = NULL;
    if (bkt_regions_read(input, regions, &error) ||
        bkt_sudoku(&(bkt_sudoku_shape){.size = regions->size, .regions = regions->labels}, NULL,
                   &empty, &error))
        code = cli_report(call, bkt_input_name(input), &error);
    bkt_problem_free(empty);
    bkt_input_close(input);
    return code;
}

/* Boxes and regions each imply a size. */
static int read_shape(cli_call *call, bkt_sudoku_shape *shape, bkt_regions *regions) {
    const char *box = cli_value(call, "box"), *path = cli_value(call, "regions");
    uint64_t size = 0, sides[2] = {0};
    int code = cli_number(call, "size", BKT_SUDOKU_MIN_SIZE, BKT_SUDOKU_MAX_SIZE, &size);
    if (code)
        return code;
    if (box && path)
        return cli_usage_error(call, "--regions replaces the boxes, so it cannot go with --box");
    if (box && (bkt_size_parse(box, sides, 2) != 2 || sides[0] > BKT_SUDOKU_MAX_SIZE ||
                sides[1] > BKT_SUDOKU_MAX_SIZE || sides[0] * sides[1] > BKT_SUDOKU_MAX_SIZE ||
                sides[0] * sides[1] < BKT_SUDOKU_MIN_SIZE))
        return cli_usage_error(call,
                               "--box takes rows and columns, such as 2x3, for %d to %d cells",
                               BKT_SUDOKU_MIN_SIZE, BKT_SUDOKU_MAX_SIZE);
    if (path && (code = read_regions(call, path, regions)))
        return code;
    unsigned implied = path ? regions->size : (unsigned)(sides[0] * sides[1]);
    if (size && implied && size != implied)
        return cli_usage_error(call, "--%s gives size %u, but --size gives %u",
                               box ? "box" : "regions", implied, (unsigned)size);
    *shape = (bkt_sudoku_shape){.size = implied ? implied : (unsigned)size,
                                .box_rows = (unsigned)sides[0],
                                .box_columns = (unsigned)sides[1],
                                .regions = path ? regions->labels : NULL,
                                .diagonal = cli_flag(call, "diagonal")};
    return CLI_OK;
}

static unsigned clamp(uint64_t number) {
    return number < UINT16_MAX ? (unsigned)number : UINT16_MAX;
}

static int read_wishes(cli_call *call, bkt_sudoku_wishes *wishes) {
    int symmetry = 0, difficulty = -1, code;
    uint64_t least = 0, most = UINT64_MAX;
    if (call->whole && !cli_value(call, "seed"))
        return cli_usage_error(call, "a checkpoint, shard or MPI job of --generate needs --seed");
    if ((code = cli_number(call, "generate", 1, UINT64_MAX - 1, &wishes->count)) ||
        (code = cli_choice(call, "symmetry", &symmetry)) ||
        (code = cli_choice(call, "difficulty", &difficulty)) ||
        (code = cli_range(call, "clues", &least, &most)) || (code = cli_seed(call, &wishes->seed)))
        return code;
    wishes->symmetry = (bkt_sudoku_symmetry)symmetry;
    wishes->difficulty = difficulty < 0 ? 0 : BKT_SUDOKU_EASY + (unsigned)difficulty;
    wishes->least_clues = clamp(least);
    wishes->most_clues = most ? clamp(most) : 1; /* 0 would be no bound */
    return CLI_OK;
}

static int generate(cli_call *call, bkt_sudoku_shape shape) {
    if (call->operand_count || call->count || call->trace || cli_flag(call, "all") ||
        cli_flag(call, "rate") || cli_value(call, "symbols"))
        return cli_usage_error(call,
                               "--generate takes no puzzle, --count, --all, --rate, --symbols "
                               "or --trace");
    bkt_sudoku_wishes wishes = {0};
    int code = read_wishes(call, &wishes);
    if (code)
        return code;
    shape.size = shape.size ? shape.size : USUAL_SIZE;
    bkt_problem *problem;
    bkt_error error;
    if (bkt_sudoku_generator(&shape, &wishes, &problem, &error))
        return cli_report(call, NULL, &error);
    bkt_sudoku_style style = {.format = call->format, .shape = shape};
    call->noun = "puzzle";
    code = cli_solve(
        call, problem,
        &(cli_view){.render = cli_draws(call) ? NULL : bkt_write_puzzles, .user = &style});
    bkt_problem_free(problem);
    return code;
}

static int run_sudoku(cli_call *call) {
    static const char *const wishes[] = {"seed", "symmetry", "difficulty", "clues"};
    cli_puzzles puzzles = {
        .call = call, .all = cli_flag(call, "all"), .rate = cli_flag(call, "rate")};
    bkt_regions regions;
    int code = read_shape(call, &puzzles.shape, &regions);
    if (code)
        return code;
    if (cli_value(call, "generate"))
        return generate(call, puzzles.shape);
    for (size_t i = 0; i < sizeof wishes / sizeof *wishes; i++)
        if (cli_value(call, wishes[i]))
            return cli_usage_error(call, "--%s goes with --generate", wishes[i]);
    if (puzzles.rate && (puzzles.all || call->count || call->options.limit))
        return cli_usage_error(call, "--rate cannot go with --all, --count, --first or --limit");
    code = cli_puzzles_read_symbols(&puzzles);
    return code ? code : cli_puzzles_read(&puzzles);
}

const cli_command cli_command_sudoku = {
    .name = "sudoku",
    .usage = "[FILE... | PUZZLE]",
    .summary = "solve, count, rate or generate sudoku, from 4x4 to 64x64",
    .details = "Prints one line a puzzle: its solution, followed by a tab and `multiple` if\n"
               "there are others; or `none`, or `invalid`. --first does not look for others.\n"
               "--count prints each puzzle's count, and --limit applies to each puzzle.\n"
               "\n"
               "Input is one puzzle a line, or grids of rows. Blanks are . 0 -1 _ or *.\n"
               "Comments, titles, ids and ratings are passed over. Above 9x9, cells are\n"
               "numbers with spaces between them, or letters and digits.\n",
    .examples =
        "backtrack sudoku "
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..\n"
        "backtrack sudoku --generate 100 --seed 1 | backtrack sudoku --rate\n"
        "backtrack sudoku --generate 6 --difficulty hard --symmetry rotate --format svg\n"
        "backtrack sudoku ................ --diagonal --count\n",
    .options =
        (const cli_option[]){
            {"all", 0, NULL, "list every solution of each puzzle"},
            {"rate", 0, NULL, "print easy, medium, hard or expert, by the techniques needed"},
            {"size", 0, "N", "the side of the grid, to generate or where it is in doubt"},
            {"symbols", 0, "RANGE", "the symbols in order, such as 0-F, 1-G or A-P"},
            {"box", 0, "RxC", "rows by columns of a box, such as 2x3"},
            {"diagonal", 0, NULL, "both diagonals hold each number once, too"},
            {"regions", 0, "FILE", "a grid of labels, whose regions replace the boxes"},
            {"generate", 0, "N", "print N new puzzles, each with one solution"},
            {"seed", 0, "S", "give the same puzzles on any machine"},
            {"symmetry", 0, "none|rotate|mirror", "of the places of generated clues"},
            {"difficulty", 0, "easy|medium|hard|expert", "of generated puzzles"},
            {"clues", 0, "A..B", "how many clues generated puzzles have"},
            {0},
        },
    .run = run_sudoku,
};
