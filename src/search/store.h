/* A checkpoint's file: locked against other runs, and only ever replaced whole. */
#ifndef BKT_SEARCH_STORE_H
#define BKT_SEARCH_STORE_H

#include "search/buffer.h"

typedef struct bkt_store bkt_store;

/* Locks the path and appends the file to `bytes`, if it `exists`. Close the store either way. */
bkt_status bkt_store_open(const char *path, bkt_store **store, bool *exists, bkt_buffer *bytes,
                          bkt_error *error);

/* After a failure the file is as it was. */
bkt_status bkt_store_replace(bkt_store *store, bkt_text bytes, bkt_error *error);
void bkt_store_close(bkt_store *store);

/* Reads a checkpoint without locking it. */
bkt_status bkt_store_read(const char *path, bkt_buffer *bytes, bkt_error *error);

/* Writes all the bytes to a descriptor. On failure errno says why. */
bool bkt_write_all(int descriptor, bkt_text bytes);

#endif
