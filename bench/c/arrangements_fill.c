/* Fills one small buffer again and again, and prints how many rows that was.
 * Usage: arrangements_fill combinations N K | permutations COPIES... */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backtrack/arrangements.h"

enum { BUFFER_BYTES = 256 << 10, MOST_ITEMS = 256 };

static bkt_status make_problem(int count, char **arguments, bkt_problem **problem) {
    if (count == 4 && strcmp(arguments[1], "combinations") == 0)
        return bkt_combinations(&(bkt_items){.count = strtoul(arguments[2], NULL, 10)},
                                strtoul(arguments[3], NULL, 10), problem, NULL);
    uint64_t keys[MOST_ITEMS];
    bkt_items items = {.keys = keys};
    for (int i = 2; i < count; i++)
        for (long copies = strtol(arguments[i], NULL, 10); copies > 0; copies--)
            if (items.count < MOST_ITEMS)
                keys[items.count++] = (uint64_t)i;
    return bkt_permutations(&items, items.count, items.count, problem, NULL);
}

int main(int count, char **arguments) {
    static char buffer[BUFFER_BYTES];
    bkt_problem *problem;
    bkt_filler *filler;
    if (make_problem(count, arguments, &problem) || bkt_filler_open(problem, &filler, NULL) ||
        bkt_filler_width(filler) == 0)
        return 2;
    size_t room = sizeof buffer / (bkt_filler_width(filler) * bkt_filler_value_size(filler));
    size_t total = 0;
    for (size_t rows; (rows = bkt_fill(filler, buffer, room, NULL));)
        total += rows;
    printf("%zu\n", total);
    bkt_filler_close(filler);
    bkt_problem_free(problem);
    return 0;
}
