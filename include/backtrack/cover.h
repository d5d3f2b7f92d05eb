/* Exact cover with secondary items, colours and multiplicities: choose options so that each item
 * is covered as often as it asks. See docs/cover.md. */
#ifndef BACKTRACK_COVER_H
#define BACKTRACK_COVER_H

#include "backtrack/search.h"

/* Entries are the items of all options together. */
#define BKT_COVER_MAX_ITEMS 16000000
#define BKT_COVER_MAX_OPTIONS 64000000
#define BKT_COVER_MAX_ENTRIES 500000000

/* A builder. Items and options are each numbered from 0 in the order of adding, and items may be
 * added at any time. A refused call changes nothing. Once memory has run out every later call
 * fails too, so code that adds only valid things may check just its last call. */
typedef struct bkt_cover bkt_cover;

/* NULL if there is no memory, which the other calls then report. */
BKT_API bkt_cover *bkt_cover_new(void);
BKT_API void bkt_cover_free(bkt_cover *cover);

/* Adds `count` items that must each be covered from `low` to `high` times, usually 1 and 1. */
BKT_API bkt_status bkt_cover_add_primary(bkt_cover *cover, size_t count, uint32_t low,
                                         uint32_t high, bkt_error *error);

/* Adds items that are covered at most once, or by any number of options that agree on a colour. */
BKT_API bkt_status bkt_cover_add_secondary(bkt_cover *cover, size_t count, bkt_error *error);

/* Adds an option of `count` different items. `colours` is NULL or has a number for each, where 0 is
 * no colour; only secondary items take one. An option is used at most once, equal options are
 * distinct, and one with no primary item is never chosen. */
BKT_API bkt_status bkt_cover_add_option(bkt_cover *cover, const uint32_t *items,
                                        const uint32_t *colours, size_t count, bkt_error *error);

/* Gives the latest option `size` bytes of UTF-8 to go by in traces and drawings. */
BKT_API bkt_status bkt_cover_label_option(bkt_cover *cover, const char *label, size_t size,
                                          bkt_error *error);

/* Makes a problem of a copy of the builder. A row is the chosen options, in ascending order. */
BKT_API bkt_status bkt_cover_problem(const bkt_cover *cover, bkt_problem **problem,
                                     bkt_error *error);

#endif
