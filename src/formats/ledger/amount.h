/* Amounts of money as ledgers spell them: "$1,200.00", "1.200,00 €", "(5)", "5-", "5 CR". */
#ifndef BKT_FORMATS_LEDGER_AMOUNT_H
#define BKT_FORMATS_LEDGER_AMOUNT_H

#include <stdbool.h>
#include <stddef.h>

enum { BKT_AMOUNT_CHARS = 64, BKT_CURRENCY_CHARS = 32 };

typedef struct {
    char decimal[BKT_AMOUNT_CHARS];    /* the plain spelling: "-1200.00" */
    char currency[BKT_CURRENCY_CHARS]; /* an ISO code where the sign implies one; "" if none */
    bool credit;                       /* it is negative because it says CR */
    bool dash;                         /* a lone dash, the accountant's zero */
} bkt_amount;

/* Reads all of `text`, with `mark` ('.' or ',') as the decimal mark. Thousands marks must be in
 * their places, which is what tells the two marks apart. */
bool bkt_amount_read(const char *text, char mark, bkt_amount *amount);

/* Whether `text` is an amount with one decimal mark or the other. */
bool bkt_is_amount(const char *text);

/* 1 or -1, or 0 for zero and for text that is no amount. */
int bkt_amount_sign(const char *text);

/* Whether some word of `text` is a currency's sign or code, as in "Amount (EUR)". */
bool bkt_mentions_currency(const char *text);

/* Whether all of `text` is a currency's sign or code. `code` has BKT_CURRENCY_CHARS bytes. */
bool bkt_currency_read(const char *text, char *code);

#endif
