#include "formats/dlx.h"

#include <stdio.h>
#include <stdlib.h>

#include "formats/names.h"

typedef struct {
    bkt_dlx *dlx;
    bkt_error *error;
    size_t line, item_line;
    bkt_names items, colours;
    uint32_t primaries;
    /* Each has a place for every item, which is as many as an option can hold. */
    uint32_t *seen_in; /* the number, from 1, of the latest option with the item */
    uint32_t *option_items, *option_colours;
} reader;

/* The bytes of blank at the start: a space, a tab, or the no-break space of text from the web. */
static size_t blank_size(const char *at, const char *end) {
    if (*at == ' ' || *at == '\t')
        return 1;
    return *at == '\xC2' && at + 1 < end && at[1] == '\xA0' ? 2 : 0;
}

static bool take_word(bkt_text *line, bkt_text *word) {
    const char *at = line->data;
    const char *end = at + line->size;
    while (at < end && blank_size(at, end))
        at += blank_size(at, end);
    word->data = at;
    while (at < end && !blank_size(at, end))
        at++;
    word->size = (size_t)(at - word->data);
    *line = (bkt_text){at, (size_t)(end - at)};
    return word->size > 0;
}

/* Cuts text at the first mark, if it has one, and gives what follows the mark. */
static bool cut(bkt_text *text, char mark, bkt_text *rest) {
    for (size_t k = 0; k < text->size; k++) {
        if (text->data[k] == mark) {
            *rest = (bkt_text){text->data + k + 1, text->size - k - 1};
            text->size = k;
            return true;
        }
    }
    return false;
}

static bool has(bkt_text text, char mark) {
    return memchr(text.data, mark, text.size) != NULL;
}

static bkt_status refuse(const reader *r, bkt_text item, const char *fault) {
    char name[100];
    size_t size = item.size < sizeof name ? item.size : sizeof name - 1;
    memcpy(name, item.data, size);
    name[size] = '\0';
    bkt_drop_cut_character(name);
    return bkt_fail_at(r->error, r->line, "item '%s%s' %s", name, size < item.size ? "..." : "",
                       fault);
}

/* The builder knows no lines. */
static bkt_status locate(const reader *r, bkt_status status) {
    if (status == BKT_BAD_INPUT && r->error)
        r->error->line = r->line;
    return status;
}

static bkt_status read_item(reader *r, bkt_text word, bool secondary) {
    bkt_text name = word;
    bkt_text low_text = word;
    uint64_t low = 1;
    uint64_t high = 1;
    if (cut(&low_text, '|', &name)) {
        bkt_text high_text = low_text;
        cut(&low_text, ':', &high_text);
        if (!bkt_parse_number(low_text, &low) || !bkt_parse_number(high_text, &high) || !name.size)
            return refuse(r, word,
                          "is neither V|name nor U:V|name; the '|' before the secondary items "
                          "needs a space before it");
        if (secondary)
            return refuse(r, word, "is secondary, so it takes no bounds");
        if (low > high)
            return refuse(r, word, "has its lower bound above its upper bound");
    }
    if (has(name, ':') || has(name, '|'))
        return refuse(r, word, "has ':' or '|' in its name; the first line must name the items");
    uint32_t count = r->items.count;
    if (bkt_names_add(&r->items, name) == BKT_NO_NAME)
        return bkt_out_of_memory(r->error);
    if (r->items.count == count)
        return refuse(r, name, "is named twice");
    if (secondary)
        return locate(r, bkt_cover_add_secondary(r->dlx->cover, 1, r->error));
    r->primaries++;
    /* No cover has so many options, so larger bounds mean the same. */
    low = low < UINT32_MAX ? low : UINT32_MAX;
    high = high < UINT32_MAX ? high : UINT32_MAX;
    return locate(r, bkt_cover_add_primary(r->dlx->cover, 1, low, high, r->error));
}

static bkt_status read_items(reader *r, bkt_text line) {
    bool secondary = false;
    r->item_line = r->line;
    for (bkt_text word; take_word(&line, &word);) {
        /* As in Knuth's programs, the first secondary item may touch the bar. */
        bool bar = word.data[0] == '|';
        word = (bkt_text){word.data + bar, word.size - bar};
        if (bar && secondary)
            return bkt_fail_at(r->error, r->line, "the line of items has a second '|'");
        secondary |= bar;
        bkt_status status = word.size ? read_item(r, word, secondary) : BKT_OK;
        if (status != BKT_OK)
            return status;
    }
    size_t count = r->items.count;
    r->seen_in = calloc(3 * count + 1, sizeof *r->seen_in);
    if (!r->seen_in)
        return bkt_out_of_memory(r->error);
    r->option_items = r->seen_in + count;
    r->option_colours = r->option_items + count;
    return BKT_OK;
}

static bkt_status refuse_unknown(const reader *r, bkt_text name) {
    char fault[200];
    const char *hint = "";
    if (has(name, ',') || has(name, ';'))
        hint = "; spaces separate items, not commas or semicolons";
    else if (r->dlx->option_count == 0)
        hint = "; start a title or comment with '|'";
    snprintf(fault, sizeof fault, "is not among the items on line %zu%s", r->item_line, hint);
    return refuse(r, name, fault);
}

static bkt_status read_option(reader *r, bkt_text line) {
    bkt_dlx *dlx = r->dlx;
    bkt_text label = bkt_trim(line);
    size_t count = 0;
    bool idle = true;
    for (bkt_text name, colour; take_word(&line, &name); count++) {
        bool coloured = cut(&name, ':', &colour);
        uint32_t item = bkt_names_find(&r->items, name);
        if (item == BKT_NO_NAME)
            return refuse_unknown(r, name);
        if (r->seen_in[item] == dlx->option_count + 1)
            return refuse(r, name, "appears twice in this option");
        if (coloured && item < r->primaries)
            return refuse(r, name, "is primary, so it takes no colour");
        if (coloured && !colour.size)
            return refuse(r, name, "has no colour after its ':'");
        r->seen_in[item] = dlx->option_count + 1;
        r->option_items[count] = item;
        r->option_colours[count] = coloured ? bkt_names_add(&r->colours, colour) + 1 : 0;
        if (coloured && r->option_colours[count] == 0)
            return bkt_out_of_memory(r->error);
        idle &= item >= r->primaries;
    }
    if (idle && dlx->idle_count++ == 0)
        dlx->idle_line = r->line;
    dlx->option_count++;
    bkt_status status =
        bkt_cover_add_option(dlx->cover, r->option_items, r->option_colours, count, r->error);
    if (status != BKT_OK)
        return locate(r, status);
    return bkt_cover_label_option(dlx->cover, label.data, label.size, r->error);
}

static bool is_comment(bkt_text line) {
    bkt_text word;
    return !take_word(&line, &word) || word.data[0] == '|' ||
           (word.size >= 2 && memcmp(word.data, "//", 2) == 0);
}

bkt_status bkt_dlx_read(bkt_input *input, bkt_dlx *dlx, bkt_error *error) {
    *dlx = (bkt_dlx){.cover = bkt_cover_new()};
    reader r = {.dlx = dlx, .error = error};
    bkt_text line;
    bkt_status status = BKT_OK;
    while (status == BKT_OK && (status = bkt_input_line(input, &line, error)) == BKT_OK &&
           line.data) {
        r.line = bkt_input_line_number(input);
        if (!is_comment(line))
            status = r.seen_in ? read_option(&r, line) : read_items(&r, line);
    }
    if (status == BKT_OK && !r.seen_in)
        status = bkt_fail(error, BKT_BAD_INPUT, "there is no line that names the items");
    bkt_names_free(&r.items);
    bkt_names_free(&r.colours);
    free(r.seen_in);
    return status;
}
