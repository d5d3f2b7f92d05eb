/* Puts the options' question to a batch of puzzles, and prints the answers. */
#include <stdlib.h>

#include "commands/puzzles.h"
#include "formats/sudoku/writer.h"
#include "problems/sudoku/set.h"

enum { MOST_CLASHES_NAMED = 10, UNANSWERED = 0xFF };

static uint8_t *grid_at(const bkt_read_puzzles *puzzles, size_t index) {
    return puzzles->cells + index * puzzles->size * puzzles->size;
}

static bool lists_all(const cli_puzzles *self) {
    return self->all && !self->call->count;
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
        if (*grid_at(puzzles, i) == BKT_INVALID_CELL)
            continue;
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

static int list_set(cli_call *call, const bkt_problem *set, const bkt_sudoku_style *style,
                    bkt_set_extras extras) {
    cli_view view = {.render = extras.pictures ? NULL
                               : extras.all    ? bkt_write_solutions
                                               : bkt_write_answers,
                     .user = style};
    if (!extras.all)
        call->noun = "puzzle";
    if (call->estimate) {
        call->count = false;
        call->options.limit = 0;
        return cli_solve(call, set, &view);
    }
    int code = cli_list(call, set, &view, 0);
    call->limited |= (call->marks & BKT_SUDOKU_MARK_LIMITED) != 0;
    /* The exit code also speaks for puzzles that an earlier run or another rank answered. */
    bool none = call->marks & BKT_SUDOKU_MARK_NONE && !call->options.shards;
    return code > CLI_NONE ? code : none ? CLI_NONE : CLI_OK;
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
        name_clash(self, shape, puzzles, (size_t)(at - verdicts));
    }
}

static void answer_set(cli_puzzles *self, const bkt_sudoku_style *style,
                       const bkt_read_puzzles *puzzles) {
    cli_call *call = self->call;
    bkt_set_extras extras = {
        .all = lists_all(self),
        .pictures = !call->count && (self->rate ? call->format == BKT_FORMAT_SVG : cli_draws(call)),
        .verdicts = malloc(puzzles->count)};
    bkt_sudoku_puzzles asked = {puzzles->cells, puzzles->count, style->question,
                                call->count || extras.all ? call->options.limit : 0};
    bkt_problem *set = NULL;
    bkt_error error;
    if (!extras.verdicts) {
        cli_puzzles_raise(self, cli_out_of_memory(call));
    } else if (bkt_set_new(&style->shape, &asked, extras, &set, &error)) {
        cli_puzzles_raise(self, cli_report(call, NULL, &error));
    } else {
        memset(extras.verdicts, UNANSWERED, puzzles->count);
        cli_puzzles_raise(self, list_set(call, set, style, extras));
        if (self->code <= CLI_BAD_INPUT && !call->estimate)
            tally(self, &style->shape, puzzles, extras.verdicts);
    }
    bkt_problem_free(set);
    free(extras.verdicts);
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
    if (self->call->trace && *grid != BKT_INVALID_CELL &&
        make_problem(self, shape, grid, &problem)) {
        cli_puzzles_raise(self, cli_trace(self->call, problem));
        self->call->trace = NULL;
        bkt_problem_free(problem);
    }
}

/* A set has less to set up for each puzzle, and is one job. But it counts a puzzle on one thread,
 * and holds all solutions of one that is not classic before it prints any. */
static bool needs_own_searches(const cli_puzzles *self, const bkt_sudoku_shape *shape,
                               const bkt_read_puzzles *puzzles) {
    const cli_call *call = self->call;
    if (puzzles->alone)
        return call->count || self->all || call->estimate;
    if (lists_all(self))
        return !call->whole && !call->estimate && !bkt_shape_is_classic(shape);
    return call->count && puzzles->count == 1 && *puzzles->cells != BKT_INVALID_CELL &&
           call->format != BKT_FORMAT_JSONL;
}

void cli_puzzles_answer(cli_puzzles *self, const bkt_read_puzzles *puzzles) {
    cli_call *call = self->call;
    bkt_sudoku_style style = style_of(self, self->shape, puzzles->size);
    for (size_t i = 0; self->reduced && i < puzzles->count; i++)
        bkt_latin_reduce(puzzles->size, grid_at(puzzles, i));
    trace(self, &style.shape, puzzles->cells);
    if (self->code > CLI_BAD_INPUT)
        return;
    if (needs_own_searches(self, &style.shape, puzzles))
        search_each(self, &style, puzzles);
    else
        answer_set(self, &style, puzzles);
    if (!cli_flush(call))
        cli_puzzles_raise(self, CLI_FAILED);
}

/* It is answered as a puzzle with a wrong number, so that every format has its line. */
void cli_puzzles_answer_invalid(cli_puzzles *self) {
    uint8_t cells[BKT_SUDOKU_MIN_SIZE * BKT_SUDOKU_MIN_SIZE] = {BKT_INVALID_CELL};
    bkt_read_puzzles puzzle = {.size = BKT_SUDOKU_MIN_SIZE, .count = 1, .cells = cells};
    bkt_sudoku_style style = style_of(self, (bkt_sudoku_shape){0}, puzzle.size);
    if (!lists_all(self))
        answer_set(self, &style, &puzzle);
    if (!cli_flush(self->call))
        cli_puzzles_raise(self, CLI_FAILED);
}
