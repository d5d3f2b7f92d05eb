#include "problems/tile/shapes.h"

#include <stdlib.h>

bkt_turn bkt_turn_at(unsigned index) {
    /* The even orders of the axes, then the odd ones. */
    static const int8_t orders[6][3] = {{0, 1, 2}, {1, 2, 0}, {2, 0, 1},
                                        {0, 2, 1}, {1, 0, 2}, {2, 1, 0}};
    bkt_turn turn = {.mirrors = index / 8 >= 3};
    for (unsigned i = 0; i < 3; i++) {
        bool flipped = index >> i & 1;
        turn.axes[i] = orders[index / 8][i];
        turn.signs[i] = flipped ? -1 : 1;
        turn.mirrors ^= flipped;
    }
    return turn;
}

uint32_t bkt_shape_size(const bkt_tile_shape *shape) {
    uint32_t size = 0;
    for (uint32_t cell = 0; cell < bkt_shape_box(shape); cell++)
        size += bkt_shape_has(shape, cell);
    return size;
}

void bkt_box_include(bkt_point *low, bkt_point *high, bkt_point point) {
    for (unsigned i = 0; i < 3; i++) {
        low->at[i] = point.at[i] < low->at[i] ? point.at[i] : low->at[i];
        high->at[i] = point.at[i] > high->at[i] ? point.at[i] : high->at[i];
    }
}

static int compare_points(const void *left, const void *right) {
    const bkt_point *a = left, *b = right;
    for (unsigned i = 0; i < 3; i++)
        if (a->at[i] != b->at[i])
            return a->at[i] < b->at[i] ? -1 : 1;
    return 0;
}

static int compare_poses(const void *left, const void *right) {
    const bkt_pose *a = left, *b = right;
    int order = (a->size > b->size) - (a->size < b->size);
    for (uint32_t i = 0; order == 0 && i < a->size; i++)
        order = compare_points(&a->points[i], &b->points[i]);
    return order;
}

static int compare_poses_then_kinds(const void *left, const void *right) {
    const bkt_pose *a = left, *b = right;
    int order = compare_poses(a, b);
    return order ? order : (a->kind > b->kind) - (a->kind < b->kind);
}

/* `points` may be the pose's own. */
static bkt_pose turn_pose(const bkt_pose *pose, const bkt_turn *turn, bkt_point *points) {
    for (uint32_t i = 0; i < pose->size; i++)
        points[i] = bkt_turn_point(turn, pose->points[i]);
    qsort(points, pose->size, sizeof *points, compare_points);
    for (uint32_t i = pose->size; i-- > 0;)
        for (unsigned axis = 0; axis < 3; axis++)
            points[i].at[axis] -= points[0].at[axis];
    return (bkt_pose){points, pose->size, pose->kind};
}

/* Appends every rotation of a piece, with its points from `points` on, and returns their end. */
static bkt_point *add_rotations(bkt_poses *poses, const bkt_tile_shape *shape, uint32_t piece,
                                bool one_sided, bkt_point *points) {
    bkt_pose drawn = {.points = points, .kind = piece};
    for (uint32_t cell = 0; cell < bkt_shape_box(shape); cell++)
        if (bkt_shape_has(shape, cell))
            points[drawn.size++] = bkt_point_of(shape, cell);
    for (unsigned index = 0; index < BKT_TURNS; index++) {
        bkt_turn turn = bkt_turn_at(index);
        if (turn.mirrors || (one_sided && !bkt_turn_stays_flat(&turn)))
            continue;
        poses->poses[poses->count++] = turn_pose(&drawn, &turn, points);
        points += drawn.size;
    }
    return points;
}

bool bkt_poses_init(bkt_poses *poses, const bkt_tile_pieces *pieces, bool one_sided) {
    size_t cells = 0, rotations = BKT_TURNS / 2;
    for (size_t piece = 0; piece < pieces->count; piece++)
        cells += bkt_shape_size(&pieces->pieces[piece].shape);
    *poses = (bkt_poses){.poses = calloc(pieces->count * rotations + 1, sizeof(bkt_pose)),
                         .kinds = calloc(pieces->count + 1, sizeof(uint32_t)),
                         .copies = calloc(pieces->count + 1, sizeof(uint32_t)),
                         .points = calloc(cells * rotations + 1, sizeof(bkt_point))};
    if (!poses->poses || !poses->kinds || !poses->copies || !poses->points)
        return false;

    bkt_point *points = poses->points;
    for (uint32_t piece = 0; piece < pieces->count; piece++)
        points = add_rotations(poses, &pieces->pieces[piece].shape, piece, one_sided, points);

    /* Identical pieces share all their poses, so sorting finds both kinds of repeat. */
    qsort(poses->poses, poses->count, sizeof(bkt_pose), compare_poses_then_kinds);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < poses->count; i++) {
        if (kept == 0 || compare_poses(&poses->poses[kept - 1], &poses->poses[i]) != 0)
            poses->poses[kept++] = poses->poses[i];
        poses->kinds[poses->poses[i].kind] = poses->poses[kept - 1].kind;
    }
    poses->count = kept;
    for (size_t piece = 0; piece < pieces->count; piece++)
        poses->copies[poses->kinds[piece]]++;
    return true;
}

void bkt_poses_clear(bkt_poses *poses) {
    free(poses->poses);
    free(poses->kinds);
    free(poses->copies);
    free(poses->points);
}

const bkt_pose *bkt_poses_turned(const bkt_poses *poses, const bkt_pose *pose, const bkt_turn *turn,
                                 bkt_point *scratch) {
    bkt_pose turned = turn_pose(pose, turn, scratch);
    return bsearch(&turned, poses->poses, poses->count, sizeof(bkt_pose), compare_poses);
}
