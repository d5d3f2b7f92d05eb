#include "search/buffer.h"

#include <stdio.h>
#include <stdlib.h>

void bkt_drop_cut_character(char *string) {
    size_t size = strlen(string), start = size;
    while (start > 0 && (string[start - 1] & 0xC0) == 0x80)
        start--;
    if (start == 0)
        return;
    unsigned char lead = (unsigned char)string[--start];
    size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 1;
    if (size - start < length)
        string[start] = '\0';
}

char *bkt_buffer_grow(bkt_buffer *buffer, size_t extra) {
    char *data = NULL;
    size_t capacity = 0;
    if (!buffer->failed && extra < SIZE_MAX / 4 - buffer->size) {
        capacity = buffer->size + extra;
        if (capacity < 2 * buffer->capacity)
            capacity = 2 * buffer->capacity;
        if (capacity < 64)
            capacity = 64;
        data = realloc(buffer->data, capacity + BKT_SLACK);
    }
    if (!data) {
        buffer->failed = true;
        return NULL;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return data + buffer->size;
}

bool bkt_buffer_vprintf(bkt_buffer *buffer, const char *format, va_list arguments) {
    for (size_t wanted = 0;;) {
        char *room = bkt_buffer_reserve(buffer, wanted);
        if (!room)
            return false;
        size_t space = buffer->capacity - buffer->size;
        va_list copy;
        va_copy(copy, arguments);
        int length = vsnprintf(room, space + 1, format, copy);
        va_end(copy);
        if (length < 0) {
            buffer->failed = true;
            return false;
        }
        wanted = (size_t)length;
        if (wanted <= space) {
            buffer->size += wanted;
            return true;
        }
    }
}

bool bkt_buffer_printf(bkt_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool done = bkt_buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
    return done;
}

void bkt_buffer_free(bkt_buffer *buffer) {
    free(buffer->data);
    *buffer = (bkt_buffer){0};
}
