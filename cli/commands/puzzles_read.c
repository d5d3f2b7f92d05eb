/* Streams the operands' puzzles to their answers, or gathers them for a job that must be whole. */
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "commands/puzzles.h"

enum { SHORTEST_PUZZLE = 16, SHORTEST_LETTER_PUZZLE = 100 };

typedef struct {
    cli_puzzles *puzzles;
    bkt_sudoku_reading options;
    bool gathers;
    unsigned size;   /* of what is gathered */
    size_t count;    /* likewise, the invalid included */
    bkt_buffer held; /* grids, but for the invalid ones at the end */
} reading;

static bool may_go_on(const reading *self) {
    return self->puzzles->code <= CLI_BAD_INPUT;
}

static void note_invalid(reading *self, uint64_t line, const char *reason) {
    cli_warn(self->puzzles->call, self->puzzles->source, line, "%s", reason);
    cli_puzzles_raise(self->puzzles, CLI_BAD_INPUT);
    self->puzzles->invalid++;
}

/* Gives an invalid text its place among the answers. */
static void pass_invalid(reading *self) {
    self->count++;
    if (!self->gathers)
        cli_puzzles_answer_invalid(self->puzzles);
}

static bool take_invalid(void *user, uint64_t line, const char *reason, bool held) {
    note_invalid(user, line, reason);
    if (!held)
        pass_invalid(user);
    return may_go_on(user);
}

/* Gives each invalid puzzle so far a grid, now that the size is known. */
static void hold_invalid(reading *self) {
    size_t missing = self->count * self->size * self->size - self->held.size;
    void *room = self->held.failed ? NULL : bkt_buffer_extend(&self->held, missing);
    if (room)
        memset(room, BKT_INVALID_CELL, missing);
}

/* A size may have no boxes. Each puzzle of that size is then invalid. */
static bool check_shape(reading *self, const bkt_read_puzzles *puzzles) {
    bkt_sudoku_shape shape = self->puzzles->shape;
    shape.size = puzzles->size;
    bkt_sudoku_clash clash;
    bkt_error error;
    bkt_status status = bkt_sudoku_find_clash(&shape, puzzles->cells, &clash, &error);
    if (!status && self->gathers && self->size && self->size != shape.size)
        status = bkt_fail(&error, BKT_BAD_INPUT,
                          "the puzzles of an estimate, checkpoint, shard or MPI job have one size");
    if (status && status != BKT_BAD_INPUT)
        cli_puzzles_raise(self->puzzles, cli_report(self->puzzles->call, NULL, &error));
    for (size_t i = 0; status && i < puzzles->count && may_go_on(self); i++) {
        if (puzzles->cells[i * shape.size * shape.size] != BKT_INVALID_CELL)
            note_invalid(self, puzzles->lines[i], error.message);
        pass_invalid(self);
    }
    return !status;
}

static bool take_puzzles(void *user, const bkt_read_puzzles *read) {
    reading *self = user;
    bkt_read_puzzles puzzles = *read;
    puzzles.alone &= self->puzzles->call->operand_count <= 1;
    if (!check_shape(self, &puzzles))
        return may_go_on(self);
    if (self->gathers) {
        self->size = puzzles.size;
        hold_invalid(self);
        bkt_buffer_append(&self->held, puzzles.cells, puzzles.count * self->size * self->size);
        self->count += puzzles.count;
    } else {
        cli_puzzles_answer(self->puzzles, &puzzles);
    }
    return may_go_on(self);
}

static void answer_gathered(reading *self) {
    cli_puzzles *puzzles = self->puzzles;
    bool any_sound = self->size != 0;
    if (!any_sound) {
        puzzles->shape = (bkt_sudoku_shape){0};
        self->size = BKT_SUDOKU_MIN_SIZE;
    }
    hold_invalid(self);
    if (self->held.failed)
        cli_puzzles_raise(puzzles, cli_out_of_memory(puzzles->call));
    else if (self->count)
        cli_puzzles_answer(puzzles, &(bkt_read_puzzles){.size = self->size,
                                                        .count = self->count,
                                                        .cells = (uint8_t *)self->held.data,
                                                        .alone = any_sound && self->count == 1});
}

static bool is_puzzle(const cli_puzzles *self, const char *operand) {
    size_t length = strlen(operand), plain = 0;
    for (size_t i = 0; i < length; i++)
        plain +=
            strchr("0123456789._*|+- ,\n", operand[i]) || bkt_is_symbol(&self->symbols, operand[i]);
    bool letters = length >= SHORTEST_LETTER_PUZZLE && !strchr(operand, '/');
    return length >= SHORTEST_PUZZLE && (letters || 8 * plain >= 7 * length) &&
           access(operand, F_OK) != 0;
}

static int read_operand(reading *self, const char *operand) {
    cli_call *call = self->puzzles->call;
    bkt_input *input;
    bkt_error error;
    bool literal = is_puzzle(self->puzzles, operand);
    int code = literal ? CLI_OK : cli_open(call, operand, &input);
    if (literal && bkt_input_from_text(bkt_text_of(operand), &input, &error))
        code = cli_report(call, NULL, &error);
    if (code)
        return code;
    if (strcmp(operand, "-") == 0 && isatty(STDIN_FILENO))
        cli_note(call, "type or paste puzzles; Ctrl-D ends");
    self->puzzles->source = literal ? "argument" : bkt_input_name(input);
    if (bkt_sudoku_read(input, &self->options, &error))
        code = cli_report(call, self->puzzles->source, &error);
    bkt_input_close(input);
    return code;
}

/* A later file that is missing, or is also the output, must be refused before anything is written.
 * Pipes are left alone, since they can be opened only once. */
static int check_files(const cli_puzzles *self) {
    cli_call *call = self->call;
    for (size_t i = 1; i < call->operand_count; i++) {
        const char *path = call->operands[i];
        struct stat file;
        bkt_input *input;
        if (is_puzzle(self, path) || strcmp(path, "-") == 0 ||
            (stat(path, &file) == 0 && !S_ISREG(file.st_mode)))
            continue;
        int code = cli_open(call, path, &input);
        if (code)
            return code;
        bkt_input_close(input);
    }
    return CLI_OK;
}

static void set_options(reading *self) {
    cli_call *call = self->puzzles->call;
    const bkt_sudoku_shape *shape = &self->puzzles->shape;
    self->options = (bkt_sudoku_reading){
        .size = shape->size,
        .latin = shape->latin,
        .symbols = self->puzzles->symbols,
        .patient = call->count && call->format == BKT_FORMAT_JSONL,
        .on_puzzles = take_puzzles,
        .on_invalid = take_invalid,
        .user = self,
    };
}

int cli_puzzles_read_symbols(cli_puzzles *self) {
    const char *symbols = cli_value(self->call, "symbols");
    if (symbols && !bkt_symbols_parse(symbols, &self->symbols))
        return cli_usage_error(self->call, "--symbols takes different letters and digits in order, "
                                           "such as 0-F, 1-9A-G, A-P or 0-15");
    self->shape.from_zero = self->symbols.from_zero;
    return CLI_OK;
}

static void summarise(const cli_puzzles *self) {
    if (self->call->solutions > 1 && self->unsolvable + self->multiple + self->invalid)
        cli_note(self->call,
                 "%" PRIu64 " with no solution, %" PRIu64 " with several, %" PRIu64 " invalid",
                 self->unsolvable, self->multiple, self->invalid);
    if (self->only_boxes_clash)
        cli_note(self->call, "only the boxes clash; for a Latin square, use `backtrack latin`");
}

int cli_puzzles_read(cli_puzzles *puzzles) {
    cli_call *call = puzzles->call;
    reading self = {.puzzles = puzzles, .gathers = call->whole || call->estimate};
    set_options(&self);
    int code = check_files(puzzles);
    if (code)
        return code;
    if (!call->operand_count)
        cli_puzzles_raise(puzzles, read_operand(&self, "-"));
    for (size_t i = 0; i < call->operand_count && may_go_on(&self); i++)
        cli_puzzles_raise(puzzles, read_operand(&self, call->operands[i]));
    call->flawed = puzzles->code == CLI_BAD_INPUT;
    if (self.gathers && may_go_on(&self))
        answer_gathered(&self);
    bkt_buffer_free(&self.held);
    summarise(puzzles);
    return puzzles->code;
}
