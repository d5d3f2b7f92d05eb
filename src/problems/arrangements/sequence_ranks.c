/* Ranks of sequences. For even ones a step is one division; for the others, it is one count for
 * each number of copies that some kind has left. */
#include "problems/arrangements/descent.h"

/* With no end to the copies, here and below, a kind counts once. */
static uint32_t copies_before(const bkt_numbering *numbering, uint32_t kind) {
    if (!numbering->tree)
        return kind;
    uint32_t sum = 0;
    for (; kind; kind &= kind - 1)
        sum += numbering->tree[kind];
    return sum;
}

static uint32_t kind_of_copy(const bkt_numbering *numbering, uint32_t copy) {
    if (!numbering->tree)
        return copy;
    uint32_t kinds = numbering->shape->kinds, kind = 0;
    for (uint32_t step = 1U << (31 - __builtin_clz(kinds)); step; step /= 2)
        if (kind + step <= kinds && numbering->tree[kind + step] <= copy)
            copy -= numbering->tree[kind += step];
    return kind;
}

/* Whether all the branches of a prefix are alike, which makes a rank a number in mixed radix. */
static bool is_uniform(const bkt_shape *shape) {
    return bkt_shape_endless(shape) || shape->most_copies == 1;
}

/* The copies to choose from, some places on. */
static uint64_t radix(const bkt_numbering *numbering, uint32_t ahead) {
    return numbering->tree ? (uint64_t)numbering->pool.items - ahead : numbering->shape->kinds;
}

/* Takes a kind. `rows` goes from the longer rows of a prefix to all the rows of the new prefix, and
 * `probe` becomes the rows of the branches before it. */
static void descend_evenly(bkt_numbering *numbering, uint32_t kind) {
    uint32_t before = copies_before(numbering, kind);
    if (is_uniform(numbering->shape)) {
        mpz_divexact_ui(numbering->rows, numbering->rows, radix(numbering, 0));
        mpz_mul_ui(numbering->probe, numbering->rows, before);
    } else {
        mpz_mul_ui(numbering->probe, numbering->rows, before);
        mpz_divexact_ui(numbering->probe, numbering->probe, radix(numbering, 0));
        mpz_mul_ui(numbering->rows, numbering->rows, numbering->left[kind]);
        mpz_divexact_ui(numbering->rows, numbering->rows, radix(numbering, 0));
    }
    bkt_numbering_take(numbering, kind);
}

/* Takes the kind whose branch holds the rank `rest`, of `rows`. */
static void take_share(bkt_numbering *numbering) {
    mpz_mul_ui(numbering->probe, numbering->rest, radix(numbering, 0));
    mpz_tdiv_q(numbering->probe, numbering->probe, numbering->rows);
    descend_evenly(numbering, kind_of_copy(numbering, (uint32_t)mpz_get_ui(numbering->probe)));
    mpz_sub(numbering->rest, numbering->rest, numbering->probe);
}

/* Long numbers in mixed radix are converted by halves, so that the time is not quadratic. */
enum { SHORT_NUMBER = 64 };

/* Multiplies as many radices as fit a word, from `end` back to `first` at most, and returns the
 * place where they start. */
static uint32_t fill_word(const bkt_numbering *numbering, uint32_t first, uint32_t end,
                          uint64_t *word) {
    uint64_t wider;
    for (*word = 1;
         end > first && !__builtin_mul_overflow(*word, radix(numbering, end - 1), &wider); end--)
        *word = wider;
    return end;
}

static void multiply_radices(const bkt_numbering *numbering, uint32_t ahead, uint32_t places,
                             mpz_t product) {
    if (places <= SHORT_NUMBER) {
        uint64_t word;
        mpz_set_ui(product, 1);
        for (uint32_t end = ahead + places; end > ahead;) {
            end = fill_word(numbering, ahead, end, &word);
            mpz_mul_ui(product, product, word);
        }
        return;
    }
    mpz_t later;
    mpz_init(later);
    multiply_radices(numbering, ahead, places / 2, product);
    multiply_radices(numbering, ahead + places / 2, places - places / 2, later);
    mpz_mul(product, product, later);
    mpz_clear(later);
}

/* Takes the kinds that are the digits of a number, which it spoils. */
static void take_digits(bkt_numbering *numbering, mpz_t number, uint32_t places) {
    if (places <= SHORT_NUMBER) {
        uint32_t copies[SHORT_NUMBER];
        for (uint32_t end = places; end > 0;) {
            uint64_t word;
            uint32_t start = fill_word(numbering, 0, end, &word);
            for (word = mpz_tdiv_q_ui(number, number, word); end > start; end--) {
                copies[end - 1] = (uint32_t)(word % radix(numbering, end - 1));
                word /= radix(numbering, end - 1);
            }
        }
        for (uint32_t i = 0; i < places; i++)
            bkt_numbering_take(numbering, kind_of_copy(numbering, copies[i]));
        return;
    }
    if (bkt_numbering_stopped(numbering))
        return;
    mpz_t later;
    mpz_init(later);
    multiply_radices(numbering, places / 2, places - places / 2, later);
    mpz_tdiv_qr(number, later, number, later);
    take_digits(numbering, number, places / 2);
    if (!numbering->pool.failed)
        take_digits(numbering, later, places - places / 2);
    mpz_clear(later);
}

/* Takes some kinds, and gives the number whose digits they are, and the product of its radices. */
static void take_kinds(bkt_numbering *numbering, bkt_prefix kinds, mpz_t number, mpz_t product) {
    mpz_set_ui(number, 0);
    mpz_set_ui(product, 1);
    if (kinds.size <= SHORT_NUMBER) {
        for (const uint32_t *kind = kinds.kinds; kind < kinds.kinds + kinds.size; kind++) {
            mpz_mul_ui(product, product, radix(numbering, 0));
            mpz_mul_ui(number, number, radix(numbering, 0));
            mpz_add_ui(number, number, copies_before(numbering, *kind));
            bkt_numbering_take(numbering, *kind);
        }
        return;
    }
    if (bkt_numbering_stopped(numbering))
        return;
    uint32_t half = kinds.size / 2;
    mpz_t later, later_product;
    mpz_inits(later, later_product, NULL);
    take_kinds(numbering, (bkt_prefix){kinds.kinds, half}, number, product);
    take_kinds(numbering, (bkt_prefix){kinds.kinds + half, kinds.size - half}, later,
               later_product);
    mpz_mul(number, number, later_product);
    mpz_add(number, number, later);
    mpz_mul(product, product, later_product);
    mpz_clears(later, later_product, NULL);
}

/* The same as take_share for uniform branches, as far as the next prefix that is a row. */
static void take_uniformly(bkt_numbering *numbering) {
    uint32_t places =
        bkt_numbering_at_row(numbering) ? 1 : numbering->shape->least - numbering->size;
    multiply_radices(numbering, 0, places, numbering->probe);
    mpz_divexact(numbering->rows, numbering->rows, numbering->probe);
    mpz_tdiv_qr(numbering->probe, numbering->rest, numbering->rest, numbering->rows);
    take_digits(numbering, numbering->probe, places);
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
        bkt_numbering_change(numbering, kind, -1);
        bkt_pool_count(&numbering->pool, true, least, shape->most - size, numbering->branches[at]);
        bkt_numbering_change(numbering, kind, 1);
    }
    return numbering->branches[at];
}

void bkt_rank_sequence(bkt_numbering *numbering, bkt_prefix prefix, mpz_t rank) {
    mpz_set_ui(rank, 0);
    mpz_set(numbering->rows, numbering->total);
    if (is_uniform(numbering->shape)) {
        uint32_t least = numbering->shape->least;
        take_kinds(numbering, (bkt_prefix){prefix.kinds, prefix.size < least ? prefix.size : least},
                   rank, numbering->probe);
        mpz_divexact(numbering->rows, numbering->rows, numbering->probe);
        mpz_mul(rank, rank, numbering->rows);
    }
    for (uint32_t i = numbering->size; i < prefix.size && !bkt_numbering_stopped(numbering); i++) {
        mpz_add_ui(rank, rank, bkt_numbering_at_row(numbering));
        if (bkt_shape_even(numbering->shape)) {
            mpz_sub_ui(numbering->rows, numbering->rows, bkt_numbering_at_row(numbering));
            descend_evenly(numbering, prefix.kinds[i]);
            mpz_add(rank, rank, numbering->probe);
            continue;
        }
        for (uint32_t kind = 0; kind < prefix.kinds[i] && !numbering->pool.failed; kind++)
            if (numbering->left[kind])
                mpz_add(rank, rank, count_branch(numbering, kind));
        bkt_numbering_take(numbering, prefix.kinds[i]);
    }
}

/* `rest` is the rank within the present prefix's branch. */
void bkt_unrank_sequence(bkt_numbering *numbering) {
    mpz_set(numbering->rows, numbering->total);
    while (!bkt_numbering_stopped(numbering) &&
           !(bkt_numbering_at_row(numbering) && mpz_sgn(numbering->rest) == 0)) {
        if (bkt_numbering_at_row(numbering)) {
            mpz_sub_ui(numbering->rest, numbering->rest, 1);
            mpz_sub_ui(numbering->rows, numbering->rows, 1);
        }
        if (bkt_shape_even(numbering->shape)) {
            (is_uniform(numbering->shape) ? take_uniformly : take_share)(numbering);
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
        bkt_numbering_take(numbering, kind);
    }
}
