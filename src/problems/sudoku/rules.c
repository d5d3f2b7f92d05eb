#include "problems/sudoku/rules.h"

#include <stdio.h>
#include <stdlib.h>

#include "search/error.h"

enum { CLASSIC_SIZE = 9, CLASSIC_BOX = 3 };

static bkt_status check_size(const bkt_sudoku_shape *shape, bkt_error *error) {
    if (shape->latin && shape->size > BKT_LATIN_MAX_ORDER)
        return bkt_fail(error, BKT_BAD_INPUT, "the order of a Latin square is at most %d, not %u",
                        BKT_LATIN_MAX_ORDER, shape->size);
    if (!shape->latin && (shape->size < BKT_SUDOKU_MIN_SIZE || shape->size > BKT_SUDOKU_MAX_SIZE))
        return bkt_fail(error, BKT_BAD_INPUT, "the size of a sudoku is from %d to %d, not %u",
                        BKT_SUDOKU_MIN_SIZE, BKT_SUDOKU_MAX_SIZE, shape->size);
    if ((shape->box_rows || shape->box_columns) + !!shape->regions + shape->latin > 1)
        return bkt_fail(error, BKT_BAD_INPUT, "a grid has boxes, or regions, or neither");
    return BKT_OK;
}

static bkt_status choose_boxes(bkt_sudoku_shape *shape, bkt_error *error) {
    unsigned size = shape->size;
    if (!shape->box_rows && !shape->box_columns) {
        for (unsigned rows = 2; rows * rows <= size; rows++)
            shape->box_rows = size % rows ? shape->box_rows : rows;
        if (!shape->box_rows)
            return bkt_fail(error, BKT_BAD_INPUT,
                            "a %ux%u grid has no boxes; give its regions, or take it as a Latin "
                            "square",
                            size, size);
        shape->box_columns = size / shape->box_rows;
    }
    if ((uint64_t)shape->box_rows * shape->box_columns != size)
        return bkt_fail(error, BKT_BAD_INPUT, "boxes of %ux%u do not suit a %ux%u grid",
                        shape->box_rows, shape->box_columns, size, size);
    return BKT_OK;
}

/* Cells join a unit in ascending order; `filled` counts them. */
static void join(bkt_sudoku_rules *rules, unsigned *filled, unsigned cell, unsigned unit) {
    bkt_cell_units *own = &rules->cell_units[cell];
    own->units[own->count++] = (uint16_t)unit;
    rules->unit_cells[unit * rules->size + filled[unit]++] = (uint16_t)cell;
}

/* Regions are numbered as they first appear, as boxes are. */
static bkt_status join_regions(bkt_sudoku_rules *rules, unsigned *filled, const uint32_t *labels,
                               bkt_error *error) {
    unsigned size = rules->size;
    uint32_t known[BKT_SUDOKU_MAX_SIZE];
    unsigned regions = 0;
    for (unsigned cell = 0; cell < rules->cell_count; cell++) {
        unsigned region = 0;
        while (region < regions && known[region] != labels[cell])
            region++;
        if (region == regions) {
            unsigned cells = 0;
            for (unsigned other = cell; other < rules->cell_count; other++)
                cells += labels[other] == labels[cell];
            if (cells != size)
                return bkt_fail(error, BKT_BAD_INPUT, "the region at %u,%u has %u cells, not %u",
                                cell / size + 1, cell % size + 1, cells, size);
            known[regions++] = labels[cell];
        }
        join(rules, filled, cell, 2 * size + region);
    }
    return BKT_OK;
}

static bkt_status join_units(bkt_sudoku_rules *rules, const bkt_sudoku_shape *shape,
                             bkt_error *error) {
    unsigned size = rules->size;
    unsigned filled[3 * BKT_LATIN_MAX_ORDER] = {0};
    for (unsigned row = 0; row < size; row++) {
        for (unsigned column = 0; column < size; column++) {
            unsigned cell = row * size + column;
            join(rules, filled, cell, row);
            join(rules, filled, cell, size + column);
            if (shape->box_rows)
                join(rules, filled, cell,
                     2 * size + row - row % shape->box_rows + column / shape->box_columns);
        }
    }
    bkt_status status =
        shape->regions ? join_regions(rules, filled, shape->regions, error) : BKT_OK;
    for (unsigned i = 0; shape->diagonal && i < size; i++) {
        join(rules, filled, i * size + i, rules->unit_count - 2);
        join(rules, filled, i * size + size - 1 - i, rules->unit_count - 1);
    }
    return status;
}

bool bkt_shape_is_classic(const bkt_sudoku_shape *shape) {
    return shape->size == CLASSIC_SIZE && (!shape->box_rows || shape->box_rows == CLASSIC_BOX) &&
           !shape->regions && !shape->latin && !shape->diagonal;
}

bkt_status bkt_rules_init(bkt_sudoku_rules *rules, const bkt_sudoku_shape *wanted,
                          bkt_error *error) {
    *rules = (bkt_sudoku_rules){0};
    bkt_sudoku_shape shape = wanted ? *wanted : (bkt_sudoku_shape){0};
    shape.size = shape.size ? shape.size : CLASSIC_SIZE;
    bkt_status status = check_size(&shape, error);
    if (!status && !shape.latin && !shape.regions)
        status = choose_boxes(&shape, error);
    if (status)
        return status;
    *rules = (bkt_sudoku_rules){
        .size = shape.size,
        .cell_count = shape.size * shape.size,
        .unit_count = (shape.latin ? 2 : 3) * shape.size + (shape.diagonal ? 2 : 0),
        .from_zero = shape.from_zero,
        .jigsaw = shape.regions != NULL,
        .has_regions = !shape.latin,
        .diagonal = shape.diagonal,
        .classic = bkt_shape_is_classic(&shape),
    };
    rules->unit_cells = calloc((size_t)rules->unit_count * rules->size, sizeof *rules->unit_cells);
    rules->cell_units = calloc(rules->cell_count, sizeof *rules->cell_units);
    if (!rules->unit_cells || !rules->cell_units)
        return bkt_out_of_memory(error);
    return join_units(rules, &shape, error);
}

void bkt_rules_clear(bkt_sudoku_rules *rules) {
    free(rules->unit_cells);
    free(rules->cell_units);
}

static unsigned region_of(const bkt_sudoku_rules *rules, unsigned cell) {
    return rules->has_regions ? rules->cell_units[cell].units[2] - 2 * rules->size : 0;
}

void bkt_rules_fingerprint(const bkt_sudoku_rules *rules, bkt_fingerprint *fingerprint) {
    bkt_fingerprint_number(fingerprint, rules->size);
    bkt_fingerprint_number(fingerprint, rules->diagonal);
    bkt_fingerprint_number(fingerprint, rules->from_zero);
    for (unsigned cell = 0; cell < rules->cell_count; cell++)
        bkt_fingerprint_number(fingerprint, region_of(rules, cell));
}

const char *bkt_unit_kind(const bkt_sudoku_rules *rules, unsigned unit) {
    if (unit < 2 * rules->size)
        return unit < rules->size ? "row" : "column";
    if (rules->has_regions && unit < 3 * rules->size)
        return rules->jigsaw ? "region" : "box";
    return "diagonal";
}

bkt_status bkt_grid_check(const bkt_sudoku_rules *rules, const uint8_t *grid, bkt_error *error) {
    unsigned size = rules->size;
    for (unsigned cell = 0; cell < rules->cell_count; cell++)
        if (grid[cell] > size)
            return bkt_fail(error, BKT_BAD_INPUT, "%u at %u,%u is too large for a %ux%u grid",
                            grid[cell], cell / size + 1, cell % size + 1, size, size);
    return BKT_OK;
}

void bkt_grid_draw(const bkt_sudoku_rules *rules, const uint8_t *givens, const uint8_t *grid,
                   bkt_picture *picture) {
    unsigned size = rules->size;
    bkt_picture_grid(picture, size, size, rules->has_regions ? BKT_GRID_BOXES : BKT_GRID_PLAIN);
    if (rules->diagonal)
        bkt_picture_caption(picture, "no repeats on the diagonals");
    for (unsigned row = 0; rules->diagonal && row < size; row++) {
        bkt_picture_shade(picture, row, row);
        bkt_picture_shade(picture, row, size - 1 - row);
    }
    for (unsigned cell = 0; cell < size * size; cell++) {
        bkt_picture_region(picture, cell / size, cell % size, region_of(rules, cell));
        if (grid[cell])
            bkt_picture_cell(picture, cell / size, cell % size,
                             givens[cell] ? BKT_MARK_GIVEN : BKT_MARK_CHOSEN, "%u",
                             bkt_shown_number(rules, grid[cell]));
    }
}

static void find_clash(const bkt_sudoku_rules *rules, const uint8_t *grid,
                       bkt_sudoku_clash *clash) {
    unsigned size = rules->size;
    for (unsigned unit = 0; unit < rules->unit_count; unit++) {
        const uint16_t *holder[BKT_LATIN_MAX_ORDER + 1] = {0};
        for (unsigned i = 0; i < size; i++) {
            const uint16_t *cell = bkt_unit_cells(rules, unit) + i;
            const uint16_t *first = holder[grid[*cell]];
            if (grid[*cell] && first) {
                *clash = (bkt_sudoku_clash){.found = true,
                                            .cells = {*first, *cell},
                                            .only_boxes = rules->has_regions && unit >= 2 * size &&
                                                          unit < 3 * size};
                snprintf(clash->message, sizeof clash->message,
                         "%u is at both %u,%u and %u,%u, in one %s",
                         bkt_shown_number(rules, grid[*cell]), *first / size + 1, *first % size + 1,
                         *cell / size + 1, *cell % size + 1, bkt_unit_kind(rules, unit));
                return;
            }
            holder[grid[*cell]] = cell;
        }
    }
}

bkt_status bkt_sudoku_find_clash(const bkt_sudoku_shape *shape, const uint8_t *grid,
                                 bkt_sudoku_clash *clash, bkt_error *error) {
    *clash = (bkt_sudoku_clash){0};
    bkt_sudoku_rules rules;
    bkt_status status = bkt_rules_init(&rules, shape, error);
    if (!status)
        status = bkt_grid_check(&rules, grid, error);
    if (!status)
        find_clash(&rules, grid, clash);
    bkt_rules_clear(&rules);
    return status;
}
