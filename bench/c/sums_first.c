/* Times the C calls that find the match with fewest items, from amounts that are already in memory,
 * once and after a trivial call, as the peers' calls are timed. Prints its size and the seconds.
 * Usage: sums_first FILE TARGET, where FILE has a header and lines such as "INV1,-12.50". */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "backtrack/sums.h"

enum { MAX_ROWS = 1024, LINE = 128 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static bool note_size(void *size, const bkt_batch *batch) {
    *(size_t *)size = bkt_batch_length(batch, 0);
    return true;
}

/* 0 if there is no match, or after a failure. */
static size_t fewest_items(const char *const *amounts, size_t count, const char *target) {
    bkt_sums_spec spec = {.count = count, .amounts = amounts, .equal = target, .distinct = true};
    bkt_problem *problem;
    bkt_result result;
    size_t size = 0;
    if (bkt_sums(&spec, NULL, &problem, NULL))
        return 0;
    bkt_list(problem, &(bkt_options){.threads = 1, .limit = 1}, note_size, &size, &result, NULL);
    bkt_result_clear(&result);
    bkt_problem_free(problem);
    return size;
}

int main(int argc, char **argv) {
    static char lines[MAX_ROWS][LINE];
    const char *amounts[MAX_ROWS];
    FILE *file = argc == 3 ? fopen(argv[1], "r") : NULL;
    if (!file)
        return 2;
    size_t count = 0;
    for (int row = 0; row < MAX_ROWS && fgets(lines[row], LINE, file); row++) {
        lines[row][strcspn(lines[row], "\r\n")] = '\0';
        const char *comma = strchr(lines[row], ',');
        if (row > 0 && comma)
            amounts[count++] = comma + 1;
    }
    fclose(file);
    fewest_items((const char *[]){"1", "2", "3"}, 3, "5");
    double start = now();
    size_t size = fewest_items(amounts, count, argv[2]);
    printf("%zu %.9f\n", size, now() - start);
    return 0;
}
