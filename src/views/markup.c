#include "views/markup.h"

#include "views/terminal.h"

void bkt_append_markup(bkt_buffer *out, bkt_text text) {
    static const char special[] = "<>&\"";
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;"};
    size_t start = 0;
    for (size_t at = 0; at < text.size; at++) {
        const char *found = memchr(special, text.data[at], sizeof special - 1);
        if (!found)
            continue;
        bkt_append_visible(out, (bkt_text){text.data + start, at - start});
        bkt_buffer_puts(out, entities[found - special]);
        start = at + 1;
    }
    if (start < text.size)
        bkt_append_visible(out, (bkt_text){text.data + start, text.size - start});
}

double bkt_markup_width(bkt_text text) {
    return 0.62 * (double)bkt_text_columns(text);
}

void bkt_open_svg(bkt_buffer *out, double width, double height, const char *style) {
    long wide = (long)width + 1, high = (long)height + 1;
    bkt_buffer_printf(out,
                      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%ld\" height=\"%ld\" "
                      "viewBox=\"0 0 %ld %ld\" font-family=\"sans-serif\">\n<style>%s</style>\n"
                      "<rect width=\"%ld\" height=\"%ld\" fill=\"#fff\"/>\n",
                      wide, high, wide, high, style, wide, high);
}
