/* sudoku_calls solve|first FILE: solves each line of 81 cells by a call of its own. */
#include <stdio.h>
#include <string.h>

#include "backtrack/sudoku.h"

enum { CELLS = 81 };

int main(int argc, char **argv) {
    static char in[1 << 16], out[1 << 16];
    FILE *file = argc == 3 ? fopen(argv[2], "r") : NULL;
    if (!file) {
        fputs("usage: sudoku_calls solve|first FILE\n", stderr);
        return 2;
    }
    bool prove = strcmp(argv[1], "first") != 0;
    setvbuf(file, in, _IOFBF, sizeof in);
    setvbuf(stdout, out, _IOFBF, sizeof out);
    for (char line[1024], solution[CELLS]; fgets(line, sizeof line, file);) {
        if (line[0] == '#' || strlen(line) < CELLS)
            continue;
        unsigned found = bkt_sudoku_solve(line, prove, solution);
        if (found)
            fwrite(solution, 1, CELLS, stdout);
        fputs(found == 0 ? "none\n" : found == 1 ? "\n" : "\tmultiple\n", stdout);
    }
    fclose(file);
    return fflush(stdout) == 0 ? 0 : 4;
}
