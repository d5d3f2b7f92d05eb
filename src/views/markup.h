/* Text inside XML and HTML. */
#ifndef BKT_VIEWS_MARKUP_H
#define BKT_VIEWS_MARKUP_H

#include "search/buffer.h"

/* Appends text so that it stays text, as content or as an attribute's value. */
void bkt_append_markup(bkt_buffer *out, bkt_text text);

/* A generous width, in ems, of text in a proportional font. */
double bkt_markup_width(bkt_text text);

/* Starts an SVG document on a white ground. */
void bkt_open_svg(bkt_buffer *out, double width, double height, const char *style);

#endif
