/* Puts the options' question to a batch of puzzles, and prints the answers. */
#include <stdlib.h>

#include "commands/puzzles.h"
#include "formats/sudoku/writer.h"
#include "problems/sudoku/set.h"
#include "search/picture.h"

enum { MOST_CLASHES_NAMED = 10, UNANSWERED = 0xFF };

static uint8_t *grid_at(const bkt_read_puzzles *puzzles, size_t index) {
    return puzzles->cells + index * puzzles->size * puzzles->size;
}

static void name_clash(cli_puzzles *self, const bkt_sudoku_shape *shape,
                       const bkt_read_puzzles *puzzles, size_t index) {
    bkt_sudoku_clash clash;
    if (!self->call->chatty || self->clashes_named == MOST_CLASHES_NAMED ||
        bkt_sudoku_find_clash(shape, grid_at(puzzles, index), &clash, NULL) || !clash.found)
        return;
    self->clashes_named++;
    self->only_boxes_clash |= clash.only_boxes;
    cli_flush(self->call);
    if (puzzles->lines)
        cli_warn(self->call, self->source, puzzles->lines[index], "%s", clash.message);
    else
        cli_note(self->call, "%s", clash.message);
}

static bool make_problem(cli_puzzles *self, const bkt_sudoku_shape *shape, const uint8_t *grid,
                         bkt_problem **problem) {
    bkt_error error;
    if (bkt_sudoku(shape, grid, problem, &error))
        cli_puzzles_raise(self, cli_report(self->call, NULL, &error));
    return *problem != NULL;
}

static int print_own_count(cli_call *call, const bkt_problem *problem) {
    bkt_result result = {0};
    int code = cli_count(call, problem, call->options.limit, &result);
    if (code <= CLI_NONE) {
        cli_print(call, "%s\n", result.count);
        code = result.count64 ? CLI_OK : CLI_NONE;
        call->noun = "puzzle";
        call->solutions++;
    }
    bkt_result_clear(&result);
    return code;
}

/* A search of its own for each puzzle, with all the threads. */
static void search_each(cli_puzzles *self, const bkt_sudoku_style *style,
                        const bkt_read_puzzles *puzzles) {
    cli_call *call = self->call;
    cli_view view = {.render = cli_draws(call) ? NULL : bkt_write_solutions, .user = style};
    bkt_problem *problem;
    for (size_t i = 0; i < puzzles->count && self->code <= CLI_BAD_INPUT; i++) {
        if (!make_problem(self, &style->shape, grid_at(puzzles, i), &problem))
            return;
        int code = puzzles->alone ? cli_solve(call, problem, &view)
                   : call->count  ? print_own_count(call, problem)
                                  : cli_list(call, problem, &view, call->options.limit);
        bkt_problem_free(problem);
        cli_puzzles_raise(self, code);
        if (code == CLI_NONE)
            name_clash(self, &style->shape, puzzles, i);
    }
}

typedef struct {
    cli_call *call;
    const bkt_problem *set;
    size_t done;
    bkt_picture picture;
} drawing;

static bool draw_answers(void *user, const bkt_batch *batch) {
    drawing *self = user;
    bool going = true;
    for (size_t row = 0; row < batch->count && going; row++) {
        const uint8_t *values = (const uint8_t *)batch->values + bkt_batch_start(batch, row);
        bkt_picture_reset(&self->picture);
        bkt_sudoku_set_draw(self->set, self->done++, values, &self->picture);
        going = cli_draw(self->call, &self->picture);
    }
    return going;
}

/* A picture needs the givens, so it needs a row's number, which a problem's `draw` does not get. */
static int draw_set(cli_call *call, const bkt_problem *set) {
    drawing sheet = {.call = call, .set = set};
    bkt_options options = cli_side_options(call);
    bkt_error error;
    bkt_status status = bkt_list(set, &options, draw_answers, &sheet, NULL, &error);
    bkt_picture_free(&sheet.picture);
    call->solutions += sheet.done;
    return status ? cli_report(call, NULL, &error) : CLI_OK;
}

static int list_set(cli_puzzles *self, const bkt_problem *set, const bkt_sudoku_style *style) {
    cli_call *call = self->call;
    cli_view view = {.render = bkt_write_answers, .user = style};
    call->noun = "puzzle";
    if (call->estimate) {
        call->count = false;
        call->options.limit = 0;
        return cli_solve(call, set, &view);
    }
    bool pictures = style->question != BKT_SUDOKU_COUNT && !call->whole &&
                    (self->rate ? call->format == BKT_FORMAT_SVG : cli_draws(call));
    int code = pictures ? draw_set(call, set) : cli_list(call, set, &view, 0);
    return code == CLI_NONE ? CLI_OK : code;
}

static void tally(cli_puzzles *self, const bkt_sudoku_shape *shape, const bkt_read_puzzles *puzzles,
                  const uint8_t *verdicts) {
    uint64_t multiple = 0;
    for (size_t i = 0; i < puzzles->count; i++)
        multiple += verdicts[i] == BKT_SUDOKU_MULTIPLE;
    self->multiple += multiple;
    const uint8_t *end = verdicts + puzzles->count;
    for (const uint8_t *at = verdicts; (at = memchr(at, BKT_SUDOKU_NONE, (size_t)(end - at)));
         at++) {
        self->unsolvable++;
        cli_puzzles_raise(self, CLI_NONE);
        name_clash(self, shape, puzzles, (size_t)(at - verdicts));
    }
}

static void answer_set(cli_puzzles *self, const bkt_sudoku_style *style,
                       const bkt_read_puzzles *puzzles) {
    bkt_sudoku_puzzles asked = {puzzles->cells, puzzles->count, style->question,
                                self->call->count ? self->call->options.limit : 0};
    uint8_t *verdicts = malloc(puzzles->count);
    bkt_problem *set = NULL;
    bkt_error error;
    if (!verdicts) {
        cli_puzzles_raise(self, cli_out_of_memory(self->call));
    } else if (bkt_sudoku_set(&style->shape, &asked, &set, &error)) {
        cli_puzzles_raise(self, cli_report(self->call, NULL, &error));
    } else {
        memset(verdicts, UNANSWERED, puzzles->count);
        if (!self->call->estimate)
            bkt_sudoku_set_watch(set, verdicts);
        cli_puzzles_raise(self, list_set(self, set, style));
        if (self->code <= CLI_BAD_INPUT)
            tally(self, &style->shape, puzzles, verdicts);
        /* The exit code also speaks for puzzles that an earlier run or another rank answered. */
        if (self->call->marks & BKT_SUDOKU_MARK_NONE && !self->call->estimate)
            cli_puzzles_raise(self, CLI_NONE);
    }
    bkt_problem_free(set);
    free(verdicts);
}

static bkt_sudoku_style style_of(const cli_puzzles *self, bkt_sudoku_shape shape, unsigned size) {
    const cli_call *call = self->call;
    shape.size = size;
    return (bkt_sudoku_style){.format = call->format,
                              .shape = shape,
                              .question = self->rate                 ? BKT_SUDOKU_RATE
                                          : call->count              ? BKT_SUDOKU_COUNT
                                          : call->options.limit == 1 ? BKT_SUDOKU_FIRST
                                                                     : BKT_SUDOKU_PROVE};
}

/* The first puzzle is the one that is traced. */
static void trace(cli_puzzles *self, const bkt_sudoku_shape *shape, const uint8_t *grid) {
    bkt_problem *problem;
    if (self->call->trace && *grid != CLI_INVALID_CELL &&
        make_problem(self, shape, grid, &problem)) {
        cli_puzzles_raise(self, cli_trace(self->call, problem));
        self->call->trace = NULL;
        bkt_problem_free(problem);
    }
}

void cli_puzzles_answer(cli_puzzles *self, const bkt_read_puzzles *puzzles) {
    cli_call *call = self->call;
    bkt_sudoku_style style = style_of(self, self->shape, puzzles->size);
    for (size_t i = 0; self->reduced && i < puzzles->count; i++)
        bkt_latin_reduce(puzzles->size, grid_at(puzzles, i));
    trace(self, &style.shape, puzzles->cells);
    if (self->code > CLI_BAD_INPUT)
        return;
    bool own_count =
        call->count && puzzles->count == 1 && (puzzles->alone || call->format != BKT_FORMAT_JSONL);
    if (own_count || (self->all && !call->count) || (call->estimate && puzzles->alone))
        search_each(self, &style, puzzles);
    else
        answer_set(self, &style, puzzles);
    if (!cli_flush(call))
        cli_puzzles_raise(self, CLI_FAILED);
}

/* It is answered as a puzzle with a wrong number, so that every format has its line. */
void cli_puzzles_answer_invalid(cli_puzzles *self) {
    uint8_t cells[BKT_SUDOKU_MIN_SIZE * BKT_SUDOKU_MIN_SIZE] = {CLI_INVALID_CELL};
    bkt_read_puzzles puzzle = {.size = BKT_SUDOKU_MIN_SIZE, .count = 1, .cells = cells};
    bkt_sudoku_style style = style_of(self, (bkt_sudoku_shape){0}, puzzle.size);
    if (!self->all || self->call->count)
        answer_set(self, &style, &puzzle);
    if (!cli_flush(self->call))
        cli_puzzles_raise(self, CLI_FAILED);
}
