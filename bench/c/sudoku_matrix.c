/* sudoku_matrix FILE COPIES: solves grids in memory into a new matrix, on one thread. It prints how
 * many have one solution, and the least seconds of three runs, without the reading. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "backtrack/sudoku.h"
#include "formats/input.h"
#include "search/machine.h"

enum { CELLS = 81, ROW = CELLS + 1, RUNS = 3, PAGE = 4096 };

static bool keep(void *user, const bkt_batch *batch) {
    uint8_t **end = user;
    memcpy(*end, batch->values, batch->count * ROW);
    *end += batch->count * ROW;
    return true;
}

static bkt_status read_grids(const char *path, bkt_sudoku_grids *grids) {
    bkt_input *input = NULL;
    bkt_text text;
    bkt_status status = bkt_input_open(path, NULL, &input, NULL);
    if (!status)
        status = bkt_input_all(input, &text, NULL);
    if (!status)
        status = bkt_sudoku_parse(text.data, text.size, &(bkt_sudoku_notation){9, NULL, false},
                                  grids, NULL);
    bkt_input_close(input);
    return status;
}

static bkt_status solve(const bkt_sudoku_puzzles *puzzles, size_t *unique, double *best) {
    double start = bkt_now();
    size_t size = puzzles->count * ROW;
    uint8_t *rows = malloc(size), *end = rows;
    if (!rows)
        return BKT_MEMORY_LIMIT;
    /* As NumPy does for its large arrays. */
    size_t skipped = -(uintptr_t)rows % PAGE;
    if (size > skipped)
        madvise(rows + skipped, size - skipped, MADV_HUGEPAGE);
    bkt_problem *problem = NULL;
    bkt_status status = bkt_sudoku_set(NULL, puzzles, &problem, NULL);
    if (!status)
        status = bkt_list(problem, &(bkt_options){.threads = 1}, keep, (void *)&end, NULL, NULL);
    *unique = 0;
    for (const uint8_t *row = rows; row < end; row += ROW)
        *unique += row[CELLS] == BKT_SUDOKU_SOLVED;
    *best = fmin(*best, bkt_now() - start);
    bkt_problem_free(problem);
    free(rows);
    return status;
}

int main(int argc, char **argv) {
    bkt_sudoku_grids grids = {0};
    size_t copies = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
    if (copies == 0 || read_grids(argv[1], &grids) || grids.count == 0)
        return 2;
    size_t size = grids.count * CELLS, unique = 0;
    uint8_t *cells = calloc(copies, size);
    for (size_t copy = 0; cells && copy < copies; copy++)
        memcpy(cells + copy * size, grids.cells, size);
    bkt_sudoku_puzzles puzzles = {.grids = cells, .count = copies * grids.count};
    double best = INFINITY;
    bool failed = !cells;
    for (int run = 0; run < RUNS && !failed; run++)
        failed = solve(&puzzles, &unique, &best) != BKT_OK;
    printf("%zu %g\n", unique, best);
    free(cells);
    bkt_sudoku_grids_clear(&grids);
    return failed ? 4 : 0;
}
