/* Subsets, combinations and permutations of items that may be equal. See docs/arrangements.md.
 *
 * A row holds item indices, from 0, in the narrowest type that fits every index. Equal items are
 * interchangeable, so no row comes twice, and each is given as the index of the first of them.
 * Rows come in lexicographic order, a prefix first. They are ragged unless one size is asked for.
 */
#ifndef BACKTRACK_ARRANGEMENTS_H
#define BACKTRACK_ARRANGEMENTS_H

#include "backtrack/search.h"

/* The most items, and the longest row. */
#define BKT_MAX_ITEMS 10000000

/* Counts, ranks, `skip` and `sample` are refused where the count could have more digits than this.
 * Listing from the start has no such limit. */
#define BKT_MAX_COUNT_DIGITS 1000000

/* As `most`: no bound but the number of items. */
#define BKT_ANY_SIZE SIZE_MAX

/* Zero is the default of every field. All but `user` is copied. */
typedef struct bkt_items {
    size_t count;
    const char *const *names; /* UTF-8, shown in traces; items with the same name are equal */
    const uint64_t *keys;     /* if given, items with the same key are equal, whatever the names */
    bool positions;           /* no two items are equal; also so with neither names nor keys */
    bool repeat;              /* an item may be used any number of times */

    /* Returns false to abandon a prefix and every row that starts with it. It sees no empty prefix,
     * and only those whose shorter prefixes it has accepted. It may see one more than once, and is
     * called from several threads at once unless the search has one. Counting then has to search,
     * and there are no ranks, `skip`, `sample` or checkpoints. */
    bool (*accept)(void *user, const uint32_t *prefix, size_t size);
    void *user;

    const char *skip; /* in decimal: leave out this many rows, without visiting them */
    uint64_t sample;  /* draw this many distinct rows uniformly, or all if there are fewer */
    uint64_t seed;    /* of the sample, whose rows come in the order drawn */
} bkt_items;

/* Selections of `least` to `most` items, without regard to order. */
BKT_API bkt_status bkt_subsets(const bkt_items *items, size_t least, size_t most,
                               bkt_problem **problem, bkt_error *error);
BKT_API bkt_status bkt_combinations(const bkt_items *items, size_t size, bkt_problem **problem,
                                    bkt_error *error);

/* Sequences of `least` to `most` items. Give items->count for both to order them all. */
BKT_API bkt_status bkt_permutations(const bkt_items *items, size_t least, size_t most,
                                    bkt_problem **problem, bkt_error *error);

/* Puts a row's number, from 0 and regardless of `skip` and `sample`, in result->count. Any of
 * several equal items may stand for the others, and a subset's items may come in any order. Of the
 * options, only the time limit, the memory limit and cancelling apply. */
BKT_API bkt_status bkt_arrangement_rank(const bkt_problem *problem, const uint32_t *row,
                                        size_t size, const bkt_options *options, bkt_result *result,
                                        bkt_error *error);

/* Writes rows straight into the caller's memory, on the calling thread. Not for a problem with
 * `sample` or `skip`. */
typedef struct bkt_filler bkt_filler;
BKT_API bkt_status bkt_filler_open(const bkt_problem *problem, bkt_filler **filler,
                                   bkt_error *error);
BKT_API void bkt_filler_close(bkt_filler *filler);

/* Goes to the row with that number, in decimal and from 0. Options apply as they do to a rank.
 * After a failure the filler is where it was. */
BKT_API bkt_status bkt_filler_seek(bkt_filler *filler, const char *rank, const bkt_options *options,
                                   bkt_error *error);

/* The bytes in a value (1, 2 or 4), and the values in the longest row. */
BKT_API unsigned bkt_filler_value_size(const bkt_filler *filler);
BKT_API size_t bkt_filler_width(const bkt_filler *filler);

/* Writes the next rows end to end, and returns how many: `rows`, or fewer at the end. `values` has
 * room for `rows` of the longest rows, any of which may be written to. If `starts` is not NULL it
 * has room for rows + 1 entries, and row i runs from value starts[i] to value starts[i + 1]. */
BKT_API size_t bkt_fill(bkt_filler *filler, void *values, size_t rows, size_t *starts);

#endif
