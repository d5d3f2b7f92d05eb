/* Pictures as text for a terminal. */
#ifndef BKT_VIEWS_TERMINAL_H
#define BKT_VIEWS_TERMINAL_H

#include "search/picture.h"

/* Appends the picture. False if there is no memory. */
bool bkt_draw_terminal(const bkt_picture *picture, bool colour, bkt_buffer *out);

/* The columns that UTF-8 text takes. */
size_t bkt_text_columns(bkt_text text);

/* Appends text with each control character shown as a symbol, so that it cannot act. */
void bkt_append_visible(bkt_buffer *out, bkt_text text);

#endif
