/* Walks the tree of prefixes in order, and gives its rows a block at a time.
 *
 * What can follow a prefix depends only on the items that it leaves, and many prefixes leave the
 * same. The second time that such a state comes up, its endings are written down as a block if they
 * are few enough, and from then on the whole branch is one step. */
#ifndef BKT_ARRANGEMENTS_LISTER_H
#define BKT_ARRANGEMENTS_LISTER_H

#include "problems/arrangements/blocks.h"

typedef struct bkt_lister bkt_lister;

/* NULL if there is no memory. The arguments must outlive it. */
bkt_lister *bkt_lister_new(const bkt_arrangements *arrangements, const bkt_alphabet *alphabet);
void bkt_lister_free(bkt_lister *lister);

/* Whether some row starts with the prefix, apart from any test of prefixes. */
bool bkt_lister_allows(bkt_lister *lister, bkt_prefix prefix);

/* Starts on the rows from an allowed prefix up to a later one, which must stay in place. */
void bkt_lister_start(bkt_lister *lister, bkt_prefix from, bkt_prefix to);

/* Gives the next rows, valid until the next call, or returns false at the end. Under a test of
 * prefixes each call makes one test, and may give no rows. */
bool bkt_lister_next(bkt_lister *lister, bkt_rows *rows);

/* After some rows: gives the prefix where the rest begin, or returns false if there are none. */
bool bkt_lister_rest(bkt_lister *lister, bkt_prefix *from);

/* Finds the shortest prefix that lies strictly between two bounds, on the way from the first, or
 * returns false. It stays valid until the lister is next used, and `from` must not be its own. */
bool bkt_lister_cut(bkt_lister *lister, bkt_prefix from, bkt_prefix to, bkt_prefix *cut);

#endif
