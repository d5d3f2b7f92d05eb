/* The plain search: cover the first empty cell in every way. A choice is a placement. */
#include <stdio.h>
#include <stdlib.h>

#include "problems/tile/symmetry.h"

typedef struct state {
    const bkt_tiling *tiling;
    uint32_t anchor;  /* the kind that breaks the symmetry, or BKT_TILE_NONE */
    uint32_t *owners; /* of each cell, 1 + the placement on it, or 0 */
    uint32_t *used;   /* of each kind */
    uint32_t *placed, depth;
    uint32_t covered;
    uint32_t *row, *scratch;
    uint32_t memory[];
} state;

static void *open_state(void *user) {
    const bkt_tiling *tiling = user;
    size_t cells = bkt_shape_box(&tiling->board);
    size_t words = 3 * cells + tiling->piece_count + bkt_tile_scratch(tiling);
    state *s = calloc(1, sizeof *s + words * sizeof(uint32_t));
    if (!s)
        return NULL;
    s->tiling = tiling;
    s->owners = s->memory;
    s->placed = s->owners + cells;
    s->row = s->placed + cells;
    s->used = s->row + cells;
    s->scratch = s->used + tiling->piece_count;
    s->anchor = tiling->rules.unique ? bkt_tile_anchor(tiling, false, s->scratch) : BKT_TILE_NONE;
    return s;
}

static size_t list_choices(void *opaque, bkt_choice *choices) {
    const state *s = opaque;
    const bkt_tiling *tiling = s->tiling;
    if (s->covered == tiling->area)
        return 0;
    uint32_t cell = s->depth ? tiling->placements[s->placed[s->depth - 1]].first_cell : 0;
    while (s->owners[cell] || !bkt_shape_has(&tiling->board, cell))
        cell++;
    size_t count = 0;
    for (uint32_t p = tiling->placement_starts[cell]; p < tiling->placement_starts[cell + 1]; p++)
        choices[count++] = p;
    return count;
}

static void apply(void *opaque, bkt_choice placement) {
    state *s = opaque;
    const bkt_pose *pose = bkt_tile_pose(s->tiling, placement);
    for (uint32_t i = 0; i < pose->size; i++)
        s->owners[bkt_tile_cell(s->tiling, placement, i)] = placement + 1;
    s->used[pose->kind]++;
    s->covered += pose->size;
    s->placed[s->depth++] = placement;
}

static void undo(void *opaque, bkt_choice placement) {
    state *s = opaque;
    const bkt_pose *pose = bkt_tile_pose(s->tiling, placement);
    for (uint32_t i = 0; i < pose->size; i++)
        s->owners[bkt_tile_cell(s->tiling, placement, i)] = 0;
    s->used[pose->kind]--;
    s->covered -= pose->size;
    s->depth--;
}

static bool solved(void *opaque) {
    const state *s = opaque;
    return s->covered == s->tiling->area &&
           (s->tiling->rules.repeat || s->depth == s->tiling->piece_count);
}

static bool because(char *reason, const char *subject, const char *fault) {
    if (reason)
        snprintf(reason, BKT_LABEL_SIZE, "%s %s", subject, fault);
    return true;
}

static bool refuse(void *opaque, bkt_choice placement, char *reason) {
    state *s = opaque;
    const bkt_tiling *tiling = s->tiling;
    const bkt_pose *pose = bkt_tile_pose(tiling, placement);
    char text[BKT_TILE_POSITION_SIZE] = "";
    if (!tiling->rules.repeat && s->used[pose->kind] == tiling->poses.copies[pose->kind]) {
        if (reason)
            bkt_tile_label(&tiling->problem, pose->kind + 1, text);
        return because(reason, text, "is used up");
    }
    for (uint32_t i = 0; i < pose->size; i++) {
        uint32_t cell = bkt_tile_cell(tiling, placement, i);
        if (s->owners[cell])
            return because(reason, reason ? bkt_tile_position(tiling, cell, text) : text,
                           "is covered");
    }
    if (pose->kind == s->anchor && bkt_tile_stabiliser(tiling, placement, s->scratch) == 0)
        return because(reason, "the place", "is symmetric to an earlier one");
    if (!tiling->rules.unique || s->covered + pose->size < tiling->area)
        return false;
    s->placed[s->depth] = placement;
    return !bkt_tile_is_least(tiling, s->anchor, s->placed, s->depth + 1, s->scratch) &&
           because(reason, "the tiling", "is symmetric to another");
}

static size_t write_row(void *opaque, uint32_t *values) {
    const state *s = opaque;
    bkt_tile_row(s->tiling, s->placed, s->depth, values, s->scratch);
    return bkt_shape_box(&s->tiling->board);
}

/* "L on 1,1 1,2 2,1", cut short for a large piece. */
static void name(void *opaque, bkt_choice placement, char *text) {
    const bkt_tiling *tiling = ((const state *)opaque)->tiling;
    const bkt_pose *pose = bkt_tile_pose(tiling, placement);
    char position[BKT_TILE_POSITION_SIZE];
    size_t size = bkt_tile_label(&tiling->problem, pose->kind + 1, text);
    size += (size_t)snprintf(text + size, BKT_LABEL_SIZE - size, " on");
    for (uint32_t i = 0; i < pose->size; i++) {
        bool room = size + sizeof position < BKT_LABEL_SIZE;
        bkt_tile_position(tiling, bkt_tile_cell(tiling, placement, i), position);
        size += (size_t)snprintf(text + size, BKT_LABEL_SIZE - size, " %s", room ? position : "…");
        if (!room)
            return;
    }
}

static void describe(void *opaque, bkt_picture *picture) {
    state *s = opaque;
    bkt_batch batch = {
        .count = 1, .values = s->row, .value_size = 4, .width = write_row(s, s->row)};
    bkt_tile_draw(&s->tiling->problem, &batch, 0, picture);
    bkt_picture_caption(picture, "%u of %u cells covered", s->covered, s->tiling->area);
}

bkt_model bkt_tile_model(const bkt_tiling *tiling) {
    return (bkt_model){.open = open_state,
                       .close = free,
                       .choices = list_choices,
                       .apply = apply,
                       .undo = undo,
                       .solved = solved,
                       .refuse = refuse,
                       .row = write_row,
                       .name = name,
                       .describe = describe,
                       .max_choices = tiling->poses.count,
                       .max_row = bkt_shape_box(&tiling->board)};
}
