/* The moves form a graph without cycles. Its nodes are taken in a topological order, and each
 * passes its count on and is dropped, so only a wave of counts is in memory.
 *
 * One-way moves may include one pair of opposites, such as up and down beside right. A cell then
 * has three nodes, by how it was entered, so that no path turns straight back.
 *
 * To bound the length, a count is a polynomial whose term k is the paths with a detour of k moves.
 * Terms have a fixed number of limbs, so it is still added as one long number. */
#include "problems/paths/table.h"

typedef struct tally {
    mp_limb_t *limbs; /* zero from `size` on */
    size_t size, capacity;
    uint32_t next_free;
} tally;

typedef struct table {
    bkt_run *run;
    const bkt_survey *survey;
    uint32_t slack;
    unsigned axis;  /* the pair of opposite moves, if any */
    unsigned kinds; /* nodes in a cell */
    size_t term;    /* limbs in a term, or 0 for plain counts */
    size_t widest;  /* the most limbs in a count so far */

    uint8_t *waiting; /* by node: the arcs into it that have not passed their count on */
    uint32_t *held;   /* by node: its tally, or 0 */
    uint32_t *queue;
    bkt_buffer tallies; /* the first is the goal's */
    uint32_t first_free;
} table;

typedef struct arc {
    uint32_t node, detour;
} arc;

static unsigned arcs_from(const table *t, uint32_t node, arc *arcs) {
    const bkt_paths *paths = t->survey->paths;
    uint32_t cell = t->kinds == 1 ? node : node / 3, kind = t->kinds == 1 ? 0 : node % 3;
    unsigned first_of_axis = t->axis & -t->axis;
    unsigned back = kind == 0 ? 0 : kind == 1 ? t->axis ^ first_of_axis : first_of_axis;
    unsigned count = 0;
    for (unsigned exits = bkt_paths_exits(paths, cell) & ~back; exits && cell != paths->goal;) {
        unsigned move = bkt_take_move(&exits);
        uint32_t next = cell + paths->offset[move];
        uint32_t detour = bkt_survey_detour(t->survey, cell, next);
        unsigned entered = !(t->axis >> move & 1) ? 0 : first_of_axis >> move & 1 ? 1 : 2;
        if (detour <= t->slack)
            arcs[count++] = (arc){next * t->kinds + entered, detour};
    }
    return count;
}

/* Returns the number of nodes that the start leads to, or 0 if stopped. */
static size_t count_arcs(table *t) {
    t->queue[0] = t->survey->paths->start * t->kinds;
    size_t queued = 1;
    for (size_t done = 0; done < queued; done++) {
        if (bkt_paths_interrupted(t->run, done))
            return 0;
        arc arcs[BKT_MOVE_COUNT];
        for (unsigned i = arcs_from(t, t->queue[done], arcs); i-- > 0;)
            if (t->waiting[arcs[i].node]++ == 0)
                t->queue[queued++] = arcs[i].node;
    }
    return queued;
}

static tally *tally_at(const table *t, uint32_t index) {
    return (tally *)t->tallies.data + index;
}

static bool hold_tally(table *t, uint32_t node) {
    if (t->held[node])
        return true;
    if (t->first_free) {
        t->held[node] = t->first_free;
        t->first_free = tally_at(t, t->first_free)->next_free;
        return true;
    }
    t->held[node] = (uint32_t)(t->tallies.size / sizeof(tally));
    if (!bkt_buffer_append(&t->tallies, &(tally){0}, sizeof(tally)))
        bkt_run_out_of_memory(t->run);
    return !t->tallies.failed;
}

static void clear_tally(tally *cleared) {
    if (cleared->size)
        mpn_zero(cleared->limbs, (mp_size_t)cleared->size);
    cleared->size = 0;
}

static void drop_tally(table *t, uint32_t node) {
    clear_tally(tally_at(t, t->held[node]));
    tally_at(t, t->held[node])->next_free = t->first_free;
    t->first_free = t->held[node];
    t->held[node] = 0;
}

/* Adds `size` limbs to a tally, `shift` limbs up. */
static bool add(table *t, tally *to, const mp_limb_t *limbs, size_t size, size_t shift) {
    if (size == 0)
        return true;
    size_t reach = size + shift > to->size ? size + shift : to->size;
    if (reach >= to->capacity) {
        size_t capacity = reach + reach / 2 + 4;
        mp_limb_t *grown = bkt_run_alloc(t->run, capacity, sizeof *grown);
        if (!grown)
            return false;
        if (to->size)
            mpn_copyi(grown, to->limbs, (mp_size_t)to->size);
        bkt_run_free(to->limbs);
        to->limbs = grown;
        to->capacity = capacity;
    }
    mp_limb_t *at = to->limbs + shift;
    mpn_add(at, at, (mp_size_t)(reach + 1 - shift), limbs, (mp_size_t)size);
    to->size = reach + (to->limbs[reach] != 0);
    t->widest = to->size > t->widest ? to->size : t->widest;
    return true;
}

static bool pass_on(table *t, uint32_t from, uint32_t to, uint32_t detour) {
    const tally *source = tally_at(t, from);
    size_t kept = t->term ? (t->slack - detour + 1) * t->term : SIZE_MAX;
    return add(t, tally_at(t, to), source->limbs, source->size < kept ? source->size : kept,
               detour * t->term);
}

/* Leaves the count in the first tally. */
static bool fill(table *t) {
    const bkt_paths *paths = t->survey->paths;
    size_t nodes = count_arcs(t), queued = 1, work = 0;
    clear_tally(tally_at(t, 0));
    if (nodes == 0 || !hold_tally(t, t->queue[0]) ||
        !add(t, tally_at(t, t->held[t->queue[0]]), &(mp_limb_t){1}, 1, 0))
        return false;
    for (size_t done = 0; done < queued; done++) {
        uint32_t node = t->queue[done];
        if (node - paths->goal * t->kinds < t->kinds && !pass_on(t, t->held[node], 0, 0))
            return false;
        arc arcs[BKT_MOVE_COUNT];
        for (unsigned i = arcs_from(t, node, arcs); i-- > 0;) {
            uint32_t next = arcs[i].node;
            if (!hold_tally(t, next) || !pass_on(t, t->held[node], t->held[next], arcs[i].detour))
                return false;
            if (--t->waiting[next] == 0)
                t->queue[queued++] = next;
        }
        work += 32 + tally_at(t, t->held[node])->size;
        drop_tally(t, node);
        if (work > 1 << 20) {
            work = 0;
            bkt_run_progress(t->run, (double)done / (double)nodes);
            if (bkt_run_stopped(t->run))
                return false;
        }
    }
    t->run->nodes += nodes;
    return true;
}

static void add_terms(const table *t, mpz_t count) {
    const tally *total = tally_at(t, 0);
    size_t term = t->term ? t->term : total->size;
    mpz_set_ui(count, 0);
    for (size_t at = 0; at < total->size; at += term) {
        mpz_t view;
        size_t size = total->size - at < term ? total->size - at : term;
        mpz_add(count, count, mpz_roinit_n(view, total->limbs + at, (mp_size_t)size));
    }
}

bool bkt_paths_table_count(bkt_run *run, const bkt_survey *survey, uint32_t most, mpz_t count) {
    const bkt_paths *paths = survey->paths;
    table t = {.run = run, .survey = survey, .slack = most - survey->shortest};
    t.axis = t.slack ? paths->moves & paths->reversed_moves : 0;
    t.kinds = t.axis ? 3 : 1;
    bkt_run_method(run, "table");
    size_t nodes = (size_t)paths->size * t.kinds;
    t.held = bkt_run_alloc(run, nodes, 2 * sizeof(uint32_t) + 1);
    if (!t.held)
        return false;
    t.queue = t.held + nodes;
    t.waiting = (uint8_t *)(t.queue + nodes);
    if (!bkt_buffer_append(&t.tallies, &(tally){0}, sizeof(tally)))
        bkt_run_out_of_memory(run);
    bool filled = !t.tallies.failed && fill(&t);
    /* No term exceeds the plain count of its node. */
    if (filled && t.slack && (survey->bounded || most < survey->most)) {
        t.term = t.widest;
        filled = fill(&t);
    }
    if (filled)
        add_terms(&t, count);
    for (uint32_t i = 0; i < t.tallies.size / sizeof(tally); i++)
        bkt_run_free(tally_at(&t, i)->limbs);
    bkt_buffer_free(&t.tallies);
    bkt_run_free(t.held);
    return filled;
}
