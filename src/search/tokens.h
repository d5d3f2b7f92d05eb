/* Rows as text: `open`, the values' tokens with `separator` between them, then `close`. The
 * formats layer does the quoting once, so each of text, CSV and JSON lines is only copying. */
#ifndef BKT_SEARCH_TOKENS_H
#define BKT_SEARCH_TOKENS_H

#include "backtrack/search.h"
#include "search/buffer.h"

enum { BKT_SPELLED_SIZE = 32 };

typedef struct bkt_tokens {
    bkt_text open, separator, close;

    /* Value v, then the separator, is pool[starts[v]] up to pool[starts[v + 1]]. BKT_SLACK bytes
     * after the pool may be read. `count` is 0 when there are too many values for a table. */
    size_t count;
    const char *pool;
    const size_t *starts;
    size_t longest; /* with its separator */

    /* Without a table: writes a value in at most BKT_SPELLED_SIZE bytes, and returns how many. */
    size_t (*spell)(const void *user, uint32_t value, char *text);
    const void *user;
} bkt_tokens;

/* Appends the rows. Returns false if there is no memory. */
bool bkt_tokens_render(const bkt_tokens *tokens, const bkt_batch *batch, bkt_buffer *text);

/* Writes a number in decimal, in at most 20 bytes and with no NUL, and returns the length. */
size_t bkt_spell_number(uint64_t number, char *text);

#endif
