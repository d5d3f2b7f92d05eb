#include <unistd.h>

#include "command.h"
#include "formats/maze.h"
#include "formats/pieces.h"
#include "problems/tile/tiling.h"

static uint32_t side(uint64_t length) {
    return length < UINT32_MAX ? (uint32_t)length : UINT32_MAX;
}

/* The board points into the maze, if it comes from a file. */
static int read_board(cli_call *call, const char *name, bkt_maze *maze, bkt_tile_shape *board) {
    uint64_t sides[3] = {1, 1, 1};
    if (bkt_size_parse(name, sides, 3) >= 2) {
        *board = (bkt_tile_shape){side(sides[0]), side(sides[1]), side(sides[2]), NULL};
        return CLI_OK;
    }
    int wall = -1;
    bkt_input *input = NULL;
    int code = cli_choice(call, "wall", &wall);
    if (code == CLI_OK)
        code = cli_open(call, name, &input);
    bkt_error error;
    if (code == CLI_OK && bkt_maze_read(input, (bkt_wall_digit)(wall + 1), maze, &error) != BKT_OK)
        code = cli_report(call, bkt_input_name(input), &error);
    bkt_input_close(input);
    *board = (bkt_tile_shape){maze->rows, maze->columns, 1, maze->cells};
    return code;
}

static int read_pieces(cli_call *call, const char *name, bkt_tile_pieces *pieces) {
    bkt_error error;
    bkt_status status = bkt_tile_pieces_named(name, pieces, &error);
    if (status != BKT_BAD_INPUT)
        return status == BKT_OK ? CLI_OK : cli_report(call, NULL, &error);
    if (strcmp(name, "-") != 0 && access(name, F_OK) != 0)
        return cli_usage_error(call, "there is no file '%s', and %s", name, error.message);
    bkt_input *input = NULL;
    int code = cli_open(call, name, &input);
    if (code == CLI_OK && bkt_tile_pieces_read(input, pieces, &error) != BKT_OK)
        code = cli_report(call, bkt_input_name(input), &error);
    bkt_input_close(input);
    return code;
}

static size_t spell(const void *user, uint32_t value, char *text) {
    return bkt_tile_label(user, value, text);
}

/* Most labels are one byte, which this gives for the first values; 0 stands for a longer label. */
enum { SHORT_LABELS = 1024 };

typedef struct {
    const bkt_tiling *tiling;
    char letters[SHORT_LABELS];
} labels;

static labels labels_of(const bkt_tiling *tiling) {
    labels all = {.tiling = tiling};
    for (uint32_t value = 0; value < SHORT_LABELS; value++) {
        char label[BKT_TILE_LABEL_SIZE];
        if (bkt_tile_label(&tiling->problem, value, label) == 1)
            all.letters[value] = label[0];
    }
    return all;
}

/* Labels that may have numbers get spaces between them. */
static char *write_tiling(const labels *known, bkt_batch batch, size_t row, char *out) {
    const bkt_tiling *tiling = known->tiling;
    bkt_tile_shape board = tiling->board;
    bool spaced = tiling->numbered;
    size_t cell = 0;
    for (uint32_t line = 0; line < board.rows * board.layers; line++) {
        if (line > 0)
            *out++ = '/';
        if (line > 0 && line % board.rows == 0)
            *out++ = '/';
        for (uint32_t column = 0; column < board.columns; column++) {
            uint32_t value = bkt_batch_value(&batch, row, cell++);
            if (spaced && column > 0)
                *out++ = ' ';
            if (value < SHORT_LABELS && known->letters[value])
                *out++ = known->letters[value];
            else
                out += bkt_tile_label(&tiling->problem, value, out);
        }
    }
    *out++ = '\n';
    return out;
}

static bool render(const void *user, const bkt_batch *batch, bkt_buffer *text) {
    for (size_t row = 0; row < batch->count; row++) {
        char *start = bkt_buffer_reserve(text, batch->width * BKT_TILE_LABEL_SIZE);
        if (!start)
            return false;
        text->size += (size_t)(write_tiling(user, *batch, row, start) - start);
    }
    return true;
}

static int solve(cli_call *call, const bkt_tile_shape *board, const bkt_tile_pieces *pieces) {
    bkt_tile_rules rules = {.repeat = cli_flag(call, "repeat"),
                            .one_sided = cli_flag(call, "one-sided"),
                            .unique = cli_flag(call, "unique")};
    bkt_problem *problem;
    bkt_error error;
    if (bkt_tile_problem(board, pieces, &rules, &problem, &error) != BKT_OK)
        return cli_report(call, NULL, &error);
    const bkt_tiling *tiling = (const bkt_tiling *)problem;
    if (tiling->obstacle[0])
        cli_note(call, "%s", tiling->obstacle);
    labels known = labels_of(tiling);
    cli_view view = {
        .spelling = {.count = bkt_tile_value_bound(tiling), .spell = spell, .user = problem},
        .render = call->format == BKT_FORMAT_TEXT ? render : NULL,
        .user = &known};
    call->noun = "tiling";
    int code = cli_solve(call, problem, &view);
    bkt_problem_free(problem);
    return code;
}

static int run(cli_call *call) {
    const char *board_name = call->operand_count ? call->operands[0] : "-";
    const char *pieces_name = cli_value(call, "pieces");
    if (call->operand_count > 1)
        return cli_usage_error(call, "give one board: a size such as 6x10 or 3x4x5, or a file");
    if (!pieces_name)
        return cli_usage_error(call, "give --pieces: pentominoes, tetrominoes, dominoes, soma, or "
                                     "a file of drawings");
    if (strcmp(board_name, "-") == 0 && strcmp(pieces_name, "-") == 0)
        return cli_usage_error(call, "the board and the pieces cannot both be standard input");

    bkt_maze maze = {0};
    bkt_tile_shape board;
    bkt_tile_pieces pieces = {0};
    int code = read_pieces(call, pieces_name, &pieces);
    if (code == CLI_OK)
        code = read_board(call, board_name, &maze, &board);
    if (code == CLI_OK)
        code = solve(call, &board, &pieces);
    bkt_tile_pieces_clear(&pieces);
    bkt_maze_clear(&maze);
    return code;
}

static const cli_option options[] = {
    {"pieces", 0, "pentominoes|tetrominoes|dominoes|soma|FILE",
     "a named set, or a file of drawings"},
    {"repeat", 0, NULL, "use each piece any number of times, not exactly once"},
    {"one-sided", 0, NULL, "do not turn flat pieces over"},
    {"unique", 0, NULL, "keep one tiling of each class under rotation and reflection"},
    {"wall", 0, "0|1", "which digit is the wall in a board of 0 and 1"},
    {0},
};

const cli_command cli_command_tile = {
    .name = "tile",
    .usage = "BOARD --pieces PIECES",
    .summary = "fill a flat or solid board with pieces",
    .details = "BOARD is ROWSxCOLUMNS, ROWSxCOLUMNSxLAYERS, or a file with # for walls and . for\n"
               "open cells. In a file of pieces each is drawn in its own letter, with blank\n"
               "lines between the drawings and // between the layers of a solid one.\n"
               "\n"
               "A tiling is the label of the piece on each cell, with / between rows and //\n"
               "between layers. Copies of a piece get different labels.\n",
    .examples = "backtrack tile 6x10 --pieces pentominoes --first\n"
                "backtrack tile 3x3x3 --pieces soma --unique --count\n"
                "backtrack tile 8x8 --pieces dominoes --repeat --count\n",
    .options = options,
    .run = run,
};
