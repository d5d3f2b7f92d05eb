#include "views/matches.h"

#include <inttypes.h>

#include "problems/sums/sums.h"
#include "views/terminal.h"

typedef struct table {
    const bkt_sums_terms *terms;
    int label_width, amount_width;
    bkt_buffer *out; /* NULL while measuring */
} table;

static void add_line(table *self, const char *label, int64_t amount) {
    char text[BKT_DECIMAL_CHARS];
    int label_width = (int)bkt_text_columns(bkt_text_of(label));
    int amount_width = (int)strlen(bkt_sums_write(self->terms, amount, text));
    self->label_width = (int)bkt_sums_max(self->label_width, label_width);
    self->amount_width = (int)bkt_sums_max(self->amount_width, amount_width);
    if (self->out)
        bkt_buffer_printf(self->out, "  %s%*s\n", label,
                          self->label_width - label_width + 2 + self->amount_width, text);
}

/* Repeats of an amount share a line. */
static void add_items(table *self, const bkt_sums_problem *problem, const bkt_batch *batch,
                      size_t row) {
    size_t length = bkt_batch_length(batch, row);
    for (size_t begin = 0, end = 0; begin < length; begin = end) {
        uint32_t index = bkt_batch_value(batch, row, begin);
        while (end < length && bkt_batch_value(batch, row, end) == index)
            end++;
        const char *label = problem->terms.distinct ? problem->labels[index] : "";
        char repeated[BKT_LABEL_SIZE];
        if (end - begin > 1) {
            snprintf(repeated, sizeof repeated, "%zu × %s", end - begin, problem->labels[index]);
            bkt_drop_cut_character(repeated);
            label = repeated;
        }
        add_line(self, label, (int64_t)(end - begin) * problem->terms.amounts[index]);
    }
}

static void add_totals(table *self, int64_t total) {
    add_line(self, "Total", total);
    add_line(self, "Difference", total - self->terms->target);
}

bool bkt_match_table(const bkt_problem *base, const bkt_batch *batch, size_t row, uint64_t number,
                     bool colour, bkt_buffer *out) {
    const bkt_sums_problem *problem = bkt_sums_of(base);
    size_t length = bkt_batch_length(batch, row);
    int64_t total = bkt_sums_total(problem, batch, row);
    table self = {.terms = &problem->terms};
    add_items(&self, problem, batch, row);
    add_totals(&self, total);

    self.out = out;
    bkt_buffer_printf(out, "%sMatch %" PRIu64 "%s, %zu item%s\n", colour ? "\033[1m" : "", number,
                      colour ? "\033[0m" : "", length, length == 1 ? "" : "s");
    add_items(&self, problem, batch, row);
    bkt_buffer_puts(out, "  ");
    for (int i = 0; i < self.label_width + 2 + self.amount_width; i++)
        bkt_buffer_puts(out, "─");
    bkt_buffer_puts(out, "\n");
    add_totals(&self, total);
    bkt_buffer_puts(out, "\n");
    return !out->failed;
}

typedef struct report {
    const bkt_sums_problem *problem;
    const bkt_sums_explanation *explanation;
    bkt_format format;
    bkt_buffer *out;
} report;

/* Of equal numbers a match takes the earliest, so it is the later copies that are in none. */
static void add_rows(const report *self, bkt_sums_role role, const char *heading, const char *key) {
    const bkt_sums_terms *terms = &self->problem->terms;
    bool json = self->format == BKT_FORMAT_JSONL, csv = self->format == BKT_FORMAT_CSV;
    size_t count = 0, copy = 0;
    if (!csv)
        bkt_buffer_printf(self->out, json ? ", \"%s\": [" : "%s:", json ? key : heading);
    for (uint32_t slot = 0; slot < terms->slot_count; slot++) {
        uint32_t index = terms->index[slot];
        bool same = slot && terms->amounts[index] == terms->amounts[terms->index[slot - 1]];
        copy = same && !terms->distinct ? copy + 1 : 1;
        if (self->explanation->roles[index] != role)
            continue;
        bkt_text label = bkt_text_of(self->problem->labels[index]);
        if (json) {
            bkt_buffer_puts(self->out, count ? ", " : "");
            bkt_append_json_string(self->out, label);
        } else if (csv) {
            bkt_buffer_printf(self->out, "%s,", key);
            bkt_append_csv_field(self->out, label);
            bkt_buffer_puts(self->out, ",\n");
        } else {
            bkt_buffer_printf(self->out, " %s", label.data);
            if (copy > 1)
                bkt_buffer_printf(self->out, " (copy %zu)", copy);
        }
        count++;
    }
    if (!csv)
        bkt_buffer_puts(self->out, json ? "]" : count ? "\n" : " (none)\n");
}

static void add_sizes(const report *self) {
    const bkt_sums_explanation *explanation = self->explanation;
    const bkt_sums_size *first = explanation->sizes, *end = first + explanation->size_count;
    int width = (int)bkt_sums_max((int64_t)strlen(explanation->count), 7);
    switch (self->format) {
    case BKT_FORMAT_JSONL:
        bkt_buffer_puts(self->out, "{\"sizes\": {");
        for (const bkt_sums_size *at = first; at < end; at++)
            bkt_buffer_printf(self->out, "%s\"%zu\": \"%s\"", at > first ? ", " : "", at->size,
                              at->count);
        bkt_buffer_puts(self->out, "}");
        break;
    case BKT_FORMAT_CSV:
        bkt_buffer_puts(self->out, "fact,subject,matches\n");
        for (const bkt_sums_size *at = first; at < end; at++)
            bkt_buffer_printf(self->out, "size,%zu,%s\n", at->size, at->count);
        bkt_buffer_printf(self->out, "count,,%s\n", explanation->count);
        break;
    default:
        bkt_buffer_printf(self->out, "items  %*s\n", width, "matches");
        for (const bkt_sums_size *at = first; at < end; at++)
            bkt_buffer_printf(self->out, "%5zu  %*s\n", at->size, width, at->count);
        bkt_buffer_printf(self->out, "  all  %*s\n", width, explanation->count);
    }
}

bool bkt_match_explanation(const bkt_problem *problem, const bkt_sums_explanation *explanation,
                           bkt_format format, bkt_buffer *out) {
    report self = {bkt_sums_of(problem), explanation, format, out};
    add_sizes(&self);
    if (explanation->size_count > 0 || format == BKT_FORMAT_JSONL) {
        add_rows(&self, BKT_SUMS_INCLUDED, "in every match", "in_all");
        add_rows(&self, BKT_SUMS_EXCLUDED, "in no match", "in_none");
    }
    bkt_buffer_puts(out, format == BKT_FORMAT_JSONL ? "}\n" : "");
    return !out->failed;
}
