#include "problems/tile/symmetry.h"

#include <stdlib.h>

#include "search/numbers.h"
#include "search/random.h"

/* Finds the shift with which a turn maps the box of the open cells onto itself, if there is one. */
static bool fit_box(const bkt_tiling *tiling, bkt_tile_symmetry *symmetry) {
    bkt_point low = bkt_turn_point(&symmetry->turn, tiling->low), high = low;
    bkt_box_include(&low, &high, bkt_turn_point(&symmetry->turn, tiling->high));
    bkt_point shift;
    for (unsigned axis = 0; axis < 3; axis++) {
        shift.at[axis] = tiling->low.at[axis] - low.at[axis];
        if (high.at[axis] + shift.at[axis] != tiling->high.at[axis])
            return false;
    }
    symmetry->shift = bkt_cell_of(&tiling->board, shift);
    return true;
}

static bool keeps_fence(const bkt_tiling *tiling, unsigned symmetry, uint32_t from, uint32_t to) {
    if (!bkt_tile_fenced(&tiling->board, from, to))
        return true;
    uint32_t a = bkt_tile_image(tiling, symmetry, from), b = bkt_tile_image(tiling, symmetry, to);
    return bkt_tile_fenced(&tiling->board, a < b ? a : b, a < b ? b : a);
}

static bool keeps_board(const bkt_tiling *tiling, unsigned symmetry) {
    const bkt_tile_shape *board = &tiling->board;
    for (uint32_t cell = 0; cell < bkt_shape_box(board); cell++)
        if (bkt_shape_has(board, cell) &&
            !(bkt_shape_has(board, bkt_tile_image(tiling, symmetry, cell)) &&
              keeps_fence(tiling, symmetry, cell, cell + 1) &&
              keeps_fence(tiling, symmetry, cell, cell + board->columns)))
            return false;
    return true;
}

static bool moves_alike(const bkt_tiling *tiling, unsigned a, unsigned b) {
    for (uint32_t cell = 0; cell < bkt_shape_box(&tiling->board); cell++)
        if (bkt_shape_has(&tiling->board, cell) &&
            bkt_tile_image(tiling, a, cell) != bkt_tile_image(tiling, b, cell))
            return false;
    return true;
}

static bool is_new(const bkt_tiling *tiling, unsigned symmetry) {
    for (unsigned earlier = 0; earlier < symmetry; earlier++)
        if (moves_alike(tiling, earlier, symmetry))
            return false;
    return true;
}

/* Whether a turn maps the set of pieces to itself. If so, the kinds that it changes are unsteady.
 */
static bool keeps_pieces(bkt_tiling *tiling, const bkt_turn *turn, bkt_point *scratch) {
    const bkt_poses *poses = &tiling->poses;
    bool checked[BKT_TILE_MAX_PIECES] = {false}, changed[BKT_TILE_MAX_PIECES] = {false};
    for (const bkt_pose *pose = poses->poses; pose < poses->poses + poses->count; pose++) {
        if (checked[pose->kind])
            continue;
        const bkt_pose *image = bkt_poses_turned(poses, pose, turn, scratch);
        if (!image ||
            (!tiling->rules.repeat && poses->copies[image->kind] != poses->copies[pose->kind]))
            return false;
        checked[pose->kind] = true;
        changed[pose->kind] = image->kind != pose->kind;
    }
    for (uint32_t kind = 0; kind < tiling->piece_count; kind++)
        tiling->steady[kind] &= !changed[kind];
    return true;
}

bool bkt_tile_find_symmetries(bkt_tiling *tiling) {
    bool bare = bkt_tile_is_bare(tiling);
    bkt_point *scratch = calloc(tiling->largest, sizeof *scratch);
    tiling->steady = calloc(tiling->piece_count, sizeof(bool));
    bool allocated = scratch && tiling->steady;
    for (uint32_t kind = 0; allocated && kind < tiling->piece_count; kind++)
        tiling->steady[kind] = true;
    for (unsigned index = 0; allocated && index < BKT_TURNS; index++) {
        unsigned next = tiling->symmetry_count;
        bkt_tile_symmetry *symmetry = &tiling->symmetries[next];
        symmetry->turn = bkt_turn_at(index);
        tiling->symmetry_count +=
            (!tiling->rules.one_sided || bkt_turn_stays_flat(&symmetry->turn)) &&
            fit_box(tiling, symmetry) && is_new(tiling, next) &&
            (bare || keeps_board(tiling, next)) && keeps_pieces(tiling, &symmetry->turn, scratch);
    }
    free(scratch);
    return allocated;
}

void bkt_tile_move_cells(const bkt_tiling *tiling, unsigned symmetry, uint32_t *cells,
                         uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        cells[i] = bkt_tile_image(tiling, symmetry, cells[i]);
    qsort(cells, count, sizeof *cells, bkt_compare_uint32);
}

int bkt_tile_compare_cells(const bkt_tiling *tiling, uint32_t placement, const uint32_t *cells) {
    for (uint32_t i = 0; i < bkt_tile_pose(tiling, placement)->size; i++) {
        uint32_t cell = bkt_tile_cell(tiling, placement, i);
        if (cell != cells[i])
            return cell < cells[i] ? -1 : 1;
    }
    return 0;
}

uint64_t bkt_tile_stabiliser(const bkt_tiling *tiling, uint32_t placement, uint32_t *scratch) {
    uint64_t stabiliser = BKT_TILE_IDENTITY;
    for (unsigned symmetry = 1; symmetry < tiling->symmetry_count; symmetry++) {
        uint32_t size = bkt_tile_cells(tiling, placement, scratch);
        bkt_tile_move_cells(tiling, symmetry, scratch, size);
        int order = bkt_tile_compare_cells(tiling, placement, scratch);
        if (order > 0)
            return 0;
        stabiliser |= (uint64_t)(order == 0) << symmetry;
    }
    return stabiliser;
}

static bool moves_freely(const bkt_tiling *tiling, uint32_t kind, uint32_t *scratch) {
    for (uint32_t placement = 0; placement < tiling->placement_count; placement++)
        if (bkt_tile_pose(tiling, placement)->kind == kind &&
            bkt_tile_stabiliser(tiling, placement, scratch) > BKT_TILE_IDENTITY)
            return false;
    return true;
}

uint32_t bkt_tile_anchor(const bkt_tiling *tiling, bool free_only, uint32_t *scratch) {
    enum { MOST_TRIES = 16 }; /* each takes a pass over the placements */
    if (tiling->rules.repeat || tiling->symmetry_count == 1)
        return BKT_TILE_NONE;
    uint32_t placements[BKT_TILE_MAX_PIECES] = {0};
    for (uint32_t placement = 0; placement < tiling->placement_count; placement++)
        placements[bkt_tile_pose(tiling, placement)->kind]++;
    for (unsigned tries = 0; tries < MOST_TRIES; tries++) {
        uint32_t best = BKT_TILE_NONE;
        for (uint32_t kind = 0; kind < tiling->piece_count; kind++)
            if (tiling->steady[kind] && tiling->poses.copies[kind] == 1 && placements[kind] > 0 &&
                (best == BKT_TILE_NONE || placements[kind] < placements[best]))
                best = kind;
        if (best == BKT_TILE_NONE || !free_only || moves_freely(tiling, best, scratch))
            return best;
        placements[best] = 0;
    }
    return BKT_TILE_NONE;
}

/* Writes, for each cell in the box of an image of a tiling, the first cell of the tile that lies
 * there, and returns a digest of that. Both depend only on how the board is cut up. */
static uint64_t write_image(const bkt_tiling *tiling, unsigned symmetry, const uint32_t *tiles,
                            size_t count, uint32_t *image) {
    const bkt_point low = tiling->low, high = tiling->high;
    const bkt_tile_symmetry *map = &tiling->symmetries[symmetry];
    int32_t step = bkt_cell_of(&tiling->board, bkt_turn_point(&map->turn, (bkt_point){{0, 0, 1}}));
    uint32_t *firsts = image + bkt_shape_box(&tiling->board), at = 0;
    memset(firsts, 0xff, (count + 1) * sizeof *firsts);
    uint64_t digest = 0;
    for (bkt_point start = low; start.at[0] <= high.at[0]; start.at[0]++)
        for (start.at[1] = low.at[1]; start.at[1] <= high.at[1]; start.at[1]++) {
            int32_t cell = bkt_tile_point_image(tiling, symmetry, start);
            for (int32_t column = low.at[2]; column <= high.at[2]; column++, at++, cell += step) {
                uint32_t *first = &firsts[tiles[cell]];
                image[at] = *first = *first < at ? *first : at;
                digest += bkt_mix((uint64_t)at << 32 | *first);
            }
        }
    return digest;
}

static bool precedes(const uint32_t *a, const uint32_t *b, uint32_t size) {
    for (uint32_t i = 0; i < size; i++)
        if (a[i] != b[i])
            return a[i] < b[i];
    return false;
}

/* Images are ordered by digest first. In plain order, tilings that share a beginning would be
 * rejected together, and a search of a large board could run for ever among them. */
bool bkt_tile_is_least(const bkt_tiling *tiling, uint32_t anchor, const uint32_t *placements,
                       size_t count, uint32_t *scratch) {
    uint64_t rivals = UINT64_MAX;
    for (size_t i = 0; i < count; i++)
        if (bkt_tile_pose(tiling, placements[i])->kind == anchor)
            rivals = bkt_tile_stabiliser(tiling, placements[i], scratch);
    if (rivals == BKT_TILE_IDENTITY)
        return true;

    /* The walls are tile 0. */
    uint32_t cells = bkt_shape_box(&tiling->board);
    uint32_t *tiles = scratch, *own = tiles + cells, *image = own + cells;
    memset(tiles, 0, cells * sizeof *tiles);
    for (uint32_t tile = 0; tile < count; tile++)
        for (uint32_t i = 0; i < bkt_tile_pose(tiling, placements[tile])->size; i++)
            tiles[bkt_tile_cell(tiling, placements[tile], i)] = tile + 1;
    uint64_t own_digest = write_image(tiling, 0, tiles, count, own);
    uint32_t size = 1;
    for (unsigned axis = 0; axis < 3; axis++)
        size *= (uint32_t)(tiling->high.at[axis] - tiling->low.at[axis]) + 1;
    for (unsigned symmetry = 1; symmetry < tiling->symmetry_count; symmetry++) {
        if (!(rivals >> symmetry & 1))
            continue;
        uint64_t digest = write_image(tiling, symmetry, tiles, count, image);
        if (digest < own_digest || (digest == own_digest && precedes(image, own, size)))
            return false;
    }
    return true;
}
