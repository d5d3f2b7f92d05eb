/* A growing array of bytes, for text or for any one type. Zero it to start. */
#ifndef BKT_SEARCH_BUFFER_H
#define BKT_SEARCH_BUFFER_H

#include <stdarg.h>
#include <string.h>

#include "backtrack/status.h"

/* Text that need not end in a NUL. */
typedef struct bkt_text {
    const char *data;
    size_t size;
} bkt_text;

static inline bkt_text bkt_text_of(const char *string) {
    return (bkt_text){string, strlen(string)};
}

static inline bool bkt_text_equal(bkt_text a, bkt_text b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

/* Ends UTF-8 that snprintf may have cut short at a whole character. */
void bkt_drop_cut_character(char *string);

/* `failed` stays set once an allocation fails, so a run of appends needs one check at its end. */
typedef struct bkt_buffer {
    char *data;
    size_t size, capacity;
    bool failed;
} bkt_buffer;

/* Writable bytes after any reserved room, so that vector stores may run over. */
enum { BKT_SLACK = 128 };

char *bkt_buffer_grow(bkt_buffer *buffer, size_t extra);

/* Returns room for `extra` bytes at the end without changing `size`, or NULL. */
static inline void *bkt_buffer_reserve(bkt_buffer *buffer, size_t extra) {
    if (buffer->data && extra <= buffer->capacity - buffer->size)
        return buffer->data + buffer->size;
    return bkt_buffer_grow(buffer, extra);
}

/* The same, and counts the room into `size`. */
static inline void *bkt_buffer_extend(bkt_buffer *buffer, size_t extra) {
    void *room = bkt_buffer_reserve(buffer, extra);
    if (room)
        buffer->size += extra;
    return room;
}

static inline bool bkt_buffer_append(bkt_buffer *buffer, const void *bytes, size_t size) {
    void *room = bkt_buffer_extend(buffer, size);
    if (room && size)
        memcpy(room, bytes, size);
    return room != NULL;
}

static inline bool bkt_buffer_puts(bkt_buffer *buffer, const char *string) {
    return bkt_buffer_append(buffer, string, strlen(string));
}

static inline bkt_text bkt_buffer_text(const bkt_buffer *buffer) {
    return (bkt_text){buffer->data, buffer->size};
}

/* These leave a NUL after the text, which `size` does not count. */
bool bkt_buffer_printf(bkt_buffer *buffer, const char *format, ...) BKT_PRINTF(2, 3);
bool bkt_buffer_vprintf(bkt_buffer *buffer, const char *format, va_list arguments) BKT_PRINTF(2, 0);

void bkt_buffer_free(bkt_buffer *buffer);

#endif
