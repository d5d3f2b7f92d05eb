/* sudoku_matrix FILE COPIES: solves grids in memory into a new matrix, on one thread. It prints how
 * many have one solution, and the seconds without the reading. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backtrack/sudoku.h"
#include "formats/input.h"
#include "search/machine.h"

enum { CELLS = 81, ROW = CELLS + 1 };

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

static bkt_status solve(const uint8_t *cells, size_t count, uint8_t *rows) {
    double start = bkt_now();
    bkt_problem *problem;
    bkt_status status =
        bkt_sudoku_set(NULL, &(bkt_sudoku_puzzles){.grids = cells, .count = count}, &problem, NULL);
    if (status)
        return status;
    uint8_t *end = rows;
    status = bkt_list(problem, &(bkt_options){.threads = 1}, keep, (void *)&end, NULL, NULL);
    double seconds = bkt_now() - start;
    bkt_problem_free(problem);
    size_t unique = 0;
    for (const uint8_t *row = rows; row < end; row += ROW)
        unique += row[CELLS] == BKT_SUDOKU_SOLVED;
    printf("%zu %g\n", unique, seconds);
    return status;
}

int main(int argc, char **argv) {
    bkt_sudoku_grids grids;
    size_t copies = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
    if (copies == 0 || read_grids(argv[1], &grids))
        return 2;
    size_t size = grids.count * CELLS;
    uint8_t *cells = calloc(copies, size), *rows = calloc(copies, grids.count * ROW);
    for (size_t copy = 0; cells && copy < copies; copy++)
        memcpy(cells + copy * size, grids.cells, size);
    bool failed = !cells || !rows || solve(cells, copies * grids.count, rows);
    free(cells);
    free(rows);
    bkt_sudoku_grids_clear(&grids);
    return failed ? 4 : 0;
}
