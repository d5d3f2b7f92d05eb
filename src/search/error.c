#include "search/error.h"

#include <stdio.h>

#include "search/buffer.h"

void bkt_error_vset(bkt_error *error, bkt_status status, size_t line, const char *format,
                    va_list arguments) {
    if (!error)
        return;
    error->status = status;
    error->line = line;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    bkt_drop_cut_character(error->message);
}

void bkt_error_set(bkt_error *error, bkt_status status, size_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bkt_error_vset(error, status, line, format, arguments);
    va_end(arguments);
}

const char *bkt_version(void) {
    return BKT_VERSION;
}
