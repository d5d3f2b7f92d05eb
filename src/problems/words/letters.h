/* Letters. Text is compared as code points, case-folded and in NFC, and a letter is a code point
 * with the marks that follow it. */
#ifndef BKT_WORDS_LETTERS_H
#define BKT_WORDS_LETTERS_H

#include <utf8proc.h>

#include "search/buffer.h"
#include "search/error.h"

/* Whether a code point belongs to the letter before it. */
static inline bool bkt_is_mark(uint32_t point) {
    if (point < 0x300)
        return false;
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)point);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ||
           category == UTF8PROC_CATEGORY_ME;
}

/* Reads a code point of valid UTF-8, and returns its length. */
static inline size_t bkt_decode(const char *text, uint32_t *point) {
    *point = (unsigned char)*text;
    if (*point < 0x80)
        return 1;
    utf8proc_int32_t decoded = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &decoded);
    *point = (uint32_t)decoded;
    return size > 0 ? (size_t)size : 1;
}

static inline uint32_t bkt_fold_ascii(unsigned char byte) {
    return byte + (byte - (unsigned)'A' < 26 ? 'a' - 'A' : 0);
}

/* Append the folded text, as UTF-8 or as uint32_t code points. They fail if it is not UTF-8. */
bkt_status bkt_fold(bkt_text text, bkt_buffer *bytes, bkt_error *error);
bkt_status bkt_fold_points(bkt_text text, bkt_buffer *points, bkt_error *error);

/* Appends code points as UTF-8 to a string of `size` bytes, as many as fit. */
void bkt_encode(const uint32_t *points, size_t count, char *string, size_t size);

#endif
