/* A tree for Graphviz. */
#include "views/tree.h"

/* In a label Graphviz acts on backslashes and on HTML entities. */
static void append_label(bkt_buffer *out, bkt_text text) {
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '"' || text.data[i] == '\\')
            bkt_buffer_puts(out, "\\");
        bkt_buffer_append(out, text.data + i, 1);
        if (text.data[i] == '&')
            bkt_buffer_puts(out, "amp;");
    }
}

void bkt_tree_dot(const bkt_tree *tree, bkt_buffer *out) {
    static const char *const looks[] = {
        [BKT_NODE_BRANCH] = "shape=ellipse, color=\"#2b6cb0\", fillcolor=\"#e3eefa\"",
        [BKT_NODE_SOLUTION] = "shape=diamond, color=\"#1a7f37\", fillcolor=\"#b7ebc6\"",
        [BKT_NODE_PRUNED] = "shape=box, color=\"#c2362b\", fillcolor=\"#fdeceb\"",
    };
    bkt_buffer summary = {0};
    bkt_tree_summary(tree, &summary);
    out->failed |= summary.failed;
    bkt_buffer_puts(
        out, "digraph search {\n  graph [rankdir=LR, ordering=out, nodesep=0.3, ranksep=0.7, "
             "labelloc=t, labeljust=l, fontname=Helvetica, label=\"");
    append_label(out, bkt_buffer_text(&tree->title));
    bkt_buffer_puts(out, "\\l");
    append_label(out, bkt_buffer_text(&summary));
    bkt_buffer_free(&summary);
    bkt_buffer_puts(out, "\\l\"];\n  node [style=filled, width=0.25, height=0.25, fontsize=11, "
                         "fontname=Helvetica];\n  edge [arrowhead=none, fontsize=11, "
                         "fontname=Helvetica];\n");
    for (size_t i = 0; i < tree->count; i++) {
        const bkt_node *node = bkt_tree_node(tree, i);
        bkt_buffer_printf(out, "  n%zu [class=\"%s\", %s, label=\"", i, bkt_node_class(node->kind),
                          looks[node->kind]);
        append_label(out, bkt_text_of(bkt_tree_string(tree, node->note)));
        bkt_buffer_puts(out, "\"];\n");
        if (i == 0)
            continue;
        bkt_buffer_printf(out, "  n%u -> n%zu [%slabel=\"", node->parent, i,
                          node->kind == BKT_NODE_PRUNED ? "style=dashed, " : "");
        append_label(out, bkt_text_of(bkt_tree_string(tree, node->name)));
        bkt_buffer_puts(out, "\"];\n");
    }
    bkt_buffer_puts(out, "}\n");
}
