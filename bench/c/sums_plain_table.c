/* The yardstick for counting matches: the textbook table of 128-bit counts, one for each sum.
 * Usage: sums_plain_table FILE TARGET, where FILE has a header and lines such as "INV1,-12.50". */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ROWS = 4096 };

static long cents_of(const char *text) {
    return lround(100 * strtod(text, NULL));
}

static void print_count(unsigned __int128 count) {
    char digits[40], *first = digits + sizeof digits - 1;
    *first = '\0';
    do
        *--first = (char)('0' + count % 10);
    while (count /= 10);
    puts(first);
}

int main(int argc, char **argv) {
    FILE *file = argc == 3 ? fopen(argv[1], "r") : NULL;
    if (!file)
        return 2;
    long weights[MAX_ROWS], target = cents_of(argv[2]);
    size_t count = 0;
    char line[256];
    for (int row = 0; count < MAX_ROWS && fgets(line, sizeof line, file); row++) {
        const char *comma = strchr(line, ',');
        long cents = row > 0 && comma ? cents_of(comma + 1) : 0;
        /* A credit note is taken from the start, and leaving it out adds its magnitude. */
        target -= cents < 0 ? cents : 0;
        if (cents)
            weights[count++] = labs(cents);
    }
    fclose(file);
    unsigned __int128 *ways = target < 0 ? NULL : calloc((size_t)target + 1, sizeof *ways);
    if (!ways)
        return 2;
    ways[0] = 1;
    for (size_t i = 0; i < count; i++)
        for (long sum = target; sum >= weights[i]; sum--)
            ways[sum] += ways[sum - weights[i]];
    print_count(ways[target]);
    free(ways);
    return 0;
}
