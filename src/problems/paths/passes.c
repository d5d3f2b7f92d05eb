#include "problems/paths/passes.h"

#include "problems/paths/dense.h"

#define ABOVE_PRIMES (UINT32_C(1) << 31)

/* GMP's test is exact for numbers this small. */
static uint32_t prime_below(uint32_t bound) {
    mpz_t view;
    mp_limb_t candidate = (bound - 2) | 1;
    while (!mpz_probab_prime_p(mpz_roinit_n(view, &candidate, 1), 1))
        candidate -= 2;
    return (uint32_t)candidate;
}

static uint64_t inverse(uint64_t number, uint32_t prime) {
    mpz_t result, views[2];
    mpz_init(result);
    mpz_invert(result, mpz_roinit_n(views[0], &(mp_limb_t){number}, 1),
               mpz_roinit_n(views[1], &(mp_limb_t){prime}, 1));
    number = mpz_get_ui(result);
    mpz_clear(result);
    return number;
}

/* Lengths go in steps of two, so the polynomial is one in y = x^2, perhaps times x. The points are
 * x = 1, 2, 3 and so on. This is the polynomial in y, lowest term first, that is 0 at them all. */
static void vanish_at_points(uint32_t points, uint32_t prime, uint32_t *terms) {
    terms[0] = 1;
    for (uint64_t x = 1; x <= points; x++) {
        terms[x] = 0;
        for (uint64_t k = x + 1; k-- > 0;)
            terms[k] = (uint32_t)((terms[k] * (prime - x * x) + (k ? terms[k - 1] : 0)) % prime);
    }
}

/* What the value at x adds to the wanted terms, by Lagrange's formula. */
static uint64_t share_of_point(const bkt_passes *passes, const uint32_t *vanishing, uint64_t x,
                               uint32_t prime) {
    uint64_t term = 0, wanted = 0, at_x = 0;
    for (uint32_t k = passes->points; k-- > 0;) {
        term = (term * x * x + vanishing[k + 1]) % prime; /* dividing by y - x^2 */
        at_x = (at_x * x * x + term) % prime;
        wanted += k >= passes->fewest_left_out / 2 && k <= passes->most_left_out / 2 ? term : 0;
    }
    return wanted % prime * inverse(passes->most_left_out % 2 ? at_x * x : at_x, prime) % prime;
}

/* Leaves out the passes of this prime that are not in the range. */
static bool count_modulo(bkt_run *run, bkt_dense *dense, const bkt_passes *passes, bkt_range range,
                         uint64_t first, uint32_t prime, uint64_t *sum) {
    uint32_t vanishing[BKT_MOST_POINTS + 1];
    vanish_at_points(passes->points, prime, vanishing);
    double size = (double)(range.end - range.begin);
    for (uint64_t pass = first > range.begin ? first : range.begin;
         pass < first + passes->points && pass < range.end; pass++) {
        uint32_t x = passes->hamiltonian ? 0 : (uint32_t)(pass - first) + 1, residue;
        bkt_dense_pass settings = {prime, x, (double)(pass - range.begin) / size, 1 / size};
        if (!bkt_paths_dense_count(run, dense, &settings, &residue))
            return false;
        *sum = (*sum + residue * share_of_point(passes, vanishing, x, prime)) % prime;
    }
    return true;
}

void bkt_passes_modulus(const bkt_passes *passes, mpz_t modulus) {
    mpz_set_ui(modulus, 1);
    for (uint32_t i = 0, prime = ABOVE_PRIMES; i < passes->primes; i++)
        mpz_mul_ui(modulus, modulus, prime = prime_below(prime));
}

bool bkt_passes_count(bkt_run *run, const bkt_strip *strip, const bkt_passes *passes,
                      bkt_range range, mpz_t count) {
    bkt_dense *dense = bkt_paths_dense_new(run, strip);
    mpz_t modulus, others;
    mpz_inits(modulus, others, NULL);
    bkt_passes_modulus(passes, modulus);
    mpz_set_ui(count, 0);
    bool going = dense != NULL;
    uint32_t prime = ABOVE_PRIMES;
    for (uint64_t first = 0; going && first < range.end; first += passes->points) {
        prime = prime_below(prime);
        if (first + passes->points <= range.begin)
            continue;
        uint64_t residue = 0;
        going = count_modulo(run, dense, passes, range, first, prime, &residue);
        mpz_divexact_ui(others, modulus, prime); /* the Chinese remainder theorem */
        mpz_addmul_ui(count, others, residue * inverse(mpz_fdiv_ui(others, prime), prime) % prime);
    }
    mpz_mod(count, count, modulus);
    mpz_clears(modulus, others, NULL);
    bkt_paths_dense_free(dense);
    return going;
}
