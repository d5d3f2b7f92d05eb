#include "problems/words/letters.h"

#include <stdlib.h>

static bool is_ascii(bkt_text text) {
    unsigned char all = 0;
    for (size_t i = 0; i < text.size; i++)
        all |= (unsigned char)text.data[i];
    return all < 0x80;
}

bkt_status bkt_fold(bkt_text text, bkt_buffer *bytes, bkt_error *error) {
    if (is_ascii(text)) {
        char *out = bkt_buffer_extend(bytes, text.size);
        for (size_t i = 0; out && i < text.size; i++)
            out[i] = (char)bkt_fold_ascii((unsigned char)text.data[i]);
        return out ? BKT_OK : bkt_out_of_memory(error);
    }
    utf8proc_uint8_t *folded = NULL;
    utf8proc_ssize_t size =
        utf8proc_map((const utf8proc_uint8_t *)text.data, (utf8proc_ssize_t)text.size, &folded,
                     UTF8PROC_STABLE | UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE);
    bool stored = size >= 0 && bkt_buffer_append(bytes, folded, (size_t)size);
    free(folded);
    if (size < 0 && size != UTF8PROC_ERROR_NOMEM)
        return bkt_fail_at(error, 0, "this is not UTF-8 text");
    return stored ? BKT_OK : bkt_out_of_memory(error);
}

bkt_status bkt_fold_points(bkt_text text, bkt_buffer *points, bkt_error *error) {
    bkt_buffer bytes = {0};
    bkt_status status = bkt_fold(text, &bytes, error);
    for (size_t at = 0; !status && at < bytes.size;) {
        uint32_t point;
        at += bkt_decode(bytes.data + at, &point);
        if (!bkt_buffer_append(points, &point, sizeof point))
            status = bkt_out_of_memory(error);
    }
    bkt_buffer_free(&bytes);
    return status;
}

void bkt_encode(const uint32_t *points, size_t count, char *string, size_t size) {
    size_t at = strlen(string);
    for (size_t i = 0; i < count && at + 4 < size; i++)
        at += (size_t)utf8proc_encode_char((utf8proc_int32_t)points[i],
                                           (utf8proc_uint8_t *)string + at);
    string[at] = '\0';
}
