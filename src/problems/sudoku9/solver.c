#include "problems/sudoku9/solver.h"

#include <stdlib.h>
#include <sys/mman.h>

/* A wide step takes as long as a narrow step for each of this share of its lanes. */
enum { NARROW_SHARE = 5 };

enum { HUGE_PAGE = 2 << 20 };

/* Most of the memory is there for deep or broad searches, and is otherwise never touched. The rest
 * fits one huge page, where small pages would cost a short job a quarter of its time. */
bkt_sudoku9 *bkt_sudoku9_open(bkt_isa isa) {
    const wide_kernel *wide = BKT_PICK_KERNEL(isa, &bkt_sudoku9_wide);
    size_t scratch_bytes = (wide->scratch_bytes + 63) / 64 * 64;
    size_t bytes = scratch_bytes + WORK_BYTES + POOL_NODES * sizeof(node);
    bytes = (bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    bkt_sudoku9 *solver = aligned_alloc(64, sizeof *solver);
    uint8_t *memory = aligned_alloc(HUGE_PAGE, bytes);
    if (!solver || !memory) {
        free(solver);
        free(memory);
        return NULL;
    }
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    *solver = (bkt_sudoku9){.isa = isa,
                            .wide = wide,
                            .narrow = BKT_PICK_KERNEL(isa, &bkt_sudoku9_narrow),
                            .scratch = memory,
                            .work = memory + scratch_bytes,
                            .pool = (node *)(memory + scratch_bytes + WORK_BYTES)};
    return solver;
}

void bkt_sudoku9_close(bkt_sudoku9 *solver) {
    if (solver)
        free(solver->scratch);
    free(solver);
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
