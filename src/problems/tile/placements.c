/* Every way to put a piece on the board. */
#include <stdlib.h>

#include "problems/tile/tiling.h"
#include "search/error.h"

/* The box in which a pose's first point can lie. Returns how many points that is. */
static uint64_t find_room(const bkt_tiling *tiling, const bkt_pose *pose, bkt_point *from,
                          bkt_point *to) {
    bkt_point low = {{0}}, high = {{0}};
    for (uint32_t i = 0; i < pose->size; i++)
        bkt_box_include(&low, &high, pose->points[i]);
    uint64_t room = 1;
    for (unsigned axis = 0; axis < 3; axis++) {
        from->at[axis] = tiling->low.at[axis] - low.at[axis];
        to->at[axis] = tiling->high.at[axis] - high.at[axis];
        room *= to->at[axis] < from->at[axis] ? 0 : (uint64_t)(to->at[axis] - from->at[axis]) + 1;
    }
    return room;
}

static bool fits(const bkt_tile_shape *board, const bkt_pose *pose, int32_t first_cell) {
    uint32_t below = 0; /* runs a row ahead of i, since both ascend */
    for (uint32_t i = 0; i < pose->size; i++) {
        int32_t step = bkt_cell_of(board, pose->points[i]);
        uint8_t flags = board->cells[first_cell + step];
        if (flags & BKT_MAZE_WALL)
            return false;
        if (flags & BKT_MAZE_FENCE_RIGHT && i + 1 < pose->size &&
            bkt_cell_of(board, pose->points[i + 1]) == step + 1)
            return false;
        if (!(flags & BKT_MAZE_FENCE_BELOW))
            continue;
        step += (int32_t)board->columns;
        while (below + 1 < pose->size && bkt_cell_of(board, pose->points[below]) < step)
            below++;
        if (bkt_cell_of(board, pose->points[below]) == step)
            return false;
    }
    return true;
}

static void place_pose(const bkt_tiling *tiling, uint32_t index, bkt_buffer *found) {
    const bkt_pose *pose = &tiling->poses.poses[index];
    bkt_point from, to, at;
    if (find_room(tiling, pose, &from, &to) == 0)
        return;
    for (at.at[0] = from.at[0]; at.at[0] <= to.at[0]; at.at[0]++)
        for (at.at[1] = from.at[1]; at.at[1] <= to.at[1]; at.at[1]++)
            for (at.at[2] = from.at[2]; at.at[2] <= to.at[2]; at.at[2]++) {
                bkt_placement placement = {(uint32_t)bkt_cell_of(&tiling->board, at), index};
                if (fits(&tiling->board, pose, (int32_t)placement.first_cell))
                    bkt_buffer_append(found, &placement, sizeof placement);
            }
}

/* A counting sort by first cell. */
static bool keep_sorted(bkt_tiling *tiling, const bkt_placement *found, uint32_t count) {
    uint32_t cells = bkt_shape_box(&tiling->board);
    uint32_t *starts = tiling->placement_starts = calloc(cells + 2, sizeof *starts);
    tiling->placements = calloc(count + 1, sizeof *found);
    if (!starts || !tiling->placements)
        return false;
    for (uint32_t i = 0; i < count; i++)
        starts[found[i].first_cell + 2]++;
    for (uint32_t cell = 0; cell < cells; cell++)
        starts[cell + 2] += starts[cell + 1];
    for (uint32_t i = 0; i < count; i++)
        tiling->placements[starts[found[i].first_cell + 1]++] = found[i];
    tiling->placement_count = count;
    return true;
}

bkt_status bkt_tile_find_placements(bkt_tiling *tiling, bkt_error *error) {
    uint64_t entries = 0;
    for (uint32_t i = 0; i < tiling->poses.count; i++) {
        bkt_point from, to;
        const bkt_pose *pose = &tiling->poses.poses[i];
        entries += find_room(tiling, pose, &from, &to) * pose->size;
    }
    if (entries > BKT_TILE_MAX_ENTRIES)
        return bkt_fail(error, BKT_BAD_INPUT,
                        "the ways to place these pieces on this board cover %llu cells in all, and "
                        "the limit is %d",
                        (unsigned long long)entries, BKT_TILE_MAX_ENTRIES);
    bkt_buffer found = {0};
    for (uint32_t i = 0; i < tiling->poses.count; i++)
        place_pose(tiling, i, &found);
    bool kept = !found.failed && keep_sorted(tiling, (const bkt_placement *)found.data,
                                             (uint32_t)(found.size / sizeof(bkt_placement)));
    bkt_buffer_free(&found);
    return kept ? BKT_OK : bkt_out_of_memory(error);
}
