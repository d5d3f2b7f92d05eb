/* Solving many puzzles: inference on whole grids, then a search of those that it leaves open, then
 * a search for the least solution of those that have several. */
#include "problems/sudoku9/forest.h"
#include "problems/sudoku9/single.h"

enum {
    /* Fewer puzzles than this share of the lanes are quicker one by one. */
    SINGLE_SHARE = 16,
    /* Leaves of a root's tree, after which it is left to the sturdier single search. */
    PROOF_BUDGET = 1500,
    LEAST_BUDGET = 100,
};

typedef struct {
    bkt_sudoku9 *solver;
    const bkt_sudoku9_batch *batch;

    /* The puzzles that wait for a search. */
    size_t open;
    node roots[MAX_ROOTS];
    size_t owner[MAX_ROOTS];
    uint64_t found[MAX_ROOTS];
} work;

_Static_assert(sizeof(work) <= WORK_BYTES, "the roots fit");

static uint8_t *solution_at(const bkt_sudoku9_batch *batch, size_t puzzle) {
    return batch->solutions + puzzle * batch->solution_stride;
}

static void infer_block(work *w, size_t first, size_t count) {
    bkt_sudoku9 *s = w->solver;
    const bkt_sudoku9_batch batch = *w->batch;
    lane_step *step = &s->step;
    unsigned lanes = s->wide->lanes;
    uint8_t *nowhere = (uint8_t *)&s->nowhere;
    for (size_t lane = 0; lane < count; lane++) {
        step->from[lane] = batch.puzzles + (first + lane) * batch.puzzle_stride;
        step->to[lane] = solution_at(&batch, first + lane);
    }
    for (size_t lane = count; lane < lanes; lane++) {
        static const uint8_t blank[CELLS];
        step->from[lane] = blank;
        step->to[lane] = nowhere;
    }
    s->wide->infer_grids(s->scratch, step, batch.zero);
    s->wide->write_grids(s->scratch, step->to, batch.zero);
    s->nodes += count;

    for (size_t lane = 0; lane < count; lane++)
        batch.found[first + lane] = lane_has(&step->solved, lane);
    for (size_t lane = 0; lane < lanes; lane++)
        step->to[lane] = nowhere;
    size_t before = w->open;
    for (unsigned word = 0; word < lanes / 64; word++)
        EACH_LANE (lane, word, ~step->ended.words[word])
            if (lane < count) {
                w->owner[w->open] = first + lane;
                step->to[lane] = (uint8_t *)&w->roots[w->open++];
            }
    if (w->open > before)
        s->wide->write_nodes(s->scratch, step->to);
}

static void write_solution(const work *w, size_t root, const node *solution) {
    bkt_sudoku9_node_write(solution, solution_at(w->batch, w->owner[root]), w->batch->zero);
}

static void keep_first(void *user, size_t root, const node *solution) {
    const work *w = user;
    if (w->found[root] == 0)
        write_solution(w, root, solution);
}

static bool search_roots(work *w, branch_rule rule, uint64_t limit, uint32_t budget) {
    bkt_sudoku9 *s = w->solver;
    forest job = {.count = w->open,
                  .roots = w->roots,
                  .found = w->found,
                  .limit = limit,
                  .budget = budget,
                  .rule = rule,
                  .visit = keep_first,
                  .user = w};
    return bkt_sudoku9_search_forest(s, &job);
}

/* Settles how many solutions each root has, and keeps those with several. False on a stop. */
static bool count_roots(work *w) {
    if (!search_roots(w, BRANCH_CROWDED, 2, PROOF_BUDGET))
        return false;
    size_t several = 0;
    for (size_t root = 0; root < w->open; root++) {
        uint64_t found = w->found[root];
        if (found == UNFINISHED) {
            node solution;
            if (bkt_sudoku9_stopped(w->solver))
                return false;
            found = bkt_sudoku9_find_stubbornly(w->solver->narrow, &w->roots[root], 2, &solution);
            if (found == 1)
                write_solution(w, root, &solution);
        }
        w->batch->found[w->owner[root]] = found < w->batch->limit ? found : w->batch->limit;
        if (found > 1) {
            w->roots[several] = w->roots[root];
            w->owner[several++] = w->owner[root];
        }
    }
    w->open = several;
    return true;
}

static bool finish_roots(work *w) {
    if (!count_roots(w) || !search_roots(w, BRANCH_FIRST, 1, LEAST_BUDGET))
        return false;
    for (size_t root = 0; root < w->open; root++)
        if (w->found[root] == UNFINISHED) {
            node solution;
            if (bkt_sudoku9_stopped(w->solver))
                return false;
            bkt_sudoku9_find_least(w->solver->narrow, &w->roots[root], &solution);
            write_solution(w, root, &solution);
        }
    w->open = 0;
    return true;
}

void bkt_sudoku9_solve(bkt_sudoku9 *solver, const bkt_sudoku9_batch *batch) {
    work *w = solver->work;
    w->solver = solver;
    w->batch = batch;
    w->open = 0;
    size_t lanes = solver->wide->lanes, done = 0;
    while ((batch->count - done) * SINGLE_SHARE >= lanes) {
        size_t count = batch->count - done < lanes ? batch->count - done : lanes;
        if (w->open + count > MAX_ROOTS && !finish_roots(w))
            return;
        infer_block(w, done, count);
        done += count;
    }
    if (w->open > 0 && !finish_roots(w))
        return;
    solver->nodes += batch->count - done;
    for (; done < batch->count && !bkt_sudoku9_stopped(solver); done++)
        batch->found[done] =
            bkt_sudoku9_solve_one(solver->isa, batch->puzzles + done * batch->puzzle_stride,
                                  batch->zero, batch->limit, solution_at(batch, done));
}
