#include "problems/sums/sort.h"

enum { RADIX_BITS = 11 };

static bool radix_pass(bkt_run *run, const uint64_t *from, uint64_t *to, size_t count,
                       unsigned shift, unsigned bits) {
    uint32_t starts[(1 << RADIX_BITS) + 1];
    uint64_t mask = (1U << bits) - 1;
    memset(starts, 0, (mask + 2) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        if (bkt_sums_stopped_at(run, i))
            return false;
        starts[(from[i] >> shift & mask) + 1]++;
    }
    for (size_t digit = 1; digit <= mask; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++) {
        if (bkt_sums_stopped_at(run, i))
            return false;
        to[starts[from[i] >> shift & mask]++] = from[i];
    }
    return true;
}

uint64_t *bkt_sums_sort(bkt_run *run, uint64_t *keys, uint64_t *scratch, size_t count,
                        unsigned lowest, unsigned bits) {
    unsigned widest = count < 1 << (RADIX_BITS - 2) ? bkt_sums_bits(count) + 2 : RADIX_BITS;
    for (unsigned done = 0, passes = (bits + widest - 1) / widest; passes > 0; passes--) {
        unsigned width = (bits - done) / passes;
        if (!radix_pass(run, keys, scratch, count, lowest + done, width))
            return NULL;
        done += width;
        uint64_t *sorted = scratch;
        scratch = keys;
        keys = sorted;
    }
    return keys;
}
