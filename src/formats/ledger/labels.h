/* What a row of a ledger looks like, apart from what its amount adds up. */
#ifndef BKT_FORMATS_LEDGER_LABELS_H
#define BKT_FORMATS_LEDGER_LABELS_H

#include "formats/ledger/reading.h"

typedef enum bkt_row_label {
    BKT_NO_LABEL,
    BKT_ODD_LABEL,      /* an id unlike the others, which may say "total" in an unknown language */
    BKT_NUMBERED_LABEL, /* a total's or none, but with a document's number, as an entry has */
    BKT_DATED_LABEL,    /* one of the next two, but with a date, as an entry has */
    BKT_NO_ID,
    BKT_TOTAL_LABEL,
} bkt_row_label;

bkt_row_label bkt_ledger_label_of(const bkt_ledger_reading *reading, size_t row);

bool bkt_ledger_repeats_header(const bkt_ledger_reading *reading, size_t row);

/* Words with no amount: a customer's name above its invoices, or an opening balance. */
bool bkt_ledger_is_heading(const bkt_ledger_reading *reading, size_t row);

/* The first row of the notes under the table, or the number of rows if there are none. */
size_t bkt_ledger_first_note(const bkt_ledger_reading *reading);

#endif
