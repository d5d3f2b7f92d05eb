/* The tables of vector_masks.h, computed by the compiler. */
#include <stdint.h>

#define RANK(bits, lane) ((uint32_t)__builtin_popcount((bits) & ((1U << (lane)) - 1)))
#define COMPRESS(bits, lane) ((((bits) >> (lane)) & 1U) * (lane) << 4 * RANK(bits, lane))
#define EXPAND(bits, lane) (RANK(bits, lane) << 4 * (lane))

#define ORDER(f, b) (f(b, 0) | f(b, 1) | f(b, 2) | f(b, 3) | f(b, 4) | f(b, 5) | f(b, 6) | f(b, 7))
#define FOUR(f, b) ORDER(f, b), ORDER(f, (b) + 1), ORDER(f, (b) + 2), ORDER(f, (b) + 3)
#define SIXTEEN(f, b) FOUR(f, b), FOUR(f, (b) + 4), FOUR(f, (b) + 8), FOUR(f, (b) + 12)
#define QUARTER(f, b)                                                                              \
    SIXTEEN(f, b), SIXTEEN(f, (b) + 16), SIXTEEN(f, (b) + 32), SIXTEEN(f, (b) + 48)
#define TABLE(f) QUARTER(f, 0), QUARTER(f, 64), QUARTER(f, 128), QUARTER(f, 192)

const uint32_t bkt_lanes_compress_order[256] = {TABLE(COMPRESS)};
const uint32_t bkt_lanes_expand_order[256] = {TABLE(EXPAND)};
