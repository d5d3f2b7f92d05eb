#include "problems/words/list.h"

#include <stdlib.h>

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

bool bkt_list_prepare(bkt_word_list *list) {
    sort_words(list);
    return bkt_trie_build(list);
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
