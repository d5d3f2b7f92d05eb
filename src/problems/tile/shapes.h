/* The geometry of pieces: the 48 ways to turn space, and the distinct poses of a set of pieces. */
#ifndef BKT_TILE_SHAPES_H
#define BKT_TILE_SHAPES_H

#include "backtrack/tile.h"
#include "search/buffer.h"

/* Layer, row and column, so that points order as cell numbers do. */
typedef struct bkt_point {
    int32_t at[3];
} bkt_point;

static inline bkt_point bkt_point_of(const bkt_tile_shape *shape, uint32_t cell) {
    uint32_t line = cell / shape->columns;
    return (bkt_point){{(int32_t)(line / shape->rows), (int32_t)(line % shape->rows),
                        (int32_t)(cell % shape->columns)}};
}

/* Linear, so it also turns a step between points into a step between cells. */
static inline int32_t bkt_cell_of(const bkt_tile_shape *shape, bkt_point point) {
    return (point.at[0] * (int32_t)shape->rows + point.at[1]) * (int32_t)shape->columns +
           point.at[2];
}

static inline bool bkt_shape_has(const bkt_tile_shape *shape, uint32_t cell) {
    return !shape->cells || !(shape->cells[cell] & BKT_MAZE_WALL);
}

static inline uint32_t bkt_shape_box(const bkt_tile_shape *shape) {
    return shape->rows * shape->columns * shape->layers;
}

/* Coordinate i of a turned point is signs[i] times its coordinate axes[i]. */
typedef struct bkt_turn {
    int8_t axes[3], signs[3];
    bool mirrors;
} bkt_turn;

/* Turn 0 is the identity. */
enum { BKT_TURNS = 48 };
bkt_turn bkt_turn_at(unsigned index);

static inline bkt_point bkt_turn_point(const bkt_turn *turn, bkt_point point) {
    bkt_point turned;
    for (unsigned i = 0; i < 3; i++)
        turned.at[i] = turn->signs[i] * point.at[turn->axes[i]];
    return turned;
}

static inline bool bkt_turn_stays_flat(const bkt_turn *turn) {
    return turn->axes[0] == 0 && turn->signs[0] > 0;
}

/* A shape held one way up: its points in order, relative to the first. A kind is a set of identical
 * pieces, named by the index of its first. */
typedef struct bkt_pose {
    const bkt_point *points;
    uint32_t size, kind;
} bkt_pose;

typedef struct bkt_poses {
    bkt_pose *poses; /* sorted, and no two alike */
    uint32_t count;
    uint32_t *kinds;  /* of each piece */
    uint32_t *copies; /* of each kind; 0 for a piece that is not the first of its kind */
    bkt_point *points;
} bkt_poses;

/* The pieces must be within the limits. False without memory; clear the poses either way. */
bool bkt_poses_init(bkt_poses *poses, const bkt_tile_pieces *pieces, bool one_sided);
void bkt_poses_clear(bkt_poses *poses);

/* The pose that a turn makes of this one, or NULL if no piece has it. `scratch` has room for it. */
const bkt_pose *bkt_poses_turned(const bkt_poses *poses, const bkt_pose *pose, const bkt_turn *turn,
                                 bkt_point *scratch);

uint32_t bkt_shape_size(const bkt_tile_shape *shape);

/* Widens the box from *low to *high, which are both inside it, to hold the point. */
void bkt_box_include(bkt_point *low, bkt_point *high, bkt_point point);

#endif
