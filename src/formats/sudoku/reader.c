/* Decides for each line whether it is a whole puzzle, a row of a grid, or neither. */
#include "formats/sudoku/reader.h"

#include <stdlib.h>
#include <string.h>

#include "formats/sudoku/strokes.h"

enum { CLASSIC_CELLS = 81, DIGITS_AND_LETTERS = 36, LONGEST_ID = 15 };

/* What the text so far says about the next line. */
typedef struct {
    uint64_t line;      /* lines that are done */
    unsigned line_size; /* of the last puzzle, if it was one line; else 0 */
    bool titled;        /* a title came before a puzzle, so more are to be expected */
    bool after_gap;     /* the last line was empty */
    bool after_row;     /* it was a row of a grid, or a stroke in one */
} context;

typedef struct {
    context seen;
    bkt_sudoku_line lone_stroke; /* if it has cells: an empty puzzle, unless a row follows */
    bkt_grid_rows rows;
    bkt_puzzle_batch batch;
    bkt_line_buffers buffers;
    bkt_held_lines held;
} text_reader;

/* Between puzzles of one line each, a short line is a damaged puzzle unless titles are the habit.
 */
static bool expects_title(const context *seen) {
    return !seen->line_size || seen->titled;
}

/* Drops a waiting row that was an id or a rating on a line of its own. */
static void drop_label(text_reader *reader) {
    const bkt_sudoku_line *first = &reader->rows.rows[0].line;
    if (reader->rows.count == 1 && expects_title(&reader->seen) &&
        (first->label || first->count < bkt_least_size(&reader->batch.options) / 2 + 1)) {
        reader->rows.count = 0;
        reader->seen.titled = true;
    }
}

static void finish_rows(text_reader *reader) {
    drop_label(reader);
    bkt_rows_finish(&reader->rows, &reader->batch, reader->seen.line_size != 0);
}

/* Whether numbers repeat as they do in a whole puzzle of this side: too often for a row with a
 * clash, and none more than `side` times. */
static bool repeats_as_a_puzzle(const bkt_sudoku_line *line, const uint8_t *signs, unsigned side) {
    unsigned times[BKT_SIGNS] = {0}, repeats = 0;
    for (unsigned i = 0; i < line->count; i++) {
        if (signs[i] == 0 || signs[i] == BKT_SIGN_BLANK)
            continue;
        repeats += times[signs[i]] > 0;
        if (++times[signs[i]] > side)
            return false;
    }
    return side > 2 && repeats >= (line->spaced ? side : 2);
}

static bool differ(unsigned a, unsigned b, unsigned slack) {
    return a > b + slack || b > a + slack;
}

/* Whether the line is meant as a whole puzzle, sound or not, rather than as a row. */
static bool is_whole(text_reader *reader, const bkt_sudoku_line *line) {
    const bkt_sudoku_reading *options = &reader->batch.options;
    const uint8_t *signs = reader->buffers.signs;
    unsigned side = line->count ? bkt_line_side(line) : 0, last = reader->seen.line_size;
    unsigned width = side ? side * side : line->count;
    if (width > BKT_ROW_ROOM)
        return true;
    if (options->size)
        return width > 2 * options->size;
    bool small = side >= bkt_least_size(options) && bkt_signs_within(signs, line->count, side);
    if (small && repeats_as_a_puzzle(line, signs, side))
        return true;
    unsigned longest_row = line->spaced ? bkt_greatest_size(options) : DIGITS_AND_LETTERS;
    bool joins_grid = reader->rows.count > (last ? 1 : 0) &&
                      !differ(width, bkt_grid_width(bkt_rows_grid(&reader->rows)), BKT_ROW_SLACK);
    if (joins_grid || width == options->symbols.count)
        return false;
    if (width > longest_row)
        return true;
    /* Lines of 16 or 36 cells, and among them those that are slightly damaged. */
    bool like_last = last >= BKT_SUDOKU_MIN_SIZE && !differ(width, last * last, BKT_ROW_SLACK) &&
                     bkt_signs_within(signs, line->count, BKT_CLASSIC_SIZE);
    return !line->spaced && ((small && (side == 4 || side == 6)) || like_last);
}

static void take_whole(text_reader *reader, const bkt_sudoku_line *line, const uint8_t *signs) {
    const bkt_sudoku_reading *options = &reader->batch.options;
    finish_rows(reader);
    unsigned side = bkt_line_side(line);
    unsigned expected = reader->seen.line_size ? reader->seen.line_size : BKT_CLASSIC_SIZE;
    expected = options->size ? options->size : expected;
    if (side) {
        bkt_batch_add_line(&reader->batch, line, signs, side);
    } else if (bkt_batch_check_line(&reader->batch, line)) {
        bkt_batch_reject(&reader->batch, line->number,
                         "%u cells make no puzzle; one of %ux%u has %u", bkt_line_width(line),
                         expected, expected, expected * expected);
    }
    reader->seen.line_size = side ? side : expected;
}

static void take_row(text_reader *reader, const bkt_sudoku_line *line, const uint8_t *signs) {
    bkt_grid_rows *rows = &reader->rows;
    if (rows->count == 1) {
        unsigned first = bkt_line_width(&rows->rows[0].line);
        unsigned width = bkt_line_width(line);
        if (first == 1 || first < bkt_least_size(&reader->batch.options) - 1 ||
            differ(first, width, 1)) {
            drop_label(reader);
        }
        if (reader->seen.line_size && differ(first, width, 1)) {
            bkt_rows_finish(rows, &reader->batch, true);
        }
    }
    /* Two short lines may be damaged puzzles; a third makes them a grid. */
    if (rows->count >= 2) {
        reader->seen.line_size = 0;
    }
    bkt_rows_add(rows, &reader->batch, line, signs);
}

static void take_row_or_gap(text_reader *reader, const bkt_sudoku_line *line,
                            const uint8_t *signs) {
    if (line->kind == BKT_LINE_EMPTY)
        bkt_rows_add_gap(&reader->rows, &reader->batch);
    else
        take_row(reader, line, signs);
}

/* Passes on the held lines, once it is known which of them are rules. */
static void release_held(text_reader *reader, bool ended) {
    bkt_held_lines *held = &reader->held;
    bkt_strokes_verdict verdict =
        held->count ? bkt_strokes_settle(held, &reader->rows, ended) : BKT_STROKES_WAIT;
    if (verdict == BKT_STROKES_WAIT)
        return;
    if (verdict == BKT_STROKES_AMBIGUOUS) {
        bkt_batch_reject(&reader->batch, held->lines[0].line.number,
                         "lines of _ or * may be rules or rows of blanks; draw rules with -");
        reader->rows.count = held->count = 0;
    }
    for (unsigned i = 0; i < held->count; i++)
        take_row_or_gap(reader, &held->lines[i].line, held->lines[i].signs);
    held->count = 0;
}

static void hold(text_reader *reader, const bkt_sudoku_line *line) {
    bkt_grid_row *row = &reader->held.lines[reader->held.count++];
    row->line = *line;
    if (line->count <= BKT_ROW_ROOM)
        memcpy(row->signs, reader->buffers.signs, line->count);
    release_held(reader, false);
}

/* Whether a line of cells stands for a puzzle by itself. A stroke does so only outside a grid. */
static bool stands_alone(text_reader *reader, const bkt_sudoku_line *line) {
    const context *seen = &reader->seen;
    if (!line->stroke)
        return is_whole(reader, line);
    bool below_grid = !seen->line_size && seen->after_row;
    return !below_grid && is_whole(reader, line) &&
           (seen->line_size || bkt_line_side(line) >= bkt_least_size(&reader->batch.options));
}

static void settle_lone_stroke(text_reader *reader, bool row_follows) {
    const bkt_sudoku_line *line = &reader->lone_stroke;
    if (line->count && !row_follows) {
        uint8_t signs[CLASSIC_CELLS];
        memset(signs, BKT_SIGN_BLANK, sizeof signs);
        take_whole(reader, line, signs);
    }
    reader->lone_stroke.count = 0;
}

/* No row of the present grid follows. */
static void end_doubts(text_reader *reader) {
    release_held(reader, true);
    settle_lone_stroke(reader, false);
    reader->seen.after_row = false;
}

static void take_text(text_reader *reader, bkt_sudoku_line *line) {
    if (line->mostly_digits && reader->rows.count && !reader->rows.rows[0].line.label) {
        line->count = bkt_grid_width(bkt_rows_grid(&reader->rows));
        take_row(reader, line, reader->buffers.signs);
        return;
    }
    finish_rows(reader);
    if (!line->label && !expects_title(&reader->seen) && !reader->seen.after_gap) {
        bkt_batch_reject(&reader->batch, line->number, "this text is not a puzzle");
    }
}

static void take_line(text_reader *reader, bkt_text text) {
    if (text.size > BKT_LINE_MAX_BYTES) {
        end_doubts(reader);
        finish_rows(reader);
        bkt_batch_reject(&reader->batch, reader->seen.line, "the line is longer than %d bytes",
                         BKT_LINE_MAX_BYTES);
        return;
    }
    bkt_sudoku_line line =
        bkt_sudoku_line_scan(text, &reader->batch.options.symbols, &reader->buffers);
    line.number = reader->seen.line;
    if (line.stray[0] && bkt_check_text(text, 0, NULL))
        strcpy(line.stray, BKT_STRAY_BYTES);
    if (line.kind == BKT_LINE_TEXT) {
        end_doubts(reader);
        take_text(reader, &line);
    } else if (line.kind == BKT_LINE_CELLS && stands_alone(reader, &line)) {
        end_doubts(reader);
        if (line.stroke && line.count <= CLASSIC_CELLS)
            reader->lone_stroke = line;
        else
            take_whole(reader, &line, reader->buffers.signs);
    } else if (line.kind != BKT_LINE_IGNORED) {
        reader->seen.after_row = line.kind == BKT_LINE_CELLS && !line.label;
        settle_lone_stroke(reader, reader->seen.after_row);
        if (line.stroke || reader->held.count)
            hold(reader, &line);
        else
            take_row_or_gap(reader, &line, reader->buffers.signs);
    }
    reader->seen.after_gap = line.kind == BKT_LINE_EMPTY;
}

/* Sixteen bytes is the width that every processor has, and enough: no dispatch is needed. */
typedef uint8_t bytes16 __attribute__((vector_size(16)));
typedef uint64_t words2 __attribute__((vector_size(16)));

/* Converts 81 digits and dots. It declines anything else, and a puzzle whose 0 may be a symbol. */
static inline bool convert_classic(const char *text, uint8_t *cells) {
    bytes16 sound = ~(bytes16){0};
    bytes16 zeros = {0};
#pragma GCC unroll 6
    for (size_t step = 0; step < 6; step++) {
        size_t at = step < 5 ? 16 * step : CLASSIC_CELLS - 16;
        bytes16 written;
        memcpy(&written, text + at, 16);
        bytes16 values = written - '0';
        bytes16 digits = (bytes16)(values <= 9);
        sound &= digits | (bytes16)(written == '.');
        zeros -= step < 5 ? (bytes16)(written == '0') : (bytes16){0};
        values &= digits;
        memcpy(cells + at, &values, 16);
    }
    words2 sound_words = (words2)sound;
    words2 zero_words = (words2)zeros;
    uint64_t zero_count = ((zero_words[0] + zero_words[1]) * 0x0101010101010101U) >> 56;
    zero_count += text[CLASSIC_CELLS - 1] == '0';
    return (sound_words[0] & sound_words[1]) == UINT64_MAX &&
           (zero_count == 0 || zero_count > BKT_CLASSIC_SIZE);
}

static bool is_delimiter(char c) {
    return c == ',' || c == ' ' || c == '\t' || c == ';';
}

static bool is_in_id(char c) {
    return bkt_is_digit(c) || (unsigned)((c | ' ') - 'a') < 26 || c == '-' || c == '_' || c == '"';
}

/* Passes over an id too short to be a puzzle, and an opening quote. */
static const char *skip_id(const char *text) {
    const char *at = text;
    while (at - text < LONGEST_ID && is_in_id(*at))
        at++;
    at = at > text && is_delimiter(*at) ? at + 1 : text;
    return at + (*at == '"');
}

/* Takes a classic puzzle that starts here. Returns where the next line starts, or NULL. */
static inline const char *take_classic(text_reader *reader, const char *text, const char *end) {
    if (end - text <= CLASSIC_CELLS)
        return NULL;
    const char *stop = text + CLASSIC_CELLS;
    if (*stop != '\n')
        stop =
            is_delimiter(*stop) || *stop == '"' ? memchr(stop, '\n', (size_t)(end - stop)) : NULL;
    /* A long line may have a larger puzzle further on. */
    if (!stop || stop - text > 3 * CLASSIC_CELLS ||
        !convert_classic(text, bkt_batch_reserve(&reader->batch, BKT_CLASSIC_SIZE)))
        return NULL;
    bkt_batch_add(&reader->batch, ++reader->seen.line);
    reader->seen.after_gap = false;
    return stop + 1;
}

/* The common case: lines with a classic puzzle first, or after an id. Stops at any other. */
static void take_classic_lines(text_reader *reader, bkt_text *lines) {
    const char *text = lines->data, *end = text + lines->size;
    while (text < end && !reader->batch.stopped) {
        const char *next = take_classic(reader, text, end);
        if (!next && !(next = take_classic(reader, skip_id(text), end)))
            break;
        text = next;
    }
    *lines = (bkt_text){text, (size_t)(end - text)};
}

static bkt_status take_lines(text_reader *reader, bkt_text lines, bkt_error *error) {
    const bkt_sudoku_reading *options = &reader->batch.options;
    bool takes_classic =
        (!options->size || options->size == BKT_CLASSIC_SIZE) && !options->symbols.count;
    for (bkt_text line; !reader->batch.stopped;) {
        if (takes_classic && reader->seen.line_size == BKT_CLASSIC_SIZE && !reader->rows.count &&
            !reader->held.count && !reader->lone_stroke.count)
            take_classic_lines(reader, &lines);
        if (!bkt_take_line(&lines, &line))
            break;
        reader->seen.line++;
        /* A file in UTF-16, or of no text at all, gets one message and not one a line. */
        if (!reader->batch.records && memchr(line.data, 0, line.size))
            return bkt_check_text(line, reader->seen.line, error);
        take_line(reader, line);
    }
    return BKT_OK;
}

static bkt_status take_input(text_reader *reader, bkt_input *input, bkt_error *error) {
    bkt_puzzle_batch *batch = &reader->batch;
    bkt_status status;
    bkt_text lines;
    do {
        if (!(batch->options.patient && batch->records == 1) && bkt_input_would_wait(input))
            bkt_batch_flush(batch);
        if (batch->stopped)
            return BKT_OK;
        status = bkt_input_block(input, &lines, error);
        if (!status)
            status = take_lines(reader, lines, error);
    } while (!status && lines.size && !batch->stopped);
    end_doubts(reader);
    /* A rating may follow the last grid; any other leftover is a row too many. */
    if (batch->records && reader->rows.rows[0].line.marks_blanks)
        drop_label(reader);
    bkt_rows_finish(&reader->rows, batch, reader->seen.line_size != 0);
    batch->ended = true;
    bkt_batch_flush(batch);
    if (!status && !batch->records)
        return bkt_fail(error, BKT_BAD_INPUT,
                        "there is no puzzle here; write numbers, and . 0 -1 _ or * for blanks");
    return status;
}

bkt_status bkt_sudoku_read(bkt_input *input, const bkt_sudoku_reading *options, bkt_error *error) {
    text_reader *reader = malloc(sizeof *reader);
    if (!reader)
        return bkt_out_of_memory(error);
    /* The megabytes of buffers at its end would take far longer to clear than a puzzle to solve. */
    memset(reader, 0, offsetof(text_reader, batch) + offsetof(bkt_puzzle_batch, lines));
    reader->held.count = 0;
    reader->batch.options = *options;
    bkt_status status = take_input(reader, input, error);
    free(reader);
    return status;
}
