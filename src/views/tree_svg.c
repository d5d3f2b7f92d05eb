/* A tree as SVG. It grows to the right with a row for each leaf, so labels of any length fit and
 * the search reads from the top down. All coordinates are whole, so no locale affects them. */
#include <stdlib.h>

#include "views/markup.h"
#include "views/tree.h"

enum { MARGIN = 16, HEADING = 88, ROW = 24, FONT = 12, ELBOW = 16, GAP = 14 };

static const char style[] =
    "text{font-size:12px;fill:#1f2328}.title{font-size:15px;font-weight:bold}"
    ".edge{fill:none;stroke:#8c959f}.note{fill:#57606a}"
    ".branch .mark{fill:#2b6cb0}.solution .mark{fill:#1a7f37}.solution .note{fill:#1a7f37}"
    ".pruned .mark{fill:none;stroke:#c2362b;stroke-width:2}.pruned .note{fill:#c2362b}"
    ".pruned .edge{stroke-dasharray:3 3}";

typedef struct layout {
    long *rows;    /* the y of each node */
    long *columns; /* the x of each depth */
    long width, height;
} layout;

static long width_of(bkt_text text) {
    return (long)(FONT * bkt_markup_width(text));
}

static long larger(long a, long b) {
    return a > b ? a : b;
}

static bkt_text leaf_note(const bkt_tree *tree, size_t index) {
    const bkt_node *node = bkt_tree_node(tree, index);
    const char *plain = node->kind == BKT_NODE_SOLUTION                 ? "solution"
                        : index + 1 == tree->count && tree->ending.size ? "…"
                                                                        : "dead end";
    return bkt_text_of(node->note ? bkt_tree_string(tree, node->note) : plain);
}

static void lay_out(const bkt_tree *tree, layout *plan) {
    plan->height = HEADING;
    size_t deepest = 0;
    for (size_t i = 0; i < tree->count; i++) {
        const bkt_node *node = bkt_tree_node(tree, i);
        long *column = &plan->columns[node->depth];
        *column = larger(*column, width_of(bkt_text_of(bkt_tree_string(tree, node->name))));
        deepest = node->depth > deepest ? node->depth : deepest;
        if (bkt_tree_is_leaf(tree, i))
            plan->rows[i] = plan->height += ROW;
    }
    plan->columns[0] = MARGIN + 6;
    for (size_t depth = 1; depth <= deepest; depth++)
        plan->columns[depth] += plan->columns[depth - 1] + ELBOW + GAP;

    /* Backwards, a node's last child comes first, and its first child just before the node. */
    for (size_t i = tree->count; i-- > 0;) {
        const bkt_node *node = bkt_tree_node(tree, i);
        long *own = &plan->rows[i];
        if (bkt_tree_is_leaf(tree, i))
            plan->width = larger(plan->width,
                                 plan->columns[node->depth] + GAP + width_of(leaf_note(tree, i)));
        else
            *own = (*own + plan->rows[i + 1]) / 2;
        if (i && plan->rows[node->parent] == 0)
            plan->rows[node->parent] = *own;
    }
}

static void draw_text(bkt_buffer *out, long x, long y, const char *class, bkt_text text) {
    bkt_buffer_printf(out, "<text x=\"%ld\" y=\"%ld\" class=\"%s\">", x, y, class);
    bkt_append_markup(out, text);
    bkt_buffer_puts(out, "</text>");
}

static void draw_mark(bkt_buffer *out, long x, long y, bkt_node_kind kind) {
    static const char *const shapes[] = {
        [BKT_NODE_BRANCH] = "m-5 0a5 5 0 0 0 10 0a5 5 0 0 0-10 0",
        [BKT_NODE_SOLUTION] = "m-8 0l8-8 8 8-8 8z",
        [BKT_NODE_PRUNED] = "m-4-4l8 8m0-8l-8 8",
    };
    bkt_buffer_printf(out, "<path class=\"mark\" d=\"M%ld %ld%s\"/>", x, y, shapes[kind]);
}

static void draw_node(const bkt_tree *tree, const layout *plan, size_t index, bkt_buffer *out) {
    const bkt_node *node = bkt_tree_node(tree, index);
    long x = plan->columns[node->depth], y = plan->rows[index];
    bkt_buffer_printf(out, "<g class=\"%s\">", bkt_node_class(node->kind));
    if (index) {
        long from = plan->columns[node->depth - 1];
        bkt_buffer_printf(out, "<path class=\"edge\" d=\"M%ld %ldh%dV%ldH%ld\"/>", from + 5,
                          plan->rows[node->parent], ELBOW - 9, y, x - 5);
        draw_text(out, from + ELBOW + 1, y - 5, "name",
                  bkt_text_of(bkt_tree_string(tree, node->name)));
    }
    draw_mark(out, x, y, node->kind);
    if (bkt_tree_is_leaf(tree, index))
        draw_text(out, x + GAP, y + 4, "note", leaf_note(tree, index));
    bkt_buffer_puts(out, "</g>\n");
}

static void draw_heading(const bkt_tree *tree, bkt_text summary, bkt_buffer *out) {
    static const char *const names[] = {"choice made", "solution", "choice refused"};
    draw_text(out, MARGIN, 28, "title", bkt_buffer_text(&tree->title));
    draw_text(out, MARGIN, 48, "note", summary);
    for (int kind = 0; kind < 3; kind++) {
        bkt_buffer_puts(out, "<g class=\"key ");
        bkt_buffer_printf(out, "%s\">", bkt_node_class((bkt_node_kind)kind));
        draw_mark(out, MARGIN + 6 + 115 * kind, 68, (bkt_node_kind)kind);
        draw_text(out, MARGIN + 20 + 115 * kind, 72, "name", bkt_text_of(names[kind]));
        bkt_buffer_puts(out, "</g>\n");
    }
}

void bkt_tree_svg(const bkt_tree *tree, bkt_buffer *out) {
    layout plan = {calloc(tree->count, sizeof(long)), calloc(tree->count, sizeof(long)), 0, 0};
    bkt_buffer summary = {0};
    bkt_tree_summary(tree, &summary);
    if (plan.rows && plan.columns && !summary.failed) {
        plan.width = MARGIN + larger(width_of(bkt_buffer_text(&summary)),
                                     width_of(bkt_buffer_text(&tree->title)) * 7 / 5);
        lay_out(tree, &plan);
        bkt_open_svg(out, plan.width + MARGIN, plan.height + MARGIN, style);
        draw_heading(tree, bkt_buffer_text(&summary), out);
        for (size_t i = 0; i < tree->count; i++)
            draw_node(tree, &plan, i, out);
        bkt_buffer_puts(out, "</svg>\n");
    } else {
        out->failed = true;
    }
    bkt_buffer_free(&summary);
    free(plan.rows);
    free(plan.columns);
}
