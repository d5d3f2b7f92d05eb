/* Dates as exports spell them: 2026-03-31, 31.03.26, 3/31/2026 14:05, 31-Mar-26, March 31, 2026. */
#ifndef BKT_FORMATS_LEDGER_DATE_H
#define BKT_FORMATS_LEDGER_DATE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { BKT_DAY_FIRST, BKT_MONTH_FIRST, BKT_YEAR_FIRST, BKT_DATE_ORDERS } bkt_date_order;

/* Returns the day as the number YYYYMMDD, or 0 if `text` is no date. `order` applies only where the
 * spelling does not show it. A time of day is passed over. */
int32_t bkt_date_read(const char *text, bkt_date_order order);

/* Whether `text` is a date in some order. */
bool bkt_is_date(const char *text);

/* Whether `text` starts with a time of day. */
bool bkt_is_time(const char *text);

#endif
