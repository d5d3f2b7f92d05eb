/* A recorded search tree, and its views. Each view appends a document, and leaves the buffer
 * failed if memory runs out. */
#ifndef BKT_VIEWS_TREE_H
#define BKT_VIEWS_TREE_H

#include "backtrack/trace.h"
#include "search/picture.h"
#include "search/problem.h"

typedef enum bkt_node_kind { BKT_NODE_BRANCH, BKT_NODE_SOLUTION, BKT_NODE_PRUNED } bkt_node_kind;

/* Nodes are in the order of the search, so any first few are a tree. */
typedef struct bkt_node {
    uint32_t parent, depth;
    bkt_node_kind kind;
    uint32_t name, note; /* strings: the choice; and the reason for refusing it, or the caption */
    size_t change;       /* where its change starts in `changes`, if it is not pruned */
} bkt_node;

/* A change turns the parent's picture into the node's. Its words are the fields below; then an
 * index, label, mark, region and shading for each entry that differs; then the line's new cells. */
enum {
    BKT_CHANGE_COLUMNS,
    BKT_CHANGE_STYLE,
    BKT_CHANGE_SIZE,
    BKT_CHANGE_STEPS_KEPT,
    BKT_CHANGE_ENTRIES,
    BKT_CHANGE_STEPS,
    BKT_CHANGE_HEADER,
    BKT_CHANGE_ENTRY_WORDS = 5,
};

typedef struct bkt_tree {
    bkt_buffer title, ending; /* text; the ending says why the tree is not whole */
    size_t count;
    bkt_buffer nodes, changes;
    bool has_pictures;

    /* Distinct strings of valid, printable UTF-8, numbered in order of first use. 0 is empty. */
    struct json_t *strings, *numbers;
} bkt_tree;

static inline const bkt_node *bkt_tree_node(const bkt_tree *tree, size_t index) {
    return (const bkt_node *)tree->nodes.data + index;
}

static inline bool bkt_tree_is_leaf(const bkt_tree *tree, size_t index) {
    return index + 1 == tree->count || bkt_tree_node(tree, index + 1)->parent != index;
}

/* Fills in a zeroed tree, which is to be cleared either way. With `thrifty`, large states cut the
 * tree short of `most_nodes`, so that recording takes about a second. */
bkt_status bkt_tree_record(bkt_tree *tree, const bkt_problem *problem, const bkt_options *options,
                           size_t most_nodes, bool thrifty, bkt_error *error);
void bkt_tree_cut(bkt_tree *tree, size_t count);
void bkt_tree_clear(bkt_tree *tree);
const char *bkt_tree_string(const bkt_tree *tree, uint32_t number);
const char *bkt_node_class(bkt_node_kind kind);

/* Such as "The plain search: 17 nodes, 2 solutions, 44 refused choices." */
void bkt_tree_summary(const bkt_tree *tree, bkt_buffer *out);

void bkt_tree_text(const bkt_tree *tree, bkt_buffer *out);
void bkt_tree_dot(const bkt_tree *tree, bkt_buffer *out);
void bkt_tree_svg(const bkt_tree *tree, bkt_buffer *out);
void bkt_tree_html(const bkt_tree *tree, bkt_buffer *out);

#endif
