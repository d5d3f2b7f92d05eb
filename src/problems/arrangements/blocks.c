#include "problems/arrangements/blocks.h"

#include <stdlib.h>

enum { SHORT = 16, MEDIUM = 32, LONG = 64 };

/* Copies a fixed number of bytes for each part of a row, and lets the next part overwrite what was
 * too much. A size of 0 copies exactly. The sizes are constants, so the copies are single moves. */
static inline __attribute__((always_inline)) void
write_rows(const bkt_rows *rows, char *out, size_t prefix_copy, size_t ending_copy) {
    const bkt_text prefix = rows->prefix;
    const bkt_block endings = rows->endings;
    char held[LONG];
    memcpy(held, prefix.data, prefix_copy);
    size_t start = endings.starts[0], shift = 0 - start;
#pragma GCC unroll 4
    for (size_t i = 1; i <= endings.rows; i++) {
        size_t end = endings.starts[i];
        memcpy(out + (shift + start), prefix_copy ? held : prefix.data,
               prefix_copy ? prefix_copy : prefix.size);
        shift += prefix.size;
        memcpy(out + (shift + start), endings.bytes + start,
               ending_copy ? ending_copy : end - start);
        start = end;
    }
}

static inline __attribute__((always_inline)) void write_endings(const bkt_rows *rows, char *out,
                                                                size_t prefix_copy) {
    if (rows->endings.longest <= SHORT / 2)
        write_rows(rows, out, prefix_copy, SHORT / 2);
    else if (rows->endings.longest <= SHORT)
        write_rows(rows, out, prefix_copy, SHORT);
    else if (rows->endings.longest <= MEDIUM)
        write_rows(rows, out, prefix_copy, MEDIUM);
    else if (rows->endings.longest <= LONG)
        write_rows(rows, out, prefix_copy, LONG);
    else
        write_rows(rows, out, prefix_copy, 0);
}

void bkt_rows_write(const bkt_rows *rows, char *out) {
    if (rows->prefix.size <= SHORT / 2)
        write_endings(rows, out, SHORT / 2);
    else if (rows->prefix.size <= SHORT)
        write_endings(rows, out, SHORT);
    else if (rows->prefix.size <= MEDIUM)
        write_endings(rows, out, MEDIUM);
    else if (rows->prefix.size <= LONG)
        write_endings(rows, out, LONG);
    else
        write_endings(rows, out, 0);
}

void bkt_rows_write_exactly(const bkt_rows *rows, char *out) {
    write_rows(rows, out, 0, 0);
}

static void append_kind(bkt_buffer *bytes, const bkt_arrangements *arrangements,
                        const bkt_tokens *tokens, uint32_t kind) {
    uint32_t item = arrangements->item_of_kind[kind];
    if (tokens)
        bkt_buffer_append(bytes, tokens->pool + tokens->starts[item],
                          tokens->starts[item + 1] - tokens->starts[item] - tokens->separator.size);
    else if (arrangements->problem.value_size == 1)
        bkt_buffer_append(bytes, &(uint8_t){(uint8_t)item}, 1);
    else if (arrangements->problem.value_size == 2)
        bkt_buffer_append(bytes, &(uint16_t){(uint16_t)item}, 2);
    else
        bkt_buffer_append(bytes, &item, 4);
}

/* Appends each kind with `after` it. The block's bytes are not yet in their final place. */
static bkt_block spell_kinds(bkt_buffer *bytes, uint32_t *starts,
                             const bkt_arrangements *arrangements, const bkt_tokens *tokens,
                             bkt_text after) {
    bkt_block block = {.starts = starts, .rows = arrangements->shape.kinds};
    starts[0] = (uint32_t)bytes->size;
    for (uint32_t kind = 0; kind < block.rows && bytes->size <= UINT32_MAX; kind++) {
        append_kind(bytes, arrangements, tokens, kind);
        bkt_buffer_append(bytes, after.data, after.size);
        starts[kind + 1] = (uint32_t)bytes->size;
        if (block.longest < starts[kind + 1] - starts[kind])
            block.longest = starts[kind + 1] - starts[kind];
    }
    return block;
}

bkt_alphabet *bkt_alphabet_new(const bkt_arrangements *arrangements, const bkt_tokens *tokens) {
    const bkt_shape *shape = &arrangements->shape;
    const bkt_tokens marks = tokens ? *tokens : (bkt_tokens){0};
    size_t table = shape->kinds + 1;
    bkt_alphabet *alphabet = calloc(1, sizeof *alphabet + (2 * table + 2) * sizeof(uint32_t));
    if (!alphabet)
        return NULL;
    bkt_buffer *bytes = &alphabet->bytes;
    uint32_t *starts = alphabet->starts;
    alphabet->open = marks.open;
    alphabet->separator_size = marks.separator.size;
    bkt_buffer_append(bytes, marks.close.data, marks.close.size);
    starts[1] = (uint32_t)marks.close.size;
    alphabet->close = (bkt_block){.starts = starts, .rows = 1, .longest = starts[1]};
    alphabet->inner = spell_kinds(bytes, starts + 2, arrangements, tokens, marks.separator);
    alphabet->last = spell_kinds(bytes, starts + 2 + table, arrangements, tokens, marks.close);
    if (bytes->failed || bytes->size > UINT32_MAX) {
        bkt_alphabet_free(alphabet);
        return NULL;
    }
    alphabet->close.bytes = alphabet->inner.bytes = alphabet->last.bytes = bytes->data;

    size_t longest = (size_t)shape->most * alphabet->inner.longest, all = 0;
    for (uint32_t kind = 0; kind < shape->kinds; kind++)
        all += (size_t)shape->copies[kind] * (starts[kind + 3] - starts[kind + 2]);
    alphabet->longest_start = marks.open.size + (all < longest ? all : longest);
    return alphabet;
}

void bkt_alphabet_free(bkt_alphabet *alphabet) {
    if (alphabet)
        bkt_buffer_free(&alphabet->bytes);
    free(alphabet);
}
