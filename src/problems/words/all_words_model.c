/* The plain search for a list: spell a word letter by letter, with the letters that some word of
 * the list has next, for as long as what is spelled is on the board. Each word is met once, however
 * many paths it has. A choice is a node of the trie. */
#include <stdlib.h>

#include "problems/words/all_words.h"
#include "problems/words/finder.h"

typedef struct spelling {
    const bkt_all_words *words;
    uint32_t size;
    struct {
        uint32_t node, bytes;
    } steps[]; /* the first is the root */
} spelling;

static void *open_spelling(void *user) {
    const bkt_all_words *words = user;
    spelling *word = calloc(1, sizeof *word + (words->list->longest + 1) * sizeof *word->steps);
    if (word)
        word->words = words;
    return word;
}

static bkt_text spelled(const spelling *word) {
    const bkt_word_list *list = word->words->list;
    uint32_t first = list->labels[word->steps[word->size].node].begin;
    return (bkt_text){word->size ? bkt_list_text(list, first).data : "",
                      word->steps[word->size].bytes};
}

/* In the order of the words, which is not that of the nodes. */
static size_t choices(void *state, bkt_choice *nodes) {
    const spelling *word = state;
    const bkt_word_list *list = word->words->list;
    size_t count = 0;
    uint32_t node = bkt_trie_first_child(list, word->steps[word->size].node);
    for (; node; node = bkt_trie_sibling(list, node)) {
        if (list->labels[node].point == BKT_QU_POINT)
            continue;
        size_t at = count++;
        for (; at && list->labels[nodes[at - 1]].point > list->labels[node].point; at--)
            nodes[at] = nodes[at - 1];
        nodes[at] = node;
    }
    return count;
}

static void name(void *state, bkt_choice node, char *text) {
    uint32_t point = ((const spelling *)state)->words->list->labels[node].point;
    *text = '\0';
    bkt_encode(&point, 1, text, BKT_LABEL_SIZE);
}

static void apply(void *state, bkt_choice node) {
    spelling *word = state;
    char text[BKT_LABEL_SIZE];
    name(word, node, text);
    word->steps[word->size + 1].node = node;
    word->steps[word->size + 1].bytes = word->steps[word->size].bytes + (uint32_t)strlen(text);
    word->size++;
}

static void undo(void *state, bkt_choice node) {
    (void)node;
    ((spelling *)state)->size--;
}

static bool on_board(const spelling *word, bool open_ended) {
    uint32_t cells;
    return bkt_find_first(&word->words->tiles, &word->words->play, spelled(word), open_ended, NULL,
                          NULL, &cells) &&
           cells;
}

static bool refuse(void *state, bkt_choice node, char *reason) {
    apply(state, node);
    bool absent = !on_board(state, true);
    undo(state, node);
    if (absent && reason)
        snprintf(reason, BKT_LABEL_SIZE, "not on the board");
    return absent;
}

static bool solved(void *state) {
    const spelling *word = state;
    return bkt_trie_is_word(word->words->list, word->steps[word->size].node,
                            word->words->play.min_length) &&
           on_board(word, false);
}

static size_t row(void *state, uint32_t *number) {
    const spelling *word = state;
    *number = word->words->list->labels[word->steps[word->size].node].begin;
    return 1;
}

static void describe(void *state, bkt_picture *picture) {
    const spelling *word = state;
    bkt_all_words_draw(word->words, spelled(word), true, picture);
}

bkt_model bkt_all_words_model(const bkt_all_words *words) {
    return (bkt_model){.open = open_spelling,
                       .close = free,
                       .choices = choices,
                       .apply = apply,
                       .undo = undo,
                       .solved = solved,
                       .refuse = refuse,
                       .row = row,
                       .name = name,
                       .describe = describe,
                       .max_choices = words->list->most_children + 1,
                       .max_row = 1};
}
