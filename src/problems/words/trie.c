/* Builds a trie in one pass over sorted words. The nodes along the last word are open; when a word
 * leaves one, its children are all known and go into the arrays together. */
#include <stdlib.h>

#include "problems/words/list.h"
#include "search/numbers.h"

enum { POINTS = 0x110000, MOST_SAMPLED = 8192 };

typedef struct entry {
    bkt_trie_node node;
    bkt_trie_label label;
} entry;

typedef struct open_node {
    entry entry;
    uint32_t children; /* where they start among the closed nodes */
    uint32_t bytes, letters;
    bool unusual; /* it has a rare child, or one for "q" */
} open_node;

/* Gives bits to the commonest code points in a sample of the words, then any that are over to the
 * plain letters. A poor choice costs only speed. */
static bool choose_common(bkt_word_list *list) {
    uint32_t *counts = calloc(POINTS, sizeof *counts);
    bkt_buffer seen = {0};
    for (uint32_t point = 'a'; counts && point <= 'z'; point++)
        counts[point] = bkt_buffer_append(&seen, &point, sizeof point);
    for (uint32_t word = 0; counts && word < list->count; word += list->count / MOST_SAMPLED + 1)
        for (const char *at = list->bytes.data + list->starts[word]; *at;) {
            uint32_t point;
            at += bkt_decode(at, &point);
            if (counts[point] == 0)
                bkt_buffer_append(&seen, &point, sizeof point);
            counts[point] += 2;
        }
    bool allocated = counts && !seen.failed;
    uint32_t *points = (uint32_t *)seen.data, count = (uint32_t)(seen.size / sizeof *points);
    for (; allocated && count && list->common_count < BKT_QU_BIT; count--) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < count; i++)
            best = counts[points[i]] > counts[points[best]] ? i : best;
        list->common[list->common_count++] = points[best];
        points[best] = points[count - 1];
    }
    qsort(list->common, list->common_count, sizeof *list->common, bkt_compare_uint32);
    memset(list->low_bits, BKT_RARE, sizeof list->low_bits);
    for (uint32_t bit = 0; bit < list->common_count && list->common[bit] < BKT_LOW_POINTS; bit++)
        list->low_bits[list->common[bit]] = (uint8_t)bit;
    free(counts);
    bkt_buffer_free(&seen);
    return allocated;
}

static inline void store(bkt_word_list *list, entry child) {
    list->nodes[list->node_count] = child.node;
    list->labels[list->node_count++] = child.label;
}

static void store_unusual(bkt_word_list *list, open_node *parent, const entry *children,
                          size_t count) {
    uint32_t after_qu = 0;
    for (size_t i = 0; i < count; i++) {
        if (bkt_trie_bit(list, children[i].label.point) == BKT_RARE)
            continue;
        store(list, children[i]);
        if (children[i].label.point == 'q')
            after_qu = bkt_trie_child(list, list->node_count - 1, 'u');
    }
    if (after_qu) {
        entry copy = {list->nodes[after_qu], list->labels[after_qu]};
        copy.label.point = BKT_QU_POINT;
        copy.label.last = false;
        list->ends_in_qu |= bkt_trie_length(list, after_qu) != 0;
        store(list, copy);
        parent->entry.node.bits |= 1U << BKT_QU_BIT;
    }
    for (size_t i = 0; i < count; i++)
        if (bkt_trie_bit(list, children[i].label.point) == BKT_RARE)
            store(list, children[i]);
}

/* Stores a node's children, which end at `top`, and puts the node in their place. */
static inline size_t close_node(bkt_word_list *list, open_node *node, entry *closed, size_t top,
                                uint32_t word) {
    if (top > node->children) {
        node->entry.node.link |= list->node_count << BKT_LENGTH_BITS;
        if (node->unusual)
            store_unusual(list, node, closed + node->children, top - node->children);
        else
            for (size_t i = node->children; i < top; i++)
                store(list, closed[i]);
        list->labels[list->node_count - 1].last = true;
        if (list->most_children < top - node->children)
            list->most_children = (uint32_t)(top - node->children);
    }
    node->entry.label.end = word;
    closed[node->children] = node->entry;
    return node->children + 1;
}

/* Makes room for so many more nodes, and a short cut beside each. */
static bool make_room(bkt_word_list *list, size_t more, size_t *capacity) {
    size_t needed = list->node_count + 2 * more;
    if (needed <= *capacity)
        return true;
    *capacity = needed + (*capacity ? *capacity / 2 : list->bytes.size / 3);
    bkt_trie_node *nodes = realloc(list->nodes, *capacity * sizeof *nodes);
    list->nodes = nodes ? nodes : list->nodes;
    bkt_trie_label *labels = realloc(list->labels, *capacity * sizeof *labels);
    list->labels = labels ? labels : list->labels;
    return nodes && labels;
}

static bool add_words(bkt_word_list *list, open_node *open, entry *closed) {
    const char *previous = "";
    size_t depth = 0, top = 0, capacity = 0;
    if (!make_room(list, 0, &capacity))
        return false;
    for (uint32_t word = 0; word < list->count; word++) {
        const char *text = list->bytes.data + list->starts[word];
        size_t shared = 0;
        while (text[shared] == previous[shared])
            shared++;
        for (; open[depth].bytes > shared; depth--)
            top = close_node(list, &open[depth], closed, top, word);
        for (uint32_t at = open[depth].bytes; text[at]; depth++) {
            uint32_t point;
            at += (uint32_t)bkt_decode(text + at, &point);
            unsigned bit = bkt_trie_bit(list, point);
            bool mark = bkt_is_mark(point);
            list->has_marks |= mark;
            if (bit == BKT_RARE)
                list->rare |= bkt_rare_flag(point);
            open[depth].entry.node.bits |= (uint32_t)((uint64_t)1 << bit);
            open[depth].unusual |= bit == BKT_RARE || point == 'q';
            open[depth + 1] = (open_node){.entry.label = {.point = point, .begin = word},
                                          .children = (uint32_t)top,
                                          .bytes = at,
                                          .letters = open[depth].letters + !mark};
        }
        uint32_t letters = open[depth].letters;
        open[depth].entry.node.link = letters < BKT_LONGEST_LENGTH ? letters : BKT_LONGEST_LENGTH;
        previous = text;
        if (!make_room(list, top + depth, &capacity))
            return false;
    }
    do
        top = close_node(list, &open[depth], closed, top, list->count);
    while (depth--);
    list->nodes[0] = closed[0].node;
    list->labels[0] = closed[0].label;
    return true;
}

bool bkt_trie_build(bkt_word_list *list) {
    list->node_count = 1;
    open_node *open = calloc(list->longest + 1, sizeof *open);
    entry *closed = calloc(list->count + 1, sizeof *closed);
    bool allocated = open && closed && choose_common(list) && add_words(list, open, closed);
    free(open);
    free(closed);
    return allocated;
}

bool bkt_trie_is_word(const bkt_word_list *list, uint32_t node, size_t min_length) {
    size_t letters = bkt_trie_length(list, node);
    if (letters < BKT_LONGEST_LENGTH || min_length <= letters)
        return letters >= min_length;
    letters = 0;
    for (const char *at = bkt_list_text(list, list->labels[node].begin).data; *at;) {
        uint32_t point;
        at += bkt_decode(at, &point);
        letters += !bkt_is_mark(point);
    }
    return letters >= min_length;
}
