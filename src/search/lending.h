/* Tasks done by another process. It treats a loan as one long slice: it works for a while on all
 * its threads, and replies with what it found and the tasks that are left. How the bytes travel is
 * the caller's business. Lent tasks stay in the queue, so checkpoints include them. */
#ifndef BKT_SEARCH_LENDING_H
#define BKT_SEARCH_LENDING_H

#include "search/request.h"

/* The lender's record of one borrower. Zero it to start, and free `entries` at the end. */
typedef struct bkt_loan {
    bkt_buffer entries;
    size_t appetite; /* tasks to lend at once */
} bkt_loan;

/* Equal for two searches only if they can share tasks. */
uint64_t bkt_search_identity(const bkt_search *search);

/* Any thread may call these two. The first returns false if no task can be lent now. */
bool bkt_search_lend(bkt_search *search, bkt_loan *loan, unsigned borrowers, bkt_buffer *message);
void bkt_search_settle(bkt_search *search, bkt_loan *loan, bkt_text reply);

/* Works on a loan, in a search whose request `borrows`. The reply carries any failure; false if
 * there was no memory even for that. */
bool bkt_search_serve(bkt_search *search, bkt_text message, bkt_buffer *reply);

/* Whether a borrower must ask for no more, since it has failed or reached the limit. */
bool bkt_search_is_over(const bkt_search *search);

/* The reply of a borrower that could not start. */
bool bkt_reply_failure(const bkt_error *failure, bkt_buffer *reply);

#endif
