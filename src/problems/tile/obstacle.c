/* Proofs by counting that there is no tiling. A search would need exponential time for them. */
#include <stdio.h>
#include <stdlib.h>

#include "problems/tile/tiling.h"
#include "search/numbers.h"

enum { MOST_STRIPES = 32 };

static bool divides(int64_t divisor, int64_t number) {
    return divisor ? number % divisor == 0 : number == 0;
}

/* 1 or -1, as on a chessboard. */
static int colour_of(bkt_point point) {
    return (point.at[0] + point.at[1] + point.at[2]) % 2 ? -1 : 1;
}

/* Sums and common divisors, over the pieces, of their sizes and of their excess of one colour. */
typedef struct totals {
    int64_t area, area_step, excess, excess_step;
} totals;

static totals add_up_pieces(const bkt_tiling *tiling) {
    totals all = {0};
    bool counted[BKT_TILE_MAX_PIECES] = {false};
    for (uint32_t index = 0; index < tiling->poses.count; index++) {
        const bkt_pose *pose = &tiling->poses.poses[index];
        if (counted[pose->kind])
            continue;
        counted[pose->kind] = true;
        int64_t excess = 0, copies = tiling->poses.copies[pose->kind];
        for (uint32_t i = 0; i < pose->size; i++)
            excess += colour_of(pose->points[i]);
        all.area += copies * pose->size;
        all.area_step = bkt_gcd(all.area_step, pose->size);
        all.excess += copies * llabs(excess);
        all.excess_step = bkt_gcd(all.excess_step, llabs(excess));
    }
    return all;
}

static unsigned stripe_of(bkt_point point, int32_t colours) {
    return (unsigned)(((point.at[0] + point.at[1] + point.at[2]) % colours + colours) % colours);
}

static bool is_level(const uint32_t *cells, unsigned colours) {
    for (unsigned colour = 1; colour < colours; colour++)
        if (cells[colour] != cells[0])
            return false;
    return true;
}

/* With diagonal stripes of so many colours: whether each piece covers all of them equally, as a bar
 * of that length does, although the board does not have them equally. */
static bool stripes_forbid(const bkt_tiling *tiling, unsigned colours) {
    for (uint32_t index = 0; index < tiling->poses.count; index++) {
        const bkt_pose *pose = &tiling->poses.poses[index];
        uint32_t cells[MOST_STRIPES] = {0};
        for (uint32_t i = 0; i < pose->size; i++)
            cells[stripe_of(pose->points[i], (int32_t)colours)]++;
        if (!is_level(cells, colours))
            return false;
    }
    uint32_t cells[MOST_STRIPES] = {0};
    for (uint32_t cell = 0; cell < bkt_shape_box(&tiling->board); cell++)
        cells[stripe_of(bkt_point_of(&tiling->board, cell), (int32_t)colours)] +=
            bkt_shape_has(&tiling->board, cell);
    return !is_level(cells, colours);
}

/* Cells that placements join, as a tree whose root has their number and their excess. */
typedef struct region {
    uint32_t parent;
    int32_t area, excess;
} region;

static uint32_t root_of(region *regions, uint32_t cell) {
    while (regions[cell].parent != cell)
        cell = regions[cell].parent = regions[regions[cell].parent].parent;
    return cell;
}

static void join(region *regions, uint32_t a, uint32_t b) {
    uint32_t root = a < b ? a : b, other = a < b ? b : a;
    if (a == b)
        return;
    regions[other].parent = root;
    regions[root].area += regions[other].area;
    regions[root].excess += regions[other].excess;
}

/* Walls may cut the board into parts, each of which must be filled by itself. */
static bool check_regions(bkt_tiling *tiling, totals pieces) {
    uint32_t cells = bkt_shape_box(&tiling->board);
    region *regions = calloc(cells, sizeof *regions);
    if (!regions)
        return false;
    for (uint32_t cell = 0; cell < cells; cell++) {
        bool open = bkt_shape_has(&tiling->board, cell);
        regions[cell] = (region){cell, open, open * colour_of(bkt_point_of(&tiling->board, cell))};
    }
    for (uint32_t placement = 0; placement < tiling->placement_count; placement++)
        for (uint32_t i = 1; i < bkt_tile_pose(tiling, placement)->size; i++)
            join(regions, root_of(regions, tiling->placements[placement].first_cell),
                 root_of(regions, bkt_tile_cell(tiling, placement, i)));
    for (uint32_t cell = 0; cell < cells && !*tiling->obstacle; cell++) {
        region part = regions[cell];
        char position[BKT_TILE_POSITION_SIZE];
        if (part.parent == cell &&
            !(divides(pieces.area_step, part.area) && divides(pieces.excess_step, part.excess)))
            snprintf(tiling->obstacle, sizeof tiling->obstacle,
                     "no pieces can fill the part of the board at %s, which has %d cell%s",
                     bkt_tile_position(tiling, cell, position), part.area,
                     part.area == 1 ? "" : "s");
    }
    free(regions);
    return true;
}

bool bkt_tile_find_obstacle(bkt_tiling *tiling) {
    int64_t excess = 0;
    for (uint32_t cell = 0; cell < bkt_shape_box(&tiling->board); cell++)
        if (bkt_shape_has(&tiling->board, cell))
            excess += colour_of(bkt_point_of(&tiling->board, cell));
    excess = llabs(excess);

    /* A piece adds its excess or takes it away, as it lies. */
    totals pieces = add_up_pieces(tiling);
    tiling->area_step = (uint32_t)pieces.area_step;
    bool repeat = tiling->rules.repeat;
    bool colours_match =
        repeat ? divides(pieces.excess_step, excess)
               : excess <= pieces.excess && divides(2 * pieces.excess_step, pieces.excess - excess);

    char *text = tiling->obstacle;
    size_t size = sizeof tiling->obstacle;
    long long area = tiling->area;
    if (!repeat && pieces.area != area)
        snprintf(text, size, "the board has %lld cells, and the pieces, each used once, have %lld",
                 area, (long long)pieces.area);
    else if (!divides(pieces.area_step, area))
        snprintf(text, size, "the board has %lld cells, and the pieces cover multiples of %lld",
                 area, (long long)pieces.area_step);
    else if (!colours_match)
        snprintf(text, size,
                 "coloured like a chessboard, the board has %lld and %lld cells, which the pieces "
                 "cannot match",
                 (area + excess) / 2, (area - excess) / 2);
    for (unsigned colours = 3; colours <= MOST_STRIPES && !*text; colours++)
        if (stripes_forbid(tiling, colours))
            snprintf(text, size,
                     "in diagonal stripes of %u colours, each piece covers all colours "
                     "equally, but the board does not have them equally",
                     colours);
    return *text || bkt_tile_is_bare(tiling) || check_regions(tiling, pieces);
}
