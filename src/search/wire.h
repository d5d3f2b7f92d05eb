/* Numbers, text and tasks as little-endian bytes, for checkpoints and messages between ranks. */
#ifndef BKT_SEARCH_WIRE_H
#define BKT_SEARCH_WIRE_H

#include "search/tasks.h"

/* Check the buffer's `failed` after the last. */
void bkt_put_number(bkt_buffer *out, uint64_t number);
void bkt_put_real(bkt_buffer *out, double real);
void bkt_put_text(bkt_buffer *out, bkt_text text);
void bkt_put_big(bkt_buffer *out, const mpz_t number);
void bkt_put_tasks(bkt_buffer *out, const bkt_tasks *tasks);

/* Reading past the end gives zeros and sets `damaged`. */
typedef struct bkt_wire {
    bkt_text rest;
    bool damaged;
} bkt_wire;

uint64_t bkt_get_number(bkt_wire *in);
double bkt_get_real(bkt_wire *in);
bkt_text bkt_get_text(bkt_wire *in);
void bkt_get_big(bkt_wire *in, mpz_t number);
void bkt_get_tasks(bkt_wire *in, bkt_tasks *tasks);

#endif
