/* Reads, folds and sorts a word list. */
#include "problems/words/list.h"

#include <endian.h>
#include <stdlib.h>

/* What is dropped around a word, so that a spreadsheet's one column reads as plain lines. */
static bool is_padding(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == ',' || byte == ';' || byte == '"';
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
    size_t phrases,
        first_phrase; /* lines with columns or spaces inside, and the number of the first */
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
    for (size_t i = 0; i < line.size; i++) {
        if (line.data[i] == '\0')
            return bkt_fail_at(error, number, "this is not UTF-8 text");
        phrase |= is_padding(line.data[i]) || line.data[i] == '/' || line.data[i] == '|';
    }
    if (phrase && reader->phrases++ == 0)
        reader->first_phrase = number;
    bkt_status status = bkt_fold(line, &list->bytes, error);
    if (status && error)
        error->line = number;
    return status;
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
            const char *end = memchr(line, '\n', rest);
            size = end ? (size_t)(end - line) : rest;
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

/* The order of UTF-8 bytes is the order of code points. */
static int compare_words(const void *a, const void *b, void *bytes) {
    return strcmp((const char *)bytes + *(const uint32_t *)a,
                  (const char *)bytes + *(const uint32_t *)b);
}

static void sort_words(bkt_word_list *list) {
    uint32_t *starts = list->starts, kept = 1;
    while (kept < list->count &&
           compare_words(starts + kept - 1, starts + kept, list->bytes.data) < 0)
        kept++;
    if (kept >= list->count)
        return;
    qsort_r(starts, list->count, sizeof *starts, compare_words, list->bytes.data);
    kept = 1;
    for (uint32_t word = 1; word < list->count; word++)
        if (compare_words(starts + kept - 1, starts + word, list->bytes.data) != 0)
            starts[kept++] = starts[word];
    list->count = kept;
}

static bkt_status build(bkt_word_list *list, bkt_text text, bkt_error *error) {
    reader reader = {0};
    bkt_status status =
        text.size <= BKT_MAX_WORD_LIST_BYTES ? read_words(list, &reader, text, error) : BKT_OK;
    list->starts = (uint32_t *)reader.starts.data;
    list->count = (uint32_t)(reader.starts.size / sizeof(uint32_t));
    if (status)
        return status;
    if (text.size > BKT_MAX_WORD_LIST_BYTES || list->bytes.size > BKT_MAX_WORD_LIST_BYTES)
        return bkt_fail_at(error, 0, "the word list is larger than the limit of %d MB",
                           BKT_MAX_WORD_LIST_BYTES >> 20);
    sort_words(list);
    return bkt_trie_build(list) ? BKT_OK : bkt_out_of_memory(error);
}

bkt_status bkt_word_list_new(const char *text, size_t size, bkt_word_list **list,
                             bkt_error *error) {
    *list = calloc(1, sizeof **list);
    bkt_status status =
        *list ? build(*list, (bkt_text){text, size}, error) : bkt_out_of_memory(error);
    if (status) {
        bkt_word_list_free(*list);
        *list = NULL;
    }
    return status;
}

void bkt_word_list_free(bkt_word_list *list) {
    if (!list)
        return;
    bkt_buffer_free(&list->bytes);
    free(list->starts);
    free(list->nodes);
    free(list->labels);
    free(list);
}

size_t bkt_word_list_size(const bkt_word_list *list) {
    return list->count;
}

const char *bkt_word_list_word(const bkt_word_list *list, size_t number) {
    return number < list->count ? list->bytes.data + list->starts[number] : NULL;
}

void bkt_list_fingerprint(const bkt_word_list *list, bkt_fingerprint *fingerprint) {
    bkt_fingerprint_number(fingerprint, list->count);
    for (uint32_t word = 0; word < list->count; word++)
        bkt_fingerprint_bytes(fingerprint, bkt_list_text(list, word).data,
                              bkt_list_text(list, word).size);
}
