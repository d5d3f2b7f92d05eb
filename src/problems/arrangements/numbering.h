/* Rows to their numbers and back, in time that does not depend on the number. */
#ifndef BKT_ARRANGEMENTS_NUMBERING_H
#define BKT_ARRANGEMENTS_NUMBERING_H

#include "problems/arrangements/counting.h"

typedef struct bkt_numbering bkt_numbering;

/* Counts the rows. Returns NULL, with the run failed, if the count is too large or memory too
 * small, or on a stop. Here and below `run` may be NULL, and then nothing can stop the work. */
bkt_numbering *bkt_numbering_new(const bkt_shape *shape, bkt_run *run);
void bkt_numbering_free(bkt_numbering *numbering);
mpz_srcptr bkt_numbering_total(const bkt_numbering *numbering);

/* Fails if the count could have more digits than the limit. */
bkt_status bkt_check_countable(const bkt_shape *shape, bkt_error *error);

/* Whether a rank takes about a millisecond or less, whatever the row. */
bool bkt_numbering_is_quick(const bkt_shape *shape);

/* The rows before a prefix of some row, or before the end. False on a stop, after which the
 * numbering is only good for freeing. */
bool bkt_rank(bkt_numbering *numbering, bkt_run *run, bkt_prefix prefix, mpz_t rank);

/* The row with a rank below the total. It is valid until the next call. */
bool bkt_unrank(bkt_numbering *numbering, bkt_run *run, const mpz_t rank, bkt_prefix *row);

/* Appends the kinds of the first row that a skip leaves, or of bkt_prefix_end if it leaves none.
 * For a skip of 0 that is the empty prefix. False on a failure or a stop. */
bool bkt_row_after(const bkt_shape *shape, const mpz_t skip, bkt_run *run, bkt_buffer *kinds);

#endif
