/* What a user of the installed library writes. It is both C and C++. */
#include <backtrack.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    static const char drawing[] = "S..\n...\n..G\n";
    bkt_maze maze;
    bkt_paths_rules rules;
    bkt_problem *problem;
    bkt_result result;
    memset(&rules, 0, sizeof rules);
    if (bkt_maze_parse(drawing, sizeof drawing - 1, BKT_WALL_UNSTATED, &maze, NULL) ||
        bkt_paths_problem(&maze, &rules, &problem, NULL) || bkt_count(problem, NULL, &result, NULL))
        return 1;
    printf("%s %s\n", bkt_version(), result.count);
    bkt_result_clear(&result);
    bkt_problem_free(problem);
    bkt_maze_clear(&maze);
    return 0;
}
