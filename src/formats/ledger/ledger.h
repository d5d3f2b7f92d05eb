/* A ledger as it is exported: a CSV with ids and amounts, or one amount a line. Every row of the
 * file is either in the result, or removed by the options, or named in a warning or an error. */
#ifndef BKT_FORMATS_LEDGER_LEDGER_H
#define BKT_FORMATS_LEDGER_LEDGER_H

#include "backtrack/sums.h"
#include "formats/input.h"
#include "formats/ledger/date.h"

typedef struct bkt_ledger_words {
    const char **words;
    size_t count;
} bkt_ledger_words;

/* Zero is the default of every field. Columns are given by name, or by number from 1. */
typedef struct bkt_ledger_options {
    const char *id;
    const char *column; /* of the amounts, or two with a minus or a plus between them */
    char decimal;       /* '.' or ',' */
    bool dates_stated;
    bkt_date_order dates;
    bkt_ledger_words where, include, exclude;
    size_t memory_limit; /* as in bkt_options */

    void (*warn)(void *user, size_t line, const char *message);
    void *user;
} bkt_ledger_options;

/* The rows in use, in file order, as bkt_sums_spec takes them. */
typedef struct bkt_ledger {
    size_t count;
    const char **ids, **amounts;
    uint8_t *roles;
    const char *source; /* for people: "amounts from 'Total', ids from 'Invoice'" */
    bkt_buffer text;    /* what all of these point into */
} bkt_ledger;

/* Free the ledger either way. */
bkt_status bkt_ledger_read(bkt_input *input, const bkt_ledger_options *options, bkt_ledger *ledger,
                           bkt_error *error);
void bkt_ledger_free(bkt_ledger *ledger);

#endif
