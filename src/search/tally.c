#include <stdlib.h>

#include "search/engine.h"

_Static_assert(sizeof(unsigned long) == sizeof(uint64_t), "GMP's words must hold 64 bits");

void bkt_tally_init(bkt_tally *tally) {
    mpz_inits(tally->sum, tally->modulus, NULL);
    tally->divisor = 1;
    tally->nodes = tally->marks = 0;
}

void bkt_tally_clear(bkt_tally *tally) {
    mpz_clears(tally->sum, tally->modulus, NULL);
}

uint64_t bkt_saturate(const mpz_t number) {
    return mpz_fits_ulong_p(number) ? mpz_get_ui(number) : UINT64_MAX;
}

bool bkt_tally_is_indirect(const bkt_tally *tally) {
    return mpz_sgn(tally->modulus) != 0 || tally->divisor != 1;
}

bool bkt_tally_report(const bkt_tally *tally, bool complete, uint64_t limit, bkt_result *result) {
    result->nodes = tally->nodes;
    if (!complete && bkt_tally_is_indirect(tally))
        return true;
    mpz_t count;
    mpz_init(count);
    mpz_srcptr exact = tally->sum;
    if (mpz_sgn(tally->modulus) != 0) {
        mpz_mod(count, exact, tally->modulus);
        exact = count;
    }
    if (tally->divisor != 1) {
        mpz_fdiv_q_ui(count, exact, tally->divisor);
        exact = count;
    }
    if (limit && mpz_cmp_ui(exact, limit) >= 0) {
        mpz_set_ui(count, limit);
        exact = count;
        result->limited = true;
    }
    result->count64 = bkt_saturate(exact);
    result->count = malloc(mpz_sizeinbase(exact, 10) + 2);
    if (result->count)
        mpz_get_str(result->count, 10, exact);
    mpz_clear(count);
    return result->count != NULL;
}

void bkt_result_clear(bkt_result *result) {
    free(result->count);
    *result = (bkt_result){0};
}
