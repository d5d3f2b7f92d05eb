#include "backtrack/paths.h"

#include "command.h"
#include "formats/maze.h"
#include "problems/grid/grid.h"
#include "problems/grid/size.h"

static const cli_option options[] = {
    {"moves", 0, "M", "4 (default), 8, or a list such as right,down"},
    {"from", 0, "R,C", "start at this row and column"},
    {"to", 0, "R,C", "end at this row and column"},
    {"cells", 0, NULL, "print the cells of each path, not its moves"},
    {"shortest", 0, NULL, "only the paths with the fewest moves"},
    {"length", 0, "A..B", "bound the number of moves"},
    {"hamiltonian", 0, NULL, "only the paths through every open cell"},
    {"wall", 0, "0|1", "which digit is the wall in a grid of 0 and 1"},
    {0},
};

static int read_rules(const cli_call *call, bkt_paths_rules *rules) {
    *rules = (bkt_paths_rules){.shortest = cli_flag(call, "shortest"),
                               .hamiltonian = cli_flag(call, "hamiltonian"),
                               .cells = cli_flag(call, "cells"),
                               .max_length = UINT64_MAX,
                               .has_max_length = true};
    const char *moves = cli_value(call, "moves");
    bkt_error error;
    if (moves && bkt_moves_parse(moves, &rules->moves, &error) != BKT_OK)
        return cli_usage_error(call, "--moves: %s", error.message);
    return cli_range(call, "length", &rules->min_length, &rules->max_length);
}

static bool parse_index(bkt_text text, uint32_t *index) {
    uint64_t number = 0;
    bool parsed = bkt_parse_number(bkt_trim(text), &number) && number >= 1 && number <= UINT32_MAX;
    *index = (uint32_t)(number - 1);
    return parsed;
}

static int read_end(const cli_call *call, const char *name, bkt_cell *cell, bool *given) {
    const char *text = cli_value(call, name);
    if (!text)
        return CLI_OK;
    const char *comma = strchr(text, ',');
    *given = comma && parse_index((bkt_text){text, (size_t)(comma - text)}, &cell->row) &&
             parse_index(bkt_text_of(comma + 1), &cell->column);
    return *given ? CLI_OK
                  : cli_usage_error(call,
                                    "--%s takes a row and a column from 1, such as 2,5, not '%s'",
                                    name, text);
}

/* Leaves `input` open, for its name, unless the operand is a size. */
static int read_maze(cli_call *call, const char *operand, bkt_maze *maze, bkt_input **input) {
    int digit = -1;
    int code = cli_choice(call, "wall", &digit);
    if (code != CLI_OK)
        return code;
    bkt_error error;
    uint64_t sides[2];
    if (bkt_size_parse(operand, sides, 2) == 2) {
        *maze = (bkt_maze){.rows = (uint32_t)sides[0], .columns = (uint32_t)sides[1]};
        return bkt_grid_check_size(sides[0], sides[1], &error) == BKT_OK
                   ? CLI_OK
                   : cli_report(call, NULL, &error);
    }
    code = cli_open(call, operand, input);
    bkt_wall_digit wall = digit < 0 ? BKT_WALL_UNSTATED : digit ? BKT_WALL_1 : BKT_WALL_0;
    if (code == CLI_OK && bkt_maze_read(*input, wall, maze, &error) != BKT_OK)
        return cli_report(call, bkt_input_name(*input), &error);
    return code;
}

static size_t spell_move(const void *user, uint32_t move, char *text) {
    (void)user;
    size_t size = strlen(bkt_move_name(move));
    memcpy(text, bkt_move_name(move), size); // NOLINT(bugprone-not-null-terminated-result)
    return size;
}

static int solve(cli_call *call, bkt_maze *maze, const bkt_paths_rules *rules, const char *file) {
    int code = read_end(call, "from", &maze->start, &maze->has_start);
    if (code == CLI_OK)
        code = read_end(call, "to", &maze->goal, &maze->has_goal);
    if (code != CLI_OK)
        return code;
    bkt_problem *problem;
    bkt_error error;
    if (bkt_paths_problem(maze, rules, &problem, &error) != BKT_OK)
        return cli_report(call, file, &error);
    cli_view view = {.spelling = {.count = BKT_MOVE_COUNT, .spell = spell_move}};
    if (rules->cells)
        view.spelling = (bkt_spelling){.count = (size_t)maze->rows * maze->columns,
                                       .spell = bkt_spell_cell,
                                       .user = &maze->columns};
    call->noun = "path";
    code = cli_solve(call, problem, &view);
    bkt_problem_free(problem);
    return code;
}

static int run(cli_call *call) {
    if (call->operand_count > 1)
        return cli_usage_error(call, "give one size, such as 5x5, or one file");
    bkt_paths_rules rules;
    bkt_maze maze = {0};
    bkt_input *input = NULL;
    int code = read_rules(call, &rules);
    if (code == CLI_OK)
        code = read_maze(call, call->operand_count ? call->operands[0] : "-", &maze, &input);
    if (code == CLI_OK)
        code = solve(call, &maze, &rules, input ? bkt_input_name(input) : NULL);
    bkt_input_close(input);
    bkt_maze_clear(&maze);
    return code;
}

const cli_command cli_command_paths = {
    .name = "paths",
    .usage = "ROWSxCOLUMNS | FILE",
    .summary = "find paths through a grid or a maze",
    .details = "Lists the paths from start to goal that visit no cell twice, as moves:\n"
               "U D L R UL UR DL DR. A diagonal move cuts no corner.\n"
               "\n"
               "FILE is a text grid (# wall, . or space open), a 0/1 grid, a thin-wall drawing\n"
               "(+--+), a Moving AI map, or a PNG with one pixel a cell. The ends are the cells\n"
               "marked S and G, else the two gaps in the border, else opposite corners.\n",
    .examples = "backtrack paths 3x3 --moves right,down\n"
                "backtrack paths 12x12 --count\n"
                "backtrack paths 7x7 --hamiltonian --first\n"
                "backtrack paths maze.png --shortest --first --format svg -o solved.svg\n",
    .options = options,
    .run = run,
};
