/* What `sudoku` and `latin` share: reading puzzles, and printing an answer for each. */
#ifndef CLI_PUZZLES_H
#define CLI_PUZZLES_H

#include "backtrack/latin.h"
#include "command.h"
#include "formats/sudoku/reader.h"

typedef struct cli_puzzles {
    cli_call *call;
    bkt_sudoku_shape shape; /* a size of 0 is taken from each puzzle */
    bkt_symbols symbols;
    bool all, rate, reduced;

    /* The rest starts as zero. */
    const char *source; /* the file that is being read */
    int code;           /* the gravest exit code so far */
    uint64_t unsolvable, multiple, invalid, clashes_named;
    bool only_boxes_clash;
} cli_puzzles;

/* Reads --symbols. */
int cli_puzzles_read_symbols(cli_puzzles *self);

/* Answers the puzzles of all operands, which are files or puzzles, or of standard input. */
int cli_puzzles_read(cli_puzzles *self);

/* These two print answers, and raise `code`. `lines` may be NULL. */
void cli_puzzles_answer(cli_puzzles *self, const bkt_read_puzzles *puzzles);
void cli_puzzles_answer_invalid(cli_puzzles *self);

static inline void cli_puzzles_raise(cli_puzzles *self, int code) {
    self->code = code > self->code ? code : self->code;
}

static inline bool cli_draws(const cli_call *call) {
    return call->format == BKT_FORMAT_PRETTY || call->format == BKT_FORMAT_SVG;
}

#endif
