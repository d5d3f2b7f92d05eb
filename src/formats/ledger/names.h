/* What the words in a ledger's header and labels mean, in the main European languages. */
#ifndef BKT_FORMATS_LEDGER_NAMES_H
#define BKT_FORMATS_LEDGER_NAMES_H

#include <stdbool.h>

typedef enum bkt_column_kind {
    BKT_COLUMN_UNKNOWN,
    BKT_COLUMN_AMOUNT,
    BKT_COLUMN_DEBIT,
    BKT_COLUMN_CREDIT,
    BKT_COLUMN_BALANCE,
    BKT_COLUMN_MONEY, /* total, net, paid: the amount, or a rival to it */
    BKT_COLUMN_MINOR, /* tax, price: the amount only if nothing else is */
    BKT_COLUMN_ID,
    BKT_COLUMN_FIGURE, /* date, quantity, account: numbers that are neither money nor ids */
    BKT_COLUMN_CURRENCY,
    BKT_COLUMN_SIDE, /* says whether the row is a debit or a credit */
} bkt_column_kind;

bkt_column_kind bkt_column_kind_of(const char *name);

static inline bool bkt_column_is_money(bkt_column_kind kind) {
    return kind >= BKT_COLUMN_AMOUNT && kind <= BKT_COLUMN_MINOR;
}

/* Names of columns: "Transaction type", "Credit card", "Open balance", "Amount in local currency".
 */
bool bkt_names_type(const char *name);
bool bkt_names_means_of_payment(const char *name);
bool bkt_names_open_part(const char *name);
bool bkt_names_home_currency(const char *name);

/* "Total for Acme" mentions a total, and "Grand total:" is nothing else. */
bool bkt_mentions_total(const char *text);
bool bkt_is_total_label(const char *text);
bool bkt_mentions_balance(const char *text);

/* SAP starts a total's row with an asterisk for each level. */
bool bkt_is_total_stars(const char *text);

/* Reads a cell such as "Dr", "Credit" or "H": 1 for a debit, -1 for a credit, else 0. */
int bkt_side_of(const char *text);

/* A mere "Credit" may also be money coming in, which a bank shows as positive. */
bool bkt_says_credit_note(const char *text);
bool bkt_says_credit(const char *text);

#endif
