/* Exact decimals, as integers with a number of places. */
#ifndef BKT_PROBLEMS_SUMS_DECIMAL_H
#define BKT_PROBLEMS_SUMS_DECIMAL_H

#include "backtrack/sums.h"

/* The number units / 10^places. */
typedef struct bkt_decimal {
    int64_t units;
    unsigned places; /* as few as can be */
    unsigned typed;  /* the places that it was written with, up to BKT_SUMS_MAX_DECIMALS */
} bkt_decimal;

enum { BKT_DECIMAL_CHARS = 48 };

/* Refuses other text, and numbers past the limits of backtrack/sums.h. */
bkt_status bkt_decimal_read(const char *text, bkt_decimal *number, bkt_error *error);

/* Any decimal in units of 10^-BKT_SUMS_MAX_DECIMALS, for comparing and adding up a few. */
__int128 bkt_decimal_wide(bkt_decimal number);

/* The number in units of 10^-places, which must be fine enough. False if it is past the limit. */
bool bkt_decimal_units(bkt_decimal number, unsigned places, int64_t *units);

/* Writes `typed` places, or `places` if that is more, into BKT_DECIMAL_CHARS bytes. Returns `text`.
 */
const char *bkt_decimal_write(bkt_decimal number, char *text);

#endif
