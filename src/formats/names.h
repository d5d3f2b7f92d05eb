/* Numbers different texts from 0, in order of first appearance. Zero it to start. */
#ifndef BKT_FORMATS_NAMES_H
#define BKT_FORMATS_NAMES_H

#include "search/buffer.h"

#define BKT_NO_NAME UINT32_MAX

typedef struct bkt_names {
    uint32_t count;
    bkt_buffer pool, ends;
    uint64_t *slots; /* half a hash above a number plus 1, or 0 */
    size_t slot_count;
} bkt_names;

/* The text's number, or BKT_NO_NAME if it is unknown. */
uint32_t bkt_names_find(const bkt_names *names, bkt_text text);

/* The same, after copying in a text that is new. BKT_NO_NAME if there is no memory. */
uint32_t bkt_names_add(bkt_names *names, bkt_text text);

void bkt_names_free(bkt_names *names);

#endif
