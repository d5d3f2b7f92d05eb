#include "problems/paths/strip.h"

typedef struct place {
    int32_t row, column;
} place;

/* The box round the usable cells, in the maze as it is or transposed. */
typedef struct view {
    const bkt_room *room;
    bool transposed;
    place first, last;
} view;

/* A way from an end straight up or down to the edge, through cells that no path uses. It runs in
 * the end's column or beside it, so it may widen the box. */
typedef struct lead {
    place end;
    int32_t column, first_row, last_row;
} lead;

typedef struct layout {
    view view;
    lead entry, exit;
    int32_t left, width;
} layout;

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t greatest(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static place place_of(const view *v, uint32_t number) {
    bkt_cell cell = bkt_grid_cell(number, v->room->paths->columns);
    return v->transposed ? (place){(int32_t)cell.column, (int32_t)cell.row}
                         : (place){(int32_t)cell.row, (int32_t)cell.column};
}

static unsigned links_at(const view *v, int32_t row, int32_t column) {
    if (column < v->first.column || column > v->last.column)
        return 0;
    size_t columns = v->room->paths->columns;
    return v->room->links[v->transposed ? column * columns + row : row * columns + column];
}

/* False if stopped. */
static bool find_box(bkt_run *run, view *v, uint32_t *cycles) {
    const bkt_room *room = v->room;
    v->first = v->last = place_of(v, room->paths->goal);
    uint32_t ends = bkt_count_moves(room->links[room->paths->goal]);
    for (uint32_t i = 0; i < room->usable_count; i++) {
        if (bkt_paths_interrupted(run, i))
            return false;
        place at = place_of(v, room->usable[i]);
        v->first = (place){least(v->first.row, at.row), least(v->first.column, at.column)};
        v->last = (place){greatest(v->last.row, at.row), greatest(v->last.column, at.column)};
        ends += bkt_count_moves(room->links[room->usable[i]]);
    }
    *cycles = ends / 2 - room->usable_count;
    return true;
}

static bool find_lead(const view *v, uint32_t end, bool up, int32_t aside, lead *found) {
    place at = place_of(v, end);
    *found = (lead){at, at.column + aside, up ? v->first.row : at.row, up ? at.row : v->last.row};
    for (int32_t row = found->first_row; row <= found->last_row; row++)
        if ((aside || row != at.row) && links_at(v, row, found->column))
            return false;
    return true;
}

static void try_leads(const view *v, uint32_t upper, uint32_t lower, layout *best) {
    layout made = {.view = *v};
    for (int32_t above = -1; above <= 1; above++) {
        if (!find_lead(v, upper, true, above, &made.entry))
            continue;
        for (int32_t below = -1; below <= 1; below++) {
            if (!find_lead(v, lower, false, below, &made.exit) ||
                (made.entry.column == made.exit.column &&
                 made.entry.last_row >= made.exit.first_row))
                continue;
            made.left = least(v->first.column, least(made.entry.column, made.exit.column));
            made.width = greatest(v->last.column, greatest(made.entry.column, made.exit.column)) +
                         1 - made.left;
            if (made.width < best->width)
                *best = made;
        }
    }
}

static uint8_t *cell_at(const layout *l, const bkt_strip *strip, int32_t row, int32_t column) {
    return strip->cells + (size_t)(row - l->view.first.row) * strip->width + (column - l->left);
}

static void draw_lead(const layout *l, const lead *way, int32_t last_down, bkt_strip *strip) {
    for (int32_t row = way->first_row; row <= last_down; row++)
        *cell_at(l, strip, row, way->column) |= BKT_STRIP_DOWN;
    if (way->column != way->end.column)
        *cell_at(l, strip, way->end.row, least(way->column, way->end.column)) |= BKT_STRIP_RIGHT;
}

static void draw(const layout *l, bkt_strip *strip) {
    const view *v = &l->view;
    unsigned right = v->transposed ? BKT_MOVE_DOWN : BKT_MOVE_RIGHT;
    unsigned down = v->transposed ? BKT_MOVE_RIGHT : BKT_MOVE_DOWN;
    for (int32_t row = v->first.row; row <= v->last.row; row++) {
        for (int32_t column = v->first.column; column <= v->last.column; column++) {
            unsigned links = links_at(v, row, column);
            *cell_at(l, strip, row, column) = (links >> right & 1 ? BKT_STRIP_RIGHT : 0) |
                                              (links >> down & 1 ? BKT_STRIP_DOWN : 0) |
                                              (links ? BKT_STRIP_USABLE : 0);
        }
    }
    draw_lead(l, &l->entry, l->entry.last_row - 1, strip);
    draw_lead(l, &l->exit, l->exit.last_row, strip);
    strip->entry = (uint32_t)(l->entry.column - l->left);
    strip->exit = (uint32_t)(l->exit.column - l->left);
}

bool bkt_strip_make(bkt_run *run, const bkt_room *room, bkt_strip *strip) {
    *strip = (bkt_strip){.usable = room->usable_count + 1};
    view upright = {.room = room};
    if (!find_box(run, &upright, &strip->cycles))
        return false;
    const view views[2] = {upright,
                           {room,
                            true,
                            {upright.first.column, upright.first.row},
                            {upright.last.column, upright.last.row}}};
    layout best = {.width = BKT_STRIP_MAX_WIDTH + 1};
    for (const view *v = views; v < views + 2; v++) {
        try_leads(v, room->paths->start, room->paths->goal, &best);
        try_leads(v, room->paths->goal, room->paths->start, &best);
    }
    if (best.width < BKT_STRIP_MIN_WIDTH || best.width > BKT_STRIP_MAX_WIDTH)
        return true;
    strip->width = (uint32_t)best.width;
    strip->height = (uint32_t)(best.view.last.row - best.view.first.row + 1);
    strip->cells = bkt_run_alloc(run, strip->height, strip->width);
    if (strip->cells)
        draw(&best, strip);
    return strip->cells != NULL;
}

void bkt_strip_clear(bkt_strip *strip) {
    bkt_run_free(strip->cells);
    strip->cells = NULL;
}
