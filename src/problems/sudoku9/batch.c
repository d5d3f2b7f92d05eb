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
    TRIAL_BUDGET = 12,
    COUNT_BUDGET = 1000,
};

typedef struct {
    bkt_sudoku9 *solver;
    const bkt_sudoku9_batch *batch;

    /* The puzzles that wait for a search. */
    size_t open;
    node *roots;
    size_t *owner;
    uint64_t *found;
} work;

_Static_assert(MAX_ROOTS *(sizeof(node) + 2 * sizeof(uint64_t)) <= WORK_BYTES, "the roots fit");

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

static void keep_root(work *w, size_t root, size_t *kept) {
    w->roots[*kept] = w->roots[root];
    w->owner[(*kept)++] = w->owner[root];
}

static void settle(work *w, size_t root, uint64_t found) {
    w->batch->found[w->owner[root]] = found < w->batch->limit ? found : w->batch->limit;
    w->solver->searched++;
    w->solver->several += found > 1;
}

/* Where most puzzles have several solutions, a search in reading order is about as short as any,
 * and answers both questions. Keeps the roots that it could not settle. False on a stop. */
static bool try_reading_order(work *w) {
    if (!search_roots(w, BRANCH_FIRST, 2, TRIAL_BUDGET))
        return false;
    size_t kept = 0;
    for (size_t root = 0; root < w->open; root++)
        if (w->found[root] == UNFINISHED)
            keep_root(w, root, &kept);
        else
            settle(w, root, w->found[root]);
    w->open = kept;
    return true;
}

/* Settles how many solutions each root has, and keeps those with several. False on a stop. */
static bool count_roots(work *w) {
    if (!search_roots(w, BRANCH_CROWDED, 2, PROOF_BUDGET))
        return false;
    size_t kept = 0;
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
        settle(w, root, found);
        if (found > 1)
            keep_root(w, root, &kept);
    }
    w->open = kept;
    return true;
}

static bool finish_roots(work *w) {
    bkt_sudoku9 *s = w->solver;
    bool several_is_usual = 2 * s->several > s->searched;
    s->several = s->searched = 0;
    if ((several_is_usual && !try_reading_order(w)) || !count_roots(w) ||
        !search_roots(w, BRANCH_FIRST, 1, LEAST_BUDGET))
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
    work *w = &(work){.solver = solver, .batch = batch};
    w->roots = solver->work;
    w->owner = (size_t *)(w->roots + MAX_ROOTS);
    w->found = (uint64_t *)(w->owner + MAX_ROOTS);
    size_t lanes = solver->wide->lanes, done = 0;
    while ((batch->count - done) * SINGLE_SHARE >= lanes) {
        size_t count = batch->count - done < lanes ? batch->count - done : lanes;
        /* The first roots go early, as a sample of the rest. */
        size_t room = solver->searched > 0 ? MAX_ROOTS : lanes;
        if (w->open + count > room && !finish_roots(w))
            return;
        infer_block(w, done, count);
        done += count;
    }
    if (w->open > 0 && !finish_roots(w))
        return;
    solver->nodes += batch->count - done;
    for (; done < batch->count && !bkt_sudoku9_stopped(solver); done++) {
        unsigned found =
            bkt_sudoku9_solve_one(solver->isa, batch->puzzles + done * batch->puzzle_stride,
                                  batch->zero, 2, solution_at(batch, done));
        batch->found[done] = found < batch->limit ? found : batch->limit;
    }
}

void bkt_sudoku9_count_many(bkt_sudoku9 *solver, const uint8_t *grids, size_t count, uint64_t limit,
                            uint64_t *counts) {
    node *roots = solver->work;
    for (size_t done = 0; done < count; done += MAX_ROOTS) {
        forest job = {.count = count - done < MAX_ROOTS ? count - done : MAX_ROOTS,
                      .roots = roots,
                      .found = counts + done,
                      .limit = limit,
                      .budget = COUNT_BUDGET,
                      .rule = BRANCH_CROWDED};
        for (size_t i = 0; i < job.count; i++)
            bkt_sudoku9_node_read(&roots[i], grids + (done + i) * CELLS, 0);
        if (!bkt_sudoku9_search_forest(solver, &job))
            return;
    }
}
