/* Word lists, with one word a line. */
#include <endian.h>
#include <stdlib.h>

#include "formats/words.h"
#include "problems/words/list.h"

/* What is dropped around a word, so that a spreadsheet's one column reads as plain lines. */
static bool is_padding(char byte) {
    return byte == ' ' || byte == '\t' || byte == ',' || byte == ';' || byte == '"';
}

/* The length of the small ASCII letters that start the text, judged eight at a time. */
static size_t plain_run(const char *text, size_t size) {
    const uint64_t each = 0x0101010101010101U;
    size_t at = 0;
    for (uint64_t bytes; at + sizeof bytes <= size; at += sizeof bytes) {
        memcpy(&bytes, text + at, sizeof bytes);
        uint64_t low = le64toh(bytes) & 0x7F * each;
        uint64_t others =
            (~(low + (0x80 - 'a') * each) | (low + (0x7F - 'z') * each) | le64toh(bytes)) &
            0x80 * each;
        if (others)
            return at + (size_t)__builtin_ctzll(others) / 8;
    }
    return at;
}

typedef struct reader {
    bkt_buffer starts;
    size_t phrases;      /* lines with columns or spaces inside */
    size_t first_phrase; /* its line */
} reader;

/* Also drops no-break spaces, which come with text copied from a page. */
static bkt_text without_padding(bkt_text line) {
    static const char no_break[] = "\xC2\xA0";
    for (;;)
        if (line.size && is_padding(line.data[line.size - 1]))
            line.size--;
        else if (line.size && is_padding(*line.data))
            line = (bkt_text){line.data + 1, line.size - 1};
        else if (line.size >= 2 && memcmp(line.data + line.size - 2, no_break, 2) == 0)
            line.size -= 2;
        else if (line.size >= 2 && memcmp(line.data, no_break, 2) == 0)
            line = (bkt_text){line.data + 2, line.size - 2};
        else
            return line;
}

static bkt_status add_line(bkt_word_list *list, reader *reader, bkt_text line, size_t number,
                           bkt_error *error) {
    line = without_padding(line);
    bool phrase = false;
    for (size_t i = 0; i < line.size; i++)
        phrase |= is_padding(line.data[i]) || line.data[i] == '/' || line.data[i] == '|';
    if (phrase && reader->phrases++ == 0)
        reader->first_phrase = number;
    return bkt_fold(line, &list->bytes, error);
}

static bkt_status read_words(bkt_word_list *list, reader *reader, bkt_text text, bkt_error *error) {
    enum { SHORT_WORD = 32 };
    if (!bkt_buffer_reserve(&list->bytes, text.size + 1))
        return bkt_out_of_memory(error);
    for (size_t at = 0, number = 1; at < text.size; number++) {
        const char *line = text.data + at;
        size_t rest = text.size - at, size = plain_run(line, rest);
        uint32_t start = (uint32_t)list->bytes.size;
        if (size < SHORT_WORD && SHORT_WORD <= rest && line[size] == '\n') {
            char *out = bkt_buffer_extend(&list->bytes, size);
            if (out)
                memcpy(out, line, SHORT_WORD);
        } else {
            size = (size_t)((const char *)memchr(line, '\n', rest) - line);
            bkt_status status = add_line(list, reader, (bkt_text){line, size}, number, error);
            if (status)
                return status;
        }
        at += size + 1;
        size = list->bytes.size - start;
        if (size > BKT_MAX_WORD_LETTERS)
            return bkt_fail_at(error, number, "the line is longer than the limit of %d bytes",
                               BKT_MAX_WORD_LETTERS);
        list->longest = size > list->longest ? size : list->longest;
        if (size && (!bkt_buffer_append(&list->bytes, "", 1) ||
                     !bkt_buffer_append(&reader->starts, &start, sizeof start)))
            break;
    }
    if (list->bytes.failed || !bkt_buffer_reserve(&reader->starts, 0) || reader->starts.failed)
        return bkt_out_of_memory(error);
    if (2 * reader->phrases > reader->starts.size / sizeof(uint32_t))
        return bkt_fail_at(error, reader->first_phrase,
                           "most lines have several words or columns; give one word a line");
    return BKT_OK;
}

static bkt_status check_size(size_t size, bkt_error *error) {
    if (size <= BKT_MAX_WORD_LIST_BYTES)
        return BKT_OK;
    return bkt_fail_at(error, 0, "the word list is larger than the limit of %d MB",
                       BKT_MAX_WORD_LIST_BYTES >> 20);
}

static bkt_status fill(bkt_word_list *list, bkt_input *input, bkt_error *error) {
    bkt_text text;
    bkt_status status = bkt_input_all(input, &text, error);
    if (status || (status = check_size(text.size, error)))
        return status;
    reader reader = {0};
    status = read_words(list, &reader, text, error);
    list->starts = (uint32_t *)reader.starts.data;
    list->count = (uint32_t)(reader.starts.size / sizeof(uint32_t));
    if (status || (status = check_size(list->bytes.size, error))) /* folding may lengthen it */
        return status;
    return bkt_list_prepare(list) ? BKT_OK : bkt_out_of_memory(error);
}

bkt_status bkt_word_list_read(bkt_input *input, bkt_word_list **list, bkt_error *error) {
    *list = calloc(1, sizeof **list);
    bkt_status status = *list ? fill(*list, input, error) : bkt_out_of_memory(error);
    if (status) {
        bkt_word_list_free(*list);
        *list = NULL;
    }
    return status;
}

bkt_status bkt_word_list_new(const char *text, size_t size, bkt_word_list **list,
                             bkt_error *error) {
    *list = NULL;
    bkt_input *input = NULL;
    bkt_status status = check_size(size, error);
    if (!status && !(status = bkt_input_from_text((bkt_text){text, size}, &input, error)))
        status = bkt_word_list_read(input, list, error);
    bkt_input_close(input);
    return status;
}
