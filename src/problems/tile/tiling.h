/* A tiling problem inside the library: the board, every way to put a piece on it, and its
 * symmetries. The plain model and the translation to exact cover both work from this. */
#ifndef BKT_TILE_TILING_H
#define BKT_TILE_TILING_H

#include "problems/tile/shapes.h"
#include "search/problem.h"

#define BKT_TILE_NONE UINT32_MAX

/* A symmetry of the board: a point goes to cell bkt_cell_of(turned point) + shift. */
typedef struct bkt_tile_symmetry {
    bkt_turn turn;
    int32_t shift;
} bkt_tile_symmetry;

typedef struct bkt_placement {
    uint32_t first_cell, pose;
} bkt_placement;

/* Characters that label pieces without a letter, and further copies. */
enum { BKT_TILE_SPARES = 62 };

typedef struct bkt_tile_name {
    uint32_t letter, number; /* the number is 0 for none */
} bkt_tile_name;

typedef struct bkt_tiling {
    bkt_problem problem;
    bkt_tile_rules rules;
    bkt_tile_shape board; /* its cells are never NULL, and have fences only between open cells */
    uint32_t area;        /* its open cells */
    bkt_point low, high;  /* the box around them */

    uint32_t piece_count, largest; /* the cells of the largest piece */
    uint32_t area_step;            /* divides the cells of every piece */
    uint32_t max_tiles;            /* in one tiling */
    bkt_fingerprint pieces_digest; /* of the pieces as they were given */
    bkt_poses poses;
    uint32_t *next_copy; /* of each piece, the next identical one or BKT_TILE_NONE */

    /* Sorted by first cell: those of cell c are from placement_starts[c] to the next start. */
    bkt_placement *placements;
    uint32_t *placement_starts, placement_count;

    /* Those that also map the set of pieces to itself. The first is the identity, and no two move
     * the cells alike. A kind is steady if each of them maps it to itself. */
    bkt_tile_symmetry symmetries[BKT_TURNS];
    unsigned symmetry_count;
    bool *steady;

    bkt_tile_name *names;         /* of each piece */
    char spares[BKT_TILE_SPARES]; /* the labels of further copies, in order */
    bool numbered;                /* those could run out, so copies get a letter and a number */

    char obstacle[160]; /* why counting cells shows that there is no tiling, or empty */
} bkt_tiling;

static inline const bkt_pose *bkt_tile_pose(const bkt_tiling *tiling, uint32_t placement) {
    return &tiling->poses.poses[tiling->placements[placement].pose];
}

/* The cells of a placement ascend with `index`. */
static inline uint32_t bkt_tile_cell(const bkt_tiling *tiling, uint32_t placement, uint32_t index) {
    return tiling->placements[placement].first_cell +
           (uint32_t)bkt_cell_of(&tiling->board, bkt_tile_pose(tiling, placement)->points[index]);
}

/* Writes them all, and returns how many. */
static inline uint32_t bkt_tile_cells(const bkt_tiling *tiling, uint32_t placement,
                                      uint32_t *cells) {
    uint32_t size = bkt_tile_pose(tiling, placement)->size;
    for (uint32_t i = 0; i < size; i++)
        cells[i] = bkt_tile_cell(tiling, placement, i);
    return size;
}

/* Whether a fence stands between two cells, of which `low` is the lesser. */
static inline bool bkt_tile_fenced(const bkt_tile_shape *board, uint32_t low, uint32_t high) {
    return (high == low + 1 && board->cells[low] & BKT_MAZE_FENCE_RIGHT) ||
           (high == low + board->columns && board->cells[low] & BKT_MAZE_FENCE_BELOW);
}

/* Whether the board is a whole box, with no wall or fence. */
static inline bool bkt_tile_is_bare(const bkt_tiling *tiling) {
    for (uint32_t cell = 0; cell < bkt_shape_box(&tiling->board); cell++)
        if (tiling->board.cells[cell])
            return false;
    return true;
}

/* The steps of making one, in order. Each needs those before it. False is a lack of memory. */
bkt_status bkt_tile_find_placements(bkt_tiling *tiling, bkt_error *error);
bool bkt_tile_find_symmetries(bkt_tiling *tiling);
bool bkt_tile_name_pieces(bkt_tiling *tiling, const bkt_tile_pieces *pieces);
bool bkt_tile_find_obstacle(bkt_tiling *tiling);
bkt_model bkt_tile_model(const bkt_tiling *tiling);

const bkt_solver *bkt_tile_choose(const bkt_job *job);

/* Writes the row of placements that do not overlap, with 0 in the cells that they leave. `scratch`
 * has room for bkt_tile_scratch values, as has any that the functions of tilings take. */
void bkt_tile_row(const bkt_tiling *tiling, const uint32_t *placements, size_t count, uint32_t *row,
                  uint32_t *scratch);

static inline size_t bkt_tile_scratch(const bkt_tiling *tiling) {
    return 4 * (size_t)bkt_shape_box(&tiling->board) + tiling->piece_count;
}

/* Every value in a row is below it. */
static inline size_t bkt_tile_value_bound(const bkt_tiling *tiling) {
    return 1 + (size_t)tiling->piece_count * (tiling->rules.repeat ? tiling->max_tiles : 1);
}

/* Writes "2,3", with the layer as a third number on a solid board. */
enum { BKT_TILE_POSITION_SIZE = 48 };
const char *bkt_tile_position(const bkt_tiling *tiling, uint32_t cell, char *text);

/* Layers lie side by side. */
void bkt_tile_draw(const bkt_problem *problem, const bkt_batch *batch, size_t row,
                   bkt_picture *picture);

#endif
