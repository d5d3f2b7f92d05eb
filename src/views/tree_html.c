/* A tree as one page: the files in viewer/, around the tree as JSON. */
#include <jansson.h>

#include "views/markup.h"
#include "views/tree.h"

/* Embedded by the build. */
extern const char bkt_viewer_page[], bkt_viewer_style[], bkt_viewer_script[];

/* With every < escaped, no text can end the script element or open a comment in it. */
static int append_json(const char *bytes, size_t size, void *out) {
    for (size_t i = 0; i < size; i++)
        if (bytes[i] == '<' ? !bkt_buffer_puts(out, "\\u003c")
                            : !bkt_buffer_append(out, bytes + i, 1))
            return -1;
    return 0;
}

static size_t change_size(const uint32_t *change) {
    return BKT_CHANGE_HEADER + BKT_CHANGE_ENTRY_WORDS * change[BKT_CHANGE_ENTRIES] +
           change[BKT_CHANGE_STEPS];
}

/* Appends each node as its parent, kind, name, note and change. Returns how many strings it used.
 */
static size_t append_nodes(const bkt_tree *tree, bkt_buffer *out) {
    uint32_t last = 0;
    for (size_t i = 0; i < tree->count; i++) {
        const bkt_node *node = bkt_tree_node(tree, i);
        bkt_buffer_printf(out, "%s[%u,%d,%u,%u", i ? "," : "", node->parent, node->kind, node->name,
                          node->note);
        last = node->name > last ? node->name : last;
        last = node->note > last ? node->note : last;
        if (tree->has_pictures && node->kind != BKT_NODE_PRUNED) {
            const uint32_t *change = (const uint32_t *)tree->changes.data + node->change;
            for (size_t word = 0; word < change_size(change); word++)
                bkt_buffer_printf(out, ",%u", change[word]);
            for (size_t entry = 0; entry < change[BKT_CHANGE_ENTRIES]; entry++) {
                uint32_t label = change[BKT_CHANGE_HEADER + BKT_CHANGE_ENTRY_WORDS * entry + 1];
                last = label > last ? label : last;
            }
        }
        bkt_buffer_puts(out, "]");
    }
    return last + (size_t)1;
}

static void append_data(const bkt_tree *tree, bkt_buffer *out) {
    bkt_buffer_printf(out, "{\"whole\":%s,\"nodes\":[", tree->ending.size ? "false" : "true");
    size_t used = append_nodes(tree, out);
    bkt_buffer_puts(out, "],\"strings\":[");
    for (size_t i = 0; i < used; i++) {
        bkt_buffer_puts(out, i ? "," : "");
        if (json_dump_callback(json_array_get(tree->strings, i), append_json, out, JSON_ENCODE_ANY))
            out->failed = true;
    }
    bkt_buffer_puts(out, "]}");
}

static bool fills(const char *slot, const char *name) {
    return strncmp(slot + 2, name, strlen(name)) == 0;
}

void bkt_tree_html(const bkt_tree *tree, bkt_buffer *out) {
    bkt_buffer summary = {0};
    bkt_tree_summary(tree, &summary);
    out->failed |= summary.failed;
    const char *rest = bkt_viewer_page;
    for (const char *slot; (slot = strstr(rest, "{{")); rest = strstr(slot, "}}") + 2) {
        bkt_buffer_append(out, rest, (size_t)(slot - rest));
        if (fills(slot, "title"))
            bkt_append_markup(out, bkt_buffer_text(&tree->title));
        else if (fills(slot, "summary"))
            bkt_append_markup(out, bkt_buffer_text(&summary));
        else if (fills(slot, "data"))
            append_data(tree, out);
        else
            bkt_buffer_puts(out, fills(slot, "style") ? bkt_viewer_style : bkt_viewer_script);
    }
    bkt_buffer_puts(out, rest);
    bkt_buffer_free(&summary);
}
