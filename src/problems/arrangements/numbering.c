/* Both directions walk down the tree of prefixes, and count the rows of the branches that they
 * pass by. How those are counted depends on the shape:
 *   subsets          a search over kinds, by the rows that use only that kind and later ones
 *   even sequences   where each copy that is left starts equally many rows, one division
 *   other sequences  one count for each number of copies that some kind has left */
#include "problems/arrangements/numbering.h"

#include <stdlib.h>

#include "backtrack/arrangements.h"
#include "problems/arrangements/product.h"

/* With up to this many kinds, counting afresh is less work than keeping a product. */
enum { FEW_KINDS = 3 };

struct bkt_numbering {
    const bkt_shape *shape;
    mpz_t total;

    uint32_t *row, size;
    uint32_t *left; /* copies of each kind that the row has not used */
    bkt_pool pool;  /* those copies, of the kinds from `first` on */
    uint32_t first;

    uint32_t *tree; /* even sequences: a Fenwick tree over `left` */

    /* Other sequences: the rows after taking a kind that has branch_copies[i] left. */
    mpz_t *branches;
    uint32_t *branch_copies, branch_count;
    bkt_product *product; /* of `left`; made at the first rank */

    mpz_t rest, rows, probe, beyond;
};

static bool is_even(const bkt_shape *shape) {
    return shape->ordered && (bkt_shape_endless(shape) || shape->most_copies == 1 ||
                              shape->least == shape->supply[0]);
}

bool bkt_numbering_is_quick(const bkt_shape *shape) {
    return shape->kinds <= 1 << 20 && shape->most <= (shape->ordered && !is_even(shape) ? 12 : 64);
}

static void tree_add(bkt_numbering *numbering, uint32_t kind, int32_t change) {
    for (uint32_t at = kind + 1; at <= numbering->shape->kinds; at += at & -at)
        numbering->tree[at] += (uint32_t)change;
}

static uint32_t copies_before(const bkt_numbering *numbering, uint32_t kind) {
    uint32_t sum = 0;
    for (; kind; kind &= kind - 1)
        sum += numbering->tree[kind];
    return sum;
}

static uint32_t kind_of_copy(const bkt_numbering *numbering, uint32_t copy) {
    uint32_t kinds = numbering->shape->kinds, kind = 0;
    for (uint32_t step = 1U << (31 - __builtin_clz(kinds)); step; step /= 2)
        if (kind + step <= kinds && numbering->tree[kind + step] <= copy)
            copy -= numbering->tree[kind += step];
    return kind;
}

static void change_left(bkt_numbering *numbering, uint32_t kind, int32_t change) {
    bkt_pool_add(&numbering->pool, numbering->left[kind], -1);
    numbering->left[kind] += (uint32_t)change;
    bkt_pool_add(&numbering->pool, numbering->left[kind], 1);
    if (numbering->tree)
        tree_add(numbering, kind, change);
}

/* Makes the pool start at a kind. */
static void seek(bkt_numbering *numbering, uint32_t kind) {
    const bkt_shape *shape = numbering->shape;
    bool alike = shape->fewest_copies == shape->most_copies;
    while (numbering->first < kind) {
        uint32_t first = numbering->first, copies = numbering->left[first];
        numbering->first = alike && copies == shape->most_copies ? kind : first + 1;
        bkt_pool_add(&numbering->pool, copies, (int64_t)first - numbering->first);
    }
    while (numbering->first > kind) {
        /* Only the row's own kinds have lost copies, and none comes after its last. */
        uint32_t used = numbering->size ? numbering->row[numbering->size - 1] + 1 : 0;
        uint32_t first = numbering->first, fresh = kind > used ? kind : used;
        numbering->first = alike && fresh < first ? fresh : first - 1;
        bkt_pool_add(&numbering->pool, numbering->left[first - 1], first - numbering->first);
    }
}

static void take(bkt_numbering *numbering, uint32_t kind) {
    if (!numbering->shape->ordered)
        seek(numbering, kind);
    if (numbering->product)
        bkt_product_take(numbering->product, &numbering->pool, numbering->left[kind]);
    change_left(numbering, kind, -1);
    numbering->row[numbering->size++] = kind;
    numbering->branch_count = 0;
}

static void restart(bkt_numbering *numbering, bkt_run *run) {
    for (; numbering->size; numbering->size--) {
        uint32_t kind = numbering->row[numbering->size - 1];
        if (!numbering->shape->ordered)
            seek(numbering, kind);
        change_left(numbering, kind, 1);
    }
    seek(numbering, 0);
    numbering->branch_count = 0;
    numbering->pool.run = run;
    const bkt_shape *shape = numbering->shape;
    if (numbering->product)
        bkt_product_restart(numbering->product);
    else if (shape->ordered && !is_even(shape) && shape->kinds > FEW_KINDS)
        numbering->product = bkt_product_new(&numbering->pool, shape);
}

static bool is_row(const bkt_numbering *numbering) {
    return numbering->size >= numbering->shape->least;
}

static bool stopped(bkt_numbering *numbering) {
    return bkt_pool_stopped(&numbering->pool, numbering->total, numbering->size);
}

/* The longer rows that go on with that kind or a later one. */
static void count_from(bkt_numbering *numbering, uint32_t kind, mpz_t count) {
    const bkt_shape *shape = numbering->shape;
    seek(numbering, kind);
    bkt_pool_count(&numbering->pool, false, is_row(numbering) ? 1 : shape->least - numbering->size,
                   shape->most - numbering->size, count);
}

static void rank_subset(bkt_numbering *numbering, bkt_prefix prefix, mpz_t rank) {
    mpz_set(rank, numbering->total);
    for (uint32_t i = 0; i < prefix.size && !stopped(numbering); i++) {
        count_from(numbering, prefix.kinds[i] + 1, numbering->rows);
        mpz_sub(rank, rank, numbering->rows);
        take(numbering, prefix.kinds[i]);
    }
    count_from(numbering, numbering->first, numbering->rows);
    mpz_sub(rank, rank, numbering->rows);
    mpz_sub_ui(rank, rank, is_row(numbering));
}

/* `rest` counts the rows from the wanted one to the end of the present prefix's branch. */
static void unrank_subset(bkt_numbering *numbering) {
    mpz_sub(numbering->rest, numbering->total, numbering->rest);
    while (!stopped(numbering)) {
        uint32_t low = numbering->first, high = numbering->shape->kinds;
        if (is_row(numbering)) {
            count_from(numbering, low, numbering->probe);
            if (mpz_cmp(numbering->rest, numbering->probe) > 0)
                return;
        }
        mpz_set_ui(numbering->beyond, 0);
        /* The first step is the gap to be expected, so that both dense and sparse rows are quick.
         */
        uint32_t step = (high - low) / (numbering->shape->most - numbering->size + 1) + 1;
        for (; high - low > 1 && !stopped(numbering); step += step < high ? step : 0) {
            uint32_t middle = low + (step < (high - low) / 2 ? step : (high - low) / 2);
            count_from(numbering, middle, numbering->probe);
            if (mpz_cmp(numbering->probe, numbering->rest) >= 0) {
                low = middle;
            } else {
                high = middle;
                mpz_swap(numbering->beyond, numbering->probe);
            }
        }
        mpz_sub(numbering->rest, numbering->rest, numbering->beyond);
        take(numbering, low);
    }
}

/* Whether all the branches of a prefix are alike, which makes a rank a number in mixed radix. */
static bool is_uniform(const bkt_shape *shape) {
    return bkt_shape_endless(shape) || shape->most_copies == 1;
}

/* The copies to choose from, some places on. With no end to them, a kind counts once. */
static uint64_t radix(const bkt_numbering *numbering, uint32_t ahead) {
    return numbering->tree ? (uint64_t)numbering->pool.items - ahead : numbering->shape->kinds;
}

/* Takes a kind. `rows` goes from the longer rows of a prefix to all the rows of the new prefix, and
 * `probe` becomes the rows of the branches before it. */
static void descend_evenly(bkt_numbering *numbering, uint32_t kind) {
    uint32_t before = numbering->tree ? copies_before(numbering, kind) : kind;
    if (is_uniform(numbering->shape)) {
        mpz_divexact_ui(numbering->rows, numbering->rows, radix(numbering, 0));
        mpz_mul_ui(numbering->probe, numbering->rows, before);
    } else {
        mpz_mul_ui(numbering->probe, numbering->rows, before);
        mpz_divexact_ui(numbering->probe, numbering->probe, radix(numbering, 0));
        mpz_mul_ui(numbering->rows, numbering->rows, numbering->left[kind]);
        mpz_divexact_ui(numbering->rows, numbering->rows, radix(numbering, 0));
    }
    take(numbering, kind);
}

/* Takes the kind whose branch holds the rank `rest`, of `rows`. */
static void take_share(bkt_numbering *numbering) {
    mpz_mul_ui(numbering->probe, numbering->rest, radix(numbering, 0));
    mpz_tdiv_q(numbering->probe, numbering->probe, numbering->rows);
    descend_evenly(numbering, kind_of_copy(numbering, (uint32_t)mpz_get_ui(numbering->probe)));
    mpz_sub(numbering->rest, numbering->rest, numbering->probe);
}

/* The same for uniform branches, where one division gives as many digits as fit a word. */
static void take_digits(bkt_numbering *numbering) {
    uint64_t scale = radix(numbering, 0), wider;
    uint32_t places = 1;
    for (; numbering->size + places < numbering->shape->least &&
           !__builtin_mul_overflow(scale, radix(numbering, places), &wider);
         places++)
        scale = wider;
    mpz_divexact_ui(numbering->rows, numbering->rows, scale);
    mpz_tdiv_qr(numbering->probe, numbering->rest, numbering->rest, numbering->rows);
    for (uint64_t digits = mpz_get_ui(numbering->probe); places--; digits %= scale) {
        scale /= radix(numbering, 0);
        uint32_t copy = (uint32_t)(digits / scale);
        take(numbering, numbering->tree ? kind_of_copy(numbering, copy) : copy);
    }
}

/* The rows that go on with a kind that has copies left. */
static mpz_srcptr count_branch(bkt_numbering *numbering, uint32_t kind) {
    const bkt_shape *shape = numbering->shape;
    uint32_t at = 0, size = numbering->size + 1;
    while (at < numbering->branch_count && numbering->branch_copies[at] != numbering->left[kind])
        at++;
    if (at < numbering->branch_count)
        return numbering->branches[at];
    numbering->branch_copies[numbering->branch_count++] = numbering->left[kind];
    uint32_t least = size < shape->least ? shape->least - size : 0;
    if (numbering->product) {
        bkt_product_count_after(numbering->product, &numbering->pool, numbering->left[kind], least,
                                numbering->branches[at]);
    } else {
        change_left(numbering, kind, -1);
        bkt_pool_count(&numbering->pool, true, least, shape->most - size, numbering->branches[at]);
        change_left(numbering, kind, 1);
    }
    return numbering->branches[at];
}

static void rank_sequence(bkt_numbering *numbering, bkt_prefix prefix, mpz_t rank) {
    mpz_set_ui(rank, 0);
    mpz_set(numbering->rows, numbering->total);
    for (uint32_t i = 0; i < prefix.size && !stopped(numbering); i++) {
        mpz_add_ui(rank, rank, is_row(numbering));
        if (is_even(numbering->shape)) {
            mpz_sub_ui(numbering->rows, numbering->rows, is_row(numbering));
            descend_evenly(numbering, prefix.kinds[i]);
            mpz_add(rank, rank, numbering->probe);
            continue;
        }
        for (uint32_t kind = 0; kind < prefix.kinds[i] && !numbering->pool.failed; kind++)
            if (numbering->left[kind])
                mpz_add(rank, rank, count_branch(numbering, kind));
        take(numbering, prefix.kinds[i]);
    }
}

/* `rest` is the rank within the present prefix's branch. */
static void unrank_sequence(bkt_numbering *numbering) {
    mpz_set(numbering->rows, numbering->total);
    while (!stopped(numbering) && !(is_row(numbering) && mpz_sgn(numbering->rest) == 0)) {
        if (is_row(numbering)) {
            mpz_sub_ui(numbering->rest, numbering->rest, 1);
            mpz_sub_ui(numbering->rows, numbering->rows, 1);
        }
        if (is_even(numbering->shape)) {
            (is_uniform(numbering->shape) ? take_digits : take_share)(numbering);
            continue;
        }
        uint32_t kind = 0;
        for (;; kind++) {
            if (numbering->left[kind] == 0)
                continue;
            mpz_srcptr branch = count_branch(numbering, kind);
            if (numbering->pool.failed || mpz_cmp(numbering->rest, branch) < 0)
                break;
            mpz_sub(numbering->rest, numbering->rest, branch);
        }
        take(numbering, kind);
    }
}

bool bkt_rank(bkt_numbering *numbering, bkt_run *run, bkt_prefix prefix, mpz_t rank) {
    restart(numbering, run);
    if (!bkt_prefix_before(prefix, bkt_prefix_end(numbering->shape)))
        mpz_set(rank, numbering->total);
    else if (numbering->shape->ordered)
        rank_sequence(numbering, prefix, rank);
    else
        rank_subset(numbering, prefix, rank);
    return !numbering->pool.failed;
}

bool bkt_unrank(bkt_numbering *numbering, bkt_run *run, const mpz_t rank, bkt_prefix *row) {
    restart(numbering, run);
    mpz_set(numbering->rest, rank);
    if (numbering->shape->ordered)
        unrank_sequence(numbering);
    else
        unrank_subset(numbering);
    *row = (bkt_prefix){numbering->row, numbering->size};
    return !numbering->pool.failed;
}

static bkt_status check_digits(const bkt_pool *pool, const bkt_shape *shape, bkt_error *error) {
    double digits = bkt_count_digits(pool, shape);
    if (digits <= BKT_MAX_COUNT_DIGITS)
        return BKT_OK;
    return bkt_fail(error, BKT_BAD_INPUT,
                    "the count could have %.0f digits, and the limit is %d; the results can still "
                    "be listed from the start",
                    digits, BKT_MAX_COUNT_DIGITS);
}

bkt_status bkt_check_countable(const bkt_shape *shape, bkt_error *error) {
    bkt_pool pool;
    bkt_status status =
        bkt_pool_init(&pool, shape) ? check_digits(&pool, shape, error) : bkt_out_of_memory(error);
    bkt_pool_clear(&pool);
    return status;
}

static bool allocate(bkt_numbering *numbering) {
    const bkt_shape *shape = numbering->shape;
    if (!bkt_pool_init(&numbering->pool, shape))
        return false;
    size_t classes = numbering->pool.class_room, kinds = shape->kinds;
    numbering->row = calloc(shape->most + 2 * kinds + 1 + classes, sizeof(uint32_t));
    numbering->branches = numbering->row ? malloc(classes * sizeof(mpz_t)) : NULL;
    if (!numbering->branches)
        return false;
    for (size_t i = 0; i < classes; i++)
        mpz_init(numbering->branches[i]);
    numbering->left = numbering->row + shape->most;
    numbering->branch_copies = numbering->left + kinds;
    memcpy(numbering->left, shape->copies, kinds * sizeof(uint32_t));
    if (is_even(shape) && !bkt_shape_endless(shape)) {
        numbering->tree = numbering->branch_copies + classes;
        for (uint32_t at = 1; at <= kinds; at++)
            numbering->tree[at] = (uint32_t)(shape->supply[at & (at - 1)] - shape->supply[at]);
    }
    return true;
}

bkt_numbering *bkt_numbering_new(const bkt_shape *shape, bkt_run *run) {
    bkt_numbering *numbering = calloc(1, sizeof *numbering);
    if (numbering) {
        numbering->shape = shape;
        mpz_inits(numbering->total, numbering->rest, numbering->rows, numbering->probe,
                  numbering->beyond, NULL);
    }
    bkt_error error;
    if (numbering && allocate(numbering) ? check_digits(&numbering->pool, shape, &error)
                                         : bkt_out_of_memory(&error)) {
        if (run)
            bkt_run_fail(run, error.status, "%s", error.message);
    } else if (!run || bkt_run_needs(run, bkt_count_bytes(&numbering->pool, shape))) {
        numbering->pool.run = run;
        bkt_pool_count(&numbering->pool, shape->ordered, shape->least, shape->most,
                       numbering->total);
        if (!numbering->pool.failed)
            return numbering;
    }
    bkt_numbering_free(numbering);
    return NULL;
}

void bkt_numbering_free(bkt_numbering *numbering) {
    if (!numbering)
        return;
    for (size_t i = 0; numbering->branches && i < numbering->pool.class_room; i++)
        mpz_clear(numbering->branches[i]);
    mpz_clears(numbering->total, numbering->rest, numbering->rows, numbering->probe,
               numbering->beyond, NULL);
    bkt_pool_clear(&numbering->pool);
    bkt_product_free(numbering->product);
    free(numbering->branches);
    free(numbering->row);
    free(numbering);
}

mpz_srcptr bkt_numbering_total(const bkt_numbering *numbering) {
    return numbering->total;
}
