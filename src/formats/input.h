/* Text files as UTF-8 lines: the one place that opens, decodes and splits them. A byte order mark
 * is dropped, and LF, CRLF and CR all end a line. Memory does not grow with the number of lines.
 * Use one of the three ways of reading on an input. Text stays valid until the next read, and
 * BKT_SLACK bytes after it may be read. */
#ifndef BKT_FORMATS_INPUT_H
#define BKT_FORMATS_INPUT_H

#include "search/buffer.h"
#include "search/error.h"

/* The longest line, and the largest file that is read whole. A buffer that doubles finds a stream
 * too large before it outgrows 512 MB. */
#define BKT_MAX_LINE ((size_t)64 << 20)
#define BKT_MAX_FILE ((size_t)500 << 20)

typedef struct bkt_input bkt_input;

/* "-" is standard input. `encoding` is an iconv name, or NULL for UTF-8. */
bkt_status bkt_input_open(const char *path, const char *encoding, bkt_input **input,
                          bkt_error *error);

/* Reads from a copy of a file's bytes, or of UTF-8 text. */
bkt_status bkt_input_from_bytes(const char *name, bkt_text bytes, const char *encoding,
                                bkt_input **input, bkt_error *error);
bkt_status bkt_input_from_text(bkt_text text, bkt_input **input, bkt_error *error);
void bkt_input_close(bkt_input *input);

/* The path, for messages. */
const char *bkt_input_name(const bkt_input *input);

/* Gives the next line without its ending; line->data is NULL at the end. Lines that are not valid
 * text are errors. bkt_input_line_number is that line's, from 1. */
bkt_status bkt_input_line(bkt_input *input, bkt_text *line, bkt_error *error);
size_t bkt_input_line_number(const bkt_input *input);

/* Gives the whole file as valid text, each line ended by LF. */
bkt_status bkt_input_all(bkt_input *input, bkt_text *text, bkt_error *error);

/* For streams: gives the whole lines that have arrived, up to about 256 KB, each ended by LF, and
 * waits only if there are none. The size is 0 at the end. The caller counts lines, and gives
 * those that it does not understand to bkt_check_text. */
bkt_status bkt_input_block(bkt_input *input, bkt_text *lines, bkt_error *error);

/* Whether the next read would have to wait for a pipe or a person. */
bool bkt_input_would_wait(bkt_input *input);

/* The undecoded first bytes (at least 8, unless the file is shorter), and the undecoded whole,
 * for formats that may be binary. Peeking may come before any way of reading. */
bkt_status bkt_input_peek(bkt_input *input, bkt_text *bytes, bkt_error *error);
bkt_status bkt_input_bytes(bkt_input *input, bkt_text *bytes, bkt_error *error);

/* Fails, naming --encoding, unless the text is UTF-8 with no NUL. It starts on line `line`. */
bkt_status bkt_check_text(bkt_text text, size_t line, bkt_error *error);

/* Takes the first line off text from bkt_input_all or bkt_input_block. False if there is none. */
static inline bool bkt_take_line(bkt_text *text, bkt_text *line) {
    const char *end = text->size ? memchr(text->data, '\n', text->size) : NULL;
    if (!end)
        return false;
    *line = (bkt_text){text->data, (size_t)(end - text->data)};
    *text = (bkt_text){end + 1, text->size - line->size - 1};
    return true;
}

/* Without spaces and tabs at the end, or at both ends. */
bkt_text bkt_trim_end(bkt_text text);
bkt_text bkt_trim(bkt_text text);

/* Unlike isdigit, it takes any char and needs no table. */
static inline bool bkt_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Reads text that is all digits. False if it is not, or if the number does not fit. */
bool bkt_parse_number(bkt_text text, uint64_t *number);

#endif
