/* A tree as indented text. */
#include <stdlib.h>

#include "views/tree.h"

/* Deeper lines give their depth as a number, so that the text grows only with the nodes. */
enum { DEEPEST_INDENT = 100 };

static void draw_line(const bkt_tree *tree, size_t index, const bool *open, bkt_buffer *out) {
    const bkt_node *node = bkt_tree_node(tree, index);
    for (size_t depth = 1; depth < node->depth && depth < DEEPEST_INDENT; depth++)
        bkt_buffer_puts(out, open[depth] ? "│  " : "   ");
    if (node->depth > DEEPEST_INDENT)
        bkt_buffer_printf(out, "[%u] ", node->depth);
    if (node->depth)
        bkt_buffer_puts(out, open[node->depth] ? "├─ " : "└─ ");
    bkt_buffer_puts(out, bkt_tree_string(tree, node->name));
    if (node->kind == BKT_NODE_PRUNED)
        bkt_buffer_printf(out, "  ✗ %s", bkt_tree_string(tree, node->note));
    else if (node->note)
        bkt_buffer_printf(out, "  (%s)", bkt_tree_string(tree, node->note));
    bkt_buffer_puts(out, node->kind == BKT_NODE_SOLUTION ? "  ✓ solution\n" : "\n");
}

void bkt_tree_text(const bkt_tree *tree, bkt_buffer *out) {
    bkt_buffer_append(out, tree->title.data, tree->title.size);
    bkt_buffer_puts(out, "\n");
    bkt_tree_summary(tree, out);
    bkt_buffer_puts(out, "\n\n");

    uint32_t *last_child = calloc(tree->count, sizeof *last_child);
    bool *open = calloc(tree->count, sizeof *open); /* by depth: siblings are still to come */
    out->failed |= !last_child || !open;
    for (size_t i = 1; !out->failed && i < tree->count; i++)
        last_child[bkt_tree_node(tree, i)->parent] = (uint32_t)i;
    for (size_t i = 0; !out->failed && i < tree->count; i++) {
        const bkt_node *node = bkt_tree_node(tree, i);
        open[node->depth] = last_child[node->parent] != i;
        draw_line(tree, i, open, out);
    }
    free(last_child);
    free(open);
}
