/* A word list: its words in order, and a trie of their code points. */
#ifndef BKT_WORDS_LIST_H
#define BKT_WORDS_LIST_H

#include "problems/words/tiles.h"

/* The commonest code points each have a bit, in rising order; the others are rare. The last bit is
 * a short cut over "q" and then "u", to a copy of the node there, so that a "qu" tile is one step.
 */
enum { BKT_QU_BIT = 31, BKT_RARE = 32, BKT_LENGTH_BITS = 4, BKT_LONGEST_LENGTH = 15 };

/* Node 0 is the root. A node's children lie side by side: those with bits in order, then the rare.
 */
typedef struct bkt_trie_node {
    uint32_t bits; /* of its children */
    uint32_t link; /* its first child, above the letters in its word: 0 for none, at most 15 */
} bkt_trie_node;

/* The rest of a node, apart so that scoring does not read it. */
typedef struct bkt_trie_label {
    uint32_t point : 31, last : 1; /* the code point that leads here; whether no sibling follows */
    uint32_t begin, end;           /* the words below; its own, if it has one, is the first */
} bkt_trie_label;

#define BKT_QU_POINT 0x110000U

/* The Latin, Greek, Cyrillic, Hebrew and Arabic alphabets lie below this. */
enum { BKT_LOW_POINTS = 0x800 };

struct bkt_word_list {
    bkt_buffer bytes; /* the words, each ended by a NUL */
    uint32_t *starts;
    uint32_t count;
    size_t longest; /* in bytes */
    bool has_marks;
    bool ends_in_qu; /* some word does, and so has two nodes */

    uint32_t common[BKT_QU_BIT], common_count;
    uint8_t low_bits[BKT_LOW_POINTS]; /* by code point */
    uint64_t rare;                    /* has bkt_rare_flag of each rare code point in the words */
    bkt_trie_node *nodes;
    bkt_trie_label *labels;
    uint32_t node_count, most_children;
};

/* Sorts a list that has only its folded words, drops repeats, and builds the trie, which the second
 * does alone. False if there is no memory. */
bool bkt_list_prepare(bkt_word_list *list);
bool bkt_trie_build(bkt_word_list *list);

static inline bkt_text bkt_list_text(const bkt_word_list *list, uint32_t word) {
    return bkt_text_of(list->bytes.data + list->starts[word]);
}

static inline unsigned bkt_trie_bit(const bkt_word_list *list, uint32_t point) {
    if (point < BKT_LOW_POINTS)
        return list->low_bits[point];
    for (unsigned bit = 0; bit < list->common_count; bit++)
        if (list->common[bit] == point)
            return bit;
    return BKT_RARE;
}

static inline uint64_t bkt_rare_flag(uint32_t point) {
    return (uint64_t)1 << point % 64;
}

/* These give 0 for none. */
static inline uint32_t bkt_trie_first_child(const bkt_word_list *list, uint32_t node) {
    return list->nodes[node].link >> BKT_LENGTH_BITS;
}

static inline uint32_t bkt_trie_sibling(const bkt_word_list *list, uint32_t node) {
    return list->labels[node].last ? 0 : node + 1;
}

/* Has no branch. A bit from BKT_RARE up to 63 has no child. */
static inline uint32_t bkt_trie_child_by_bit(const bkt_word_list *list, uint32_t node,
                                             unsigned bit) {
    uint64_t bits = list->nodes[node].bits;
    uint32_t before = (uint32_t)__builtin_popcountll(bits & (((uint64_t)1 << bit) - 1));
    return (bkt_trie_first_child(list, node) + before) & -(uint32_t)(bits >> bit & 1);
}

static inline uint32_t bkt_trie_child(const bkt_word_list *list, uint32_t node, uint32_t point) {
    unsigned bit = bkt_trie_bit(list, point);
    if (bit != BKT_RARE)
        return bkt_trie_child_by_bit(list, node, bit);
    uint32_t child = bkt_trie_first_child(list, node);
    while (child && list->labels[child].point != point)
        child = bkt_trie_sibling(list, child);
    return child;
}

static inline unsigned bkt_trie_length(const bkt_word_list *list, uint32_t node) {
    return list->nodes[node].link & BKT_LONGEST_LENGTH;
}

/* Whether a node is a word of at least that many letters. */
bool bkt_trie_is_word(const bkt_word_list *list, uint32_t node, size_t min_length);

void bkt_list_fingerprint(const bkt_word_list *list, bkt_fingerprint *fingerprint);

#endif
