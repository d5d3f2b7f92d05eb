#include "formats/input.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8proc.h>

enum { READ_SIZE = 256 << 10, PEEK_SIZE = 8 };

struct bkt_input {
    char *name;
    int descriptor;     /* -1 for text in memory */
    size_t stated_size; /* of an ordinary file; else 0 */
    bool ended;
    bool decodes;
    iconv_t decoder;
    bkt_buffer raw;  /* read and not yet decoded */
    bkt_buffer text; /* decoded, with LF endings */
    size_t given;    /* bytes of `text` that the last read handed out */
    bool started, after_cr;
    bkt_text block; /* what bkt_input_line has not yet split */
    size_t line;
};

static bkt_status new_input(const char *name, const char *encoding, bkt_input **input,
                            bkt_error *error) {
    bkt_input *made = *input = calloc(1, sizeof *made);
    if (!made)
        return bkt_out_of_memory(error);
    made->descriptor = -1;
    made->name = strdup(name);
    if (!made->name)
        return bkt_out_of_memory(error);
    if (!encoding)
        return BKT_OK;
    made->decoder = iconv_open("UTF-8", encoding);
    made->decodes = (intptr_t)made->decoder != -1;
    if (!made->decodes && errno == ENOMEM)
        return bkt_out_of_memory(error);
    return made->decodes
               ? BKT_OK
               : bkt_fail_at(error, 0, "unknown encoding '%s'; `iconv -l` lists them", encoding);
}

static bkt_status keep_if_opened(bkt_status status, bkt_input **input) {
    if (status) {
        bkt_input_close(*input);
        *input = NULL;
    }
    return status;
}

bkt_status bkt_input_open(const char *path, const char *encoding, bkt_input **input,
                          bkt_error *error) {
    bool standard = strcmp(path, "-") == 0;
    bkt_status status = new_input(standard ? "standard input" : path, encoding, input, error);
    if (!status) {
        (*input)->descriptor =
            standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3) : open(path, O_RDONLY | O_CLOEXEC);
        struct stat file;
        if ((*input)->descriptor < 0 || fstat((*input)->descriptor, &file) != 0)
            status = bkt_fail_at(error, 0, "%s", strerror(errno));
        else if (S_ISREG(file.st_mode))
            (*input)->stated_size = (size_t)file.st_size;
    }
    return keep_if_opened(status, input);
}

bkt_status bkt_input_from_bytes(const char *name, bkt_text bytes, const char *encoding,
                                bkt_input **input, bkt_error *error) {
    bkt_status status = new_input(name, encoding, input, error);
    if (!status) {
        (*input)->ended = true;
        if (!bkt_buffer_append(&(*input)->raw, bytes.data, bytes.size))
            status = bkt_out_of_memory(error);
    }
    return keep_if_opened(status, input);
}

bkt_status bkt_input_from_text(bkt_text text, bkt_input **input, bkt_error *error) {
    return bkt_input_from_bytes("argument", text, NULL, input, error);
}

void bkt_input_close(bkt_input *input) {
    if (!input)
        return;
    if (input->descriptor >= 0)
        close(input->descriptor);
    if (input->decodes)
        iconv_close(input->decoder);
    bkt_buffer_free(&input->raw);
    bkt_buffer_free(&input->text);
    free(input->name);
    free(input);
}

const char *bkt_input_name(const bkt_input *input) {
    return input->name;
}

size_t bkt_input_line_number(const bkt_input *input) {
    return input->line;
}

static bkt_status read_more(bkt_input *input, bkt_buffer *into, bkt_error *error) {
    char *room = bkt_buffer_reserve(into, READ_SIZE);
    if (!room)
        return bkt_out_of_memory(error);
    ssize_t size;
    do
        size = read(input->descriptor, room, READ_SIZE);
    while (size < 0 && errno == EINTR);
    if (size < 0)
        return bkt_fail_at(error, 0, "%s", strerror(errno));
    into->size += (size_t)size;
    input->ended = size == 0;
    return BKT_OK;
}

static size_t count_lines(bkt_text text) {
    size_t count = 0;
    for (bkt_text line; bkt_take_line(&text, &line);)
        count++;
    return count;
}

/* Moves what it can from `raw` to `text`. */
static bkt_status decode(bkt_input *input, bkt_error *error) {
    char *from = input->raw.data;
    size_t left = input->raw.size, space = 4 * left;
    if (!input->decodes) {
        input->raw.size = 0;
        return bkt_buffer_append(&input->text, from, left) ? BKT_OK : bkt_out_of_memory(error);
    }
    char *to = bkt_buffer_reserve(&input->text, space);
    if (!to)
        return bkt_out_of_memory(error);
    bool stuck = iconv(input->decoder, &from, &left, &to, &space) == (size_t)-1 &&
                 (errno == EILSEQ || (errno == EINVAL && input->ended));
    input->text.size = (size_t)(to - input->text.data);
    memmove(input->raw.data, from, left);
    input->raw.size = left;
    return stuck ? bkt_fail_at(error, 0, "the text is not in the encoding that --encoding names")
                 : BKT_OK;
}

/* Some decoders hold a letter back until they see whether an accent follows it. */
static bkt_status finish_decoding(bkt_input *input, bkt_error *error) {
    char last[32], *to = last;
    size_t space = sizeof last;
    iconv(input->decoder, NULL, NULL, &to, &space);
    return bkt_buffer_append(&input->text, last, (size_t)(to - last)) ? BKT_OK
                                                                      : bkt_out_of_memory(error);
}

/* Turns CRLF and CR into LF, from `start` on. A CR ends its line at once, so that a line is never
 * held back to see what follows it. */
static void unify_endings(bkt_input *input, size_t start) {
    char *from = input->text.data + start, *to = from, *end = input->text.data + input->text.size;
    while (from < end) {
        if (input->after_cr && *from == '\n')
            from++;
        char *cr = memchr(from, '\r', (size_t)(end - from));
        size_t size = (size_t)((cr ? cr : end) - from);
        if (to != from)
            memmove(to, from, size);
        to += size;
        from += size;
        input->after_cr = cr != NULL;
        if (cr) {
            *to++ = '\n';
            from++;
        }
    }
    input->text.size = (size_t)(to - input->text.data);
}

static bool exhausted(const bkt_input *input) {
    return input->ended && input->raw.size == 0;
}

/* Appends what has arrived to `text`, and an LF at the end if the last line lacks one. */
static bkt_status advance(bkt_input *input, bkt_error *error) {
    bkt_buffer *text = &input->text;
    size_t start = text->size;
    bkt_status status = BKT_OK;
    bool peeked = !input->started && start == 0 && input->raw.size >= PEEK_SIZE;
    if (!input->ended && !peeked)
        status = read_more(input, input->decodes || input->raw.size ? &input->raw : text, error);
    if (!status && input->raw.size)
        status = decode(input, error);
    if (!status && input->decodes && exhausted(input))
        status = finish_decoding(input, error);
    if (status)
        return status;
    if (text->size > start)
        unify_endings(input, start);
    if (exhausted(input) && text->size && text->data[text->size - 1] != '\n' &&
        !bkt_buffer_append(text, "\n", 1))
        return bkt_out_of_memory(error);
    return BKT_OK;
}

static bkt_text hand_out(bkt_input *input, size_t size) {
    bkt_text text = {input->text.data ? input->text.data : "", size};
    input->given = size;
    if (!input->started && size >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0)
        text = (bkt_text){text.data + 3, size - 3};
    input->started = true;
    return text;
}

bkt_status bkt_input_block(bkt_input *input, bkt_text *lines, bkt_error *error) {
    bkt_buffer *text = &input->text;
    if (input->given) {
        text->size -= input->given;
        memmove(text->data, text->data + input->given, text->size);
        input->given = 0;
    }
    const char *last = NULL;
    while (!last && !exhausted(input)) {
        size_t start = text->size;
        if (start > BKT_MAX_LINE)
            return bkt_fail_at(error, 0, "a line is longer than the limit of %zu MB",
                               BKT_MAX_LINE >> 20);
        bkt_status status = advance(input, error);
        if (status)
            return status;
        if (text->size > start)
            last = memrchr(text->data + start, '\n', text->size - start);
    }
    *lines = hand_out(input, last ? (size_t)(last + 1 - text->data) : 0);
    return BKT_OK;
}

bkt_status bkt_input_line(bkt_input *input, bkt_text *line, bkt_error *error) {
    *line = (bkt_text){0};
    if (input->block.size == 0) {
        bkt_status status = bkt_input_block(input, &input->block, error);
        if (status)
            return status;
    }
    if (!bkt_take_line(&input->block, line))
        return BKT_OK;
    return bkt_check_text(*line, ++input->line, error);
}

static bkt_status check_file_size(const bkt_input *input, size_t read, bkt_error *error) {
    if (read <= BKT_MAX_FILE && input->stated_size <= BKT_MAX_FILE)
        return BKT_OK;
    return bkt_fail_at(error, 0, "the file is larger than the limit of %zu MB", BKT_MAX_FILE >> 20);
}

bkt_status bkt_input_all(bkt_input *input, bkt_text *text, bkt_error *error) {
    const bkt_buffer *all = &input->text;
    for (bool binary = false; !exhausted(input) && !binary;) {
        size_t start = all->size;
        bkt_status status = advance(input, error);
        if (status || (status = check_file_size(input, all->size, error)))
            return status;
        binary = all->size > start && memchr(all->data + start, '\0', all->size - start);
    }
    *text = hand_out(input, all->size);
    return bkt_check_text(*text, 1, error);
}

static bkt_status read_raw(bkt_input *input, size_t wanted, bkt_text *bytes, bkt_error *error) {
    while (!input->ended && input->raw.size < wanted) {
        bkt_status status = read_more(input, &input->raw, error);
        if (status ||
            (wanted > PEEK_SIZE && (status = check_file_size(input, input->raw.size, error))))
            return status;
    }
    *bytes = bkt_buffer_text(&input->raw);
    return BKT_OK;
}

bkt_status bkt_input_peek(bkt_input *input, bkt_text *bytes, bkt_error *error) {
    return read_raw(input, PEEK_SIZE, bytes, error);
}

bkt_status bkt_input_bytes(bkt_input *input, bkt_text *bytes, bkt_error *error) {
    return read_raw(input, SIZE_MAX, bytes, error);
}

bool bkt_input_would_wait(bkt_input *input) {
    struct pollfd watch = {.fd = input->descriptor, .events = POLLIN};
    return !input->ended && input->block.size == 0 && poll(&watch, 1, 0) == 0;
}

/* Whether eight bytes are all from 1 to 127. */
static bool plain_ascii(const char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return ((word | (word - 0x0101010101010101U)) & 0x8080808080808080U) == 0;
}

bkt_status bkt_check_text(bkt_text text, size_t line, bkt_error *error) {
    for (size_t at = 0; at < text.size;) {
        if (text.size - at >= 8 && plain_ascii(text.data + at)) {
            at += 8;
            continue;
        }
        utf8proc_int32_t point = (unsigned char)text.data[at];
        utf8proc_ssize_t size = point < 0x80
                                    ? 1
                                    : utf8proc_iterate((const utf8proc_uint8_t *)text.data + at,
                                                       (utf8proc_ssize_t)(text.size - at), &point);
        if (size <= 0 || point == 0)
            return bkt_fail_at(error, line + count_lines((bkt_text){text.data, at}),
                               "this is not UTF-8 text; name its encoding, as in "
                               "--encoding windows-1252 or --encoding utf-16");
        at += (size_t)size;
    }
    return BKT_OK;
}

bkt_text bkt_trim_end(bkt_text text) {
    while (text.size && (text.data[text.size - 1] == ' ' || text.data[text.size - 1] == '\t'))
        text.size--;
    return text;
}

bkt_text bkt_trim(bkt_text text) {
    while (text.size && (*text.data == ' ' || *text.data == '\t'))
        text = (bkt_text){text.data + 1, text.size - 1};
    return bkt_trim_end(text);
}

bool bkt_parse_number(bkt_text text, uint64_t *number) {
    *number = 0;
    for (size_t i = 0; i < text.size; i++) {
        unsigned digit = (unsigned)(text.data[i] - '0');
        if (digit > 9 || __builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, digit, number))
            return false;
    }
    return text.size > 0;
}
