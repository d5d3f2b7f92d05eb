/* Checks a board and its pieces, and makes the problem. */
#include <stdlib.h>

#include "problems/tile/tiling.h"
#include "search/error.h"

/* Too many cells count as one more than the limit. */
static uint64_t box_of(const bkt_tile_shape *shape) {
    double box = (double)shape->rows * shape->columns * shape->layers;
    return box > BKT_TILE_MAX_CELLS ? BKT_TILE_MAX_CELLS + 1 : (uint64_t)box;
}

static bkt_status check_board(const bkt_tile_shape *board, const bkt_tile_rules *rules,
                              bkt_error *error) {
    if (box_of(board) > BKT_TILE_MAX_CELLS)
        return bkt_fail(error, BKT_BAD_INPUT, "a board may have at most %d cells",
                        BKT_TILE_MAX_CELLS);
    if (!board->rows || !board->columns || bkt_shape_size(board) == 0)
        return bkt_fail(error, BKT_BAD_INPUT, "the board has no open cell");
    if (rules->one_sided && board->layers > 1)
        return bkt_fail(error, BKT_BAD_INPUT,
                        "one-sided pieces need a flat board, since in a solid one turning a piece "
                        "over is only a rotation");
    return BKT_OK;
}

static bkt_status check_pieces(const bkt_tile_pieces *pieces, bkt_error *error) {
    if (pieces->count == 0 || pieces->count > BKT_TILE_MAX_PIECES)
        return bkt_fail(error, BKT_BAD_INPUT, "there must be from 1 to %d pieces",
                        BKT_TILE_MAX_PIECES);
    uint64_t boxes = 0, cells = 0;
    for (size_t piece = 0; piece < pieces->count; piece++) {
        const bkt_tile_shape *shape = &pieces->pieces[piece].shape;
        boxes += box_of(shape);
        if (boxes > BKT_TILE_MAX_CELLS)
            return bkt_fail(error, BKT_BAD_INPUT, "the pieces may span %d cells in all",
                            BKT_TILE_MAX_CELLS);
        uint32_t size = bkt_shape_size(shape);
        if (size == 0)
            return bkt_fail(error, BKT_BAD_INPUT, "piece %zu has no cell", piece + 1);
        cells += size;
    }
    if (cells > BKT_TILE_MAX_PIECE_CELLS)
        return bkt_fail(error, BKT_BAD_INPUT, "the pieces may have %d cells in all",
                        BKT_TILE_MAX_PIECE_CELLS);
    return BKT_OK;
}

/* An open cell's fences, without those that part it from no open cell. */
static uint8_t fences_of(const bkt_tile_shape *board, uint32_t cell, bkt_point point) {
    uint8_t fences = 0;
    if ((uint32_t)point.at[2] + 1 < board->columns && bkt_shape_has(board, cell + 1))
        fences |= BKT_MAZE_FENCE_RIGHT;
    if ((uint32_t)point.at[1] + 1 < board->rows && bkt_shape_has(board, cell + board->columns))
        fences |= BKT_MAZE_FENCE_BELOW;
    return board->cells ? board->cells[cell] & fences : 0;
}

static bool copy_board(bkt_tiling *tiling, const bkt_tile_shape *board) {
    uint8_t *cells = malloc(bkt_shape_box(board));
    if (!cells)
        return false;
    tiling->board = (bkt_tile_shape){board->rows, board->columns, board->layers, cells};
    for (uint32_t cell = 0; cell < bkt_shape_box(board); cell++) {
        cells[cell] = BKT_MAZE_WALL;
        if (!bkt_shape_has(board, cell))
            continue;
        bkt_point point = bkt_point_of(board, cell);
        cells[cell] = fences_of(board, cell, point);
        if (tiling->area++ == 0)
            tiling->low = tiling->high = point;
        bkt_box_include(&tiling->low, &tiling->high, point);
    }
    return true;
}

static bool take_pieces(bkt_tiling *tiling, const bkt_tile_pieces *pieces) {
    const bkt_poses *poses = &tiling->poses;
    tiling->piece_count = (uint32_t)pieces->count;
    tiling->next_copy = calloc(pieces->count, sizeof(uint32_t));
    if (!tiling->next_copy || !bkt_poses_init(&tiling->poses, pieces, tiling->rules.one_sided))
        return false;
    for (uint32_t piece = 0; piece < tiling->piece_count; piece++) {
        uint32_t next = piece + 1;
        while (next < tiling->piece_count && poses->kinds[next] != poses->kinds[piece])
            next++;
        tiling->next_copy[piece] = next < tiling->piece_count ? next : BKT_TILE_NONE;
    }
    uint32_t smallest = poses->poses[0].size;
    tiling->largest = poses->poses[poses->count - 1].size;
    tiling->max_tiles = smallest < tiling->area ? tiling->area / smallest : 1;
    return true;
}

static void add_shape(bkt_fingerprint *fingerprint, const bkt_tile_shape *shape, uint8_t flags) {
    bkt_fingerprint_number(fingerprint, shape->rows);
    bkt_fingerprint_number(fingerprint, shape->columns);
    bkt_fingerprint_number(fingerprint, shape->layers);
    for (uint32_t cell = 0; shape->cells && cell < bkt_shape_box(shape); cell++)
        if (shape->cells[cell] & flags)
            bkt_fingerprint_number(fingerprint, (uint64_t)cell << 8 | (shape->cells[cell] & flags));
    bkt_fingerprint_number(fingerprint, UINT64_MAX);
}

static bool fingerprint_tiling(const bkt_problem *problem, bkt_fingerprint *fingerprint) {
    const bkt_tiling *tiling = (const bkt_tiling *)problem;
    const bkt_tile_rules *rules = &tiling->rules;
    bkt_fingerprint_number(fingerprint, rules->repeat + 2U * rules->one_sided + 4U * rules->unique);
    bkt_fingerprint_number(fingerprint, tiling->pieces_digest.hash);
    add_shape(fingerprint, &tiling->board, UINT8_MAX);
    return true;
}

static void destroy(bkt_problem *problem) {
    bkt_tiling *tiling = (bkt_tiling *)problem;
    free((void *)tiling->board.cells);
    bkt_poses_clear(&tiling->poses);
    free(tiling->next_copy);
    free(tiling->placements);
    free(tiling->placement_starts);
    free(tiling->steady);
    free(tiling->names);
    free(tiling);
}

static const bkt_problem_kind kind = {.name = "tile",
                                      .choose = bkt_tile_choose,
                                      .fingerprint = fingerprint_tiling,
                                      .draw = bkt_tile_draw,
                                      .destroy = destroy};

static bkt_status fill(bkt_tiling *tiling, const bkt_tile_shape *board,
                       const bkt_tile_pieces *pieces, bkt_error *error) {
    if (!copy_board(tiling, board) || !take_pieces(tiling, pieces))
        return bkt_out_of_memory(error);
    bkt_status status = bkt_tile_find_placements(tiling, error);
    if (status != BKT_OK)
        return status;
    if (!bkt_tile_find_symmetries(tiling) || !bkt_tile_name_pieces(tiling, pieces) ||
        !bkt_tile_find_obstacle(tiling))
        return bkt_out_of_memory(error);
    for (size_t piece = 0; piece < pieces->count; piece++) {
        bkt_fingerprint_number(&tiling->pieces_digest, pieces->pieces[piece].letter);
        add_shape(&tiling->pieces_digest, &pieces->pieces[piece].shape, BKT_MAZE_WALL);
    }
    tiling->problem = (bkt_problem){.kind = &kind,
                                    .model = bkt_tile_model(tiling),
                                    .value_size = bkt_value_size(bkt_tile_value_bound(tiling)),
                                    .width = bkt_shape_box(board)};
    return BKT_OK;
}

bkt_status bkt_tile_problem(const bkt_tile_shape *board, const bkt_tile_pieces *pieces,
                            const bkt_tile_rules *rules, bkt_problem **problem, bkt_error *error) {
    *problem = NULL;
    bkt_tile_rules chosen = rules ? *rules : (bkt_tile_rules){0};
    bkt_status status = check_board(board, &chosen, error);
    if (status == BKT_OK)
        status = check_pieces(pieces, error);
    if (status != BKT_OK)
        return status;
    bkt_tiling *tiling = calloc(1, sizeof *tiling);
    if (!tiling)
        return bkt_out_of_memory(error);
    tiling->rules = chosen;
    status = fill(tiling, board, pieces, error);
    if (status == BKT_OK)
        *problem = &tiling->problem;
    else
        destroy(&tiling->problem);
    return status;
}
