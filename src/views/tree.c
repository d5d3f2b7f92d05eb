/* A recorded tree's own facts, and the public call that records and draws one. */
#include "views/tree.h"

#include <jansson.h>
#include <strings.h>

#include "search/error.h"
#include "views/terminal.h"

#define DEFAULT_BYTES 4900000

typedef struct view {
    const char *extension;
    void (*draw)(const bkt_tree *tree, bkt_buffer *out);
    size_t default_nodes;
} view;

/* A still picture of many more nodes is too large to read, or for Graphviz to lay out. */
static const view views[] = {
    [BKT_TRACE_HTML] = {".html", bkt_tree_html, 20000},
    [BKT_TRACE_SVG] = {".svg", bkt_tree_svg, 2000},
    [BKT_TRACE_DOT] = {".dot", bkt_tree_dot, 2000},
    [BKT_TRACE_TEXT] = {".txt", bkt_tree_text, 20000},
};
enum { VIEWS = sizeof views / sizeof *views };

const char *bkt_tree_string(const bkt_tree *tree, uint32_t number) {
    return json_string_value(json_array_get(tree->strings, number));
}

const char *bkt_node_class(bkt_node_kind kind) {
    static const char *const classes[] = {"branch", "solution", "pruned"};
    return classes[kind];
}

void bkt_tree_cut(bkt_tree *tree, size_t count) {
    tree->count = count;
    tree->ending.size = 0;
    bkt_buffer_printf(&tree->ending, "The picture is cut here; the search goes on.");
}

void bkt_tree_summary(const bkt_tree *tree, bkt_buffer *out) {
    size_t counts[3] = {0};
    for (size_t i = 0; i < tree->count; i++)
        counts[bkt_tree_node(tree, i)->kind]++;
    size_t solutions = counts[BKT_NODE_SOLUTION], pruned = counts[BKT_NODE_PRUNED];
    size_t nodes = tree->count - pruned;
    bkt_buffer_printf(out, "The plain search: %zu node%s, %zu solution%s, %zu refused choice%s.",
                      nodes, &"s"[nodes == 1], solutions, &"s"[solutions == 1], pruned,
                      &"s"[pruned == 1]);
    if (tree->ending.size)
        bkt_buffer_printf(out, " %.*s", (int)tree->ending.size, tree->ending.data);
}

void bkt_tree_clear(bkt_tree *tree) {
    bkt_buffer_free(&tree->title);
    bkt_buffer_free(&tree->ending);
    bkt_buffer_free(&tree->nodes);
    bkt_buffer_free(&tree->changes);
    json_decref(tree->strings);
    json_decref(tree->numbers);
}

bkt_status bkt_trace_format_of(const char *path, bkt_trace_format *format, bkt_error *error) {
    const char *extension = strrchr(path, '.');
    for (int i = 0; extension && i < VIEWS; i++)
        if (strcasecmp(extension, views[i].extension) == 0) {
            *format = (bkt_trace_format)i;
            return BKT_OK;
        }
    return bkt_fail_at(error, 0, "the name of a trace must end in .html, .svg, .dot or .txt");
}

static char *draw(bkt_tree *tree, const bkt_trace_options *trace) {
    bkt_buffer out = {.failed = tree->title.failed || tree->ending.failed};
    for (;;) {
        views[trace->format].draw(tree, &out);
        if (out.failed || trace->nodes || out.size <= DEFAULT_BYTES || tree->count == 1)
            break;
        bkt_tree_cut(tree, 1 + (size_t)(0.9 * DEFAULT_BYTES / out.size * (tree->count - 1)));
        out.size = 0;
    }
    if (out.failed || !bkt_buffer_append(&out, "", 1))
        bkt_buffer_free(&out);
    return out.data;
}

bkt_status bkt_trace(const bkt_problem *problem, const bkt_options *options,
                     const bkt_trace_options *trace, char **document, bkt_error *error) {
    *document = NULL;
    bkt_trace_options wishes = trace ? *trace : (bkt_trace_options){0};
    if ((unsigned)wishes.format >= VIEWS)
        return bkt_fail_at(error, 0, "there is no such format of trace");
    if (wishes.nodes > BKT_TRACE_MAX_NODES)
        return bkt_fail_at(error, 0, "the limit of a trace is %d nodes", BKT_TRACE_MAX_NODES);
    bkt_tree tree = {0};
    bkt_status status = bkt_tree_record(
        &tree, problem, options ? options : &(bkt_options){0},
        wishes.nodes ? wishes.nodes : views[wishes.format].default_nodes, !wishes.nodes, error);
    if (!status || (status == BKT_BAD_MODEL && tree.count)) {
        bkt_append_visible(&tree.title,
                           bkt_text_of(wishes.title ? wishes.title : problem->kind->name));
        *document = draw(&tree, &wishes);
        if (!*document)
            status = bkt_out_of_memory(error);
    }
    bkt_tree_clear(&tree);
    return status;
}
