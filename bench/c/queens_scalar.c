/* The textbook bitmask search, as a yardstick. It visits every solution and prints the count. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t count(uint32_t unused, uint32_t rightward, uint32_t leftward) {
    if (!unused)
        return 1;
    uint64_t total = 0;
    for (uint32_t safe = unused & ~(rightward | leftward); safe; safe &= safe - 1) {
        uint32_t queen = safe & -safe;
        total += count(unused ^ queen, (rightward | queen) << 1, (leftward | queen) >> 1);
    }
    return total;
}

int main(int argc, char **argv) {
    long size = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
    if (size < 1 || size > 32) {
        fputs("usage: queens_scalar N, from 1 to 32\n", stderr);
        return 2;
    }
    printf("%llu\n", (unsigned long long)count(UINT32_MAX >> (32 - size), 0, 0));
    return 0;
}
