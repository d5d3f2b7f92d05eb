#include "problems/cover/sort.h"

#include <stdlib.h>
#include <string.h>

static int by_number(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* Counting the smaller ones has no branch to mispredict, and runs in vectors. */
static void sort_by_rank(const uint32_t *numbers, size_t count, uint32_t *sorted) {
    for (size_t k = 0; k < count; k++) {
        uint32_t place = 0;
        for (size_t other = 0; other < count; other++)
            place += (int32_t)numbers[other] < (int32_t)numbers[k];
        sorted[place] = numbers[k];
    }
}

static void sort_by_bits(const uint32_t *numbers, size_t count, size_t words, uint32_t *sorted) {
    uint32_t *bits = memset(sorted + count, 0, words * sizeof *bits);
    for (size_t k = 0; k < count; k++)
        bits[numbers[k] / 32] |= 1U << numbers[k] % 32;
    for (size_t w = 0; w < words; w++) {
        for (uint32_t rest = bits[w]; rest; rest &= rest - 1)
            *sorted++ = w * 32 + __builtin_ctz(rest);
    }
}

void bkt_cover_sort(const uint32_t *numbers, size_t count, size_t bound, uint32_t *sorted) {
    size_t words = bound / 32 + 1;
    if (count > 32 && words < 16 * count)
        sort_by_bits(numbers, count, words, sorted);
    else if (count < 256)
        sort_by_rank(numbers, count, sorted);
    else
        qsort(memcpy(sorted, numbers, count * sizeof *numbers), count, sizeof *sorted, by_number);
}
