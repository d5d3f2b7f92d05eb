/* Tilings as exact cover: an item for each open cell and, unless pieces repeat, one for each kind
 * of piece; an option for each placement. */
#include <stdlib.h>

#include "problems/cover/solver.h"
#include "problems/tile/blocks.h"
#include "problems/tile/symmetry.h"

enum { LARGEST_CORNER = 32 };

typedef struct translation {
    const bkt_tiling *tiling;
    uint32_t anchor;      /* the kind that lies only at the least of each orbit, or none */
    bool filtered;        /* some symmetry is left for finished tilings to settle */
    uint32_t *cell_items; /* of each open cell */
    uint32_t *kind_items;
    uint32_t *placements; /* of each option */
    uint32_t *scratch;    /* for building only */
    uint32_t memory[];
} translation;

static const bkt_tiling *tiling_of(const bkt_run *run) {
    return (const bkt_tiling *)run->job->problem;
}

static translation *new_translation(bkt_run *run) {
    const bkt_tiling *tiling = tiling_of(run);
    size_t cells = bkt_shape_box(&tiling->board);
    size_t words = cells + tiling->piece_count + tiling->placement_count + bkt_tile_scratch(tiling);
    translation *t = bkt_run_alloc(run, 1, sizeof *t + words * sizeof(uint32_t));
    if (!t)
        return NULL;
    t->tiling = tiling;
    t->anchor = BKT_TILE_NONE;
    t->cell_items = t->memory;
    t->kind_items = t->cell_items + cells;
    t->placements = t->kind_items + tiling->piece_count;
    t->scratch = t->placements + tiling->placement_count;
    for (uint32_t cell = 0, item = 0; cell < cells; cell++)
        if (bkt_shape_has(&tiling->board, cell))
            t->cell_items[cell] = item++;
    return t;
}

static bkt_cover *new_cover(translation *t) {
    const bkt_tiling *tiling = t->tiling;
    bkt_cover *cover = bkt_cover_new();
    bkt_cover_add_primary(cover, tiling->area, 1, 1, NULL);
    uint32_t item = tiling->area;
    for (uint32_t kind = 0; kind < tiling->piece_count && !tiling->rules.repeat; kind++) {
        uint32_t copies = tiling->poses.copies[kind];
        if (copies > 0) {
            bkt_cover_add_primary(cover, 1, copies, copies, NULL);
            t->kind_items[kind] = item++;
        }
    }
    return cover;
}

/* A long loop's look at the limits. */
static bool stopped(bkt_run *run, uint32_t placement) {
    return placement % 1024 == 1023 && bkt_run_stopped(run);
}

static void add_option(translation *t, bkt_cover *cover, uint32_t placement) {
    uint32_t *items = t->scratch, size = bkt_tile_cells(t->tiling, placement, items);
    for (uint32_t i = 0; i < size; i++)
        items[i] = t->cell_items[items[i]];
    if (!t->tiling->rules.repeat)
        items[size++] = t->kind_items[bkt_tile_pose(t->tiling, placement)->kind];
    bkt_cover_add_option(cover, items, NULL, size, NULL);
}

/* Frees the cover. False after a stop or a failure. */
static bool count_covers(bkt_run *run, bkt_cover *cover, uint64_t limit, mpz_t count) {
    bkt_problem *problem = NULL;
    if (!bkt_run_stopped(run) && bkt_cover_problem(cover, &problem, NULL) != BKT_OK)
        bkt_run_out_of_memory(run);
    bkt_cover_free(cover);
    bool counted = problem && bkt_run_nested_count(run, problem, limit, count);
    bkt_problem_free(problem);
    return counted;
}

/* Where blocks give a tiling, its placements are the only options, but for those in a corner that
 * is just large enough to give as many tilings as are wanted. */
static bool add_blocks(bkt_run *run, translation *t, bkt_cover *cover) {
    uint64_t wanted = run->job->limit;
    uint32_t count =
        bkt_tile_suits_blocks(run->job) ? bkt_tile_from_blocks(run, t->tiling, t->placements) : 0;
    bool enough = count && wanted == 1;
    mpz_t found;
    mpz_init(found);
    for (int32_t side = 4; count && !enough && side <= LARGEST_CORNER && !bkt_run_stopped(run);
         side += side / 2) {
        count = bkt_tile_free_corner(t->tiling, side, t->placements, count);
        bkt_cover *trial = new_cover(t);
        for (uint32_t option = 0; option < count; option++)
            add_option(t, trial, t->placements[option]);
        enough = count_covers(run, trial, wanted, found) && mpz_cmp_ui(found, wanted) == 0;
    }
    mpz_clear(found);
    for (uint32_t option = 0; enough && option < count; option++)
        add_option(t, cover, t->placements[option]);
    t->filtered &= !enough;
    return enough;
}

/* False on a stop. */
static bool add_placements(bkt_run *run, translation *t, bkt_cover *cover) {
    const bkt_tiling *tiling = t->tiling;
    for (uint32_t placement = 0, option = 0; placement < tiling->placement_count; placement++) {
        if (stopped(run, placement))
            return false;
        if (bkt_tile_pose(tiling, placement)->kind == t->anchor) {
            uint64_t stabiliser = bkt_tile_stabiliser(tiling, placement, t->scratch);
            if (stabiliser == 0)
                continue;
            t->filtered |= stabiliser != BKT_TILE_IDENTITY;
        }
        add_option(t, cover, placement);
        t->placements[option++] = placement;
    }
    return true;
}

static size_t write_row(const void *user, const uint32_t *options, size_t count, uint32_t *values) {
    const translation *t = user;
    size_t cells = bkt_shape_box(&t->tiling->board);
    uint32_t *placements = values + cells, *scratch = placements + cells;
    for (size_t i = 0; i < count; i++)
        placements[i] = t->placements[options[i]];
    if (t->filtered && !bkt_tile_is_least(t->tiling, t->anchor, placements, count, scratch))
        return BKT_COVER_REJECT;
    bkt_tile_row(t->tiling, placements, count, values, scratch);
    return cells;
}

/* Whether it is sure that no tiling is symmetric, so that every class is as large as the group.
 * Where no two pieces can change places, a symmetric tiling has each piece in a symmetric place. */
static bool classes_are_full(bkt_run *run, translation *t) {
    const bkt_tiling *tiling = t->tiling;
    bool full = !tiling->rules.repeat && !tiling->obstacle[0] && tiling->symmetry_count > 1;
    for (uint32_t kind = 0; full && kind < tiling->piece_count; kind++)
        full = tiling->poses.copies[kind] == 1 && tiling->steady[kind];
    mpz_t count;
    mpz_init(count);
    for (unsigned symmetry = 1; full && symmetry < tiling->symmetry_count; symmetry++) {
        bkt_cover *cover = new_cover(t);
        for (uint32_t p = 0; p < tiling->placement_count && !stopped(run, p); p++) {
            bkt_tile_move_cells(tiling, symmetry, t->scratch,
                                bkt_tile_cells(tiling, p, t->scratch));
            if (bkt_tile_compare_cells(tiling, p, t->scratch) == 0)
                add_option(t, cover, p);
        }
        full = count_covers(run, cover, 1, count) && mpz_sgn(count) == 0;
    }
    mpz_clear(count);
    return full;
}

/* With `classes`, the covers that are not rejected are one of each class. Without, a count may
 * still search one of each class, and multiply. */
static void *prepare(bkt_run *run, bool classes) {
    const bkt_tiling *tiling = tiling_of(run);
    translation *t = new_translation(run);
    if (!t)
        return NULL;
    if (classes || run->job->counting)
        t->anchor = bkt_tile_anchor(tiling, !classes, t->scratch);
    bool multiplies = !classes && t->anchor != BKT_TILE_NONE;
    if (!classes && !multiplies && run->job->counting && classes_are_full(run, t)) {
        classes = multiplies = true;
        t->anchor = bkt_tile_anchor(tiling, false, t->scratch);
    }
    t->filtered = classes && t->anchor == BKT_TILE_NONE && tiling->symmetry_count > 1;
    bkt_cover *cover = new_cover(t);
    if (!tiling->obstacle[0] && !add_blocks(run, t, cover) && !add_placements(run, t, cover)) {
        bkt_cover_free(cover);
        bkt_run_free(t);
        return NULL;
    }

    mpz_t weight;
    mpz_init_set_ui(weight, multiplies ? tiling->symmetry_count : 1);
    bkt_cover_job job = {.cover = cover,
                         .owned = cover,
                         .row = write_row,
                         .max_row = 2 * bkt_shape_box(&tiling->board) + bkt_tile_scratch(tiling),
                         .rejects = t->filtered,
                         .user = t,
                         .free_user = bkt_run_free,
                         .weight = weight};
    void *shared = bkt_cover_prepare(run, &job);
    mpz_clear(weight);
    return shared;
}

static void *prepare_all(bkt_run *run) {
    return prepare(run, false);
}

static void *prepare_classes(bkt_run *run) {
    return prepare(run, true);
}

/* Writes the items under the images of a placement by all powers of a symmetry, and returns how
 * many there are; or 0 if an image is a lesser placement or overlaps another. */
static uint32_t list_orbit(const translation *t, unsigned symmetry, uint32_t placement,
                           uint32_t *items) {
    const bkt_tiling *tiling = t->tiling;
    uint32_t cells = bkt_shape_box(&tiling->board);
    uint32_t *image = items + cells, *visits = image + cells;
    uint32_t size = bkt_tile_cells(tiling, placement, image), count = 0;
    for (;;) {
        for (uint32_t i = 0; i < size; i++) {
            if (visits[image[i]] == placement)
                return 0;
            visits[image[i]] = placement;
            items[count++] = t->cell_items[image[i]];
        }
        bkt_tile_move_cells(tiling, symmetry, image, size);
        int order = bkt_tile_compare_cells(tiling, placement, image);
        if (order >= 0)
            return order == 0 ? count : 0;
    }
}

/* Counts the tilings that a symmetry leaves as they are, which are made of whole orbits. */
static bool count_fixed(bkt_run *run, translation *t, unsigned symmetry) {
    const bkt_tiling *tiling = t->tiling;
    memset(t->scratch, 0xff, bkt_tile_scratch(tiling) * sizeof(uint32_t));
    bkt_cover *cover = new_cover(t);
    for (uint32_t p = 0; p < tiling->placement_count && !stopped(run, p); p++) {
        uint32_t size = list_orbit(t, symmetry, p, t->scratch);
        if (size > 0)
            bkt_cover_add_option(cover, t->scratch, NULL, size, NULL);
    }
    mpz_t count;
    mpz_init(count);
    bool going = count_covers(run, cover, 0, count);
    if (going)
        bkt_run_count_big(run, count);
    mpz_clear(count);
    return going;
}

/* Burnside's lemma: the classes number the mean, over the symmetries, of the tilings that each
 * leaves alone. The identity's term is the search itself, and the others are far smaller. */
static void plan_mean(bkt_run *run) {
    const bkt_tiling *tiling = tiling_of(run);
    translation *t = new_translation(run);
    bool going = t != NULL;
    for (unsigned symmetry = 1; going && symmetry < tiling->symmetry_count; symmetry++)
        going = count_fixed(run, t, symmetry);
    bkt_run_free(t);
    if (going) {
        bkt_run_divisor(run, tiling->symmetry_count);
        bkt_cover_plan(run);
    }
}

const bkt_solver *bkt_tile_choose(const bkt_job *job) {
    static const bkt_solver all = BKT_COVER_SOLVER("tile/all", prepare_all);
    static const bkt_solver classes = BKT_COVER_SOLVER("tile/classes", prepare_classes);
    static const bkt_solver mean = BKT_COVER_PLANNED_SOLVER("tile/mean", prepare_all, plan_mean);
    const bkt_tiling *tiling = (const bkt_tiling *)job->problem;
    if (!tiling->rules.unique || tiling->obstacle[0])
        return &all;
    bool whole_count = job->counting && job->limit == UINT64_MAX && !job->sharded;
    return whole_count && tiling->rules.repeat ? &mean : &classes;
}
