/* The limits that reading a ledger keeps to. */
#ifndef BKT_FORMATS_LEDGER_BUDGET_H
#define BKT_FORMATS_LEDGER_BUDGET_H

#include "formats/input.h"

/* Room for a full spreadsheet, and for more rows than a search takes, which --where may narrow. */
#define BKT_LEDGER_MAX_LINES 2000000

/* Zero is no limit on time, and a safe share of the machine's memory. */
typedef struct bkt_budget {
    double deadline; /* on the clock of bkt_now */
    size_t memory;
} bkt_budget;

/* Refuses at once a text with too many lines, or one that would not fit once it is split. */
bkt_status bkt_budget_admit(const bkt_budget *budget, bkt_text text, char delimiter,
                            bkt_error *error);

/* Looks at the clock at step 0 of a loop, and now and then after it. */
bkt_status bkt_budget_check(const bkt_budget *budget, size_t step, bkt_error *error);

#endif
