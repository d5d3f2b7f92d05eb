/* Reporting failures. Messages are lower case, have no full stop, and name the cause and the fix.
 */
#ifndef BKT_SEARCH_ERROR_H
#define BKT_SEARCH_ERROR_H

#include <stdarg.h>

#include "backtrack/status.h"

void bkt_error_vset(bkt_error *error, bkt_status status, size_t line, const char *format,
                    va_list arguments) BKT_PRINTF(4, 0);
void bkt_error_set(bkt_error *error, bkt_status status, size_t line, const char *format, ...)
    BKT_PRINTF(4, 5);

/* Each fills in `error`, if it is not NULL, and yields the status. They are macros so that static
 * analysis sees that the result is not BKT_OK. */
#define bkt_fail(error, status, ...) (bkt_error_set(error, status, 0, __VA_ARGS__), (status))
#define bkt_fail_at(error, line, ...)                                                              \
    (bkt_error_set(error, BKT_BAD_INPUT, line, __VA_ARGS__), BKT_BAD_INPUT)
#define bkt_out_of_memory(error) bkt_fail(error, BKT_MEMORY_LIMIT, "out of memory")

#endif
