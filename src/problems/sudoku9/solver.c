#include "problems/sudoku9/solver.h"

/* A wide step takes as long as a narrow step for each of this share of its lanes. */
enum { NARROW_SHARE = 5 };

static size_t scratch_bytes(bkt_isa isa) {
    const wide_kernel *wide = BKT_PICK_KERNEL(isa, &bkt_sudoku9_wide);
    return (wide->scratch_bytes + 63) / 64 * 64;
}

size_t bkt_sudoku9_bytes(bkt_isa isa) {
    return sizeof(bkt_sudoku9) + scratch_bytes(isa) + WORK_BYTES + POOL_NODES * sizeof(node);
}

/* The end of the pool is there for deep or broad searches, and is otherwise never touched. The rest
 * fits one huge page, where small pages would cost a short job a quarter of its time. */
bkt_sudoku9 *bkt_sudoku9_init(bkt_isa isa, void *memory) {
    bkt_sudoku9 *solver = memory;
    if (!solver)
        return NULL;
    uint8_t *scratch = (uint8_t *)(solver + 1), *work = scratch + scratch_bytes(isa);
    *solver = (bkt_sudoku9){.isa = isa,
                            .wide = BKT_PICK_KERNEL(isa, &bkt_sudoku9_wide),
                            .narrow = BKT_PICK_KERNEL(isa, &bkt_sudoku9_narrow),
                            .scratch = scratch,
                            .work = work,
                            .pool = (node *)(work + WORK_BYTES)};
    return solver;
}

uint64_t bkt_sudoku9_nodes(const bkt_sudoku9 *solver) {
    return solver->nodes;
}

void bkt_sudoku9_watch(bkt_sudoku9 *solver, bool (*stopped)(void *user), void *user) {
    solver->stopped = stopped;
    solver->user = user;
}

bool bkt_sudoku9_stopped(const bkt_sudoku9 *solver) {
    return solver->stopped && solver->stopped(solver->user);
}

void bkt_sudoku9_step(bkt_sudoku9 *solver, const lane_set *busy) {
    unsigned count = lane_count(busy);
    if (count * NARROW_SHARE < solver->wide->lanes)
        solver->narrow->step(&solver->step, busy);
    else
        solver->wide->step(solver->scratch, &solver->step);
    solver->nodes += count;
}
