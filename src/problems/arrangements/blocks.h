/* Rows as bytes, whether text or indices. Rows that share a prefix are that prefix and a block of
 * endings, so writing one is two copies. */
#ifndef BKT_ARRANGEMENTS_BLOCKS_H
#define BKT_ARRANGEMENTS_BLOCKS_H

#include "problems/arrangements/arrangements.h"

/* Ending i is bytes[starts[i]] up to bytes[starts[i + 1]]. BKT_SLACK bytes after it may be read. */
typedef struct bkt_block {
    const char *bytes;
    const uint32_t *starts;
    uint32_t rows;
    uint32_t longest; /* no ending is longer */
} bkt_block;

static inline bkt_block bkt_block_part(bkt_block block, uint32_t first, uint32_t rows) {
    return (bkt_block){block.bytes, block.starts + first, rows, block.longest};
}

typedef struct bkt_rows {
    bkt_text prefix; /* BKT_SLACK bytes after it may be read */
    bkt_block endings;
} bkt_rows;

/* The bytes in the first `count` rows. */
static inline size_t bkt_rows_size(const bkt_rows *rows, uint32_t count) {
    return count * rows->prefix.size + rows->endings.starts[count] - rows->endings.starts[0];
}

/* Writes the rows end to end. The first may also write to BKT_SLACK bytes after them. */
void bkt_rows_write(const bkt_rows *rows, char *out);
void bkt_rows_write_exactly(const bkt_rows *rows, char *out);

/* The bytes that rows are made of. */
typedef struct bkt_alphabet {
    bkt_text open;
    size_t separator_size;
    bkt_block inner;      /* each kind, then the separator */
    bkt_block last;       /* each kind, then what closes a row */
    bkt_block close;      /* that alone */
    size_t longest_start; /* of any prefix */
    bkt_buffer bytes;
    uint32_t starts[];
} bkt_alphabet;

/* For text from a table of tokens, or for indices if `tokens` is NULL. NULL if there is no memory.
 */
bkt_alphabet *bkt_alphabet_new(const bkt_arrangements *arrangements, const bkt_tokens *tokens);
void bkt_alphabet_free(bkt_alphabet *alphabet);

#endif
